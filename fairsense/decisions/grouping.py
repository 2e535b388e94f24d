"""Sorts a column's cells into groups: by value, whatever the spelling, or by bands of a number."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from fairsense.contracts.decisions import Merge
from fairsense.decisions.cells import Cells, Codes
from fairsense.decisions.spellings import (
    SEXES,
    YES_OR_NO,
    is_unknown,
    names_race,
    names_sex,
    plain,
    race_of,
)
from fairsense.documents.tables.columns import words_of
from fairsense.documents.tables.header import is_value
from fairsense.errors import InputError
from fairsense.statistics.proportions import Numbers

UNKNOWN = -1
MOST_GROUPS = 250
MOST_STRATA = 10_000
_MOST_NUMBERS = 25
_MOST_SPELLINGS = 100_000

_ID_COLUMN = re.compile(r"(.* )?(id|uuid|name|surname|e ?mail|ssn|phone)")


@dataclass
class Grouping:
    column: str
    names: list[str]
    codes: Codes
    """Each row's index in `names`, or `UNKNOWN`."""
    merged: list[Merge] = field(default_factory=list)


def by_bands(column: str, numbers: Numbers, cuts: Sequence[float]) -> Grouping:
    cuts = sorted(set(cuts))
    ends = [f"{cut:.10g}" for cut in cuts]
    between = (f"{start} to under {end}" for start, end in pairwise(ends))
    codes = np.where(np.isnan(numbers), UNKNOWN, np.searchsorted(cuts, numbers, side="right"))
    names = [f"under {ends[0]}", *between, f"{ends[-1]} and over"]
    return Grouping(column, names, codes.astype(np.int32))


def by_value(cells: Cells, people: Numbers, is_stratum: bool = False) -> Grouping:
    """`people` says how many each row stands for. A value that no one has makes no group."""
    values, codes = cells.distinct()
    if len(values) > _MOST_SPELLINGS:
        raise _too_many(cells.name, len(values), is_value(values[0]))
    sizes = np.bincount(codes, people, len(values))
    plains = {int(index): plain(values[index]) for index in np.flatnonzero(sizes)}
    meaning = _meaning_in(cells.name, {each for each in plains.values() if not is_unknown(each)})
    alike: dict[str | None, list[int]] = defaultdict(list)
    for index, each in plains.items():
        alike[None if is_unknown(each) else meaning(each)].append(index)
    unknown = alike.pop(None, [])
    named = {_name([values[index] for index in each]): each for each in alike.values()}
    names = sorted(named, key=_in_natural_order)
    _check(cells.name, names, [sizes[named[name]].sum() for name in names], is_stratum)

    recoded = np.full(len(values), UNKNOWN, np.int32)
    merged = []
    for code, name in enumerate(names):
        recoded[named[name]] = code
        if len(spellings := sorted(values[index] for index in named[name])) > 1:
            merged.append(Merge(column=cells.name, group=name, spellings=spellings))
    if spellings := sorted(values[index] for index in unknown if values[index].strip()):
        merged.append(Merge(column=cells.name, group=None, spellings=spellings))
    return Grouping(cells.name, names, recoded[codes], merged)


def _meaning_in(column: str, values: set[str]) -> Callable[[str], str | None]:
    """Synonyms hold only in their own kind of column: "M" may also mean "married"."""
    if names_sex(column) or values & {"female", "woman", "women"}:
        return lambda value: None if value in ("none", "u") else SEXES.get(value, value)
    if names_race(column):
        return lambda value: None if value == "none" else race_of(value) or value
    if values <= YES_OR_NO.keys():
        return YES_OR_NO.get
    return lambda value: value


def _name(spellings: list[str]) -> str:
    """The fullest spelling, and of those the one with a capital and small letters."""
    tidy = sorted(
        " ".join(unicodedata.normalize("NFC", each).split()).removesuffix(".") for each in spellings
    )
    return max(tidy, key=lambda name: (len(plain(name)), name[1:] != name[1:].upper(), -len(name)))


def _in_natural_order(name: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]


def _check(column: str, names: list[str], sizes: list[float], is_stratum: bool) -> None:
    """Refuse a column that would put people, and not groups, into the report."""
    if not names:
        raise InputError(f"The column {column!r} is blank or unknown for everyone. Name another.")
    are_numbers = all(map(is_value, names))
    alone = sizes.count(1)
    are_ids = (alone == len(names) > 4) or (alone > 20 and alone > sum(sizes) / 4)
    if is_stratum:
        is_refused = alone == len(names) > 1 or len(names) > MOST_STRATA
    else:
        is_named_so = _ID_COLUMN.fullmatch(words_of(column)) and len(names) > _MOST_NUMBERS
        most = _MOST_NUMBERS if are_numbers else MOST_GROUPS
        is_refused = are_ids or bool(is_named_so) or len(names) > most
    if is_refused:
        raise _too_many(column, len(names), are_numbers)


def _too_many(column: str, count: int, are_numbers: bool) -> InputError:
    problem = f"The column {column!r} has {count:,} different values"
    if are_numbers and not _ID_COLUMN.fullmatch(words_of(column)):
        return InputError(
            f"{problem}, too many to be groups. If they are amounts and not ids, cut them into "
            f"bands, as in --bands {column}=40."
        )
    return InputError(
        f"{problem}, so it seems to hold ids, names or free text. "
        "Name a column whose values many people share."
    )
