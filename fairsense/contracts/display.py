"""Wording, and the pieces of HTML that results show in a notebook, with every value escaped."""

from collections.abc import Iterable, Sequence
from html import escape

_CELL = 'style="text-align:left;vertical-align:top"'


def paragraph(text: object, lead: str = "") -> str:
    lead = lead and f"<strong>{escape(lead)}</strong> "
    return f"<p>{lead}{escape(str(text))}</p>" if text else ""


def picture(url: str | None) -> str:
    alt = "The picture, with its findings marked"
    return f'<img src="{escape(url)}" alt="{alt}" style="max-width:100%">' if url else ""


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    body = "".join(_row("td", cells) for cells in rows)
    return body and f"<table><thead>{_row('th', header)}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: Iterable[object]) -> str:
    texts = (escape("" if cell is None else str(cell)) for cell in cells)
    return f"<tr>{''.join(f'<{tag} {_CELL}>{text}</{tag}>' for text in texts)}</tr>"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def in_words(name: str) -> str:
    """`sexual_orientation` as `Sexual orientation`."""
    return name[:1].upper() + name[1:].replace("_", " ")


def p_value(value: float | None) -> str:
    if value is None:
        return "–"
    return "< 0.001" if value < 0.001 else f"{value:.3f}" if value < 0.1 else f"{value:.2f}"
