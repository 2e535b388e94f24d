"""Chooses the kind of analysis for an input, and refuses at once what cannot be analysed."""

import base64
import binascii
import re
from dataclasses import dataclass, field
from functools import cache

from fairsense.contracts.options import Options
from fairsense.documents.formats import Format, sniff
from fairsense.documents.limits import check_length
from fairsense.documents.tables.detect import looks_like_table
from fairsense.documents.text import decode
from fairsense.errors import InputError
from fairsense.kinds import kind_named, kind_names
from fairsense.settings import get_settings

_ALIASES = {"text": "bias_text", "csv": "risk"}
_DATA_URL = re.compile(r"\s*data:[\w.+/-]*(?:;[\w=.-]+)*;base64,")
# How PNG, JPEG, GIF, WebP, BMP, TIFF, HEIC, PDF and ZIP files begin, in base64.
_ENCODED_FILE = re.compile(
    r"\s*(?=iVBOR|/9j/|R0lGOD|UklGR|Qk|SUkq|TU0A|AAAA|JVBER|UEsDB)[A-Za-z0-9+/\r\n]{40,}={0,2}\s*"
)


@dataclass
class Entry:
    """One input and its kind. It holds text, or a file that has yet to be read."""

    kind: str
    reason: str
    text: str | None = None
    data: bytes | None = None
    name: str | None = None
    options: Options = field(default_factory=Options)
    error: str | None = None
    original: bytes | None = None
    """The uploaded file, where the text or table that was read from it cannot stand for it."""


def kind_asked(input_type: str | None) -> str | None:
    if input_type is None:
        return None
    asked = _ALIASES.get(input_type, input_type)
    if takes(asked) == "request":
        raise InputError(
            f"The input_type {asked} takes a request. POST it to /v1/runs as an object."
        )
    return asked


@cache
def takes(asked: str | None) -> str | None:
    """What sort of input the request says that it holds."""
    if asked is None:
        return None
    if asked not in (*kind_names(), *_ALIASES, "image"):
        raise InputError(
            f"There is no kind or input_type {asked!r}. Choose from: {', '.join(kind_names())}."
        )
    return "picture" if asked == "image" else kind_named(_ALIASES.get(asked, asked)).takes


def route_text(content: str, input_type: str | None, tables_are_risks: bool = False) -> Entry:
    """Route a JSON request's content: text, or a file as base64 or a data URL."""
    asked = kind_asked(input_type)
    prefix = _DATA_URL.match(content)
    if prefix or takes(asked) == "picture" or _ENCODED_FILE.fullmatch(content):
        try:
            encoded = "".join(content[prefix.end() if prefix else 0 :].split())
            data = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except (binascii.Error, ValueError):
            raise InputError(
                "The content is not valid base64 or a data URL. Send a picture as one."
            ) from None
        return route_file(data, None, input_type)
    if takes(asked) == "table":
        return route_file(content.encode(errors="replace"), None, input_type)
    check_text(content)
    if asked is None and tables_are_risks and looks_like_table(content):
        return Entry(
            "risk", "An untyped table with a header is an inventory of AI systems.", content
        )
    return Entry(asked or "bias_text", _reason(asked, "text"), content)


def route_file(data: bytes, name: str | None, input_type: str | None) -> Entry:
    asked, found = kind_asked(input_type), sniff(data, name)
    if asked and takes(asked) == "table":
        if not (found.is_table or found is Format.TEXT):
            raise InputError(f"{asked} needs a table. Send CSV, TSV, XLSX or JSON Lines.")
        return Entry(asked, _reason(asked, "a table"), data=data, name=name)
    if found is Format.IMAGE:
        kind = _picture_kind(asked)
        return Entry(
            kind, _reason(kind if kind == asked else None, "a picture"), data=data, name=name
        )
    if takes(asked) == "picture":
        raise InputError("The file is not a picture. Send PNG, JPEG, WebP, GIF, BMP, TIFF or HEIC.")
    if found is Format.CSV and asked is None:
        return Entry("risk", "An untyped .csv is an inventory of AI systems.", data=data, name=name)
    kind = asked or "bias_text"
    reads_tables = kind_named(kind).reads_tables
    if found in (Format.XLSX, Format.JSONL) and not reads_tables:
        raise InputError(
            "The file is a table. Send it to /v1/batch/upload, to have each row analysed."
        )
    if found is Format.TEXT or (found is Format.CSV and not reads_tables):
        check_text(text := decode(data))
        original = None if text.encode() == data else data
        return Entry(kind, _reason(asked, "text"), text, name=name, original=original)
    return Entry(kind, _reason(asked, f"a {found.upper()} file"), data=data, name=name)


def _picture_kind(asked: str | None) -> str:
    if asked in (None, "image", "bias_text"):
        settings = get_settings()
        vlm = settings.llm_provider != "local" and settings.image_analysis_mode == "vlm"
        return "bias_image_vlm" if vlm else "bias_image"
    if kind_named(asked or "").reads_tables:
        raise InputError(f"{asked} needs a description in words or a table, not a picture.")
    return asked or ""


def _reason(asked: str | None, what: str) -> str:
    return f"The request asked for {asked}." if asked else f"The input is {what}."


def check_text(text: str) -> None:
    check_length(len(text))
    if not text.strip(" \t\r\n\ufeff\u200b").strip():
        raise InputError("The text is blank. Send some text to analyse.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"The text has half of a surrogate pair at offset {error.start}. Send whole characters."
        ) from None
