"""What a run has found so far, before it has a result."""

from typing import Literal

from pydantic import Field

from fairsense.contracts.base import Mark, Record


class ProvisionalFinding(Mark):
    """A finding that the result may still change or leave out."""

    provisional: Literal[True] = True
    part: int
    """The part of the text that holds it, from 0."""
    basis: Literal["rule", "analysis"]
    """A rule hit in a part that is still being analysed, or an LLM's unchecked finding."""


class Provisional(Record):
    """The findings so far in some of a run's parts. An empty list never means a clean text."""

    findings: list[ProvisionalFinding] = Field(default_factory=list)
    next_part: int | None = None
    """Where to ask from next: the first part not yet analysed. Null when no more will come."""
