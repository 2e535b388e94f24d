"""Reads the findings of a run that is still going, from what its steps have stored so far.

Nothing is stored or sent for this, so it costs nothing unless someone asks.
"""

from bisect import bisect_right
from collections.abc import Callable
from itertools import count
from pkgutil import resolve_name

from pydantic import BaseModel

from fairsense.contracts.provisional import Provisional, ProvisionalFinding
from fairsense.contracts.runs import BATCH
from fairsense.contracts.steps import Attempt, Job
from fairsense.documents.model import Document, joined, overlapping
from fairsense.errors import InputError, ToolError
from fairsense.kinds import Brief, Mark, Piece, kind_named
from fairsense.loop.marks import marks_in
from fairsense.loop.planning import Planned
from fairsense.store.runs import RunRecord
from fairsense.workspace import Workspace

PARTS_A_PAGE = 32

FirstLook = Callable[[Piece, Brief], BaseModel]


def provisional_of(run: RunRecord, first_part: int) -> Provisional:
    """A batch has its finished rows instead, and a run that is being refined its last result."""
    if run.status != "running" or run.result_turn or run.kind == BATCH:
        return Provisional()
    kind = kind_named(run.kind)
    if kind.takes != "text" or kind.first_look is None:
        return Provisional()
    workspace = Workspace(Job(run_id=run.run_id, kind=run.kind, turn=run.done_turn + 1))
    try:
        return _page(workspace, first_part, resolve_name(kind.first_look))
    except (ToolError, InputError):
        # The run is not planned yet, has just ended, or is about to be refused.
        return Provisional(next_part=first_part)


def _page(workspace: Workspace, first_part: int, first_look: FirstLook) -> Provisional:
    planned = workspace.load("sheet", Planned)
    brief, kind = planned.brief, kind_named(planned.brief.kind)
    numbers = range(first_part, min(first_part + PARTS_A_PAGE, planned.parts))
    if not numbers or brief.options.dry_run:
        return Provisional()
    analysed: list[tuple[Piece, BaseModel]] = []
    ruled: list[tuple[Piece, BaseModel]] = []
    starts, finished = [], set()
    for number in numbers:
        attempt = Attempt(job=workspace.job, part=number)
        pieces = workspace.part(attempt).pieces
        starts.append(pieces[0].start)
        try:
            outputs = workspace.outputs(attempt, kind.output)
            finished.add(number)
        except ToolError:  # it has no output yet
            outputs = workspace.early_outputs(attempt, kind.output)
            ruled += [(piece, first_look(piece, brief)) for piece in pieces]
        analysed += zip(pieces, outputs, strict=False)

    document = workspace.document(workspace.subject(0)[0], brief)
    assert document is not None
    findings: list[ProvisionalFinding] = []
    for basis, found in (("analysis", analysed), ("rule", ruled)):
        taken = joined([finding.span for finding in findings if finding.span])
        for mark in _marks(found, document, brief):
            if not (mark.span and overlapping(taken, *mark.span)):
                part = numbers[bisect_right(starts, mark.span[0]) - 1] if mark.span else first_part
                findings.append(ProvisionalFinding(**dict(mark), part=part, basis=basis))
    waiting = next(number for number in count(first_part) if number not in finished)
    return Provisional(findings=findings, next_part=waiting if waiting < planned.parts else None)


def _marks(found: list[tuple[Piece, BaseModel]], document: Document, brief: Brief) -> list[Mark]:
    if not found:
        return []
    pieces, outputs = zip(*found, strict=True)
    return marks_in(kind_named(brief.kind).assemble(document, pieces, outputs, brief), brief.kind)
