"""One analysed document, as reports and pages show it."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fairsense.contracts.runs import Response
from fairsense.kinds import Mark, kind_named
from fairsense.loop.marks import marks_of, outcome_of, result_of
from fairsense.reports.fingerprints import rest_of_sentence
from fairsense.reports.view import View, view_of

DRY_RUN = "This was a dry run, so nothing was analysed."


@dataclass
class Analysed:
    """One text, file or row of a table, with its result."""

    response: Response
    label: str
    """What to call it: the file's name, the row's number or the run's title."""
    file: str | None = None
    row: int | None = None
    """Its place in a batch, from 1."""
    line: int | None = None
    """Where a table's row starts in its file."""
    cells: dict[str, str] = field(default_factory=dict)
    """A table's row, by the user's own columns."""
    number: int | None = None
    """A table's row, as a spreadsheet numbers it."""
    verbatim: bool = False
    """Whether the analysed text is the file's, character for character."""
    is_edited: bool = False
    """Whether a person has edited the text since it was read from the input."""

    @cached_property
    def points(self) -> list[Mark]:
        """The findings that have not been dismissed."""
        return marks_of(self.response)

    @property
    def dismissed(self) -> list[Mark]:
        return self.response.result.dismissed if self.response.result else []

    @cached_property
    def result(self) -> Any:
        """In its kind's own model. None if nothing was analysed."""
        return result_of(self.response)

    @property
    def view(self) -> View:
        return view_of(self.response.workflow_id)

    @property
    def status(self) -> str:
        return self.response.result.status if self.response.result else "failed"

    @property
    def outcome(self) -> str:
        return outcome_of(self.response, [*self.points, *self.dismissed])

    @property
    def notes(self) -> list[str]:
        result = self.response.result
        return [*result.errors, *result.warnings] if result else [DRY_RUN]

    @property
    def fields(self) -> str:
        """As JSON, the fields of a result whose kind has no view to show them."""
        result = self.response.result
        if result and result.model_extra and not kind_named(self.response.workflow_id).view:
            return json.dumps(result.model_extra, ensure_ascii=False)
        return ""

    @property
    def note(self) -> str:
        """For a spreadsheet's cell: all that its other columns leave out."""
        dismissed = (f"Dismissed: {mark.label}." for mark in self.dismissed)
        return " ".join(filter(None, [*self.notes, *dismissed, self.fields]))

    def sentence_of(self, mark: Mark) -> tuple[str, str]:
        """The rest of a finding's sentence, before and after its words."""
        text = self.result.get("text")
        return rest_of_sentence(text, mark.span) if mark.span and text else ("", "")

    @property
    def rewritten(self) -> str | None:
        """The text with the edits and the replacements made, if there are any."""
        result = self.response.bias_result
        if result and (
            self.is_edited or any(f.replacement is not None for f in result.to_act_on())
        ):
            return result.rewritten_text
        return None
