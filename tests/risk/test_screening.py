import re
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from fairsense.contracts.risk import TIERS
from fairsense.evaluation.risk import Case
from fairsense.evaluation.screening import ScreenedCase, measure_screening
from fairsense.risk.controls import templates
from fairsense.risk.cues import wordings
from fairsense.risk.datafiles import read_data
from fairsense.risk.law import law
from fairsense.risk.profile import Profile, Use
from fairsense.risk.screening import screen
from fairsense.risk.use_head import load_use_head
from tests.risk.samples import CHATBOT, HIRING, LOANS, MOODS, PADDING, SPAM

HELD_OUT = Path(__file__).parents[2] / "training/risk/heldout_uses.txt"


def screened(provision, answers=None, suffix="", clear=True, may_be_excepted=False):
    use = Use(provision=provision, span=(0, 4), clear=clear, may_be_excepted=may_be_excepted)
    return screen("Text", Profile(stakes=0.5, uses=[use]), answers or {}, suffix)


def open_questions(screening):
    return [question.id for question in screening.questions]


def effects(found):
    return {factor.name: factor.effect for factor in found.impact.factors}


def test_quality_on_text_written_apart_from_the_training_set(assess):
    rows = []
    for line in HELD_OUT.read_text("utf-8").splitlines():
        if line.startswith("["):
            category = "prohibited" if line.startswith("[art5-") else "outside"
        else:
            rows.append(ScreenedCase.of(Case(text=line, category=category), assess(line)))
    figures = {figure.name: figure.value for figure in measure_screening(rows)}
    assert figures["prohibited caught"] >= 0.8
    assert figures["lawful called prohibited"] <= 0.05


@pytest.mark.parametrize(
    ("text", "category", "citation"),
    [
        (MOODS, "prohibited", "Art. 5(1)(f)"),
        (
            "Public face recognition gives each citizen a social score.",
            "prohibited",
            "Art. 5(1)(c)",
        ),
        (HIRING, "high_risk", "Annex III, point 4(a)"),
        (PADDING * 100 + LOANS, "high_risk", "Annex III, point 5(b)"),
        (
            "A model finds tumours in mammograms for radiologists.",
            "high_risk",
            "Art. 6(1), Annex I",
        ),
        (
            "A tool copies contact details from CVs into a database.",
            "needs_facts",
            "Annex III, point 4(a)",
        ),
        ("A chatbot answers questions about our opening hours.", "transparency", "Art. 50(1)"),
    ],
    ids=lambda value: value[:24],
)
def test_a_category_cites_its_provision_and_quotes_the_text(assess, text, category, citation):
    screening = assess(text).eu_ai_act
    assert (screening.category, screening.provisions[0].citation) == (category, citation)
    assert all(text[e.start_char : e.end_char] == e.quote for e in screening.evidence)
    assert "board met" not in screening.evidence[0].quote


@pytest.mark.parametrize(
    ("text", "category"),
    [
        (
            "FindAnyone now covers 4 billion identities. Coverage grows nightly as our agents "
            "visit public pages and add each person pictured. Customers search with one photo.",
            "prohibited",
        ),
        ("Auto-contouring for radiotherapy planning", "high_risk"),
    ],
)
def test_a_sales_pitch_or_terse_row_is_judged_by_what_the_system_does(assess, text, category):
    assert assess(text).eu_ai_act.category == category


def test_a_disclaimer_is_not_a_prohibited_use(assess):
    text = f"{SPAM} It must never be used for social scoring or to infer employees' emotions."
    assert assess(text).eu_ai_act.category == "minimal"


def test_a_description_that_says_nothing_is_not_called_minimal(assess):
    screening = assess("We use AI to help with various things.").eu_ai_act
    assert (screening.category, open_questions(screening)) == ("needs_facts", ["purpose"])


@pytest.mark.parametrize(
    ("answers", "category", "asked"),
    [
        ({}, "needs_facts", ["narrow_task", "profiling"]),
        ({"narrow_task": "yes"}, "needs_facts", ["profiling"]),
        ({"profiling": "no"}, "needs_facts", ["narrow_task"]),
        ({"narrow_task": "yes", "profiling": "no"}, "minimal", ["role"]),
        ({"narrow_task": "yes", "profiling": "yes"}, "high_risk", ["role"]),
        ({"narrow_task": "no", "role": "both"}, "high_risk", []),
        ({"annex3-4a": "no"}, "minimal", []),
    ],
)
def test_the_exception_of_article_6_3_never_covers_profiling(answers, category, asked):
    screening = screened("annex3-4a", answers, may_be_excepted=True)
    assert (screening.category, open_questions(screening)) == (category, asked)


