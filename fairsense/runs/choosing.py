"""Records a choice and its effect on the run's tally, reading only the rows that it touches."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

from fairsense.contracts.base import Mark
from fairsense.contracts.choices import Choose, Chosen, Undo
from fairsense.contracts.runs import BATCH, Tally
from fairsense.errors import ConflictError, InputError
from fairsense.loop.marks import FLAGGED, PARTIAL, tally_of, tally_of_one
from fairsense.runs.choices import (
    SET_ASIDE,
    Choices,
    choices_of,
    despite_races,
    in_state,
    to_keep,
    wording_id,
)
from fairsense.runs.results import Filter, RowMarks, row_marks, whole_response
from fairsense.store.access import get_store
from fairsense.store.choices import Change, Proposal, State
from fairsense.store.runs import RunRecord


def choose(run: RunRecord, request: Choose, key: str | None = None) -> Chosen:
    def proposed(run: RunRecord) -> Proposal:
        proposal = propose(run, request)
        if needs_analysis(run, proposal):
            raise ConflictError("Restoring that finding needs a new analysis. Use `refine`.")
        return proposal

    return _record(run, proposed, key)


def undo(run: RunRecord, request: Undo, key: str | None = None) -> Chosen:
    return _record(run, lambda run: _undoing(run, request.revision), key)


def _record(run: RunRecord, proposed: Callable[[RunRecord], Proposal], key: str | None) -> Chosen:
    def write(run: RunRecord) -> Chosen:
        for number, change in enumerate(choices_of(run).changes, 1):
            if key and change.key == key:
                return Chosen(revision=number, changed=0, tally=run.tally)
        proposal = proposed(run)
        proposal.change.key = key
        run = get_store().choices.add(proposal)
        return Chosen(revision=run.revision, changed=proposal.changed, tally=run.tally)

    return despite_races(run, write)


def propose(run: RunRecord, request: Choose) -> Proposal:
    asked: dict[str, State] = {
        **dict.fromkeys(request.restore, "open"),
        **dict.fromkeys(request.accept, "accepted"),
        **dict.fromkeys(request.dismiss, "known" if request.baseline else "dismissed"),
    }
    if not asked and request.only_accepted is None:
        raise InputError("Name findings to accept, dismiss or restore, or set only_accepted.")
    _check_text_is_settled(run)
    choices = choices_of(run)
    change = Change(turn=run.turn + 1, only_accepted=request.only_accepted)
    has_wordings = any(name.startswith("w-") for name in asked)
    wanted = [request.row - 1] if request.row and not has_wordings else None
    touched, missing = [], set(asked)
    for row, status, marks in row_marks(run, wanted) if asked else ():
        labels = {wording_id(mark): mark.label for mark in marks} if has_wordings else {}
        wordings = asked.keys() & labels.keys()
        change.label = change.label or next((labels[name] for name in wordings), "")
        change.wordings |= {name: asked[name] for name in wordings}
        is_searched = run.kind != BATCH or request.row in (None, row + 1)
        named = _named(choices, row, marks, asked) if is_searched else []
        for mark, state in named:
            change.marks.setdefault(state, []).append(to_keep(mark))
        missing -= {*wordings, *(mark.id for mark, _ in named)}
        if named or wordings:
            touched.append((row, status, marks))
    for name in missing:
        raise InputError(f"The run has no finding with the id {name!r}. `runs show` lists the ids.")
    return _proposal(run, change, touched)


def _named(
    choices: Choices, row: int, marks: list[Mark], asked: dict[str, State]
) -> list[tuple[Mark, State]]:
    """The row's findings that were asked for, and the earlier dismissals that a restore ends."""
    absent = choices.absent(row, marks)
    named = [(mark, asked[mark.id]) for mark in (*marks, *absent) if mark.id in asked]
    restored = [mark for mark, state in named if state not in SET_ASIDE]
    ended = (
        old
        for old in absent
        if old.id not in asked and any(choices.covers([old], mark) for mark in restored)
    )
    return [*named, *((mark, "open") for mark in ended)]


