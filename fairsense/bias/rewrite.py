"""Applies findings' replacements, and mends the grammar around them."""

import re
from collections.abc import Iterable

from fairsense.bias.grammar import article, capitalised, plural
from fairsense.bias.words import FUNCTION_WORDS
from fairsense.contracts.bias import Finding

# Every repair looks only this far from its edit, which keeps the whole rewrite linear.
_NEAR = 160
_MARKS = r"[\"“‘'*_(\[]*"
_GAP = r"[^\S\r\n]*(?:\r?\n[^\S\r\n]*)?"
_ARTICLE = re.compile(rf"(?<![\w'’-])(an?)(\s+{_MARKS})\Z", re.I)
_LABELLED = re.compile(r"(?<![\w'’-])(?!(?:and|or|is|as|for)\b)\w+[ \t]+\Z", re.I)
_FIRST_WORD = re.compile(rf"\s*{_MARKS}(\w+)")
_OPENING = re.compile(rf"(?:\A|[.!?:][\"”’)]*\s|[\r\n])[\s#>•*–-]*(?:\d+[.)]\s+)?{_MARKS}\Z")
_LINK = r"(?:,\s*)?(?:and/or|and|or|but|yet|&)(?=\s)|,|/"
_LINK_AFTER = re.compile(rf"{_GAP}({_LINK}){_GAP}", re.I)
_LINK_BEFORE = re.compile(rf"\s*((?:,\s*|(?<=\s))(?:and/or|and|or|but|yet|&)|,|/){_GAP}\Z", re.I)
_LAST_ITEM = re.compile(r",(\s+[\w'’-]+(?: [\w'’-]+){0,2})\Z")
_TWO_ITEMS = re.compile(r",\s+[\w'’-]+(?: [\w'’-]+){0,2}\Z")
_SENTENCE_END = re.compile(r"[.!?]*[ \t]*")
_LINE_START = re.compile(r"(?:\A|(?<=[\r\n]))[ \t]*(?:[-*•–]|\d+[.)])?[ \t]*\Z")
_LINE_END = re.compile(r"\r\n|[\r\n]|\Z")
_PAIRS = {"()", "[]", "“”", '""', "‘’", "**", "__"}


def rewrite(text: str, findings: Iterable[Finding]) -> str:
    """Put each finding's replacement in place of its span. An empty replacement deletes it."""
    edits = sorted(
        (it.start_char, it.end_char, it.replacement)
        for it in findings
        if it.replacement is not None and it.end_char > it.start_char
    )
    done: list[str] = []
    before = ""
    at = applied = 0
    capital = False
    for start, end, replacement in edits:
        if start < applied or end <= at:
            continue
        before = _join(before, text[at:start], capital) if start > at else before
        capital = capital and start <= at
        if len(before) > 2 * _NEAR:
            done.append(before[:-_NEAR])
            before = before[-_NEAR:]
        old, after = text[start:end], text[end : end + _NEAR]
        if replacement.strip():
            before = _join(before, _fitted(replacement, old, before, after), capital)
            at, capital = end, False
        else:
            capital = capital or (old[0].isupper() and bool(_OPENING.search(before)))
            before, skipped = _close_up(before, old, after)
            at = end + skipped
        applied = end
    return "".join([*done, _join(before, text[at:], capital) if edits else text])


def _join(before: str, following: str, capital: bool) -> str:
    """Join the text at an edit, with the right article before it and capital after it."""
    word = _FIRST_WORD.match(following)
    if word and capital:
        following = following[: word.start(1)] + capitalised(following[word.start(1) :])
    found = _ARTICLE.search(before, max(0, len(before) - 20))
    if word and found and not _is_label(before, found, word[1]):
        shouting = found[1][0] == "A" and word[1].isupper() and following[:20].isupper()
        right = article(word[1], shouting)
        if found[1][0] == "A":
            right = right.upper() if shouting else capitalised(right)
        before = before[: found.start()] + right + found[2]
    return before + following


def _is_label(before: str, found: re.Match[str], word: str) -> bool:
    """Whether this is the letter of "Grade A" rather than an article."""
    return found[1] == "A" and word.islower() and bool(_LABELLED.search(before[: found.start()]))


