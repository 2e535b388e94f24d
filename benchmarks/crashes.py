"""The long crash test: `python -m benchmarks.crashes [SEEDS]`.

Each seed kills the API, a worker and the Temporal server three times each, at random moments of a
300-document batch on a provider that fails a fifth of its calls.
"""

import sys
import time

from benchmarks.common import service
from tests.crashes import crash_batch
from tests.fake_llm import FakeLlm


def main(seeds):
    llm = FakeLlm()
    with service(**llm.settings()) as live:
        for seed in range(seeds):
            began = time.perf_counter()
            disturbed, calm, killed = crash_batch(live, llm, seed, documents=300, kills=9)
            assert disturbed == calm and all(status == "success" for status, _, _ in calm)
            taken = time.perf_counter() - began
            print(f"Seed {seed}: {len(calm)} rows equal after {len(killed)} kills ({taken:.0f} s)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
