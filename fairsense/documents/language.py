"""Finds the passages of a text that are not English.

A language identifier alone calls names and jargon foreign, and misses short sentences. So its
verdict counts only where the words, names aside, are not in an English dictionary, and the small
words of other languages count as evidence too.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pycld2

from fairsense.documents.model import Span
from fairsense.documents.words import english_words

_NOT_PROSE = re.compile(
    r"(?<![!-~])[!-~]*(?:://|www\.|#\w|\w[@_=\\]\w|\w\.[a-z]{2,4}\b|[a-z][A-Z])[!-~]*"
)
_BORROWED = re.compile(
    r"\b(?:r[ée]sumés?|cafés?|fiancée?|naïve|décor|crèche|chefs? de \w+|ma[iî]tre d\S*|en[ -]suite"
    r"|à la \w+|de (?:facto|jure|minimis)|force majeure|per se"
    r"|et (?:seq|al)|ex rel|inter alia)(?!\w)",
    re.I,
)
# Medical terms and drug names, by their Latin and Greek endings, and notes in brackets.
_TERM = re.compile(
    r"\b[a-z]{3,}(?:itis|osis|oma|a?emia|pathy|[eo]c?tomy|plasia|yria|oid|eal|tic|ate|ine|ide|ase"
    r"|nib|mab|vir|pril|olol|azole|statin|mycin)\b|(?<=\w )\([^()]{0,60}\)",
    re.I,
)
_WORD = re.compile(r"(?<!\w)[^\W\d_]+(?!\w)")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u036f\u1d00-\u1fff\u2100-\u214f\ufb00-\ufb06]")
_NOT_ASCII_LETTER = re.compile(r"[^\W\d\x00-\x7f]")
_SENTENCE_END = re.compile(r"[.!?][\"”»)]*\Z")
_SEPARATOR = re.compile(r"[,;|/•·]")
_ENGLISH = frozenset(
    """the and with that this these those you your our their they she his are were been have has
    would should must not from which who what only please""".split()  # noqa: SIM905
)
# Common in other languages, and neither English words nor parts of names.
_FOREIGN = frozenset(
    """una unos unas que qué para por con sin solo muy pero como cómo está están esta es se
    hola sólo gracias hablamos hablo buscamos busca
    une sont est pour avec sans nous vous je pas aux dans très mais
    merci bonjour tout uniquement ein eine einen kein keine nur nicht und ist sind für wir ich
    mit zu auf sie guten danke bitte gesucht che sono gli è cercasi grazie não uma apenas somente
    obrigado een het geen niet voor zijn wij alleen och inte för ikke og til kun tylko dla nie jest
    się ve için sadece yang untuk dicari hanya tidak ang mga hai hain nahi nahin sirf aur ke ki liye
    kya""".split()  # noqa: SIM905
)
_PARTICLES = frozenset(
    """de del della di da dos das du des la las los le les el il lo al un et en em na si von der
    dem den y e d l van bin do""".split()  # noqa: SIM905
)
_LINKS = frozenset(it for it in _PARTICLES if len(it) > 1) - {"van", "bin", "do", "den"}
_TELLING = _FOREIGN | _LINKS
_FEW_UNKNOWN = 4
# Latin and Scots are what the identifier makes of English law, medicine and slang.
_NOT_FOREIGN = ("en", "un", "la", "sco")


def foreign(text: str, spans: Sequence[Span]) -> list[Span]:
    """The passages, made of these sentences, that are in another language."""
    passages: list[Span] = []
    joins = False
    for start, end in spans:
        if is_foreign := _is_foreign(text[start:end], alone=len(spans) == 1):
            passages.append((passages.pop()[0] if joins else start, end))
        joins = is_foreign
    return passages


def _lacks_signs(sentence: str, alone: bool) -> bool:
    """A quick test that lets most English sentences pass without the language identifier."""
    if not sentence.isascii() and _NOT_ASCII_LETTER.search(sentence):
        return False
    words = _WORD.findall(sentence.lower())
    if not _TELLING.isdisjoint(words):
        return False
    known = sum(map(english_words().__contains__, words))
    return len(words) - known < (1 if alone else _FEW_UNKNOWN)


def _is_foreign(sentence: str, alone: bool) -> bool:
    if _lacks_signs(sentence := unicodedata.normalize("NFKC", sentence), alone):
        return False
    prose = _BORROWED.sub(" ", _NOT_PROSE.sub(" ", sentence))
    words = _WORD.findall(prose)
    english = sum(word.lower() in _ENGLISH for word in words)
    other_letters = 0 if prose.isascii() else len(_OTHER_SCRIPT.findall(prose))
    if other_letters >= 20:
        return True
    if other_letters and not english and other_letters * 2 > len(re.findall("[a-z]", prose)):
        if alone or _SENTENCE_END.search(prose):
            return other_letters >= 2
        return other_letters >= 5 and not _is_titled(words)
    return len(words) > 1 and english * 6 <= len(words) and _reads_foreign(prose, alone)


def _reads_foreign(sentence: str, alone: bool) -> bool:
    """Judge a sentence in the Latin alphabet that has few of English's small words."""
    prose = _TERM.sub(" ", sentence)
    if len(words := _WORD.findall(prose)) < 2:
        return False
    shouted = prose.isupper()
    lower = [word.lower() for word in words]
    small = set(lower if shouted else _outside_names(words)) & _FOREIGN
    if not small and _is_names_or_codes(prose, words):
        return False
    # Before a capital, "de" or "la" belongs to a name.
    linked = {a.lower() for a, b in pairwise(words) if b.islower()} & _LINKS
    code, sure = _identify(" ".join(lower if shouted else words))
    named = code not in _NOT_FOREIGN
    if not (named or small or linked):
        return False
    plain = [word.lower() for word in words[1:] if shouted or word.islower()]
    is_german = sure and code == "de"  # its nouns have capitals, like names
    evidence = lower if small or (linked and named) or is_german else [lower[0], *plain]
    odd = [word for word in evidence if word in small | linked or word not in english_words()]
    if not small and not (set(plain).intersection(odd) - _PARTICLES or (sure and len(odd) >= 3)):
        return False
    # Among English sentences, a few unknown words are more often a name or a term.
    has_accents = not all(word.isascii() for word in odd)
    if not (alone or small or linked or has_accents or len(odd) >= _FEW_UNKNOWN):
        return False
    share = len(odd) / len(evidence)
    if not named:
        return share > 0.5 or (len(small | linked) >= 2 and share >= 0.4)
    if sure or small or linked:
        return share >= (0.3 if len(words) >= 5 else 0.5)
    return share > 0.5 and bool(_SENTENCE_END.search(prose) or not prose.isascii())


