"""The normal distribution and Student's, as far as the tests need them.

SciPy has these, but it would be a fifth of the light install, and takes long to import.
"""

import math
from statistics import NormalDist

_PRECISION = 1e-13
_MOST_STEPS = 10_000
# The smallest chance that is told apart from zero.
_TINY = 1e-300


def normal_tail(z: float) -> float:
    """The chance of a standard normal value above `z`."""
    return math.erfc(z / math.sqrt(2)) / 2


def normal_point(tail: float) -> float:
    """The `z` that has this chance above it."""
    return -NormalDist().inv_cdf(max(tail, _TINY))


def student_tail(t: float, freedom: float) -> float:
    """The chance of a value above `t`, which is not negative."""
    x, a = freedom / (freedom + t * t), freedom / 2
    # The fraction converges quickly on one side of this point, and the mirrored one on the other.
    if x < (a + 1) / (a + 2.5):
        return t * _student_density(t, freedom) * _beta_fraction(a, 0.5, x) / freedom
    return 0.5 - t * _student_density(t, freedom) * _beta_fraction(0.5, a, 1 - x)


def student_point(tail: float, freedom: float) -> float:
    """The `t` that has this chance above it, which is less than a half.

    It is found by Newton's method on the logarithms of both, where a tail is nearly straight.
    """
    t = normal_point(tail)
    for _ in range(_MOST_STEPS):
        reached = max(student_tail(t, freedom), _TINY)
        step = math.log(reached / tail) * reached / (t * _student_density(t, freedom))
        t *= math.exp(step)
        if abs(step) < 1e-6:
            break
    return t


def _student_density(t: float, freedom: float) -> float:
    scale = math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)
    shape = (freedom + 1) / 2 * math.log1p(t * t / freedom)
    return math.exp(scale - shape) / math.sqrt(math.pi * freedom)


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method."""
    value, above, below = 1.0, 1.0, 0.0
    for step in range(1, _MOST_STEPS):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        above, below = 1 + term / above, 1 / (1 + term * below)
        value *= above * below
        if abs(above * below - 1) < _PRECISION:
            break
    return 1 / value
