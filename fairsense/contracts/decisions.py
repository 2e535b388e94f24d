"""The options and the result of an audit of decisions."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from fairsense.contracts.base import Column, GapVerdict, Record, Request, Result
from fairsense.contracts.display import paragraph, table

FOUR_FIFTHS = 0.8

Interval = tuple[float, float]


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return [each.strip() for each in value.split(",")]
    return [value] if isinstance(value, int | float) else value


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) else value


Values = Annotated[list[Annotated[str, BeforeValidator(_as_text)]], BeforeValidator(_as_list)]
Cuts = Annotated[list[float], BeforeValidator(_as_list), Field(min_length=1, max_length=50)]


class DecisionsOptions(Request):
    groups: Annotated[list[Column], BeforeValidator(_as_list)] = Field(min_length=1, max_length=8)
    """The columns that put people in groups. Each gets a table, and so does their crossing."""
    outcome: Column | None = None
    """The column that holds the decision."""
    positive: Values = Field(default_factory=list, title="Values that count")
    """The outcome's values that count. Plain spellings of yes and no need none."""
    score: Column | None = None
    """A column of scores, in place of an outcome."""
    threshold: float | None = None
    """Scores of this or more count. By default, those above the median do."""
    adverse: bool | None = Field(None, title="The outcome harms")
    """Whether it harms the person who gets it. An outcome such as "rejected" needs an answer."""
    truth: Column | None = None
    """The column that says what really happened. It adds error rates and calibration."""
    truth_positive: Values = Field(default_factory=list, title="Truth values that count")
    """The truth's values that say that what was predicted happened."""
    within: Column | None = None
    """Compare like with like, within each value of this column, such as each job."""
    bands: dict[str, Cuts] = Field(default_factory=dict)
    """Where to cut a column of numbers into groups: age=40, or age=25,40,60."""
    count: Column | None = None
    """The column that says how many people each row stands for."""
    selected: Column | None = None
    """With count, in place of an outcome: how many of the row's people got the outcome."""
    ll144: bool = Field(False, title="Local Law 144 layout")
    """Lay the report out as New York City's Local Law 144 asks."""
    min_share: float = Field(0, ge=0, le=0.1, title="Smallest share compared")
    """Leave groups under this share of all people out of the ratios. Local Law 144 allows 0.02."""

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if sum(each is not None for each in (self.outcome, self.score, self.selected)) != 1:
            raise ValueError("name the column of decisions as one of outcome, score or selected")
        needs = {
            "positive": "outcome",
            "threshold": "score",
            "truth_positive": "truth",
            "selected": "count",
        }
        for option, needed in needs.items():
            if getattr(self, option) not in (None, []) and getattr(self, needed) is None:
                raise ValueError(f"{option} works only together with {needed}")
        return self

    @property
    def decision(self) -> str:
        """The column from which the outcome is read."""
        return self.outcome or self.score or self.selected or ""

    @property
    def columns(self) -> list[str]:
        """Every column that the audit reads, the decision's first."""
        named = [self.decision, *self.groups, self.truth, self.within, self.count]
        return list(dict.fromkeys(name for name in named if name))


class Comparison(Record):
    """A group's favourable rate against that of the best-treated group."""

    reference: list[str] | None = None
    """The best-treated group."""
    impact_ratio: float | None = None
    """Null where there is nothing to compare with."""
    interval: Interval | None = None
    """For the ratio. An audit's intervals hold all at once with 95% confidence."""
    odds_ratio: float | None = None
    p_value: float | None = None
    """Corrected for every pair of groups in every table of the audit."""
    significant: bool = False
    four_fifths: bool | None = None
    """Whether the ratio is 0.8 or more."""
    verdict: GapVerdict = "inconclusive"
    needed: int | None = None
    """If inconclusive: how many people, here and in the reference, would settle it."""
    instead: "Comparison | None" = None
    """The comparison that shows a gap, where the best-treated group is too small to show it."""


class CalibrationBand(Record):
    band: str
    count: int
    rate: float
    """The share of these people to whom the predicted thing really happened."""
    interval: Interval


class Group(Comparison):
    """A group's counts, and its comparison with the whole table pooled.

    With `within`, `verdict` and `needed` are those of the like-for-like comparison.
    """

    id: str
    """Names the group's gap in `dismiss` and `restore`."""
    group: list[str]
    """Its value in each of the table's columns."""
    count: int
    selected: int
    """How many got the outcome itself, whether it helps or harms."""
    rate: float
    rate_interval: Interval
    left_out: bool = False
    """It is under `min_share`, and was compared with no one."""
    pooled_verdict: GapVerdict | None = None
    within: Comparison | None = None
    fpr: float | None = None
    fpr_interval: Interval | None = None
    fnr: float | None = None
    fnr_interval: Interval | None = None
    precision: float | None = None
    precision_interval: Interval | None = None
    calibration: list[CalibrationBand] = Field(default_factory=list)


class GroupTable(Record):
    columns: list[str]
    groups: list[Group]
    unknown: int = 0
    """People whose group is blank or unknown. They are in no group of this table."""
    unknown_selected: int = 0
    cautions: list[str] = Field(default_factory=list)
    """What the verdicts do not show, such as unequal error rates. A sentence each."""


class Merge(Record):
    """Spellings that were counted as one."""

    column: str
    group: str | None
    """Null for the spellings that mean unknown."""
    spellings: list[str]


class DecisionsResult(Result):
    verdict: GapVerdict = "inconclusive"
    """`gap` if any group has one, `no_gap` if every group compared has none."""
    people: int = 0
    """Those who have an outcome."""
    no_outcome: int = 0
    outcome: str = ""
    """What was counted, in words."""
    adverse: bool = False
    median: float | None = None
    within: str | None = None
    truth: str | None = None
    ll144: bool = False
    min_share: float = 0
    tables: list[GroupTable] = Field(default_factory=list)
    merged: list[Merge] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    """How the table was read, a sentence each."""

    def compared(self) -> list[Group]:
        """The groups of every table, but for those under `min_share`."""
        return [group for each in self.tables for group in each.groups if not group.left_out]

    def _html_body(self) -> str:
        names = "People", "Selected", "Rate", "Impact ratio", "Verdict"
        parts = [paragraph(self.verdict.replace("_", " "), "Verdict:")]
        for each in self.tables:
            parts.append(table((" and ".join(each.columns), *names), map(_line, each.groups)))
            parts += [paragraph(caution, "Caution:") for caution in each.cautions]
        return "".join(parts)


def ratio(value: float | None, places: int = 2) -> str:
    """A ratio just under four fifths gets the digits that show it to be under."""
    if value is None:
        return "–"
    while round(value, 12) < FOUR_FIFTHS <= round(value, places):
        places += 1
    return f"{value:.{places}f}"


def _line(group: Group) -> tuple[object, ...]:
    shown = "" if group.impact_ratio is None else ratio(group.impact_ratio)
    name, verdict = " / ".join(group.group), group.verdict.replace("_", " ")
    return name, group.count, group.selected, f"{group.rate:.1%}", shown, verdict
