"""Carries what was found in each piece, and what could not be judged, to the whole document."""

import hashlib
from collections.abc import Sequence

from fairsense.bias.listing import place_in_words
from fairsense.contracts.bias import BiasResult, Detection, Finding
from fairsense.documents.addresses import is_in_address
from fairsense.documents.model import Document, Span, overlapping
from fairsense.errors import InputError
from fairsense.kinds import Brief, Piece

_NOT_ENGLISH = (
    "not in English, so the keyless detector cannot judge it. An LLM provider can: "
    "set FAIRSENSE_LLM_PROVIDER."
)


def is_exact(finding: Finding, text: str) -> bool:
    return text[finding.start_char : finding.end_char] == finding.text_span


def placed(
    document: Document, pieces: Sequence[Piece], outputs: Sequence[Detection], brief: Brief
) -> list[Finding]:
    """The findings, with their ids and their places in the whole document."""
    findings = []
    for piece, output in zip(pieces, outputs, strict=True):
        for found in output.findings:
            shift = piece.start if found.text_span else 0
            start, end = found.start_char + shift, found.end_char + shift
            name = f"{piece.row}:{start}:{end}:{found.type}:{found.visual_element}"
            name = hashlib.sha256(name.encode()).hexdigest()[: 12 if brief.batch else 8]
            finding = found.model_copy(update={"id": name, "start_char": start, "end_char": end})
            is_name = found.text_span and is_in_address(document.text, start, end)
            if is_exact(finding, document.text) and not is_name:
                findings.append(finding)
    quoted = [finding for finding in findings if finding.text_span]
    places = document.places([(finding.start_char, finding.end_char) for finding in quoted])
    for finding, place in zip(quoted, places, strict=True):
        for name, value in place:
            if value not in (None, "text"):
                setattr(finding, name, value)
    return findings


def _is_within(ignored: list[Span], text: str, start: int, end: int) -> bool:
    """Whether every letter of a stretch is ignored."""
    edges = [start, *(at for span in overlapping(ignored, start, end) for at in span), end]
    outside = "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    return not any(map(str.isalpha, outside))


def warn_of_unjudged(
    result: BiasResult,
    document: Document,
    pieces: Sequence[Piece],
    outputs: Sequence[Detection],
    ignored: list[Span],
) -> None:
    spans = [
        (piece.start + start, piece.start + end)
        for piece, output in zip(pieces, outputs, strict=True)
        for start, end in output.unjudged
    ]
    spans = [span for span in spans if not _is_within(ignored, document.text, *span)]
    if not spans:
        return
    letters = sum(sum(map(str.isalpha, document.text[start:end])) for start, end in spans)
    found = any(output.findings for output in outputs)
    if not found and letters * 2 > sum(map(str.isalpha, document.text)):
        raise InputError(f"The text is {_NOT_ENGLISH}")
    where = dict.fromkeys(filter(None, map(place_in_words, document.places(spans[:10]))))
    more = ", …" if len(spans) > 10 else ""
    at = f" ({', '.join(where)}{more})" if where else ""
    result.doubt([f"Some of the text{at} is {_NOT_ENGLISH}"])
