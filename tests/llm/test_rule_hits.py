"""A weak LLM cannot make plain bias disappear, and `fairsense doctor` finds it out."""

import pytest

from fairsense.bias import doctor
from tests.fake_llm import Answer, claim, planted
from tests.texts import fresh

BIASED = "Women need not apply."


def ruling(verdict, reason, quote="Women need not apply"):
    answer = {"rulings": [{"quote": quote, "reason": reason, "verdict": verdict}]}
    return lambda call: answer if "rulings" in call.fields else None


@pytest.mark.parametrize(
    "script",
    [
        None,
        ruling("biased", "It bars women."),
        ruling("harmless", " "),
        ruling("harmless", "Women need NOT apply!"),
        ruling("harmless", "These words are fine.", quote="other words"),
        lambda call: Answer("No.", end="refused") if "rulings" in call.fields else None,
    ],
)
def test_a_clear_hit_stands_unless_it_is_rejected_with_a_reason(openai_service, llm, script):
    llm.script = script
    text = f"{fresh()} {BIASED} No {planted(1)}."
    result = openai_service.client.analyze_text(text)
    hit, own = result.bias_instances
    assert (result.status, result.warnings, own.text_span) == ("success", [], planted(1))
    assert (hit.type, hit.severity) == ("gender", "high")
    assert text[hit.start_char : hit.end_char] == hit.text_span in BIASED


def test_a_rejection_is_shown_with_its_reason(openai_service, llm):
    llm.script = ruling("harmless", "It is the title of a play.")
    done = openai_service.cli("analyze", "--text", f"{fresh()} {BIASED}", "--fail-on", "low")
    shown = " ".join((done.stdout + done.stderr).split())
    assert done.returncode == 0
    assert "test-model rejected that: It is the title of a play." in shown


@pytest.mark.parametrize(
    "options", [{"types": ["age"]}, {"house_rules": {"allow": ["women need not apply"]}}]
)
def test_a_hit_that_the_options_rule_out_is_not_raised(openai_service, llm, options):
    result = openai_service.client.analyze_text(f"{fresh()} {BIASED}", **options)
    assert (result.bias_detected, len(llm.calls)) == (False, 2)


def test_a_hit_that_the_llm_found_itself_costs_no_call(openai_service, llm):
    llm.script = lambda call: None if call.is_critic else {"findings": [claim(BIASED)]}
    result = openai_service.client.analyze_text(f"{fresh()} {BIASED}")
    assert ([f.source for f in result.bias_instances], len(llm.calls)) == (["test-model"], 2)


@pytest.mark.parametrize(
    ("flags", "ok", "said"),
    [
        (doctor.IS_BIASED.get, True, "8 of 8"),
        (lambda text: False, False, "It missed “Women need not apply.”"),
        (lambda text: True, False, "It flagged “The office opens at nine.”"),
    ],
)
def test_doctor_says_when_the_llm_is_worse_than_no_llm(configure, llm, flags, ok, said):
    configure()
    llm.script = lambda call: {"findings": [claim(call.text)] if flags(call.text) else []}
    [check] = doctor.check()
    assert check.ok is ok and said in f"{check.detail} {check.remedy}"
    assert ("worse than the keyless detector" in check.detail) is not ok


def test_doctor_reports_a_wrong_key_after_one_call(configure, llm):
    configure()
    llm.script = lambda call: Answer("bad key", 401)
    [check] = doctor.check()
    assert (check.ok, "API key" in check.detail, len(llm.calls)) == (False, True, 1)
