"""Puts a bias audit's findings into the file that was audited."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from fairsense.bias.rewrite import differences, edits, rewrite
from fairsense.contracts.bias import Finding
from fairsense.contracts.display import in_words
from fairsense.documents.formats import Format
from fairsense.documents.marking.diff import Splice
from fairsense.documents.marking.edits import Edit, Markable, Note
from fairsense.documents.marking.pdf import PdfFile
from fairsense.documents.marking.source import SourceFile
from fairsense.documents.marking.word import WordDocument
from fairsense.documents.model import Document
from fairsense.documents.office.libreoffice import convert
from fairsense.errors import InputError

# Leaving a finding out changes the repairs near it, so the rest are checked again, this often.
_ROUNDS = 6


class Changes(NamedTuple):
    edits: list[Edit]
    findings: list[Finding]
    """Those whose replacements the edits make."""


def safe_changes(file: Markable, findings: Sequence[Finding]) -> Changes:
    """A replacement is made with all its repairs, or not at all."""
    kept = [each for each in findings if each.replacement is not None and each.text_span]
    kept.sort(key=attrgetter("start_char"))
    for _ in range(_ROUNDS):
        wanted = edits(file.text, kept)
        if not (unsafe := file.unsafe(wanted)):
            return Changes(wanted, kept)
        causes = {index for edit in unsafe for index in _causes(edit, kept)}
        kept = [each for index, each in enumerate(kept) if index not in causes]
    return Changes([], [])


def _causes(edit: Edit, findings: list[Finding]) -> range:
    """The indexes of the findings that an edit overlaps, or else of the nearest."""
    first = bisect_right(findings, edit.start, key=attrgetter("end_char"))
    last = bisect_left(findings, edit.end, key=attrgetter("start_char"))
    if first < last:
        return range(first, last)
    nearest = min(
        range(max(first - 1, 0), min(first + 1, len(findings))),
        key=lambda at: max(findings[at].start_char - edit.end, edit.start - findings[at].end_char),
    )
    return range(nearest, nearest + 1)


class Audit(NamedTuple):
    text: str
    findings: list[Finding]
    """Those to act on."""
    is_edited: bool
    """A person has edited the text, so it is no longer the file's."""


def marked_file(data: bytes, format: Format, read: Document | None, audit: Audit) -> bytes:
    """A PDF needs what the audit `read` from it, since that may have taken OCR."""
    if format is Format.DOC:
        data = convert(data, format)
    file: Markable
    if read:
        file = PdfFile(data, read)
    else:
        file = SourceFile(data, format) if format.is_source else WordDocument(data)
    if audit.is_edited:
        return file.marked(*_with_edits(file, audit))
    check_same_text(file, audit.text)
    return marked(file, audit.findings)


def source_splices(data: bytes, format: Format, audit: Audit) -> list[Splice]:
    file = SourceFile(data, format)
    if audit.is_edited:
        return file.splices(_with_edits(file, audit)[0])
    check_same_text(file, audit.text)
    return file.splices(safe_changes(file, audit.findings).edits)


def _with_edits(file: Markable, audit: Audit) -> tuple[list[Edit], list[Note]]:
    """What turns the file into the edited and rewritten text. No edit is dropped in silence."""
    final = rewrite(audit.text, audit.findings)
    if "\r\n" in file.text and "\r" not in final:  # a browser's text box drops carriage returns
        final = final.replace("\n", "\r\n")
    wanted = differences(file.text, final)
    if isinstance(file, SourceFile):
        if misfit := file.first_misfit(wanted):
            near = " ".join(file.text[max(misfit.start - 30, 0) : misfit.end + 30].split())
            raise InputError(
                f"The edit near “{near[:200]}” would break the file's markup or encoding. Copy "
                "the text instead, or make that edit in the file itself."
            )
        return wanted, []
    unsafe = file.unsafe(wanted)
    notes = [_edit_note(file.text, edit) for edit in unsafe]
    back = differences(audit.text, file.text)
    for finding in filter(attrgetter("text_span"), audit.findings):
        start = min(_moved(finding.start_char, back), len(file.text) - 1)
        notes.append(Note(start, max(_moved(finding.end_char, back), start + 1), _note(finding)))
    return sorted(set(wanted) - set(unsafe)), sorted(notes)


def _moved(offset: int, edits: list[Edit]) -> int:
    """Where an offset stands after the edits. One inside an edit goes to that edit's start."""
    earlier = edits[: bisect_left(edits, offset, key=attrgetter("start"))]
    if earlier and earlier[-1].end > offset:
        offset = earlier.pop().start
    return offset + sum(len(new) - (end - start) for start, end, new in earlier)


def _edit_note(text: str, edit: Edit) -> Note:
    old, new = text[edit.start : edit.end].strip(), edit.new.strip()
    said = f"Change “{old}” to “{new}”." if old else f"Add “{new}” after this."
    if not new:
        said = f"Delete “{old}”." if old else "Change the spacing here."
    start = edit.start if old else max(edit.start - 1, 0)
    return Note(start, max(edit.end, start + 1), said)


def check_same_text(file: Markable, audited: str) -> None:
    """The findings' offsets hold only in the very text that was audited."""
    if file.text != audited:
        raise InputError(
            "The file has changed since its audit, or another release of FairSense read it. "
            "Analyse it again."
        )


def marked(file: Markable, findings: Sequence[Finding]) -> bytes:
    notes = [Note(it.start_char, it.end_char, _note(it)) for it in findings if it.text_span]
    return file.marked(safe_changes(file, findings).edits, notes)


def _note(finding: Finding) -> str:
    kind = in_words(finding.type)
    lines = [f"{kind} bias, {finding.severity} severity.", finding.explanation]
    return "\n".join([*lines, f"Try: {finding.suggestion}"])
