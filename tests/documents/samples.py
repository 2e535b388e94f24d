"""Makes small PDF, Word and Excel files."""

import io
import os
import shutil
import zipfile
import zlib

import openpyxl
import pytest
from PIL import Image, ImageDraw, ImageFont

FULL_PAGE = "q 612 0 0 792 0 0 cm /Im Do Q\n"
needs_libreoffice = pytest.mark.skipif(
    not shutil.which("soffice") and not os.environ.get("CI"), reason="LibreOffice is not installed"
)


def at(x, y, text, size=11):
    """Draw a line, `y` points from the top of a Letter page."""
    escaped = text.replace("(", "\\(").replace(")", "\\)")
    return f"BT /F {size} Tf {x} {792 - y} Td ({escaped}) Tj ET\n"


def lines(*texts, x=72, y=100):
    return "".join(at(x, y + 14 * index, text) for index, text in enumerate(texts))


def scan(*texts):
    picture = Image.new("L", (850, 1100), "white")
    font = ImageFont.load_default(30)
    ImageDraw.Draw(picture).multiline_text((100, 150), "\n".join(texts), font=font, spacing=10)
    return picture


def pdf(*pages, picture=None, page_keys="", font_keys="/Encoding/WinAnsiEncoding", trailer=""):
    """A PDF with these content streams. They may use the font /F and the picture /Im."""

    def stream(keys, data):
        packed = zlib.compress(data)
        head = f"<<{keys}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n"
        return head.encode() + packed + b"\nendstream"

    picture = picture or Image.new("L", (1, 1), "white")
    kids = " ".join(f"{6 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[]>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]>>",
        f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica{font_keys}>>",
        stream(
            f"/Subtype/Image/Width {picture.width}/Height {picture.height}"
            "/ColorSpace/DeviceGray/BitsPerComponent 8",
            picture.tobytes(),
        ),
        stream(
            "/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<</Im 4 0 R>>>>",
            b"/Im Do",
        ),
    ]
    resources = "/Resources<</Font<</F 3 0 R>>/XObject<</Im 4 0 R/Form 5 0 R>>>>"
    for content in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R{page_keys}>>"
        )
        objects.append(stream("", content.encode("cp1252")))
    data, table = bytearray(b"%PDF-1.7\n"), ""
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        body = body if isinstance(body, bytes) else body.encode()
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = (
        f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>"
    )
    return bytes(data) + f"{end}\nstartxref\n{len(data)}\n%%EOF\n".encode()


def locked_pdf():
    keys = f"/Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>"
    return pdf(lines("Secret"), trailer=f"/Encrypt<<{keys}>>/ID[<00><00>]")


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(*parts):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts)}</w:p>"


def docx(body, **parts):
    spaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:x="urn:x"'
    )
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def place_of(document, phrase):
    start = document.text.index(phrase)
    return document.places([(start, start + len(phrase))])[0]


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book)


def upload(service, name, data):
    return service.http.post("/v1/analyze/upload", files={"file": (name, data)})


def finding(response, word):
    result = response.json()["bias_result"]
    (found,) = (each for each in result["bias_instances"] if word in each["text_span"])
    assert result["text"][found["start_char"] : found["end_char"]] == found["text_span"]
    return found