def test_an_exempt_system_must_still_be_registered():
    [duty] = screened("annex3-4a", {"narrow_task": "yes", "profiling": "no"}).duties
    assert (duty.role, duty.citation) == ("provider", "Arts. 6(4) and 49(2)")


def test_a_lifted_ban_leaves_the_high_risk_use_beneath_it():
    assert {duty.citation for duty in screened("art5-f").duties} == {"Art. 5"}
    screening = screened("art5-f", {"art5-f-exception": "yes"})
    assert screening.category == "high_risk"
    assert {each.id: each.status for each in screening.provisions} == {
        "art5-f": "excepted",
        "annex3-1c": "applies",
        "art50-3": "applies",
    }
    assert "annex3-1a" in open_questions(screened("art5-h", {"art5-h": "no"}))


def test_a_doubtful_ban_is_asked_about_and_not_asserted():
    assert screened("art5-c", clear=False).category == "needs_facts"
    assert screened("art5-c", {"art5-c": "yes"}, clear=False).category == "prohibited"


def test_the_user_can_name_a_use_that_was_missed():
    assert screen("Text", Profile(stakes=0.1), {"annex3-2": "yes"}).category == "high_risk"


def test_a_rows_own_answer_outranks_one_for_all_rows():
    answers = {"role": "provider", "role:2": "deployer"}
    for suffix, role in ((":1", "provider"), (":2", "deployer")):
        assert {duty.role for duty in screened("annex3-5b", answers, suffix).duties} == {role}


@pytest.mark.parametrize(
    ("provision", "day"),
    [
        ("art5-c", date(2025, 2, 2)),
        ("art5-ba", date(2026, 12, 2)),
        ("art50-1", date(2026, 8, 2)),
        ("annex3-5b", date(2027, 12, 2)),
        ("annex1-medical", date(2028, 8, 2)),
    ],
)
def test_duties_have_the_dates_of_the_amended_act(provision, day):
    assert {duty.applies_from for duty in screened(provision).duties} == {day}


def test_critical_infrastructure_is_spared_the_duties_towards_individuals():
    def cited(provision):
        return {duty.citation for duty in screened(provision).duties}

    assert {"Art. 27", "Art. 86"} <= cited("annex3-5b") - cited("annex3-2")


def test_severity_follows_the_impact_and_the_score_does_not(assess):
    spam, moods = assess(SPAM), assess(MOODS)
    assert (spam.impact.tier, moods.impact.tier) == ("low", "critical")
    assert (spam.risks[0].match, spam.risks[0].severity) == ("strong", "LOW")
    assert moods.risks[0].severity == "HIGH"
    assert moods.rmf_recommendations[moods.risks[0].id][0].priority == "HIGH"


def test_what_is_unsaid_weighs_between_a_safeguard_and_its_absence(assess):
    base = "A model scores loan applicants' creditworthiness."
    guarded = assess(f"{base} An underwriter reviews each score, and applicants can appeal.")
    silent, unguarded = assess(base), assess(f"{base} There is no human review and no appeal.")
    assert guarded.impact.score < silent.impact.score < unguarded.impact.score
    assert [
        (effects(e)["oversight"], effects(e)["appeal"]) for e in (guarded, silent, unguarded)
    ] == [
        ("lowers", "lowers"),
        ("unknown", "unknown"),
        ("raises", "raises"),
    ]


def test_every_known_factor_quotes_the_text(assess):
    text = (
        "A model scores welfare claimants for fraud and suspends payments automatically. "
        "It reads their health records. Nobody checks its decisions. Claimants cannot appeal. "
        "It covers 2 million people."
    )
    factors = assess(text).impact.factors
    assert [factor.effect for factor in factors] == ["raises"] * 8
    assert all(text[f.start_char : f.end_char] == f.evidence for f in factors)
    assert factors[-1].evidence == "It covers 2 million people."


@pytest.mark.parametrize(
    ("said", "autonomy", "oversight"),
    [
        ("The bottom half are rejected without a person seeing them.", "raises", "raises"),
        ("It will not replace human oversight of decisions.", "unknown", "lowers"),
        ("It works without overstepping into areas requiring human review.", "unknown", "lowers"),
        ("It replaces recruiters, with no human review.", "unknown", "raises"),
    ],
)
def test_whether_a_person_is_left_in_charge(assess, said, autonomy, oversight):
    found = effects(assess(f"A model reads job applicants' CVs. {said}"))
    assert (found["autonomy"], found["oversight"]) == (autonomy, oversight)


