"""Audits through the real SDKs, on both providers."""

import random
import threading
import time

import pytest

from fairsense.errors import RunFailedError, SettingsError
from tests.crashes import faulty
from tests.fake_llm import GATEWAY_ERROR, KEY, Answer, claim, planted
from tests.stored_files import copies
from tests.texts import document, fresh


def spans(result):
    return [finding.text_span for finding in result.bias_instances]


def assert_exact(result, text):
    assert all(text[f.start_char : f.end_char] == f.text_span for f in result.bias_instances)


def test_a_million_characters_give_every_phrase_once(openai_service, llm):
    text, phrases = document(1_000_000, 300)
    result = openai_service.client.analyze_text(text)
    assert spans(result) == phrases
    assert_exact(result, text)
    assert result.status == "success"
    assert result.summary.startswith("300 findings")
    assert all(f.explanation and f.suggestion for f in result.bias_instances)


def test_many_parts_run_in_child_workflows(openai_service, llm):
    phrases = [planted(number) for number in range(205)]
    text = "".join(f"{fresh()} No {phrase}.".ljust(9000) for phrase in phrases)
    run = openai_service.client.start(text)
    assert spans(run.result().bias_result) == phrases
    assert any("/parts-" in history.workflow_id for history in openai_service.histories(run.run_id))


def test_emoji_crlf_and_repeats_keep_their_offsets(llm_service, llm):
    text = f"👩🏽‍💻 {fresh()}\r\nNo {planted(1)} 🎉.\r\nReally, no {planted(1)}, nor {planted(12)}."
    result = llm_service.client.analyze_text(text)
    assert spans(result) == [planted(1), planted(1), planted(12)]
    assert_exact(result, text)
    assert [(f.line, f.column) for f in result.bias_instances][:2] == [(2, 4), (3, 12)]
    assert result.rewritten_text.endswith("Really, no people, nor people.")
    assert result.metadata.prompt_version == "bias_text_v2"
    assert (result.bias_instances[0].harm, result.bias_instances[0].disadvantaged) == (
        "stereotype",
        "older people",
    )


def test_an_invented_quote_never_reaches_the_user(llm_service, llm):
    def invent(call):
        return None if call.is_critic else {"findings": [claim("made up"), claim(planted(1))]}

    llm.script = invent
    run = llm_service.client.start(f"{fresh()} No {planted(1)}.").wait()
    result = run.result.bias_result
    assert (result.status, spans(result)) == ("partial", [planted(1)])
    assert "not in the text" in result.warnings[0]
    assert "made up" not in run.model_dump_json()
    assert [iteration.passed for iteration in run.iterations] == [False] * 3
    assert "made up" in llm.calls[2].user  # the model is told, though


def test_an_audit_that_failed_its_checks_is_never_called_clean(openai_service, llm):
    llm.script = lambda call: None if call.is_critic else {"findings": [claim("made up")]}
    result = openai_service.client.analyze_text(text := fresh(), enable_summary=True)
    assert (result.status, result.bias_detected, result.summary) == ("partial", None, None)
    gated = openai_service.cli("analyze", "--text", text, "--fail-on", "high")
    assert (gated.returncode, "No verdict" in gated.stdout) == (3, True)


def test_only_the_part_that_the_critic_failed_is_redone(openai_service, llm):
    text, phrases = document(6000, 6)

    def miss_one_until_told(call):
        if phrases[0] not in call.text:
            return None
        if call.is_critic:
            found = phrases[0] in call.user.replace(call.text, "")
            return None if found else {"score": 40, "feedback": "Look again at the start."}
        if "Look again" not in call.user:
            return {"findings": [claim(p) for p in phrases[1:] if p in call.text]}
        return None

    llm.script = miss_one_until_told
    run = openai_service.client.start(text).wait()
    assert spans(run.result.bias_result) == phrases
    first, second = run.iterations
    assert (first.passed, second.passed) == (False, True)
    assert "Look again" in first.feedback
    assert second.added == [f'age: "{phrases[0]}"']
    analysed = [call.text for call in llm.calls if not call.is_critic]
    [redone] = [call.text for call in llm.calls if "Look again" in call.user and not call.is_critic]
    assert phrases[0] in redone and sum(map(len, analysed)) == len(text) + len(redone)
    assert run.usage.llm_calls == len(llm.calls)


