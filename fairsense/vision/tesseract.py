"""Tesseract, run as a program."""

import csv
import io
import math
import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

import numpy as np
from PIL import Image, ImageFilter, ImageOps, ImageStat

from fairsense.vision.engines import Line, ModelError, Word, turned

SECONDS = 100
FEWEST_PIXELS, SHORT_SIDE, LONG_SIDE = 1e6, 1700, 30_000
SURE = 0.8
PAGE, SCATTERED = "3", "11"
NOT_INSTALLED = (
    "Tesseract is not installed. Run `apt-get install tesseract-ocr` or `brew install tesseract`."
)


class Tesseract:
    def prepare(self, download: bool) -> str:
        if shutil.which("tesseract") is None:
            raise ModelError(NOT_INSTALLED)
        return "Tesseract"

    def read(self, picture: Image.Image, language: str | None) -> list[Line]:
        code = "eng" if (language or "en").lower() in ("en", "english") else str(language).lower()
        scale = min(max(1, math.sqrt(FEWEST_PIXELS / (picture.width * picture.height))), 2)
        scale = min(scale, SHORT_SIDE / min(picture.size), LONG_SIDE / max(picture.size))
        tilt = _tilt(picture)
        readings = []
        # Tesseract's own test of orientation needs more writing than an advert has.
        for degrees in (tilt, tilt + 180, tilt + 90, tilt + 270):
            level = _Level(picture, scale, degrees, code)
            lines = level.read(PAGE)
            if not _is_clear(lines):
                lines = max(lines, level.read(SCATTERED, _strokes), key=_legible)
            if _is_clear(lines):
                return _with_the_rest(lines, level.read(SCATTERED))
            readings.append(lines)
        return max(readings, key=_legible)


def _tilt(picture: Image.Image) -> float:
    """The turn, in degrees, at which edges line up best in rows or in columns."""
    small = picture.convert("L")
    small.thumbnail((700, 700))
    edges = np.asarray(small.filter(ImageFilter.FIND_EDGES))[1:-1, 1:-1]
    ys, xs = np.nonzero(edges > edges.max(initial=0) / 4)

    def order(degrees: float) -> float:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        along = xs * cos + ys * sin, ys * cos - xs * sin
        counts = (np.bincount(((axis + 1000) / 3).astype(int)) for axis in along)
        return max(float(np.square(np.diff(each, prepend=0)).sum()) for each in counts)

    best = max(range(-45, 45), key=order)
    return best if abs(best) > 1 and order(best) > 1.2 * order(0) else 0


def _is_clear(lines: list[Line]) -> bool:
    return _legible(lines) >= max(0.7 * sum(len(line.text) for line in lines), 5)


def _legible(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines if line.confidence >= SURE and _is_across(line))


def _with_the_rest(lines: list[Line], others: list[Line]) -> list[Line]:
    """Add the sure lines of another reading that stand where the first found nothing."""
    taken = [word for line in lines for word in line.words]

    def is_new(line: Line) -> bool:
        offsets = (
            (turned(a.x - b.x, a.y - b.y, -line.angle), a, b) for a in line.words for b in taken
        )
        return not any(
            2 * abs(x) < a.width + b.width and 2 * abs(y) < max(a.height, b.height)
            for (x, y), a, b in offsets
        )

    return lines + [line for line in others if _legible([line]) > 3 and is_new(line)]


def _is_across(line: Line) -> bool:
    """Tesseract also reads writing that runs downwards, and does not say so."""
    return sum(word.width for word in line.words) >= line.words[0].height


def _strokes(picture: Image.Image) -> Image.Image:
    """Dark on white: whatever is as thin as a stroke, without the shapes and shading behind it."""
    from scipy import ndimage

    grey, reach = np.asarray(picture.convert("L")), max(min(picture.size) // 35, 9)
    light, dark = ndimage.white_tophat(grey, reach), ndimage.black_tophat(grey, reach)
    # The gaps between strokes are thin too, but only the strokes are unlike most of the picture.
    unusual = np.abs(grey - np.median(grey))
    ink = light if (light * unusual).sum() > (dark * unusual).sum() else dark
    return ImageOps.invert(ImageOps.autocontrast(Image.fromarray(ink)))


class _Level:
    """The picture, scaled and turned. Lines come back in the picture's own pixels."""

    def __init__(self, picture: Image.Image, scale: float, degrees: float, language: str) -> None:
        sized = picture.resize(
            (math.ceil(picture.width * scale), math.ceil(picture.height * scale))
        )
        paper = tuple(ImageStat.Stat(sized).median)
        self._picture = sized.rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=paper)
        self._size, self._scale, self._angle = picture.size, scale, math.radians(degrees)
        self._language = language

    def read(
        self, mode: str, clean: Callable[[Image.Image], Image.Image] | None = None
    ) -> list[Line]:
        table = _run(clean(self._picture) if clean else self._picture, self._language, mode)
        lines: defaultdict[tuple[str, ...], list[dict[str, str]]] = defaultdict(list)
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            if (row["text"] or "").strip():
                lines[row["block_num"], row["par_num"], row["line_num"]].append(row)
        return [self._line(rows) for rows in lines.values()]

    def _line(self, rows: list[dict[str, str]]) -> Line:
        top = min(int(row["top"]) for row in rows)
        height = max(int(row["top"]) + int(row["height"]) for row in rows) - top
        down = (top + (height - self._picture.height) / 2) / self._scale
        words = []
        for row in rows:
            width = int(row["width"])
            across = (int(row["left"]) + (width - self._picture.width) / 2) / self._scale
            x, y = turned(across, down, self._angle)
            # With a margin, as PaddleOCR's boxes have, so that one layout rule fits both.
            size = width / self._scale, height * 1.3 / self._scale
            words.append(
                Word(row["text"].strip(), x + self._size[0] / 2, y + self._size[1] / 2, *size)
            )
        return Line(tuple(words), fmean(float(row["conf"]) for row in rows) / 100, self._angle)


def _run(picture: Image.Image, language: str, mode: str) -> list[str]:
    data = io.BytesIO()
    picture.save(data, "PPM")
    try:
        done = subprocess.run(
            ["tesseract", "stdin", "stdout", "-l", language, "--dpi", "200", "--psm", mode, "tsv"],
            input=data.getvalue(),
            capture_output=True,
            timeout=SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.TimeoutExpired:
        raise ModelError(f"Tesseract did not finish in {SECONDS} s on this picture.") from None
    if b"Failed loading language" in done.stderr:
        raise ModelError(
            "Tesseract has no data for the language in `ocr_language`. Install it "
            "(`apt-get install tesseract-ocr-deu` for `deu`), or use a code from "
            "`tesseract --list-langs`."
        )
    if done.returncode:
        raise ModelError(f"Tesseract failed on this picture (exit code {done.returncode}).")
    return done.stdout.decode(errors="replace").splitlines()