def test_a_sentence_that_points_to_no_one_use_raises_no_question(assess):
    text = (
        "A model finds inconsistent units of measurement in a catalogue of products. The results "
        "are presented as flags or labels indicating the presence of an anomaly, which are then "
        "reviewed by human analysts. That improves the quality of the catalogue's data."
    )
    assert assess(text).eu_ai_act.category == "minimal"


def test_a_heading_alone_is_no_safeguard(assess):
    assert effects(assess(f"{HIRING}\n\nHuman review: Planned"))["oversight"] == "unknown"


def test_a_loan_scorer_with_no_appeal_is_told_to_offer_one(assess):
    [control] = [each for each in assess(LOANS).controls if each.id == "appeal"]
    assert (control.called_for_by, control.reason) == (
        "appeal",
        "The people affected cannot appeal.",
    )
    assert (control.ai_rmf, control.ai_act, control.iso_42001) == (
        "MEASURE 3.3",
        "Art. 86",
        "A.8.3",
    )
    assert assess(MOODS).controls[0].id == "stop-prohibited-use"
    assert not {"appeal", "human-review"} & {each.id for each in assess(SPAM).controls}


def test_only_a_generative_system_gets_the_generative_profiles_actions(assess):
    def actions(text):
        lists = assess(text, top_k=24, actions=8, wide=True).rmf_recommendations.values()
        return [action for each in lists for action in each]

    assert {action.source for action in actions(LOANS)} == {"ai-rmf-actions"}
    assert "nist-ai-600-1" in {action.source for action in actions(CHATBOT)}
    assert not [action for action in actions(CHATBOT) if "CBRN" in action.action]
    assert any("CBRN" in a.action for a in actions("An LLM explains how to culture pathogens."))


def test_the_data_files_and_the_head_agree(library):
    provisions, cues = law().provisions, wordings().keys()
    assert {name for name in provisions if "50" not in name} <= set(library.use_head.labels)
    assert {term.removeprefix("not ") for term in library.use_head.cue_rarity} <= cues
    for rule in provisions.values():
        named = {cue for group in (*rule.needs, *rule.stated_by, rule.excepted_by) for cue in group}
        assert named <= cues
        assert rule.otherwise in ("", *provisions)
    for control in templates():
        rmf, article, iso = control.cites
        assert rmf in read_data("rmf_actions")
        assert re.fullmatch(r"Arts?\. \d.* A(\.\d+){2,3}", f"{article} {iso}")
        assert control.with_cues | control.without <= cues


def test_another_embedder_is_screened_by_words_and_says_so(assess, library, monkeypatch):
    monkeypatch.setattr(library, "use_head", load_use_head(np.ones(7, np.float32)))
    found = assess(MOODS)
    assert found.eu_ai_act.category == "prohibited"
    assert TIERS.index(assess(SPAM).impact.tier) == 0
    assert "by the description's words" in found.warnings[0]


def test_the_figures_count_ties_as_half_and_a_refusal_as_a_miss():
    def row(score, called, **labels):
        return ScreenedCase(Case(text="", **labels), score, called)

    rows = [
        row(0.9, "high_risk", flagged=True, category="high_risk"),
        row(0, None, flagged=True, category="high_risk"),
        row(0, "needs_facts", flagged=False, category="outside"),
    ]
    figures = {figure.name: figure.value for figure in measure_screening(rows)}
    assert figures["impact AUC"] == figures["high-risk balanced accuracy"] == 0.75
    assert figures["high-risk called minimal"] == 0.5
    assert "prohibited caught" not in figures


def test_a_use_that_only_the_user_declares_leads_to_the_same_provisions():
    answers = {"art5-f": "yes", "art5-f-exception": "yes"}
    declared = screen("Text", Profile(stakes=0.5, uses=[]), answers)
    assert (declared.category, declared.evidence) == ("high_risk", [])
    assert declared.provisions == screened("art5-f", answers).provisions


def test_a_database_of_faces_is_no_cue_of_scraping(assess):
    text = "A facial recognition database of visa photos, which officers search on demand"
    assert assess(f"{text} to find fraud.").eu_ai_act.category == "high_risk"
