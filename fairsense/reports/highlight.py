"""Marks findings in their text, as HTML that is safe to put in any page."""

from collections.abc import Iterator, Sequence
from html import escape

from fairsense.contracts.bias import BiasType, Finding

COLOURS: dict[BiasType, str] = {
    "gender": "#a53c75",
    "age": "#915b02",
    "racial": "#af3d34",
    "disability": "#1f68bc",
    "socioeconomic": "#047e39",
    "religion": "#6a55b8",
    "sexual_orientation": "#097689",
    "nationality": "#706d00",
    "appearance": "#057a6d",
}
"""Of each type's cards on a page, and of its frames on a picture."""
_TINTS: dict[BiasType, str] = {
    "gender": "#ffd6e7",
    "age": "#ffe2b8",
    "racial": "#ffcfc7",
    "disability": "#cfe3ff",
    "socioeconomic": "#cdeed6",
    "religion": "#e3d7ff",
    "sexual_orientation": "#c9f0ef",
    "nationality": "#f5efa9",
    "appearance": "#e6ddd1",
}


def stretches(text: str, findings: Sequence[Finding]) -> Iterator[tuple[str, Finding | None]]:
    """The whole text in order, each stretch with the finding that it is, if any."""
    at = 0
    for finding in findings:
        if finding.text_span and finding.start_char >= at:
            yield text[at : finding.start_char], None
            yield finding.text_span, finding
            at = finding.end_char
    yield text[at:], None


def highlight(text: str, findings: Sequence[Finding]) -> str:
    body = "".join(
        _mark(finding) if finding else escape(words) for words, finding in stretches(text, findings)
    )
    return f'<div class="fairsense-text" style="white-space:pre-wrap">{body}</div>'


def _mark(finding: Finding) -> str:
    title = escape(f"{finding.type}, {finding.severity}: {finding.explanation}")
    return (
        f'<mark class="bias-{finding.type}" title="{title}" '
        f'style="background:{_TINTS[finding.type]};color:#111">{escape(finding.text_span)}</mark>'
    )
