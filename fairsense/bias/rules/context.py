"""Decides whether the words around a rule's match let it stand."""

import re
from typing import NamedTuple

from fairsense.bias.rules.book import Rule, search
from fairsense.bias.rules.nodes import State
from fairsense.bias.words import Words
from fairsense.contracts.bias import BiasType
from fairsense.documents.model import Span, overlap

_DOUBTFUL = 0.4
_PASSAGE = 8
_QUOTATION = re.compile(r"“[^“”]*(?:”|\Z)|\A[^“”]*”|\"[^\"]*\"|(?<!\w)[‘'].+?[’'](?!\w)", re.S)
_CONTRAST = frozenset(["but", "however", "although", "though", "yet", "nevertheless"])


class Match(NamedTuple):
    rule: Rule
    replacement: str | None
    words: Words
    state: State
    offset: int
    """Where `words` begins in the text."""
    sentence: int

    @property
    def span(self) -> Span:
        start, end = self.words.span(self.state.start, self.state.stop)
        return self.offset + start, self.offset + end

    def repeats(self, other: "Match") -> bool:
        return self.rule.id == other.rule.id and overlap(self.span, other.span)


def confidence_in_context(match: Match, kind: BiasType, earlier: list[Words]) -> float:
    """The rule's confidence in this context; 0 where the context cancels it."""
    rule, words, state = match.rule, match.words, match.state
    if rule.requires and not search(rule.requires, words):
        return 0
    passage = [words]
    if rule.follows:
        recent = earlier[-_PASSAGE:]
        openers = [at for at, each in enumerate(recent) if search(rule.follows, each)]
        if not openers:
            return 0
        passage += recent[openers[-1] :]
    if rule.unless and any(excuses(rule.unless, each, kind) for each in passage):
        return 0
    exceptions = search(rule.excepting, words) if rule.excepting else []
    if any(overlap((it.start, it.stop), (state.start, state.stop)) for it in exceptions):
        return 0
    if _only_mentioned(state, words) or _is_style_advice(match):
        return 0
    if (rule.doubt and search(rule.doubt, words)) or is_doubted_by(earlier, rule):
        return min(rule.confidence, _DOUBTFUL)
    return rule.confidence


def is_doubted_by(earlier: list[Words], rule: Rule) -> bool:
    patterns = rule.doubt_after
    return patterns is not None and any(search(patterns, each) for each in earlier)


def excuses(patterns: str, words: Words, kind: BiasType) -> bool:
    """Whether a pattern matches. One that is listed under a type excuses that type alone."""
    return any(not it.types or kind in it.types for it in search(patterns, words))


def _is_style_advice(match: Match) -> bool:
    """Whether the sentence sets the words against their replacement, as a style guide does."""
    better = Words(match.replacement or "").items
    return (
        bool(better)
        and better[-1] in match.words.present
        and bool(search("@advising", match.words))
    )


def _only_mentioned(state: State, words: Words) -> bool:
    """Whether the writer denies, condemns, reports or quotes the words, rather than using them."""
    start, end = state.start, state.stop
    negated = {each.stop for each in search("@negation", words)}
    comments = [each for each in search("@comment", words) if each.start not in negated]
    between = [
        *(words.items[each.stop : start] for each in comments if each.stop <= start),
        *(words.items[end : each.start] for each in comments if each.start >= end),
        *(words.items[it.stop : start] for it in search("@frame", words) if it.stop <= start),
    ]
    if any(map(_CONTRAST.isdisjoint, between)):
        return True
    if any(each.start < start <= each.stop for each in search("@denial", words)):
        return True
    first, last = words.span(start, end)
    quoted = any(it.start() <= first and last <= it.end() for it in _QUOTATION.finditer(words.text))
    return quoted and any(not start <= it.start < end for it in search("@quoting", words))
