"""A text rewritten with only some of its findings' replacements."""

from fastapi import APIRouter

from api.dependencies import TheRun
from fairsense.bias.rewrite import replaceable, rewrite
from fairsense.contracts.base import Record
from fairsense.contracts.runs import Choice
from fairsense.errors import ConflictError
from fairsense.reports.stored_run import StoredRun

router = APIRouter(tags=["runs"])


class Rewrite(Record):
    text: str
    replaced: int
    """How many findings' replacements were made."""
    left: int
    """How many findings were to be acted on but have no safe replacement."""


@router.post("/v1/runs/{run_id}/rewrite")
def rewrite_run(run: TheRun, request: Choice) -> Rewrite:
    """The audited text with the chosen findings' replacements made. The run is not changed."""
    result = StoredRun(run).at(request.row).response.bias_result
    if result is None or result.text is None:
        raise ConflictError("The run has no bias audit to rewrite.")
    kept = request.among(result)
    text, edits = replaceable(result, kept)
    return Rewrite(text=rewrite(text, edits), replaced=len(edits), left=len(kept) - len(edits))
