"""A new type of tool, with its own Protocol, setting, activity and queue."""

import re
from typing import Protocol

from pydantic import BaseModel

from activities.tool import tool
from fairsense import plugins
from fairsense.contracts.steps import Attempt
from fairsense.settings import SettingsGroup, read_settings
from fairsense.workspace import Workspace


class Sentiment(Protocol):
    def score(self, text: str) -> float:
        """From -1, cold, to 1, warm."""


class SentimentSettings(SettingsGroup):
    sentiment_tool: str = "words"  # FAIRSENSE_SENTIMENT_TOOL


class Warmth(BaseModel):
    score: float


class WordList:
    def score(self, text: str) -> float:
        warm = len(re.findall(r"(?i)\b(welcome|support|together|thank)", text))
        cold = len(re.findall(r"(?i)\b(must|never|forbidden|penalt)", text))
        return (warm - cold) / max(warm + cold, 1)


@tool("sentiment.score", queue="sentiment", seconds=60)
def score(attempt: Attempt) -> None:
    scorer: Sentiment = plugins.create("sentiment", read_settings(SentimentSettings).sentiment_tool)
    workspace = Workspace(attempt.job)
    pieces = workspace.part(attempt).pieces
    workspace.save_outputs(attempt, [Warmth(score=scorer.score(piece.text)) for piece in pieces])
