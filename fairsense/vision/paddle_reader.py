"""Finds lines of writing at any size and angle, and reads each the right way up."""

import math
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import cv2
import numpy as np
from loky import cpu_count
from numpy.typing import NDArray
from PIL.Image import Image

from fairsense.vision.engines import Line, Word, turned

Pixels = NDArray[Any]

FEWEST_PIXELS, MOST_PIXELS, TILE_PIXELS = 0.4e6, 1.2e6, 2.5e6
NARROWEST, WIDEST, TILE_OVERLAP = 800, 4000, 160
SMALL_PRINT = 13
"""A line this low, as the detector sees it, hints at smaller print that it has missed."""
SURE = 0.93
LINE_HEIGHT = 48
LONGEST_LINE = 60
"""In line heights. The recogniser squeezes anything longer."""


@dataclass(frozen=True)
class Strip:
    """A turned rectangle round one line of writing."""

    x: float
    y: float
    length: float
    height: float
    angle: float

    def turn(self, quarters: int) -> "Strip":
        length, height = (self.height, self.length) if quarters % 2 else (self.length, self.height)
        return Strip(self.x, self.y, length, height, self.angle + quarters * math.pi / 2)

    def facing(self, angle: float) -> "Strip":
        """The same strip, read in the direction nearest to `angle` that its shape allows."""
        quarters = (0, 2) if self.length > 1.8 * self.height else range(4)
        return max(map(self.turn, quarters), key=lambda strip: math.cos(strip.angle - angle))


class Reader:
    def __init__(self, detector: Any, recogniser: Any) -> None:
        self._detector, self._recogniser = detector, recogniser
        self._threads = ThreadPoolExecutor(min(cpu_count(), 8))

    def read(self, picture: Image) -> list[Line]:
        pixels = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
        strips = self._find(pixels)
        if not strips:
            return []
        angle = self._direction(pixels, strips)
        lines = self._threads.map(lambda strip: self._best(pixels, strip.facing(angle)), strips)
        return [line for line in lines if line.words]

    def _find(self, pixels: Pixels) -> list[Strip]:
        height, width = pixels.shape[:2]
        area = width * height
        scale = math.sqrt(min(max(area, FEWEST_PIXELS), MOST_PIXELS) / area)
        scale = min(max(scale, min(1, NARROWEST / min(width, height))), 3, WIDEST / width)
        strips = self._detect(pixels, scale)
        closer = min(2 * scale, 1, WIDEST / width)
        lowest = min(
            (strip.height for strip in strips if strip.length > 4 * strip.height), default=0
        )
        if closer > 1.2 * scale and lowest * scale < SMALL_PRINT:
            # Headlines are too large for the detector from close up, so the first look stands.
            large = [strip for strip in strips if strip.height * scale >= 2 * SMALL_PRINT]
            small = self._detect(pixels, closer)
            return large + [each for each in small if not any(_holds(s, each) for s in large)]
        return strips

    def _detect(self, pixels: Pixels, scale: float) -> list[Strip]:
        """Look at the picture at one scale, in overlapping bands if it is large."""
        height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
        how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        scaled = cv2.resize(pixels, (width, height), interpolation=how)
        bands = max(math.ceil(width * height / TILE_PIXELS), math.ceil(height / 3000))
        step = math.ceil(height / bands)

        def look(start: int) -> list[Strip]:
            top = max(0, start - TILE_OVERLAP)
            band = scaled[top : start + step + TILE_OVERLAP]
            # The network takes multiples of 32, and would stretch the band to fit.
            below, beside = (-side % 32 for side in band.shape[:2])
            band = cv2.copyMakeBorder(band, 0, below, 0, beside, cv2.BORDER_REPLICATE)
            (found,) = self._detector.predict(
                band,
                limit_side_len=WIDEST,
                limit_type="max",
                thresh=0.3,
                box_thresh=0.5,
                unclip_ratio=1.6,
            )
            shift = np.array([0, top])
            strips = (_strip((corners + shift) / scale) for corners in found["dt_polys"])
            return [strip for strip in strips if start <= strip.y * scale < start + step]

        return list(chain.from_iterable(self._threads.map(look, range(0, height, step))))

    def _direction(self, pixels: Pixels, strips: list[Strip]) -> float:
        """The direction in which most of the writing runs."""
        # Doubling the angles makes opposite directions agree.
        axis = sum((s.length / s.height - 1) * np.exp(2j * s.angle) for s in strips)
        angle = float(np.angle(axis)) / 2 if abs(axis) > 1 else 0
        longest = sorted(strips, key=lambda strip: strip.height / strip.length)[:3]
        samples = [replace(s, length=min(s.length, 8 * s.height)).facing(angle) for s in longest]

        def legibility(quarters: int) -> float:
            lines = self._threads.map(lambda s: self._line(pixels, s.turn(quarters)), samples)
            return sum(line.confidence for line in lines) / len(samples)

        ahead = legibility(0)
        return angle if ahead > 0.97 or ahead + 0.02 >= legibility(2) else angle + math.pi

    def _best(self, pixels: Pixels, strip: Strip) -> Line:
        line = self._line(pixels, strip)
        if line.confidence >= SURE:
            return line
        # A label or a stamp may run against the rest.
        quarters = 2 if strip.length > strip.height else 1
        others = (self._line(pixels, strip.turn(turn)) for turn in {quarters, 4 - quarters})
        better = [o for o in others if o.confidence > line.confidence + 0.1 and len(o.text) > 2]
        return max(better, key=lambda other: other.confidence, default=line)

    def _line(self, pixels: Pixels, strip: Strip) -> Line:
        (found,) = self._recogniser.predict([_cut(pixels, strip)], return_word_box=True)
        text, (columns, _, groups, _) = found["rec_text"]
        along = [((column + 0.5) / columns - 0.5) * strip.length for column in chain(*groups)]
        half = min(strip.height / 3, strip.length / max(2 * len(text), 1) * 1.2)
        words = []
        for match in re.finditer(r"\S+", text):
            start, end = along[match.start()] - half, along[match.end() - 1] + half
            x, y = turned((start + end) / 2, 0, strip.angle)
            words.append(Word(match[0], strip.x + x, strip.y + y, end - start, strip.height))
        return Line(tuple(words), float(found["rec_score"]), strip.angle)


def _strip(corners: Pixels) -> Strip:
    (x, y), (width, height), degrees = cv2.minAreaRect(corners.astype(np.float32))
    strip = Strip(x, y, max(width, 1), max(height, 1), math.radians(degrees))
    return strip if strip.length >= strip.height else strip.turn(1)


def _holds(outer: Strip, inner: Strip) -> bool:
    along, across = turned(inner.x - outer.x, inner.y - outer.y, -outer.angle)
    return abs(along) < outer.length / 2 and abs(across) < outer.height / 2


def _cut(pixels: Pixels, strip: Strip) -> Pixels:
    """The strip's pixels, level and at the recogniser's height."""
    size = (max(1, round(strip.length)), max(1, round(strip.height)))
    level = cv2.getRotationMatrix2D((strip.x, strip.y), math.degrees(strip.angle), 1)
    level[:, 2] += (size[0] / 2 - strip.x, size[1] / 2 - strip.y)
    cut = cv2.warpAffine(
        pixels, level, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    width = max(1, round(LINE_HEIGHT * min(strip.length / strip.height, LONGEST_LINE)))
    how = cv2.INTER_AREA if size[1] > LINE_HEIGHT else cv2.INTER_CUBIC
    return cv2.resize(cut, (width, LINE_HEIGHT), interpolation=how)
