"""LibreOffice saved the documents in files/ from one source, so each should read the same."""

import io
import select
import shutil
import socket
from pathlib import Path

import odfdo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from fairsense.documents.office import libreoffice
from fairsense.documents.reader import read_file
from fairsense.errors import InputError
from tests.documents.samples import needs_libreoffice, place_of, zipped

FILES = Path(__file__).parent / "files"


def read(name):
    return read_file((FILES / name).read_bytes(), None)


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("roles.odt", "Roles"),
        ("roles.rtf", None),
        pytest.param("roles.doc", "Roles", marks=needs_libreoffice),
    ],
)
def test_a_document_reads_the_same_in_every_format(name, heading):
    document = read(name)
    assert set(document.text.splitlines()) >= {
        "Our café’s young salesman earns £30 😀 Привет.",
        "A foreman 2 or driver foreman. See our site and men only here.",
        "In a box",
        "Gender: Female",
        "Age: 20-30",
    }
    assert "remark" not in document.text
    places = [place_of(document, words) for words in ("salesman", "Ask the", "chairman", "footer")]
    assert [place.part for place in places] == ["body", "footnote", "header", "footer"]
    assert [place.heading for place in places] == [heading, heading, None, None]
    assert not any(place.line for place in places)


def slides(picture_inches=0):
    deck, side = Presentation(), Inches(3)
    first = deck.slides.add_slide(deck.slide_layouts[1])
    first.shapes.title.text = "Hiring"
    first.placeholders[1].text = "A young salesman\nMen only\vplease"
    first.notes_slide.notes_text_frame.text = "Ask the foreman."
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    table = shapes.add_table(1, 2, 0, 0, side, side).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Gender", "Female"
    shapes.add_group_shape().shapes.add_textbox(0, 0, side, side).text = "Grouped"
    chart = CategoryChartData()
    chart.categories = ["Cooks"]
    chart.add_series("Manpower", [1])
    shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, side, side, chart)
    if picture_inches:
        Image.new("L", (9, 9)).save(picture := io.BytesIO(), "PNG")
        shapes.add_picture(picture, 0, 0, Inches(picture_inches))
    deck.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("name", ["pptx", "hiring.odp"])
def test_a_finding_in_a_presentation_gives_its_slide_and_title(name):
    document = read_file(slides(), None) if name == "pptx" else read(name)
    places = [
        place_of(document, words)
        for words in ("A young salesman\nMen only\nplease", "foreman", "Gender: Female", "Grouped")
    ]
    assert [(place.page, place.part, place.heading) for place in places] == [
        (1, "slide", "Hiring"),
        (1, "notes", "Hiring"),
        *[(2, "slide", None)] * 2,
    ]
    assert "Click to edit" not in document.text


def test_a_slides_chart_is_read_and_its_large_picture_is_a_gap():
    document = read_file(slides(picture_inches=6), None)
    assert place_of(document, "Manpower\nCooks").part == "chart"
    assert "large pictures (1)" in document.gaps[0]


def test_a_shape_that_older_programs_show_as_a_picture_is_read():
    deck = Presentation(io.BytesIO(slides()))
    shape = deck.slides[0].placeholders[1].element
    namespace = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
    shape.addnext(wrapper := etree.Element(f"{namespace}AlternateContent"))
    etree.SubElement(wrapper, f"{namespace}Choice").append(shape)
    deck.save(saved := io.BytesIO())
    assert place_of(read_file(saved.getvalue(), None), "young salesman").page == 1


def test_rtf_keeps_its_code_page_in_a_footnote_and_reports_a_large_picture():
    rtf = rb"{\rtf1\ansicpg1251 A \{b\}{\footnote \'e4\'e0}{\pict\picwgoal9000\pichgoal9000 00}}"
    document = read_file(rtf, None)
    assert document.text == "A {b}\n\nда"
    assert "large pictures" in document.gaps[0]


MANIFEST = (
    '<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">'
    "<m:file-entry><m:encryption-data/></m:file-entry></m:manifest>"
)
ODT = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": "<a"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped(ODT), "damaged"),
        (zipped(ODT | {"META-INF/manifest.xml": MANIFEST}), "password"),
        (zipped({"ppt/presentation.xml": ""}), "damaged"),
        (rb"{\rtf1 Men only{\b and", "cut short"),
        pytest.param(
            (FILES / "roles.doc").read_bytes().replace(b"\xec\xa5", b"no"),
            "could not convert",
            marks=needs_libreoffice,
        ),
    ],
    ids=["odt", "locked odt", "pptx", "rtf", "doc"],
)
def test_a_file_that_cannot_be_read_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        read_file(data, None)


def test_a_doc_file_without_libreoffice_is_refused_with_the_remedy(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(InputError, match=r"needs LibreOffice.*Save it as \.docx"):
        read("roles.doc")


@needs_libreoffice
def test_libreoffice_reaches_nothing_that_a_file_links_to():
    data = (FILES / "linked.doc").read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]:05}"
        for encoding in ("ascii", "utf-16-le"):
            data = data.replace("127.0.0.1:00000".encode(encoding), address.encode(encoding))
        assert address.encode() in data and "salesman" in read_file(data, None).text
        assert select.select([server], [], [], 0)[0] == []


@needs_libreoffice
def test_libreoffice_is_stopped_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(libreoffice, "SECONDS", 0)
    with pytest.raises(InputError, match="could not convert"):
        read("roles.doc")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from(["roles.odt", "roles.rtf", "advert.msg"]), st.randoms())
def test_a_corrupted_file_is_read_or_refused(name, chance):
    damaged = bytearray((FILES / name).read_bytes())
    for _ in range(10):
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
    try:
        assert read_file(bytes(damaged), None).text
    except InputError as error:
        assert "\n" not in str(error)


def test_rows_in_nested_groups_are_read():
    row = "<text:p>Men only</text:p>"
    for tag in ("table-cell", "table-row", "table-row-group", "table-row-group", "table"):
        row = f"<table:{tag}>{row}</table:{tag}>"
    document, file = odfdo.Document("text"), io.BytesIO()
    document.body.append(odfdo.Element.from_tag(row))
    document.body.append(odfdo.Paragraph("Hello"))
    document.save(file)
    assert read_file(file.getvalue(), None).text.splitlines() == ["Men only", "Hello"]
