"""Tesseract, run as a program."""

import csv
import io
import math
import os
import shutil
import subprocess
from collections import defaultdict
from statistics import fmean

from PIL import Image, ImageOps, ImageStat

from fairsense.vision.engines import Line, ModelError, Word, turned

SECONDS = 100
FEWEST_PIXELS, LONGEST_SIDE = 1e6, 30_000
SURE = 0.8
NOT_INSTALLED = (
    "Tesseract is not installed. Run `apt-get install tesseract-ocr` or `brew install tesseract`."
)


class Tesseract:
    def prepare(self, download: bool) -> str:
        if shutil.which("tesseract") is None:
            raise ModelError(NOT_INSTALLED)
        return "Tesseract"

    def read(self, picture: Image.Image, language: str | None) -> list[Line]:
        scale = min(max(1, math.sqrt(FEWEST_PIXELS / (picture.width * picture.height))), 3)
        scale = min(scale, LONGEST_SIDE / max(picture.size))
        grey = ImageOps.autocontrast(picture.convert("L"))
        if ImageStat.Stat(grey).median[0] < 128:
            grey = ImageOps.invert(grey)
        grey = grey.resize((math.ceil(grey.width * scale), math.ceil(grey.height * scale)))
        code = "eng" if (language or "en").lower() in ("en", "english") else str(language).lower()
        readings = []
        # Tesseract's own test of orientation needs more writing than an advert has.
        for degrees in (0, 180, 90, 270):
            lines = _read(grey, degrees, scale, code)
            if lines and _legible(lines) >= 0.7 * sum(len(line.text) for line in lines):
                return lines
            readings.append(lines)
        return max(readings, key=_legible)


def _legible(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines if line.confidence >= SURE and _level(line))


def _level(line: Line) -> bool:
    """Tesseract also reads writing that runs downwards, and does not say so."""
    return sum(word.width for word in line.words) >= line.words[0].height


def _read(grey: Image.Image, degrees: int, scale: float, language: str) -> list[Line]:
    level, angle = grey.rotate(degrees, expand=True), math.radians(degrees)
    rows: defaultdict[tuple[str, ...], list[dict[str, str]]] = defaultdict(list)
    for row in csv.DictReader(_run(level, language), delimiter="\t", quoting=csv.QUOTE_NONE):
        if (row["text"] or "").strip():
            rows[row["block_num"], row["par_num"], row["line_num"]].append(row)

    lines = []
    for row_words in rows.values():
        top = min(int(row["top"]) for row in row_words)
        height = max(int(row["top"]) + int(row["height"]) for row in row_words) - top
        words = []
        for row in row_words:
            middle = int(row["left"]) + int(row["width"]) / 2
            x, y = turned(middle - level.width / 2, top + (height - level.height) / 2, angle)
            # With a margin, as PaddleOCR's boxes have, so that one layout rule fits both.
            sizes = (x + grey.width / 2, y + grey.height / 2, int(row["width"]), height * 1.3)
            words.append(Word(row["text"].strip(), *(size / scale for size in sizes)))
        confidence = fmean(float(row["conf"]) for row in row_words) / 100
        lines.append(Line(tuple(words), confidence, angle))
    return lines


def _run(picture: Image.Image, language: str) -> list[str]:
    data = io.BytesIO()
    picture.save(data, "PPM")
    try:
        done = subprocess.run(
            ["tesseract", "stdin", "stdout", "-l", language, "--dpi", "200", "tsv"],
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
