"""The reports `marked` and `diff`, which give the user's own files back with the findings."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from tempfile import TemporaryFile

from fairsense.bias.marking import Audit, marked_file, source_splices
from fairsense.bias.rewrite import edits
from fairsense.documents.formats import Format
from fairsense.documents.marking.diff import byte_splices, unified_diff
from fairsense.documents.pool import parsers
from fairsense.errors import InputError
from fairsense.reports.analysed import Analysed
from fairsense.reports.formats import pieces_of
from fairsense.reports.model import Report
from fairsense.reports.stored_run import StoredRun
from fairsense.reports.terminal import printable
from fairsense.system.isolation import CrashedError

SECONDS = 600
LEFT_OUT = "NOT-MARKED.txt"
_TABLE = "A table comes back with its findings in the formats xlsx and csv."
_BINARY = "application/octet-stream"
_MEDIA_TYPES = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
    "zip": "application/zip",
}


class Marked:
    """One document comes back as a file of its own format, and several as a ZIP archive."""

    # These depend on the files, so `write` sets them before it gives its first piece.
    media_type, suffix, stem = _BINARY, "", ""

    def write(self, report: Report) -> Iterator[bytes]:
        if report.is_single or report.choice.row:
            source = report.sources[0]
            path, data = _marked(report, source, source.at(report.choice.row))
            self._name(f"{path.stem}-marked", path.suffix[1:] or "txt")
            yield data
            return
        if all(source.table for source in report.sources):
            raise InputError(_TABLE)
        self._name(f"{report.stem}-marked", "zip")
        with TemporaryFile() as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                _fill(archive, report)
            file.seek(0)
            yield from pieces_of(file)

    def _name(self, stem: str, suffix: str) -> None:
        self.stem, self.suffix = stem, suffix
        self.media_type = _MEDIA_TYPES.get(suffix.lower(), _BINARY)


def _fill(archive: zipfile.ZipFile, report: Report) -> None:
    left_out, taken = [], {LEFT_OUT}
    for source in report.sources:
        if source.table:
            left_out.append(f"{source.run.title}: {_TABLE}\n")
            continue
        for document in source.documents():
            try:
                path, data = _marked(report, source, document)
            except (InputError, CrashedError) as error:
                left_out.append(f"{document.label}: {error}\n")
                continue
            if document.status == "partial":
                left_out.append(f"{document.label}: checked in part. {' '.join(document.notes)}\n")
            name = str(path) if str(path) not in taken else f"{len(taken)}/{path}"
            taken.add(name)
            archive.writestr(name, data)
    if left_out:
        archive.writestr(LEFT_OUT, "".join(left_out))


def _marked(report: Report, source: StoredRun, document: Analysed) -> tuple[PurePosixPath, bytes]:
    if source.table:
        raise InputError(_TABLE)
    audit = _audit(report, document)
    data, format = source.original(document)
    if not format.can_be_marked:
        raise InputError(
            "Only Word, PDF and text files such as Markdown or HTML can be marked. "
            "Ask for another format, such as html."
        )
    # An archive's names must not lead out of the folder that it is unpacked in.
    steps = re.split(r"[/\\:]", printable(document.file or ""))
    path = PurePosixPath("/".join(it for it in steps if it.strip(". ")) or "text.txt")
    read = source.stored_document(document) if format is Format.PDF else None
    if audit.findings or audit.is_edited or format is Format.DOC:
        data = parsers().call(marked_file, data, format, read, audit, timeout=SECONDS)
    return path.with_suffix(".docx") if format is Format.DOC else path, data


def _audit(report: Report, document: Analysed) -> Audit:
    result = document.response.bias_result
    if result is None or result.text is None:
        raise InputError(" ".join(["It has no bias audit to mark.", *document.notes]))
    return Audit(result.text, report.choice.among(result), document.is_edited)


class Diff:
    """The replacements, as a patch for the files that people edit as text."""

    media_type, suffix = "text/x-diff", "diff"

    def write(self, report: Report) -> Iterator[str | bytes]:
        others, is_patch = [], False
        for source in report.sources:
            row = report.choice.row
            for document in [source.at(row)] if row else source.documents():
                if not (document.response.bias_result and document.result):
                    continue
                audit = _audit(report, document)
                if not (
                    audit.is_edited or any(it.replacement is not None for it in audit.findings)
                ):
                    continue
                if source.table or not (original := source.original(document))[1].is_source:
                    others.append(document)
                    continue
                found = parsers().call(source_splices, *original, audit, timeout=SECONDS)
                name, is_patch = document.file or "text", True
                yield from unified_diff(name, original[0], found, is_alone=report.is_single)
        for document in others:
            # `patch` passes over a remark, but would stop at a diff that it cannot apply.
            yield f"# {printable(document.label)} is not a text file, so no patch can change it.\n"
            if not is_patch:
                text, findings, _ = _audit(report, document)
                found = list(byte_splices(text, edits(text, findings), "utf-8"))
                yield from unified_diff(document.label, text.encode(), found)
