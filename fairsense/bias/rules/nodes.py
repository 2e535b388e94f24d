"""The parts of a pattern. Each advances a set of states, so matching never backtracks."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from fairsense.bias.words import FUNCTION_WORDS, STOPS, Words
from fairsense.contracts.bias import BiasType

T = TypeVar("T")
WordSet = frozenset[str]
_COMMON = FUNCTION_WORDS | STOPS
_COMMON |= frozenset(
    """not no all any only more most than other some such like about out up over under one new
    people work working team experience years year role job staff candidate candidates applicants
    employees customers need looking skills time good well make get just too""".split()  # noqa: SIM905
)


class State(NamedTuple):
    """How far a match has come, the words it has marked, and the types of the groups it met."""

    at: int
    start: int
    end: int | None = None
    types: tuple[BiasType, ...] = ()

    @property
    def stop(self) -> int:
        """The place after the last word to report."""
        return self.at if self.end is None else self.end


def frequency(words: WordSet) -> int:
    """A rough measure of how many sentences hold one of these words."""
    return len(words) + 500 * len(words & _COMMON)


class _Remembered(Generic[T]):
    """`cached_property` without the lock that Python 3.11 gives it.

    All instances share that lock, so two threads deadlock on nodes that nest in opposite orders.
    """

    def __init__(self, method: Callable[[Any], T]) -> None:
        self._method = method

    def __get__(self, node: object, _owner: object = None) -> T:
        value = self._method(node)
        setattr(node, self._method.__name__, value)
        return value


class Node:
    first: WordSet | None = frozenset()
    """The words that a match can begin with. None: any."""
    optional = True
    """Whether it can match without taking a word."""

    @_Remembered
    def needs(self) -> list[WordSet]:
        """Sets of words, rarest first. Text that lacks a word from any of them cannot match."""
        return []

    @_Remembered
    def openings(self) -> tuple[WordSet, list["Node"]]:
        """The first words that the pattern names, and its alternatives that begin with any word."""
        return (frozenset(), [self]) if self.first is None else (self.first, [])

    def step(self, words: Words, state: State) -> list[State]:
        raise NotImplementedError

    def could_match(self, words: Words) -> bool:
        return not any(map(words.present.isdisjoint, self.needs))

    def search(self, words: Words) -> list[State]:
        """Every match, with `end` filled in."""
        if not self.could_match(words):
            return []
        first, others = self.openings
        anywhere = any(other.could_match(words) for other in others)
        return [
            found if found.end is not None else found._replace(end=found.at)
            for at, word in enumerate(words.items)
            if anywhere or word in first
            for found in self.step(words, State(at, at))
        ]


def _moved(state: State, at: int) -> State:
    return State(at, state.start, state.end, state.types)


def _union(sets: Iterable[WordSet | None]) -> WordSet | None:
    listed = list(sets)
    known = [each for each in listed if each]
    if None in listed:
        return None
    return known[0] if len(known) == 1 else frozenset().union(*known)


class OneOf(Node):
    optional = False

    def __init__(self, choices: Iterable[str]) -> None:
        self.first = self.choices = frozenset(choices)
        self.needs = [self.choices]

    def step(self, words: Words, state: State) -> list[State]:
        found = state.at < len(words.items) and words.items[state.at] in self.choices
        return [_moved(state, state.at + 1)] if found else []


class Series(Node):
    def __init__(self, parts: list[Node]) -> None:
        self.parts = parts
        firm = next((at for at, part in enumerate(parts) if not part.optional), None)
        self.optional = firm is None
        self.first = _union(part.first for part in parts[: None if firm is None else firm + 1])

    @_Remembered
    def needs(self) -> list[WordSet]:
        return sorted((need for part in self.parts for need in part.needs), key=frequency)

    @_Remembered
    def openings(self) -> tuple[WordSet, list[Node]]:
        if self.first is None and isinstance(lead := self.parts[0], Choice) and not lead.optional:
            return lead.openings
        return super().openings

    def step(self, words: Words, state: State) -> list[State]:
        if not self.could_match(words):
            return []
        states = [state]
        for part in self.parts:
            if len(states) == 1:
                states = part.step(words, states[0])
            else:
                states = list({new: 0 for old in states for new in part.step(words, old)})
            if not states:
                break
        return states


class Choice(Node):
    def __init__(self, branches: list[Node]) -> None:
        self.branches = branches
        self.optional = any(branch.optional for branch in branches)
        self.first = _union(branch.first for branch in branches)
        self._open: dict[str, list[Node]] = {}

    @_Remembered
    def needs(self) -> list[WordSet]:
        each = [branch.needs for branch in self.branches]
        if not all(each):
            return []
        ranks = range(min(2, max(map(len, each))))
        return [
            frozenset().union(*(needs[min(rank, len(needs) - 1)] for needs in each))
            for rank in ranks
        ]

    @_Remembered
    def openings(self) -> tuple[WordSet, list[Node]]:
        firsts, others = zip(*(branch.openings for branch in self.branches), strict=True)
        return frozenset().union(*firsts), list(chain(*others))

    def step(self, words: Words, state: State) -> list[State]:
        word = words.items[state.at] if state.at < len(words.items) else ""
        word = word if word in self._firsts else ""
        if (branches := self._open.get(word)) is None:
            branches = self._open[word] = [
                branch
                for branch in self.branches
                if branch.optional or branch.first is None or word in branch.first
            ]
        return [new for branch in branches for new in branch.step(words, state)]

    @_Remembered
    def _firsts(self) -> WordSet:
        return frozenset().union(*(branch.first or () for branch in self.branches))


class Gap(Node):
    """Any few words. Only a long gap may pass punctuation."""

    first = None

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most, self.optional = least, most, least == 0
        self.stops = STOPS if most < 8 else frozenset()

    def step(self, words: Words, state: State) -> list[State]:
        states = [state] if self.optional else []
        for at, word in enumerate(words.items[state.at : state.at + self.most], state.at + 1):
            if word in self.stops:
                break
            states.append(_moved(state, at))
        return states


class Name(Node):
    first = None
    optional = False

    def step(self, words: Words, state: State) -> list[State]:
        return [_moved(state, state.at + 1)] if state.at in words.names else []


class Not(Node):
    def __init__(self, unwanted: Node) -> None:
        self.unwanted = unwanted

    def step(self, words: Words, state: State) -> list[State]:
        return [] if self.unwanted.step(words, state) else [state]


class Edge(Node):
    """The start or the end of the sentence, or a place beside one of these stops."""

    def __init__(self, side: int, stops: WordSet = STOPS) -> None:
        self.side, self.stops = side, stops

    def step(self, words: Words, state: State) -> list[State]:
        at = state.at + self.side
        return [state] if not 0 <= at < len(words.items) or words.items[at] in self.stops else []


class Mark(Node):
    """The start or the end of the words to report."""

    def __init__(self, field: str) -> None:
        self.opens = field == "start"

    def step(self, words: Words, state: State) -> list[State]:
        return [state._replace(start=state.at) if self.opens else state._replace(end=state.at)]


class Group(Node):
    """Notes that the words just matched name a group of this type."""

    def __init__(self, bias_type: BiasType) -> None:
        self.type = bias_type

    def step(self, words: Words, state: State) -> list[State]:
        return [state._replace(types=(*state.types, self.type))]
