"""Says an audit's figures in plain sentences."""

import math
from collections.abc import Sequence

from fairsense.contracts.decisions import (
    Comparison,
    DecisionsResult,
    Group,
    GroupTable,
    Interval,
    ratio,
)
from fairsense.contracts.display import counted, p_value


def name_of(values: Sequence[str] | None) -> str:
    return " / ".join(values or ())


def title_of(table: GroupTable) -> str:
    return " and ".join(table.columns)


def people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def percent(rate: float | None) -> str:
    if rate is None:
        return "–"
    places = 1 if rate == 0 or rate >= 0.01 else 1 - math.floor(math.log10(rate))
    return f"{rate:.{places}%}"


def ratio_range(interval: Interval | None) -> str:
    return " to ".join(map(ratio, interval)) if interval else "–"


def rate_range(interval: Interval | None) -> str:
    return " to ".join(map(percent, interval)) if interval else "–"


def deciding(group: Group) -> Comparison:
    """The comparison on which the group's verdict rests."""
    comparison = group.within or group
    return comparison.instead or comparison


def disagrees(group: Group) -> bool:
    """Whether only one of the pooled and the like-for-like comparisons shows a gap."""
    return bool(group.within) and (group.pooled_verdict == "gap") != (group.verdict == "gap")


def is_small_difference(group: Group) -> bool:
    return group.verdict == "no_gap" and deciding(group).significant


def difference(result: DecisionsResult, table: GroupTable, group: Group) -> str:
    """A significant difference, whether it is a gap or too small to be one."""
    comparison = deciding(group)
    other = next(each for each in table.groups if each.group == comparison.reference)
    name, reference = name_of(group.group), name_of(other.group)
    chance = p_value(comparison.p_value)
    rates = (
        f"{name} got the outcome ({result.outcome}) in {percent(group.rate)} of cases "
        f"({group.selected:,} of {group.count:,}), against {percent(other.rate)} for {reference} "
        f"({other.selected:,} of {other.count:,})."
    )
    lead = f"Within each {result.within}, {name}" if result.within else name
    return (
        f"{rates} {lead} {'avoided' if result.adverse else 'got'} it "
        f"{ratio(comparison.impact_ratio)} times as often (interval "
        f"{ratio_range(comparison.interval)}), which chance is unlikely to explain "
        f"(p {chance if chance.startswith('<') else f'= {chance}'})."
    )


def doubt(result: DecisionsResult, group: Group) -> str:
    """Why a group is inconclusive, and what would settle it."""
    name, comparison = f"{name_of(group.group)} ({people(group.count)})", deciding(group)
    if group.left_out:
        return (
            f"{name} is left out of the impact ratios, because it is under "
            f"{100 * result.min_share:g}% of everyone."
        )
    is_best = comparison.reference == group.group
    if comparison.impact_ratio is None or (is_best and group.needed is None):
        place = f" in the same {result.within}" if result.within else ""
        return (
            f"{name} cannot be compared: there is no other group{place}, or no one in it had the "
            "favourable outcome."
        )
    if group.needed is None:
        return f"{name} has too few people to tell."
    others = "in the other groups together" if is_best else f"in {name_of(comparison.reference)}"
    return (
        f"{name}: at these rates, about {group.needed:,} people in this group and at least as "
        f"many {others} would settle it."
    )


def too_few(groups: int) -> str:
    return (
        f"The audit is inconclusive for {counted(groups, 'group')}: the data can neither show a "
        "gap nor rule one out."
    )


def how_read(result: DecisionsResult) -> list[str]:
    """What counted as the outcome, who was left out, and which spellings were merged."""
    effect = "harms" if result.adverse else "helps"
    said = [f"The outcome ({result.outcome}) {effect} the person who gets it."]
    if result.no_outcome:
        said.append(f"People with no outcome, who are in no table: {result.no_outcome:,}.")
    for merge in result.merged:
        spellings = ", ".join(map(repr, merge.spellings))
        meaning = "unknown" if merge.group is None else f"one group, {merge.group}"
        said.append(f"In {merge.column!r}, {spellings} counted as {meaning}.")
    return [*said, *result.notes]
