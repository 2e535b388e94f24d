"""The English word list, and where it says that words end: at a hyphen, or between elements."""

import re
from collections.abc import Container
from functools import cache

from spellchecker import SpellChecker

_LAST_WORD = re.compile(r"[^\W_]+(?=\W?\Z)")
_FIRST_WORD = re.compile(r"[^\W_]+")
_WORD_AT_END = re.compile(r"(?<![^\W_])[^\W_]+\Z")
# Usually hyphenated, although the dictionary also lists such words as "nonwhite".
_PREFIXES = ("non", "self", "well")


@cache
def english_words() -> Container[str]:
    words: Container[str] = SpellChecker().word_frequency.dictionary
    return words


def keeps_hyphen(before: str, after: str) -> bool:
    """True for "able-" and "bodied", false for "ener-" and "getic". Whole lines may be given."""
    last, first = _LAST_WORD.search(before[-60:]), _FIRST_WORD.match(after)
    if not last or not first:
        return True
    left, right = last[0].lower(), first[0].lower()
    if not (left + right).isalpha() or (first[0][0].isupper() and not last[0].isupper()):
        return True
    words = english_words()
    if left + right in words:
        return left in _PREFIXES and right in words and len(right) > 4
    # The dictionary is American: "recog-nise" and "fav-our" are in it with other spellings.
    if (left + right).replace("our", "or").replace("is", "iz") in words:
        return False
    return left in words and right in words and len(right) > 2


def is_suspended(before: str, after: str) -> bool:
    """True for "part-" and "or full-time", where both the hyphen and a space stay."""
    last, link = _LAST_WORD.search(before[-60:]), re.match("(and|or|to) ", after)
    return bool(last and link and last[0].lower() + link[1] not in english_words())


def is_one_word(before: str, after: str) -> bool:
    """Say whether texts that touch belong together, as "chair" and "man" do, or are two things."""
    last, first = _WORD_AT_END.search(before), _FIRST_WORD.match(after)
    if not last or not first:
        return not (before.endswith(tuple(".,;:!?)")) and after[:1].isupper())
    left, right = last[0], first[0]
    if left[-1].isdigit() != right[0].isdigit():
        # "CO2" and "21st" are words, but "foreman1" is not.
        return len(left if right[0].isdigit() else right) < 3
    if left.isdigit() and right.isdigit():
        return min(len(left), len(right)) < 2
    if right[0].isupper() and (left[-1].islower() or (len(left) > 1 and right[1:].islower())):
        return False
    # A short piece that ends its element may be the middle of a word: "for", "em", "an".
    if min(len(left), len(right)) < 2 or (len(right) < 3 and right == after):
        return True
    words = english_words()
    known = [word for word in (left, right) if word.lower() in words]
    are_two = len(known) == 2 or any(len(word) > 5 for word in known)
    return not are_two or (left + right).lower() in words
