"""Finds what a table's verdicts do not show, so that they give no false comfort."""

from collections.abc import Iterator

import numpy as np

from fairsense.contracts.decisions import Comparison, Group, ratio
from fairsense.decisions.comparing import clearest_difference
from fairsense.decisions.counting import Counts, Tally
from fairsense.decisions.wording import deciding, disagrees, name_of, people, percent
from fairsense.statistics.proportions import Sample, chi_squares

_FEW = 30
_MOST_STRATA_TRIED = 50
_MOST_STRATA_NAMED = 5


def cautions(tally: Tally, counts: Counts, groups: list[Group], adverse: bool) -> list[str]:
    return [
        *_disagreements(tally.within, groups),
        *_single_strata(tally, counts, groups, adverse),
        *_error_rates(counts, len(tally.tables)),
        *_small_reference(groups),
    ]


def _disagreements(within: str | None, groups: list[Group]) -> Iterator[str]:
    for group in filter(disagrees, groups):
        name, alike, pooled = name_of(group.group), deciding(group), group.instead or group
        if group.verdict == "gap":
            cause = f"Pooling the values of {within} hides the gap"
        elif group.verdict == "no_gap":
            cause = f"The pooled gap comes from how the groups are spread over {within}"
        else:
            cause = f"Within each {within} the data can neither show the gap nor rule it out"
        yield (
            f"The pooled and like-for-like results disagree for {name}. Pooled, it "
            f"{_standing(group, pooled)}; within each {within}, it {_standing(group, alike)}. "
            f"{cause}."
        )


def _standing(group: Group, comparison: Comparison) -> str:
    if comparison.impact_ratio is None:
        return "has no one to be compared with"
    if comparison.reference == group.group:
        return "is the best-treated group"
    return f"has a ratio of {ratio(comparison.impact_ratio)} to {name_of(comparison.reference)}"


def _single_strata(tally: Tally, counts: Counts, groups: list[Group], adverse: bool) -> list[str]:
    """Gaps that point opposite ways in two jobs cancel out in the like-for-like ratio."""
    if counts.strata is None:
        return []
    favoured = counts.strata.complement() if adverse else counts.strata
    shared = np.flatnonzero((favoured.count > 0).sum(axis=0) > 1)
    evidence = chi_squares(favoured)[shared]
    found = []
    for index in shared[np.argsort(-evidence, kind="stable")[:_MOST_STRATA_TRIED]]:
        stratum = Sample(favoured.selected[:, [index]], favoured.count[:, [index]])
        pair = clearest_difference(stratum, len(shared) * len(tally.tables))
        if pair and groups[pair[0]].verdict != "gap":
            rates = stratum.complement() if adverse else stratum
            found.append(
                f"Where {tally.within} is {tally.strata[index]}, taken alone, the rates differ "
                f"beyond chance: {_rates(counts, rates, pair)}."
            )
    if (more := len(found) - _MOST_STRATA_NAMED) > 1:
        found[_MOST_STRATA_NAMED:] = [
            f"They do so for at least {more} more values of {tally.within}."
        ]
    return found


def _error_rates(counts: Counts, tables: int) -> Iterator[str]:
    if counts.happened is None or counts.not_happened is None:
        return
    errors = {"False-positive": counts.not_happened, "False-negative": counts.happened.complement()}
    for name, sample in errors.items():
        if pair := clearest_difference(sample, len(errors) * tables):
            yield f"{name} rates differ beyond chance: {_rates(counts, sample, pair[::-1])}."


def _rates(counts: Counts, sample: Sample, pair: tuple[int, int]) -> str:
    return ", against ".join(
        f"{percent(sample.selected[index, 0] / sample.count[index, 0])} for "
        f"{name_of(counts.names[index])}"
        for index in pair
    )


def _small_reference(groups: list[Group]) -> Iterator[str]:
    are_large = sum(group.count >= _FEW for group in groups) > 1
    for group in groups:
        if are_large and group.group == group.reference and group.count < _FEW:
            yield (
                f"The best-treated group, {name_of(group.group)}, has only {people(group.count)}, "
                "so every ratio in this table is uncertain. The other groups were also tested "
                "against one another. A minimum share leaves small groups out of the ratios."
            )
