"""Tells what kind of text a sentence stands in, from the words around it.

"Age 25-35" is an age limit in a job advert and a plain fact in a health page, so many rules apply
only in some settings. `data/settings.yaml` lists the words that show each.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Literal

from fairsense.bias.words import Words

Setting = Literal["job", "letting", "prose", "unknown"]
ADVERTS: tuple[Setting, ...] = ("job", "letting")

_REACH = 400
"""How many words are read, from both sides as far as they go."""
_ENOUGH_CUES = {"job": 7, "letting": 4, "prose": 4}
_SHORT = 45
"""A short text needs one cue for this many words. If it has none, it could be anything."""


class Settings:
    """The setting of each sentence of one text."""

    def __init__(self, sentences: Sequence[Words], cues: dict[Setting, frozenset[str]]) -> None:
        self._cues, every_cue = cues, _all_of(*cues.values())
        self._present = [it.present & every_cue for it in sentences]
        # A sentence's end counts as a word, so that empty sentences also use up the reach.
        self._before = [0, *accumulate(len(it.items) + 1 for it in sentences)]
        self._known: dict[tuple[int, int], Setting] = {}

    def at(self, index: int) -> Setting:
        if (around := self._around(index)) not in self._known:
            self._known[around] = self._of(*around)
        return self._known[around]

    def _around(self, index: int) -> tuple[int, int]:
        """The sentences within reach, taken from after and before this one by turns."""
        before, count = self._before, len(self._present)
        if before[count] < _REACH:
            return 0, count

        def taken(steps: int) -> tuple[int, int]:
            return max(index - steps // 2, 0), min(index + 1 + (steps + 1) // 2, count)

        def length(steps: int) -> int:
            first, stop = taken(steps)
            return before[stop] - before[first]

        return taken(bisect_left(range(2 * min(count, _REACH)), _REACH, key=length))

    def _of(self, first: int, stop: int) -> Setting:
        present = frozenset[str]().union(*self._present[first:stop])
        counts = {setting: len(present & words) for setting, words in self._cues.items()}
        best = max(counts, key=counts.__getitem__)
        length = self._before[stop] - self._before[first] - (stop - first)
        if counts[best] >= min(_ENOUGH_CUES[best], 1 + length // _SHORT):
            return best
        return "unknown" if length < _SHORT else "prose"


@cache
def _all_of(*cues: frozenset[str]) -> frozenset[str]:
    return frozenset[str]().union(*cues)
