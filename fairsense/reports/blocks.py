"""What a view is made of. HTML, Markdown and the terminal each render these once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

from fairsense.contracts.base import Mark
from fairsense.contracts.display import in_words

Tone = Literal["good", "caution", "bad", "calm", "plain"]
SEVERITY_TONES: dict[str, Tone] = {"high": "bad", "medium": "caution", "low": "calm"}
GAP_TONES: dict[str, Tone] = {"gap": "bad", "no_gap": "good", "inconclusive": "caution"}
DRAWING_WIDTH = 24


class Headline(NamedTuple):
    text: str
    detail: str = ""
    tone: Tone = "plain"


@dataclass
class Badge:
    text: str
    tone: Tone = "plain"

    def __str__(self) -> str:
        return self.text


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str
    style: Literal["", "hint", "quote"] = ""


class Items(NamedTuple):
    texts: Sequence[str]


class Facts(NamedTuple):
    values: Mapping[str, object]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    """A cell is shown as `str` gives it, and a `Badge` in its colour."""
    caption: str = ""

    @property
    def has_prose(self) -> bool:
        """Whether the last column holds sentences, which need the whole width of a phone."""
        return any(len(str(row[-1])) > 50 for row in self.rows)


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    """The value in words, with its interval if it has one."""
    interval: tuple[float, float] | None = None
    tone: Tone | None = None


@dataclass
class Chart:
    """Bars from zero. A value that has an interval is drawn as a point on a line."""

    title: str
    bars: Sequence[Bar]
    reference: float | None = None
    """Where to draw a line across the bars. Say in `note` what it stands for."""
    note: str = ""

    @classmethod
    def of_counts(cls, title: str, counts: Mapping[str, int]) -> Self:
        bars = [
            Bar(name, count, f"{count:,}", tone=SEVERITY_TONES.get(name.lower()))
            for name, count in counts.items()
        ]
        return cls(title, bars)

    @cached_property
    def _axis(self) -> tuple[float, float]:
        values = [0, self.reference or 0]
        values += [each for bar in self.bars for each in (bar.value, *(bar.interval or ()))]
        return min(values), (max(values) - min(values)) or 1

    def percent(self, value: float) -> float:
        """How far along the axis a value lies."""
        start, length = self._axis
        return round(100 * (value - start) / length, 1)

    def drawn(self, bar: Bar) -> str:
        """A bar in characters, for formats that have no graphics."""

        def at(value: float) -> int:
            return round(self.percent(value) * (DRAWING_WIDTH - 1) / 100)

        cells = ["·"] * DRAWING_WIDTH
        low, high = sorted(map(at, bar.interval or (0, bar.value)))
        if bar.interval or bar.value:
            cells[low : high + 1] = ("─" if bar.interval else "█") * (high + 1 - low)
        if self.reference is not None:
            cells[at(self.reference)] = "│"
        if bar.interval:
            cells[at(bar.value)] = "●"
        return "".join(cells)


class Card(NamedTuple):
    title: str
    blocks: Sequence["Block"]
    badge: Badge | None = None
    finding: str | None = None
    """The id of the mark that the card shows, so that a page can offer to dismiss it."""

    @classmethod
    def of(cls, mark: Mark) -> "Card":
        said = [Paragraph(mark.quote, "quote"), Paragraph(mark.reason or mark.label)]
        said.append(Paragraph(mark.advice and f"Try: {mark.advice}", "hint"))
        level = ", ".join(filter(None, [mark.harm, mark.severity]))
        badge = (
            Badge(in_words(level), SEVERITY_TONES.get(mark.severity, "plain")) if level else None
        )
        return cls(mark.type_in_words, [each for each in said if each.text], badge, mark.id)


class Folded(NamedTuple):
    """Closed on a page and open in a report. A terminal shows only its title."""

    title: str
    blocks: Sequence["Block"]


class Question(NamedTuple):
    id: str
    text: str
    choices: Sequence[str]
    answer: str | None = None


class Questions(NamedTuple):
    """A page sends the answers as a refinement that sets `option` to `{id: choice}`."""

    option: str
    questions: Sequence[Question]

    def as_items(self) -> Items:
        said = ((each, each.answer or " / ".join(each.choices)) for each in self.questions)
        return Items(
            [f"{each.text} ({self.option}: {each.id} = {answer})" for each, answer in said]
        )


Block = Heading | Paragraph | Items | Facts | Table | Chart | Card | Folded | Questions
