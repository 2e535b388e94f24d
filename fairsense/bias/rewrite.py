"""Applies findings' replacements, and mends the grammar around them."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, takewhile

from fairsense.bias.deletion import MARKS, close_up, opens_sentence
from fairsense.bias.grammar import article, capitalised, plural
from fairsense.bias.words import FUNCTION_WORDS
from fairsense.contracts.bias import BiasResult, Finding
from fairsense.documents.marking.edits import Edit
from fairsense.documents.model import edited

# Every repair looks only this far from its edit, which keeps the whole rewrite linear.
_NEAR = 100
_MOST_TOGETHER = 12
# Comparing two stretches word by word takes time in proportion to the product of their lengths.
_MOST_COMPARED = 4000**2
_SENTENCE_END = re.compile(r"(?<=\n)|(?<=[.!?] )")
_NEW_SENTENCE = re.compile(r"[.!?]\s|[\r\n]\s*[-*•A-Z\d]")
_PIECE = re.compile(r"\w+|\r\n|.", re.S)
_ARTICLE = re.compile(rf"(?<![\w'’-])(an?)(\s+{MARKS})\Z", re.I)
_OWN_ARTICLE = re.compile(r"(?:an?|the)\s", re.I)
_LABEL = re.compile(r"[^\W\d][^\S\r\n]+\Z")
_FIRST_WORD = re.compile(rf"\s*{MARKS}(\w+)")
_WORD = re.compile(r"[^\W\d_]+")


def replaceable(result: BiasResult, findings: Iterable[Finding]) -> tuple[str, list[Finding]]:
    """The user's own text, and those of the findings that have a replacement in it."""
    # A picture's text ends with a caption, which is a model's wording and not the user's.
    text = (result.text if result.ocr_text is None else result.ocr_text) or ""
    return text, [
        f for f in findings if f.text_span and f.end_char <= len(text) and f.replacement is not None
    ]


def rewrite(text: str, findings: Iterable[Finding]) -> str:
    """Put each finding's replacement in place of its span. An empty replacement deletes it."""
    return edited(text, edits(text, findings))


def edits(text: str, findings: Iterable[Finding]) -> list[Edit]:
    """The changes that `rewrite` makes, repairs included: whole words, in order and apart."""
    made: list[Edit] = []
    for group in _groups(text, findings):
        first = max(0, group[0].start - _NEAR)
        old = text[first : group[-1].end + _NEAR]
        new = _applied(old, [Edit(start - first, end - first, it) for start, end, it in group])
        for start, end, words in _differences(old, new, group[0].start - first):
            # The repairs of neighbouring sentences may both take the space between them.
            reached = made[-1].end if made else 0
            made.append(Edit(max(first + start, reached), max(first + end, reached), words))
    return made


def differences(old: str, new: str) -> list[Edit]:
    """The edits that turn one text into another: whole words, in order and apart."""
    before, after = _SENTENCE_END.split(old), _SENTENCE_END.split(new)
    starts = [0, *accumulate(map(len, before))]
    made: list[Edit] = []
    for change, first, last, start, end in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            continue
        blocks = [(starts[first], "".join(before[first:last]), "".join(after[start:end]))]
        if last - first == end - start:
            blocks = list(
                zip(starts[first:last], before[first:last], after[start:end], strict=True)
            )
        for at, was, now in blocks:
            is_short = len(was) * len(now) <= _MOST_COMPARED
            for a, b, words in (
                _differences(was, now, len(was)) if is_short else [(0, len(was), now)]
            ):
                reached = made[-1].end + 1 if made else 1
                made.append(_at_line_end(old, Edit(at + a, at + b, words), reached))
    return made


def _at_line_end(text: str, edit: Edit, earliest: int) -> Edit:
    """Add a new line after the one before it, where it takes no bullet or heading of the next."""
    at, new = edit.start, edit.new
    if edit.end > at:
        return edit
    while at > earliest and text[at - 1] in "\r\n" and new.endswith(text[at - 1]):
        at, new = at - 1, new[-1] + new[:-1]
    return Edit(at, at, new)


