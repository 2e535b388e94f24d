import numpy as np
import pytest

from fairsense.decisions.comparing import Comparer
from fairsense.errors import InputError
from fairsense.statistics.proportions import Sample
from tests.decisions.samples import audit_counts, audit_of, csv_of, groups_of, verdicts_of


@pytest.mark.parametrize(
    "counts, verdict",
    [
        ((300, 1000), "gap"),
        ((420, 1000), "gap"),
        ((495, 1000), "no_gap"),
        ((47_000, 100_000), "no_gap"),
        ((1, 5), "inconclusive"),
        ((0, 2), "inconclusive"),
        ((0, 12), "gap"),
    ],
)
def test_a_group_against_one_that_is_half_selected(counts, verdict):
    size = max(counts[1], 1000)
    assert verdicts_of(audit_counts({"a": (size // 2, size), "b": counts}))["b"] == verdict


def test_exactly_four_fifths_passes_the_rule():
    assert groups_of(audit_counts({"a": (35, 100), "b": (28, 100)}))["b"].four_fifths is True


def test_an_adverse_outcome_is_counted_as_it_is_and_compared_by_who_avoids_it():
    groups = groups_of(audit_counts({"a": (200, 1000), "b": (600, 1000)}, adverse=True))
    assert (groups["b"].selected, groups["b"].rate) == (600, 0.6)
    assert (groups["b"].impact_ratio, groups["b"].verdict) == (pytest.approx(0.5), "gap")
    assert groups["a"].verdict == "no_gap"


@pytest.mark.parametrize("column", ["rejected", "Loan_Denial", "isEvicted"])
def test_an_outcome_that_sounds_harmful_is_refused_until_its_direction_is_given(column):
    table = csv_of(f"sex {column}", [["f", "yes"], ["m", "no"]] * 20)

    def with_gap(**options):
        verdicts = verdicts_of(audit_of(table, groups="sex", outcome=column, **options))
        return [group for group, verdict in verdicts.items() if verdict == "gap"]

    with pytest.raises(InputError, match="--adverse or --no-adverse"):
        with_gap()
    assert with_gap(adverse=True) == with_gap(positive="no") == ["f"]
    assert with_gap(adverse=False) == ["m"]


def test_a_tiny_best_group_is_inconclusive_and_hides_no_gap():
    result = audit_counts({"men": (500, 1000), "women": (300, 1000), "other": (2, 2)})
    assert verdicts_of(result) == {"men": "inconclusive", "other": "inconclusive", "women": "gap"}
    women = groups_of(result)["women"]
    assert (women.reference, women.impact_ratio) == (["other"], pytest.approx(0.3))
    assert (women.instead.reference, women.instead.impact_ratio) == (["men"], pytest.approx(0.6))
    assert "has only 2 people" in result.tables[0].cautions[0]


def test_a_tiny_best_group_turns_no_slight_difference_into_a_gap():
    counts = {"men": (50_000, 100_000), "women": (48_000, 100_000), "other": (2, 2)}
    assert audit_counts(counts).verdict == "inconclusive"
    result = audit_counts(counts, min_share=0.02)
    other = groups_of(result)["other"]
    assert (result.verdict, result.status) == ("no_gap", "success")
    assert (other.left_out, other.rate, other.impact_ratio) == (True, 1, None)


@pytest.mark.parametrize("counts", [{"a": (0, 500), "b": (0, 500)}, {"a": (100, 500)}])
def test_with_nothing_to_compare_there_is_no_comfort(counts):
    result = audit_counts(counts)
    assert (result.verdict, result.status) == ("inconclusive", "partial")
    assert {group.impact_ratio for group in result.compared()} == {None}


@pytest.mark.parametrize("selected", [3, 4, 5])
def test_the_size_named_would_settle_it(selected):
    needed = groups_of(audit_counts({"a": (10, 20), "b": (selected, 10)}))["b"].needed

    def verdict_at(size):
        counts = {"a": (size // 2, size), "b": (size * selected // 10, size)}
        return verdicts_of(audit_counts(counts))["b"]

    assert verdict_at(needed + -needed % 10) != "inconclusive"
    assert verdict_at(int(needed * 0.08) * 10) == "inconclusive"


def test_the_five_percent_is_shared_by_pairs_and_tables():
    alone = groups_of(audit_counts({"a": (60, 100), "b": (40, 100)}))["b"].p_value
    counts = {("a", "x"): (60, 100), ("b", "x"): (40, 100), ("c", "x"): (50, 100)}
    shared = groups_of(audit_counts(counts, "team site"))["b"].p_value
    assert shared == pytest.approx(alone * 3 * 3)


@pytest.mark.parametrize(
    "groups, most, rate, strata",
    [(2, 400, 0.3, 1), (5, 60, 0.5, 1), (8, 2000, 0.02, 1), (3, 4, 0.1, 15)],
)
def test_fair_tables_seldom_show_a_gap(groups, most, rate, strata):
    random, names, gaps = np.random.default_rng(1), [[str(n)] for n in range(groups)], 0
    for _ in range(100):
        count = np.ceil(most ** random.random((groups, strata)))
        selected = random.binomial(count.astype(int), rate).astype(float)
        comparer = Comparer(names, Sample(selected, count), tables=1)
        gaps += any(comparer.compare(index).verdict == "gap" for index in range(groups))
    assert gaps <= 5


def test_a_gap_that_pooling_hides_is_found_within_jobs():
    counts = {
        ("f", "easy"): (480, 800),
        ("m", "easy"): (180, 200),
        ("f", "hard"): (20, 200),
        ("m", "hard"): (320, 800),
    }
    result = audit_counts(counts, "sex job", within="job")
    women = groups_of(result)["f"]
    assert (women.pooled_verdict, women.verdict) == ("no_gap", "gap")
    assert "hides the gap" in result.tables[0].cautions[0]


def test_gaps_that_cancel_between_jobs_are_named():
    counts = {
        ("f", "nurse"): (600, 1000),
        ("m", "nurse"): (300, 1000),
        ("f", "welder"): (300, 1000),
        ("m", "welder"): (600, 1000),
    }
    nurse, welder = audit_counts(counts, "sex job", within="job").tables[0].cautions
    assert "job is nurse" in nurse and "30.0% for m, against 60.0% for f" in nurse
    assert "job is welder" in welder


def test_groups_that_never_share_a_job_are_inconclusive():
    counts = {("f", "nurse"): (100, 1000), ("m", "welder"): (600, 1000)}
    result = audit_counts(counts, "sex job", within="job")
    assert set(verdicts_of(result).values()) == {"inconclusive"}


def test_equal_rates_with_unequal_errors_draw_a_caution():
    rows = [["a", 9, 1, 450], ["a", 9, 0, 50], ["a", 1, 1, 50], ["a", 1, 0, 450], ["a", 1, "", 7]]
    rows += [["b", score, truth, 250] for score in (1, 9) for truth in (0, 1)]
    options = {"score": "score", "threshold": 5, "truth": "repaid", "count": "n"}
    result = audit_of(csv_of("team score repaid n", rows), groups="team", **options)
    a, b = groups_of(result).values()
    assert (result.verdict, a.fpr, a.fnr, a.precision, b.fpr) == ("no_gap", 0.1, 0.1, 0.9, 0.5)
    assert [(each.band, each.count, each.rate) for each in a.calibration] == [
        ("1", 500, 0.1),
        ("9", 500, 0.9),
    ]
    assert result.tables[0].cautions[0] == (
        "False-positive rates differ beyond chance: 50.0% for b, against 10.0% for a."
    )
    assert any("error rates alone: 7" in note for note in result.notes)


@pytest.mark.parametrize(("given", "withheld"), [("yes", "no"), ("hired", "not hired")])
def test_a_withheld_benefit_is_refused_until_its_direction_is_given(given, withheld):
    table = csv_of("sex hired", [["f", withheld], ["m", given]] * 20)
    options = {"groups": "sex", "outcome": "hired", "positive": withheld}
    with pytest.raises(InputError, match="--adverse or --no-adverse"):
        audit_of(table, **options)
    assert verdicts_of(audit_of(table, adverse=True, **options))["f"] == "gap"


def test_a_notebook_shows_a_ratio_just_under_four_fifths_as_under():
    assert "0.797" in audit_counts({"men": (1000, 2000), "women": (797, 2000)})._repr_html_()
