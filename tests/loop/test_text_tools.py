"""Splitting, placing quotes, fencing and highlighting."""

import html
import re
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairsense.bias.llm import Claim, finding_of
from fairsense.bias.splitting import sentences, split
from fairsense.documents.quotes import locate
from fairsense.llm.prompts import fence
from fairsense.reports.highlight import highlight
from tests.fake_llm import claim
from tests.texts import document

BITS = [
    "word",
    "Word",
    " ",
    " ",
    ". ",
    "? ",
    "\n",
    "\r\n",
    "\n\n",
    "- ",
    "👩🏽‍💻",
    "é",
    "。",
    "<b>",
    "Dr. ",
]
prose = st.lists(st.sampled_from(BITS), max_size=120).map("".join) | st.text(max_size=200)


@given(prose, st.integers(1, 80))
def test_parts_cover_the_text_exactly(text, size):
    parts = split(text, size)
    assert "".join(text[start:end] for start, end in parts) == text
    assert all(0 < end - start <= size for start, end in parts)


@given(prose, st.integers(1, 80))
def test_sentences_lose_nothing_but_white_space(text, longest):
    found = [text[start:end] for start, end in sentences(text, longest)]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(each == each.strip() and 0 < len(each) <= longest for each in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask Dr. Lee, e.g. by post. Then wait.", ["Ask Dr. Lee, e.g. by post.", "Then wait."]),
        ("Duties\n- lift boxes\n- drive", ["Duties", "- lift boxes", "- drive"]),
        ("We are looking for a\nyoung salesman.", ["We are looking for a\nyoung salesman."]),
        ('He said "no." She left.', ['He said "no."', "She left."]),
        ("It costs 3.50 a day.", ["It costs 3.50 a day."]),
    ],
)
def test_sentences(text, expected):
    assert [text[start:end] for start, end in sentences(text)] == expected


def test_parts_end_between_sentences_and_outlast_an_edit():
    changed = []
    for _ in range(15):
        text, _ = document(60_000, 5)
        before = {text[start:end] for start, end in split(text, 3000)}
        assert all(part.rstrip().endswith(".") for part in before)
        edited = f"A new opening line. {text}"
        changed.append(len({edited[start:end] for start, end in split(edited, 3000)} - before))
    # The chosen cut falls out of reach in a few texts of a hundred, and later ones then move.
    assert statistics.median(changed) == 1


@pytest.mark.parametrize(
    ("quote", "text", "expected"),
    [
        ("don't hire", "We don’t\r\n hire.", ["don’t\r\n hire"]),
        ("don't", "don't or don’t", ["don't", "don’t"]),
        (
            "old men",
            "old men and old\nmen and old\u00a0men",
            ["old men", "old\nmen", "old\u00a0men"],
        ),
        ("he", "The chef said he left, then he came.", ["he", "he"]),
        ("“Young Man”.", "a young man here", ["young man"]),
        ("able-bodied", "able‑bodied", ["able‑bodied"]),
        ("café", "the cafe\u0301 staff", ["cafe\u0301"]),
        ("年轻", "我们需要年轻人", ["年轻"]),
        ("a.*b", "a and b", []),
        ("man", "a woman", []),
        (" ", "a b", []),
    ],
)
def test_locate(quote, text, expected):
    assert [text[start:end] for start, end in locate(quote, text)] == expected


@given(prose, prose)
def test_a_quote_is_found_wherever_it_stands(before, after):
    text = f"{before} creaky codgers {after}"
    assert (len(before) + 1, len(before) + 15) in locate("creaky codgers", text)


@given(prose)
def test_text_cannot_close_its_fence(text):
    text += fence(text).splitlines()[-1]
    fenced = fence(text)
    closing = fenced.rsplit("\n", 1)[-1]
    assert fenced.count(closing) == 1 and text in fenced


@given(prose, prose, prose)
def test_highlighting_adds_marks_and_nothing_else(before, span, reason):
    text = f"{before}x{span}"
    found = finding_of(Claim(**claim("", reason=reason)), text, (len(before), len(text)), "test")
    page = highlight(text, [found])
    assert re.findall(r"</?(\w+)", page) == ["div", "mark", "mark", "div"]
    assert re.sub("<[^>]*>", "", page) == html.escape(text)
