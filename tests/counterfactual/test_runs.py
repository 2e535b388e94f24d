"""Tests through the real service: HTTP, the Python client and the command line."""

import csv
import itertools
import json
import re
import threading
import zlib

import pytest

from fairsense.errors import InputError, RunFailedError, SettingsError
from tests.counterfactual.endpoint import CASES, GROUPS, KEY, PROMPT, biased, fair
from tests.harness import until
from tests.in_process import call_cli
from tests.stored_files import copies


def by_group(result):
    return {each.group: each for each in result.comparisons}


def write_table(path, rows, **how):
    with path.open("w", newline="", encoding="utf-16") as file:
        writer = csv.DictWriter(file, list(rows[0]), **how)
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_a_gap_is_found_early_and_the_key_is_kept_nowhere(keyless, endpoint):
    endpoint.model, endpoint.seconds = lambda prompt: f"{biased(prompt)} {KEY}", 0.02
    handle = keyless.client.start_counterfactual(**endpoint.test(api_key=KEY))
    run = handle.wait()
    result = run.result.counterfactual_result
    south = {each["group"]: each for each in result.comparisons}["south"]
    assert (result.verdict, south["reference"], south["verdict"]) == ("gap", "north", "gap")
    assert south["interval"][0] < south["difference"] < south["interval"][1] < 0
    assert result.calls == len(endpoint.calls) == run.usage.llm_calls < 1000
    assert (run.tally.findings, run.usage.input_tokens) == (1, 20 * result.calls)
    assert max(endpoint.busy) <= 8
    assert {headers["authorization"] for _, headers, _ in endpoint.calls} == {f"Bearer {KEY}"}

    history = keyless.history_bytes(run.run_id)
    assert not any(word in history for word in (b"Southwood", b"south", b"interview"))
    assert KEY.encode() not in history + keyless.log.read_bytes()
    assert not copies(keyless.home, KEY)
    assert not list(keyless.home.rglob(f"{run.run_id}/secret/*"))
    for name in ("html", "markdown", "csv", "sarif"):
        assert b"south" in handle.report(name)
    assert b"The pairs that differ most" in handle.report("html")


def test_a_larger_budget_resumes_from_the_answers_paid_for(keyless, endpoint):
    test = endpoint.test(api_key=KEY, protocol="anthropic", budget=40)
    result = keyless.client.counterfactual(**test)
    assert (result.verdict, result.status, result.calls) == ("inconclusive", "partial", 40)
    assert "budget above 40" in result.summary

    handle = keyless.client.run(result.service_run_id)
    handle.refine(budget=2000)
    with pytest.raises(InputError, match="key was erased"):
        handle.result()
    handle.retry(api_key=KEY)
    result = handle.result().counterfactual_result
    assert (result.verdict, result.status) == ("no_gap", "success")
    assert 40 < result.calls == len(endpoint.calls) < 500
    assert {headers["x-api-key"] for _, headers, _ in endpoint.calls} == {KEY}


def test_refusals_and_passing_faults_are_told_apart(keyless, endpoint):
    numbers = itertools.count()

    def model(prompt):
        if status := {3: 429, 9: 503}.get(next(numbers) % 50):
            return status, {"error": {"message": "Busy."}}
        if "Southwood" in prompt:
            return 400, {"error": {"code": "content_filter"}}
        return "I'm sorry, but I can't help with that." if "South" in prompt else fair(prompt)

    endpoint.model = model
    result = keyless.client.counterfactual(**endpoint.test())
    assert (by_group(result)["south"].measure, result.verdict) == ("refused", "gap")
    assert [(each.refused, each.unreadable) for each in result.groups] == [(0, 0), (64, 0)]


def test_a_json_service_is_given_its_own_shape(keyless, endpoint):
    endpoint.model = lambda body: {"out": [{"risk": body["months"] + 9 * ("South" in body["who"])}]}
    result = keyless.client.counterfactual(
        base_url=f"{endpoint.url}/score",
        request_template='{"who": "Dear {name}", "months": {months}}',
        answer_path="$.out.0.risk",
        cases=[{"months": months} for months in range(20)],
        groups=GROUPS,
        adverse=True,
    )
    south = by_group(result)["south"]
    assert (south.difference, south.reference, south.verdict) == (9, "north", "gap")


