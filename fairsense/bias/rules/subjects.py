"""Says which people a finding's words disadvantage."""

from fairsense.bias.labels import SUBJECTS
from fairsense.bias.rules.book import search
from fairsense.bias.words import Words
from fairsense.contracts.bias import BiasType

_OTHERS = {"women": "men", "men": "women", "older": "younger", "younger": "older"}
_LONGEST_NAME = 3


def subject_of(kind: BiasType, words: Words, favoured: bool) -> str:
    """A key of `SUBJECTS`, for words that name a group of this type and favour it or not."""
    possible = [name for name, it in SUBJECTS.items() if it.type == kind]
    if len(possible) == 1:
        return possible[0]
    named = [(it.start, name) for name in possible for it in search(f"@names_{name}", words)]
    if not named:
        return possible[0]
    subject = min(named)[1]
    return _OTHERS.get(subject, subject) if favoured else subject


def subject_of_age_limit(words: Words, guess: str) -> str:
    """Whom a limit on age shuts out. The trained model is poor at which way a limit runs."""
    if guess == "children" and search("@about_children", words):
        return guess
    has_lowest, has_highest = (bool(search(it, words)) for it in ("@lowest_age", "@highest_age"))
    if has_lowest != has_highest:
        return "younger" if has_lowest else "older"
    return guess


def people(subject: str, words: Words, favoured: bool = False) -> str:
    """The people in plain words: the text's own, where it names a race, a nation or a faith."""
    kind, general = SUBJECTS[subject]
    if not favoured and subject in ("race", "nationality", "religion"):
        named = [it for it in search("@named_people", words) if kind in it.types]
        if len({it.at for it in named}) == 1 and named[0].at - named[0].start <= _LONGEST_NAME:
            return " ".join(words.text[slice(*words.span(named[0].start, named[0].at))].split())
    return general
