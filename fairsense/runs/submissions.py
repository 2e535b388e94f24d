"""Turns a request into a stored run. Starting its workflow is the API's next step."""

import hashlib
import json
import re
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter

from fairsense import plugins
from fairsense.contracts.base import Request
from fairsense.contracts.options import Options
from fairsense.contracts.runs import BATCH, BLANK_ROW
from fairsense.documents.tables.model import Table
from fairsense.errors import InputError, LimitError
from fairsense.kinds import Brief, check_extra, check_options, kind_named, kind_names
from fairsense.llm.prompts import resolve
from fairsense.llm.provider import endpoint
from fairsense.runs import webhooks
from fairsense.runs.routing import Entry, takes
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from fairsense.store.responses import intake_key
from fairsense.store.runs import RunRecord, check_same_request
from fairsense.store.turns import TurnRecord
from fairsense.telemetry.signals import run_started
from fairsense.workspace import Subject

TITLE_LENGTH = 80
_CELL_ERROR = re.compile(r"#[A-Z][A-Z/0]+[?!]?")
_TABLE = TypeAdapter(Table)


@dataclass
class Submission:
    """A request that has been routed: one entry, a batch of them, or a table and its column."""

    tenant: str
    entries: list[Entry]
    """For a table, one entry that gives the kind and the file's name."""
    options: Options
    batch: bool = False
    table: Table | None = None
    column: int = 0
    whole_rows: bool = False
    """The kind reads all of a row, and `column` is only the one that pages show."""
    title: str | None = None
    secret: str | None = field(default=None, repr=False)
    """Stored encrypted until the run ends."""
    idempotency_key: str | None = None
    run_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    request: Request | None = None
    """For a kind that takes a request, what its entry's text holds."""


def from_request(
    tenant: str, name: str, given: Request | dict[str, Any], options: Options, key: str | None
) -> Submission:
    """A submission for a kind that takes a request."""
    if takes(name) != "request" or (model := (kind := kind_named(name)).request) is None:
        raise InputError(f"{name} takes no request, so give `input` as a string, or send a file.")
    check_options(options, [name])
    request = model.checked(given) if isinstance(given, dict) else given
    accepted = kind.accept(request, options)
    entry = Entry(name, "", accepted.input.model_dump_json())
    return Submission(
        tenant,
        [entry],
        accepted.options,
        title=accepted.title or kind.title or name,
        secret=accepted.secret,
        idempotency_key=key,
        request=accepted.input,
    )


def takes_secret(kind: str) -> bool:
    """Only a kind that takes a request can be given one."""
    return kind in kind_names() and kind_named(kind).takes == "request"


class Variant(BaseModel):
    """A kind and options that some of a batch's rows share."""

    kind: str
    reason: str
    options: dict[str, Any]
    prompt: str | None


class Intake(BaseModel):
    """A run's input, as stored."""

    subjects: list[Subject] = Field(default_factory=list)
    variants: list[Variant] = Field(default_factory=list)
    variant_of: dict[int, int] = Field(default_factory=dict)
    name: str | None = None
    column: int | None = None
    """Set when the rows are those of the stored table."""
    whole_rows: bool = False
    warnings: list[str] = Field(default_factory=list)

    def variant(self, row: int) -> Variant:
        return self.variants[self.variant_of.get(row, 0)]

    def rows(self, run_id: str) -> Iterator[Subject]:
        yield from self.subjects
        if self.column is not None:
            table = load_table(run_id)
            kind = kind_named(self.variants[0].kind)
            names = kind.row_names(table, self.column)
            of_column = (cells[self.column] for cells in table.rows)
            for row, text in enumerate(kind.row_texts(table) if self.whole_rows else of_column):
                error, name = (
                    table.errors.get(row) or _why_unusable(text),
                    names[row] if names else None,
                )
                yield Subject(row=row, text=text, row_name=name or None, error=error)


def _why_unusable(text: str) -> str | None:
    """Refuse a row with no words, such as the 0 or the error that a stray formula leaves."""
    if not text.strip():
        return BLANK_ROW
    if _CELL_ERROR.fullmatch(text.strip()) or not any(map(str.isalpha, text)):
        return "The row's text has no words. If its cell is a formula, save it as text."
    return None


def load_intake(run_id: str) -> Intake:
    return Intake.model_validate_json(get_store().blobs.require(intake_key(run_id)))


def load_original(run_id: str, row: int = 0) -> bytes | None:
    """An uploaded workbook, or a text file that is not plain UTF-8."""
    return get_store().blobs.get(f"{run_id}/original/{row}")


def load_table(run_id: str) -> Table:
    return _TABLE.validate_json(get_store().blobs.require(f"{run_id}/table"))


def pin(brief: Brief) -> Brief:
    """Fix the model and the prompt version. Once fixed, only an option changes them."""
    kind, options = kind_named(brief.kind), brief.options
    prompt = options.prompt or brief.prompt or kind.prompt
    pinned = {"model": options.llm_model or brief.model, "prompt": prompt and resolve(prompt)}
    brief = brief.model_copy(update=pinned)
    kind.admit(brief)
    return brief


