"""Measures OCR, and the keyless verdict on what it read, against labelled pictures."""

import re
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

from pydantic import BaseModel

from fairsense.bias import keyless
from fairsense.contracts.options import Options
from fairsense.documents.tables.reader import read_table
from fairsense.errors import InputError
from fairsense.evaluation.figure import Figure
from fairsense.statistics.intervals import bootstrap
from fairsense.vision import pictures
from fairsense.vision.ocr import shared_ocr

_LABELS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
_UNLABELLED = ("", "null", "none")


class Sample(BaseModel):
    file: str
    text: str
    biased: bool | None


class Scored(BaseModel):
    file: str
    recall: float
    precision: float
    seconds: float
    judged_rightly: bool | None
    read: str


class Report(BaseModel):
    engines: list[str]
    recall: Figure
    precision: Figure
    median_seconds: float
    labelled: int
    judged_rightly: int
    warnings: list[str]
    pictures: list[Scored]


def word_scores(truth: str, read: str) -> tuple[float, float]:
    """Recall and precision over case-folded words, as multisets. Reading nothing scores 0."""
    wanted, got = (Counter(re.findall(r"[^\W_]+", text.casefold())) for text in (truth, read))
    if not (wanted and got):
        return (1, 1) if wanted == got else (0, 0)
    common = (wanted & got).total()
    return common / wanted.total(), common / got.total()


def read_samples(path: Path) -> list[Sample]:
    """A table with `file` (beside the table), `text` and, if known, `biased`."""
    table = read_table(path.read_bytes(), path.name, "text")
    names = [name.strip().lower() for name in table.header]
    if not {"file", "text"} <= set(names):
        raise InputError("The table needs the columns `file` and `text`, and may have `biased`.")
    samples = []
    for index, (line, row) in enumerate(zip(table.lines, table.rows, strict=True)):
        cells = dict(zip(names, row, strict=True))
        file, label = cells["file"].strip(), cells.get("biased", "").strip().lower()
        if index in table.errors:
            raise InputError(f"Line {line}: {table.errors[index]}")
        if label not in (*_LABELS, *_UNLABELLED):
            raise InputError(f"Line {line}: `biased` is {label!r}. Use true, false or nothing.")
        if not (path.parent / file).is_file():
            raise InputError(f"Line {line}: there is no picture {file!r} beside the table.")
        samples.append(Sample(file=file, text=cells["text"], biased=_LABELS.get(label)))
    return samples


def evaluate(path: Path) -> Report:
    options = Options()
    scored: list[Scored] = []
    engines: dict[str, None] = {}
    warnings: dict[str, None] = {}
    for sample in read_samples(path):
        try:
            pages = pictures.normalise((path.parent / sample.file).read_bytes()).pages
        except InputError as error:
            raise InputError(f"{sample.file}: {error}") from None
        if not scored:
            shared_ocr().read(pages[0].png, options)  # loading the model is not timed
        started = time.perf_counter()
        readings = [shared_ocr().read(page.png, options) for page in pages]
        seconds = time.perf_counter() - started
        for document, engine in readings:
            engines[engine] = None
            warnings |= dict.fromkeys(document.warnings)
        scored.append(_scored(sample, "\n\n".join(each.text for each, _ in readings), seconds))
    verdicts = [each.judged_rightly for each in scored if each.judged_rightly is not None]
    return Report(
        engines=list(engines),
        recall=_mean([each.recall for each in scored]),
        precision=_mean([each.precision for each in scored]),
        median_seconds=round(median(each.seconds for each in scored), 3),
        labelled=len(verdicts),
        judged_rightly=sum(verdicts),
        warnings=list(warnings),
        pictures=scored,
    )


def _scored(sample: Sample, read: str, seconds: float) -> Scored:
    recall, precision = word_scores(sample.text, read)
    rightly = None
    if sample.biased is not None:
        rightly = bool(keyless.detect([read], Options())[0].findings) == sample.biased
    return Scored(
        file=sample.file,
        recall=recall,
        precision=precision,
        seconds=round(seconds, 3),
        judged_rightly=rightly,
        read=read,
    )


def _mean(values: Sequence[float]) -> Figure:
    value, low, high = (round(each, 4) for each in bootstrap(values, fmean))
    return Figure(value=value, low=low, high=high)