def _undoing(run: RunRecord, number: int | None) -> Proposal:
    _check_text_is_settled(run)
    undoable = choices_of(run).undoable()
    number = number or max(undoable, default=0)
    if (change := undoable.get(number)) is None:
        raise ConflictError(
            "There is no such choice to undo. It may have been undone, or its text edited."
        )
    touched = list(row_marks(run, None if change.wordings else change.rows))
    return _proposal(run, Change(turn=run.turn + 1, undoes=number), touched)


def _check_text_is_settled(run: RunRecord) -> None:
    """A finding's id goes by its place, so it may name other words once an edit is checked."""
    turns = get_store().turns
    if any(turns.get(run.run_id, n).is_edit for n in range(run.done_turn + 1, run.turn + 1)):
        raise ConflictError("The text is being checked again. Choose once that has ended.")


def _proposal(run: RunRecord, change: Change, touched: Sequence[RowMarks]) -> Proposal:
    before = choices_of(run)
    after = before.after(change)
    changed = 0
    was: list[tuple[str, list[Mark]]] = []
    now: list[tuple[str, list[Mark]]] = []
    for row, status, marks in touched:
        states = list(zip(marks, before.states(row, marks), after.states(row, marks), strict=True))
        moved = [(mark, old, new) for mark, old, new in states if old != new]
        changed += len(moved)
        if any((old in SET_ASIDE) != (new in SET_ASIDE) for _, old, new in moved):
            # Of the findings that stay as they are, one is enough to count the row as flagged.
            others = (mark for mark, old, new in states if old == new and old not in SET_ASIDE)
            standing = list(islice(others, 1))
            was.append((status, [*standing, *(in_state(mark, old) for mark, old, _ in moved)]))
            now.append((status, [*standing, *(in_state(mark, new) for mark, _, new in moved)]))
    change.alters_result = bool(was)
    tally = run.tally
    if tally and was:
        tally = _recounted(run, after, tally_of(was), tally_of(now)).model_dump()
    return Proposal(run, change, tally, changed)


def _recounted(run: RunRecord, after: Choices, old: Tally, new: Tally) -> Tally:
    tally = Tally.model_validate(run.tally)
    keeps_outcome = old.flagged == new.flagged and tally.outcome in (FLAGGED, PARTIAL)
    if run.kind == BATCH or keeps_outcome:
        return _shifted(tally, old, new)
    # The first or the last finding, or a kind's own verdict, may change the result as a whole.
    response = whole_response(run)
    assert response is not None
    return tally_of_one(Filter(run, choices=after).apply(response))


def _shifted(whole: Tally, old: Tally, new: Tally) -> Tally:
    """A run's tally, when that of some of its findings has gone from `old` to `new`."""
    for name in ("findings", "flagged", "dismissed", "no_verdict"):
        setattr(whole, name, whole[name] - old[name] + new[name])
    for name in ("by_type", "by_severity"):
        counts = Counter(whole[name]) + Counter(new[name]) - Counter(old[name])
        setattr(whole, name, dict(counts.most_common()))
    return whole


def needs_analysis(run: RunRecord, proposal: Proposal) -> bool:
    """The first release stored no dismissed finding, so restoring one means finding it again."""
    restored = proposal.change.marks.get("open", [])
    if not restored:
        return False
    rows = {mark.row for mark in restored}
    present = {(row, mark.id) for row, _, marks in row_marks(run, rows) for mark in marks}
    for row in {mark.row for mark in restored if (mark.row, mark.id) not in present}:
        if run.kind == BATCH:
            response = get_store().rows.page(run.run_id, row, row, stale=True).get(row)
        else:
            response = whole_response(run)
        if response and not response.metadata.product_version:
            return True
    return False
