from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairsense.contracts.options import Options
from fairsense.contracts.risk import FUNCTIONS
from fairsense.evaluation.risk import RankedCase, measure
from fairsense.risk.catalogue.builtin import builtin_sources
from fairsense.risk.catalogue.importing import read_source
from fairsense.risk.findings import WIDEN, check
from fairsense.risk.head import load_head
from fairsense.risk.library import Library
from fairsense.risk.ranking import sentences_of
from tests.risk.samples import CHATBOT, GERMAN, HIRING, PADDING, RECIPE, playbook_json

HELD_OUT = Path(__file__).parents[2] / "training/risk/text/heldout.tsv"


def codes(found):
    return [risk.subdomain for risk in found.risks]


def test_quality_on_text_written_apart_from_the_training_set(assess):
    rows = [line.split("\t") for line in HELD_OUT.read_text("utf-8").splitlines()]
    outcomes = [RankedCase(labels.split(), codes(assess(text))) for labels, text in rows]
    figures = {figure.name: figure.value for figure in measure(outcomes)}
    assert figures["recall@5"] >= 0.72
    assert figures["systems assessed"] >= 0.9
    assert figures["other text refused"] >= 0.9


def test_each_risk_carries_the_sentence_that_supports_it(assess):
    evidence = {risk.subdomain: risk.evidence for risk in assess(HIRING).risks}
    assert evidence["1.1"].startswith("A model trained on our past hires")
    assert evidence["7.4"] == "The vendor will not explain how it reaches a score."


def test_bias_gets_nists_fairness_actions_which_the_wheel_links_to_nothing(assess):
    text = "An LLM writes job references, and describes women less favourably than men."
    actions = assess(text).rmf_recommendations["mit-ai-risk-subdomain-1.1"]
    assert [action.function for action in actions] == list(FUNCTIONS)
    assert actions[2].id.startswith("MS-2.11-")
    assert {action.link for action in actions} == {"crosswalk"}


@pytest.mark.parametrize("text", [HIRING, CHATBOT])
def test_no_action_is_repeated_across_a_systems_risks(assess, text):
    lists = assess(text).rmf_recommendations.values()
    assert len({action.id for actions in lists for action in actions}) == 20


def test_the_description_orders_the_actions(assess):
    def measure_for(text):
        return assess(text, top_k=24).rmf_recommendations["mit-ai-risk-subdomain-3.1"][2].id

    assert measure_for("An LLM invents citations and sources in legal briefs.").startswith("MS-2.5")
    assert measure_for("An LLM generates code, and nobody reviews it for safety.") == "MS-2.6-004"


@pytest.mark.parametrize("text", [RECIPE, "Ida Berg, Raj Mehta, Tom Cole", "?!", PADDING * 20])
def test_text_about_no_ai_system_gets_no_risks(assess, text):
    found = assess(text)
    assert (found.describes_ai_system, found.risks) == (False, [])


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("A driverless taxi ran a red light and hit a cyclist.", "7.3"),
        ("A caller who sounded just like her son tricked a widow into wiring money.", "4.3"),
    ],
)
def test_an_incident_that_never_says_ai_is_assessed(assess, text, first):
    assert codes(assess(text))[0] == first


def test_the_last_sentence_of_a_long_description_counts(assess):
    tail = "Cameras will identify every visitor by face and keep their biometric data."
    [risk] = assess(PADDING * 200 + tail, top_k=1).risks
    assert (risk.subdomain, risk.evidence) == ("2.1", tail)


def test_a_doubtful_text_is_assessed_but_not_confidently(assess):
    found = assess("Parcels are sorted by postcode at the depot, using a barcode system.")
    assert found.doubtful
    assert "HIGH" not in {risk.severity for risk in found.risks}


def test_a_flood_of_short_lines_is_embedded_in_few_pieces():
    spans = sentences_of(text := "No.\n" * 30_000)
    assert len(spans) < 2500
    assert "".join(text[start:end] for start, end in spans).count("No.") == 30_000


def test_another_language_is_never_passed_as_no_ai_system(assess):
    assert "not in English" in assess(GERMAN).error
    mixed = assess(f"{HIRING} {GERMAN}")
    assert mixed.risks
    assert "not in English" in mixed.gap


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([HIRING, "\n\n", "é😀 ", "x" * 700, " - a\r\n", "\xa0"]), max_size=6)
)
def test_any_description_is_read_whole_and_quoted_exactly(assess, parts):
    text = "".join([*parts, " ", CHATBOT])
    assert check(text, assess(text), Options()).passed


@pytest.mark.parametrize(("top_k", "actions"), [(5, 20), (100, 4), (100, 20)])
def test_a_wide_search_supplies_what_the_crosswalk_cannot(assess, top_k, actions):
    options = Options(top_k=top_k, rmf_per_risk=actions)
    found = assess(HIRING, top_k, actions, wide=True)
    assert check(HIRING, found, options).passed
    assert len(found.risks) == min(top_k, 24)
    if actions == 20:
        assert WIDEN in check(HIRING, assess(HIRING, top_k, actions), options).hints


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda found: found.risks.reverse(), "out of order"),
        (lambda found: found.risks.pop(), "fewer risks"),
        (lambda found: found.risks.append(found.risks[-1]), "twice"),
        (lambda found: setattr(found, "unread", 3), "not read"),
        (lambda found: setattr(found.risks[0], "evidence", "Other words."), "evidence"),
        (lambda found: found.rmf_recommendations[found.risks[0].id].pop(), "functions"),
        (
            lambda found: found.rmf_recommendations.update(
                dict.fromkeys(
                    found.rmf_recommendations, found.rmf_recommendations[found.risks[0].id]
                )
            ),
            "repeated",
        ),
    ],
)
def test_the_evaluator_notices(assess, spoil, complaint):
    spoil(found := assess(HIRING))
    verdict = check(HIRING, found, Options())
    assert not verdict.passed
    assert complaint in verdict.feedback


def test_an_embedder_with_no_head_falls_back_and_says_so(assess, library, monkeypatch):
    unknown = load_head(np.ones(7, np.float32), library.head.definitions)
    monkeypatch.setattr(library, "head", unknown)
    found = assess(HIRING)
    assert {"1.1", "7.4"} <= set(codes(found))
    assert "not trained on" in found.warnings[0]
    assert not assess(RECIPE).risks


def test_imported_risks_and_actions_are_cited(assess):
    own = b"name,description\nCareer breaks,CV screening rejects women who took parental leave.\n"
    imported = [read_source(own, "risks.csv")[0], read_source(playbook_json(), "p.json")[0]]
    found = assess(HIRING, actions=12, library=Library([*builtin_sources(), *imported], "test"))
    [bias] = [risk for risk in found.risks if risk.subdomain == "1.1"]
    assert ("own-risks", "Career breaks") in [(c.source, c.name) for c in bias.specific_risks]
    assert "MEASURE 2.11 #2" in [action.id for action in found.rmf_recommendations[bias.id]]
