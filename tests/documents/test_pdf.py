import io
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pypdfium2 as pdfium
import pytest
from PIL import Image

from fairsense.contracts.options import Options
from fairsense.contracts.steps import Job
from fairsense.documents.model import Document
from fairsense.documents.pdf.drawing import drawings
from fairsense.documents.pdf.places import rectangles
from fairsense.documents.pdf.reader import read_pages
from fairsense.documents.reader import read_file
from fairsense.documents.words import keeps_hyphen
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings
from fairsense.vision import recurring
from tests.documents.samples import FULL_PAGE, at, lines, locked_pdf, pdf, place_of, scan

BODY = lines(*["Every member of staff may ask for training at any time of the year."] * 5)
LEFT = ["We are looking for a young", "salesman to join the team in", "the north of the country."]
RIGHT = ["Our office is in an old", "building with a lift and a", "garden at the back."]


def text_of(*pages, **options):
    return read_file(pdf(*pages, **options), None).text


def test_wrapped_lines_and_hyphens_are_mended():
    page = lines(
        "We are looking for a young and very ener-",
        "getic person. You must be fit and able-",
        "bodied, and speak as well as a native",
        "English speaker does, in a part-",
        "or full-time role.",
    )
    assert text_of(page) == (
        "We are looking for a young and very energetic person. You must be fit and able-bodied, "
        "and speak as well as a native English speaker does, in a part- or full-time role."
    )


@pytest.mark.parametrize(
    "word", ["able-bodied", "middle-aged", "non-white", "anti-Muslim", "under-30s", "ABLE-BODIED"]
)
def test_a_compound_keeps_its_hyphen(word):
    before, after = word.split("-")
    assert keeps_hyphen(f"only {before}-", f"{after} people")


@pytest.mark.parametrize(
    "word",
    ["chair-man", "man-aged", "ener-getic", "fav-our", "organ-ise", "SALES-MAN", "Kuber-netes"],
)
def test_a_broken_word_loses_its_hyphen(word):
    before, after = word.split("-")
    assert not keeps_hyphen(f"only {before}-", f"{after} people")


def test_headings_and_list_items_keep_their_own_lines():
    items = lines("• a driving licence and a good head for heights", "• no young", "• men welcome")
    assert text_of(at(72, 80, "What you need", 18) + items).splitlines() == [
        "What you need",
        "",
        "• a driving licence and a good head for heights",
        "• no young",
        "• men welcome",
    ]


@pytest.mark.parametrize(
    ("turn", "keys"),
    [
        ("", ""),
        ("", "/Rotate 90"),
        ("0 1 -1 0 800 0 cm ", ""),
        ("0 1 -1 0 800 0 cm ", "/Rotate 90"),
        ("0 -1 1 0 -200 700 cm ", "/Rotate 270"),
        ("-1 0 0 -1 612 792 cm ", "/Rotate 180"),
    ],
)
@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_are_kept_apart(row_by_row, turn, keys):
    page = lines(*LEFT) + lines(*RIGHT, x=230)
    if row_by_row:
        page = "".join(
            at(72, 100 + 14 * i, LEFT[i]) + at(230, 100 + 14 * i, RIGHT[i]) for i in range(3)
        )
    assert text_of(turn + page, page_keys=keys) == f"{' '.join(LEFT)}\n\n{' '.join(RIGHT)}"


def test_justified_and_double_spaced_text_is_one_paragraph():
    page = "12 Tw " + "".join(at(72, 100 + 26 * i, line) for i, line in enumerate(LEFT))
    assert text_of(page) == " ".join(LEFT)


def test_a_sentence_runs_over_the_page_past_its_header_and_footer():
    def page(number, text):
        return at(72, 40, "Staff handbook") + lines(text) + at(300, 760, f"Page {number}")

    document = read_file(
        pdf(page(1, "We always hire a young sales-"), page(2, "man. Apply now.")), None
    )
    assert "\n\nWe always hire a young salesman. Apply now.\n\n" in document.text
    assert document.text.count("Staff handbook") == 2
    pages = [place_of(document, words).page for words in ("young salesman", "Apply", "Page 1")]
    assert pages == [1, 2, 1]


@pytest.mark.parametrize(
    ("head", "joint"), [("English speaker.", " "), ("English lessons", "\n\n")]
)
def test_a_sentence_runs_over_the_page_before_a_capital(head, joint):
    foot = "Apply now. You must be a native"
    assert text_of(lines(foot), lines(head)) == foot + joint + head


def test_a_footnote_hides_no_word_and_splits_no_sentence():
    marked = "BT /F 11 Tf 72 500 Td (Ask the chairman) Tj /F 6 Tf 4 Ts (1) Tj 0 Ts ET "
    first = BODY + marked + at(72, 600, "We want a young") + at(72, 650, "1 See above", 8)
    text = text_of(first, lines("salesman."))
    assert text.endswith("Ask the chairman 1\n\nWe want a young salesman.\n\n1 See above")


