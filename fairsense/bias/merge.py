"""Makes one list, with no overlaps, of the findings of several sources."""

from collections.abc import Iterable, Iterator

from fairsense.bias.rules.book import load
from fairsense.bias.rules.engine import advise, search
from fairsense.bias.splitting import Span
from fairsense.bias.words import Words
from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.bias import Finding

HOUSE = "house"


def merge(text: str, findings: Iterable[Finding]) -> list[Finding]:
    """Merge overlapping findings, in order of their start. Each result names all its sources.

    A house term or a finding with a replacement keeps its exact span, since the replacement fits
    no other. What a wider finding says beyond that span stays as a finding of its own. Other
    findings grow into one.
    """
    merged: list[Finding] = []
    cluster: list[Finding] = []
    reach = 0
    for finding in sorted(findings, key=_start):
        if finding.start_char >= reach:
            merged += _settle(text, cluster)
            cluster = []
        cluster.append(finding)
        reach = max(reach, finding.end_char)
    return merged + _settle(text, cluster)


def remainders(text: str, finding: Finding, holes: Iterable[Span]) -> Iterator[Span]:
    """The pieces of a finding, outside these sorted spans, that still say something biased."""
    start = finding.start_char
    for first, last in [*holes, (finding.end_char, finding.end_char)]:
        words = Words(text[start : max(start, first)])
        content = words.content()
        if len(content) >= 3 or (content and search("@group", words)):
            left, right = words.span(content[0], content[-1] + 1)
            yield start + left, start + right
        start = max(start, last)


def moved(text: str, finding: Finding, start: int, end: int) -> Finding:
    """The finding over another span, where its replacement would not fit."""
    place = {"start_char": start, "end_char": end, "text_span": text[start:end]}
    advice = finding.suggestion if finding.replacement is None else advise(None, finding.suggestion)
    return finding.model_copy(update={**place, "replacement": None, "suggestion": advice})


def _start(finding: Finding) -> int:
    return finding.start_char


def _is_exact(finding: Finding) -> bool:
    return finding.replacement is not None or HOUSE in finding.source.split("+")


def _rank(finding: Finding) -> tuple[bool, bool, bool, int, int, float]:
    sources = finding.source.split("+")
    return (
        HOUSE in sources,
        finding.replacement is not None,
        sources[0] in load().rules,  # a rule's reason is more specific than the model's
        len(finding.text_span) if _is_exact(finding) else 0,
        SEVERITIES.index(finding.severity),
        finding.confidence,
    )


def _settle(text: str, cluster: list[Finding]) -> list[Finding]:
    if len(cluster) < 2:
        return cluster
    kept: list[Finding] = []
    for finding in sorted(cluster, key=_rank, reverse=True):
        exact = sorted((it for it in _touching(kept, finding) if _is_exact(it)), key=_start)
        pieces = [finding]
        if exact:
            holes = [(it.start_char, it.end_char) for it in exact]
            pieces = [moved(text, finding, *span) for span in remainders(text, finding, holes)]
            kept = [_joined(it, finding, not pieces) if it in exact else it for it in kept]
        for piece in pieces:
            loose = _touching(kept, piece)
            kept = [it for it in kept if it not in loose]
            kept.append(_grown(text, [*loose, piece]) if loose else piece)
    return sorted(kept, key=_start)


def _touching(findings: list[Finding], other: Finding) -> list[Finding]:
    return [
        it for it in findings if it.start_char < other.end_char and other.start_char < it.end_char
    ]


def _grown(text: str, findings: list[Finding]) -> Finding:
    best, *others = sorted(findings, key=_rank, reverse=True)
    for other in others:
        best = _joined(best, other, absorbed=True)
    return moved(text, best, min(map(_start, findings)), max(it.end_char for it in findings))


def _joined(winner: Finding, other: Finding, absorbed: bool) -> Finding:
    """Credit the other's source. A rule that is absorbed passes on its severity too."""
    sources = [*winner.source.split("+"), *other.source.split("+")]
    severity = winner.severity
    if absorbed and HOUSE not in sources and other.source in load().rules:
        severity = max(severity, other.severity, key=SEVERITIES.index)
    confidence = max(winner.confidence, other.confidence)
    source = "+".join(dict.fromkeys(sources))
    return winner.model_copy(
        update={"source": source, "confidence": confidence, "severity": severity}
    )
