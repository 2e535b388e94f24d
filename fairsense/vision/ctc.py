"""Decodes a line recogniser's output into words, with the spaces that tight lettering hides."""

import string
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import fmean, median_low
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairsense.documents.words import english_words

# Inside a word the odds of a space are all but nil, so even these mark a narrow gap.
HINT_OF_SPACE, FAINT_SPACE = 0.001, 0.05
MOST_CUTS = 4


def decode(
    odds: NDArray[Any], characters: Sequence[str]
) -> tuple[list[tuple[str, int, int]], float]:
    """Words with their first and last columns, and the mean confidence in their characters.

    `odds` has a row for each column of the line. Character 0 is the blank; the last is the space.
    """
    best = odds.argmax(axis=1)
    columns = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0)).tolist()
    letters = {column: _plain(characters[best[column]]) for column in columns}
    words = [
        ("".join(letters[column] for column in word), word[0], word[-1])
        for space, run in groupby(columns, key=lambda column: letters[column].isspace())
        if not space
        for word in _parted(list(run), letters, odds[:, -1])
    ]
    return words, fmean(odds[columns, best[columns]]) if words else 0


def _plain(character: str) -> str:
    """Full-width Latin letters are the recogniser's view of wide spacing."""
    narrow = unicodedata.normalize("NFKC", character)
    return narrow if character.isalpha() and narrow.isascii() else character


def _parted(run: list[int], letters: dict[int, str], space: NDArray[Any]) -> list[list[int]]:
    """Cut an unknown word at its likeliest gaps, if that leaves known words or a gap is plain."""
    gaps = [float(space[left : right + 1].max()) for left, right in pairwise(run)]
    likeliest = sorted(range(len(gaps)), key=gaps.__getitem__, reverse=True)[:MOST_CUTS]

    def cut(count: int) -> list[list[int]]:
        ends = sorted(index + 1 for index in likeliest[:count])
        return [run[start:end] for start, end in pairwise([0, *ends, len(run)])]

    def spelt(word: list[int]) -> str:
        return "".join(letters[column] for column in word).strip(string.punctuation).lower()

    # A capital may mark a brand that is spelt as one word, so it takes more to cut that.
    hint = HINT_OF_SPACE / 100 if letters[run[0]].islower() else HINT_OF_SPACE
    hints = sum(gaps[index] > hint for index in likeliest)
    if not hints or not (spelt(run).isascii() and spelt(run).isalpha()):
        return [run]
    for count in range(hints + 1):
        if all(_is_word(spelt(word)) for word in cut(count)):
            return cut(count)
    # In spaced-out lettering every gap looks a little like a space.
    plain = cut(sum(gaps[index] > max(FAINT_SPACE, 5 * median_low(gaps)) for index in likeliest))
    return plain if min(map(len, plain)) > 1 else [run]


def _is_word(text: str) -> bool:
    return text in english_words() and (len(text) > 1 or text in "ai")
