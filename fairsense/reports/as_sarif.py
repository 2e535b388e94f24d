"""A report as SARIF 2.1.0, for code scanning."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any
from urllib.parse import quote

from fairsense.contracts.base import Mark
from fairsense.contracts.display import in_words
from fairsense.reports.analysed import Analysed
from fairsense.reports.fingerprints import Digests, fingerprint
from fairsense.reports.model import Report
from fairsense.system.version import product_version

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
# GitHub refuses a run with more results, and two runs of one category in a file.
RUN_RESULTS = 25_000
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
        written = 0
        warnings, digests = report.notices, Digests()
        for document in report.documents():
            if document.status == "success":
                warnings += [f"{document.label}: {note}" for note in document.notes]
            for mark in _marks(document):
                if written and written % RUN_RESULTS == 0:
                    yield _end_of_run(_about(report, rules, []), written) + ',{"results":['
                    rules = {}
                written += 1
                yield ("," if rules else "") + "\n" + json.dumps(_result(document, mark, digests))
                rules[_rule(document, mark)] = mark.type_in_words
        yield _end_of_run(_about(report, rules, warnings), written) + "]}\n"


def _end_of_run(about: Object, written: int) -> str:
    """The first run names no category, so that it takes the one that its upload gives."""
    if written > RUN_RESULTS:
        about["automationDetails"] = {"id": f"fairsense-part-{math.ceil(written / RUN_RESULTS)}/"}
    return "\n]," + json.dumps(about)[1:]


def _marks(document: Analysed) -> Iterator[Mark]:
    yield from [*document.points, *document.dismissed]
    notes = " ".join(document.notes)

    def about_run(rule: str, title: str, severity: str, reason: str) -> Mark:
        return Mark(id="", label="", rule=rule, title=title, severity=severity, reason=reason)

    # Most viewers show results alone, so a gap has to be one too, or the file would look clean.
    if document.status == "failed":
        yield about_run("run/not-analysed", "Not analysed", "high", notes)
    elif document.status == "partial":
        yield about_run("run/partial", "Partial result", "medium", notes)
    if fields := document.fields:
        kind = document.response.workflow_id
        yield about_run(f"{kind}/result", in_words(f"{kind} result"), "low", fields)


def _rule(document: Analysed, mark: Mark) -> str:
    return mark.rule or f"{document.response.workflow_id}/{mark.type or 'finding'}"


def _result(document: Analysed, mark: Mark, digests: Digests) -> Object:
    said = [
        mark.harm and f"{in_words(mark.harm)}:",
        "" if mark.quote in mark.reason else f"“{mark.quote}”:",
        mark.reason or mark.label or mark.type_in_words,
        mark.advice and f"Try: {mark.advice}",
    ]
    uri, rule = _uri(document.file or document.label), _rule(document, mark)
    digest = digests.of(uri, rule, fingerprint(mark, document.response))
    location: Object = {"artifactLocation": {"uri": uri}}
    if region := _region(document, mark):
        location["region"] = region
    facts = {
        **{name: mark[name] for name in ("id", "severity", "harm", "page")},
        "where": None if region else mark.where,
        "row": document.row,
    }
    result = {
        "ruleId": rule,
        "level": _LEVELS.get(mark.severity, "warning"),
        "message": {"text": " ".join(filter(None, said)).translate(_LITERAL)},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"fairsense/v1": digest},
        "properties": {name: value for name, value in facts.items() if value},
    }
    if mark.dismissed:
        # Some viewers ignore suppressions, so it is also no longer a failure.
        suppressions = [{"kind": "external", "status": "accepted"}]
        result |= {"kind": "informational", "level": "none", "suppressions": suppressions}
    return result


def _region(document: Analysed, mark: Mark) -> Object:
    if document.line:
        return {"startLine": document.line}
    if not mark.line:
        return {}
    region: Object = {"startLine": mark.line}
    if mark.column:
        region["startColumn"] = mark.column
        # In Markdown or HTML there may be markup within the span, so its end is not known.
        if document.verbatim:
            *earlier, last = _LINE_END.split(mark.quote)
            region["endLine"] = mark.line + len(earlier)
            region["endColumn"] = (1 if earlier else mark.column) + len(last)
    return region


def _uri(name: str) -> str:
    for path in (PureWindowsPath(name), PurePosixPath(name)):
        if path.is_absolute():
            return path.as_uri()
    return quote(name.replace("\\", "/").removeprefix("./"), errors="replace")


def _about(report: Report, rules: dict[str, str], warnings: list[str]) -> Object:
    summary = report.summary
    whole = not (summary.failed or summary.partial or any(s.run.error for s in report.sources))
    notices = warnings if whole else [*warnings, summary.headline]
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
