"""Runs the benchmarks behind docs/performance.md, one after another. Use a quiet machine.

`python -m benchmarks [DATA]` also runs those on real input, if it is given the folder.
"""

import subprocess
import sys

NAMES = (
    "latency",
    "llm",
    "ocr",
    "batch",
    "web",
    "choices",
    "verify",
    "decisions",
    "counterfactual",
    "schedules",
    "client",
    "storage",
    "retention",
)
ON_REAL_INPUT = ("keyless", "features")

if __name__ == "__main__":
    data = sys.argv[1:]
    commands = [[name] for name in NAMES] + [[name, *data] for name in ON_REAL_INPUT if data]
    for name, *arguments in commands:
        print(f"\n## {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
