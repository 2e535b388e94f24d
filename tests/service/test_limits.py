"""Requests that are small on the wire and huge once parsed, and what replies let a browser keep."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from api.limits import JsonSize
from tests.harness import until
from tests.stored_files import copies

JSON = {"Content-Type": "application/json"}
_TEXT = st.text('"\\,[]{}:é\n', max_size=6)
_VALUES = st.recursive(
    st.none() | st.integers() | _TEXT,
    lambda inner: st.lists(inner, min_size=1) | st.dictionaries(_TEXT, inner, min_size=1),
    max_leaves=12,
)


def count(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(count, inner))


@given(_VALUES, st.integers(1, 9))
def test_values_are_counted_wherever_the_body_is_cut(value, step):
    body, size = json.dumps(value, ensure_ascii=False).encode(), JsonSize()
    for start in range(0, len(body), step):
        size.add(body[start : start + step])
    assert size.values == count(value)


@pytest.mark.parametrize(
    ("items", "limit"), [(1_000_000, "MAX_JSON_VALUES"), (10_001, "MAX_BATCH_ITEMS")]
)
def test_a_batch_of_too_many_items_is_refused_before_they_are_read(keyless, items, limit):
    # Reading the items would give 422, and so would parsing the longer body, which is cut short.
    body = b'{"items":[' + b",".join([b'{"wrong":0}'] * items) + (b"]}" if items < 20_000 else b"")
    refused = keyless.http.post("/v1/batch", content=body, headers=JSON)
    assert (refused.status_code, refused.json()["error_type"]) == (413, "LimitError")
    assert limit in refused.json()["detail"]


@pytest.mark.parametrize("label", ["multipart/form-data", "Multipart/Form-Data"])
def test_json_that_is_labelled_as_a_form_is_not_parsed_uncounted(keyless, label):
    headers = {"Content-Type": label}
    one = json.dumps({"kind": "bias_text", "input": "Hello."})
    refused = keyless.http.post("/v1/runs", content=one, headers=headers)
    assert refused.status_code in (400, 422) and "boundary" in refused.text
    # Had it been parsed, its items would have been counted, and the reply would be 413.
    many = json.dumps({"items": [0] * 10_001})
    assert keyless.http.post("/v1/batch", content=many, headers=headers).status_code == 422


def test_a_body_that_cannot_be_counted_is_refused(keyless):
    body = json.dumps({"content": "Hello."}).encode("utf-16")
    refused = keyless.http.post("/v1/analyze", content=body, headers=JSON)
    assert (refused.status_code, "UTF-8" in refused.json()["detail"]) == (422, True)


def test_no_reply_may_be_stored(keyless):
    run = keyless.client.start("We need a salesman.")
    run.wait()
    own = [f"/v1/runs/{run.run_id}{more}" for more in ("", "/events", "/report", "/iterations/1")]
    for path in ["/", "/v1/runs", "/v1/runs/missing", "/v1/runs?limit=0", *own]:
        assert keyless.http.get(path).headers.get_list("Cache-Control") == ["no-store"], path


def test_a_large_extra_is_refused_wherever_it_is_given(keyless):
    run, options = keyless.client.start("Hello."), {"options": {"extra": {"a": "x" * 70_000}}}
    for path, body in {
        "/v1/analyze": {"content": "Hello."} | options,
        "/v1/batch": {"items": [{"content": "Hello."} | options]},
        f"/v1/runs/{run.run_id}/refine": options,
    }.items():
        refused = keyless.http.post(path, json=body)
        assert (refused.status_code, "MAX_EXTRA_KB" in refused.text) == (413, True), path


def test_shared_options_are_stored_once_and_extra_splits_no_batch(keyless):
    terms = [{"term": f"house term {number}", "type": "age"} for number in range(1000)]
    items = [
        {"content": f"We want house term {number}.", "options": {"extra": {"id": number}}}
        for number in range(200)
    ]
    for item in items[:2]:
        item["options"]["sensitivity"] = "high"
    body = {"items": items, "options": {"house_rules": {"terms": terms}}}
    run = keyless.client.run(keyless.http.post("/v1/batch", json=body).json()["job_id"])
    found = [[each.text_span for each in row.bias_result.bias_instances] for row in run.rows()]
    assert found == [[f"house term {number}"] for number in range(200)]
    folder = keyless.home / "blobs" / run.run_id
    until(lambda: sum("/window-" in it.workflow_id for it in keyless.histories(run.run_id)) == 2)
    assert copies(folder, "house term 999") == 1

    for number, item in enumerate(items := items * 20):
        items[number] = item | {"options": {"summary_max_length": 20 + number}}
    refused = keyless.http.post("/v1/batch", json=body | {"items": items})
    assert (refused.status_code, "4,000 sets of item options" in refused.text) == (413, True)
