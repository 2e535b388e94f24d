"""Findings as they are drawn on a picture."""

import io

import pytest
from PIL import Image, ImageChops, ImageColor

from fairsense.contracts.bias import Finding
from fairsense.documents.model import Builder
from fairsense.reports.highlight import COLOURS
from fairsense.vision import drawing, pictures
from fairsense.vision.frames import Framed, Marks, marks_on


def finding(start, end, box):
    words = dict.fromkeys(("text_span", "explanation", "suggestion", "source"), "x")
    return Finding(
        **words, type="age", severity="high", start_char=start, end_char=end, confidence=1, box=box
    )


def drawn(marks, size=(400, 200)):
    """A white page that is stored at half its size."""
    png = io.BytesIO()
    Image.new("RGB", size, "white").save(png, "PNG")
    page = pictures.Page(png.getvalue(), size=(2 * size[0], 2 * size[1]))
    return Image.open(io.BytesIO(drawing.annotated([(page, marks)])))


@pytest.mark.parametrize("turn", [lambda box: box, lambda b: (b[1], b[0], b[3], b[2])])
def test_a_wrapped_phrase_has_a_frame_on_each_line(turn):
    builder = Builder()
    lines = [(0, 0, 50, 20), (60, 0, 110, 20), (120, 2, 130, 20), (0, 24, 50, 44), (60, 24, 99, 44)]
    for word, box in zip(["Seeks", "young", "&", "hungry", "staff"], lines, strict=True):
        builder.separate(" ")
        builder.add(word, box=turn(box))
    document = builder.build()
    findings = [finding(0, 0, None), finding(6, 20, document.places([(6, 20)])[0].box)]
    frames = marks_on(1, findings, document.anchors).frames
    assert frames == [Framed(2, "age", [turn((60, 0, 130, 20)), turn((0, 24, 50, 44))])]


def test_a_frame_stands_where_its_words_do_in_its_cards_colour():
    picture = drawn(Marks([Framed(1, "age", [(200, 200, 600, 300)])], []))
    assert picture.size == (400, 200) and min(picture.getpixel((200, 125))) > 240
    assert picture.getpixel((200, 152)) == pytest.approx(ImageColor.getrgb(COLOURS["age"]), abs=45)


def test_on_a_page_full_of_writing_the_numbers_stand_in_a_margin():
    frames = [Framed(number, "age", [(300, 180, 500, 220)]) for number in (1, 2)]
    picture = drawn(Marks(frames, [(0, 0, 800, 400)]))
    margin = picture.width - 400
    assert margin >= 2 * drawing.LEAST_NUMBER_SIDE
    ink = ImageChops.invert(picture.convert("L")).point(lambda shade: 255 * (shade > 60))
    on_page = ink.crop((margin + 2, 0, picture.width, 200)).getbbox()
    assert on_page == pytest.approx((146, 88, 251, 113), abs=2)