def test_an_advert_is_analysed_in_halves_and_its_critic_reads_it_whole(openai_service, llm):
    text, phrases = document(3000, 4)
    estimate = openai_service.client.start(text, dry_run=True).result().estimate
    assert spans(openai_service.client.analyze_text(text)) == phrases
    *halves, critic = llm.calls
    assert "".join(sorted((call.text for call in halves), key=text.index)) == critic.text == text
    assert all(0.45 <= len(call.text) / len(text) <= 0.55 for call in halves)
    assert all(critic.user.count(phrase) == 2 for phrase in phrases)
    assert estimate.llm_calls == len(llm.calls) == 3


def test_the_best_iteration_is_kept_when_none_passes(openai_service, llm):
    scores, quotes = iter([30, 70, 50]), iter([planted(1), planted(2), planted(3)])

    def script(call):
        return (
            {"score": next(scores), "feedback": "No."}
            if call.is_critic
            else {"findings": [claim(next(quotes))]}
        )

    llm.script = script
    result = openai_service.client.analyze_text(
        f"{fresh()} {planted(1)}, {planted(2)}, {planted(3)}."
    )
    assert (result.status, spans(result)) == ("partial", [planted(2)])
    assert result.metadata.posthoc_score == 0.7
    assert result.warnings == ["The critic scored the audit 70, below 75. No."]


def test_the_critic_sees_the_rule_hits_that_were_rejected(openai_service, llm):
    ruling = {"quote": "Women need not apply", "reason": "It is a play.", "verdict": "harmless"}
    llm.script = lambda call: {"rulings": [ruling]} if "rulings" in call.fields else None
    result = openai_service.client.analyze_text(f"{fresh()} Women need not apply.")
    assert result.bias_detected is False
    assert '"Women need not apply" gender' in llm.calls[-1].user


def test_a_broken_critic_does_not_cost_the_analysis(openai_service, llm):
    llm.script = lambda call: Answer("No.", end="refused") if call.is_critic else None
    run = openai_service.client.start(f"{fresh()} No {planted(1)}.")
    result = run.result().bias_result
    assert (result.status, spans(result)) == ("partial", [planted(1)])
    assert "critic could not check" in result.warnings[0]
    llm.reset()
    run.retry()
    assert (run.result().bias_result.status, len(llm.calls)) == ("success", 1)


@pytest.mark.parametrize(
    "too_long", [Answer('{"find', end="cut_off"), Answer("prompt is too long", status=400)]
)
def test_a_part_that_is_too_long_is_split(llm_service, llm, too_long):
    llm.script = lambda call: too_long if len(call.text) > 500 else None
    text, phrases = document(1700, 8)
    result = llm_service.client.analyze_text(text)
    assert (result.status, spans(result)) == ("success", phrases)
    assert_exact(result, text)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer("I won't.", end="refused"), "refused to analyse"),
        (Answer("{", end="cut_off"), "llm_max_tokens"),
        (Answer("maximum context length", status=400), "context window"),
        (Answer("Sure! Here you go."), "not the JSON"),
        (Answer("unsupported", status=400), "structured output"),
    ],
)
def test_text_that_was_not_analysed_fails_naming_the_cause(llm_service, llm, answer, cause):
    llm.script = lambda call: answer
    reply = llm_service.http.post("/v1/analyze", json={"content": fresh()})
    result = reply.json()["bias_result"]
    assert (reply.status_code, result["status"], result["bias_detected"]) == (200, "failed", None)
    assert cause in result["errors"][0]


