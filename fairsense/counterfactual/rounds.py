"""Decides what the next round asks: more blocks, for the comparisons that are still in doubt."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter

from fairsense.contracts.counterfactual import Comparison, CounterfactualResult, Difference
from fairsense.counterfactual.variants import Layout

MOST_ROUNDS = 60
GROWTH = 0.5
FEWEST_CALLS, FEWEST_BLOCKS = 128, 24

Wanted = list[list[int]]
"""For each family and each of its groups, how many blocks should have been asked."""
WANTED = TypeAdapter(Wanted)


class Judgement(BaseModel):
    result: CounterfactualResult
    wanted: Wanted | None
    """None when there is nothing more to ask, or no budget to ask it with."""


class Call(NamedTuple):
    block: int
    family: int
    call: int
    key: str


def first_round(layouts: Sequence[Layout]) -> Wanted:
    return [[_grown(0, layout.size)] * layout.size for layout in layouts]


def next_round(
    layout: Layout, asked: list[int], comparisons: Sequence[Comparison], thorough: bool
) -> list[int]:
    index = {group.name: at for at, group in enumerate(layout.family.groups)}
    has_gap = any(each.verdict == "gap" for each in comparisons)
    pairs = [
        (group, index[measure.reference])
        for group, comparison in enumerate(comparisons)
        for measure in comparison.measures
        if comparison.verdict != "gap"
        and _is_in_doubt(measure, asked[group], has_gap and not thorough)
    ]
    if layout.design.answer == "choice":
        return [_grown(asked[0], layout.size) if pairs else asked[0]] * layout.size
    wanted, active = list(asked), len({group for pair in pairs for group in pair})
    for pair in pairs:
        blocks = _grown(min(asked[group] for group in pair), active)
        for group in pair:
            wanted[group] = max(wanted[group], blocks)
    return wanted


def _is_in_doubt(measure: Difference, asked: int, verdict_is_known: bool) -> bool:
    if measure.verdict != "inconclusive" or measure.limited_by_sample:
        return False
    if measure.interval is None:
        # Where hardly any reply can be read, the prompt needs mending and more calls are wasted.
        return asked < FEWEST_BLOCKS or measure.pairs * 10 >= asked
    # Once there is a gap, only the groups that look like further gaps are worth more calls.
    return not verdict_is_known or abs(measure.difference) > measure.margin


def _grown(blocks: int, groups: int) -> int:
    return blocks + max(math.ceil(GROWTH * blocks), math.ceil(FEWEST_CALLS / groups), FEWEST_BLOCKS)


def calls_for(
    layouts: Sequence[Layout], wanted: Wanted, answered: Container[str], room: int
) -> list[Call]:
    """The calls that are still to be made, as far as there is room for whole blocks."""
    calls = sorted(
        Call(block, family, call, key)
        for family, layout in enumerate(layouts)
        for call, blocks in enumerate(wanted[family])
        for block, key in enumerate(layout.keys(call, blocks))
        if key not in answered
    )
    if len(calls) <= (room := max(room, 0)):
        return calls
    return [each for each in calls if each.block < calls[room].block]
