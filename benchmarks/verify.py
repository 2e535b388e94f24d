"""How often endpoint checks are right, over 200 seeded runs against loopback endpoints.

    python -m benchmarks.verify [FIRST_SEED]
"""

import asyncio
import sys
from collections import Counter
from dataclasses import replace
from itertools import cycle

from tests.verify.provider import Provider
from tests.verify.scenarios import ACCUSED, DISHONEST, HONEST, check

RUNS = 100
"""Of honest endpoints, and as many again of dishonest ones."""


async def accused(providers: dict[str, Provider], first_seed: int) -> int:
    verdicts: dict[str, Counter[str]] = {name: Counter() for name in providers}
    requests = 0
    for seed, name in zip(range(first_seed, first_seed + RUNS), cycle(providers), strict=False):
        result = await check(replace(providers[name], seed=seed), seed=seed)
        verdicts[name][result.authenticity] += 1
        requests += result.requests
    for name, counts in verdicts.items():
        print(f"  {name:38}{', '.join(f'{count} {word}' for word, count in counts.items())}")
    print(f"  {requests / RUNS:.0f} requests a run")
    return sum(counts[word] for counts in verdicts.values() for word in ACCUSED)


async def main(first_seed: int) -> None:
    print(f"Honest endpoints accused: {await accused(HONEST, first_seed)} of {RUNS}\n")
    print(f"Dishonest endpoints caught: {await accused(DISHONEST, first_seed)} of {RUNS}\n")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000))
