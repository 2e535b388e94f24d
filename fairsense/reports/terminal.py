"""Results as text for a terminal."""

import re
import shutil
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import click

from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.display import counted
from fairsense.contracts.rows import RowLabel
from fairsense.contracts.runs import Estimate, Response, Tally
from fairsense.errors import PluginError
from fairsense.reports.blocks import (
    Badge,
    Block,
    Card,
    Chart,
    Facts,
    Folded,
    Heading,
    Items,
    Paragraph,
    Questions,
    Table,
)

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
COLOURS = {"good": "green", "caution": "yellow", "bad": "red", "calm": "cyan", "plain": None}
NARROWEST = 30


def printable(text: str) -> str:
    """Users' and models' text, with nothing in it that a terminal would act on."""
    return _CONTROL.sub(" ", text)


def render(response: Response, row: str | None = None, lists_dismissed: bool = True) -> str:
    """One response. As a batch's row, a clean one prints nothing."""
    # Imported here, since a command that writes another format should not wait for the kinds.
    from fairsense.loop.marks import result_of
    from fairsense.reports.view import view_of

    name, result = response.metadata.file_name or row, response.result
    if response.estimate:
        return _estimate(response.estimate)
    if result is None:
        return ""
    lead = f"{printable(name)}: " if name and row else ""
    if result.status == "failed":
        why = printable(" ".join(result.errors))
        return f"{lead}{click.style('not analysed', fg='red')}: {why}\n\n"
    try:
        view, result = view_of(response.workflow_id), result_of(response)
    except PluginError:  # the service has a plugin that this machine lacks
        return lead + result.model_dump_json(indent=2, exclude={"metadata"}) + "\n"
    dismissed = result.dismissed if lists_dismissed else []
    notes = "".join(
        f"{lead}{click.style(word, fg='yellow')}: {printable(each)}\n"
        for word, some in (
            ("Dismissed", [f"{mark.label} [{mark.id}]" for mark in dismissed]),
            ("Warning", result.warnings),
        )
        for each in some
    )
    if own := view.terminal(result, name, lead):
        return own[0] + notes + own[1]
    # The verdict comes last, where the eye lands.
    text, detail, tone = view.headline(result)
    verdict = [click.style(printable(text), fg=COLOURS[tone], bold=True)]
    verdict += _wrapped(detail, 0) if detail else []
    if result.status == "partial":
        verdict.append("This result is partial.")
    lines = [*([lead] if lead else []), *_lines(view.blocks(result))]
    return "".join(f"{line}\n" for line in lines) + notes + "\n".join(verdict) + "\n\n"


def row_title(response: Response, index: int, labels: Sequence[RowLabel]) -> str:
    return labels[index].title(response.metadata.row_name) if labels else f"Item {index + 1}"


def overview(responses: Iterator[Response], labels: Sequence[RowLabel]) -> str:
    """What a kind puts above a batch's rows. Most put nothing, and then one row is read."""
    from fairsense.reports.view import view_of

    if (first := next(responses, None)) is None:
        return ""

    def documents() -> Iterator[object]:
        from fairsense.reports.analysed import Analysed

        for index, response in enumerate(chain([first], responses)):
            if response.workflow_id == first.workflow_id:
                title = response.metadata.file_name or row_title(response, index, labels)
                number = labels[index].number if labels else None
                yield Analysed(response, title, row=index + 1, number=number)

    try:
        blocks = view_of(first.workflow_id).overview(documents())
    except PluginError:
        return ""
    return "".join(f"{line}\n" for line in _lines(blocks))


def _styled(cell: object) -> str:
    text = printable(" ".join(str(cell).split()))
    return click.style(text, fg=COLOURS[cell.tone]) if isinstance(cell, Badge) else text


def _wrapped(text: object, indent: int, first: str = "") -> list[str]:
    """Lines that start at `indent`. What is in `first` stands before the first of them."""
    room = max(shutil.get_terminal_size((100, 24)).columns - indent, NARROWEST)
    head, *rest = (
        [_styled(text)] if isinstance(text, Badge) else textwrap.wrap(_styled(text), room) or [""]
    )
    return [
        " " * (indent - width(click.unstyle(first))) + first + head,
        *(" " * indent + each for each in rest),
    ]


