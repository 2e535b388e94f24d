"""A job's files in the blob store. Activities pass references and read the contents from here."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter

from fairsense.contracts.options import Options
from fairsense.contracts.runs import Iteration, Response
from fairsense.contracts.steps import Attempt, Failure, Job, Score
from fairsense.documents.markup.reader import read_source
from fairsense.documents.model import Document
from fairsense.errors import FairSenseError, ToolError, UnavailableError, error_named
from fairsense.kinds import Brief, Piece, Verdict, kind_named
from fairsense.store.access import get_store
from fairsense.store.blobs import missing
from fairsense.store.large_options import LargeOptions
from fairsense.store.packing import pack, unpack

Model = TypeVar("Model", bound=BaseModel)


class Subject(BaseModel):
    """One input: text, or an uploaded file."""

    row: int = 0
    text: str | None = None
    file: str | None = None
    """The blob that holds the file."""
    file_bytes: int | None = None
    name: str | None = None
    """The file's name, as the user gave it."""
    row_name: str | None = None
    """What a row of an inventory calls its system."""
    error: str | None = None
    """Why a batch's row was refused before it could be planned."""


class Order(BaseModel):
    """A job's inputs, and what to do with them."""

    brief: Brief
    subjects: list[Subject]


class Part(BaseModel):
    """The pieces that share an activity: one long document's stretch, or many short rows."""

    brief: Brief
    pieces: list[Piece]


class Results(BaseModel):
    """A job's responses by row, between their assembly and their storing."""

    brief: Brief
    rows: dict[int, Response] = Field(default_factory=dict)
    iterations: list[Iteration] = Field(default_factory=list)


_VERDICTS = TypeAdapter(list[Verdict])


def turn_key(run_id: str, turn: int, name: str) -> str:
    """The key of something that outlives its turn, such as the response."""
    return f"{run_id}/turn-{turn}/{name}"


def erase_work(run_id: str, turn: int) -> None:
    """Drop what the steps of a turn that has ended stored for each other."""
    get_store().blobs.erase(turn_key(run_id, turn, "work"))


