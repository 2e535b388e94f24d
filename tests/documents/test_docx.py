import pytest

from fairsense.documents.reader import read_file
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings
from tests.documents.samples import docx, paragraph, place_of, run, zipped


def read(body, **parts):
    return read_file(docx(body, **parts), "named-wrongly.txt")


def test_every_part_is_read_once_and_in_order():
    box = f"<w:txbxContent>{paragraph('In a box')}</w:txbxContent>"
    drawing = (
        '<w:r><mc:AlternateContent><mc:Choice><x:docPr descr="Alt text"/>'
        f"{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Age", "Under 30"))
    document = read(
        paragraph("A young ", drawing, "sales", "man") + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        footer1=paragraph("Footer"),
        header1=paragraph("Header"),
        header2=paragraph("Header"),
        footnotes=paragraph("Footnote"),
        comments=paragraph("A reviewer's remark"),
    )
    assert document.text.splitlines() == [
        *("A young salesman", "Alt text", "In a box", "Age", "Under 30"),
        *("Footnote", "Header", "Footer"),
    ]
    place = place_of(document, "30")
    assert (place.line, place.column) == (5, 7)


def test_tracked_changes_read_as_accepted():
    mark = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"
    deleted = "<w:del><w:r><w:delText>young</w:delText><w:tab/></w:r></w:del>"
    body = paragraph(
        mark, "A ", deleted, f"<w:ins>{run('keen')}</w:ins><w:moveFrom>{run('x')}</w:moveFrom>"
    ) + paragraph(f"<w:moveTo>{run(' seller')}</w:moveTo>")
    last_in_cell = f"<w:tc>{paragraph(mark, 'Cell')}</w:tc>"
    assert read(body + last_in_cell + paragraph("End")).text == "A keen seller\nCell\nEnd"


def test_special_characters_and_fields():
    body = paragraph(
        "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>",
        "able",
        "<w:r><w:noBreakHyphen/><w:instrText>PAGE</w:instrText></w:r>",
        "bod\xadied\xa0men",
        "<w:r><w:tab/><w:t>R&amp;D</w:t><w:br/></w:r>",
        "only",
    )
    assert read(body).text == "able-bodied men\tR&D\nonly"


def test_a_line_break_does_not_shift_the_paragraphs_after_it():
    document = read(paragraph("One", "<w:r><w:br/></w:r>", "two") + paragraph("Three"))
    assert [place_of(document, word).line for word in ("two", "Three")] == [1, 2]


@pytest.mark.parametrize(("size", "gaps"), [("451.5pt", 1), ("7in", 1), ("72pt", 0)])
def test_a_large_picture_from_an_older_word_is_a_gap(size, gaps):
    shape = f'<x:shape style="width:{size};height:{size}"><x:imagedata/></x:shape>'
    assert len(read(paragraph("Hello", shape)).gaps) == gaps


def picture(inches):
    return f'<w:r><x:extent cx="{inches * 914400}" cy="{inches * 914400}"/><x:pic/></w:r>'


def test_what_is_not_read_is_reported():
    logo = read(paragraph("Hello", picture(1)))
    assert (len(logo.warnings), logo.gaps) == (1, [])
    assert "large pictures" in read(paragraph("Hello", picture(6))).gaps[0]
    assert "embedded" in read(paragraph("Hello") + "<w:altChunk/>").gaps[0]
    with pytest.raises(InputError, match=r"No text.*as PDF"):
        read(paragraph(picture(6)))


def test_entities_reach_no_file(tmp_path):
    (tmp_path / "private").write_text("private words")
    xml = (
        f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]><p><t>Hi &e;</t></p>'
    )
    assert read_file(zipped({"word/document.xml": xml}), None).text == "Hi"


@pytest.mark.parametrize(
    "members", [{"word/document.xml": "<p><t>Hi"}, {"word/styles.xml": "<a/>"}]
)
def test_a_damaged_file_is_refused(members):
    with pytest.raises(InputError, match="damaged"):
        read_file(zipped(members), "a.docx")


@pytest.mark.parametrize(("setting", "value"), [("max_unpacked_mb", 0.1), ("max_characters", 500)])
def test_limits(monkeypatch, setting, value):
    monkeypatch.setattr(get_settings(), setting, value)
    with pytest.raises(LimitError, match=setting.upper()):
        read(paragraph("word " * 100) * 500)
