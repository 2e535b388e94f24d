"""A run's input as people have edited it, and the choices that follow a text through an edit."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from fairsense.contracts.base import Mark
from fairsense.contracts.runs import BATCH, Recheck, Response
from fairsense.contracts.steps import Job
from fairsense.errors import InputError
from fairsense.kinds import kind_named
from fairsense.loop.marks import marks_of
from fairsense.runs.choices import Choices, choices_of, despite_races, to_keep, wording_id
from fairsense.runs.routing import Entry, check_text, route_file
from fairsense.runs.submissions import load_intake
from fairsense.store.access import get_store
from fairsense.store.choices import Change, Proposal
from fairsense.store.runs import RunRecord
from fairsense.store.turns import TurnRecord
from fairsense.workspace import Subject, Workspace

_NEAR = 60
_MOST_COMPARED = 10_000
_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"[.!?]\s|\n")


def edited_input(run: RunRecord, request: Recheck) -> tuple[int, Entry]:
    """The row that is edited, from 0, and its new input. What cannot be checked is refused."""
    if (request.text is None) == (request.file is None):
        raise InputError("Give either the edited text or the new file.")
    intake, row, kind = load_intake(run.run_id), 0, run.kind
    if kind == BATCH:
        if request.text is None or not request.row or request.row > run.total_rows:
            raise InputError(f"In a batch, give `text` and its `row`, from 1 to {run.total_rows}.")
        row = request.row - 1
        kind = intake.variant(row).kind
    takes = kind_named(kind).takes
    if takes == "request":
        raise InputError(f"{kind} takes no text or file. Start a new run.")
    if request.text is not None:
        if takes != "text":
            raise InputError(f"The run is of a {takes}, so send the new {takes} as a file.")
        check_text(request.text)
        return row, Entry(kind, "", request.text)
    entry = route_file(request.file or b"", request.name or intake.name, kind)
    if entry.kind != kind:
        raise InputError("The new file is of another sort than the run's input. Start a new run.")
    return row, entry


def keep(run_id: str, data: bytes) -> str:
    """Store an edit under a name that its contents give, so that a repeated request adds none."""
    name = hashlib.sha256(data).hexdigest()[:16]
    get_store().blobs.put(_key(run_id, name), data)
    return name


def keep_file(run_id: str, entry: Entry) -> str:
    file = None if entry.data is None else _key(run_id, keep(run_id, entry.data))
    subject = Subject(text=entry.text, file=file, name=entry.name)
    return keep(run_id, subject.model_dump_json().encode())


def _key(run_id: str, name: str) -> str:
    return f"{run_id}/edits/{name}"


def latest_file(subject: Subject, turn: TurnRecord) -> Subject:
    """The input that was sent at the start, or the file that has replaced it."""
    if name := turn.brief.file_version:
        return Subject.model_validate_json(get_store().blobs.require(_key(turn.brief.run_id, name)))
    return subject


def as_edited(subjects: Iterable[Subject], turn: TurnRecord) -> Iterator[Subject]:
    """What a turn analyses."""
    for sent in subjects:
        subject = latest_file(sent, turn)
        if name := turn.texts.get(subject.row):
            text = get_store().blobs.require(_key(turn.brief.run_id, name)).decode()
            subject = subject.model_copy(update={"text": text, "file": None, "error": None})
        yield subject


def recall_gaps(job: Job, turn: TurnRecord, row: int, response: Response) -> None:
    """What could not be read from a file is missing from the edited text too."""
    subjects = load_intake(job.run_id).subjects
    if subjects and response.result and (subject := latest_file(subjects[row], turn)).file:
        document = Workspace(job).document(subject, turn.brief)
        if document and document.gaps:
            response.result.doubt(document.gaps)


def carry_choices(job: Job, row: int, before: Response, after: Response) -> None:
    """If a row's text has changed, move its choices to the findings that still have those words."""
    if _text(before) == _text(after) or not _text(after):
        return

    def write(run: RunRecord) -> None:
        choices = choices_of(run)
        if not any((it.turn, it.edited_row) == (job.turn, row) for it in choices.changes):
            change = _carried(choices, job.turn, row, before, after)
            get_store().choices.add(Proposal(run, change, run.tally))

    despite_races(get_store().runs.get(job.run_id), write)


def _carried(choices: Choices, turn: int, row: int, before: Response, after: Response) -> Change:
    old = marks_of(before, row)
    old += choices.absent(row, old)
    states = dict(zip((mark.id for mark in old), choices.states(row, old), strict=True))
    change = Change(turn=turn, edited_row=row)
    for earlier, later in paired(old, _text(before), marks_of(after, row), _text(after)):
        if states[earlier.id] != choices.of_wording(later).state:
            change.marks.setdefault(states[earlier.id], []).append(to_keep(later))
    return change


def _text(response: Response) -> str:
    text = response.result.get("text") if response.result else None
    return text if isinstance(text, str) else ""


def paired(
    old: list[Mark], old_text: str, new: list[Mark], new_text: str
) -> Iterator[tuple[Mark, Mark]]:
    """Match findings of the same wording, one to one, by the words around them."""
    sides: defaultdict[str, tuple[dict[int, Mark], dict[int, Mark]]] = defaultdict(lambda: ({}, {}))
    around: dict[int, frozenset[str]] = {}
    for side, (marks, text) in enumerate(((old, old_text), (new, new_text))):
        for mark in sorted(marks, key=lambda mark: mark.span or (0, 0)):
            sides[wording_id(mark)][side][len(around)] = mark
            around[len(around)] = _words_around(mark, text)
    for earlier, later in sides.values():
        unchanged = defaultdict(list)
        for index in reversed(later):
            unchanged[around[index]].append(index)
        for index in list(earlier):
            if same := unchanged[around[index]]:
                yield earlier.pop(index), later.pop(same.pop())
        pairs = list(zip(earlier, later, strict=False))
        if len(earlier) * len(later) <= _MOST_COMPARED:
            pairs = sorted(
                product(earlier, later), key=lambda it: -len(around[it[0]] & around[it[1]])
            )
        for first, second in pairs:
            if first in earlier and second in later:
                yield earlier.pop(first), later.pop(second)


def _words_around(mark: Mark, text: str) -> frozenset[str]:
    """The words of the finding's own sentence, or as many of them as are near."""
    start, end = mark.span or (0, 0)
    before = _SENTENCE_END.split(text[max(start - _NEAR, 0) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + _NEAR])[0]
    return frozenset(_WORD.findall(f"{before} {after}".casefold()))
