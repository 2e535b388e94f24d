"""The little English grammar that rewriting needs."""

import re

_VOWEL_SOUND = re.compile(
    r"(?!eu|ew|onc?e\b|u[bcfklrstv][aeiou]|uk|uni(?![mn]|de)|unan)[aeiou]"
    r"|h(?:eir|onest|onou?r|our)|8|1[18](?!\d)"
)
_INITIALS = re.compile(r"[A-Z]{1,3}(?![A-Za-z])")
_IRREGULAR = {"person": "people", "child": "children", "woman": "women", "man": "men"}
_IRREGULAR_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_IRREGULAR_VERBS |= {"caches": "cache", "quizzes": "quiz"}
_NO_VERBS = frozenset(["'s", "as", "his", "its", "this", "us", "thus", "plus", "always"])
_SAME_IN_PLURAL = ("s", "staff", "people", "crew", "personnel", "children", "men")


def article(following: str, shouting: bool = False) -> str:
    """Choose "a" or "an" by the sound that the text begins with."""
    if not shouting and _INITIALS.match(following):
        return "an" if following[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(following.lower()) else "a"


def plural(phrase: str) -> str:
    """The plural of a noun phrase, such as "people with a disability"."""
    head, *rest = re.split(r"(?= (?:of|with|who|in|from|without) )", phrase, maxsplit=1)
    lower = head.lower()
    ending = next((each for each in _IRREGULAR if lower.endswith(each)), None)
    if ending and not lower.endswith(("human", "german")):
        head = head[: 1 - len(ending)] + _IRREGULAR[ending][1:]
    elif lower.endswith(("ss", "x", "ch", "sh")):
        head += "es"
    elif re.search(r"[^aeiou]y\Z", lower):
        head = head[:-1] + "ies"
    elif not lower.endswith(_SAME_IN_PLURAL):
        head += "s"
    return head + "".join(rest)


def plural_verb(word: str) -> str | None:
    """Turn "works" into "work". None if the word cannot be a verb that follows "he"."""
    stem, negation = word.removesuffix("n't"), "n't" if word.endswith("n't") else ""
    if stem in _IRREGULAR_VERBS:
        return _IRREGULAR_VERBS[stem] + negation
    if not word.endswith("s") or word.endswith("ss") or word in _NO_VERBS:
        return None
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if re.search(r"(?:ss|x|ch|sh|zz|o|focus)es\Z", word) else word[:-1]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
