"""A run keeps its text once, drops its working files, and is erased in bulk when it is old."""

import random
import string
import time

from hypothesis import given
from hypothesis import strategies as st

from fairsense.settings import Settings
from fairsense.store.access import Store
from fairsense.store.packing import pack, unpack
from fairsense.store.runs import RunRecord
from tests.fake_llm import planted
from tests.harness import until
from tests.stored_files import copies, size


@given(st.binary(), st.binary())
def test_what_is_packed_unpacks(data, base):
    assert unpack(pack(data + base, base), base) == data + base


def test_a_text_is_stored_once_however_often_it_is_refined(openai_service, llm):
    chance = random.Random(1)  # random letters cannot be compressed, only referred to
    words = ("".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(2000))
    text = f"No {planted(1)}. {' '.join(words)}."
    run = openai_service.client.start(text)
    first = run.result().bias_result
    run.refine("Look again.")
    assert run.result().bias_result.text == text
    assert run.iteration(1).bias_result == first

    folder = openai_service.home / "blobs" / run.run_id
    until(lambda: not list(folder.glob("turn-*/work")))
    assert copies(folder, text[-50:]) == 1
    assert size(folder) < 1.25 * len(text)


def test_retention_takes_only_runs_that_ended_long_ago_and_each_once(tmp_path):
    store = Store(Settings(home=tmp_path))
    store.database.migrate()
    now = time.time()
    states = {"a": "completed", "b": "failed", "c": "cancelled", "d": "waiting_review"}
    for name, status in (states | {"e": "running", "new": "completed"}).items():
        at = now if name == "new" else now - 100
        record = RunRecord(
            run_id=name, tenant="t", idempotency_key=None, body_hash="", kind="bias_text",
            title="Private", created_at=at, updated_at=at, status=status,
        )  # fmt: skip
        with store.uploads.receiving(name):
            store.runs.add(record, "{}")
    pages = [store.runs.retire_ended(now - 50, 2) for _ in range(3)]
    assert [len(page) for page in pages] == [2, 1, 0]
    retired = {(run.run_id, run.title, run.updated_at) for page in pages for run in page}
    assert retired == {(name, "", now - 100) for name in "abc"}
