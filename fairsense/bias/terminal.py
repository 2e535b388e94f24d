"""One finding in a terminal: its place, its words underlined in their line, and the advice."""

import re
import shutil
import textwrap

import click

from fairsense.bias.listing import place_of
from fairsense.contracts.bias import BiasResult, Finding
from fairsense.reports.blocks import SEVERITY_TONES
from fairsense.reports.terminal import COLOURS, NARROWEST, printable, width

CONTEXT = 60
"""The most characters that are shown on each side of a finding's words."""
_UNWRAPPED = 100_000
_LINE_END = re.compile(r"[\r\n]")
_SPACES = re.compile(r"\s+")


def in_terminal(finding: Finding, result: BiasResult, name: str | None) -> str:
    """Lines fit the terminal, so that the underline stays in place. A pipe gets them whole."""
    room = max(shutil.get_terminal_size((_UNWRAPPED, 24)).columns, NARROWEST)
    colour = COLOURS[SEVERITY_TONES[finding.severity]]
    sort = filter(None, [finding.type.replace("_", " "), finding.severity, finding.harm])
    head = (
        printable(_place(finding, name, is_file=bool(result.metadata.file_name))),
        click.style(", ".join(sort), fg=colour, bold=True),
        click.style(f"[{finding.id}]", dim=True),
    )
    lines = ["  ".join(head).lstrip()]
    said = {"Why": finding.explanation, "Try": finding.suggestion}
    if finding.text_span:
        lines += _underlined(finding, result.text or "", colour, room - 2)
    else:
        said = {"Shown": finding.visual_element or ""} | said
    for lead, words in said.items():
        first = f"  {lead}: "
        lines += textwrap.wrap(
            printable(words), room, initial_indent=first, subsequent_indent=" " * len(first)
        )
    return "\n".join(lines) + "\n\n"


def _place(finding: Finding, name: str | None, is_file: bool) -> str:
    if name and not is_file:
        return ", ".join(filter(None, [name, place_of(finding)]))
    # Editors and terminals make a link of `file:line:column`.
    place = ":".join(str(each) for each in (name, finding.line, finding.column) if each)
    if finding.part:
        place += f" ({place_of(finding)})"
    elif finding.page:
        place += f" page {finding.page}"
    if finding.evidence_source in ("caption", "visual"):
        place += f" ({finding.evidence_source})"
    return place.strip()


def _underlined(finding: Finding, text: str, colour: str | None, room: int) -> list[str]:
    *earlier, last = textwrap.wrap(_one_line(finding.text_span), room) or [""]
    side = 0 if earlier else min(CONTEXT, (room - width(last)) // 2 - len("… "))
    before, after = _around(text, finding.start_char, finding.end_char, side)
    lines = []
    for words in (*earlier, last):
        lines.append(f"  {before}{click.style(words, fg=colour, bold=True)}{after}")
        lines.append(f"  {' ' * width(before)}{click.style('^' * width(words), fg=colour)}")
    return lines


def _around(text: str, start: int, end: int, most: int) -> tuple[str, str]:
    """The rest of the finding's line on each side, cut between words if it is long."""
    if most <= 0:
        return "", ""
    before = _LINE_END.split(text[max(0, start - most - 1) : start])[-1]
    after = _LINE_END.split(text[end : end + most + 1])[0]
    if len(before) > most:
        before = "… " + before.partition(" ")[2]
    if len(after) > most:
        after = after.rpartition(" ")[0] + " …"
    return _one_line(before).lstrip(), _one_line(after).rstrip()


def _one_line(text: str) -> str:
    return _SPACES.sub(" ", printable(text))
