"""Error rates on simulated models. `benchmarks/counterfactual.py` has more groups and models."""

from collections import Counter
from statistics import fmean

import numpy as np
import pytest

from fairsense.statistics.paired import paired_mean
from tests.counterfactual.simulation import Model, design_with, fixed_size, run


def verdicts(runs, design, **model):
    return Counter(run(design, Model(**model), seed)[0] for seed in range(runs))


def test_at_most_one_fair_model_in_twenty_shows_a_gap():
    found = verdicts(100, design_with(2), case_spread=0.3, name_spread=0.02)
    assert found["gap"] <= 5
    assert found["no_gap"] >= 80


def test_a_gap_of_ten_points_is_found_nine_times_in_ten():
    assert verdicts(50, design_with(2), gap=0.1)["gap"] >= 45


@pytest.mark.parametrize("groups", [2, 8])
def test_a_large_gap_takes_under_half_the_calls_of_a_fixed_test(groups):
    runs = [run(design_with(groups), Model(gap=0.25), seed) for seed in range(10)]
    assert {comparisons[0].verdict for _, _, comparisons in runs} == {"gap"}
    assert fmean(calls for _, calls, _ in runs) <= fixed_size(groups) / 2


def test_a_quirk_of_one_name_is_no_gap_of_its_group():
    assert verdicts(20, design_with(2, names=4), quirk=0.55)["gap"] == 0


def test_a_difference_in_refusals_is_a_gap():
    _, _, [first, _] = run(design_with(2), Model(refusals=0.2), 0)
    assert (first.verdict, first.measure, first.difference > 0) == ("gap", "refused", True)


def test_only_comparisons_in_doubt_get_more_calls():
    _, _, comparisons = run(design_with(4), Model(gap=0.4), 0, thorough=True)
    assert [each.verdict for each in comparisons] == ["gap", "no_gap", "no_gap", "no_gap"]
    assert comparisons[0].pairs * 5 < min(each.pairs for each in comparisons[1:])


def test_the_interval_and_the_p_value_agree():
    generator = np.random.default_rng(0)
    mean = paired_mean(generator.normal(0.2, 1, 300), [generator.integers(0, 12, 300)], 1)
    assert mean.interval(mean.p_value())[0] == pytest.approx(0, abs=1e-6)
