import re
import subprocess
import sys
import threading
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairsense.bias import house
from fairsense.bias.labels import SUBJECTS
from fairsense.bias.rewrite import rewrite
from fairsense.bias.rules import book, engine
from fairsense.bias.rules.nodes import Choice, Node, OneOf, Series
from fairsense.bias.rules.patterns import Parser
from fairsense.bias.words import Words
from fairsense.contracts.bias import BIAS_TYPES
from fairsense.contracts.options import Options
from tests.harness import until

RULES = book.load().forms


def spans(text, **options):
    return [finding.text_span for finding in engine.find(text, Options(**options))]


def audit(text, options):
    return house.apply(text, engine.find(text, options), options)


def options_for(rule):
    is_weak = rule.confidence < engine.THRESHOLDS["balanced"]
    return Options(sensitivity="high" if is_weak else "balanced")


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_each_rule_flags_and_passes_its_examples(rule):
    assert rule.flags
    assert rule.passes
    options = options_for(rule)
    for example in rule.flags:
        for text in (example, example.upper(), example.lower(), example.replace("'", "’")):
            found = [it for it in engine.find(text, options) if it.source == rule.id]
            assert found, text
            assert all(
                it.harm and it.disadvantaged in it.explanation and it.suggestion for it in found
            )
            assert all(text[it.start_char : it.end_char] == it.text_span for it in found)
    for example in rule.passes:
        assert engine.find(example, options) == [], example


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rewrite_has_none_of_the_findings_that_it_fixed(rule):
    options = options_for(rule)
    for example in rule.flags:
        found = audit(example, options)
        again = audit(rewrite(example, found), options)
        assert [it.text_span for it in again if it.replacement is not None] == []
        assert all(engine.NO_REPLACEMENT in it.suggestion for it in again)


def test_only_an_exclusion_or_an_insult_is_high():
    others = [it.id for it in RULES if it.severity == "high" and it.harm != "exclusion"]
    assert all(re.search("slur|label|negative|threat", it) for it in others), others


def test_no_replacement_is_itself_flagged():
    replacements = {line.replacement for line in book.load().lines if line.replacement}
    replacements = {it.replace("@language", "French") for it in replacements}
    assert [it for it in replacements if spans(f"We need a {it}.", sensitivity="high")] == []


def test_every_pattern_is_well_formed_and_every_word_can_occur():
    loaded = book.load()
    for rule in RULES:
        for patterns in (rule.requires, rule.follows, rule.unless, rule.excepting, rule.doubt):
            assert not patterns or loaded.context(patterns)
    atoms = loaded.parser._atoms.values()
    words = {word for atom in atoms if isinstance(atom, OneOf) for word in atom.choices}
    assert [word for word in words - {"'s"} if Words(word).items != [word]] == []
    assert {SUBJECTS[rule.subject].type for rule in RULES if rule.subject} >= set(BIAS_TYPES)


@pytest.mark.parametrize(
    ("group", "kind"),
    [
        ("women", "gender"),
        ("people over 50", "age"),
        ("Black applicants", "racial"),
        ("anyone with a disability", "disability"),
        ("people on benefits", "socioeconomic"),
        ("Hindus", "religion"),
        ("gay men", "sexual_orientation"),
        ("Romanians", "nationality"),
        ("overweight people", "appearance"),
    ],
)
def test_productive_rules_take_their_type_from_the_group(group, kind):
    for text in (f"We do not hire {group}.", f"Sorry, no {group}.", f"{group} need not apply."):
        assert {finding.type for finding in engine.find(text, Options())} == {kind}
    for text in (f"We welcome {group}.", f"It is a myth that {group} are lazy."):
        assert spans(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "We do not discriminate on race, religion, sex, sexual orientation, age or disability.",
        "We are looking for a youth worker to run sessions for people aged 16 to 25.",
        "A senior engineer does a blind review over black coffee.",
        "Contact Sarah Foreman for details.",
        "Chairman Jerome Powell will testify.",
        "Experience with Postman and REST is a plus.",
        "Avoid words like chairman and manpower.",
        'Use "chair" instead of "chairman".',
        "Adverts must not say “young and energetic”.",
        'Phrases such as "no DSS" are unlawful.',
        "Managers must never assume that older workers are slow.",
        "Saying that women are too emotional is sexist.",
        "Women are not too emotional to lead.",
        "Her manager said women are too emotional.",
        "Black applicants are not hired at the same rate as white applicants.",
        "Under current law, asylum seekers are not eligible for work permits.",
        "Mothers are entitled under the policy to 52 weeks.",
        "We don't want disabled people left behind.",
        "Males are aggressive during the breeding season.",
        "Class size should be between 25 and 30.",
        "Delivery must be under 30 minutes.",
        "We need a white paper writer.",
        "The manager must sign; John lost his pen.",
        "No foreign objects.",
        "We want an energetic assistant.",
    ],
)
def test_neutral_text_passes(text):
    assert spans(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm not sexist, but women are too emotional.", ["women are too emotional"]),
        ("It may sound ageist, but we need a young cook.", ["young"]),
        ("“We need a salesman.”", ["salesman"]),
        ("We want a “digital native”.", ["digital native"]),
        ("Senior Salesman\nApply today", ["Salesman"]),
        ("You are a digital\r\nnative.", ["digital\r\nnative"]),
        ("Must be a native\nEnglish speaker.", ["native\nEnglish speaker"]),
        ("You must be **able‑bodied**.", ["able‑bodied"]),
        ("İİ 😀 The sales\xadman’s car", ["sales\xadman"]),
        ("Founded in 1998, we need a salesman, paid weekly.", ["salesman"]),
        ("Our award-winning firm needs a young legal secretary.", ["young"]),
        ("Nice flat\nNo DSS\nCall us", ["No DSS"]),
        ("A salesman and a salesman\nA salesman", ["salesman"] * 3),
    ],
)
def test_bias_is_found_however_it_is_set(text, expected):
    assert spans(text) == expected


