"""Kills each server in turn under runs in flight: `python -m benchmarks.outage [SECONDS]`."""

import sys

from tests.fake_llm import FakeLlm
from tests.production.cluster import Cluster
from tests.production.drills import outage

RUNS = 20


def main(seconds):
    llm = FakeLlm()
    with Cluster(**llm.settings()) as cluster:
        cluster.start_all()
        for name in ("postgres", "s3", "temporal"):
            took = outage(cluster, llm, getattr(cluster, name), seconds, RUNS)
            print(
                f"{name} down for {seconds:g} s: {RUNS} runs complete {took:.0f} s after it is back"
            )


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 60)
