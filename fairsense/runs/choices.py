"""The state of a run's choices. Results are stored whole, and this says how to read them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from fairsense.contracts.base import Mark
from fairsense.contracts.runs import BATCH
from fairsense.kinds import kind_named
from fairsense.runs.submissions import load_intake
from fairsense.store.access import get_store
from fairsense.store.choices import Change, OutdatedError, State
from fairsense.store.runs import RunRecord

T = TypeVar("T")

SET_ASIDE: tuple[State, ...] = ("dismissed", "known")
MOST_RACES = 50


class Decision(NamedTuple):
    number: int
    """That of the change which made it. The later of two decisions holds."""
    state: State


_UNDECIDED = Decision(0, "open")


def wording_id(mark: Mark) -> str:
    words = " ".join(mark.label.casefold().split())
    return f"w-{hashlib.sha256(words.encode(errors='replace')).hexdigest()[:12]}"


def to_keep(mark: Mark) -> Mark:
    """As much of a finding as it takes to know it again in a later analysis."""
    return Mark(id=mark.id, label=mark.label, type=mark.type, span=mark.span, row=mark.row)


def in_state(mark: Mark, state: State) -> Mark:
    return mark.model_copy(update={"dismissed": True}) if state in SET_ASIDE else mark


def kinds_of(run_id: str, kind: str) -> list[str]:
    return [each.kind for each in load_intake(run_id).variants] if kind == BATCH else [kind]


class Choices:
    """What a run's changes add up to, now or as they stood at a turn. It is never altered."""

    def __init__(
        self, run_id: str, kind: str, changes: Sequence[Change], turn: int | None = None
    ) -> None:
        self._run_id, self._kind, self.changes = run_id, kind, changes
        self.only_accepted = False
        self.wordings: dict[str, Decision] = {}
        self._rows: defaultdict[int, dict[str, tuple[Decision, Mark]]] = defaultdict(dict)
        numbered = [it for it in enumerate(changes, 1) if turn is None or it[1].turn <= turn]
        self._undone = {change.undoes for _, change in numbered}
        for number, change in numbered:
            if number not in self._undone:
                self._apply(number, change)

    def _apply(self, number: int, change: Change) -> None:
        if change.edited_row is not None:
            self._rows.pop(change.edited_row, None)
        for state, marks in change.marks.items():
            for mark in marks:
                self._rows[mark.row][mark.id] = Decision(number, state), mark
        self.wordings |= {name: Decision(number, it) for name, it in change.wordings.items()}
        if change.only_accepted is not None:
            self.only_accepted = change.only_accepted

    def at(self, turn: int) -> "Choices":
        return Choices(self._run_id, self._kind, self.changes, turn)

    def after(self, change: Change) -> "Choices":
        return Choices(self._run_id, self._kind, [*self.changes, change])

    def undoable(self) -> dict[int, Change]:
        """The choices that still hold, by number. An edit makes its row's earlier ones final."""
        found, edited = {}, set()
        for number, change in reversed(list(enumerate(self.changes, 1))):
            if change.edited_row is not None:
                edited.add(change.edited_row)
            elif not (change.undoes or number in self._undone or change.rows & edited):
                found[number] = change
        return found

    def touches(self, row: int) -> bool:
        return bool(self.wordings) or row in self._rows

    def count(self, state: State) -> int:
        """How many findings have been given this state one by one."""
        return sum(it.state == state for row in self._rows.values() for it, _ in row.values())

    def of_wording(self, mark: Mark) -> Decision:
        return self.wordings.get(wording_id(mark), _UNDECIDED) if self.wordings else _UNDECIDED

    def absent(self, row: int, marks: Sequence[Mark]) -> list[Mark]:
        """The row's dismissed findings that are not among these, which an earlier turn found."""
        chosen, present = self._rows.get(row, {}).values(), {mark.id for mark in marks}
        return [mark for it, mark in chosen if it.state in SET_ASIDE and mark.id not in present]

    def states(self, row: int, marks: Sequence[Mark]) -> list[State]:
        """The state of each of a row's findings, all of which must be given."""
        if not self.touches(row):
            return ["open"] * len(marks)
        own, absent = self._rows.get(row, {}), self.absent(row, marks)
        if not (absent or self.wordings):
            return [own[mark.id][0].state if mark.id in own else "open" for mark in marks]

        def decision(mark: Mark) -> Decision:
            if mark.id in own:
                return own[mark.id][0]
            if absent and self.covers(absent, mark):
                return max(own[each.id][0] for each in absent if self.covers([each], mark))
            return _UNDECIDED

        return [max(decision(mark), self.of_wording(mark)).state for mark in marks]

    def marked(self, row: int, marks: list[Mark]) -> list[Mark]:
        """All of a row's findings, with `dismissed` set on those that are."""
        if not self.touches(row):
            return marks
        return list(map(in_state, marks, self.states(row, marks)))

    def covers(self, dismissed: Sequence[Mark], mark: Mark) -> bool:
        return any(kind_named(kind).is_dismissed(mark, dismissed) for kind in self._kinds)

    @cached_property
    def _kinds(self) -> set[str]:
        return set(kinds_of(self._run_id, self._kind))


def choices_of(run: RunRecord) -> Choices:
    if not run.revision:
        return Choices(run.run_id, run.kind, [])
    return _stored(run.run_id, run.kind, run.revision)


@lru_cache(maxsize=16)
def _stored(run_id: str, kind: str, revision: int) -> Choices:
    return Choices(run_id, kind, get_store().choices.changes(run_id, revision))


def despite_races(run: RunRecord, write: Callable[[RunRecord], T]) -> T:
    """Work out a write from the run and make it, again if the run changed in between."""
    for _ in range(MOST_RACES):
        try:
            return write(run)
        except OutdatedError:
            run = get_store().runs.get(run.run_id)
    return write(run)
