"""The mean of paired differences that share cases and names, each of which is itself a sample."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fairsense.statistics import sequential
from fairsense.statistics.distributions import (
    normal_point,
    normal_tail,
    student_point,
    student_tail,
)

# A run of equal answers does not prove that there is no noise. The variance is therefore computed
# as if this many more pairs had differed by a whole unit.
_UNSEEN_PAIRS = 3


@dataclass(frozen=True)
class PairedMean:
    mean: float
    count: int
    noise: float
    """The part of the mean's variance that more pairs would reduce."""
    clustered: float
    """The part that only more clusters would reduce."""
    freedom: float

    @property
    def error(self) -> float:
        return math.sqrt(self.noise + self.clustered)

    def interval(self, alpha: float) -> tuple[float, float]:
        """It holds at every look together, with a chance of 1 - `alpha`."""
        tail = normal_tail(sequential.bound(self.count, alpha))
        reach = student_point(tail, self.freedom) * self.error
        return self.mean - reach, self.mean + reach

    def p_value(self) -> float:
        """Below `alpha` exactly when that interval leaves out zero. It may exceed 1."""
        z = normal_point(student_tail(abs(self.mean) / self.error, self.freedom))
        return sequential.p_value(self.count, z)


def paired_mean(
    differences: NDArray[np.float64], clusterings: Sequence[NDArray[np.int64]], unit: float
) -> PairedMean:
    """Each clustering gives every pair a label, such as its case. It needs two pairs or more.

    The variance is that of crossed clusters (Cameron, Gelbach and Miller 2011), but never less
    than that of independent pairs. `unit` is the size of a large difference.
    """
    count, mean = len(differences), float(differences.mean())
    residuals = differences - mean
    independent = float(residuals @ residuals) / (count * (count - 1))
    noise = independent + _UNSEEN_PAIRS * (unit / count) ** 2
    clustered, uncertainty = 0.0, noise**2 / (count - 1)
    for labels in clusterings:
        clusters = np.count_nonzero(np.bincount(labels))
        if clusters > 1:
            sums = np.bincount(labels, residuals)
            variance = float(sums @ sums) * clusters / (clusters - 1) / count**2
            clustered += variance - independent
            # Satterthwaite's rule, counted only as far as the clusters add to the variance.
            uncertainty += max(variance - independent, 0) * variance / (clusters - 1)
    clustered = max(clustered, 0)
    freedom = max((noise + clustered) ** 2 / uncertainty, 1)
    return PairedMean(mean, count, noise, clustered, freedom)
