"""Turns a table's rows into counts. Nothing after this sees a row."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fairsense.contracts.decisions import DecisionsOptions, Merge
from fairsense.decisions import outcomes
from fairsense.decisions.cells import Cells
from fairsense.decisions.grouping import UNKNOWN, Grouping, by_bands, by_value
from fairsense.decisions.outcomes import Outcome
from fairsense.decisions.reading import FIRST, Columns
from fairsense.documents.tables.columns import same_name
from fairsense.errors import InputError, LimitError
from fairsense.statistics.proportions import Numbers, Sample

MOST_CROSSED = 500
_MOST_CELLS = 1_000_000
_MOST_PEOPLE = 10**10
_MOST_SCORES = 11
_TOTAL = r"\s*((grand |sub-? ?)?totals?|sum|average|mean):?\s*"
_SUM = _TOTAL + r"|\s*(all|overall)\s*"


@dataclass
class Counts:
    """One table of the audit. Each sample has a row for each group."""

    columns: list[str]
    names: list[list[str]]
    pooled: Sample
    unknown: Sample
    strata: Sample | None = None
    happened: Sample | None = None
    """Who got the outcome, of those to whom the predicted thing happened."""
    not_happened: Sample | None = None
    bands: Sample | None = None
    """To whom the predicted thing happened, in each band of the score."""


@dataclass
class Tally:
    tables: list[Counts]
    people: int
    no_outcome: int
    rule: str
    median: float | None
    within: str | None
    strata: list[str]
    truth: str | None
    bands: list[str]
    merged: list[Merge]
    notes: list[str]
    uncounted: list[str]
    """What could not be counted, a sentence each."""


def count(columns: Columns, options: DecisionsOptions) -> Tally:
    return _Counter(columns, options).tally()


class _Counter:
    def __init__(self, columns: Columns, options: DecisionsOptions) -> None:
        self._options, self._notes = options, columns.notes
        self._drop_totals(columns)
        self._cells = columns.cells
        everyone = self._people_in_rows()
        self._outcome = self._read_outcome(everyone)
        is_known = ~np.isnan(self._outcome.shares)
        self._no_outcome = int(everyone[~is_known].sum())
        self._people = np.where(is_known, everyone, 0)
        self._selected = np.where(is_known, self._outcome.shares * everyone, 0).round()
        self._groupings = [self._grouping(name) for name in options.groups]
        self._strata = self._grouping(options.within, is_stratum=True) if options.within else None
        self._truth = self._read_truth(self._cells[options.truth]) if options.truth else None
        self._bands = self._score_bands() if self._truth else None

    def _drop_totals(self, columns: Columns) -> None:
        """A table often holds its own sums, which would count everyone twice."""
        options, cells = self._options, columns.cells
        if options.count:
            named = filter(None, [*options.groups, options.within, options.outcome])
            are_totals = np.any([cells[name].matching(_SUM) for name in named], axis=0)
        else:
            are_totals = cells[options.groups[0]].matching(_TOTAL)
        # A first cell that says "Total" beside a group may be the name of a firm.
        are_blank = np.all([cells[name].matching(r"\s*") for name in options.groups], axis=0)
        are_totals |= cells[FIRST].matching(_TOTAL, among=are_blank)
        if are_totals.any():
            first = cells[FIRST].lines[are_totals.argmax()]
            self._notes.append(
                f"Rows of totals were not counted: {are_totals.sum():,}, from line {first}."
            )
            columns.drop(are_totals)

    def _people_in_rows(self) -> Numbers:
        if not self._options.count:
            return np.ones(len(self._cells[self._options.decision].lines))
        cells = self._cells[self._options.count]
        people = outcomes.whole_numbers(cells)
        if not 0 < people.sum() <= _MOST_PEOPLE:
            raise InputError(
                f"The column {cells.name!r} adds up to {people.sum():,.0f}. "
                "Name the column that says how many people each row stands for."
            )
        return people

    def _read_outcome(self, people: Numbers) -> Outcome:
        options, cells = self._options, self._cells[self._options.decision]
        if options.score:
            return outcomes.by_score(cells, options.threshold, people)
        if options.selected:
            return outcomes.by_number_selected(cells, people)
        return outcomes.by_decision(cells, options.positive, "--positive", not options.adverse)

    def _read_truth(self, cells: Cells) -> Outcome:
        options = self._options
        positive = options.truth_positive
        if not positive and outcomes.has_all(cells, options.positive):
            positive = options.positive
        truth = outcomes.by_decision(cells, positive, "--truth-positive", not options.adverse)
        if unknown := int(self._people[np.isnan(truth.shares)].sum()):
            self._notes.append(
                f"People with no value in {cells.name!r}, who are left out of the error rates "
                f"alone: {unknown:,}."
            )
        return truth

    def _grouping(self, name: str, is_stratum: bool = False) -> Grouping:
        cells = self._cells[name]
        for column, cuts in self._options.bands.items():
            if same_name(column, name):
                return by_bands(cells.name, cells.numbers(), cuts)
        return by_value(cells, self._people, is_stratum)

    def _score_bands(self) -> Grouping:
        """Each score of a short scale, or else fifths of everyone. A decision has two bands."""
        scores = self._outcome.scores
        if scores is None:
            names = ["without the outcome", "with the outcome"]
            return Grouping("", names, (self._selected > 0).astype(np.int32))
        known, people = scores[self._people > 0], self._people[self._people > 0]
        if len(values := np.unique(known)) <= _MOST_SCORES:
            codes = by_bands("", scores, values[1:].tolist()).codes
            return Grouping("", [f"{value:.10g}" for value in values], codes)
        fifths = outcomes.quantiles(known, people, [0.2, 0.4, 0.6, 0.8])
        # Rounding keeps any one person's score out of the report.
        digits = 2 - math.floor(math.log10(fifths[-1][1] - fifths[0][1] or 1))
        return by_bands("", scores, [round(above, digits) for _, above in fifths])

    def tally(self) -> Tally:
        tables = [self._table([each]) for each in self._groupings]
        uncounted = []
        if len(self._groupings) > 1:
            try:
                tables.append(self._table(self._groupings))
            except InputError as error:
                uncounted.append(f"The crossing of the groups was not audited. {error}")
        strata, truth = self._strata, self._truth
        if strata and (unknown := int(self._people[strata.codes == UNKNOWN].sum())):
            self._notes.append(
                f"People with no value in {strata.column!r}, who are compared with one another: "
                f"{unknown:,}."
            )
        notes = [*self._notes, self._outcome.note, truth.note if truth else ""]
        return Tally(
            tables=tables,
            people=int(self._people.sum()),
            no_outcome=self._no_outcome,
            rule=self._outcome.rule,
            median=self._outcome.median,
            within=strata.column if strata else None,
            strata=[*strata.names, "unknown"] if strata else [],
            truth=truth.rule if truth else None,
            bands=self._bands.names if self._bands else [],
            merged=[merge for each in (*self._groupings, strata) if each for merge in each.merged],
            notes=[note for note in notes if note],
            uncounted=uncounted,
        )

    def _table(self, groupings: list[Grouping]) -> Counts:
        names, codes = self._crossed(groupings)
        is_unknown = codes == len(names)

        def add_up(selected: Numbers, people: Numbers, by: Grouping | None = None) -> Sample:
            """The last row, which is cut off, takes the unknown groups."""
            width = len(by.names) + 1 if by else 1
            cells = codes * width + by.codes % width if by else codes
            size = (len(names) + 1) * width
            sums = (np.bincount(cells, each, size).astype(float) for each in (selected, people))
            return Sample(*(each.reshape(-1, width)[:-1] for each in sums))

        counts = Counts(
            [each.column for each in groupings],
            names,
            add_up(self._selected, self._people),
            Sample.of(self._selected[is_unknown].sum(), self._people[is_unknown].sum()),
        )
        if self._strata:
            if len(names) * len(self._strata.names) > _MOST_CELLS:
                raise LimitError(
                    f"{len(names):,} groups within {len(self._strata.names):,} values of "
                    f"{self._strata.column!r} make more than {_MOST_CELLS:,} cells. Use fewer."
                )
            counts.strata = add_up(self._selected, self._people, self._strata)
        if self._truth:
            did, did_not = self._truth.shares == 1, self._truth.shares == 0
            counts.happened = add_up(self._selected * did, self._people * did)
            counts.not_happened = add_up(self._selected * did_not, self._people * did_not)
            counts.bands = add_up(self._people * did, self._people * (did | did_not), self._bands)
        return counts

    def _crossed(self, groupings: list[Grouping]) -> tuple[list[list[str]], NDArray[np.int64]]:
        """The combinations that someone has, and each row's. One past the last means unknown."""
        names: list[list[str]] = [[]]
        codes = np.zeros(len(self._people), np.int64)
        for each in groupings:
            width, size = len(each.names), len(names) * len(each.names)
            codes = np.where(
                each.codes == UNKNOWN, size, np.minimum(codes * width + each.codes, size)
            )
            present = np.flatnonzero(np.bincount(codes, self._people, size + 1)[:size])
            if not len(present):
                raise InputError(f"No one with an outcome has a known {each.column!r}.")
            if len(present) > MOST_CROSSED:
                raise LimitError(f"It has more than {MOST_CROSSED} groups. Name fewer columns.")
            renumbered = np.full(size + 1, len(present))
            renumbered[present] = np.arange(len(present))
            codes = renumbered[codes]
            names = [[*names[code // width], each.names[code % width]] for code in present]
        return names, codes
