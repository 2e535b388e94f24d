"""Tells what a file is: a binary file by its content, a text file by its extension."""

import io
import re
import zipfile
import zlib
from enum import StrEnum
from pathlib import PurePath

from fairsense.documents.text import decode
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    MDX = "mdx"
    HTML = "html"
    RST = "rst"
    ASCIIDOC = "asciidoc"
    LATEX = "latex"
    PDF = "pdf"
    DOCX = "docx"
    DOC = "doc"
    PPTX = "pptx"
    PPT = "ppt"
    ODT = "odt"
    """An OpenDocument text or presentation."""
    RTF = "rtf"
    EMAIL = "email"
    MSG = "msg"
    IMAGE = "image"
    CSV = "csv"
    """Any delimited text."""
    XLSX = "xlsx"
    """Any spreadsheet."""
    JSONL = "jsonl"

    @property
    def is_table(self) -> bool:
        return self in (Format.CSV, Format.XLSX, Format.JSONL)

    @property
    def is_source(self) -> bool:
        """The file is text that people edit as text, with or without markup."""
        return self in _SOURCES

    @property
    def can_be_marked(self) -> bool:
        return self.is_source or self in (Format.DOCX, Format.DOC, Format.PDF)


_SOURCES = (
    *(Format.TEXT, Format.MARKDOWN, Format.MDX, Format.HTML),
    *(Format.RST, Format.ASCIIDOC, Format.LATEX),
)
_BY_SUFFIX = {
    f".{suffix}": kind
    for kind, suffixes in {
        Format.TEXT: "txt text",
        Format.MARKDOWN: "md markdown mdown mkd qmd rmd",
        Format.MDX: "mdx",
        Format.RST: "rst rest",
        Format.ASCIIDOC: "adoc asciidoc",
        Format.LATEX: "tex latex ltx",
        Format.HTML: "html htm xhtml",
        Format.PDF: "pdf",
        Format.DOCX: "docx docm dotx dotm",
        Format.DOC: "doc",
        Format.PPTX: "pptx pptm ppsx potx",
        Format.PPT: "ppt pps",
        Format.ODT: "odt ott odp otp",
        Format.RTF: "rtf",
        Format.EMAIL: "eml mht mhtml",
        Format.MSG: "msg",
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
_OLE_STREAMS = {
    "EncryptedPackage": None,
    "WordDocument": Format.DOC,
    "Workbook": Format.XLSX,
    "Book": Format.XLSX,
    "PowerPoint Document": Format.PPT,
    "__nameid_version1.0": Format.MSG,
    "__properties_version1.0": Format.MSG,
}
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html)\b", re.I)
_SVG = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<svg\b")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,20}\{\\rtf")
_MIME = re.compile(r"(?:(?:[\w-]+:|[ \t]).*\n)*?(?:MIME-Version|Message-ID|Received):", re.I)
_BINARY = (Format.PDF, Format.DOCX, Format.PPTX, Format.PPT, Format.ODT, Format.MSG, Format.IMAGE)
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_HEAD = 8192
_MOST_MEMBERS = 50_000

ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
"""What `zipfile` raises on a damaged archive."""
_DAMAGED = "The file is damaged or cut short. Save or download it again."
LOCKED = "The file is password-protected. Save a copy with no password, and send that."


def sniff(data: bytes, name: str | None) -> Format:
    """Name a file's format, or raise `InputError` with the remedy. Nothing large is unpacked."""
    if data.startswith(b"PK\x03\x04"):
        return _zip_format(data)
    if data.startswith(_OLE):
        return _old_office_format(data)
    if _IMAGE.match(data):
        return Format.IMAGE
    if _PDF.match(data):
        return Format.PDF
    if _RTF.match(data):
        return Format.RTF
    head = decode(data[:_HEAD])
    if len(data) <= _HEAD and not head.strip():
        raise InputError("The file is empty. Send one with text in it.")
    if len(_NOT_TEXT.findall(head)) > 1 + len(head) // 50:
        raise InputError(
            "The file is damaged, or of a type that FairSense does not read. "
            "Send a text, a document, an e-mail, a picture or a table."
        )
    return _text_format(head, PurePath(name or "").suffix.lower())


def _text_format(head: str, suffix: str) -> Format:
    if suffix == ".svg" or (suffix not in SUFFIXES and _SVG.match(head)):
        raise InputError("FairSense does not read SVG drawings. Export it as PNG, and send that.")
    named = Format.JSONL if suffix == ".json" else _BY_SUFFIX.get(suffix)
    if named in (None, Format.DOC, Format.MSG) and _MIME.match(head):
        return Format.EMAIL
    if named in (Format.DOC, Format.RTF):
        # Word opens these, and many programs export a web page or plain text under its extension.
        return Format.HTML if _HTML.match(head) else Format.TEXT
    if named in _BINARY:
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
    except ZIP_DAMAGE:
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
        return Format.PPTX
    if {"mimetype", "content.xml"} <= folders:
        return Format.ODT
    if "[content_types].xml" in folders and b"wordprocessingml" in _content_types(data):
        return Format.DOCX
    raise InputError(
        "The file is a ZIP archive, or a document of a type that FairSense does not read. "
        "Unpack it and send its files, or export it as PDF."
    )


def _content_types(data: bytes) -> bytes:
    """What an Office file says that it holds. Its folders may have any names."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)).open("[Content_Types].xml") as types:
            return types.read(2**16)
    except (KeyError, *ZIP_DAMAGE):
        raise InputError(_DAMAGED) from None


def _old_office_format(data: bytes) -> Format:
    # The container lists a file's own streams before those of anything embedded in it.
    found = {data.find(f"{stream}\0".encode("utf-16-le")): stream for stream in _OLE_STREAMS}
    found.pop(-1, None)
    if not found:
        raise InputError(
            "The file is damaged, or an Office file of a type that FairSense does not read. "
            "Export it as PDF."
        )
    if (format := _OLE_STREAMS[found[min(found)]]) is None:
        raise InputError(LOCKED)
    return format
