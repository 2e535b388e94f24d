"""Tests and intervals for rates, and for two independent groups' rates within strata."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fairsense.statistics.distributions import normal_point, normal_tail

ALPHA = 0.05
"""The chance of any false finding that one analysis allows itself."""

Numbers = NDArray[np.float64]

# From this variance of the count on, the Mantel-Haenszel test agrees with the exact one.
_LARGE_VARIANCE = 100
_LOG_RATIO_LIMIT = 30.0
_PRECISION = 1e-6


def critical_value(alpha: float) -> float:
    """How many standard errors a two-sided interval reaches to each side."""
    return normal_point(alpha / 2)


def rate_interval(selected: float, count: float, alpha: float = ALPHA) -> tuple[float, float]:
    """Wilson's interval for `selected` out of `count`."""
    square = critical_value(alpha) ** 2
    centre = selected + square / 2
    reach = math.sqrt(square * (selected * (count - selected) / count + square / 4))
    low = (centre - reach) / (count + square) if selected > 0 else 0.0
    high = (centre + reach) / (count + square) if selected < count else 1.0
    return low, high


@dataclass(frozen=True)
class Sample:
    """How many of a group were selected, out of how many, in each stratum."""

    selected: Numbers
    count: Numbers

    @classmethod
    def of(cls, selected: float, count: float) -> "Sample":
        """A sample with one stratum."""
        return cls(np.array([selected], float), np.array([count], float))

    @property
    def size(self) -> float:
        return float(self.count.sum())

    def complement(self) -> "Sample":
        """Those who were not selected."""
        return Sample(self.count - self.selected, self.count)

    def scaled(self, factor: float) -> "Sample":
        return Sample(self.selected * factor, self.count * factor)


