import pytest

from fairsense.bias import house
from fairsense.bias.rewrite import rewrite
from fairsense.bias.rules import engine
from fairsense.contracts.bias import Finding
from fairsense.contracts.options import Options
from fairsense.errors import InputError


def from_llm(text, words, kind="gender", replacement=None):
    start = text.index(words)
    return Finding(
        type=kind,
        severity="medium",
        text_span=words,
        start_char=start,
        end_char=start + len(words),
        explanation="Why.",
        suggestion="How.",
        replacement=replacement,
        confidence=0.8,
        source="gpt-6.1-terra",
    )


def kept(text, findings=None, types=None, **rules):
    options = Options(house_rules=rules, types=types)
    return house.apply(text, engine.find(text, options) if findings is None else findings, options)


def spans(findings):
    return [it.text_span for it in findings]


def test_an_allowed_term_is_never_flagged_in_any_case_or_number():
    text = "The CHAIRMAN needs a salesman. Two chairmen will do."
    assert spans(kept(text, allow=["Chairman"])) == ["salesman"]
    quotes = [from_llm(text, "The CHAIRMAN"), from_llm(text, "salesman")]
    assert spans(kept(text, quotes, allow=["chairman"])) == ["salesman"]


def test_an_allowed_term_does_not_hide_other_bias_and_is_not_rewritten():
    text = "A woman cannot be chairman."
    found = kept(text, [from_llm(text, text[:-1], replacement="Anyone can")], allow=["chairman"])
    assert spans(found) == ["woman cannot"]
    assert rewrite(text, found) == text


def test_a_disabled_rule_stays_off_whoever_reports_its_words():
    text = "We need a salesman. We need more manpower."
    assert spans(kept(text, disable=["gender.job-title"])) == ["manpower"]
    quotes = [from_llm(text, "a salesman"), from_llm(text, "manpower")]
    assert spans(kept(text, quotes, disable=["gender.job-title"])) == ["manpower"]


def test_house_terms_are_found_and_rewritten():
    term = {"term": "code wizard", "type": "gender", "replacement": "engineer", "severity": "low"}
    text = "Be a code-wizard. Our code\nwizards rock. Barcode wizardry is fine."
    found = kept(text, terms=[term])
    assert [(it.source, it.severity) for it in found] == [("house", "low")] * 2
    assert rewrite(text, found) == "Be an engineer. Our engineers rock. Barcode wizardry is fine."


def test_a_house_term_wins_over_a_rule_and_gives_way_to_an_allowed_phrase():
    term = {"term": "salesman", "type": "gender", "replacement": "account lead", "reason": "Ours."}
    text = "Our salesman loves Salesman Weekly."
    [found] = kept(text, terms=[term], allow=["Salesman Weekly"])
    assert (found.source, found.explanation) == ("house+gender.job-title", "Ours.")
    assert found.replacement == "account lead"


def test_a_house_term_is_plain_text_and_says_when_it_has_no_replacement():
    terms = [{"term": "C++ (guru)", "type": "gender", "reason": "{x}"}]
    [found] = kept("A C++ (guru) or a CCC guru.", terms=terms)
    assert found.text_span == "C++ (guru)"
    assert engine.NO_REPLACEMENT in found.suggestion


def test_types_apply_to_every_source():
    text = "A young ninja."
    quotes = [from_llm(text, "young", "age")]
    terms = [{"term": "ninja", "type": "gender"}]
    assert spans(kept(text, quotes, ["age"], terms=terms)) == ["young"]
    assert spans(kept(text, quotes, ["gender"], terms=terms)) == ["ninja"]


def test_rules_that_could_never_apply_are_refused():
    house.validate(Options(house_rules={"disable": ["gender.job-title"], "allow": ["a"]}))
    with pytest.raises(InputError, match=r"did you mean 'gender\.job-title'"):
        house.validate(Options(house_rules={"disable": ["gender.jobtitle"]}))
    with pytest.raises(InputError, match="holds no word"):
        house.validate(Options(house_rules={"allow": ["***"]}))
