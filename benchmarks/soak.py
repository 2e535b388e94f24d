"""Memory under steady use: `python -m benchmarks.soak [MINUTES [local|openai]]`."""

import os
import sys
import time
from statistics import linear_regression

from tests.fake_llm import FakeLlm
from tests.production.cluster import Cluster
from tests.production.drills import check_complete, events_of, megabytes, new_item

SECONDS_A_ROUND = 0.7
SAMPLES = 40


def one_round(number, item, first, second):
    """Start a run on one API and stream it from the other. Some are files, batches or erased."""
    if number % 20 == 0:
        batch = first.post("/v1/batch", json={"items": [item] * 5})
        assert events_of(second, batch.json()["job_id"])[-1]["event"] == "analysis_complete"
        return
    if number % 5 == 0:
        page = f"<html><body><p>{item['content']}</p></body></html>"
        started = first.post("/v1/analyze/upload/start", files={"file": ("advert.html", page)})
    else:
        started = first.post("/v1/analyze/start", json=item)
    run_id = started.json()["run_id"]
    check_complete(events_of(second, run_id))
    if number % 10 == 1:
        first.delete(f"/v1/runs/{run_id}").raise_for_status()
        first.get("/metrics").raise_for_status()


def main(minutes=20, provider="openai"):
    llm, minutes = FakeLlm(), float(minutes)
    with Cluster(**llm.settings(provider)) as cluster:
        cluster.start_all()
        roles = {"api 1": cluster.apis[0], "api 2": cluster.apis[1], **cluster.workers}
        clients, samples, number = [api.http for api in cluster.apis], [], 0
        began = time.monotonic()
        while len(samples) < SAMPLES:
            number += 1
            if number % 3:
                clients.reverse()
            keyless = {"content": f"Our shop number {number} has work for a salesman."}
            one_round(number, keyless if provider == "local" else new_item(), *clients)
            time.sleep(max(0, began + number * SECONDS_A_ROUND - time.monotonic()))
            if (now := (time.monotonic() - began) / 60) > minutes * (len(samples) + 1) / SAMPLES:
                samples.append((now, [megabytes(role) for role in roles.values()]))
                llm.reset()
    print(f"{number:,} runs in {now:.1f} minutes, no error; load average {os.getloadavg()[2]:.1f}")
    print("MB at each quarter, and the trend over the second half")
    times = [when for when, _ in samples]
    for index, name in enumerate(roles):
        sizes = [sizes[index] for _, sizes in samples]
        slope = linear_regression(times[SAMPLES // 2 :], sizes[SAMPLES // 2 :]).slope
        quarters = " ".join(f"{size:6.1f}" for size in sizes[SAMPLES // 4 - 1 :: SAMPLES // 4])
        print(f"{name:10} {quarters}  {slope:+.2f} MB a minute")


if __name__ == "__main__":
    main(*sys.argv[1:])
