"""Reads the pattern language that `docs/writing-a-rule.md` describes."""

import re
from collections.abc import Iterator, Mapping

from fairsense.bias.rules.nodes import (
    Choice,
    Edge,
    Gap,
    Group,
    Mark,
    Name,
    Node,
    Not,
    OneOf,
    Series,
)
from fairsense.contracts.bias import BIAS_TYPES

Lexicons = Mapping[str, str | Mapping[str, str]]

_PIECE = re.compile(r"[()\[\]|<>!]|[^\s()\[\]|<>!]+")
_CLOSERS = {"(": ")", "[": "]"}
_NOTHING = Series([])
_SIGNS: dict[str, Node] = {
    "<": Mark("start"),
    ">": Mark("end"),
    "^": Edge(-1),
    "^^": Edge(-1, frozenset()),
    "$": Edge(0),
    "$$": Series([Choice([OneOf([".", ";"]), _NOTHING]), Edge(0, frozenset())]),
    "_": Gap(1, 1),
    "Name": Name(),
}


class Parser:
    """Turns patterns into nodes. A lexicon is a pattern, or one pattern for each type of bias."""

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons
        self._atoms = dict(_SIGNS)

    def parse(self, pattern: str) -> Node:
        try:
            return self._choice(iter(_PIECE.findall(re.sub(r"/\s+", "/", pattern))), "")
        except (KeyError, ValueError) as error:
            raise ValueError(f"The pattern {pattern!r} is wrong at {error}.") from None

    def _choice(self, pieces: Iterator[str], closer: str) -> Node:
        branches: list[list[Node]] = [[]]
        while (piece := next(pieces, "")) != closer:
            if piece == "|":
                branches.append([])
            else:
                branches[-1].append(self._part(piece, pieces))
        return either([parts[0] if len(parts) == 1 else Series(parts) for parts in branches])

    def _part(self, piece: str, pieces: Iterator[str]) -> Node:
        if known := self._atoms.get(piece):
            return known
        if piece in ("", ")", "]"):
            raise ValueError("a bracket")
        if piece == "!":
            return Not(self._part(next(pieces, ""), pieces))
        if piece in _CLOSERS:
            inner = self._choice(pieces, _CLOSERS[piece])
            return inner if piece == "(" else Choice([inner, _NOTHING])
        atom = self._atoms[piece] = self._atom(piece)
        return atom

    def _atom(self, piece: str) -> Node:
        if piece[0] == "_":
            return Gap(0, int(piece[1:]))
        if piece[0].isupper():
            return Series([Not(Not(Name())), self._atom(piece.lower())])
        if piece[0] != "@":
            return OneOf(word for each in piece.split("/") for word in _forms(each))
        entry = self._lexicons[piece[1:]]
        if isinstance(entry, str):
            return self.parse(entry)
        typed = [kind for kind in BIAS_TYPES if kind in entry]
        return Choice([Series([self.parse(entry[kind]), Group(kind)]) for kind in typed])


def either(branches: list[Node]) -> Node:
    """A node that matches what any of these match."""
    if len(branches) > 1:
        single = [branch.choices for branch in branches if isinstance(branch, OneOf)]
        branches = [branch for branch in branches if not isinstance(branch, OneOf)]
        branches += [OneOf(frozenset().union(*single))] if single else []
    return branches[0] if len(branches) == 1 else Choice(branches)


def _forms(word: str) -> list[str]:
    if ".." in word:
        low, high = word.split("..")
        return [str(number) for number in range(int(low), int(high) + 1)]
    stem, *endings = word.split("+")
    return [stem, *(stem + ending for ending in endings)]
