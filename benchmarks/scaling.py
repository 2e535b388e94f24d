"""Throughput with one `llm` worker and with two: `python -m benchmarks.scaling`.

Each worker may make four calls at once to a loopback LLM that takes a second. A document is two
calls, the analysis and its critic, so each worker's ceiling is two documents a second.
Then, with an LLM that takes no time, what a document costs each process in CPU time.
"""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from tests.fake_llm import FakeLlm
from tests.production.cluster import Cluster
from tests.production.drills import cpu_seconds, events_of, new_item

CONCURRENCY, CALL_SECONDS = 4, 1
RUNS_A_WORKER, CALLERS = 48, 48
COSTED_RUNS, COSTED_ROWS = 100, 1000


def singles(http, count):
    def one(_):
        assert http.post("/v1/analyze", json=new_item()).json()["bias_result"]["bias_detected"]

    with ThreadPoolExecutor(CALLERS) as callers:
        list(callers.map(one, range(count)))


def batch(http, count):
    started = http.post("/v1/batch", json={"items": [new_item() for _ in range(count)]})
    run_id = started.json()["job_id"]
    events_of(http, run_id)
    assert http.get(f"/v1/runs/{run_id}").json()["tally"]["flagged"] == count


def throughput(http, workers):
    began, count = time.monotonic(), RUNS_A_WORKER * workers
    singles(http, count)
    rate, ceiling = count / (time.monotonic() - began), workers * CONCURRENCY / CALL_SECONDS / 2
    print(f"{workers} llm worker(s): {rate:.2f} documents a second, of a possible {ceiling:g}")


def cost(cluster, llm, send, count):
    roles = {"api": cluster.apis[0], **cluster.workers}
    roles |= {"temporal": cluster.temporal, "postgres": cluster.postgres}
    llm.reset()
    before = {name: cpu_seconds(role) for name, role in roles.items()}
    send(cluster.apis[0].http, count)
    spent = (f"{n} {(cpu_seconds(r) - before[n]) / count * 1000:.1f}" for n, r in roles.items())
    print(f"{send.__name__}: {len(llm.calls) / count:.2f} calls; CPU ms: {', '.join(spent)}")


def main():
    print(f"Load average before: {os.getloadavg()[0]:.1f}")
    llm = FakeLlm()
    with Cluster(**llm.settings(), FAIRSENSE_LLM_CONCURRENCY=str(CONCURRENCY)) as cluster:
        cluster.start_all(apis=1)
        http = cluster.apis[0].http
        singles(http, 4)
        cost(cluster, llm, singles, COSTED_RUNS)
        cost(cluster, llm, batch, COSTED_ROWS)
        llm.script = lambda _: time.sleep(CALL_SECONDS)
        throughput(http, 1)
        cluster.worker("llm").wait()
        throughput(http, 2)


if __name__ == "__main__":
    main()
