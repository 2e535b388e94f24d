"""Saves a history of each path through the workflows: `python -m tests.save_histories`.

They go in a folder named after the version, beside those of earlier releases.
"""

import gzip
import json
import re
import socket
import tempfile
import threading
import time
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

from fairsense.contracts.verify import VerifyRequest
from tests.counterfactual.endpoint import Endpoint, biased
from tests.documents.samples import FULL_PAGE, pdf, scan
from tests.fake_llm import Answer, FakeLlm, planted
from tests.harness import ROOT, LiveService, until
from tests.integration.listeners import Listener, webhook_settings
from tests.texts import document, fresh
from tests.verify.provider import KEY, serving_in_thread
from tests.verify.scenarios import GPT

HISTORIES = ROOT / "tests" / "histories"
QUICK = {"FAIRSENSE_OCR_TOOL": "tesseract", "FAIRSENSE_CAPTION_MODEL": "none"}
SYSTEM = "A model screens job applicants' CVs and rejects most without human review."


def keyless_runs(client):
    reviewed = client.start(document(600, 1)[0], review=True)
    reviewed.wait()
    reviewed.review("refine", sensitivity="high")
    reviewed.wait()
    reviewed.review("accept")
    yield "review", reviewed
    expired = client.start(fresh(), review=True, review_deadline_seconds=0.1)
    list(expired.events())
    yield "deadline", expired
    yield "batch", client.start_batch([fresh(), "", fresh()])
    yield "file", client.start_file(("page.html", b"<p>We need a salesman.</p>"))
    yield "risk", client.start(SYSTEM, "risk")
    yield "picture", client.start_file(next((ROOT / "examples").glob("*.png")))


def llm_runs(client, llm):
    scores = iter([10])
    llm.script = lambda call: call.is_critic and {"score": next(scores, 90), "feedback": None}
    yield "refined", client.start(document(3000, 2)[0])
    llm.script = lambda call: Answer(status=401)
    yield "failed", client.start(fresh())
    opened = threading.Event()
    llm.reset()
    llm.script = lambda call: opened.wait(60) and None
    cancelled = client.start(f"{fresh()} {planted(1)}")
    until(lambda: llm.calls)
    cancelled.cancel()
    opened.set()
    yield "cancelled", cancelled
    llm.reset()
    yield "parts", client.start(document(1_300_000, 2)[0])
    with serving_in_thread(GPT.respond) as url:
        yield (
            "verify",
            client.start_verify(VerifyRequest(base_url=url, model=GPT.name, api_key=KEY)),
        )


def outside_runs(service, listener):
    """Runs that another workflow starts, that call back, or that read scanned pages."""
    client = service.client
    called = client.start(fresh(), callback_url=f"{listener.url}/hooks")
    listener.at("/hooks")
    yield "webhook", called
    for name, pages in (("pages", 2), ("many-pages", 41)):
        scanned = pdf(*[FULL_PAGE] * pages, picture=scan("We need a salesman."))
        yield name, client.start_file(("scan.pdf", scanned))
    service.temporal(
        lambda temporal: temporal.execute_workflow(
            "fairsense.Audit", {"content": fresh()}, id="caller", task_queue="fairsense-workflows"
        )
    )
    yield "audit", SimpleNamespace(run_id="caller", wait=lambda: None)


def scheduled_runs(service, listener):
    """A schedule's first firing, one that confirms a change and sends it, and an outage."""
    with Endpoint() as endpoint:
        test = endpoint.test()
        options = {"concurrency": test.pop("concurrency"), "callback_url": f"{listener.url}/hooks"}
        made = service.client.create_schedule("counterfactual", test, every="1d", **options)
        schedule = service.client.schedule(made.schedule_id)
        until(lambda: [run for run in schedule.get().runs if run.status != "running"], 120)
        yield "counterfactual", service.client.run(schedule.get().runs[0].run_id)
        for endpoint.model in (biased, lambda _: (402, {})):
            schedule.run()
        listener.at("/hooks", 2)
    time.sleep(1)
    for name, firing in zip(
        ("scheduled", "scheduled-change", "scheduled-outage"),
        sorted(service.histories(made.schedule_id), key=lambda h: h.events[0].event_time.seconds),
        strict=True,
    ):
        yield name, SimpleNamespace(run_id=firing.workflow_id, wait=lambda: None)


def save(service, runs, folder):
    for name, run in runs:
        run.wait()
        time.sleep(1)  # Temporal lists an execution a moment after it closes
        histories = service.histories(run.run_id)
        own = [history for history in histories if history.workflow_id == run.run_id]
        children = [history for history in histories if history.workflow_id != run.run_id]
        for number, history in enumerate(own + children[:1]):
            saved = {"workflow_id": history.workflow_id, "history": history.to_json_dict()}
            text = json.dumps(saved).replace(f'@{socket.gethostname()}"', '@host"')
            text = re.sub(
                r'"stackTrace": "(?:[^"\\]|\\.)*"', '"stackTrace": ""', text
            )  # local paths
            if not (path := folder / f"{name}-{number}.json.gz").exists():
                path.write_bytes(gzip.compress(text.encode(), mtime=0))
    service.stop()


def main():
    (folder := HISTORIES / version("fairsense-temporal")).mkdir(parents=True, exist_ok=True)
    llm = FakeLlm()
    with tempfile.TemporaryDirectory() as scratch:
        service = LiveService(Path(scratch, "keyless"))
        save(service, keyless_runs(service.client), folder)
        service = LiveService(Path(scratch, "llm"), **llm.settings())
        save(service, llm_runs(service.client, llm), folder)
        with Listener() as listener:
            service = LiveService(Path(scratch, "outside"), **QUICK, **webhook_settings(listener))
            save(service, outside_runs(service, listener), folder)
        with Listener() as listener:
            service = LiveService(Path(scratch, "scheduled"), **webhook_settings(listener))
            save(service, scheduled_runs(service, listener), folder)


if __name__ == "__main__":
    main()
