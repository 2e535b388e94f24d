"""Finds lines of writing at any size and angle, and reads each the right way up."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import cv2
import numpy as np
from loky import cpu_count
from numpy.typing import NDArray
from PIL.Image import Image

from fairsense.vision import ctc
from fairsense.vision.engines import Line, Word, turned

Pixels = NDArray[Any]

FEWEST_PIXELS, MOST_PIXELS, TILE_PIXELS = 0.4e6, 1.2e6, 1.3e6
NARROWEST, WIDEST, TILE_OVERLAP = 800, 4000, 96
SMALL_PRINT = 13
"""A line this low, as the detector sees it, hints at smaller print that it has missed."""
HEADLINE = 160
"""The detector breaks up a line this high."""
SURE = 0.93
SPACED_OUT = 0.85
"""Letters that each take more than this many line heights are spaced out."""
UNREAD = "\ufffd"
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
        self._threads = ThreadPoolExecutor(min(cpu_count(), 4))

    def read(self, picture: Image) -> list[Line]:
        pixels = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
        strips = self._find(pixels)
        if not strips:
            return []
        angle = self._direction(pixels, strips)
        return list(self._threads.map(lambda s: self._best(pixels, s.facing(angle)), strips))

    def _find(self, pixels: Pixels) -> list[Strip]:
        """The detector sees writing of a limited range of sizes, so look from three distances."""
        height, width = pixels.shape[:2]
        area = width * height
        scale = math.sqrt(min(max(area, FEWEST_PIXELS), MOST_PIXELS) / area)
        scale = min(max(scale, min(1, NARROWEST / min(width, height))), 3, WIDEST / width)
        far = self._threads.submit(self._detect, pixels, scale / 3, map)
        strips = self._detect(pixels, scale, self._threads.map)

        closer = min(2 * scale, max(1, math.sqrt(2 * MOST_PIXELS / area)), WIDEST / width)
        small = any(s.height * scale < SMALL_PRINT and s.length > 4 * s.height for s in strips)
        if closer > 1.2 * scale and (small or scale < 0.6):
            large = [strip for strip in strips if strip.height * scale >= 2 * SMALL_PRINT]
            strips = _with_the_rest(large, self._detect(pixels, closer, self._threads.map))

        # From afar a paragraph can pass for one line, so a headline must prove legible.
        huge = [strip for strip in far.result() if strip.height * scale > HEADLINE]
        proved = [s for s in huge if self._best(pixels, s.facing(0)).confidence >= SURE]
        return _with_the_rest(proved, strips)

    def _detect(self, pixels: Pixels, scale: float, each: Callable[..., Any]) -> list[Strip]:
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

        return list(chain.from_iterable(each(look, range(0, height, step))))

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
        cut = _cut(pixels, strip)
        spelt, confidence = self._spell(cut)
        letters = "".join(word for word, _, _ in spelt)
        pitch = strip.length / strip.height / max(len(letters), 1)
        if pitch > SPACED_OUT and len(letters) > 3 and letters.isascii():
            # Widely spaced letters are read as words, and their words are run together.
            squeezed = self._spell(cv2.resize(cut, None, fx=0.6 / pitch, fy=1))
            if squeezed[1] > confidence - 0.05:
                spelt, confidence = squeezed
        margin = min(strip.height / 3, 0.6 * pitch * strip.height)
        words = []
        for text, start, end in spelt or [(UNREAD, 0, 1)]:
            x, y = turned((start + end - 1) / 2 * strip.length, 0, strip.angle)
            width = (end - start) * strip.length + 2 * margin
            words.append(Word(text, strip.x + x, strip.y + y, width, strip.height))
        return Line(tuple(words), confidence, strip.angle)

    def _spell(self, cut: Pixels) -> tuple[list[tuple[str, float, float]], float]:
        """Words with their ends, as shares of the cut's width, and the confidence in them."""
        # The predictor's own decoding keeps only the likeliest character, which loses spaces.
        predictor = self._recogniser.paddlex_predictor
        (padded,) = predictor.pre_tfs["ReisizeNorm"](imgs=[cut])
        odds = predictor.runner(x=[padded[np.newaxis]])[0][0]
        words, confidence = ctc.decode(odds, predictor.post_op.character)
        step = padded.shape[2] / len(odds) / cut.shape[1]
        return [
            (w, (first + 0.5) * step, (last + 0.5) * step) for w, first, last in words
        ], confidence


def _strip(corners: Pixels) -> Strip:
    (x, y), (width, height), degrees = cv2.minAreaRect(corners.astype(np.float32))
    strip = Strip(x, y, max(width, 1), max(height, 1), math.radians(degrees))
    return strip if strip.length >= strip.height else strip.turn(1)


def _with_the_rest(first: list[Strip], rest: list[Strip]) -> list[Strip]:
    return first + [strip for strip in rest if not any(_holds(each, strip) for each in first)]


def _holds(outer: Strip, inner: Strip) -> bool:
    along, across = turned(inner.x - outer.x, inner.y - outer.y, -outer.angle)
    return abs(along) < outer.length / 2 and abs(across) < outer.height / 3


def _cut(pixels: Pixels, strip: Strip) -> Pixels:
    """The strip's pixels, level and at the recogniser's height."""
    size = (max(1, round(strip.length)), max(1, round(strip.height)))
    level: Pixels = cv2.getRotationMatrix2D((strip.x, strip.y), math.degrees(strip.angle), 1)
    level[:, 2] += (size[0] / 2 - strip.x, size[1] / 2 - strip.y)
    cut = cv2.warpAffine(
        pixels, level, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    width = max(1, round(LINE_HEIGHT * min(strip.length / strip.height, LONGEST_LINE)))
    how = cv2.INTER_AREA if size[1] > LINE_HEIGHT else cv2.INTER_CUBIC
    return cv2.resize(cut, (width, LINE_HEIGHT), interpolation=how)
