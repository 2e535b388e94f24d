import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairsense.vision.engines import Line, Word, turned
from fairsense.vision.layout import words_in_order
from fairsense.vision.ocr import ILLEGIBLE, document_of


def line(text, left, y, height=20, confidence=1, angle=0):
    """A line whose letters and spaces are each 0.4 of its height wide."""
    words, letter = [], 0.4 * height
    for word in text.split(" "):
        if word:
            x, down = turned(left + len(word) * letter / 2, y, angle)
            words.append(Word(word, x, down, len(word) * letter, height))
        left += (len(word) + 1) * letter
    return Line(tuple(words), confidence, angle)


def column(text, left=0, top=0, **how):
    return [line(row, left, top + 22 * n, **how) for n, row in enumerate(text.split("\n")) if row]


def text_of(lines):
    return "".join(lead + word for lead, word, _ in words_in_order(lines[::-1])).lstrip()


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ("We want young\nand keen staff.", "We want young and keen staff."),
        ("We do not hire\nMuslims or Sikhs.", "We do not hire Muslims or Sikhs."),
        ("We do not hire\nMuslims", "We do not hire Muslims"),
        ("YOUNG AND\nKEEN STAFF WANTED", "YOUNG AND KEEN STAFF WANTED"),
        ("Only able-\nbodied, ener-\ngetic men", "Only able-bodied, energetic men"),
        ("No late shifts\nMen are welcome", "No late shifts\nMen are welcome"),
        ("Apply now.\nMen only.", "Apply now.\nMen only."),
        ("• young team\n• free lunch", "• young team\n• free lunch"),
        ("Bar staff\n\nMen only", "Bar staff\n\nMen only"),
        ("Age:        under 30\nSex:        male", "Age: under 30\nSex: male"),
    ],
)
def test_wrapped_lines_are_joined_and_new_ones_are_not(rows, text):
    assert text_of(column(rows)) == text


@pytest.mark.parametrize("drop", [0, 11])
@pytest.mark.parametrize("degrees", [0, 25, 90, 180])
def test_columns_stay_apart_under_a_heading(drop, degrees):
    angle = math.radians(degrees)
    lines = [
        line("A heading across both columns", 0, -60, 30, angle=angle),
        *column("We train young\npeople well.\n\nLeft again.", angle=angle),
        *column("Only the best\nwill do.\n\nRight again.", 200, drop, angle=angle),
        line("A footer", 0, 160, angle=angle),
    ]
    assert text_of(lines).split("\n\n") == [
        *("A heading across both columns", "We train young people well.", "Left again."),
        *("Only the best will do.", "Right again.", "A footer"),
    ]


def test_a_heading_is_neither_split_nor_let_into_the_columns():
    lines = [
        *column("A heading that spans all of it and then\nwraps", top=-150),
        line("One that ends in the gap", 0, -60),
        *column("We ask\nthat all of our staff arrive.", 0),
        *column("A much longer line is\nhere.", 260),
    ]
    assert text_of(lines).split("\n\n") == [
        *("A heading that spans all of it and then wraps", "One that ends in the gap"),
        *("We ask that all of our staff arrive.", "A much longer line is here."),
    ]


def test_a_line_read_across_a_gutter_is_cut():
    rows = "Open to men     Only five places\nand women.      are left."
    assert text_of(column(rows)) == "Open to men and women.\n\nOnly five places are left."


def test_a_sentence_runs_on_into_the_next_column():
    lines = column("Our firm is new.\nIt grows fast.\nWe want young") + column("people only.", 200)
    assert text_of(lines).endswith("We want young people only.")


def test_a_line_found_in_two_parts_is_joined():
    assert text_of([line("Men", 0, 1), line("only", 34, 0)]) == "Men only"


def test_rows_that_step_leftwards_are_read_from_the_top():
    assert text_of([line("First.", 300, 0), line("Second.", 0, 100)]) == "First.\n\nSecond."


def test_a_label_that_runs_another_way_comes_last():
    label = line("Sale", 0, 0, angle=math.pi / 2)
    assert text_of([label, *column("We want young\npeople.")]) == "We want young people.\n\nSale"


def test_specks_are_dropped_and_illegible_writing_is_owned_up_to():
    lines = [line("Apply today", 0, 10), line("O", 0, 100, confidence=0.8)]
    clear = document_of(lines, 0.5, (200, 200), (400, 400))
    assert (clear.text, clear.gaps) == ("Apply today", [])
    assert clear.places([(6, 11)])[0].box == (96, 0, 176, 40)
    smudged = [*lines, line("Imrn onlv plcasc", 0, 50, confidence=0.3)]
    assert document_of(smudged, 0.5, (200, 200), (200, 200)).gaps == [ILLEGIBLE]


LINES = st.builds(
    line,
    st.text("aB.: ", max_size=12),
    *[st.floats(0, 300)] * 2,
    st.floats(1, 60),
    angle=st.sampled_from([0, 0.1, 1.6, 3.1]),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(LINES, max_size=15))
def test_no_word_is_lost_or_repeated(lines):
    words = sorted(word.text for each in lines for word in each.words)
    assert sorted(text_of(lines).split()) == words
