"""A report as Markdown, for a pull request or a wiki."""

import re
from collections.abc import Iterable, Iterator, Sequence

from fairsense.loop.marks import CLEAN
from fairsense.reports.analysed import Analysed
from fairsense.reports.blocks import (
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
from fairsense.reports.model import Report

# Each match ends just before a character that would start emphasis, a link, a list or the like.
_BEFORE_MARKUP = re.compile(r"^\d+(?=[.)](?: |$))|www(?=\.)|^(?=[-+=])|(?=[\\`*_\[\]<>|#~&$@]|://)")


def plain(text: object) -> str:
    """Text on one line, with nothing that Markdown would act on."""
    return _BEFORE_MARKUP.sub(r"\g<0>\\", " ".join(str(text).split()))


class Markdown:
    media_type = "text/markdown"
    suffix = "md"

    def write(self, report: Report) -> Iterator[str]:
        yield f"# {plain(report.kinds_title)}: {plain(report.title)}\n\n"
        yield from (f"> **Note:** {plain(notice)}\n\n" for notice in report.notices)
        if not report.is_single:
            yield f"**{report.summary.headline}**\n\n"
            yield from _blocks([*report.overview(), *report.summary.charts])
        for document in report.documents():
            if report.is_single:
                yield from _document(document)
            elif document.outcome != CLEAN or document.notes:
                yield f"## {plain(document.label)}\n\n"
                yield from _document(document)
        yield "## Method\n\n"
        yield from (f"- {plain(name)}: {plain(v)}\n" for name, v in report.method.facts.items())
        yield from (f"\n{plain(limit)}\n" for limit in report.method.limits)


def _document(document: Analysed) -> Iterator[str]:
    if document.status != "success":
        yield "**Partial result.**\n\n" if document.status == "partial" else "**Not analysed.**\n\n"
    yield from (f"> {plain(note)}\n\n" for note in document.notes)
    if document.result:
        text, detail, _ = document.view.headline(document.result)
        yield f"**{plain(text)}.** {plain(detail)}\n\n"
        yield from _blocks(document.view.blocks(document.result))
    if document.dismissed:
        yield from _blocks([Heading("Dismissed"), Items([m.label for m in document.dismissed])])


def _table(title: str, head: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    def line(cells: Iterable[object]) -> str:
        return f"| {' | '.join(map(plain, cells))} |\n"

    if title:
        yield f"**{plain(title)}**\n\n"
    yield f"{line(head)}{'|---' * len(head)}|\n{''.join(map(line, rows))}\n"


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block.as_items() if isinstance(block, Questions) else block:
            case Heading(text):
                yield f"### {plain(text)}\n\n"
            case Paragraph(text, style):
                yield f"> {plain(text)}\n\n" if style == "quote" else f"{plain(text)}\n\n"
            case Items(texts):
                yield "".join(f"- {plain(text)}\n" for text in texts) + "\n"
            case Facts(values):
                yield from _blocks([Items([f"{name}: {each}" for name, each in values.items()])])
            case Table(columns, rows, caption):
                yield from _table(caption, columns, rows)
            case Chart(title, bars, _, note) as chart:
                drawn = ((bar.label, chart.drawn(bar), bar.text) for bar in bars)
                yield from _table("", (title, "", ""), drawn)
                yield f"{plain(note)}\n\n" if note else ""
            case Card(title, inside, badge, _):
                yield f"**{plain(title)}**" + (f" ({plain(badge)})\n\n" if badge else "\n\n")
                yield from _blocks(inside)
            case Folded(title, inside):
                yield from _blocks([Paragraph(f"{title}:"), *inside])
