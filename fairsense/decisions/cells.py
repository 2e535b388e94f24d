"""A column of a table, and its cells as distinct values or as numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairsense.decisions.spellings import MISSING
from fairsense.errors import InputError
from fairsense.statistics.proportions import Numbers

Codes = NDArray[np.int32]

# Patterns for a whole cell, once its spaces, currency sign and per cent sign are gone.
_WITH_POINT = r"(?a)[-+]?(([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d+)(\.\d*)?|\.\d+)(e[-+]?\d+)?"
_WITH_COMMA = r"(?a)[-+]?(([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d*)?|,\d+)(e[-+]?\d+)?"
_DECORATION = re.compile(r"[\s'’%$¢-¥֏؋৲৳૱௹฿៛\u20a0-\u20cf﷼﹩＄￠￡￥￦]")
_SAMPLE = 100
_NO_VALUE = rf"\s*({MISSING})\s*"


class Texts(NamedTuple):
    """Cells as indexes into an array of values, in which a value may stand more than once."""

    values: NDArray[Any]
    codes: Codes

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Texts":
        # Looking for repeats among ids or scores would cost time and save nothing.
        is_varied = len(set(cells[:_SAMPLE])) == _SAMPLE
        values, codes = (
            (cells, np.arange(len(cells), dtype=np.int32)) if is_varied else _encoded(cells)
        )
        return cls(np.array(values, np.dtypes.StringDType()), codes)

    @classmethod
    def joined(cls, parts: Sequence["Texts"]) -> "Texts":
        starts = np.cumsum([0, *(len(part.values) for part in parts[:-1])], dtype=np.int32)
        return cls(
            np.concatenate([part.values for part in parts]),
            np.concatenate([part.codes + start for part, start in zip(parts, starts, strict=True)]),
        )

    def only(self, kept: NDArray[np.bool_]) -> "Texts":
        codes, is_used = self.codes[kept], np.zeros(len(self.values), bool)
        is_used[codes] = True
        return Texts(self.values[is_used], (np.cumsum(is_used, dtype=np.int32) - 1)[codes])


@dataclass(frozen=True)
class Cells:
    name: str
    texts: Texts
    lines: NDArray[np.int32]
    """Each cell's line in the file."""
    has_semicolons: bool = False
    """Semicolons separate the file's cells, as they do where the decimal mark is a comma."""

    def only(self, kept: NDArray[np.bool_]) -> "Cells":
        return replace(self, texts=self.texts.only(kept), lines=self.lines[kept])

    def error(self, row: int, problem: str) -> InputError:
        value = self.texts.values[self.texts.codes[row]][:60]
        return InputError(f"Line {self.lines[row]} has {value!r} in {self.name!r}, {problem}")

    def distinct(self) -> tuple[list[str], Codes]:
        """The distinct values, and each cell's index among them."""
        values, codes = _encoded(self.texts.values.tolist())
        return values, codes[self.texts.codes]

    def matching(self, pattern: str, among: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """Which whole cells match, in any letter case. `among` limits the rows to look at."""
        if among is None or among.all():
            return _matching(self.texts.values.tolist(), pattern)[self.texts.codes]
        found = among.copy()
        if among.any():
            found[among] = self.only(among).matching(pattern)
        return found

    def numbers(self) -> Numbers:
        """Each cell's value, or NaN where it is blank or says that it is missing."""
        if not self.has_semicolons:
            with suppress(ValueError):
                return _plain_numbers(self.texts.values)[self.texts.codes]
        return self._displayed_numbers()

    def _displayed_numbers(self) -> Numbers:
        """Read numbers as a spreadsheet shows them: `$30,000`, `15,5 %`."""
        values, codes = self.distinct()
        is_given = ~_matching(values, _NO_VALUE)
        plain = [_DECORATION.sub("", value).replace("−", "-") for value in values]
        with_point, with_comma = _matching(plain, _WITH_POINT), _matching(plain, _WITH_COMMA)
        uses_comma = with_comma.sum() > with_point.sum()
        if (unread := is_given & ~(with_comma if uses_comma else with_point)).any():
            raise self.error(
                int(unread[codes].argmax()),
                "which is not a number written like the others. Correct it, or leave it blank.",
            )
        is_either = self.has_semicolons and (with_comma == with_point).all()
        if is_either and (marked := is_given & _matching(plain, ".*[.,].*")).any():
            raise self.error(
                int(marked[codes].argmax()),
                "where the mark could set off thousands or decimals. "
                "Save the table as XLSX, or with no thousands separator and a decimal more.",
            )
        thousands = "." if uses_comma else ","
        numbers = np.array(
            [
                float(text.replace(thousands, "").replace(",", ".")) if given else np.nan
                for text, given in zip(plain, is_given, strict=True)
            ]
        )
        # Dividing by 100 alone would put 57% a little off 0.57.
        numbers = np.where(["%" in value for value in values], (numbers / 100).round(14), numbers)
        return np.asarray(numbers[codes], float)


def _encoded(cells: Sequence[str]) -> tuple[list[str], Codes]:
    indexes: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(indexes.__getitem__, cells), np.int32, len(cells))
    return list(indexes), codes


def _matching(texts: Sequence[str], pattern: str) -> NDArray[np.bool_]:
    matches = map(re.compile(pattern, re.IGNORECASE).fullmatch, texts)
    return np.fromiter(map(bool, matches), bool, len(texts))


def _plain_numbers(values: NDArray[Any]) -> Numbers:
    """Raises `ValueError` unless each value is missing or is a number as a program writes it."""
    is_missing = ~np.strings.isdigit(np.strings.replace(values, ".", ""))
    is_missing[is_missing] = _matching(values[is_missing].tolist(), _NO_VALUE)
    numbers = np.full(len(values), np.nan)
    numbers[~is_missing] = values[~is_missing].astype(float)
    # Python would read "inf" and "2020_01" as numbers.
    if np.isinf(numbers).any() or (np.strings.find(values, "_") >= 0).any():
        raise ValueError
    return numbers
