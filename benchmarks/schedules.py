"""How often a schedule reports a change in a steady endpoint, over 100 simulated runs of each."""

import asyncio
from dataclasses import replace
from itertools import count

from benchmarks.common import service
from fairsense.counterfactual import reading as counterfactual
from fairsense.verify import reading as verify
from tests.counterfactual.simulation import Model, design_with, result_of
from tests.schedules.steady import reported_changes
from tests.verify.scenarios import HONEST, check

RUNS = 100


def main():
    for gap in (0, 0.06, 0.25):
        design, model = design_with(2), Model(gap, case_spread=0.15, name_spread=0.03, seed=0)
        results = (result_of(design, model, seed) for seed in count(1000))
        found = reported_changes(map(counterfactual.reading_of, results), RUNS)
        print(f"A model with a gap of {gap}: {found} of {RUNS}", flush=True)
    with service() as live:
        seller = HONEST["official OpenAI"]
        checks = (asyncio.run(check(live, replace(seller, seed=n), seed=n)) for n in count(1000))
        found = reported_changes(map(verify.reading_of, checks), RUNS)
    print(f"An honest endpoint: {found} of {RUNS}")


if __name__ == "__main__":
    main()