def _outside_names(words: list[str]) -> Iterator[str]:
    """In lower case. A word with a capital, or between two such, may be part of a name."""
    if not words[0].isupper():
        yield words[0].lower()
    for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False):
        if word.islower() and not (before.istitle() and after.istitle()):
            yield word


def _identify(prose: str) -> tuple[str, bool]:
    """The likeliest language, and whether the identifier is sure of it."""
    sure, _, found = pycld2.detect(prose, isPlainText=True)
    if not sure:
        _, _, found = pycld2.detect(prose, isPlainText=True, bestEffort=True)
    return found[0][1], sure


def _is_titled(words: list[str]) -> bool:
    """Whether these are names or a heading, with a capital to each word."""
    return all(
        word.istitle() or word in _PARTICLES for word in words if not word.isupper()
    ) and any(word.istitle() for word in words)


def _is_names_or_codes(prose: str, words: list[str]) -> bool:
    items = len(_SEPARATOR.findall(prose)) + 1
    is_list = items >= 3 and len(words) <= 2.5 * items
    if prose.isupper():
        return is_list or len(words) < 3 or any(map(str.isdigit, prose))
    capitals = sum(word[0].isupper() for word in words[1:])
    return is_list or _is_titled(words) or capitals >= 0.6 * len(words)
