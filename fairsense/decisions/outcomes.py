"""Reads who got the outcome, from a column of decisions or of scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from fairsense.decisions.cells import Cells
from fairsense.decisions.spellings import GRANTED_OR_REFUSED, YES_OR_NO, is_missing, plain
from fairsense.errors import InputError
from fairsense.statistics.proportions import Numbers

_MOST_VALUES = 100


@dataclass
class Outcome:
    shares: Numbers
    """For each row, the share of its people who got the outcome, or NaN if that is not known."""
    rule: str
    """What counts, in words."""
    note: str = ""
    scores: Numbers | None = None
    median: float | None = None


def by_decision(cells: Cells, positive: Sequence[str], flag: str, may_be_words: bool) -> Outcome:
    """`may_be_words` lets "hired" and "rejected" stand for yes and no."""
    values, codes = cells.distinct()
    if len(values) > _MOST_VALUES:
        raise InputError(
            f"The column {cells.name!r} has {len(values):,} different values, so it does not "
            "say yes or no. Name another, or give a column of scores as --score."
        )
    meanings = [_meaning(value) for value in values]
    given = set(meanings) - {None}
    if not given:
        raise InputError(f"The column {cells.name!r} is blank in every row. Name another.")
    if positive:
        counted = {_meaning(value) for value in positive}
        if absent := [value for value in positive if _meaning(value) not in given]:
            raise InputError(
                f"No row has {absent[0]!r} in {cells.name!r}. Its values are {_listed(values)}. "
                f"Name those that count with {flag}."
            )
    else:
        answers = YES_OR_NO | GRANTED_OR_REFUSED if may_be_words else YES_OR_NO
        if unclear := [code for code, each in enumerate(meanings) if each and each not in answers]:
            raise cells.error(
                int(np.isin(codes, unclear).argmax()),
                f"which is neither yes nor no. The column's values are {_listed(values)}. "
                f"Name those that count with {flag}.",
            )
        counted = {each for each in meanings if each and answers[each] == "yes"}
    # Where only those who got the outcome are marked, a blank may mean no.
    blank_is_no = given == counted and None in meanings
    if blank_is_no and not positive:
        raise InputError(
            f"The column {cells.name!r} holds only {_listed(values)} and blanks. If a blank means "
            f"no, name the value that counts with {flag}. Otherwise fill in the blanks."
        )
    missing = 0 if blank_is_no else np.nan
    shares = np.array([missing if each is None else each in counted for each in meanings], float)
    yes = _listed((value for value, share in zip(values, shares, strict=True) if share == 1), "or")
    no = _listed(value for value, share in zip(values, shares, strict=True) if share == 0)
    no = "a blank" if blank_is_no else no
    note = f"In {cells.name!r}, {no} counted as no." if no.lower() not in ("", "'no'") else ""
    return Outcome(shares[codes], f"{cells.name} is {yes or 'yes'}", note)


def _meaning(value: str) -> str | None:
    text = plain(value)
    return None if is_missing(text) else YES_OR_NO.get(text, text)


def _listed(values: Iterable[str], last: str = "and") -> str:
    names = [repr(each) for each in sorted({value.strip()[:40] for value in values} - {""})]
    if len(names) > 12:
        names[12:] = [f"{len(names) - 12} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def by_score(cells: Cells, threshold: float | None, people: Numbers) -> Outcome:
    scores = cells.numbers()
    is_scored = ~np.isnan(scores) & (people > 0)
    if not is_scored.any():
        raise InputError(f"The column {cells.name!r} holds no scores. Name another.")
    known = scores[is_scored]
    if threshold is None:
        median = sum(quantiles(known, people[is_scored], [0.5])[0]) / 2
        counts, rule = scores > median, f"{cells.name} is above the median of {median:.10g}"
        ties = int(people[scores == median].sum())
        note = f"A score equal to the median is not above it. People with that score: {ties:,}."
    else:
        counts, rule = scores >= threshold, f"{cells.name} is {threshold:.10g} or more"
        median, note = None, ""
    if counts[is_scored].all() or not counts[is_scored].any():
        raise InputError(
            f"For {'everyone' if counts[is_scored].any() else 'no one'}, {rule}, so there is "
            f"nothing to compare. The scores run from {known.min():.10g} to {known.max():.10g}. "
            "Give a --threshold within that range."
        )
    return Outcome(np.where(is_scored, counts, np.nan), rule, note, scores, median)


def quantiles(
    scores: Numbers, people: Numbers, shares: Sequence[float]
) -> list[tuple[float, float]]:
    """For each share, the scores of the people just below and just above that point."""
    order = np.argsort(scores)
    reached = np.cumsum(people[order])
    points = reached[-1] * np.array(shares)
    below = scores[order[np.searchsorted(reached, points, side="left")]]
    above = scores[order[np.searchsorted(reached, points, side="right")]]
    return list(zip(below.tolist(), above.tolist(), strict=True))


def by_number_selected(cells: Cells, people: Numbers) -> Outcome:
    selected = whole_numbers(cells)
    if (too_many := selected > people).any():
        raise cells.error(int(too_many.argmax()), "which is more than the row's count. Correct it.")
    return Outcome(selected / np.maximum(people, 1), f"counted in {cells.name}")


def whole_numbers(cells: Cells) -> Numbers:
    numbers = cells.numbers()
    if (wrong := ~(numbers >= 0) | (numbers != np.floor(numbers))).any():
        raise cells.error(
            int(wrong.argmax()), "which is not a number of people. Give a whole number, or 0."
        )
    return numbers


def has_all(cells: Cells, values: Sequence[str]) -> bool:
    """Whether each of these values, however it is spelled, stands in the column."""
    present = cells.distinct()[0][:_MOST_VALUES]
    return set(map(_meaning, values)) <= set(map(_meaning, present))
