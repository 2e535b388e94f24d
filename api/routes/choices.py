"""Accepting, dismissing and restoring findings. These take effect at once, and take no turn."""

from typing import Annotated

from fastapi import APIRouter, Query

from api.dependencies import IdempotencyKey, TheRun
from fairsense.contracts.choices import Choose, Chosen, Undo, Wordings
from fairsense.runs import choosing
from fairsense.runs.wordings import wordings_of

router = APIRouter(prefix="/v1/runs/{run_id}", tags=["runs"])


@router.post("/choices")
def choose_findings(run: TheRun, request: Choose, key: IdempotencyKey = None) -> Chosen:
    """Store a choice. The run's result, tally, reports and corrected file follow it at once."""
    return choosing.choose(run, request, key)


@router.post("/choices/undo")
def undo_choice(run: TheRun, request: Undo | None = None, key: IdempotencyKey = None) -> Chosen:
    """Take back a choice, leaving those made before and after it."""
    return choosing.undo(run, request or Undo(), key)


@router.get("/wordings")
def list_wordings(
    run: TheRun,
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
) -> Wordings:
    """The findings grouped by wording, the commonest first. A choice takes a wording's id."""
    found = wordings_of(run)
    return Wordings(wordings=found[offset : offset + limit], total=len(found))
