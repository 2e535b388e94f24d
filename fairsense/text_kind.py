"""The short way to write a kind of analysis: one method that remarks on a stretch of text."""

import hashlib
from abc import abstractmethod
from collections.abc import Awaitable, Iterable, Sequence
from typing import ClassVar

from pydantic import BaseModel, Field, JsonValue

from fairsense.bias.splitting import split
from fairsense.contracts.base import Result, Severity
from fairsense.contracts.runs import PluginResult
from fairsense.documents.model import Document
from fairsense.errors import InputError
from fairsense.kinds import Brief, Kind, Mark, Piece, Split, Verdict

PACK = 32
PROMPT_TOKENS = 750


class Remark(BaseModel):
    """One thing found. Offsets count from the start of the text that `analyse` was given."""

    start: int = Field(ge=0)
    end: int = Field(ge=0)
    message: str
    type: str = ""
    severity: Severity = "low"
    data: dict[str, JsonValue] = Field(default_factory=dict)


class Remarks(BaseModel):
    remarks: list[Remark]


class TextKind(Kind[Remarks]):
    """Needs no steps and no activity: the loop runs `analyse` as one, on `queue`."""

    output = Remarks
    queue: ClassVar[str] = "models"
    """`llm` for a kind that waits on the network, or a name of its own."""
    piece_length: ClassVar[int] = 4000

    @abstractmethod
    def analyse(
        self, text: str, brief: Brief, earlier: Sequence[Verdict]
    ) -> Iterable[Remark] | Awaitable[Iterable[Remark]]:
        """Remark on one piece. `earlier` holds the verdicts on its failed tries.

        It may be `async`; a plain method runs in a thread.
        """

    def uses_llm(self, brief: Brief) -> bool:
        return self.prompt is not None

    def admit(self, brief: Brief) -> None:
        if self.uses_llm(brief) and not brief.has_llm:
            raise InputError(f"{brief.kind} needs an LLM. Set FAIRSENSE_LLM_PROVIDER.")

    def plan(self, document: Document, brief: Brief) -> Split:
        text = document.text
        pieces = [Piece(start=a, text=text[a:b]) for a, b in split(text, self.piece_length)]
        pieces = [piece for piece in pieces if piece.text.strip()]
        reason = f"{len(text):,} characters in {len(pieces)} part{'s' * (len(pieces) > 1)}."
        if not self.uses_llm(brief):
            return Split(pieces, reason, pack=PACK)
        tokens = len(text.encode()) // 4 + PROMPT_TOKENS * len(pieces)
        return Split(pieces, reason, llm_calls=len(pieces), llm_tokens=tokens)

    def check(self, piece: Piece, output: Remarks, brief: Brief) -> Verdict:
        if all(_is_within(remark, piece) for remark in output.remarks):
            return Verdict()
        return Verdict(score=0, passed=False, feedback="A remark lay outside the text.")

    def assemble(
        self, document: Document, pieces: Sequence[Piece], outputs: Sequence[Remarks], brief: Brief
    ) -> Result:
        dismissed = {mark.id for mark in brief.dismissed}
        findings = (
            _finding(remark, piece)
            for piece, output in zip(pieces, outputs, strict=True)
            for remark in sorted(output.remarks, key=lambda remark: remark.start)
            if _is_within(remark, piece)
        )
        kept = [finding for finding in findings if finding["id"] not in dismissed]
        return PluginResult.model_validate({"findings": kept})

    def marks(self, result: Result) -> list[Mark]:
        return [
            Mark(
                id=finding["id"],
                label=f'"{finding["text_span"]}": {finding["message"]}',
                type=finding["type"],
                severity=finding["severity"],
                span=(finding["start_char"], finding["end_char"]),
            )
            for finding in result["findings"]
        ]


def _is_within(remark: Remark, piece: Piece) -> bool:
    return remark.start <= remark.end <= len(piece.text)


def _finding(remark: Remark, piece: Piece) -> dict[str, JsonValue]:
    start, end = piece.start + remark.start, piece.start + remark.end
    return {
        "id": hashlib.sha256(f"{piece.row}:{start}:{end}:{remark.type}".encode()).hexdigest()[:12],
        "text_span": piece.text[remark.start : remark.end],
        "start_char": start,
        "end_char": end,
        **remark.model_dump(exclude={"start", "end"}),
    }