def test_a_short_cell_does_not_run_into_the_one_below():
    rows = [("Company", "Young"), ("People", "men and women of any age may apply")]
    page = "".join(
        at(72, 200 + 14 * i, a) + at(200, 200 + 14 * i, b) for i, (a, b) in enumerate(rows)
    )
    assert "Young\nmen" in text_of(page)


def test_a_narrow_column_runs_on_before_a_capital():
    column = ["You must be a", "fluent and native", "English speaker", "to work for us."]
    assert text_of(lines(*column)) == " ".join(column)


@pytest.mark.parametrize("spacing", [2, 3, 6])
@pytest.mark.parametrize("text", ["SALESMAN WANTED, MEN ONLY.", "A young man under 35", "MEN"])
def test_letter_spacing_breaks_no_word(text, spacing):
    assert text_of(letter_by_letter(text, spacing)) == text


def letter_by_letter(text, spacing):
    moves = "".join(f"({letter}){-spacing * 1000 // 11}" for letter in text)
    return f"BT /F 11 Tf 72 400 Td [{moves}] TJ ET "


@pytest.mark.parametrize("text", ["Grades A B C or D", "a b c men", "I am a b c"])
def test_letters_that_spell_nothing_stay_apart(text):
    assert text_of(lines(text)) == text


@pytest.mark.parametrize("drawn_first", [True, False])
@pytest.mark.parametrize(
    ("capital", "rest", "opening"),
    [("S", "alesmen are", "Salesmen are"), ("A", "young man is", "A young man is")],
)
def test_a_drop_cap_opens_its_paragraph(capital, rest, opening, drawn_first):
    parts = [at(72, 214, capital, 32), lines(f"{rest} paid each", "month.", x=96, y=200)]
    assert text_of("".join(parts[:: 1 if drawn_first else -1])) == f"{opening} paid each month."


@pytest.mark.parametrize(
    "page",
    [
        at(72, 200, "We want a")
        + at(162, 200, "cook.")
        + at(72, 300, "End.")
        + at(127, 200, "female"),
        at(127, 200, "female cook.") + at(72, 300, "End.") + at(72, 200, "We want a"),
        at(72, 200, "We want a ______ cook.") + at(72, 300, "End.") + at(129, 199, "female"),
        at(72, 214, "female cook.") + at(72, 200, "We want a") + at(72, 300, "End."),
    ],
    ids=["filled in", "start last", "on a blank", "bottom up"],
)
def test_words_drawn_out_of_order_take_their_place(page):
    assert text_of(page) == "We want a female cook.\n\nEnd."


def test_a_label_stays_with_its_value():
    assert text_of(at(72, 200, "Gender") + at(200, 200, "Female")) == "Gender: Female"


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 800 0 cm "])
def test_a_span_maps_to_a_rectangle_on_each_of_its_lines_and_pages(turn):
    data = pdf(
        turn + lines("Our salesman is keen. We always hire a young", "and very keen sales-", y=300),
        turn + lines("man, as a rule.", y=300),
    )
    document = read_file(data, None)
    start = document.text.index("young")
    [found] = rectangles(data, document, [(start, document.text.index(","))])
    pages = pdfium.PdfDocument(data)
    shown = [
        pages[page - 1].get_textpage().get_text_bounded(a + 1, b + 1, c - 1, d - 1).strip()
        for page, a, b, c, d in found
    ]
    assert shown == ["young", "and very keen sales", "man"]


def test_form_fields_and_typed_notes_are_read():
    notes = (
        "/Annots[<</Subtype/FreeText/Rect[9 9 99 99]/Contents(Men only.)>>"
        "<</Subtype/Widget/Rect[9 9 99 99]/FT/Tx/T(age)/V(Under 30 please.)>>]"
    )
    assert text_of(BODY, page_keys=notes).endswith("Men only.\n\nUnder 30 please.")


