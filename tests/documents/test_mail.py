from email.message import EmailMessage
from pathlib import Path

import pytest

from fairsense.documents.reader import read_file
from tests.documents.samples import FULL_PAGE, docx, lines, paragraph, pdf, place_of


def mail(text="Hello.", subject="Café salesman", **content):
    message = EmailMessage()
    message["From"], message["Subject"] = "chairman@example.org", subject
    message.set_content(text, **content)
    return message


def attach(message, data, name, type="application/octet-stream"):
    message.add_attachment(data, *type.split("/"), filename=name)


def read(message):
    return read_file(message.as_bytes(), "a.eml")


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_the_subject_and_the_text_are_decoded(charset, cte):
    document = read(mail("> Pay is £9. Must be\n> under 35.", charset=charset, cte=cte))
    assert " ".join(document.text.split()) == "Café salesman > Pay is £9. Must be under 35."
    places = [place_of(document, words) for words in ("salesman", "under")]
    assert [(place.part, place.line) for place in places] == [("subject", None), ("body", None)]


def test_flowed_text_and_a_wrong_charset():
    head = b"MIME-Version: 1.0\nContent-Type: text/plain; format=flowed; charset=odd\n\n"
    text = "A native \nEnglish speaker’s job.\n-- \nSam"
    assert read_file(head + text.encode(), None).text == "A native English speaker’s job.\n-- \nSam"


def test_one_of_the_alternatives_is_read():
    message = mail("Men only (plain).")
    message.add_alternative("<p>Men <b>only</b>.</p>", subtype="html")
    assert read(message).text == "Café salesman\n\nMen only."


def test_all_is_read_of_an_alternative_that_has_attachments_within_its_text():
    rich = EmailMessage()
    rich.set_content("<p>Before.</p>", subtype="html")
    attach(rich, docx(paragraph("In Word.")), "a.docx")
    rich.add_attachment("<p>After.</p>", subtype="html", disposition="inline")
    message = mail("Before. After.", "Jobs")
    message.make_alternative()
    message.attach(rich)
    assert read(message).text == "Jobs\n\nBefore.\n\nAfter.\n\nIn Word."


def test_attached_documents_and_messages_are_read():
    message = mail()
    attach(message, docx(paragraph("In Word.")), "a.docx")
    attach(message, pdf("", lines("In a PDF.")), "b.pdf")
    attach(message, b"Last.", "c.txt")
    message.add_attachment(mail("Forwarded.", "Earlier"))
    document = read(message)
    places = [place_of(document, words) for words in ("Word", "PDF", "Last", "Forwarded")]
    assert [(place.heading, place.page) for place in places] == [
        ("a.docx", None),
        ("b.pdf", 2),
        ("c.txt", None),
        ("message.eml", None),
    ]
    assert {place.part for place in places} == {"attachment"} and not document.gaps


def test_an_attachment_that_is_not_read_is_a_gap():
    message = mail()
    attach(message, bytes(500), "a.bin")
    attach(message, pdf(FULL_PAGE), "scan.pdf")
    attach(message, b"\x89PNG" + bytes(200_000), "poster.png", "image/png")
    attach(message, b"\x89PNG", "logo.png", "image/png")
    attach(message, bytes(500), "smime.p7s", "application/pkcs7-signature")
    document = read(message)
    assert [gap.split("'")[1] for gap in document.gaps] == ["a.bin", "scan.pdf", "poster.png"]
    assert "small pictures" in document.warnings[0]


def test_messages_within_messages_end_in_a_gap():
    message = mail()
    for _ in range(5):
        inner, message = message, mail()
        message.add_attachment(inner)
    assert "too many" in read(message).gaps[0]


def test_an_outlook_message():
    document = read_file((Path(__file__).parent / "files" / "advert.msg").read_bytes(), None)
    assert document.text == "Salesman wanted\n\nMen only at the café.\n\nUnder 35."
