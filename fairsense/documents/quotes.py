"""Finds an LLM's quote in the text. Models miscount offsets, so they are never asked for any."""

import re
import unicodedata

from fairsense.documents.model import Span

_ALIKE = ("'’‘ʼ`\"“”„«»", "-‐‑‒–—−")
_GAP = "[\\s\u200b]+"
_INVISIBLE = "[\u00ad\u200b\ufeff]"
_WRAPPING = " \t\r\n'’‘\"“”«».,;:…"
# Scripts that put no space between words have no word boundary to respect.
_WORD = "[^\\W_\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"


def locate(quote: str, text: str) -> list[Span]:
    """Every place where the quote stands as whole words, whatever its quote marks and spacing."""
    for wanted in dict.fromkeys((quote.strip(), quote.strip(_WRAPPING))):
        if not wanted or len(wanted) > 2 * len(text):
            continue
        for find in (_exact, _alike, _alike_in_any_case):
            if spans := [span for span in find(wanted, text) if _is_whole(text, *span)]:
                return spans
    return []


def _exact(quote: str, text: str) -> list[Span]:
    # Plain words need no pattern, unless the text may also hold them spaced or spelt otherwise.
    if " ".join(text.split()).count(quote) != text.count(quote) or not _is_plain(quote):
        return []
    spans, start = [], text.find(quote)
    while start >= 0:
        spans.append((start, start + len(quote)))
        start = text.find(quote, start + len(quote))
    return spans


def _is_plain(quote: str) -> bool:
    return quote.isascii() and quote.replace(" ", "").isalnum()


def _alike(quote: str, text: str, flags: int = 0) -> list[Span]:
    words = unicodedata.normalize("NFC", quote).split()
    # A set of characters between every two letters is slow to compile, and few texts need it.
    between = f"{_INVISIBLE}?" if re.search(_INVISIBLE, text) else ""
    pattern = _GAP.join(between.join(map(_character, word)) for word in words)
    return [match.span() for match in re.finditer(pattern, text, flags)]


def _alike_in_any_case(quote: str, text: str) -> list[Span]:
    return _alike(quote, text, re.IGNORECASE)


def _character(character: str) -> str:
    for group in _ALIKE:
        if character in group:
            return f"[{re.escape(group)}]"
    decomposed = unicodedata.normalize("NFD", character)
    if decomposed != character:
        return f"(?:{re.escape(character)}|{re.escape(decomposed)})"
    return re.escape(character)


def _is_whole(text: str, start: int, end: int) -> bool:
    inside = re.compile(_WORD * 2)
    return not ((start and inside.match(text, start - 1)) or inside.match(text, end - 1))
