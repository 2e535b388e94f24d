"""How a kind shows its results, in a form that every format can render."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar

from fairsense.contracts.base import Mark, Result
from fairsense.contracts.display import counted, in_words
from fairsense.kinds import Brief, kind_named
from fairsense.loop.marks import marks_in
from fairsense.reports.blocks import Block, Card, Facts, Headline

Cells = Sequence[object]


@dataclass
class Sheet:
    """A table for CSV and XLSX."""

    name: str
    columns: Sequence[str]
    lines: Callable[[Any], Iterable[Cells]]
    """The lines for one `Analysed` document, failed ones included."""
    order: Callable[[Cells], float] | None = None
    """A key by which a workbook sorts the lines. Default: the documents' order."""


@dataclass
class Example:
    """A button on the web form, which fills it in."""

    label: str
    file: str | None = None
    """In `api/static/examples`."""
    values: Mapping[str, object] = field(default_factory=dict)
    """For the form's fields, by their names."""
    note: str = ""
    endpoint: str | None = None
    """The base URL, as a path under the service's own `/examples`."""
    needs: Sequence[str] = ()
    """Modules without which it is not offered."""


class View:
    """The default shows a result's marks and its fields. No method is given a failed result."""

    template: ClassVar[str | None] = None
    """`package:file.html`, in that package's `templates`, to use for HTML in place of blocks."""
    sheets: ClassVar[Sequence[Sheet]] = ()
    """A CSV file holds the first. Default: a line for each mark."""
    asks: ClassVar[str] = "Text to analyse"
    """The label of the web form's text box."""
    examples: ClassVar[Sequence[Example]] = ()
    main_fields: ClassVar[Sequence[str] | None] = None
    """The web form's fields that are not folded away under "More options". Default: all."""
    clean_is_good: ClassVar[bool] = False
    """Whether a batch with no findings is good news."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def marks(self, result: Any) -> list[Mark]:
        """The findings that have not been dismissed."""
        return marks_in(result, self.kind)

    def headline(self, result: Any) -> Headline:
        if marks := self.marks(result):
            return Headline(counted(len(marks), "finding"), tone="caution")
        return Headline("Every finding has been dismissed" if result.dismissed else "Analysed")

    def blocks(self, result: Any) -> Iterable[Block]:
        yield from map(Card.of, self.marks(result))
        if fields := result.model_dump(mode="json", exclude=set(Result.model_fields)):
            yield Facts({in_words(n): json.dumps(v, ensure_ascii=False) for n, v in fields.items()})

    def terminal(self, result: Any, name: str | None, lead: str) -> tuple[str, str] | None:
        """Text to print before and after the warnings, in place of blocks.

        `lead` starts the lines of a batch's row, and is empty for a single run.
        """
        return None

    def overview(self, documents: Iterable[Any]) -> Iterable[Block]:
        """What opens a batch's page and reports, from its `Analysed` documents."""
        return ()

    def entries(self, request: str) -> dict[str, object]:
        """The web form's values that would make this stored request again."""
        return {}

    def language(self, result: Any) -> str:
        return "en"

    def settings(self, brief: Brief) -> dict[str, str]:
        """For a report's method: the options that the run went by."""
        return {}

    def facts(self, result: Any) -> dict[str, str]:
        """For a report's method: how the result was made, beyond its metadata."""
        return {}

    def limits(self, result: Any) -> list[str]:
        """For a report's method: what the result cannot show."""
        return []


@cache
def view_of(kind: str) -> View:
    path = kind_named(kind).view
    view: View = resolve_name(path)(kind) if path else View(kind)
    return view


def title_of(kind: str) -> str:
    return kind_named(kind).title or in_words(kind)
