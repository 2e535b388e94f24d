"""A report as Markdown, for a pull request or a wiki."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from fairsense.contracts.risk import Assessment, RiskResult
from fairsense.contracts.verify import Verification
from fairsense.reports.method import kinds_name
from fairsense.reports.model import CLEAN, Analysed, Report
from fairsense.reports.points import Point, place_of
from fairsense.reports.summary import Summary, in_words

# Each match ends just before a character that would start emphasis, a link, a list or the like.
_BEFORE_MARKUP = re.compile(r"^\d+(?=[.)](?: |$))|www(?=\.)|^(?=[-+=])|(?=[\\`*_\[\]<>|#~&$@]|://)")


def plain(text: object) -> str:
    """Text on one line, with nothing that Markdown would act on."""
    return _BEFORE_MARKUP.sub(r"\g<0>\\", " ".join(str(text).split()))


class Markdown:
    media_type = "text/markdown"
    suffix = "md"

    def write(self, report: Report) -> Iterator[str]:
        yield f"# {plain(kinds_name(report.kinds))}: {plain(report.title)}\n\n"
        yield from (f"> **Note:** {plain(notice)}\n\n" for notice in report.notices)
        if not report.is_single:
            yield from _summary(report.summary)
        for document in report.documents():
            if report.is_single:
                yield from _document(document)
            elif document.outcome != CLEAN or document.notes:
                yield f"## {plain(document.label)}\n\n"
                yield from _document(document)
        yield "## Method\n\n"
        yield from (f"- {plain(name)}: {plain(v)}\n" for name, v in report.method.facts.items())
        yield from (f"\n{plain(limit)}\n" for limit in report.method.limits)


def _table(head: Sequence[str], lines: Iterable[Iterable[object]]) -> Iterator[str]:
    for index, cells in enumerate(chain([head], lines)):
        yield f"| {' | '.join(map(plain, cells))} |\n" + f"{'|---' * len(head)}|\n" * (not index)
    yield "\n"


def _summary(summary: Summary) -> Iterator[str]:
    yield f"**{summary.headline}**\n\n"
    if summary.findings:
        for by, counts in summary.charts.items():
            yield from _table((by, "Findings"), counts.items())


def _document(document: Analysed) -> Iterator[str]:
    response = document.response
    if document.status != "success":
        yield "**Partial result.**\n\n" if document.status == "partial" else "**Not analysed.**\n\n"
    yield from (f"> {plain(note)}\n\n" for note in document.notes)
    if document.status == "failed":
        return
    if response.verification:
        yield from _verification(response.verification)
    elif response.risk_result:
        yield from _risks(response.risk_result)
    else:
        if response.bias_result and response.bias_result.bias_analysis:
            yield f"{plain(response.bias_result.bias_analysis.overall_assessment)}\n\n"
        if document.points:
            head = "Where", "Wording", "Type", "Severity", "Why", "Suggestion"
            yield from _table(head, map(_cells, document.points))
    if response.plugin_result and (fields := response.plugin_result.model_extra):
        lines = ((name, json.dumps(value, ensure_ascii=False)) for name, value in fields.items())
        yield from _table(("Field", "Value"), lines)


def _cells(point: Point) -> Sequence[str]:
    where = place_of(point.finding) if point.finding else ""
    return where, point.quote, in_words(point.type), point.severity, point.reason, point.advice


def _risks(result: RiskResult) -> Iterator[str]:
    yield f"{plain(result.summary)}\n\n"
    for system in result.systems:
        yield f"### {plain(system.name)}\n\n{plain(system.error or system.summary)}\n\n"
        yield from _register(system)
    if not result.systems:
        yield from _register(result)


def _register(found: Assessment) -> Iterator[str]:
    for risk in found.risks:
        name = plain(f"{risk.subdomain} {risk.risk_name}")
        yield f"**{name}** ({risk.severity.lower()}, {risk.score:.2f})\n\n"
        yield f"> {plain(risk.evidence)}\n\n{plain(risk.explanation or risk.description)}\n\n"
        actions = found.rmf_recommendations[risk.id]
        yield from _table(
            ("Function", "NIST id", "Action"), ((a.function, a.id, a.action) for a in actions)
        )


def _verification(result: Verification) -> Iterator[str]:
    words = result.labels
    verdict = words[f"authenticity.{result.authenticity}"]
    yield f"**{words['label.authenticity']}: {verdict}**\n\n{plain(result.summary)}\n\n"
    yield from (f"1. {plain(note.text)}\n" for note in result.trace)
    yield "\n"
    yield from _table(
        [words[f"label.{name}"] for name in ("probe", "status", "evidence")],
        ((each.title, words[f"status.{each.status}"], each.evidence) for each in result.probes),
    )