def _groups(text: str, findings: Iterable[Finding]) -> list[list[Edit]]:
    """The replacements, with those together whose repairs may touch the same words."""
    wanted = sorted(
        Edit(it.start_char, it.end_char, it.replacement)
        for it in findings
        if it.replacement is not None and it.end_char > it.start_char
    )
    groups: list[list[Edit]] = []
    reached = 0
    for edit in wanted:
        if edit.start < reached:
            continue
        is_apart = edit.start - reached > _NEAR or _NEW_SENTENCE.search(
            text, reached, edit.start + 1
        )
        if is_apart or not groups or len(groups[-1]) == _MOST_TOGETHER:
            groups.append([])
        groups[-1].append(edit)
        reached = edit.end
    return groups


def _differences(old: str, new: str, first_edit: int) -> Iterator[Edit]:
    before, after = _PIECE.findall(old), _PIECE.findall(new)
    # Where the same words follow a deletion, it must not slide onto them.
    same = min(_shared(before, after), len(_PIECE.findall(old, 0, first_edit)))
    tail = _shared(before[same:][::-1], after[same:][::-1])
    offsets = [0, *accumulate(map(len, before))][same:]
    before, after = before[same : len(before) - tail], after[same : len(after) - tail]
    matcher = SequenceMatcher(str.isspace, before, after, autojunk=False)
    for change, first, last, start, end in matcher.get_opcodes():
        if change != "equal":
            yield Edit(offsets[first], offsets[last], "".join(after[start:end]))


def _shared(first: list[str], second: list[str]) -> int:
    """How many pieces the two begin with in common."""
    return sum(takewhile(bool, (a == b for a, b in zip(first, second, strict=False))))


def _applied(text: str, replacements: list[Edit]) -> str:
    before = ""
    at = 0
    capital = False
    for start, end, replacement in replacements:
        if end <= at:
            continue
        if start > at:
            before, capital = _join(before, text[at:start], capital) if at else text[:start], False
        old, after = text[start:end], text[end : end + _NEAR]
        if replacement.strip():
            before = _replace(before, old, _fitted(replacement, old, before, after), capital)
            at, capital = end, False
        else:
            capital = capital or (old[0].isupper() and opens_sentence(before))
            before, skipped = close_up(before, old, after)
            at = end + skipped
    return _join(before, text[at:], capital)


def _replace(before: str, old: str, new: str, capital: bool) -> str:
    """Add the replacement, with one article where the text and the replacement both bring one."""
    if _OWN_ARTICLE.match(new) and not _OWN_ARTICLE.match(old) and _ARTICLE.search(before):
        new = new.split(maxsplit=1)[1]
    return _join(before, new, capital)


def _join(before: str, following: str, capital: bool) -> str:
    """Join the text at an edit, with the right article before it and capital after it."""
    word = _FIRST_WORD.match(following)
    if not word:
        return before + following
    if capital and word[1].islower():
        following = following[: word.start(1)] + capitalised(following[word.start(1) :])
    found = _ARTICLE.search(before, max(0, len(before) - 20))
    if found and not _is_label(before[: found.start()], found[1], word[1]):
        shouting = found[1][0] == "A" and following[:20].isupper()
        right = article(word[1], shouting)
        if found[1][0] == "A":
            right = right.upper() if shouting else capitalised(right)
        before = before[: found.start()] + right + found[2]
    return before + following


def _is_label(before: str, letter: str, word: str) -> bool:
    """Whether this is the letter of "Grade A" rather than an article."""
    return letter == "A" and word.islower() and bool(_LABEL.search(before[-8:]))


def _fitted(new: str, old: str, before: str, after: str) -> str:
    """The replacement in the number and letter case of the words that it replaces."""
    if old.lower().endswith("men") and new.lower().endswith("person"):
        new = plural(new)
    beside = after[:12] if _WORD.search(after[:12]) else before[-12:]
    if old.isupper() and (len(old) > 3 or f"{old}{beside}".isupper()):
        return new.upper()
    opens = opens_sentence(before)
    if not old[0].isupper() or (old.isupper() and not opens):
        return new
    words = [word for word in _WORD.findall(old) if word.lower() not in FUNCTION_WORDS]
    line = _WORD.findall(re.split(r"[\r\n]", after, maxsplit=1)[0])
    in_heading = all(word[0].isupper() or word in FUNCTION_WORDS for word in line)
    is_titled = bool(words) and all(word[0].isupper() for word in words)
    if is_titled and (len(words) > 1 or in_heading or not opens):
        parts = re.split(r"(\s+)", new)
        new = "".join(part if part in FUNCTION_WORDS else capitalised(part) for part in parts)
        return capitalised(new)
    return capitalised(new) if opens else new
