"""Reads a run's input, results and choices from the store, for reports and pages."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PureWindowsPath

from fairsense.contracts.runs import BATCH, Response
from fairsense.contracts.steps import Job
from fairsense.documents.formats import Format, sniff
from fairsense.documents.markup.plain import is_verbatim
from fairsense.documents.model import Document
from fairsense.documents.tables.model import Table
from fairsense.errors import NotFoundError
from fairsense.kinds import Brief, Mark
from fairsense.loop.assembly import failed_response
from fairsense.loop.marks import all_marks
from fairsense.reports.analysed import Analysed
from fairsense.reports.table_rows import TableRows
from fairsense.runs.batching import brief_for
from fairsense.runs.choices import Choices, choices_of
from fairsense.runs.edits import latest_file
from fairsense.runs.lifecycle import approval_of
from fairsense.runs.pages import all_rows, rows_of
from fairsense.runs.results import load_response
from fairsense.runs.submissions import Intake, load_intake, load_original, load_table
from fairsense.store.access import get_store
from fairsense.store.blobs import missing
from fairsense.store.runs import RunRecord
from fairsense.store.turns import TurnRecord
from fairsense.workspace import Subject, Workspace


class StoredRun:
    """One run, read from the store."""

    def __init__(self, run: RunRecord) -> None:
        self.run = run
        self.is_batch = run.kind == BATCH

    @cached_property
    def intake(self) -> Intake:
        return load_intake(self.run.run_id)

    @cached_property
    def table(self) -> Table | None:
        is_table = self.is_batch and self.intake.column is not None
        return load_table(self.run.run_id) if is_table else None

    @cached_property
    def rows(self) -> TableRows | None:
        return TableRows(self.table, self.intake.column or 0) if self.table else None

    @property
    def what_was_read(self) -> dict[str, str]:
        """The sheets and the column of a table, where there was any choice."""
        read = {}
        if table := self.table:
            if len(table.sheets) > 1:
                read["Sheet read"] = ", ".join(table.sheet_rows)
            if others := [name for name in table.sheets if name not in table.sheet_rows]:
                read["Not read"] = ", ".join(others)
            text = table.header[self.intake.column or 0]
            read["Column read"] = "all that describe the row" if self.intake.whole_rows else text
        elif not self.is_batch and self.brief.options.sheet:
            read["Sheet read"] = self.brief.options.sheet
        return read

    @cached_property
    def turn(self) -> TurnRecord:
        """The turn that gave the latest result."""
        return get_store().turns.get(self.run.run_id, self.run.result_turn or 1)

    @property
    def brief(self) -> Brief:
        return self.turn.brief

    @cached_property
    def choices(self) -> Choices:
        return choices_of(self.run)

    def subject(self, row: int) -> Subject:
        """The latest text or file that was sent for a row, from 0. A table has none."""
        return latest_file(self.intake.subjects[row], self.turn)

    @property
    def stem(self) -> str:
        """What to name a download after: the input's file, or else the first words of the title."""
        name = self.subject(0).name if self.brief.file_version else self.intake.name
        if name and (self.table or self.run.total_rows == 1):
            return PureWindowsPath(name).stem  # this takes either kind of slash
        return "-".join(re.findall(r"\w+", self.run.title)[:6]) or "fairsense"

    @property
    def kinds(self) -> set[str]:
        return {each.kind for each in self.intake.variants} if self.is_batch else {self.run.kind}

    @property
    def warnings(self) -> list[str]:
        """What was left out or assumed when a table was read."""
        return self.intake.warnings if self.is_batch else []

    @property
    def notices(self) -> list[str]:
        """What a reader must know about the run as a whole."""
        run, notices = self.run, list(self.warnings)
        if run.error and self.is_batch:
            notices.insert(0, run.error)
        if run.status == "waiting_review":
            notices.append("This result has not been reviewed yet.")
        elif approval := approval_of(run):
            notices.append(str(approval))
        return notices

    @cached_property
    def _response(self) -> Response:
        run = self.run
        response = load_response(run)
        if response is None:
            return failed_response(self.brief, run.error or "It has no result.", self.intake.name)
        if run.error and response.result:
            response.result.warnings.append(
                f"This is an earlier result. The last refinement did not finish: {run.error}"
            )
        return response

    def documents(self) -> Iterator[Analysed]:
        """In input order, with only a page of a batch's results in memory."""
        for row, response in enumerate(all_rows(self.run) if self.is_batch else [self._response]):
            yield self._document(row, response)

    def at(self, row: int | None) -> Analysed:
        """A single run's document, or one row of a batch, from 1."""
        if not self.is_batch:
            return self._document(0, self._response)
        if row and (found := rows_of(self.run, row - 1, 1)):
            return self._document(row - 1, found[0])
        raise NotFoundError("The batch has no result for that row. Give `row`, from 1.")

    def _document(self, row: int, response: Response) -> Analysed:
        is_edited = row in self.turn.texts
        if (table := self.table) and (rows := self.rows):
            cells = dict(zip(table.header, table.rows[row], strict=True))
            file, line = self.intake.name, table.lines[row]
            label = rows.label(row)
            title = label.title(response.metadata.row_name)
            return Analysed(
                response, title, file, row + 1, line, cells, label.number, is_edited=is_edited
            )
        subject = self.subject(row)
        return Analysed(
            response,
            subject.name or (f"Item {row + 1}" if self.is_batch else self.run.title),
            subject.name,
            row + 1 if self.is_batch else None,
            verbatim=subject.text is not None and is_verbatim(subject.text) and not is_edited,
            is_edited=is_edited,
        )

    def original(self, document: Analysed) -> tuple[bytes, Format]:
        """The file as it was sent, for a document that is not a table's row."""
        subject = self.subject((document.row or 1) - 1)
        if subject.file:
            data = get_store().blobs.require(subject.file)
            return data, sniff(data, subject.name)
        sent = None if self.brief.file_version else load_original(self.run.run_id, subject.row)
        return sent or (subject.text or "").encode(), Format.TEXT

    def stored_document(self, document: Analysed) -> Document:
        """What was read from a document's file."""
        row, brief = (document.row or 1) - 1, self.brief
        if self.is_batch:
            brief = brief_for(self.turn, self.intake.variants[self.intake.variant_of[row]])
        workspace = Workspace(Job(run_id=self.run.run_id, kind=self.run.kind, turn=1))
        if (stored := workspace.saved_document(row, brief)) is None:
            raise missing(workspace.reading_key(row, brief, "document"))
        return stored

    def marks(self) -> Iterator[tuple[str, list[Mark]]]:
        """Each document's status and marks, in order. A row that was never reached has failed."""
        if not self.is_batch:
            document = self.at(None)
            yield document.status, all_marks(document.response)
            return
        done = 0
        if not self.brief.options.dry_run:
            for row, status, marks in get_store().rows.marks(self.run.run_id):
                yield from [("failed", [])] * (row - done)
                yield status, self.choices.marked(row, marks)
                done = row + 1
        yield from [("failed", [])] * (self.run.total_rows - done)
