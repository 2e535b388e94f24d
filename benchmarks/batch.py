"""Keyless tables through the upload route: `python -m benchmarks.batch [ROWS...]`."""

import sys
import time

from benchmarks.common import largest_process, seconds, sentence, service


def table(rows):
    cells = (sentence().replace('"', '""') for _ in range(rows))
    return "".join(["id,text\n", *(f'{n},"{cell}"\n' for n, cell in enumerate(cells))]).encode()


def main(sizes):
    with service() as live:
        live.client.analyze_text(sentence())
        for rows in sizes:
            file = "ads.csv", table(rows)
            with largest_process(live) as most:
                began = time.perf_counter()
                run = live.client.start_files([file])
                done, taken = run.wait(), time.perf_counter() - began
                beside = live.client.start_files([file]) if rows == sizes[0] else None
            assert done.status == "completed" and done.progress.done == rows
            rate = f"{rows / taken:.0f} a second"
            print(f"{rows:,} rows: {taken:.1f} s, {rate}, largest process {most[0]:.0f} MB")
            if beside:
                time.sleep(1)
                single = seconds(lambda: live.client.analyze_text(sentence()), 5)
                print(f"  a single audit beside such a batch: {single:.2f} s")
                beside.delete()


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [10_000, 100_000])
