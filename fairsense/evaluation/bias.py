"""Scores an analyser's results against texts that are labelled for bias."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from fairsense.contracts.bias import BIAS_TYPES, BiasResult, Finding
from fairsense.documents.model import Span, overlap
from fairsense.evaluation.bias_data import Sample
from fairsense.evaluation.figure import Figure
from fairsense.statistics.intervals import bootstrap_sums

_CONTEXT = 60
_WORD = re.compile(r"\w+")


class Counts(NamedTuple):
    """What one row, or the sum of several, adds to the figures."""

    caught: int
    missed: int
    false_alarms: int
    passed: int
    words_right: int
    words_wrong: int
    """Marked but not found, or found but not marked."""
    findings_right: int
    findings_wrong: int
    spans_found: int
    spans_missed: int
    words_read: int


def _share(part: int, rest: int) -> float:
    return part / (part + rest) if part + rest else math.nan


MEASURES: dict[str, Callable[[Counts], float]] = {
    "balanced_accuracy": lambda n: (
        (_share(n.caught, n.missed) + _share(n.passed, n.false_alarms)) / 2
    ),
    "precision": lambda n: _share(n.caught, n.false_alarms),
    "recall": lambda n: _share(n.caught, n.missed),
    "false_alarm_rate": lambda n: _share(n.false_alarms, n.passed),
    "span_f1": lambda n: _share(2 * n.words_right, n.words_wrong),
    "finding_precision": lambda n: _share(n.findings_right, n.findings_wrong),
    "span_recall": lambda n: _share(n.spans_found, n.spans_missed),
    "wrong_per_10000_words": lambda n: (
        10_000 * n.findings_wrong / n.words_read if n.words_read else math.nan
    ),
}


Figures = dict[str, Figure | None]
"""By measure. Null where the rows cannot give it, such as recall with no biased row."""


class Part(BaseModel):
    rows: int
    figures: Figures


class Mistake(BaseModel):
    id: str
    text: str
    detail: str


class Report(BaseModel):
    analyser: str
    prompt: str | None
    rows: int
    """Those that were scored. Failed rows count in no figure."""
    partial: int
    figures: Figures
    by_type: dict[str, Part]
    by_source: dict[str, Part]
    false_alarms: list[Mistake]
    misses: list[Mistake]
    failed: list[Mistake]


class Judged(NamedTuple):
    sample: Sample
    findings: list[Finding]

    @property
    def wrong(self) -> list[Finding]:
        """The findings that touch no marked words. A biased row with no spans has none."""
        sample = self.sample
        if sample.biased and sample.spans is None:
            return []
        marked = [*(sample.spans or ()), *sample.arguable]
        return [it for it in self.findings if not _touches(_span(it), marked)]

    @property
    def missed(self) -> list[Span]:
        found = list(map(_span, self.findings))
        return [it for it in self.sample.spans or () if not _touches(it, found)]

    @property
    def counts(self) -> Counts:
        sample, spans, wrong = self.sample, self.sample.spans or [], self.wrong
        right = [it for it in self.findings if _touches(_span(it), spans)]
        is_marked = sample.spans is not None or not sample.biased
        flagged = bool(right or wrong) if is_marked else bool(self.findings)
        marked = found = frozenset[int]()
        if sample.spans is not None:
            marked = _words(sample.text, spans)
            found = _words(sample.text, map(_span, right + wrong))
        return Counts(
            caught=sample.biased and flagged,
            missed=sample.biased and not flagged,
            false_alarms=flagged and not sample.biased,
            passed=not (flagged or sample.biased),
            words_right=len(marked & found),
            words_wrong=len(marked ^ found),
            findings_right=len(right),
            findings_wrong=len(wrong),
            spans_found=len(spans) - len(self.missed),
            spans_missed=len(self.missed),
            words_read=len(sample.text.split()) if is_marked else 0,
        )


def _span(finding: Finding) -> Span:
    return finding.start_char, finding.end_char


def _touches(span: Span, others: Iterable[Span]) -> bool:
    return any(overlap(span, other) for other in others)


def score(samples: Sequence[Sample], results: Sequence[BiasResult], worst: int = 10) -> Report:
    """Score each sample's result, and list this many of each kind of mistake."""
    pairs = list(zip(samples, results, strict=True))
    outcomes = [outcome for pair in pairs if (outcome := _outcome(*pair))]
    judged = [result for result in results if result.bias_detected is not None]
    metadata = (judged or results)[0].metadata
    versions = ", ".join(f"{name} {version}" for name, version in metadata.versions.items())
    by_source: dict[str, list[Judged]] = {}
    for outcome in sorted(outcomes, key=lambda it: it.sample.source):
        by_source.setdefault(outcome.sample.source, []).append(outcome)
    return Report(
        analyser=f"{metadata.llm_provider} ({metadata.model or versions})",
        prompt=metadata.prompt_version,
        rows=len(outcomes),
        partial=sum(result.status == "partial" for result in judged),
        figures=_figures(outcomes),
        by_type={kind: part for kind in BIAS_TYPES if (part := _of_type(outcomes, kind))},
        by_source={
            name: Part(rows=len(it), figures=_figures(it)) for name, it in by_source.items()
        },
        false_alarms=_false_alarms(outcomes)[:worst],
        misses=_misses(outcomes)[:worst],
        failed=[
            Mistake(
                id=sample.id, text=sample.text, detail=" ".join(result.errors or result.warnings)
            )
            for sample, result in pairs
            if result.bias_detected is None
        ],
    )


