"""Keeps users' text from becoming a formula in a spreadsheet."""

import re

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*(?:[eE][+-]?\d+)?%?")


def safe_cell(value: object) -> str:
    """A value as CSV text. An apostrophe goes before anything that Excel would evaluate."""
    text = "" if value is None else str(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