class Workspace:
    """Every key starts with the run's id, so erasing a run erases all of this."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._blobs = get_store().blobs
        self._large_options = LargeOptions(self._blobs, job.run_id)
        self._window = "" if job.window is None else f"window-{job.window}/"

    def key(self, name: str, folder: str = "work/") -> str:
        return turn_key(self.job.run_id, self.job.turn, f"{folder}{self._window}{name}")

    def put(self, name: str, data: bytes) -> None:
        """Keep something for a later step of the same job. It is dropped when the turn ends."""
        self._blobs.put(self.key(name), data)

    def get(self, name: str) -> bytes | None:
        data = self._blobs.get(self.key(name))
        # A turn that the first release began has its earlier files outside that folder.
        return self._blobs.get(self.key(name, folder="")) if data is None else data

    def _require(self, name: str) -> bytes:
        if (data := self.get(name)) is None:
            raise missing(self.key(name))
        return data

    def save(self, name: str, value: BaseModel) -> None:
        if isinstance(brief := getattr(value, "brief", None), Brief):
            short = Options.stored(self._large_options.shorten(brief.options.given()))
            value = value.model_copy(update={"brief": brief.model_copy(update={"options": short})})
        self.put(name, value.model_dump_json().encode())

    def load(self, name: str, model: type[Model]) -> Model:
        value = model.model_validate_json(self._require(name))
        if isinstance(brief := getattr(value, "brief", None), Brief):
            brief.options = Options.stored(self._large_options.restore(brief.options.given()))
        return value

    def order(self) -> Order:
        return self.load("order", Order)

    def subject(self, row: int) -> tuple[Subject, Brief]:
        order = self.order()
        return next(subject for subject in order.subjects if subject.row == row), order.brief

    def file(self, subject: Subject) -> bytes:
        return self._blobs.require(subject.file) if subject.file else b""

    def reading_key(self, row: int, brief: Brief, name: str) -> str:
        """A blob key for what was read from a file. Later turns reuse it, unlike `put`'s."""
        options = brief.options.model_dump_json(
            include={"ocr_language", "ocr_confidence", "caption_max_length"}
        )
        return f"{self.job.run_id}/read/{row}-{_digest(options)}{brief.file_version}/{name}"

    def save_document(self, row: int, brief: Brief, document: Document) -> None:
        key = self.reading_key(row, brief, "document")
        self._blobs.put(key, pack(document.model_dump_json().encode()))
        if document.can_retry:
            self.put(f"tried-{row}", b"yes")

    def saved_document(self, row: int, brief: Brief) -> Document | None:
        data = self._blobs.get(self.reading_key(row, brief, "document"))
        return None if data is None else Document.model_validate_json(unpack(data))

    def document(self, subject: Subject, brief: Brief) -> Document | None:
        """A subject's document, or None while its file is unread or a retry has to read it."""
        kind = kind_named(brief.kind)
        if subject.file is None and kind.reads_markup and brief.reads_markup:
            return read_source(subject.text or "").document
        if subject.file is None or kind.takes == "table":
            return Document(text=subject.text or "")
        document = self.saved_document(subject.row, brief)
        if document and document.can_retry and not self.get(f"tried-{subject.row}"):
            turn = get_store().turns.get(self.job.run_id, self.job.turn)
            return None if turn.action == "retry" else document
        return document

    def part(self, attempt: Attempt) -> Part:
        return self.load(f"part-{attempt.part}", Part)

    def save_outputs(self, attempt: Attempt, outputs: Sequence[BaseModel]) -> None:
        """Store one output for each piece of the part, in order."""
        self.put(f"output-{attempt.part}-{attempt.number}", _as_lines(outputs))

    def outputs(self, attempt: Attempt, model: type[Model]) -> list[Model]:
        return _from_lines(self._require(f"output-{attempt.part}-{attempt.number}"), model)

    def save_early_outputs(self, attempt: Attempt, outputs: Sequence[BaseModel]) -> None:
        """Store what is known of each piece so far. It is read only for provisional findings."""
        self.put(f"early-{attempt.part}", _as_lines(outputs))

    def early_outputs(self, attempt: Attempt, model: type[Model]) -> list[Model]:
        return _from_lines(self.get(f"early-{attempt.part}") or b"", model)

    def score(self, attempt: Attempt, evaluator: str, verdicts: list[Verdict]) -> Score:
        """Reduce the pieces' verdicts to one score. If any failed, they are stored."""
        value = sum(verdict.score for verdict in verdicts) / len(verdicts)
        if all(verdict.passed for verdict in verdicts):
            return Score(value=value, passed=True)
        key = self.key(f"verdict-{attempt.part}-{attempt.number}-{evaluator}")
        self._blobs.put(key, _VERDICTS.dump_json(verdicts))
        return Score(value=value, passed=False, stored=key)

    def failed_verdicts(self, keys: Sequence[str], pieces: int) -> list[list[Verdict]]:
        """For each piece, its failed verdicts. Pass `attempt.hints` for the earlier tries'."""
        stored = [_VERDICTS.validate_json(self._blobs.require(key)) for key in keys]
        return [[each[i] for each in stored if not each[i].passed] for i in range(pieces)]

    def results(self) -> Results:
        return self.load("results", Results)

    def save_results(self, results: Results) -> None:
        self.save("results", results)

    def keep_message(self, message: str) -> str:
        """Store a message that quotes the input, and return the key that may enter history."""
        key = self.key(f"message-{_digest(message)}")
        self._blobs.put(key, message.encode(errors="replace"))
        return key

    def message(self, failure: Failure) -> str:
        return self._blobs.require(failure.stored).decode() if failure.stored else failure.message

    def error(self, failure: Failure) -> FairSenseError:
        """Turn a failure back into an error that is not retried again."""
        kind = error_named(failure.type, ToolError)
        return (ToolError if issubclass(kind, UnavailableError) else kind)(self.message(failure))


@dataclass
class Work:
    """What a stage is given: one try at one part."""

    workspace: Workspace
    attempt: Attempt
    brief: Brief
    pieces: list[Piece]
    earlier: list[list[Verdict]]
    """For each piece, the verdicts on its failed tries."""
    outputs: list[Any]
    """At the step `evaluate`, each piece's output."""

    def file(self) -> tuple[bytes, str | None]:
        """The contents and the name of the first piece's file."""
        subject, _ = self.workspace.subject(self.pieces[0].row)
        return self.workspace.file(subject), subject.name

    def secret(self) -> str | None:
        """The request's secret, which is erased when the run ends."""
        return get_store().secrets.get(self.brief.run_id)


def _as_lines(outputs: Sequence[BaseModel]) -> bytes:
    return "\n".join(output.model_dump_json() for output in outputs).encode()


def _from_lines(data: bytes, model: type[Model]) -> list[Model]:
    return [model.model_validate_json(line) for line in data.split(b"\n") if line]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