@pytest.mark.parametrize(
    ("page", "ocr"),
    [
        (BODY, None),
        ("", None),
        (lines("Chapter 2"), None),
        ("q 60 0 0 40 0 0 cm /Im Do Q " + lines("A logo"), None),
        (FULL_PAGE + BODY, None),
        (
            FULL_PAGE
            + "3 Tr "
            + lines("This scan has been through OCR, and it has only one line."),
            None,
        ),
        (FULL_PAGE, "page"),
        (FULL_PAGE + at(300, 760, "Page 7"), "pictures"),
        (FULL_PAGE + "3 Tr " + at(300, 760, "7"), "pictures"),
        (FULL_PAGE.replace("/Im", "/Form") + at(300, 760, "Page 7"), "pictures"),
        (BODY + "q 400 0 0 300 72 72 cm /Im Do Q", "pictures"),
        ("0 0 m 5 9 l 9 0 l f " * 200 + at(300, 760, "7"), "pictures"),
        (lines("\x01\x03\x04\x05 \x06\x07\x10\x11 " * 5), "page"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_which_pages_need_ocr(page, ocr):
    assert read_pages(pdf(page)).pages[0].ocr == ocr


def sizes(data, without_text=True, index=0):
    return [Image.open(io.BytesIO(png)).size for png in drawings(data, index, without_text)]


def picture_at(x, y):
    return f"q 170 0 0 220 {x} {y} cm /Im Do Q\n"


NOISE = Image.frombytes("L", (170, 220), random.Random(0).randbytes(170 * 220))


def test_text_that_is_already_read_and_ruled_lines_are_not_drawn_for_ocr():
    page = pdf(f"{BODY}72 20 m 540 20 l S")
    assert len(sizes(page, without_text=False)) == 1
    assert sizes(page) == []


def test_a_huge_page_is_drawn_small():
    page = pdf(FULL_PAGE, page_keys="/MediaBox[0 0 14000 14000]", picture=NOISE)
    assert max(sizes(page)[0]) < 2500


@pytest.mark.parametrize("turn", [0, 90])
def test_a_picture_is_drawn_alone_and_alike_wherever_it_stands(turn):
    places = [(72, 40), (100.3, 77.77), (333.61, 500.2), (50.45, 301.9)]
    pages = [BODY + picture_at(*place) for place in places]
    data = pdf(*pages, picture=NOISE, page_keys=f"/Rotate {turn}")
    assert len({tuple(drawings(data, index, True)) for index in range(len(places))}) == 1
    [size] = sizes(data)
    assert 170 * 220 < size[0] * size[1] < 612 * 792 / 3


def test_pictures_apart_are_drawn_apart_unless_the_page_is_a_scan():
    data = pdf(picture_at(72, 40) + picture_at(300, 500), picture=NOISE)
    assert (len(sizes(data)), len(sizes(data, without_text=False))) == (2, 1)


def test_a_drawing_that_recurs_in_a_run_is_read_once(monkeypatch):
    seen = []

    def read_picture(png, options):
        seen.append(png)
        time.sleep(0.05)
        return Document(text=png.decode())

    monkeypatch.setattr(recurring, "read_picture", read_picture)

    def read(window):
        job = Job(run_id="recurring", kind="bias_text", turn=1, window=window)
        return recurring.read_drawings([b"Logo", b"Poster %d" % window], Options(), job).text

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(read, range(3))) == [f"Logo\n\nPoster {n}" for n in range(3)]
    assert len(seen) == 4


def test_copies_of_pages_that_share_a_picture_stay_small():
    data = pdf(*[FULL_PAGE] * 30, picture=scan(*LEFT))
    extracts = read_pages(data).extracts
    assert extracts and sum(map(len, extracts.values())) < 3 * len(data)


def test_recognised_pages_take_their_place_and_gaps_name_theirs():
    pages = read_pages(pdf(lines("First."), FULL_PAGE, "", FULL_PAGE, lines("Last.")))
    assert pages.to_recognise() == [2, 4]
    document = pages.document(
        {2: Document(text="Scanned."), 4: Document(text="", gaps=["Blurred."])}
    )
    assert document.text == "First.\n\nScanned.\n\nLast."
    place = place_of(document, "Scanned")
    assert (place.page, place.evidence_source, place_of(document, "Last").page) == (
        2,
        "ocr_text",
        5,
    )
    assert document.gaps == ["Page 4: Blurred."]
    assert document.warnings == ["Page 3: no writing was found."]


def test_junk_before_the_header():
    assert read_file(b"HTTP/1.1 200 OK\r\n" * 100 + pdf(lines("Hello.")), "a.txt").text == "Hello."


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (locked_pdf(), "password"),
        (pdf(BODY)[:400], "damaged"),
        (b"%PDF-1.7\nnonsense", "damaged"),
        (pdf("", ""), "No text"),
    ],
    ids=["locked", "cut short", "nonsense", "blank"],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read_file(data, "a.pdf")


@pytest.mark.parametrize(("setting", "value"), [("max_pages", 2), ("max_characters", 500)])
def test_limits(monkeypatch, setting, value):
    monkeypatch.setattr(get_settings(), setting, value)
    with pytest.raises(LimitError, match=setting.upper()):
        text_of(BODY, BODY, BODY)


def test_a_scan_in_which_a_stand_in_engine_finds_nothing_is_a_gap():
    pages = read_pages(pdf(BODY, FULL_PAGE))
    assert pages.document({2: Document(text="")}).gaps == []
    [gap] = pages.document({2: Document(text="", can_retry=True)}).gaps
    assert gap.startswith("Page 2: ") and "may have missed" in gap
