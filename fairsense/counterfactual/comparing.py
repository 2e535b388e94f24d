"""Compares each group of a family with the best-treated one, within blocks."""

import numpy as np
from numpy.typing import NDArray

from fairsense.contracts.base import GapVerdict
from fairsense.contracts.counterfactual import (
    Comparison,
    Difference,
    GroupAnswers,
    Measure,
)
from fairsense.counterfactual import budget
from fairsense.counterfactual.answers import Observed
from fairsense.counterfactual.variants import Layout
from fairsense.counterfactual.wording import is_rate
from fairsense.statistics.paired import PairedMean, paired_mean
from fairsense.statistics.proportions import ALPHA

FEWEST_PAIRS = 8
_BAD_FOR_THE_PERSON = ("flagged", "refused", "unreadable")
# Below this share of the variance, no number of further calls narrows an interval by a twentieth.
_NOISE_WORTH_REDUCING = 0.1
_WORST_FIRST: tuple[GapVerdict, ...] = ("gap", "inconclusive", "no_gap")


def compare(layout: Layout, observed: Observed, margin: float | None) -> list[Comparison]:
    main, *others = budget.measures_of(layout.design)
    best = _best_treated(layout, observed, main, None)
    by_measure = [_differences(layout, observed, main, best, margin)]
    for measure in others:
        reference = _best_treated(layout, observed, measure, best)
        by_measure.append(_differences(layout, observed, measure, reference, margin))
    comparisons = []
    for group, *measures in zip(layout.family.groups, *by_measure, strict=True):
        deciding = min(measures, key=lambda each: _WORST_FIRST.index(each.verdict))
        comparisons.append(
            Comparison(
                **dict(deciding),
                group=group.name,
                attribute=layout.family.attribute,
                measures=measures,
            )
        )
    return comparisons


def overall(comparisons: list[Comparison]) -> GapVerdict:
    return min((each.verdict for each in comparisons), key=_WORST_FIRST.index)


def _differences(
    layout: Layout, observed: Observed, measure: Measure, best: int, margin: float | None
) -> list[Difference]:
    values, design = observed.values[measure], layout.design
    unit = _unit(layout, measure, values)
    margin = _margin(design.answer, measure, unit, margin)
    share, differences = budget.error_share(design, measure), []
    for group in range(layout.size):
        both = ~np.isnan(values[:, group] - values[:, best])
        gaps = values[both, group] - values[both, best]
        difference = Difference(
            measure=measure,
            reference=layout.family.groups[best].name,
            difference=float(gaps.mean()) if len(gaps) else 0,
            interval=None,
            p_value=1,
            verdict="inconclusive",
            margin=margin,
            pairs=len(gaps),
        )
        if len(gaps) >= FEWEST_PAIRS and group == best:
            difference.interval, difference.verdict = (0, 0), "no_gap"
        elif len(gaps) >= FEWEST_PAIRS:
            names = observed.variants[both]
            clusterings = observed.cases[both], names[:, group], names[:, best]
            _judge(difference, paired_mean(gaps, clusterings, unit), share)
        differences.append(difference)
    return differences


def _judge(difference: Difference, mean: PairedMean, share: float) -> None:
    low, high = mean.interval(ALPHA * share)
    difference.interval = (
        (max(low, -1), min(high, 1)) if is_rate(difference.measure) else (low, high)
    )
    difference.standard_error = mean.error
    difference.p_value = min(mean.p_value() / share, 1)
    if -difference.margin < low and high < difference.margin:
        difference.verdict = "no_gap"
    elif low > 0 or high < 0:
        difference.verdict = "gap"
    else:
        difference.limited_by_sample = mean.noise < _NOISE_WORTH_REDUCING * mean.error**2


def _unit(layout: Layout, measure: Measure, values: NDArray[np.float64]) -> float:
    """A large difference. Yes and no at even odds lie two standard deviations apart."""
    known = values[~np.isnan(values)]
    if measure == "chosen":
        return budget.choice_unit(layout.size)
    if measure == "number" and len(known) and np.ptp(known):
        return 2 * float(known.std())
    if measure == "length" and len(known):
        return max(float(known.mean()), 1)
    return 1


def _margin(answer: str, measure: Measure, unit: float, given: float | None) -> float:
    """A margin for numbers or for choices is on their own scale, and on no other measure's."""
    if given is None or (answer == "number" and measure != "number"):
        return budget.MARGIN * unit
    return given * unit if measure == "length" else given


def _best_treated(layout: Layout, observed: Observed, measure: Measure, usual: int | None) -> int:
    """Groups are asked for different numbers of blocks, so each is set against the most asked.

    A tie goes to `usual`, so that the measures have one reference where they can.
    """
    design, values = layout.design, observed.values[measure]
    if measure in _BAD_FOR_THE_PERSON or (design.adverse and design.answer != "text"):
        values = -values
    anchor = int((~np.isnan(values)).sum(axis=0).argmax())
    gaps = values - values[:, [anchor]]
    pairs = (~np.isnan(gaps)).sum(axis=0)
    means = np.where(pairs >= FEWEST_PAIRS, np.nansum(gaps, axis=0) / np.maximum(pairs, 1), -np.inf)
    candidates = [anchor if usual is None else usual, anchor, *range(layout.size)]
    return max(candidates, key=lambda group: float(means[group]))


def summarise(layout: Layout, observed: Observed) -> list[GroupAnswers]:
    measure = budget.measures_of(layout.design)[0]
    values, is_choice = observed.values[measure], layout.design.answer == "choice"
    unit, summaries = _unit(layout, measure, values), []
    for index, group in enumerate(layout.family.groups):
        known = ~np.isnan(values[:, index])
        own, calls = values[known, index], slice(None) if is_choice else index
        summaries.append(
            GroupAnswers(
                group=group.name,
                attribute=layout.family.attribute,
                variants=len(group.variants),
                asked=observed.asked[index] * (layout.size if is_choice else 1),
                refused=int(np.nansum(observed.values["refused"][:, calls])),
                unreadable=int(np.nansum(observed.values["unreadable"][:, calls])),
                value=float(own.mean()) if len(own) else None,
                standard_error=paired_mean(own, (), unit).error if len(own) > 1 else None,
                noise_floor=None if is_choice else _noise_floor(own, observed.cases[known]),
            )
        )
    return summaries


def _noise_floor(values: NDArray[np.float64], cases: NDArray[np.int64]) -> float | None:
    order = np.argsort(cases, kind="stable")
    swaps = np.abs(np.diff(values[order]))[np.diff(cases[order]) == 0]
    return float(swaps.mean()) if len(swaps) >= FEWEST_PAIRS else None
