"""Many runs in flight, each with an open stream: `python -m benchmarks.load [RUNS]`.

The loopback LLM answers nothing until every run has started and every stream has had an event.
"""

import asyncio
import json
import os
import sys
import time
from statistics import quantiles

import aiohttp

from fairsense.service.process import allow_many_connections
from tests.fake_llm import FakeLlm
from tests.production.cluster import Cluster, bearer
from tests.production.drills import check_complete, cpu_seconds, holding, megabytes, new_item

STARTS_AT_ONCE = 16
HELD_SECONDS = 10
MOST_SECONDS = 480


async def drive(cluster, runs, release):
    urls, waits = [api.url for api in cluster.apis], []
    starting, streaming = asyncio.Semaphore(STARTS_AT_ONCE), asyncio.Barrier(runs + 1)

    async def one(number):
        async with starting:
            began = time.monotonic()
            url = f"{urls[number % 2]}/v1/analyze/start"
            async with http.post(url, json=new_item()) as started:
                run_id = (await started.json())["run_id"]
            waits.append(time.monotonic() - began)
        events = []
        async with http.get(f"{urls[1 - number % 2]}/v1/runs/{run_id}/events") as stream:
            async for line in stream.content:
                if line.startswith(b"data:"):
                    events.append(json.loads(line[5:]))
                    if len(events) == 1:
                        await streaming.wait()
        check_complete(events)

    http = aiohttp.ClientSession(
        headers=bearer(),
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(),
        raise_for_status=True,
    )
    async with asyncio.timeout(MOST_SECONDS), http, asyncio.TaskGroup() as group:
        began = time.monotonic()
        for number in range(runs):
            group.create_task(one(number))
        await streaming.wait()
        [(running,)] = cluster.sql("SELECT count(*) FROM runs WHERE status = 'running'")
        print(
            f"{running:,} runs in flight, {runs:,} streams, after {time.monotonic() - began:.0f} s"
        )
        cuts = quantiles(waits, n=100)
        print(f"A start took {cuts[49] * 1000:.0f} ms (median), {cuts[98] * 1000:.0f} ms (p99)")
        slowest = sorted(range(runs), key=waits.__getitem__)[-10:]
        print(f"The slowest took {max(waits):.1f} s. In order of ending, ten slowest: {slowest}")
        await asyncio.sleep(HELD_SECONDS)
        sizes = {name: megabytes(role) for name, role in roles_of(cluster).items()}
        began = time.monotonic()
        release()
    print(f"All complete {time.monotonic() - began:.0f} s after the LLM answers, with no error")
    return sizes


def roles_of(cluster):
    servers = {"temporal": cluster.temporal, "postgres": cluster.postgres}
    return {"api 1": cluster.apis[0], "api 2": cluster.apis[1], **cluster.workers, **servers}


def main(runs):
    allow_many_connections()
    print(f"Load average before: {os.getloadavg()[0]:.1f}")
    llm = FakeLlm()
    with Cluster(**llm.settings()) as cluster, holding(llm) as release:
        cluster.start_all()
        before = {name: cpu_seconds(role) for name, role in roles_of(cluster).items()}
        sizes = asyncio.run(drive(cluster, runs, release))
        print(f"{len(llm.calls):,} LLM calls")
        for name, role in roles_of(cluster).items():
            spent = (cpu_seconds(role) - before[name]) / runs * 1000
            errors = role.log.read_text().count('"level": "ERROR"')
            print(
                f"{name:10} {sizes[name]:5.0f} MB {spent:5.1f} CPU ms a run, {errors} errors logged"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