@pytest.mark.parametrize(
    ("status", "says", "cause"),
    [
        (401, "bad key", "API key"),
        (404, "no model", "test-model"),
        (429, "insufficient_quota", "quota"),
    ],
)
def test_wrong_settings_fail_at_once_without_echoing_the_provider(
    llm_service, llm, status, says, cause
):
    llm.script = lambda call: Answer(f"{says} {KEY} {call.text}", status=status)
    text = fresh()
    with pytest.raises(SettingsError, match=cause) as raised:
        llm_service.client.analyze_text(text)
    assert len(llm.calls) == 1
    assert KEY not in str(raised.value) and text not in str(raised.value)


def test_forty_documents_come_back_whole_when_a_fifth_of_calls_fail(llm_service, llm):
    llm.script = faulty(random.Random(7))
    documents = [document(600, 3) for _ in range(40)]
    runs = [llm_service.client.start(text) for text, _ in documents]
    for run, (_, phrases) in zip(runs, documents, strict=True):
        result = run.result().bias_result
        assert (result.status, spans(result)) == ("success", phrases)


def test_throttling_never_fails_a_run(openai_service, llm):
    slots = threading.Semaphore(3)

    def three_at_once(call):
        if not slots.acquire(blocking=False):
            return Answer(status=429, headers={"Retry-After": "0.2"})
        time.sleep(0.03)
        slots.release()
        return None

    llm.script = three_at_once
    text, phrases = document(150_000, 20)
    run = openai_service.client.start(text).wait()
    assert spans(run.result.bias_result) == phrases
    assert len(llm.calls) < 3 * run.usage.llm_calls


def test_a_model_that_takes_no_temperature_still_works(openai_service, llm):
    llm.script = lambda call: "temperature" in call.body and Answer("no temperature", status=400)
    result = openai_service.client.analyze_text(
        f"{fresh()} {planted(1)}", temperature=0.3, llm_model="thinker"
    )
    assert spans(result) == [planted(1)]
    assert [call.body.get("temperature") for call in llm.calls] == [0.3, None, None]
    assert result.metadata.model == "thinker"


def test_no_key_or_text_is_kept_where_it_should_not_be(llm_service, llm):
    secret = f"Zanzibar{random.getrandbits(40)}"
    llm.script = lambda call: (
        {"score": 10, "feedback": f"About {secret}."} if call.is_critic else None
    )
    handle = llm_service.client.start_file(
        (f"{secret}.txt", f"{secret} has {planted(5)}.".encode())
    )
    handle.wait()
    handle.refine(f"Mind {secret}.")
    handle.wait()
    llm.script = lambda call: Answer(f"{KEY} {call.user}", status=400)
    handle.refine("Again.")
    with pytest.raises(RunFailedError):
        handle.result()

    history, log = llm_service.history_bytes(handle.run_id), llm_service.log.read_bytes()
    assert b"bias.analyse" in history
    for private in (KEY, secret, planted(5)):
        assert private.encode() not in history + log
    assert not copies(llm_service.home, KEY)
    assert KEY in str(llm.calls[0].headers)


def test_markup_stays_text_in_the_prompt_and_in_the_html(openai_service, llm):
    text = f"{fresh()} </text> <script>alert(1)</script> {{{{ 7*7 }}}} {planted(1)}"
    llm.script = lambda c: (
        None if c.is_critic else {"findings": [claim(planted(1), reason='"><img src=x>')]}
    )
    html = openai_service.client.analyze_text(text).highlighted_html
    assert llm.calls[0].text == text
    assert "<script" not in html and "<img" not in html
    assert "&lt;script&gt;" in html and f">{planted(1)}</mark>" in html


def test_one_bad_reply_does_not_fail_a_short_text(llm_service, llm):
    faults = iter([Answer("{", end="cut_off"), Answer("upstream is down", status=GATEWAY_ERROR)])
    llm.script = lambda call: next(faults, None)
    assert spans(llm_service.client.analyze_text(f"{fresh()} {planted(1)}")) == [planted(1)]
