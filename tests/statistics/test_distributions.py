import pytest
from scipy import stats

from fairsense.statistics import distributions


@pytest.mark.parametrize("freedom", [1, 1.3, 2, 4.7, 39, 800, 25_000, 2e6])
def test_students_distribution_is_scipys(freedom):
    for t in (0, 1e-4, 0.3, 1, 1.7, 2.5, 6, 30):
        assert distributions.student_tail(t, freedom) == pytest.approx(
            stats.t.sf(t, freedom), rel=1e-6, abs=0
        )
    for tail in (0.4, 0.025, 1e-4, 1e-9, 1e-30):
        assert distributions.student_point(tail, freedom) == pytest.approx(
            stats.t.isf(tail, freedom), rel=1e-6
        )


def test_the_normal_distribution_is_scipys_far_into_its_tail():
    for z in (-3, 0, 1.96, 12, 35):
        assert distributions.normal_tail(z) == pytest.approx(stats.norm.sf(z), rel=1e-9, abs=0)
        assert distributions.normal_point(stats.norm.sf(z)) == pytest.approx(z)
    assert distributions.normal_point(0) > 35
