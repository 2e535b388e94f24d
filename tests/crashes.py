"""Kills a service's processes at seeded moments during a batch on a faulty provider."""

import json
import random
import time
from contextlib import suppress

import psutil

from tests.fake_llm import DROP, Answer, usual
from tests.harness import until
from tests.texts import document

ROLES = ("api", "worker", "temporal")


def faulty(chance, share=0.2, seconds=0.0):
    """A script under which that share of calls fails, in one of four ways."""

    def script(call):
        time.sleep(seconds)
        whole = json.dumps(usual(call))
        faults = [
            Answer(status=500),
            Answer(status=429, headers={"Retry-After-Ms": 50}),
            Answer(status=DROP),
            Answer(whole[: len(whole) // 2]),
        ]
        return chance.choice(faults) if chance.random() < share else None

    return script


def findings_of(rows):
    return [
        (row.bias_result.status, row.bias_result.text, row.bias_result.bias_instances)
        for row in rows
    ]


def crash_batch(service, llm, seed, documents, kills):
    """Return the rows of a disturbed batch, those of an undisturbed one, and what was killed."""
    chance = random.Random(seed)
    texts = [document(300, 2)[0] for _ in range(documents)]
    roles = [role for _ in range(kills) for role in chance.sample(ROLES, 3)][:kills]
    # A batch makes two calls a document, so each of these moments comes before its end.
    moments = sorted(chance.sample(range(1, 2 * documents - 20), kills))
    service.client.analyze_file(("page.html", b"<p>A file starts the worker for local models.</p>"))
    llm.reset()
    llm.script = faulty(random.Random(seed), seconds=0.05)
    run = service.client.start_batch(texts)
    for role, moment in zip(roles, moments, strict=True):
        until(lambda moment=moment: len(llm.calls) >= moment, 200)
        with suppress(psutil.NoSuchProcess):
            until(lambda role=role: service.child(role)).kill()
    disturbed = findings_of(run.rows())
    llm.reset()
    # Another cap makes other cache keys, so nothing is carried over.
    calm = findings_of(service.client.start_batch(texts, llm_max_tokens=7000).rows())
    return disturbed, calm, roles
