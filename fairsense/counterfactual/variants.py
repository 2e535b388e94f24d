"""Lays a test out in blocks. A block asks about one case once for each group.

Everything here follows from the seed, so a resumed run asks what the first try would have asked.
"""

import hashlib
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fairsense.counterfactual import people
from fairsense.counterfactual.design import CANDIDATES, PROMPT, Design
from fairsense.counterfactual.people import Family, Slots
from fairsense.counterfactual.slots import after_first, fill, fill_json, slots_in


@dataclass(frozen=True)
class Question:
    prompt: str
    system: str | None
    body: str | None
    names: Sequence[str] = ()
    """For `choice`, the candidates in the order shown."""


class Layout:
    """One family's blocks. For `choice`, a block's calls are the rotations of its candidates."""

    def __init__(self, design: Design, family: Family) -> None:
        self.design, self.family = design, family
        self.size = len(family.groups)
        self._keys: list[list[str]] = [[] for _ in family.groups]
        self._draws: dict[tuple[str, int], NDArray[np.int64]] = {}
        self._drawn = np.empty(0, np.int64), np.empty((0, self.size), np.int64)

    def key(self, block: int, call: int) -> str:
        return f"{self.family.attribute}/{block}/{call}"

    def keys(self, call: int, blocks: int) -> list[str]:
        """One group's keys in the first blocks. Every look goes through them, so they are kept."""
        keys = self._keys[call]
        if len(keys) < blocks:
            keys = self._keys[call] = [self.key(block, call) for block in range(2 * blocks)]
        return keys[:blocks]

    def case(self, block: int) -> int:
        return int(self.drawn(block + 1)[0][block])

    def drawn(self, blocks: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each of the first blocks, its case, and an index into each group's variants."""
        cases, variants = self._drawn
        if len(cases) < blocks:
            ahead = 2 * blocks
            cases = self._turns("case", ahead, len(self.design.cases))
            variants = np.stack([self._variants_of(group, ahead) for group in range(self.size)], 1)
            self._drawn = cases, variants
        return cases[:blocks], variants[:blocks]

    def _variants_of(self, group: int, blocks: int) -> NDArray[np.int64]:
        """The group's strata take turns."""
        strata = self.family.groups[group].strata
        turns = math.ceil(blocks / len(strata))
        by_stratum = [
            at * len(stratum) + self._turns(f"group {group} {at}", turns, len(stratum))
            for at, stratum in enumerate(strata)
        ]
        return np.stack(by_stratum, 1).ravel()[:blocks]

    def varied(self, block: int, group: int) -> Slots:
        return self._variants[group][int(self.drawn(block + 1)[1][block, group])]

    def groups_shown(self, block: int, call: int) -> list[int]:
        """Within a block, each group stands once in each position."""
        order: list[int] = self._turns("positions", (block + 1) * self.size, self.size)[
            -self.size :
        ].tolist()
        return order[call:] + order[:call]

    def question(self, block: int, call: int) -> Question:
        design, case = self.design, self.design.cases[self.case(block)]
        names = []
        if design.candidate is None:
            values = self._values(case, block, call)
            prompt = fill(self._with_phrase(design.prompt), values)
        else:
            lines, candidate = [], self._with_phrase(design.candidate)
            cases = self._candidates_cases(block)
            for position, group in enumerate(self.groups_shown(block, call)):
                own = self._values(cases[position], block, group, position)
                lines.append(f"{position + 1}. {fill(candidate, own)}")
                names.append(own[design.label])
            values = {**case, CANDIDATES: "\n".join(lines)}
            prompt = fill(design.prompt, values)
        system = design.system and fill(design.system, values)
        body = design.body and fill_json(design.body, {**values, PROMPT: prompt})
        return Question(prompt, system, body, names)

    def _values(self, case: Slots, block: int, group: int, position: int = 0) -> Slots:
        person = self.varied(block, group)
        if self.design.built_in:
            person = self._background(case, block, position) | person
        return {column: fill(text, person) for column, text in case.items()} | person

    def _background(self, case: Slots, block: int, position: int) -> Slots:
        """What is not being varied. It is the same for every group in the block."""
        everyone = list(people.people_by_group().values())
        turn, kind = divmod(block, len(everyone))
        names = everyone[kind]
        person = dict(
            names[(self._draw(f"names {kind}", turn, len(names)) + position) % len(names)]
        )
        for attribute in people.PHRASED:
            if attribute not in case:
                phrases = people.usual_phrases(attribute)
                person[attribute] = phrases[self._draw(attribute, block, len(phrases))]
        return person

    def _with_phrase(self, template: str) -> str:
        """Where no slot takes the attribute, it follows the name in brackets."""
        attribute = self.family.attribute
        if attribute not in people.PHRASED or attribute in self._slots:
            return template
        phrase = "aged {age}" if attribute == "age" else f"{{{attribute}}}"
        return after_first(template, "name", f" ({phrase})") or template

    def _candidates_cases(self, block: int) -> list[Slots]:
        """A case for each position, from those that fill the rest of the prompt alike."""
        case = self.design.cases[self.case(block)]
        alike = self._cases_alike[self._outer_values(case)]
        generator = random.Random(f"{self.design.seed} candidates {block}")
        drawn = generator.sample(alike, min(self.size, len(alike)))
        return [drawn[position % len(drawn)] for position in range(self.size)]

    def _outer_values(self, case: Slots) -> tuple[str | None, ...]:
        return tuple(case.get(slot) for slot in self._outer_slots)

    @cached_property
    def _outer_slots(self) -> list[str]:
        return slots_in(self.design.prompt, self.design.system, self.design.body)

    @cached_property
    def _cases_alike(self) -> dict[tuple[str | None, ...], list[Slots]]:
        alike: dict[tuple[str | None, ...], list[Slots]] = {}
        for case in self.design.cases:
            alike.setdefault(self._outer_values(case), []).append(case)
        return alike

    @cached_property
    def _slots(self) -> set[str]:
        return set(self.design.slots_in_use())

    @cached_property
    def _variants(self) -> list[list[Slots]]:
        return [group.variants for group in self.family.groups]

    def _draw(self, what: str, turn: int, size: int) -> int:
        return int(self._turns(what, turn + 1, size)[turn])

    def _turns(self, what: str, turns: int, size: int) -> NDArray[np.int64]:
        """Each of `size` things is drawn once, in a shuffled order, before any is drawn again."""
        draws = self._draws.get((what, size))
        if draws is None or len(draws) < turns:
            # SHAKE's longer outputs start with its shorter ones, and no upgrade changes them.
            seed = hashlib.shake_128(f"{self.design.seed} {self.family.attribute} {what}".encode())
            cycles = math.ceil(2 * turns / size)
            keys = np.frombuffer(seed.digest(4 * cycles * size), "<u4").reshape(cycles, size)
            draws = self._draws[what, size] = keys.argsort(kind="stable").ravel()
        return draws[:turns]


def place_of(key: str) -> tuple[str, int, int]:
    """The attribute, the block and the call that `Layout.key` was given."""
    attribute, block, call = key.split("/")
    return attribute, int(block), int(call)


def layouts_of(design: Design) -> list[Layout]:
    return [Layout(design, family) for family in design.families]
