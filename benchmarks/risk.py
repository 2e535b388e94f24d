"""Times risk assessments through the service: `python -m benchmarks.risk [EMBEDDING_MODEL]`."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.harness import ROOT, LiveService

SINGLES, ROWS = 40, 1000


def main() -> None:
    files = sorted((ROOT / "training" / "risk" / "text").glob("systems-[12].tsv"))
    lines = [line.split("\t")[1] for path in files for line in path.read_text("utf-8").splitlines()]
    # Every sentence is different, so that none is embedded once for several rows.
    texts = [
        lines[number % len(lines)].replace(".", f" (site {number}).") for number in range(ROWS)
    ]
    with tempfile.TemporaryDirectory() as folder:
        service = LiveService(Path(folder, "home"), FAIRSENSE_EMBEDDING_MODEL="".join(sys.argv[1:]))

        def assess(text: str) -> float:
            began = time.perf_counter()
            reply = service.http.post("/v1/analyze", json={"content": text, "input_type": "risk"})
            assert reply.json()["risk_result"]["risks"]
            return time.perf_counter() - began

        try:
            print(f"First request, which loads the embedder: {assess(texts[0]):.1f} s")
            median = statistics.median(map(assess, texts[1 : SINGLES + 1]))
            print(f"One description, median of {SINGLES}: {1000 * median:.0f} ms")
            began = time.perf_counter()
            run = service.client.start_batch(texts, "risk").wait()
            assert run.tally.flagged == ROWS
            print(f"A batch of {ROWS:,}: {ROWS / (time.perf_counter() - began):.0f} rows a second")
            long = " ".join(texts)[:100_000]
            print(f"One description of {len(long):,} characters: {assess(long):.1f} s")
        finally:
            service.stop()


if __name__ == "__main__":
    main()
