"""How often endpoint checks are right, over 200 seeded runs, and what running side by side saves.

python -m benchmarks.verify [FIRST_SEED]
"""

import asyncio
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle

from benchmarks import common
from tests.harness import LiveService
from tests.verify.provider import KEY, Provider, serving_in_thread
from tests.verify.scenarios import ACCUSED, DISHONEST, GPT, HONEST, check

RUNS = 100
"""Of honest endpoints, and as many again of dishonest ones."""


async def accused(service: LiveService, providers: dict[str, Provider], first_seed: int) -> int:
    verdicts: dict[str, Counter[str]] = {name: Counter() for name in providers}
    requests = 0
    for seed, name in zip(range(first_seed, first_seed + RUNS), cycle(providers), strict=False):
        result = await check(service, replace(providers[name], seed=seed), seed=seed)
        verdicts[name][result.authenticity] += 1
        requests += result.requests
    for name, counts in verdicts.items():
        print(f"  {name:38}{', '.join(f'{count} {word}' for word, count in counts.items())}")
    print(f"  {requests / RUNS:.0f} requests a run")
    return sum(counts[word] for counts in verdicts.values() for word in ACCUSED)


async def accuracy(service: LiveService, first_seed: int) -> None:
    for words, providers in (
        ("Honest endpoints accused", HONEST),
        ("Dishonest endpoints caught", DISHONEST),
    ):
        print(f"{words}: {await accused(service, providers, first_seed)} of {RUNS}\n")


def speed(service: LiveService) -> None:
    """The same questions at about 0.25 s and 400 tokens a second."""
    seconds = {}
    for name, options in (("one after another", {"concurrency": 1}), ("side by side", {})):
        provider = replace(GPT, first_token=0.2, per_token=0.0025)
        with serving_in_thread(provider.respond) as url:
            began = time.monotonic()
            result = service.client.verify(url, provider.name, KEY, seed=1, **options)
            seconds[name] = time.monotonic() - began
        print(f"{result.requests} requests {name}: {seconds[name]:.1f} s")
    print(f"Ratio: {seconds['side by side'] / seconds['one after another']:.2f}")


if __name__ == "__main__":
    with common.service() as live:
        asyncio.run(accuracy(live, int(sys.argv[1]) if len(sys.argv) > 1 else 1000))
        speed(live)
