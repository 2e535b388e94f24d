"""Finds the passages of a text that are not English."""

from collections.abc import Sequence

from fairsense.bias.splitting import Span


def foreign(text: str, spans: Sequence[Span]) -> list[Span]:
    """Those of the sentences that are mostly in another script."""
    return [
        (start, end)
        for start, end in spans
        if sum(ord(c) > 0x2FF and c.isalpha() for c in text[start:end]) * 2 > end - start
    ]
