"""Runs survive SIGKILL."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tests.crashes import crash_batch
from tests.harness import until
from tests.texts import document, fresh


def test_a_killed_service_repeats_only_the_calls_in_flight(openai_service, llm):
    service, (text, phrases) = openai_service, document(20_000, 12)
    waiting = service.client.start(fresh(), review=True)
    waiting.wait()
    llm.reset()
    opened = threading.Event()
    llm.script = lambda call: phrases[5] in call.text and opened.wait(60) and None
    run = service.client.start(text)
    with ThreadPoolExecutor(1) as pool:
        stream = pool.submit(lambda: [event.id for event in run.events()])
        until(lambda: (p := run.get().progress).total and p.done == p.total - 1)
        service.kill()
        opened.set()
        service.start()
        ids = stream.result(120)
    assert ids == list(range(1, len(ids) + 1)) == [event.id for event in run.events()]
    assert [f.text_span for f in run.result().bias_result.bias_instances] == phrases
    assert len(llm.calls) == len({call.user for call in llm.calls}) + 1

    assert waiting.get().status == "waiting_review"
    waiting.review("accept")
    assert waiting.wait().status == "completed"


def test_a_batch_survives_the_death_of_each_process(openai_service, llm):
    disturbed, calm, killed = crash_batch(openai_service, llm, seed=1, documents=120, kills=3)
    assert sorted(killed) == ["api", "temporal", "worker"]
    assert disturbed == calm
    assert [(status, len(findings)) for status, _, findings in calm] == [("success", 2)] * 120