def accept(submission: Submission) -> RunRecord:
    """Store the run, or return the earlier one that has the same idempotency key."""
    store, settings, key = get_store(), get_settings(), submission.idempotency_key or None
    if earlier := store.runs.with_key(submission.tenant, key):
        check_same_request(_is_same(submission, earlier))
        return earlier
    if submission.table and not submission.table.rows:
        raise InputError("The table has a header but no rows.")
    webhooks.admit(submission.options.callback_url, submission.tenant)
    run_id, first, now = submission.run_id, submission.entries[0], time.time()
    brief = Brief(
        run_id=run_id,
        tenant=submission.tenant,
        kind=first.kind,
        reason=first.reason,
        options=submission.options,
        provider=settings.llm_provider,
        endpoint=endpoint(),
        model=None if settings.llm_provider == "local" else settings.llm_model_name,
        batch=submission.batch,
        reads_markup=True,
    )
    if submission.request is None:
        check_options(submission.options, {entry.kind for entry in submission.entries})
    brief = brief if submission.batch else pin(brief)
    record = RunRecord(
        run_id=run_id,
        tenant=submission.tenant,
        idempotency_key=key,
        body_hash=_fingerprint(submission, submission.options) if key else "",
        kind=BATCH if submission.batch else first.kind,
        title=title_of(submission),
        created_at=now,
        updated_at=now,
        total_rows=len(submission.table.rows if submission.table else submission.entries),
    )
    turn = TurnRecord(action="start", brief=brief, review=submission.options.review)
    with store.uploads.receiving(run_id):
        _keep_input(submission, brief)
        stored = store.runs.add(record, turn.model_dump_json())
    if stored is record:
        run_started(run_id, record.kind)
    else:
        check_same_request(_is_same(submission, stored))
    return stored


def _keep_input(submission: Submission, brief: Brief) -> None:
    store, run_id, table = get_store(), brief.run_id, submission.table
    intake = Intake(name=submission.entries[0].name)
    if submission.batch:
        intake.variants, intake.variant_of = _variants(submission.entries, brief)
    for row, entry in enumerate(submission.entries):
        if entry.original:
            store.blobs.put(f"{run_id}/original/{row}", entry.original)
        if table is None:
            file = None if entry.data is None else f"{run_id}/input/{row}"
            if file:
                store.blobs.put(file, entry.data or b"")
            subject = Subject(
                row=row, text=entry.text, file=file, name=entry.name, error=entry.error
            )
            subject.file_bytes = None if entry.data is None else len(entry.data)
            intake.subjects.append(subject)
    if table:
        intake.column, intake.warnings = submission.column, table.warnings
        intake.whole_rows = submission.whole_rows
        store.blobs.put(f"{run_id}/table", _TABLE.dump_json(table))
    if submission.secret:
        store.secrets.put(run_id, submission.secret)
    store.blobs.put(intake_key(run_id), intake.model_dump_json().encode())


def _variants(entries: list[Entry], brief: Brief) -> tuple[list[Variant], dict[int, int]]:
    """Group a batch's rows by kind and options. Each group costs a workflow, and much checking."""
    # Callers often give each item its id in `extra`, which only a plugin can read.
    unread = set() if plugins.installed() else {"extra"}
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row, entry in enumerate(entries):
        check_extra(entry.options)
        own = entry.options.model_dump_json(exclude_unset=True, exclude=unread)
        groups[entry.kind, own].append(row)
    shared_bytes = len(brief.options.model_dump_json(exclude_unset=True))
    if len(groups) * shared_bytes > (limit := get_settings().max_upload_mb) * 2**20:
        raise LimitError(
            f"The batch's options, counted once for each of its {len(groups):,} sets of item "
            f"options, pass the limit of {limit:g} MB. Give more items the same options, or raise "
            "FAIRSENSE_MAX_UPLOAD_MB."
        )
    variants = [
        _variant(entries[rows[0]], json.loads(own), brief) for (_, own), rows in groups.items()
    ]
    return variants, {row: index for index, rows in enumerate(groups.values()) for row in rows}


def _variant(entry: Entry, own: dict[str, Any], brief: Brief) -> Variant:
    options = Options.model_validate(brief.options.given() | own)
    check_options(options, [entry.kind], own)
    pinned = pin(brief.model_copy(update={"kind": entry.kind, "options": options}))
    return Variant(kind=entry.kind, reason=entry.reason, options=own, prompt=pinned.prompt)


def title_of(submission: Submission) -> str:
    first = submission.entries[0]
    count = f"{len(submission.entries):,} items" if submission.batch else None
    first_line = (first.text or "")[:500].strip().partition("\n")[0]
    title = submission.title or first.name or count or first_line or first.kind
    title = " ".join("".join(c if c.isprintable() else " " for c in title).split())
    return title if len(title) <= TITLE_LENGTH else f"{title[: TITLE_LENGTH - 1]}…"


def _is_same(submission: Submission, earlier: RunRecord) -> bool:
    """Options are compared by value, so that one added in an upgrade changes nothing."""
    options = get_store().turns.get(earlier.run_id, 1).brief.options
    if options.model_dump() != submission.options.model_dump():
        return False
    if (request := submission.request) and earlier.kind == submission.entries[0].kind:
        [subject] = load_intake(earlier.run_id).subjects
        return request.stored(subject.text or "").model_dump() == request.model_dump()
    return _fingerprint(submission, options) == earlier.body_hash


def _fingerprint(submission: Submission, options: Options) -> str:
    digest = hashlib.sha256(repr((submission.batch, submission.column)).encode())
    digest.update(options.model_dump_json(exclude_unset=True).encode())
    if submission.table:
        later_fields = {"sheets", "sheet_rows", "extra_header_lines"}
        digest.update(_TABLE.dump_json(submission.table, exclude=later_fields))
    for entry in submission.entries:
        own = entry.options.model_dump(exclude_unset=True)
        digest.update(ascii((entry.kind, entry.text, entry.name, entry.error, own)).encode())
        digest.update(entry.data or b"")
    return digest.hexdigest()
