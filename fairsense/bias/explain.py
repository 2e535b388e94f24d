"""Turns the trained model's judgement of a sentence into findings that say who loses, and how."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from fairsense.bias import model
from fairsense.bias.labels import MANNERS, SUBJECTS
from fairsense.bias.rules.book import load, search
from fairsense.bias.rules.context import excuses
from fairsense.bias.rules.engine import advise, explanation
from fairsense.bias.rules.nodes import State
from fairsense.bias.rules.pronouns import PRONOUNS
from fairsense.bias.rules.subjects import people, subject_of_age_limit
from fairsense.bias.words import STOPS, Words
from fairsense.contracts.bias import BIAS_TYPES, BiasType, Finding, Harm
from fairsense.contracts.options import Options
from fairsense.documents.model import Span, overlap

Place = Literal["alone", "advert", "document"]
"""Where a sentence stands: in a text of a sentence or two, in an advert, or in another text."""

_SURE = 0.75
"""The probability from which the model alone may say whom a sentence is about."""
_PICKED_OUT = 5
"""A sentence that is given alone was picked out by somebody, so its odds of bias are taken to be
this many times those of a sentence in a document."""
_SAME_THOUGHT = 6
"""The most words that may lie between two parts of one phrase."""


def mentions(words: Words) -> list[State]:
    """The words that point to a group of people, each with its types."""
    if not (found := search("@mention | @group", words)):
        return []
    others = search("@not_people", words)
    return [it for it in found if not any(a.start <= it.start and it.at <= a.at for a in others)]


def is_worth_judging(words: Words, options: Options, place: Place) -> bool:
    """Whether any judgement of this sentence could be a finding. The model is spared the rest."""
    if options.sensitivity == "high" or _speaks_of_people(words, place):
        return True
    wanted = options.types or BIAS_TYPES
    return any(kind in wanted for it in _named(words, place) for kind in it.types)


def _named(words: Words, place: Place) -> list[State]:
    """In an advert, only the rules can tell whom a pronoun means."""
    return [
        it for it in mentions(words) if place != "advert" or words.items[it.start] not in PRONOUNS
    ]


def _speaks_of_people(words: Words, place: Place) -> bool:
    return place != "advert" and bool(search("@people_at_all", words))


def explain(
    words: Words, offset: int, judgement: model.Judgement, options: Options, place: Place
) -> list[Finding]:
    """The findings in a sentence that begins at `offset`. There are none if nobody is meant."""
    is_sure = judgement.probability >= _SURE
    if place == "alone":
        raised = _PICKED_OUT * judgement.probability
        judgement = replace(judgement, probability=raised / (raised + 1 - judgement.probability))
    wanted = options.types or BIAS_TYPES
    subjects = [it for it in judgement.subjects if SUBJECTS[it].type in wanted]
    if not subjects or judgement.probability < model.THRESHOLDS[options.sensitivity]:
        return []
    named = _named(words, place)
    mentioned = {kind for it in named for kind in it.types}
    subject = next((it for it in subjects if SUBJECTS[it].type in mentioned), subjects[0])
    kind, harm = SUBJECTS[subject].type, MANNERS[judgement.manner].harm
    means_people = kind in mentioned or (is_sure and _speaks_of_people(words, place))
    has_evidence = means_people and _shows(harm, kind, words, place)
    if not has_evidence and options.sensitivity != "high":
        return []
    if (kind, harm) == ("age", "exclusion"):
        subject = subject_of_age_limit(words, subject)
    names = [(it.start, it.at) for it in named if kind in it.types]
    return [
        _finding(words, offset, words.span(*phrase), subject, judgement)
        for phrase in _phrases(words, judgement.spans, names)
    ]


def _shows(harm: Harm, kind: BiasType, words: Words, place: Place) -> bool:
    """Whether the words bear the harm out. The model also reacts to people being described."""
    if harm == "exclusion":
        return not excuses("@lawful", words, kind) and (
            place == "alone" or bool(search("@choosing", words))
        )
    # An advert describes its hosts, clients and pets. Only a claim about a group is a stereotype.
    return harm == "wording" or place != "advert" or bool(search("@people", words))


def _phrases(words: Words, spans: Sequence[Span], names: list[Span]) -> list[Span]:
    """One whole phrase for each thought, as places among the words."""
    places = [
        (touched[0], touched[-1] + 1)
        for span in spans
        if (touched := [at for at, word in enumerate(words.spans) if overlap(word, span)])
    ]
    phrases: list[Span] = []
    for start, end in places:
        joins = phrases and start - phrases[-1][1] <= _SAME_THOUGHT
        phrases.append((phrases.pop()[0] if joins else start, end))
    naming = [it for it in phrases if any(overlap(it, name) for name in names)]
    if naming or not phrases:
        return [_whole(words, it) for it in naming or [(0, len(words.items))]]
    # The offending words name nobody, so the longest run takes in the nearest words that do.
    start, end = max(phrases, key=lambda it: it[1] - it[0])
    first, last = min(names, key=lambda it: max(start - it[1], it[0] - end), default=(start, end))
    if max(start - last, first - end) <= _SAME_THOUGHT:
        start, end = min(start, first), max(end, last)
    return [_whole(words, (start, end))]


def _whole(words: Words, phrase: Span) -> Span:
    """Widen a stray word to its clause, as far as one thought goes, and trim the punctuation."""
    start, end = phrase
    if sum(start <= at < end for at in words.content()) < 2:
        first, last = max(0, start - _SAME_THOUGHT), min(len(words.items), end + _SAME_THOUGHT)
        start = max(
            (at + 1 for at in range(first, start) if words.items[at] in STOPS), default=first
        )
        end = next((at for at in range(end, last) if words.items[at] in STOPS), last)
    inside = [at for at in range(start, end) if words.items[at] not in STOPS] or [start]
    return inside[0], inside[-1] + 1


def _finding(
    words: Words, offset: int, span: Span, subject: str, judgement: model.Judgement
) -> Finding:
    kind, (harm, severity) = SUBJECTS[subject].type, MANNERS[judgement.manner]
    advice = load().advice
    wording = advice["manners"][judgement.manner]
    remedy = advice["remedies"].get(subject) or advice["remedies"][kind]
    quote = words.text[slice(*span)]
    # An exclusion may name the people whom it admits, rather than those whom it shuts out.
    disadvantaged = people(subject, Words(quote), favoured=harm != "stereotype")
    return Finding(
        type=kind,
        severity=severity,
        harm=harm,
        disadvantaged=disadvantaged,
        text_span=quote,
        start_char=offset + span[0],
        end_char=offset + span[1],
        explanation=explanation(wording["reason"], quote, kind, disadvantaged),
        suggestion=advise(None, f"{wording['suggestion']} {remedy}"),
        confidence=round(judgement.probability, 3),
        source=model.VERSION,
    )
