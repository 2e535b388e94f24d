"""The ranker's lexical features: TF-IDF over words, pairs of words and pieces of words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from fairsense.risk.embedding import Vectors, unit

_WORD = re.compile(r"[^\W_]{2,30}")
PIECE = "#"


def words_and_pairs(text: str) -> tuple[list[str], list[str]]:
    words = _WORD.findall(text.casefold())
    return words, [f"{first} {second}" for first, second in pairwise(words)]


def terms_of(word: str) -> list[str]:
    """A word, and its pieces of three to five letters."""
    padded = f" {word} "
    starts = ((size, start) for size in (3, 4, 5) for start in range(len(padded) - size + 1))
    return [word, *(PIECE + padded[start : start + size] for size, start in starts)]


class Vocabulary:
    def __init__(self, terms: Sequence[str], rarity: Vectors) -> None:
        self._ids = {term: index for index, term in enumerate(terms)}
        self._is_piece = np.array([term.startswith(PIECE) for term in terms])
        self._rarity = rarity
        self._word_ids = lru_cache(20_000)(lambda word: self._known(terms_of(word)))

    def features(self, text: str) -> tuple[NDArray[np.intp], Vectors]:
        """The known terms of a text, and their weights. Words and pieces weigh the same in all."""
        words, pairs = words_and_pairs(text)
        found = np.fromiter(chain(self._known(pairs), *map(self._word_ids, words)), np.intp)
        ids, counts = np.unique(found, return_counts=True)
        weights = ((1 + np.log(counts)) * self._rarity[ids]).astype(np.float32)
        pieces = self._is_piece[ids]
        weights[pieces], weights[~pieces] = unit(weights[pieces]), unit(weights[~pieces])
        return ids, weights

    def _known(self, terms: list[str]) -> list[int]:
        return [self._ids[term] for term in terms if term in self._ids]
