import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from fairsense.documents.formats import Format, sniff
from fairsense.documents.model import Builder, Document
from fairsense.documents.reader import read_file
from fairsense.documents.text import decode
from fairsense.errors import InputError
from tests.documents.samples import docx, lines, paragraph, pdf, place_of, workbook, zipped


def old_office(*streams):
    names = "".join(f"{stream}\0" for stream in streams).encode("utf-16-le")
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + names


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
def test_a_picture_is_known_by_its_content(kind):
    data = io.BytesIO()
    Image.new("RGB", (9, 9)).save(data, kind)
    assert sniff(data.getvalue(), "notes.txt") is Format.IMAGE
    with pytest.raises(InputError, match="not pictures"):
        read_file(data.getvalue(), None)


@pytest.mark.parametrize(
    ("data", "name", "found"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0", None, Format.IMAGE),
        (pdf(""), "a.png", Format.PDF),
        (docx(""), "a.doc", Format.DOCX),
        (zipped({"xl/workbook.xml": ""}), "a.docx", Format.XLSX),
        (old_office("Workbook", "WordDocument"), "a.xls", Format.XLSX),
        (b"BMW wants a young salesman", None, Format.TEXT),
        (b"GIF89a is an old format", "a.txt", Format.TEXT),
        (b"A PDF starts with %PDF-1.7 and so on", "a.txt", Format.TEXT),
        (b"<html>", "a.txt", Format.TEXT),
        (b"a,b\n1,2", "a.log", Format.TEXT),
        (b"Hello", "A.HTM", Format.HTML),
        (b"<!DOCTYPE html><p>Hello", None, Format.HTML),
        (b"Hello", "dir.d/a.md", Format.MARKDOWN),
        ("a\tb".encode("utf-16"), "a.tsv", Format.CSV),
        (b"{}", "a.jsonl", Format.JSONL),
        (old_office("WordDocument", "Workbook"), "a.docx", Format.DOC),
        (old_office("PowerPoint Document"), None, Format.PPT),
        (old_office("__nameid_version1.0", "WordDocument"), None, Format.MSG),
        (b"{\\rtf1 Hello}", "a.doc", Format.RTF),
        (b"<html>Hello", "a.doc", Format.HTML),
        (b"MIME-Version: 1.0\nContent-Type: multipart/related", "a.doc", Format.EMAIL),
        (b"To: Sam\nMessage-ID: <1@a>\n\nHello", None, Format.EMAIL),
        (b"Title: Salesman\n\nReceived: ten applications", None, Format.TEXT),
        (zipped({"mimetype": "", "content.xml": ""}), None, Format.ODT),
        (zipped({"ppt/presentation.xml": ""}), None, Format.PPTX),
        (zipped({"[Content_Types].xml": "wordprocessingml", "a.xml": ""}), None, Format.DOCX),
        (b"Hello", "README", Format.TEXT),
        (b"Hello", "README.rst", Format.RST),
    ],
    ids=lambda value: str(value)[:20],
)
def test_formats(data, name, found):
    assert sniff(data, name) is found


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"", "a.pdf", "empty"),
        (b"\xef\xbb\xbf \r\n", "a.txt", "empty"),
        (old_office("EncryptedPackage"), "a.docx", "password"),
        (zipped({"a.txt": "Hello"}), "a.zip", "Unpack"),
        (docx("")[:-30], "a.docx", "cut short"),
        (b"PK\x03\x04" + b"PK\x01\x02" * 60_000, "a.docx", "packs more"),
        (old_office("VisioDocument"), "a.vsd", "Export it as PDF"),
        (b"<html>Not found</html>", "a.pptx", "holds plain text"),
        (b"<svg></svg>", None, "SVG"),
        (b"<html>Not found</html>", "a.pdf", "holds plain text"),
        (random.Random(1).randbytes(3000), "a.txt", "does not read"),
        (bytes(100), "a.txt", "does not read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(data, name, message):
    with pytest.raises(InputError, match=message):
        sniff(data, name)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (text, "cp1252")
            for text in (
                "It’s",
                "We pay a salary of £30,000",
                "café £30",
                "Salary £25,000 – £30,000",
                "naïve",
                "Señor",
                "“Young” – only…",
                "a • b",
            )
        ),
        ("x" * 300_000 + " café staff", "cp1252"),
        ("One\r\nTwo\rThree\n", "utf-16-be"),
        ("Требуется молодой сотрудник для работы в офисе", "cp1251"),
        ("若い女性スタッフを募集しています。", "cp932"),
    ],
    ids=lambda value: value[:12],
)
def test_decode(text, encoding):
    assert decode(text.encode(encoding)) == text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([pdf(lines("One two")), docx(paragraph("One two"))]), st.randoms())
def test_a_corrupted_file_is_read_or_refused(data, chance):
    damaged = bytearray(data)
    for _ in range(3):
        damaged[chance.randrange(len(data))] = chance.randrange(256)
    try:
        read = read_file(bytes(damaged), None)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert read.text if isinstance(read, Document) else read.to_recognise()


def test_a_table_given_as_one_document_becomes_csv():
    document = read_file(b'{"id": 1, "use": "a, b"}\n{', "systems.jsonl")
    assert document.text == 'id,use\n1,"a, b"\n,\n'
    assert document.is_table and "Line 2" in document.gaps[0]


def test_a_table_given_as_one_document_has_the_sheet_and_header_asked_for():
    data = workbook(first=[["text"], ["One"]], second=[["text"], ["Two"]])
    assert read_file(data, None, "second", False).text == "column 1\ntext\nTwo\n"


def test_a_span_gets_the_boxes_of_its_first_page_after_a_round_trip():
    page = Builder()
    page.add("young", box=(10, 10, 50, 20), source="ocr_text")
    page.separate(" ")
    page.add("men", box=(0, 22, 30, 32), source="ocr_text")
    whole = Builder()
    whole.include(page.build(), page=1)
    whole.include(page.build(), page=2)
    whole.include(Document(text="A caption"))
    document = Document.model_validate_json(whole.build().model_dump_json())
    assert document.text == "young men\n\nyoung men\n\nA caption"
    assert place_of(document, "young").box == (10, 10, 50, 20)
    assert place_of(document, "young men").box == (0, 10, 50, 32)
    assert place_of(document, "men\n\nyoung").box == (0, 22, 30, 32)
    assert [place.page for place in document.places([(0, 1), (11, 12), (22, 23)])] == [1, 2, None]
