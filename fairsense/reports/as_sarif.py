"""A report as SARIF 2.1.0, for code scanning."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any
from urllib.parse import quote

from fairsense.reports.method import product_version
from fairsense.reports.model import Analysed, Report
from fairsense.reports.points import Point
from fairsense.reports.summary import in_words

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"high": "error", "medium": "warning", "low": "note"}
_LINE_END = re.compile(r"\r\n?|\n")
# In a message, braces mark a placeholder and square brackets a link.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]", "\\": "\\\\"})

Object = dict[str, Any]


class Sarif:
    media_type = "application/sarif+json"
    suffix = "sarif"

    def write(self, report: Report) -> Iterator[str]:
        """Results come first, so that they can be sent as they are read."""
        yield f'{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"results":['
        rules: dict[str, str] = {}
        warnings = report.notices
        for document in report.documents():
            if document.status == "success":
                warnings += [f"{document.label}: {note}" for note in document.notes]
            for point in _points(document):
                yield ("," if rules else "") + "\n" + json.dumps(_result(document, point))
                rules[point.rule] = in_words(point.type) + " bias" * bool(point.finding)
        yield "\n]," + json.dumps(_about(report, rules, warnings))[1:] + "]}\n"


def _points(document: Analysed) -> Iterator[Point]:
    yield from document.points
    notes = " ".join(document.notes)
    # Most viewers show results alone, so a gap has to be one too, or the file would look clean.
    if document.status == "failed":
        yield Point("", "run/not-analysed", document.outcome, "high", reason=notes)
    elif document.status == "partial":
        yield Point("", "run/partial", "partial result", "medium", reason=notes)
    if (plugin := document.response.plugin_result) and plugin.model_extra:
        kind, fields = document.response.workflow_id, json.dumps(plugin.model_extra)
        yield Point("", f"{kind}/result", f"{kind} result", "low", reason=fields)


def _result(document: Analysed, point: Point) -> Object:
    quoted = "" if point.quote in point.reason else f"“{point.quote}”:"
    advice = point.advice and f"Try: {point.advice}"
    text = " ".join(filter(None, [quoted, point.reason or in_words(point.type), advice]))
    location: Object = {"artifactLocation": {"uri": _uri(document.file or document.label)}}
    if region := _region(document, point):
        location["region"] = region
    page = point.finding and point.finding.page
    facts = {"id": point.id, "severity": point.severity, "row": document.row, "page": page}
    return {
        "ruleId": point.rule,
        "level": _LEVELS.get(point.severity, "warning"),
        "message": {"text": text.translate(_LITERAL)},
        "locations": [{"physicalLocation": location}],
        "properties": {name: value for name, value in facts.items() if value},
    }


def _region(document: Analysed, point: Point) -> Object:
    finding = point.finding
    if document.line:
        return {"startLine": document.line}
    if not (finding and finding.line):
        return {}
    region: Object = {"startLine": finding.line}
    if finding.column:
        region["startColumn"] = finding.column
        # In Markdown or HTML there may be markup within the span, so its end is not known.
        if document.verbatim:
            *earlier, last = _LINE_END.split(finding.text_span)
            region["endLine"] = finding.line + len(earlier)
            region["endColumn"] = (1 if earlier else finding.column) + len(last)
    return region


def _uri(name: str) -> str:
    for path in (PureWindowsPath(name), PurePosixPath(name)):
        if path.is_absolute():
            return path.as_uri()
    return quote(name.replace("\\", "/").removeprefix("./"), errors="replace")


def _about(report: Report, rules: dict[str, str], warnings: list[str]) -> Object:
    summary = report.summary
    whole = not (summary.failed or summary.partial or any(s.run.error for s in report.sources))
    notices = [*warnings, *[summary.headline] * (not whole)]
    driver = {
        "name": "FairSense",
        "version": product_version(),
        "rules": [{"id": rule, "shortDescription": {"text": name}} for rule, name in rules.items()],
    }
    invocation = {
        "executionSuccessful": whole,
        "toolExecutionNotifications": [
            {"level": "warning", "message": {"text": text.translate(_LITERAL)}}
            for text in dict.fromkeys(notices)
        ],
    }
    return {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "properties": {"method": report.method.facts, "limits": report.method.limits},
    }
