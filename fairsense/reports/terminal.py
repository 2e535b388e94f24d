"""Results as text for a terminal."""

import difflib
import io
import re
import shutil
import unicodedata
from importlib import import_module

import click

from fairsense.contracts.bias import BiasResult, Finding
from fairsense.contracts.runs import Estimate, Response, Tally

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_LINE_END = re.compile(r"[\r\n]")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COLOURS = {"high": "red", "medium": "yellow", "low": "cyan"}
CONTEXT = 60


def printable(text: str) -> str:
    """Users' and models' text, with nothing in it that a terminal would act on."""
    return _CONTROL.sub(" ", text)


def render(response: Response, row: str | None = None) -> str:
    """One response. As a batch's row, a clean one prints nothing."""
    name, result = response.metadata.file_name or row, response.result
    if response.estimate:
        return _estimate(response.estimate)
    if result is None:
        return ""
    lead = f"{printable(name)}: " if name and row else ""
    if result.status == "failed":
        why = printable(" ".join(result.errors))
        return f"{lead}{click.style('not analysed', fg='red')}: {why}\n\n"
    if not isinstance(result, BiasResult):
        return (f"{lead}\n" if lead else "") + _other(response)
    blocks = [_finding(finding, result.text or "", name) for finding in result.bias_instances or []]
    blocks += [
        f"{lead}{click.style('Warning', fg='yellow')}: {printable(each)}\n"
        for each in result.warnings
    ]
    if not row and result.bias_analysis:
        verdict = result.summary or result.bias_analysis.overall_assessment
        partial = " This result is partial." * (result.status == "partial")
        blocks.append(click.style(printable(verdict) + partial, bold=True) + "\n")
    if result.bias_detected is None:
        blocks.append(f"{lead}No verdict: nothing was found, but the audit cannot be relied on.\n")
    return "".join(blocks)


def _finding(finding: Finding, text: str, name: str | None) -> str:
    place = ":".join(str(each) for each in (name, finding.line, finding.column) if each)
    if finding.page:
        place += f" page {finding.page}"
    if finding.evidence_source in ("caption", "visual"):
        place += f" ({finding.evidence_source})"
    colour = _COLOURS[finding.severity]
    label = click.style(
        f"{finding.type.replace('_', ' ')}, {finding.severity}", fg=colour, bold=True
    )
    lines = [
        f"{printable(place.strip())}  {label}  {click.style(f'[{finding.id}]', dim=True)}".lstrip()
    ]
    if finding.text_span:
        before, after = _around(text, finding.start_char, finding.end_char)
        span = printable(" ".join(finding.text_span.split()))
        lines.append(f"  {before}{click.style(span, fg=colour, bold=True)}{after}")
        lines.append(f"  {' ' * _width(before)}{click.style('^' * _width(span), fg=colour)}")
    else:
        lines.append(f"  Shown: {printable(finding.visual_element or '')}")
    lines.append(f"  Why: {printable(finding.explanation)}")
    lines.append(f"  Try: {printable(finding.suggestion)}")
    return "\n".join(lines) + "\n\n"


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the finding's line on each side, cut between words if it is long."""
    before = _LINE_END.split(text[max(0, start - CONTEXT) : start])[-1]
    after = _LINE_END.split(text[end : end + CONTEXT])[0]
    if len(before) == CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if len(after) == CONTEXT:
        after = after.rsplit(" ", 1)[0] + " …"
    return printable(before).lstrip(), printable(after).rstrip()


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def _other(response: Response) -> str:
    assert response.result is not None
    if response.plugin_result:
        return response.plugin_result.model_dump_json(indent=2, exclude={"metadata"}) + "\n"
    from rich.console import Console

    text = io.StringIO()
    console = Console(
        file=text, force_terminal=True, width=shutil.get_terminal_size((100, 24)).columns
    )
    import_module(f"fairsense.reports.terminal_{response.workflow_id}").render(
        response.result, console
    )
    return text.getvalue()


def _estimate(estimate: Estimate) -> str:
    cost = "no LLM calls"
    if estimate.llm_calls:
        cost = f"about {estimate.llm_calls:,} LLM calls and {estimate.llm_tokens:,} tokens"
    return (
        f"Plan: {printable(estimate.reason)}\n"
        f"Estimate: {estimate.characters:,} characters, {estimate.parts:,} parts, {cost}.\n"
    )


def batch_summary(tally: Tally, total: int) -> str:
    lines = [f"{tally.findings:,} findings in {tally.flagged:,} of {total:,} documents."]
    for name, counts in (("type", tally.by_type), ("severity", tally.by_severity)):
        if counts:
            lines.append(f"By {name}: {', '.join(f'{k} {n:,}' for k, n in counts.items())}")
    if tally.partial or tally.failed:
        lines.append(f"Partial: {tally.partial:,}. Not analysed: {tally.failed:,}.")
    return "\n".join(lines)


def diff(response: Response, row: str | None = None) -> str:
    """The suggested rewrite as a unified diff."""
    result = response.bias_result
    if result is None or result.text is None or result.rewritten_text is None:
        return ""
    name = printable(response.metadata.file_name or row or "text")
    old, new = _LINE.findall(result.text), _LINE.findall(result.rewritten_text)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for line in difflib.unified_diff(old, new, name, name)
    )
