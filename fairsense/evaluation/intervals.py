"""Confidence intervals by resampling."""

import math
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

Row = TypeVar("Row")
RESAMPLES = 1000


def bootstrap(
    rows: Sequence[Row], statistic: Callable[[Sequence[Row]], float], seed: int = 0
) -> tuple[float, float, float]:
    """Return the statistic of the rows, and the ends of its 95% percentile interval.

    A statistic returns NaN where it is undefined, such as recall with no positive row. Those
    resamples are left out; if none is left, both ends are NaN.
    """
    value = statistic(rows)
    generator = random.Random(seed)
    drawn = (statistic(generator.choices(rows, k=len(rows))) for _ in range(RESAMPLES))
    values = sorted(each for each in drawn if not math.isnan(each))
    if not values:
        return value, math.nan, math.nan
    tail = int(len(values) * 0.025)
    return value, values[tail], values[-1 - tail]
