"""A kind of analysis with its own result and steps, built on the sentiment tool."""

from collections.abc import Sequence
from statistics import fmean

from fairsense.bias.splitting import split
from fairsense.contracts.base import Result
from fairsense.contracts.steps import Attempt
from fairsense.documents.model import Document
from fairsense.kinds import Brief, Kind, Piece, Split
from fairsense_example import sentiment
from fairsense_example.sentiment import Warmth
from workflows.context import Context
from workflows.steps import Steps


class ToneResult(Result):
    warmth: float


class Tone(Kind[Warmth]):
    output = Warmth

    def plan(self, document: Document, brief: Brief) -> Split:
        pieces = [Piece(start=a, text=document.text[a:b]) for a, b in split(document.text, 2000)]
        return Split(pieces, "Scored for warmth.", pack=64)

    def assemble(
        self, document: Document, pieces: Sequence[Piece], outputs: Sequence[Warmth], brief: Brief
    ) -> ToneResult:
        return ToneResult(warmth=fmean(output.score for output in outputs))


class ToneSteps(Steps):
    async def execute(self, context: Context, attempt: Attempt) -> None:
        await context.call(sentiment.score, attempt, f"Score {context.name_of(attempt)}")
