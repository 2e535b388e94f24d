"""A test that may be looked at after every observation, and stopped or resumed at will.

It is Robbins's normal mixture (1970): the chance that a mean of zero ever crosses the bound is at
most `alpha`. The variance is estimated, so the guarantee is approximate in small samples.
"""

import math

from fairsense.statistics.distributions import normal_point

# The bound is tightest at about ten times this many observations, and is nearly flat from there on.
_MIXTURE = 40


def bound(count: int, alpha: float) -> float:
    """How many standard errors from zero a mean of `count` observations must lie."""
    growth = 1 + count / _MIXTURE
    return math.sqrt((math.log(growth) - 2 * math.log(alpha)) * growth / (growth - 1))


def p_value(count: int, z: float) -> float:
    """The smallest `alpha` whose bound this z-score reaches. It may exceed 1."""
    growth = 1 + count / _MIXTURE
    return math.sqrt(growth) * math.exp(-z * z * (growth - 1) / (2 * growth))


def detectable(count: int, variance: float, alpha: float, power: float) -> float:
    """The smallest mean that is found with this chance, given one observation's variance."""
    return (bound(count, alpha) + normal_point(1 - power)) * math.sqrt(variance / count)
