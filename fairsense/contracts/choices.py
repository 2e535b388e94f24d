"""What people decide about a run's findings, as it is on the wire."""

from pydantic import ConfigDict, Field

from fairsense.contracts.base import Record, Request
from fairsense.contracts.runs import MOST_DISMISSED, Tally


class Choose(Request):
    """Each list holds ids of findings, or of wordings to decide all their findings at once."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"dismiss": ["f3a91c07"]}]})

    accept: list[str] = Field(default_factory=list, max_length=MOST_DISMISSED)
    dismiss: list[str] = Field(default_factory=list, max_length=MOST_DISMISSED)
    restore: list[str] = Field(default_factory=list, max_length=MOST_DISMISSED)
    """These become undecided again."""
    only_accepted: bool | None = None
    """Whether rewritten texts and corrected files make the accepted changes alone."""
    baseline: bool = False
    """A baseline made these dismissals, so reports do not credit them to a person."""
    row: int | None = Field(None, ge=1, le=2**31)
    """The row of a batch that holds the findings, from 1. It spares a search of every row."""


class Undo(Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"revision": 3}]})

    revision: int | None = Field(None, ge=1, le=2**31)
    """The `revision` that the choice was answered with. Default: the latest that still holds."""


class Chosen(Record):
    """The answer to a choice, or to its undoing."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"revision": 3, "changed": 1, "tally": {"findings": 2}}]}
    )

    revision: int
    changed: int
    """How many findings are now in another state."""
    tally: Tally | None


class Wording(Record):
    """The findings of a run that have the same type and words, whatever their case and spacing."""

    id: str
    label: str
    type: str
    findings: int = 0
    """Dismissed ones included."""
    accepted: int = 0
    dismissed: int = 0
    rows: int = 0
    """How many documents have it."""
    first_row: int
    """From 1."""


class Wordings(Record):
    model_config = ConfigDict(json_schema_extra={"examples": [{"wordings": [], "total": 0}]})

    wordings: list[Wording]
    total: int
