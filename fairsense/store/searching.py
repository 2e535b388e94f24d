"""How a search box matches: every word, in any order, whatever its case and accents."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_AROUND_WORDS = "\"'“”‘’,;:.?!()"


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("’", "'")


class Search:
    def __init__(self, query: str) -> None:
        self.words = [word.strip(_AROUND_WORDS) or word for word in _folded(query).split()]

    def matches(self, text: str) -> bool:
        text = _folded(text)
        return all(word in text for word in self.words)
