"""Puts finished runs in the store with results of a test's choosing, without analysing anything."""

import re

from fairsense.bias.kind import BiasText
from fairsense.contracts.base import ResultMetadata
from fairsense.contracts.bias import Detection, Finding
from fairsense.contracts.options import Options
from fairsense.contracts.steps import Job
from fairsense.documents.model import Document
from fairsense.documents.tables.model import Table
from fairsense.kinds import Brief, Piece
from fairsense.loop.assembly import failed_response, response_with
from fairsense.loop.marks import marks_of
from fairsense.runs.results import write_response
from fairsense.runs.routing import Entry
from fairsense.runs.submissions import Submission, accept
from fairsense.store.access import get_store
from fairsense.store.turns import Ending

PLANTED = {
    "young": ("age", "high", None),
    "salesman": ("gender", "medium", "salesperson"),
    "man\npower": ("gender", "low", "staffing"),
}


def audited(text, row=0, reason="It leaves some people out.", partial=None):
    """The response to an audit that found the planted words. Blank text fails."""
    brief = Brief(run_id="stored", tenant="default", kind="bias_text", batch=True)
    if not text.strip():
        return failed_response(brief, "The row's text is blank.")
    findings = [
        Finding(
            type=PLANTED[found[0]][0],
            severity=PLANTED[found[0]][1],
            harm="exclusion" if found[0] == "young" else "wording",
            replacement=PLANTED[found[0]][2],
            text_span=found[0],
            start_char=found.start(),
            end_char=found.end(),
            explanation=reason,
            suggestion="Describe the work, and not the person who does it.",
            confidence=0.9,
            source="planted",
        )
        for found in re.finditer("|".join(PLANTED), text)
    ]
    detection = Detection(findings=findings, versions={"rules": "r-1"})
    result = BiasText().assemble(Document(text=text), [Piece(row=row)], [detection], brief)
    if partial:
        result.status, result.warnings = "partial", [partial]
    made = ResultMetadata(run_id="stored", product_version="1.0", versions=result.metadata.versions)
    return response_with(result, "bias_text", made)


def _finish(run, error, result_turn=1):
    ending = Ending("completed", "", {"result_turn": result_turn})
    if error:
        ending = Ending("failed", error, {"result_turn": result_turn}, "ToolError")
    return get_store().turns.finish(run.run_id, 1, [], ending)


def single(response, name="advert.txt", error=None, kind="bias_text", **options):
    entry = Entry(kind, "", "text", name=name)
    run = accept(Submission("default", [entry], Options(**options)))
    if response:
        write_response(Job(run_id=run.run_id, kind=kind), response)
    return _finish(run, error, 1 if response else None)


def table(
    header, rows, responses=None, error=None, kind="bias_text", name="adverts.csv", **options
):
    """A batch whose text is its last column. With fewer responses than rows, it stopped early."""
    made = Table(header, rows, list(range(2, len(rows) + 2)), warnings=["A title was skipped."])
    entries, options = [Entry(kind, "", name=name)], Options(**options)
    run = accept(Submission("default", entries, options, True, made, len(header) - 1))
    if responses is None:
        responses = [audited(cells[-1], row) for row, cells in enumerate(rows)]
    done = [(row, each, marks_of(each, row)) for row, each in enumerate(responses) if each]
    for first in range(0, len(done), 2000):
        get_store().rows.save(run.run_id, done[first : first + 2000])
    return _finish(run, error)
