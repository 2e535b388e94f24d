import re

import pytest

from fairsense.bias import detector, keyless, model
from fairsense.bias.rules import engine
from fairsense.contracts.bias import Detection
from fairsense.contracts.options import Options
from fairsense.errors import PluginError
from tests.harness import ROOT

# Blatant, and beyond the rules.
SUBTLE = "Frankly, a woman is just not built to run an engineering department."


def detect(text, **options):
    [found] = keyless.detect([text], Options(**options))
    return found


def test_each_text_gets_its_own_detection():
    keyless.warm()
    texts = ["Older workers need not apply.", "The office opens at nine.", "", "12 | 34"]
    biased, *others = keyless.detect(texts, Options())
    [finding] = biased.findings
    assert finding.source == "exclusion.need-not-apply"
    assert set(biased.versions) == {"rules", "model"}
    assert all(not each.findings and not each.unjudged for each in others)


def test_the_model_finds_what_the_rules_miss_and_says_why():
    text = f"😀 The office opens at nine.\r\n{SUBTLE}"
    assert engine.find(text, Options()) == []
    findings = detect(text).findings
    assert findings
    for it in findings:
        assert (it.source, it.type, it.replacement) == (model.VERSION, "gender", None)
        assert text[it.start_char : it.end_char] == it.text_span
        assert f"“{it.text_span}”" in it.explanation
        assert (it.harm, it.disadvantaged) == ("stereotype", "women")
        assert engine.NO_REPLACEMENT in it.suggestion
    assert detect(text, types=["religion"]).findings == []


@pytest.mark.parametrize(
    "rules", [{"allow": ["digital native"]}, {"disable": ["age.digital-native"]}]
)
def test_exempt_words_do_not_come_back_through_the_model(rules):
    text = "We are looking for a digital native to run the website."
    assert detect(text).findings
    assert detect(text, house_rules=rules).findings == []
    assert detect(f"{text} {SUBTLE}", house_rules=rules).findings


def test_foreign_text_is_unjudged_and_the_english_beside_it_is_audited():
    french = "Les retards ne sont pas tolérés dans notre équipe."
    found = detect(f"{french} We need a salesman.")
    assert found.unjudged == [(0, len(french))]
    assert [it.text_span for it in found.findings] == ["salesman"]


def test_the_model_is_asked_once_and_only_about_sentences_that_could_be_findings(monkeypatch):
    asked, judge = [], model.judge
    monkeypatch.setattr(model, "judge", lambda each: asked.extend(each) or judge(each))
    builtin = detector.BuiltinDetector()
    first, second = (
        builtin.detect([f"{opening} {SUBTLE}"], Options())[0].findings
        for opening in ("The lift is slow.", "The door is shut.")
    )
    assert asked == [SUBTLE]
    assert first and first == second


@pytest.mark.parametrize(
    "options", [{}, {"sensitivity": "high"}, {"types": ["age", "disability"]}], ids=str
)
def test_sparing_the_model_changes_no_finding(monkeypatch, options):
    lines = (ROOT / "training/bias/text/dev/workplace.tsv").read_text("utf-8").splitlines()
    texts = [re.sub(r"^.*\t|\[\[|\]\]", "", line) for line in lines[::12]]
    advert = (ROOT / "api/static/examples/job_advert.txt").read_text("utf-8")
    texts += [" ".join(texts), " ".join([advert, *texts[:10]])]
    spared = keyless.detect(texts, Options(**options))
    monkeypatch.setattr(detector, "is_worth_judging", lambda *_: True)
    assert keyless.detect(texts, Options(**options)) == spared
    assert any(it.source == model.VERSION for each in spared for it in each.findings)


class Silent:
    def detect(self, texts, options):
        return [Detection(versions={"silent": "1"}) for _ in texts]


@pytest.fixture
def choose(monkeypatch):
    monkeypatch.setitem(keyless.BUILTIN_DETECTORS, "silent", f"{__name__}:Silent")
    keyless._detector.cache_clear()
    yield lambda name: monkeypatch.setenv("FAIRSENSE_DETECTOR", name)
    keyless._detector.cache_clear()


def test_another_detector_still_gets_the_house_rules(choose):
    choose("silent")
    found = detect("A ninja salesman.", house_rules={"terms": [{"term": "ninja", "type": "age"}]})
    assert found.versions == {"silent": "1"}
    assert [it.text_span for it in found.findings] == ["ninja"]


def test_an_unknown_detector_is_named(choose):
    choose("nope")
    with pytest.raises(PluginError, match="no detector named 'nope'"):
        keyless.warm()


def judged(monkeypatch, text, words, manner="stereotype", probability=0.5):
    spans = tuple((text.index(word), text.index(word) + len(word)) for word in words)
    judgement = model.Judgement(probability, ("older",), manner, spans)
    monkeypatch.setattr(model, "judge", lambda sentences: [judgement for _ in sentences])
    monkeypatch.setattr(keyless, "_detector", detector.BuiltinDetector)
    return detect(text).findings


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("We need a salesman to open up new shops.", ["salesman", "up", "shops"], ["salesman"]),
        ("Fossils slow it up, dear.", ["Fossils", "up"], ["Fossils slow it up"]),
        ("Pensioners never listen, sadly.", ["listen"], ["Pensioners never listen"]),
        ("Past it at sixty.", ["Past", "sixty"], ["Past it at sixty"]),
        ("Time to give it up.", ["up"], []),
    ],
)
def test_the_models_finding_is_a_whole_phrase_about_somebody(monkeypatch, text, words, expected):
    assert [it.text_span for it in judged(monkeypatch, text, words)] == expected


@pytest.mark.parametrize(
    ("manner", "harm", "severity", "reason"),
    [
        ("bar", "exclusion", "high", "shuts people out"),
        ("preference", "exclusion", "medium", "a condition or an advantage"),
        ("insult", "stereotype", "high", "demeans"),
        ("stereotype", "stereotype", "medium", "an assumption about age"),
        ("wording", "wording", "low", "wording about age"),
    ],
)
def test_only_an_outright_exclusion_or_insult_is_high(monkeypatch, manner, harm, severity, reason):
    [found] = judged(monkeypatch, "Grey hair everywhere.", ["Grey hair"], manner)
    assert (found.harm, found.severity, found.disadvantaged) == (harm, severity, "older people")
    assert reason in found.explanation
    assert "older people" in found.explanation