def _fitted(new: str, old: str, before: str, after: str) -> str:
    """The replacement in the number and letter case of the words that it replaces."""
    if old.lower().endswith("men") and new.lower().endswith("person"):
        new = plural(new)
    near = f"{before[-12:]}{old}{after[:12]}"
    if old.isupper() and (len(old) > 3 or near.isupper()):
        return new.upper()
    if not old[0].isupper():
        return new
    words = [word for word in re.findall(r"[^\W\d_]{2,}", old) if word not in FUNCTION_WORDS]
    opens = bool(_OPENING.search(before))
    line = re.split(r"[\r\n]", after, maxsplit=1)[0].split()
    titled = not any(word.islower() and word not in FUNCTION_WORDS for word in line)
    if all(word[0].isupper() for word in words) and (len(words) > 1 or not opens or titled):
        parts = re.split(r"(\s+)", new)
        new = "".join(part if part in FUNCTION_WORDS else capitalised(part) for part in parts)
        return capitalised(new)
    return capitalised(new) if opens else new


def _close_up(before: str, old: str, after: str) -> tuple[str, int]:
    """Mend the hole that a deletion leaves: the text before it, and how much after it to skip."""
    skipped = 0
    while before[-1:] + after[:1] in _PAIRS:
        before, after, skipped = before[:-1], after[1:], skipped + 1
    left, right = _LINK_BEFORE.search(before), _LINK_AFTER.match(after)
    ends = old.rstrip()[-1:] in (".", "!", "?") or not _FIRST_WORD.match(after.split("\n")[0])
    if right:
        if left and left[1] == "," and right[1] != ",":
            # "a, X and b" keeps its "and"; the serial comma stays only among three or more.
            before = before[: left.start()]
            lone_comma = right[1][0] == "," and not _TWO_ITEMS.search(before)
            return before, skipped + (after.index(",") + 1 if lone_comma else 0)
        if left and left[1] != "," and right[1][0] == ",":
            return _without_last(before, left), skipped
        if left or _starts_list(before):
            return before, skipped + right.end()
    elif left and (ends or left[1] != "," or _ARTICLE_LIST.search(before)):
        if ends or not _begins_clause(left, after):
            return _without_last(before, left) + (" " if after[:1].isalnum() else ""), skipped
    if _OPENING.search(before) and ends:
        return _without_sentence(before, after, skipped)
    if not before.strip() or before[-1] in "([“‘\r\n" or (before[-1].isspace() and not ends):
        return before, skipped + len(after) - len(after.lstrip(" \t"))
    return before.rstrip(" \t"), skipped


_ARTICLE_LIST = re.compile(r"\b(?:an?|the|our|for|of|are|is|be)\s+(?:[\w'’-]+,\s+)+\Z", re.I)


def _starts_list(before: str) -> bool:
    """Whether the deleted words open a list, rather than end a clause."""
    words = re.findall(r"[\w'’]+|\S", before[-40:].lower())
    return bool(_OPENING.search(before)) or words[-1] in _LEADS or not words[-1][0].isalnum()


_LEADS = FUNCTION_WORDS | frozenset(
    """need needs want wants seek seeks seeking hire hiring recruit recruiting someone somebody
    we're you're they're require requires join stay being""".split()  # noqa: SIM905
)


def _begins_clause(left: re.Match[str], after: str) -> bool:
    """Whether "and" joins what follows the deleted word: "cooks and young waiters"."""
    return (
        left[1] != ","
        and not _MODIFIERS.search(left.string[: left.start()])
        and not ((word := _FIRST_WORD.match(after)) and word[1].lower() in FUNCTION_WORDS)
    )


_MODIFIERS = re.compile(
    r"(?:\b(?:an?|our)\s+(?:[\w-]+,\s+)*[\w-]+(?<!er)(?<!or)(?<!ist)"
    r"|\w(?:ic|ive|ous|ful|ed|ble|al|ly|ant|ent|ing)|keen|bright|driven|smart|fun),?\Z",
    re.I,
)


def _without_last(before: str, left: re.Match[str]) -> str:
    """Drop the link to a list's last item, and move its "and" one item back."""
    rest = before[: left.start()]
    conjunction = left[1].lstrip(", \t\r\n")
    item = _LAST_ITEM.search(rest)
    if conjunction in ("", "/") or not item or item[1].split()[0].lower() in FUNCTION_WORDS:
        return rest
    rest = rest[: item.start()]
    comma = "," if left[1][0] == "," and _TWO_ITEMS.search(rest) else ""
    return f"{rest}{comma} {conjunction}{item[1]}"


def _without_sentence(before: str, after: str, skipped: int) -> tuple[str, int]:
    """Drop the full stop of a deleted sentence, and its line if nothing else is on it."""
    stop = _SENTENCE_END.match(after)
    end = stop.end() if stop else 0
    line_end = _LINE_END.match(after, end)
    if line_end and (line := _LINE_START.search(before)):
        return before[: line.start()], skipped + line_end.end()
    return before.rstrip(" \t") if line_end else before, skipped + end
