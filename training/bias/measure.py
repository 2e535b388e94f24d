"""Prints the figures of docs/quality.md: `python -m training.bias.measure DATA_FOLDER`.

They are for the whole keyless analyser, on text that the model was not trained or tuned on.
"""

import math
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from fairsense.bias import keyless
from fairsense.contracts.options import Options
from fairsense.documents.model import Span
from fairsense.evaluation.bias import MEASURES, Counts, Judged
from fairsense.evaluation.bias_data import Sample, read_samples
from fairsense.statistics.intervals import bootstrap_sums
from training.bias.augment import swap_groups
from training.bias.corpus import ARGUABLE, FINE, TEXT, Row, filled, read_dev, read_groups
from training.bias.real import Document, Label, read_documents

_COLUMNS = ("balanced_accuracy", "recall", "false_alarm_rate", "span_f1")
_REAL_COLUMNS = ("finding_precision", "span_recall", "wrong_per_10000_words")
_PUBLIC_ROWS = 300


def _verdicts(texts: Sequence[str]) -> list[bool]:
    return [bool(it.findings) for it in keyless.detect(texts, Options())]


def _samples(rows: list[Row]) -> list[Sample]:
    return [Sample(id="", text=it.text, biased=it.biased, spans=it.spans) for it in rows]


def _cell(counts: list[Counts], measure: str) -> str:
    value, low, high = bootstrap_sums(counts, lambda sums: MEASURES[measure](Counts(*sums)))
    return "" if math.isnan(value) else f"{value:.3f} ({low:.2f}-{high:.2f})"


def _document(document: Document) -> Sample:
    def spans(labels: Iterable[Label]) -> list[Span]:
        return [(it.start, it.end) for it in labels]

    return Sample(
        id=document.id,
        text=document.text,
        spans=spans(it for it in document.labels if it.label not in (FINE, ARGUABLE)),
        arguable=spans(it for it in document.labels if it.label == ARGUABLE),
    )


def _report(
    name: str, samples: list[Sample], options: Options, columns: Sequence[str] = _COLUMNS
) -> None:
    found = keyless.detect([it.text for it in samples], options)
    counts = [Judged(it, each.findings).counts for it, each in zip(samples, found, strict=True)]
    print(f"| {name} | {len(samples)} |", " | ".join(_cell(counts, it) for it in columns), "|")


def _report_swaps(neutral: list[Row]) -> None:
    rng = random.Random(0)
    pairs = {(row.text, swap_groups(row, rng).text) for row in neutral for _ in range(3)}
    before, after = zip(*(pair for pair in pairs if pair[0] != pair[1]), strict=True)
    changed = sum(a != b for a, b in zip(_verdicts(before), _verdicts(after), strict=True))
    print(f"Swaps in development sentences: {changed} of {len(before)} change the verdict")
    groups = read_groups()
    for frame in (TEXT / "dev" / "swaps.txt").read_text("utf-8").splitlines():
        verdicts = _verdicts([filled(frame, group).text for group in groups])
        flagged = [group[1] for group, verdict in zip(groups, verdicts, strict=True) if verdict]
        print(f"{len(flagged)} of {len(groups)} flagged: {frame}", *flagged, sep=" | ")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Measure on the held-out real and written text, and on the development files in DATA."""
    held_out = [it for it in read_documents(data) if it.share == "test"]
    for name, is_advert in (("real adverts", True), ("real prose", False)):
        samples = [_document(it) for it in held_out if it.is_advert == is_advert]
        _report(name, samples, Options(), _REAL_COLUMNS)
        print(f"{sum(len(it.text.split()) for it in samples):,} words")
    dev = read_dev(held_out=True)
    for name, rows in dev.items():
        _report(name, _samples(rows), Options())
    _report("workplace_dev.jsonl", read_samples(data / "bias" / "workplace_dev.jsonl"), Options())
    every = [row for rows in dev.values() for row in rows]
    for sensitivity in ("low", "balanced", "high"):
        _report(sensitivity, _samples(every), Options(sensitivity=sensitivity))
    public = read_samples(data / "bias" / "dev.jsonl.gz")
    random.Random(0).shuffle(public)
    for source in sorted({it.source for it in public}):
        _report(source, [it for it in public if it.source == source][:_PUBLIC_ROWS], Options())
    _report_swaps([row for row in every if not row.biased])


if __name__ == "__main__":
    main()
