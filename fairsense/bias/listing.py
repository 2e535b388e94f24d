"""How findings are listed: in what order, and with what words for their places."""

from collections.abc import Sequence

from fairsense.contracts.bias import HARMS, Finding
from fairsense.documents.model import Place


def gravest_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (*HARMS, None).index(finding.harm))


def place_of(finding: Finding) -> str:
    if finding.evidence_source in ("caption", "visual"):
        return "in the caption" if finding.evidence_source == "caption" else "in the picture"
    return place_in_words(finding)


def place_in_words(place: Finding | Place) -> str:
    """Such as `line 3`, `page 2`, `footnote, under “Leave”` or `slide 4 “Hiring”, notes`."""
    heading = f"“{place.heading}”" if place.heading else ""
    if place.part == "attachment":
        return f"attachment {heading}, page {place.page}" if place.page else f"attachment {heading}"
    if place.part and place.page:
        slide = f"slide {place.page} {heading}".strip()
        return slide if place.part == "slide" else f"{slide}, {place.part}"
    if place.part:
        return f"{place.part}, under {heading}" if heading else place.part
    if place.page:
        return f"page {place.page}"
    return f"line {place.line}" if place.line else ""
