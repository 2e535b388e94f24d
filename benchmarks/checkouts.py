"""The same real input through several checkouts of FairSense, each with a service of its own.

python -m benchmarks.checkouts DATA CHECKOUT... [--only WORKLOAD...]
"""

import argparse
import statistics
from pathlib import Path

from benchmarks.common import cpu_seconds, service
from benchmarks.features import by_command, by_http, timed
from benchmarks.material import Material, table


def adverts(live, real):
    yield "first table", timed(by_http, live, {"a.csv": table(real.adverts(10))})
    texts = real.adverts(500)
    size = sum(len(text.encode()) for text in texts) / 1e6
    yield f"500 adverts, {size:.2f} MB", timed(by_http, live, {"a.csv": table(texts)})


def pdf(live, real):
    yield "first PDF, which loads OCR", timed(by_http, live, {"a.pdf": real.pdf(2, 2)})
    yield "10 pages, 3 with a picture", timed(by_http, live, {"a.pdf": real.pdf(10, 3)})


def picture(live, real):
    yield "first picture, which loads models", timed(by_http, live, {"a.png": real.picture(0.9)})
    yield "a picture, with its caption", timed(by_http, live, {"a.png": real.picture(1)})


def folder(live, real):
    yield "first folder", timed(by_command, live, real.handbook(10))
    yield "99 files, by the command line", timed(by_command, live, real.handbook(99))


def risk(live, real):
    def one():
        return timed(by_http, live, {"a.txt": real.systems(1)[0]}, "risk")

    yield "first assessment, which loads the embedder", one()
    yield "one assessment, median of 21", statistics.median(one() for _ in range(21))
    yield "200 systems", timed(by_http, live, {"a.csv": table(real.systems(200))}, "risk")


WORKLOADS = {each.__name__: each for each in (adverts, pdf, picture, folder, risk)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    arguments = parser.parse_args()
    print("| Checkout | Workload | Seconds | The service's CPU seconds |\n|---|---|---|---|")
    for checkout in arguments.checkouts:
        real = Material(arguments.data)
        with service(PYTHONPATH=str(checkout.resolve())) as live:
            used = cpu_seconds(live)
            for name in arguments.only:
                for label, taken in WORKLOADS[name](live, real):
                    before, used = used, cpu_seconds(live)
                    print(
                        f"| {checkout} | {label} | {taken:.3f} | {used - before:.1f} |", flush=True
                    )


if __name__ == "__main__":
    main()
