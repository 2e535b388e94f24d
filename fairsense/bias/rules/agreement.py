"""Chooses the neutral words for a pronoun, such that every verb still agrees with it."""

from itertools import count

from fairsense.bias.grammar import plural_verb
from fairsense.bias.rules.book import search
from fairsense.bias.words import FUNCTION_WORDS, STOPS, Words

_PLAIN = {"him": "them", "hers": "theirs", "himself": "themselves", "herself": "themselves"}
_MODALS = frozenset(
    ["will", "must", "should", "shall", "may", "can", "would", "might", "could", "cannot", "won't"]
)
_ADVERBS = frozenset(
    ["also", "then", "always", "often", "never", "still", "sometimes", "perhaps", "afterwards"]
)
_LINKS = frozenset(["and", "but", "or", ",", ";", "-", ":"])
_ENDS_PHRASE = STOPS | FUNCTION_WORDS - {"very", "true"} | {""}


def neutral(words: Words, at: int, is_introduced: bool) -> tuple[int, str | None]:
    """Where the words to replace end, and their replacement if one is safe.

    `is_introduced` says that the same sentence names the person whom the pronoun means.
    """
    word = words.items[at]
    if word in ("he", "she"):
        return _subject(words, at, is_introduced)
    if word in _PLAIN:
        return at + 1, _PLAIN[word]
    if _word(words, at + 1) in _ENDS_PHRASE:
        return at + 1, "theirs" if word == "his" else "them"
    is_unclear = any(it.at == at + 1 for it in search("@her_or_them", words))
    return at + 1, None if is_unclear else "their"


def _subject(words: Words, at: int, is_introduced: bool) -> tuple[int, str | None]:
    verb = _after_adverbs(words, at + 1)
    # A later verb may share the subject, as in "he is punctual, works hard and enjoys it".
    links = (place for place in range(verb, len(words.items)) if words.items[place] in _LINKS)
    later = (_word(words, _after_adverbs(words, place + 1)) for place in links)
    if not any(map(plural_verb, later)):
        if _word(words, verb) in _MODALS:
            return at + 1, "they"
        if changed := plural_verb(_word(words, verb)):
            return verb + 1, " ".join(["they", *words.items[at + 1 : verb], changed])
    # "This person" takes the same verbs as "he", but beside the noun it reads as somebody else.
    return at + 1, None if is_introduced or _word(words, verb) == "'s" else "this person"


def _word(words: Words, at: int) -> str:
    return words.items[at] if at < len(words.items) else ""


def _after_adverbs(words: Words, start: int) -> int:
    return next(
        at for at in count(start) if (it := _word(words, at)) not in _ADVERBS and it[-2:] != "ly"
    )