class Pair:
    """A group's rate against another's, in the strata that hold people of both."""

    def __init__(self, group: Sample, other: Sample) -> None:
        shared = (group.count > 0) & (other.count > 0)
        self.group = Sample(group.selected[shared], group.count[shared])
        self.other = Sample(other.selected[shared], other.count[shared])
        self._count = self.group.count + self.other.count
        self._selected = self.group.selected + self.other.selected

    def ratio(self) -> float | None:
        """The Mantel-Haenszel ratio of the rates. With one stratum it is the plain ratio."""
        return self._weighted_ratio(
            self.group.selected * self.other.count, self.other.selected * self.group.count
        )

    def odds_ratio(self) -> float | None:
        """The Mantel-Haenszel odds ratio."""
        return self._weighted_ratio(
            self.group.selected * (self.other.count - self.other.selected),
            self.other.selected * (self.group.count - self.group.selected),
        )

    def _weighted_ratio(self, above: Numbers, below: Numbers) -> float | None:
        divisor = float((below / self._count).sum())
        return float((above / self._count).sum()) / divisor if divisor else None

    def ratio_interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        """Miettinen and Nurminen's score interval, which holds at rates of 0 and 1 too."""
        critical = critical_value(alpha)
        targets = np.array([[critical], [-critical]])
        # With few strata, trying many ratios at once costs no more than trying one.
        parts = max(2, 128 // max(len(self._count), 1))
        logs, step = np.full((2, 1), -_LOG_RATIO_LIMIT), 2 * _LOG_RATIO_LIMIT
        while step > _PRECISION:
            step /= parts
            scores = self._scores(np.exp(logs + step * np.arange(1, parts)))
            logs += step * (scores > targets).sum(axis=1, keepdims=True)
        start, end = np.exp(logs[:, 0]).tolist()
        return (
            start if self.group.selected.any() else 0.0,
            end if self.other.selected.any() else math.inf,
        )

    def ratio_exceeds(self, ratio: float, alpha: float = ALPHA) -> bool:
        """Whether the whole of `ratio_interval` lies above this ratio."""
        return bool(self._scores(np.array([ratio]))[0] > critical_value(alpha))

    def _scores(self, ratios: Numbers) -> Numbers:
        """How many standard errors the observed ratio lies above each of these."""
        group, other, ratio = self.group, self.other, ratios[..., None]
        # The likeliest rates that stand in a given ratio solve a quadratic equation.
        linear = (group.count + other.selected) * ratio + group.selected + other.count
        root = np.sqrt(np.maximum(linear**2 - 4 * self._count * ratio * self._selected, 0))
        other_rate = np.minimum(2 * self._selected / (linear + root), 1)
        rate = np.minimum(other_rate * ratio, 1)
        spread = other.count * rate * (1 - rate)
        spread += ratio**2 * group.count * other_rate * (1 - other_rate)
        variance = spread * group.count * other.count / (self._count * (self._count - 1))
        excess = (group.selected * other.count - ratio * other.selected * group.count) / self._count
        return _standardised(excess.sum(axis=-1), variance.sum(axis=-1))

    def p_value(self) -> float:
        """Test that the group's rate is the lower one, at twice the one-sided probability.

        Doubling allows for the direction having been chosen after looking. Small counts get the
        exact test: Fisher's, or Birch's with strata. Large ones get Mantel and Haenszel's.
        """
        _, variance = _excess(self.group, self.other)
        if variance >= _LARGE_VARIANCE:
            return self.approximate_p_value()
        return min(1.0, 2 * self._exact_tail())

    def approximate_p_value(self) -> float:
        """The Mantel-Haenszel test with its continuity correction. Counts need not be whole."""
        excess, variance = _excess(self.group, self.other)
        return min(1.0, 2 * normal_tail(-float(_standardised(excess + 0.5, variance))))

    def _exact_tail(self) -> float:
        """The chance that the group has this few selected or fewer, given each stratum's totals."""
        varies = (self._selected > 0) & (self._selected < self._count)
        columns = self.group.count, self.other.count, self._selected
        chances, least = np.ones(1), 0
        for own, others, selected in zip(*(each[varies] for each in columns), strict=True):
            taken = np.arange(max(0, selected - others), min(own, selected) + 1)
            # Each count's chance is that of the count before it, times this ratio.
            fewer = taken[:-1]
            ratios = (
                (own - fewer) * (selected - fewer) / taken[1:] / (others - selected + taken[1:])
            )
            logs = np.append(0, np.cumsum(np.log(ratios)))
            weights = np.exp(logs - logs.max())
            chances = np.convolve(chances, weights / weights.sum())
            least += int(taken[0])
        return float(chances[: int(self.group.selected[varies].sum()) - least + 1].sum())


def z_scores(group: Sample, others: Sample) -> Numbers:
    """How many standard errors a group's count lies above chance, against each row of `others`."""
    present = group.count > 0
    own = Sample(group.selected[present], group.count[present])
    rest = Sample(others.selected[:, present], others.count[:, present])
    return _standardised(*_excess(own, rest))


def chi_squares(groups: Sample) -> Numbers:
    """Pearson's statistic for each stratum, where each row of the sample is a group."""
    rate = groups.selected.sum(axis=0) / np.maximum(groups.count.sum(axis=0), 1)
    expected = groups.count * rate
    residuals = _standardised(groups.selected - expected, expected * (1 - rate))
    return np.asarray((residuals**2).sum(axis=0), float)


def _excess(group: Sample, other: Sample) -> tuple[Numbers, Numbers]:
    """The group's selected less those expected at equal rates, and that number's variance."""
    count, selected = group.count + other.count, group.selected + other.selected
    rate = selected / count
    variance = group.count * other.count * rate * (1 - rate) / np.maximum(count - 1, 1)
    return (group.selected - group.count * rate).sum(axis=-1), variance.sum(axis=-1)


def _standardised(excess: Numbers, variance: Numbers) -> Numbers:
    scores: Numbers = excess / np.sqrt(np.where(variance > 0, variance, np.inf))
    return scores
