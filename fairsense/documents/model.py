"""A document: text, and where each stretch of it stands in the user's own file."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from pydantic import BaseModel, Field

from fairsense.contracts.bias import Box, EvidenceSource

LINE_END = re.compile(r"\r\n?|\n")


class Place(BaseModel):
    """Where a span stands. Lines, columns and pages count from 1."""

    line: int | None = None
    column: int | None = None
    page: int | None = None
    box: Box | None = None
    evidence_source: EvidenceSource = "text"


class Document(BaseModel):
    text: str
    warnings: list[str] = Field(default_factory=list)
    gaps: list[str] = Field(default_factory=list)
    """What could not be read, a sentence each. A result with gaps is `partial`."""

    def places(self, spans: Sequence[tuple[int, int]]) -> list[Place]:
        starts = [0, *(match.end() for match in LINE_END.finditer(self.text))]
        lines = [bisect_right(starts, start) for start, _ in spans]
        return [
            Place(line=line, column=start - starts[line - 1] + 1)
            for line, (start, _) in zip(lines, spans, strict=True)
        ]
