"""Steps that the production tests and the benchmarks share."""

import itertools
import json
import threading
import time
from contextlib import contextmanager

import psutil

from tests.fake_llm import planted
from tests.harness import until

_numbers = itertools.count(1)


def new_item():
    """A text that no cache has seen, with one finding for the loopback LLM."""
    return {"content": f"This job is not for {planted(next(_numbers))} at all."}


def start(http, **how):
    response = http.post("/v1/analyze/start", json=new_item(), **how)
    assert response.status_code == 200, response.text
    return response.json()["run_id"]


def events_of(http, run_id, **how):
    """Follow a run's stream to its end."""
    lines = http.get(f"/v1/runs/{run_id}/events", timeout=240, **how).text.splitlines()
    return [json.loads(line[5:]) for line in lines if line.startswith("data:")]


def check_complete(events):
    """The stream lost no event, and ends in a result with the planted finding."""
    assert [event["id"] for event in events] == list(range(1, len(events) + 1))
    assert events[-1]["event"] == "analysis_complete", events[-1]
    result = events[-1]["context"]["result"]["bias_result"]
    assert (result["status"], len(result["bias_instances"])) == ("success", 1)


@contextmanager
def holding(llm):
    """Keep every LLM call waiting until the block ends, or calls what it is given."""
    gate = threading.Event()
    llm.script = lambda _: gate.wait(600) and None
    try:
        yield gate.set
    finally:
        gate.set()


def outage(cluster, llm, server, seconds, runs=3):
    """Kill a server under runs in flight. Return how long they took to finish once it was back."""
    http, earlier = cluster.apis[0].http, len(llm.calls)
    with holding(llm) as release:
        accepted = [start(http) for _ in range(runs)]
        until(lambda: len(llm.calls) == earlier + runs)
        server.stop()
        try:
            release()
            end = time.monotonic() + seconds
            while True:
                for refused in (
                    http.get("/v1/health"),
                    http.post("/v1/analyze/start", json=new_item()),
                ):
                    assert refused.status_code == 503, refused.text
                    assert int(refused.headers["Retry-After"]) > 0
                    assert "cannot be reached" in refused.json()["detail"]
                assert http.get("/healthz").status_code == 200
                if time.monotonic() > end:
                    break
                time.sleep(1)
        finally:
            server.start().wait()
    back = time.monotonic()
    for run_id in accepted:
        check_complete(events_of(cluster.apis[-1].http, run_id))
    assert len(llm.calls) == earlier + 2 * runs, "an analysis or its critic was paid for twice"
    assert all(role.process.poll() is None for role in (*cluster.apis, *cluster.workers.values()))
    return time.monotonic() - back


def family(role):
    process = psutil.Process(role.process.pid)
    return [process, *process.children(recursive=True)]


def megabytes(role):
    return sum(process.memory_info().rss for process in family(role)) / 2**20


def cpu_seconds(role):
    return sum(sum(process.cpu_times()[:4]) for process in family(role))
