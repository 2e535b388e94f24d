"""Closes the hole that deleting words leaves: its spaces, commas, conjunction or whole line."""

import re

from fairsense.bias.words import FUNCTION_WORDS

MARKS = r"[\"“‘'*_(\[]*"
_GAP = r"[^\S\r\n]*(?:\r?\n[^\S\r\n]*)?"
_CONJUNCTION = r"(?:and/or|and|or|but|yet|&)"
_ITEM = r"[\w'’-]+(?: [\w'’-]+){0,3}"
_OPENING = re.compile(rf"(?:\A|[.!?:][\"”’)]*\s|[\r\n])[\s#>•*–-]*(?:\d+[.)]\s+)?{MARKS}\Z")
_LINK_AFTER = re.compile(rf"{_GAP}((?:,\s*)?{_CONJUNCTION}(?=\s)|,|/){_GAP}", re.I)
_LINK_BEFORE = re.compile(rf"((?:,\s*|\s+){_CONJUNCTION}|,| ?/){_GAP}\Z", re.I)
_LAST_ITEM = re.compile(rf",(\s+)({_ITEM})\Z")
_GOES_ON = re.compile(rf"[^\S\r\n]*{MARKS}(\w+)|\s*([a-z]\w*)")
_NOUN_PHRASE = re.compile(r"\b(?:an?|the) [\w-]+\Z", re.I)
_MODIFIER = re.compile(
    r"(?:\b(?:an?|our)\s+(?:[\w-]+,\s+)*[\w-]+|\w(?:ic|ive|ous|ful|ed|ble|al|ly|ant|ent|ing)"
    r"|\b(?:keen|bright|driven|smart|fun|strong|fit|tidy|hungry)),?\Z",
    re.I,
)
_SENTENCE_END = re.compile(r"[.!?]*[ \t]*")
_LINE_START = re.compile(r"(?<![^\r\n])[ \t]*(?:[-*•–]|\d+[.)])?[ \t]*\Z")
_LINE_END = re.compile(r"\r\n|[\r\n]|\Z")
_PAIRS = {"()", "[]", "“”", '""', "‘’", "**", "__"}
_LEADS = FUNCTION_WORDS | frozenset(
    """need needs want wants seek seeks seeking hire hiring recruit recruiting someone somebody
    we're you're they're we’re you’re require requires join stay being some""".split()  # noqa: SIM905
)


def opens_sentence(before: str) -> bool:
    return bool(_OPENING.search(before, max(0, len(before) - 30)))


def close_up(before: str, old: str, after: str) -> tuple[str, int]:
    """Return the mended text before the deleted words, and how much of what follows to skip."""
    marks = 0
    while before[-1:] + after[:1] in _PAIRS:
        before, after, marks = before[:-1], after[1:], marks + 1
    left = _LINK_BEFORE.search(before, max(0, len(before) - 30))
    following = _GOES_ON.match(after)
    if right := _LINK_AFTER.match(after):
        before, skipped = _before_link(before, old, left, right)
    elif opens_sentence(before) and (not following or old.rstrip()[-1:] in (".", "!", "?")):
        before, skipped = _without_sentence(before, after)
    elif left and _ends_list(before[: left.start()], left[1], following):
        before, skipped = _without_last(before[: left.start()], left[1], old, bool(following)), 0
    elif following and (not before or before[-1].isspace() or before[-1] in '(["“‘'):
        skipped = len(after) - len(after.lstrip(" \t"))
    else:
        before, skipped = before.rstrip(" \t"), 0
    return before, marks + skipped


def _before_link(
    before: str, old: str, left: re.Match[str] | None, right: re.Match[str]
) -> tuple[str, int]:
    """Mend a deletion that a comma or a conjunction follows."""
    if not left:
        last = re.findall(r"[\w'’]+|\S", before[-40:].lower())[-1:]
        opens_list = opens_sentence(before) or not last or last[0] in _LEADS or last[0] in "(:"
        return (before, right.end()) if opens_list else (before.rstrip(" \t"), 0)
    rest = before[: left.start()]
    if left[1] == "," and right[1] != ",":
        # "a, X, and b" keeps its "and", and its serial comma only among three or more.
        lone_comma = right[1][0] == "," and not _LAST_ITEM.search(rest)
        return rest, right.start(1) + 1 if lone_comma else 0
    if left[1].strip() not in (",", "/") and right[1][0] == ",":
        return _without_last(rest, left[1], old, goes_on=False), 0
    return before, right.end()


def _ends_list(rest: str, link: str, following: re.Match[str] | None) -> bool:
    """Whether the deleted words were a list's last item, unlike in "cooks and young waiters"."""
    if not following:
        return True
    if link != "," and (following[1] or following[2]).lower() in FUNCTION_WORDS:
        return True
    return bool(_MODIFIER.search(rest[-60:]))


def _without_last(rest: str, link: str, old: str, goes_on: bool) -> str:
    """Drop the link to a list's last item, and move its conjunction one item back."""
    conjunction = link.lstrip(", \t\r\n")
    item = _LAST_ITEM.search(rest)
    if not item or conjunction in ("", "/"):
        return rest
    earlier, words, deleted = rest[: item.start()], item[2].lower().split(), old.lower().split()
    if words[0] in FUNCTION_WORDS:
        is_parallel = bool(deleted) and deleted[0] in FUNCTION_WORDS
    else:
        describes = not goes_on and _NOUN_PHRASE.search(earlier)  # "a cook, aged 30"
        is_parallel = len(words) <= max(2, len(deleted)) and not describes
    if not is_parallel or opens_sentence(earlier):
        return rest
    comma = "," if link[0] == "," and _LAST_ITEM.search(earlier) else ""
    return f"{earlier}{comma} {conjunction}{item[1]}{item[2]}"


def _without_sentence(before: str, after: str) -> tuple[str, int]:
    """Drop the full stop of a deleted sentence, and its line if nothing else is on it."""
    stop = _SENTENCE_END.match(after)
    end = stop.end() if stop else 0
    line_end = _LINE_END.match(after, end)
    if line_end and (line := _LINE_START.search(before)):
        return before[: line.start()], line_end.end()
    return before.rstrip(" \t") if line_end else before, end