def _columns(rows: Iterable[Iterable[object]], indent: int) -> Iterator[str]:
    """Aligned cells. Only the last column is wrapped."""
    table = [list(row) for row in rows]
    widths = [
        max(width(click.unstyle(_styled(cell))) for cell in column) + 2
        for column in zip(*table, strict=True)
    ]
    for *cells, last in table:
        first = "".join(
            text + " " * (room - width(click.unstyle(text)))
            for text, room in zip(map(_styled, cells), widths, strict=False)
        )
        yield from _wrapped(last, indent + sum(widths[:-1]), first)


def _lines(blocks: Iterable[Block], indent: int = 0) -> Iterator[str]:
    margin = " " * indent
    for block in blocks:
        match block.as_items() if isinstance(block, Questions) else block:
            case Heading(text):
                yield margin + click.style(printable(text), bold=True, underline=True)
            case Paragraph(text, style):
                lines = _wrapped(f"“{text}”" if style == "quote" else text, indent)
                yield from (click.style(line, dim=style == "hint") for line in lines)
            case Items(texts):
                yield from (line for text in texts for line in _wrapped(text, indent + 2, "- "))
            case Facts(values):
                yield from _columns(values.items(), indent)
            case Table(columns, rows, caption):
                if caption:
                    yield margin + click.style(printable(caption), bold=True)
                yield from _columns([columns, *rows], indent)
            case Chart(title, bars, _, note) as chart:
                yield margin + click.style(printable(title), bold=True)
                drawn = ((b.label, Badge(chart.drawn(b), b.tone or "plain"), b.text) for b in bars)
                yield from _columns(drawn, indent)
                yield from _wrapped(note, indent) if note else ()
            case Card(title, inside, badge, finding):
                parts = [click.style(printable(title), bold=True), _styled(badge or "")]
                parts.append(click.style(f"[{printable(finding)}]", dim=True) if finding else "")
                yield margin + "  ".join(filter(None, parts))
                yield from _lines(inside, indent + 2)
            case Folded(title, _):
                yield margin + click.style(f"{printable(title)}: see the HTML report", dim=True)
        if not indent:
            yield ""


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table whose cells are never wrapped."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [printable("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows]


def width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
        if not unicodedata.combining(c)
    )


def _estimate(estimate: Estimate) -> str:
    cost = "no LLM calls"
    if estimate.llm_calls:
        cost = f"about {counted(estimate.llm_calls, 'LLM call')}"
    if estimate.llm_tokens:  # a JSON service has calls, but no tokens
        cost += f" and {estimate.llm_tokens:,} tokens"
    size = f"{counted(estimate.characters, 'character')}, {counted(estimate.parts, 'part')}"
    return f"Plan: {printable(estimate.reason)}\nEstimate: {size}, {cost}.\n"


def batch_summary(tally: Tally, total: int) -> str:
    found, documents = counted(tally.findings, "finding"), counted(total, "document")
    lines = [f"{found} in {tally.flagged:,} of {documents}."]
    gravest_first = dict.fromkeys(reversed(SEVERITIES), 0) | tally.by_severity
    for heading, counts in (("type", tally.by_type), ("severity", gravest_first)):
        named = (
            (tally.titles.get(name) or name.replace("_", " "), n) for name, n in counts.items()
        )
        said = [f"{printable(name)} ({n:,})" for name, n in named if n]
        if tally.titles.keys() & counts.keys():  # titles are long, and may hold commas
            lines.append("\n  ".join([f"By {heading}:", *said]))
        elif said:
            lines.append(f"By {heading}: {', '.join(said)}")
    if tally.dismissed:
        lines.append(f"Dismissed: {counted(tally.dismissed, 'finding')}.")
    if tally.partial or tally.failed:
        lines.append(f"Partial: {tally.partial:,}. Not analysed: {tally.failed:,}.")
    return "\n".join(lines)
