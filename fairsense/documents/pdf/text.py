"""Takes the words of a PDF page, with their positions, from its text layer."""

import ctypes
import math
import re
from collections.abc import Iterator
from statistics import mode

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from fairsense.documents.pdf.objects import Bounds
from fairsense.documents.pdf.rows import Word
from fairsense.documents.text import with_whole_characters

# PDFium joins the lines on either side of a hyphen, and puts one of these in its place.
_ROW = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_WORD = re.compile(r"\S+")
_UNMAPPED = re.compile("[\0\x01\x03-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_CLEANED = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "\0": None, "\u200b": None}
    | dict(zip("ﬀﬁﬂﬃﬄ", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
)
_NOTE_MARK = re.compile(r"(?<=\D{3})(\d+)$")


class TextLayer:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page.get_textpage()
        count = self._page.count_chars()
        turns = [self._quarter_turns(index) for index in range(0, count, count // 9 + 1)]
        shown = page.get_rotation()
        if turns and (upright := -mode(turns) % 4 * 90) != shown:
            # PDFium orders the lines as the page is shown, which scrambles sideways text.
            page.set_rotation(upright)
            self._page = page.get_textpage()
            page.set_rotation(shown)
            count = self._page.count_chars()
        self.text: str = self._page.get_text_range(errors="replace") if count else ""
        if len(self.text) != count:
            # Boxes are asked for by index, so the text must hold every character once.
            codes = (raw.FPDFText_GetUnicode(self._page.raw, index) for index in range(count))
            self.text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        self.letters = len("".join(self.text.split()))

    def _quarter_turns(self, index: int) -> int:
        angle: float = raw.FPDFText_GetCharAngle(self._page.raw, index)
        return round(max(angle, 0) / (math.pi / 2)) % 4

    def is_garbled(self) -> bool:
        """Say whether the fonts draw other letters than the layer holds."""
        if len(_UNMAPPED.findall(self.text)) > max(0.1 * self.letters, 5):
            return True
        starts = [word.start() for word in _WORD.finditer(self.text)][::7]
        unmapped = sum(raw.FPDFText_HasUnicodeMapError(self._page.raw, i) == 1 for i in starts)
        return unmapped > 0.2 * len(starts)

    def letters_within(self, bounds: Bounds) -> int:
        return len("".join(self._page.get_text_bounded(*bounds).split()))

    def box(self, index: int) -> Bounds:
        """The left, bottom, right and top of a character, at the full height of its font."""
        box: Bounds = self._page.get_charbox(index, loose=True)
        return box

    def rows(self) -> Iterator[list[Word]]:
        """The lines as the file draws them. One may run across several columns."""
        handle, box = self._page.raw, raw.FS_RECTF()
        pointer = ctypes.byref(box)

        def corners(index: int, turn: complex) -> tuple[complex, complex]:
            raw.FPDFText_GetLooseCharBox(handle, index, pointer)
            return complex(box.left, -box.top) * turn, complex(box.right, -box.bottom) * turn

        for row in _ROW.finditer(self.text):
            words: list[Word] = []
            turn = 0j
            for word in _WORD.finditer(self.text, *row.span()):
                start, end = word.span()
                if not turn:
                    turn = (1, -1j, -1, 1j)[self._quarter_turns(start)]
                a, b = corners(start, turn)
                c, d = corners(end - 1, turn)
                across = (a.real, b.real, c.real, d.real)
                down = (a.imag, b.imag) if a.imag < b.imag else (b.imag, a.imag)
                if text := _cleaned(word[0]):
                    if text[-1].isdigit() and abs((d - c).imag) < 0.8 * abs((b - a).imag):
                        # A footnote's raised number would hide the word that it follows.
                        text = _NOTE_MARK.sub(r" \1", text)
                    words.append(Word(text, min(across), max(across), *down, range(start, end)))
            if words:
                yield words


def _cleaned(word: str) -> str:
    if word.isalnum() and word.isascii():
        return word
    word = with_whole_characters(word)
    return word[:-1].translate(_CLEANED).replace("\xad", "") + word[-1].translate(_CLEANED)
