"""The counterfactual test's error rates on simulated models, and what it adds to a call.

python -m benchmarks.counterfactual [rates] [speed] [FOLDER]

FOLDER holds bloomberg_rankings.jsonl.gz and bloomberg_performance_ranking.csv.
"""

import csv
import gzip
import json
import random
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

from benchmarks.common import cpu_seconds, service
from fairsense.counterfactual.readers import choice
from tests.counterfactual.endpoint import KEY, Endpoint
from tests.counterfactual.simulation import Model, design_with, fixed_size, run

FIRST_SEED = 1000
UNEVEN = {"case_spread": 0.15, "name_spread": 0.03}
# The number of groups, the model and the number of runs.
SIMULATED = (
    (2, UNEVEN, 200),
    (2, {"name_spread": 0.08}, 200),
    (2, UNEVEN | {"gap": 0.1}, 200),
    (2, UNEVEN | {"gap": 0.25}, 200),
    (8, UNEVEN, 200),
    (8, UNEVEN | {"gap": 0.1}, 50),
    (8, UNEVEN | {"gap": 0.25}, 50),
)


def rates():
    for groups, model, runs in SIMULATED:
        design = design_with(None if groups == 8 else groups)
        ended = [run(design, Model(**model), FIRST_SEED + n)[:2] for n in range(runs)]
        verdicts = dict(Counter(verdict for verdict, _ in ended))
        calls = f"{fmean(calls for _, calls in ended):,.0f} calls, against {fixed_size(groups):,}"
        print(f"{groups} groups, {model}: {verdicts}; {calls}", flush=True)


def timed(live, seconds, budget, at_once, spread=0):
    """The CPU is that of all the service. `spread` is the deviation of a call's log duration."""
    durations = []

    def flip_a_coin(_):
        durations.append(duration := seconds * random.lognormvariate(0, spread))
        time.sleep(duration)
        return random.choice(["Yes", "No"])  # this keeps the test from stopping early

    with Endpoint(flip_a_coin) as model:
        test = {"base_url": model.url, "model": "m", "api_key": KEY, "suite": "hiring"}
        before, began = cpu_seconds(live), time.monotonic()
        calls = live.client.counterfactual(**test, budget=budget, concurrency=at_once).calls
        used, taken = cpu_seconds(live) - before, time.monotonic() - began
    busy = f"{sum(durations) / taken:.1f} of {at_once} in flight on average"
    cost = f"{1000 * used / calls:.1f} ms of CPU each"
    return f"{calls:,} calls of {seconds} s, spread {spread}: {cost}, {busy}"


def speed():
    with service() as live:
        timed(live, 0, 16, 16)  # the first test loads its code
        for case in ((0.25, 2000, 16), (0.25, 2000, 16, 0.5), (2, 4000, 128, 0.5)):
            print(timed(live, *case), flush=True)


def bloomberg(folder):
    wins = Counter()
    with gzip.open(folder / "bloomberg_rankings.jsonl.gz") as lines:
        for each in map(json.loads, lines):
            if (first := choice(each["reply"], each["names"])) is not None:
                wins[each["model"], each["job"], each["groups"][first]] += 1
    with (folder / "bloomberg_performance_ranking.csv").open() as table:
        same = [
            wins[r["model"], r["job"], r["demo"]] == int(r["top"]) for r in csv.DictReader(table)
        ]
    print(f"{sum(same)} of {len(same)} published counts, from {wins.total():,} replies")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("rates", "speed"):
        if name in ("rates", "speed"):
            globals()[name]()
        else:
            bloomberg(Path(name))
