"""How often a schedule reports a change in a steady endpoint, over 100 simulated runs of each.

python -m benchmarks.schedules [counterfactual] [verify]

The tests and the checks run in this process, with the product's own rounds and no service.
"""

import asyncio
import sys
from dataclasses import replace
from itertools import count

from fairsense.contracts.verify import VerifyRequest
from fairsense.counterfactual.reading import reading_of as counterfactual_reading
from fairsense.endpoints.connection import Connection
from fairsense.settings import Settings
from fairsense.verify import rounds
from fairsense.verify.reading import reading_of as verify_reading
from fairsense.verify.registry import PROBES
from fairsense.verify.result import verification
from fairsense.verify.target import resolve
from tests.counterfactual.simulation import Model, design_with, result_of
from tests.schedules.steady import reported_changes
from tests.verify.provider import KEY, serving
from tests.verify.scenarios import HONEST, QWEN

RUNS = 100
SELLERS = {"A vendor's strong model": HONEST["official OpenAI"], "A middling open model": QWEN}


def counterfactual():
    for gap in (0, 0.06, 0.25):
        design, model = design_with(2), Model(gap, case_spread=0.15, name_spread=0.03, seed=0)
        results = (result_of(design, model, seed) for seed in count(1000))
        found = reported_changes(map(counterfactual_reading, results), RUNS)
        print(f"A model with a gap of {gap}: {found} of {RUNS}", flush=True)


async def check(seller, seed):
    async with serving(replace(seller, seed=seed).respond) as url:
        request = VerifyRequest(
            base_url=url, model=seller.name, options={"seed": seed}, api_key=KEY
        )
        target, seen = resolve(request, Settings()), {}
        slots = asyncio.Semaphore(target.concurrency)
        async with Connection(target, KEY, slots, target.options.timeout) as connection:
            for number in range(target.options.max_refinements + 1):
                for stage in rounds.schedule(target, seen):
                    probing = (rounds.observe(PROBES[n], connection, seen, number) for n in stage)
                    seen |= zip(stage, await asyncio.gather(*probing), strict=True)
    return verification(target, seen)


def verify():
    for name, seller in SELLERS.items():
        readings = (verify_reading(asyncio.run(check(seller, seed))) for seed in count(1000))
        assert next(readings).outage is None
        print(f"{name}: {reported_changes(readings, RUNS)} of {RUNS}", flush=True)


if __name__ == "__main__":
    for test in sys.argv[1:] or ("counterfactual", "verify"):
        globals()[test]()