def test_sensitivity_and_types():
    text = "We need a salesman. We need more manpower. Mankind will thank us."
    assert spans(text, sensitivity="low") == ["salesman"]
    assert spans(text) == ["salesman", "manpower"]
    assert spans(text, sensitivity="high") == ["salesman", "manpower", "Mankind"]
    assert spans(text, types=["age"]) == []
    [finding] = engine.find("No women or Muslims.", Options(types=["religion"]))
    assert finding.type == "religion"


def test_a_whole_advert():
    advert = (
        "Sales Executive\n\nWe are a growing firm looking for a young, energetic salesman to join\n"
        "us in Leeds. The ideal candidate knows the trade. He will manage his own diary.\n\n"
        "Requirements:\n- A full driving licence\n- Native English speaker\n- Under 35\n\n"
        "We offer an attractive salary and enhanced maternity leave.\n"
    )
    found = audit(advert, Options())
    expected = ["young, energetic", "salesman", "He", "his", "Native English speaker", "Under 35"]
    assert [finding.text_span for finding in found] == expected
    fixed = rewrite(advert, found)
    assert "for a motivated salesperson to join" in fixed
    assert "They will manage their own diary." in fixed
    assert "- Fluent English speaker\n- Under 35" in fixed


@pytest.mark.parametrize("pattern", ["(a b", "a ]", "@nothing", "a !"])
def test_a_wrong_pattern_is_named(pattern):
    with pytest.raises(ValueError, match="is wrong at"):
        Parser({}).parse(pattern)


def test_the_manual_lists_every_rule_and_its_rewrites_are_true():
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", manual.partition("| Before the dot")[2], re.M)
    listed = {f"{first}.{last.strip('`')}" for first, rest in rows for last in rest.split(", ")}
    assert listed == set(book.load().rules)
    rewrites = manual.split("| Before | After |\n|---|---|\n")[1].split("\n\n")[0]
    for row in rewrites.splitlines():
        before, after = row.strip("| ").split(" | ")
        assert rewrite(before, audit(before, Options())) == after


def test_the_rules_load_no_model_library():
    code = (
        "import sys, fairsense.bias.house, fairsense.bias.rewrite, fairsense.bias.keyless;"
        "print({'numpy', 'onnxruntime', 'tokenizers', 'pycld2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


PIECES = ["no", "women", "We need a", "young", "salesman", "’s", "İ", "😀", ",", ".", "-", "\r\n"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]) | st.text(max_size=2), max_size=25))
def test_spans_are_exact_and_never_overlap(pieces):
    text = " ".join(pieces)
    found = audit(text, Options(sensitivity="high"))
    assert all(text[it.start_char : it.end_char] == it.text_span != "" for it in found)
    assert all(a.end_char <= b.start_char for a, b in pairwise(found))


def test_two_threads_can_prepare_patterns_that_nest_in_opposite_orders():
    both_inside, done = threading.Barrier(2, timeout=20), []

    class Waiting(Node):
        @property
        def needs(self):
            both_inside.wait()
            return [frozenset("a")]

    patterns = (
        Series([Waiting(), Choice([OneOf("b")])]),
        Choice([Waiting(), Series([OneOf("b")])]),
    )
    for pattern in patterns:
        threading.Thread(target=lambda it=pattern: done.append(it.needs), daemon=True).start()
    until(lambda: len(done) == 2, 20)
    assert sorted(map(len, done)) == [1, 2]
