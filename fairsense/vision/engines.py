"""What an OCR engine or a captioner must do, and what they return.

Each is created with no arguments, and creating one is cheap. `prepare` runs in the worker;
`read` and `describe` run in a child process, on another instance, which may keep its model loaded.
"""

import math
from dataclasses import dataclass
from typing import Protocol

from PIL.Image import Image

from fairsense.errors import ToolError


class ModelError(ToolError):
    """A model cannot be fetched, loaded or used. The message names the remedy."""


class NotDownloadedError(ModelError):
    """The model is not on this machine yet, and downloading was not asked for."""


@dataclass(frozen=True)
class Word:
    """`x` and `y` are its centre in pixels. Its width runs along its line."""

    text: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Line:
    """Words that stand in a row."""

    words: tuple[Word, ...]
    confidence: float
    angle: float = 0
    """The direction of reading, in radians clockwise from left-to-right."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def turned(x: float, y: float, angle: float) -> tuple[float, float]:
    """A point, turned clockwise about the origin."""
    cos, sin = math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos


class OcrEngine(Protocol):
    def prepare(self, download: bool) -> str:
        """Find the model, fetching it if allowed, and return its name. Or raise `ModelError`."""

    def read(self, picture: Image, language: str | None) -> list[Line]:
        """The lines of an RGB picture, in any order."""


class Captioner(Protocol):
    def prepare(self, download: bool) -> str:
        """Find the model, fetching it if allowed, and return its name. Or raise `ModelError`."""

    def describe(self, picture: Image, characters: int) -> str:
        """Say what an RGB picture shows, in about that many characters at most."""
