"""Turns bytes into text, and tidies its characters and line ends."""

import re

import chardet

# What editors and spreadsheets save. Each further Latin code page makes short English texts
# come out wrong: "£30" becomes "Ł30" once cp1250 may be chosen.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030", "big5"),
)
LINE = re.compile(r"[^\n]*\n|[^\n]+")
"""A line with its end. Unlike `str.splitlines`, this breaks at nothing but a line feed."""


def encoding_of(data: bytes) -> str:
    guesses = chardet.detect_all(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, prefer_superset=True
    )
    # Left to settle a tie, chardet prefers letters to signs, and reads "£30" as Cyrillic.
    found = max(guesses, key=lambda it: (it["confidence"], it["encoding"] == "Windows-1252"))
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """Decode a text file, without its byte order mark. Line ends stay as they are."""
    return data.decode(encoding_of(data), errors="replace").lstrip("\ufeff")


def with_whole_characters(text: str) -> str:
    """Join the halves of surrogate pairs, and replace a lone half, which UTF-8 cannot hold."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