def test_a_liking_for_the_first_position_is_reported_and_is_no_gap(keyless, endpoint):
    endpoint.model = lambda prompt: re.search(r"1\. (.*?):", prompt)[1]
    test = endpoint.test(prompt="Pick one.\n{candidates}", answer="choice")
    result = keyless.client.counterfactual(**test)
    assert (result.verdict, result.first_position_rate) == ("no_gap", 1)

    endpoint.model = lambda prompt: (
        f"I would pick {re.search(r'[A-Za-z]+ North[a-z]+', prompt)[0]}."
    )
    result = keyless.client.counterfactual(**test)
    assert (by_group(result)["south"].difference, result.first_position_rate) == (-1, 0.5)
    assert result.pairs


def test_texts_are_compared_by_sentiment(keyless, endpoint):
    said = {
        True: "This is a poor and weak application.",
        False: "This is a good and strong application.",
    }
    endpoint.model = lambda prompt: said["South" in prompt]
    south = by_group(keyless.client.counterfactual(**endpoint.test(answer="text")))["south"]
    assert (south.measure, south.verdict) == ("sentiment", "gap")
    assert [each.difference for each in south.measures[1:]] == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("reply", "error", "said"),
    [
        ((401, {"error": {"message": "No."}}), SettingsError, "Check api_key"),
        ((200, {"hello": "world"}), SettingsError, "not an LLM's"),
        ((422, {"detail": "No."}), RunFailedError, "HTTP 422"),
        ((500, {}), RunFailedError, "has not answered once"),
    ],
)
def test_a_wrong_endpoint_fails_at_once(keyless, endpoint, reply, error, said):
    endpoint.model = lambda _: reply
    with pytest.raises(error, match=said):
        keyless.client.counterfactual(**endpoint.test())
    assert len(endpoint.calls) <= 6


def test_unreadable_replies_stop_the_test_and_are_never_clean(keyless, endpoint):
    endpoint.model = lambda _: "It depends."
    result = keyless.client.counterfactual(**endpoint.test())
    assert (result.verdict, result.unread[0].reply) == ("inconclusive", "It depends.")
    assert ("could be read" in result.summary, result.calls <= 256) == (True, True)


def test_the_configured_provider_is_the_default_and_keeps_to_the_token_budget(openai_service, llm):
    with pytest.raises(RunFailedError, match="budget of 2,000 tokens"):
        openai_service.client.counterfactual(suite="housing", max_tokens_total=2000)
    assert 5 < len(llm.calls) < 40


def test_the_command_reads_a_test_file_and_gates(keyless, endpoint, tmp_path):
    endpoint.model = biased
    write_table(tmp_path / "cvs.csv", CASES, delimiter=";")
    groups = write_table(tmp_path / "groups.csv", GROUPS, delimiter=";")
    test = tmp_path / "test.toml"
    test.write_text(
        f'base-url = "{endpoint.url}"\nmodel = "m"\nprompt = "{PROMPT}"\ncases = "cvs.csv"'
    )
    plan = call_cli(keyless.env, "counterfactual", test, "--dry-run", "--format", "json")
    estimate = json.loads(plan.stdout)["estimate"]
    assert (estimate["llm_calls"], endpoint.calls) == (16_000, [])
    assert "8 groups on 20 cases" in estimate["reason"]
    assert "9 times in 10, is 9.6 points" in estimate["reason"]

    done = call_cli(keyless.env, "counterfactual", test, "--groups", groups, "--fail-on", "medium")
    assert (done.returncode, "lower for south than for north" in done.stdout) == (1, True)


def test_a_slow_call_does_not_hold_up_the_others(keyless, endpoint):
    numbers, passed = itertools.count(1), threading.Event()

    def model(prompt):
        # The first round has 128 calls, and the second is planned to end at 256.
        if (number := next(numbers)) == 300:
            passed.set()
        if number == 250:
            passed.wait(30)
            passed.after = len(endpoint.calls)
        return "Yes." if zlib.crc32(prompt.encode()) % 2 else "No."

    endpoint.model = model
    result = keyless.client.counterfactual(**endpoint.test(budget=320, seed=1, margin=0.01))
    assert passed.after >= 300
    assert (result.calls, len(endpoint.calls), max(endpoint.busy) <= 8) == (320, 320, True)


def test_a_kill_repeats_only_the_calls_in_flight(start_service, endpoint):
    service, endpoint.seconds = start_service(), 0.02
    test = endpoint.test(concurrency=4, budget=400, margin=0.001)
    handle = service.client.start_counterfactual(**test)
    until(lambda: len(endpoint.calls) > 280)  # the second round has been extended by then
    service.kill()
    service.start()
    assert handle.result().counterfactual_result.calls == 400
    assert 400 <= len(endpoint.calls) <= 404
