"""Tells what a file is: a binary file by its content, a text file by its extension."""

import io
import re
import zipfile
from enum import StrEnum
from pathlib import PurePath

from fairsense.documents.text import decode
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    PDF = "pdf"
    DOCX = "docx"
    IMAGE = "image"
    CSV = "csv"
    """Any delimited text."""
    XLSX = "xlsx"
    """Any spreadsheet."""
    JSONL = "jsonl"

    @property
    def is_table(self) -> bool:
        return self in (Format.CSV, Format.XLSX, Format.JSONL)


_BY_SUFFIX = {
    f".{suffix}": kind
    for kind, suffixes in {
        Format.TEXT: "txt text",
        Format.MARKDOWN: "md markdown mdown mdx",
        Format.HTML: "html htm xhtml",
        Format.PDF: "pdf",
        Format.DOCX: "docx docm dotx",
        Format.IMAGE: "png jpg jpeg jfif gif webp bmp tif tiff heic heif avif",
        Format.CSV: "csv tsv tab psv",
        Format.XLSX: "xlsx xlsm xlsb xls ods",
        Format.JSONL: "jsonl ndjson",
    }.items()
    for suffix in suffixes.split()
}
SUFFIXES = frozenset(_BY_SUFFIX)
"""The extensions to pick up in a folder, in lower case."""

_PDF = re.compile(rb"%PDF-|.{1,4096}?%PDF-\d\.\d\s.{0,1024}?\d\s+\d+\s+obj\b", re.S)
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,16}[\0-\x08\x80-\xff]|RIFF....WEBP|II[*+]\0|MM\0[*+]"
    rb"|BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0|\0...ftyp(?:he[iv][cxms]|m[is]f1|avi[fs])",
    re.S,
)
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html)\b", re.I)
_SVG = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<svg\b")
_MIME = re.compile(r"^Content-Type: *(?:multipart|text)/", re.I | re.M)
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_HEAD = 8192
_MOST_MEMBERS = 50_000

_SAVE_AS = "Save it as PDF or .docx, and send that."
_DAMAGED = "The file is damaged or cut short. Save or download it again."
LOCKED = "The file is password-protected. Save a copy with no password, and send that."


def sniff(data: bytes, name: str | None) -> Format:
    """Name a file's format, or raise `InputError` with the remedy. Nothing is unpacked."""
    if data.startswith(b"PK\x03\x04"):
        return _zip_format(data)
    if data.startswith(_OLE):
        return _old_office_format(data)
    if _IMAGE.match(data):
        return Format.IMAGE
    if _PDF.match(data):
        return Format.PDF
    head = decode(data[:_HEAD])
    if len(data) <= _HEAD and not head.strip():
        raise InputError("The file is empty. Send one with text in it.")
    if len(_NOT_TEXT.findall(head)) > 1 + len(head) // 50:
        raise InputError(
            "The file is damaged, or of a type that FairSense does not read. "
            "Send text, Markdown, HTML, PDF, .docx, a picture or a table."
        )
    return _text_format(head, PurePath(name or "").suffix.lower())


def _text_format(head: str, suffix: str) -> Format:
    if head.startswith("{\\rtf"):
        raise InputError(f"FairSense does not read RTF files. {_SAVE_AS}")
    if suffix == ".svg" or (suffix not in SUFFIXES and _SVG.match(head)):
        raise InputError("FairSense does not read SVG drawings. Export it as PNG, and send that.")
    if suffix in (".eml", ".mht", ".mhtml", ".doc") and _MIME.search(head):
        raise InputError(f"FairSense does not read e-mail or web archive files. {_SAVE_AS}")
    named = Format.JSONL if suffix == ".json" else _BY_SUFFIX.get(suffix)
    if named in (Format.PDF, Format.DOCX, Format.IMAGE):
        # Most often an error page saved by a failed download, which must not pass as clean.
        raise InputError(
            f"The file is named {suffix} but holds plain text. "
            "Save or download it again, or name it .txt to have that text read."
        )
    if named in (None, Format.XLSX) and _HTML.match(head):
        return Format.HTML
    # Many programs export delimited text under a spreadsheet's extension.
    return Format.CSV if named is Format.XLSX else named or Format.TEXT


def _zip_format(data: bytes) -> Format:
    if data.count(b"PK\x01\x02") > _MOST_MEMBERS:
        raise LimitError(f"The file packs more than {_MOST_MEMBERS:,} others. Send one document.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(_DAMAGED) from None
    limit = get_settings().max_unpacked_mb
    if sum(member.file_size for member in members) > limit * 2**20:
        raise LimitError(
            f"The file unpacks to more than the limit of {limit:g} MB. "
            "Split it, or raise FAIRSENSE_MAX_UNPACKED_MB."
        )
    if any(member.flag_bits & 1 for member in members):
        raise InputError(LOCKED)
    folders = {member.filename.replace("\\", "/").split("/")[0].lower() for member in members}
    if "word" in folders:
        return Format.DOCX
    if "xl" in folders or b"opendocument.spreadsheet" in data[:200]:
        return Format.XLSX
    if "ppt" in folders:
        raise InputError("FairSense does not read PowerPoint files. Export it as PDF.")
    if "mimetype" in folders:
        raise InputError(f"FairSense does not read OpenDocument text or EPUB files. {_SAVE_AS}")
    raise InputError(
        "The file is a ZIP archive, or a document of a type that FairSense does not read. "
        "Unpack it and send its files, or export it as PDF."
    )


def _old_office_format(data: bytes) -> Format:
    # The container lists a file's own streams before those of anything embedded in it.
    streams = ("EncryptedPackage", "WordDocument", "Workbook", "Book", "PowerPoint Document")
    found = {data.find(f"{stream}\0".encode("utf-16-le")): stream for stream in streams}
    found.pop(-1, None)
    first = found[min(found)] if found else None
    if first == "EncryptedPackage":
        raise InputError(LOCKED)
    if first in ("Workbook", "Book"):
        return Format.XLSX
    raise InputError(f"FairSense does not read old Office files, such as .doc or .ppt. {_SAVE_AS}")