def difference(
    samples: Sequence[Sample], first: Sequence[BiasResult], second: Sequence[BiasResult]
) -> Figures:
    """The second's figures less the first's, paired over the rows that both analysed."""
    pairs = zip(map(_outcome, samples, first), map(_outcome, samples, second), strict=True)
    rows = [(*one.counts, *other.counts) for one, other in pairs if one and other]
    half = len(Counts._fields)

    def gain(measure: Callable[[Counts], float]) -> Figure | None:
        return _figure(rows, lambda n: measure(Counts(*n[half:])) - measure(Counts(*n[:half])))

    return {name: gain(measure) for name, measure in MEASURES.items()}


def _outcome(sample: Sample, result: BiasResult) -> Judged | None:
    return None if result.bias_detected is None else Judged(sample, result.bias_instances or [])


def _words(text: str, spans: Iterable[Span]) -> frozenset[int]:
    """The words that a span touches, each known by its start."""
    covered = {at for start, end in spans for at in range(start, end)}
    return frozenset(
        word.start() for word in _WORD.finditer(text) if not covered.isdisjoint(range(*word.span()))
    )


def _figure(
    rows: Sequence[tuple[int, ...]], statistic: Callable[[Sequence[int]], float]
) -> Figure | None:
    if not rows:
        return None
    value, low, high = bootstrap_sums([tuple(map(int, row)) for row in rows], statistic)
    return None if math.isnan(value) else Figure(value=value, low=low, high=high)


def _figures(outcomes: Sequence[Judged]) -> Figures:
    rows = [outcome.counts for outcome in outcomes]

    def figure(measure: Callable[[Counts], float]) -> Figure | None:
        return _figure(rows, lambda sums: measure(Counts(*sums)))

    return {name: figure(measure) for name, measure in MEASURES.items()}


def _of_type(outcomes: Sequence[Judged], kind: str) -> Part | None:
    rows = [
        (1, bool(findings), any(it.type == kind for it in findings))
        for sample, findings in outcomes
        if sample.biased and kind in sample.types
    ]
    figures = {
        "recall": _figure(rows, lambda sums: sums[1] / sums[0]),
        "recall_with_right_type": _figure(rows, lambda sums: sums[2] / sums[0]),
    }
    return Part(rows=len(rows), figures=figures) if rows else None


def _false_alarms(outcomes: Sequence[Judged]) -> list[Mistake]:
    """The most confident first."""
    alarms = [(found, it.sample) for it in outcomes for found in it.wrong]
    return [
        Mistake(
            id=sample.id,
            text=_around(sample.text, _span(found)),
            detail=f"“{found.text_span}”: {found.type}, {found.confidence:.2f}, {found.source}",
        )
        for found, sample in sorted(alarms, key=lambda it: -it[0].confidence)
    ]


def _misses(outcomes: Sequence[Judged]) -> list[Mistake]:
    """The shortest first: a miss has no confidence, and the bias in a short text is plainest."""
    missed = []
    for outcome in outcomes:
        sample = outcome.sample
        missed += [
            Mistake(
                id=sample.id, text=_around(sample.text, it), detail=f"“{sample.text[slice(*it)]}”"
            )
            for it in outcome.missed
        ]
        if sample.biased and not (sample.spans or outcome.findings):
            types = ", ".join(sample.types) or "type unknown"
            missed.append(Mistake(id=sample.id, text=sample.text, detail=types))
    return sorted(missed, key=lambda it: len(it.text))


def _around(text: str, span: Span) -> str:
    """A short text whole, or the part of a long one around a span."""
    if len(text) <= 3 * _CONTEXT:
        return text
    return text[max(0, span[0] - _CONTEXT) : span[1] + _CONTEXT]
