"""Mends the rows of a PDF page: letter-spaced words, drop caps and words drawn out of order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

from fairsense.documents.words import english_words

_PUNCTUATION = ".,:;!?()\"'“”‘’"
_MOST_DROP_CAPS = 50


class Word(NamedTuple):
    """In points, turned so that the words run left to right and the lines downwards."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    characters: Sequence[int] = ()
    """Their indexes in the page's text layer."""

    @property
    def height(self) -> float:
        return self.bottom - self.top


Row = list[Word]


def mended(rows: Iterable[Row]) -> list[Row]:
    parts = [part for row in rows for part in _cut_at_drop_caps(row)]
    return _with_drop_caps([list(_without_spacing(row)) for row in _with_strays(parts)])


def _joined(words: Sequence[Word]) -> Word:
    return words[-1]._replace(
        text="".join(word.text for word in words),
        left=words[0].left,
        characters=[index for word in words for index in word.characters],
    )


def _is_english(text: str) -> bool:
    return text.strip(_PUNCTUATION).lower() in english_words()


def _is_word(text: str) -> bool:
    """The dictionary lists every letter, but few of them stand alone in a sentence."""
    return text in "aAIO" if len(text) == 1 else _is_english(text)


def _without_spacing(row: Row) -> Iterator[Word]:
    """PDFium takes the gaps between spaced letters for spaces: "S A L E SMA N"."""
    if sum(len(word.text) == 1 for word in row) < 3:
        yield from row
        return
    for is_short, group in groupby(row, lambda word: len(word.text.strip(_PUNCTUATION)) <= 3):
        run = list(group)
        yield from _closed_up(run) if is_short and len(run) > 2 else run


def _closed_up(run: Row) -> Row:
    letters = sum(len(word.text) == 1 and word.text.isalpha() for word in run)
    gaps = [after.left - before.right for before, after in pairwise(run)]
    spacing, height = median_low(gaps), run[0].height
    if letters < max(3, len(run) / 3) or not 0 <= spacing < 0.8 * height:
        return run
    # A space between words is wider, by its own width and by one more gap.
    ends = [index for index, gap in enumerate(gaps, 1) if gap > 1.3 * spacing + 0.08 * height]
    parts = [
        part for start, end in pairwise([0, *ends, len(run)]) for part in _trimmed(run[start:end])
    ]
    words = [_joined(part) for part in parts]
    spells = any(
        len(part) > 2 and _is_english(word.text) for part, word in zip(parts, words, strict=True)
    )
    # "Grades A B C or D" spells nothing, and its gaps are all alike.
    if not (spells or (ends and letters > 5 and letters > 0.8 * len(run))):
        return run
    # Taking in the spacing keeps the wide spaces from passing for gutters between columns.
    return [word._replace(right=word.right + spacing) for word in words]


def _trimmed(pieces: Row) -> list[Row]:
    """Keep apart the ordinary short words beside a spaced one: "for a y o u n g"."""
    for first, last in ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (3, 0)):
        end = len(pieces) - last
        before, middle, after = pieces[:first], pieces[first:end], pieces[end:]
        if (
            len(middle) > 2
            and all(_is_word(word.text) for word in before + after)
            and _is_english(_joined(middle).text)
        ):
            return [*([word] for word in before), middle, *([word] for word in after)]
    return [pieces]


def _with_strays(rows: list[Row]) -> list[Row]:
    """Put words that were drawn apart from their line, such as those filled in, back into it."""
    level: list[int] = []
    for index in sorted(range(len(rows)), key=lambda index: rows[index][0].bottom):
        word = rows[index][0]
        if level and word.bottom - rows[level[0]][0].bottom > 0.3 * word.height:
            _merge_level(rows, level)
            level = []
        # The words of a script that runs from right to left cannot be sorted by their left edges.
        if word.left <= rows[index][-1].left:
            level.append(index)
    _merge_level(rows, level)
    return [row for row in rows if row]


def _merge_level(rows: list[Row], level: list[int]) -> None:
    """Merge rows on one baseline that touch or interleave. The first drawn takes the words."""
    groups: list[list[int]] = []
    right = 0.0
    for index in sorted(level, key=lambda index: rows[index][0].left):
        first, last = rows[index][0], rows[index][-1]
        if groups and first.left - right < 0.6 * first.height:
            groups[-1].append(index)
            right = max(right, last.right)
        else:
            groups.append([index])
            right = last.right
    for group in groups:
        if len(group) > 1 and (merged := _merged([rows[index] for index in group])):
            for index in group:
                rows[index] = []
            rows[min(group)] = merged


def _merged(rows: list[Row]) -> Row:
    """One row, or an empty one if the words are drawn over each other or differ much in size."""
    # A row of underscores is a blank, on which the answer is drawn.
    words = sorted((word for row in rows for word in row if word.text.strip("_")), key=_left)
    heights = [row[0].height for row in rows]
    if max(heights) > 1.5 * min(heights):
        return []
    merged = words[:1]
    for word in words[1:]:
        gap = (word.left - merged[-1].right) / max(word.height, 1)
        if gap < -0.3:
            return []
        merged[-1:] = [_joined([merged[-1], word])] if gap < 0.08 else [merged[-1], word]
    return merged


def _left(word: Word) -> float:
    return word.left


def _cut_at_drop_caps(row: Row) -> Iterator[Row]:
    """PDFium may run the lines beside a drop cap into one row, with the capital between them."""
    start = 0
    for index, (before, word) in enumerate(pairwise(row), 1):
        if word.left < before.left and word.height > 1.5 * before.height and _is_capital(word.text):
            yield row[start:index]
            start = index
    yield row[start:]


def _with_drop_caps(rows: list[Row]) -> list[Row]:
    capitals = [row for row in rows if _is_capital(row[0].text) and _stands_out(row)]
    for own in capitals[:_MOST_DROP_CAPS]:
        capital = own.pop(0)
        if beside := [row for row in rows if row and _is_beside(capital, row[0])]:
            first = min(beside, key=lambda row: row[0].top)
            first[:1] = _opening(capital, first[0])
        else:
            own.insert(0, capital)
    return [row for row in rows if row]


def _is_capital(text: str) -> bool:
    letters = text.lstrip(_PUNCTUATION)
    return len(letters) == 1 and letters.isupper()


def _stands_out(row: Row) -> bool:
    return len(row) == 1 or _is_beside(row[0], row[1])


def _is_beside(capital: Word, word: Word) -> bool:
    return (
        capital.height > 1.5 * word.height
        and -0.5 * word.height < word.left - capital.right < 1.5 * word.height
        and capital.top < (word.top + word.bottom) / 2 < capital.bottom
    )


def _opening(capital: Word, word: Word) -> Row:
    """A drop cap is the first letter of the word beside it, unless it is a word: "A young man"."""
    capital = capital._replace(top=word.top, bottom=word.bottom)
    stem = word.text.partition("-")[0]
    if _is_english(capital.text + stem):
        return [_joined([capital, word])]
    is_apart = word.text.istitle() or (_is_word(capital.text[-1]) and _is_english(stem))
    return [capital, word] if is_apart else [_joined([capital, word])]
