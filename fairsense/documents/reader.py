"""Reads a file of any format with the reader for it. Call this in a child process."""

from functools import partial

from fairsense.documents.formats import Format, sniff
from fairsense.documents.limits import check_length
from fairsense.documents.markup.reader import read_source
from fairsense.documents.model import Document
from fairsense.documents.office.docx import read_word
from fairsense.documents.office.libreoffice import convert
from fairsense.documents.office.rtf import read_rtf
from fairsense.documents.pdf.pages import Pages
from fairsense.documents.pdf.reader import read_pages
from fairsense.documents.tables.model import Table
from fairsense.documents.tables.reader import as_csv, read_table
from fairsense.documents.text import decode
from fairsense.errors import InputError

_DEEPEST_ATTACHMENT = 3


def read_file(
    data: bytes, name: str | None, sheet: str | None = None, header: bool | None = None
) -> Document | Pages:
    """A file's document or, for a PDF that has pages for OCR, what could be read so far."""
    found = sniff(data, name)
    if found is Format.PDF:
        pages = read_pages(data)
        return pages if pages.to_recognise() else checked(pages.document({}))
    if found.is_table:
        return checked(_whole(read_table(data, name, None, sheet, header)))
    return checked(_read(data, name, found))


def _whole(table: Table) -> Document:
    gaps = list(table.errors.values())[:20]
    return Document(text=as_csv(table), warnings=table.warnings, gaps=gaps, is_table=True)


def _read(data: bytes, name: str | None, found: Format, depth: int = 0) -> Document:
    if found is Format.IMAGE:
        raise InputError("This analysis reads text, not pictures. Send the text, or a PDF of it.")
    if found.is_source:
        return read_source(decode(data), found).document
    if found in (Format.DOC, Format.PPT):
        data = convert(data, found)
    if found in (Format.DOCX, Format.DOC):
        return read_word(data).document
    if found is Format.RTF:
        return read_rtf(data)
    # The libraries for the rarer formats are slow to load.
    if found in (Format.PPTX, Format.PPT):
        from fairsense.documents.office.pptx import read_slides

        return read_slides(data)
    if found is Format.ODT:
        from fairsense.documents.office.opendocument import read_opendocument

        return read_opendocument(data)
    from fairsense.documents.mail import read_mime, read_outlook

    mail = read_outlook(data) if found is Format.MSG else read_mime(data)
    return mail.document(partial(_read_attachment, depth=depth + 1))


def _read_attachment(data: bytes, name: str, depth: int) -> Document:
    if depth > _DEEPEST_ATTACHMENT:
        raise InputError("It lies within too many other e-mails. Send it by itself.")
    found = sniff(data, name)
    if found is Format.IMAGE:
        raise InputError("It is a picture. Send it by itself.")
    if found.is_table:
        return _whole(read_table(data, name))
    if found is not Format.PDF:
        return _read(data, name, found, depth)
    pages = read_pages(data)
    unread = Document(text="", gaps=[f"The pictures of {name!r} were not read. Send it by itself."])
    return pages.document(dict.fromkeys(pages.to_recognise(), unread))


def checked(document: Document) -> Document:
    """Refuse a document that is too long, or has no text and so could only pass as clean."""
    check_length(len(document.text))
    if not document.text.strip():
        remedy = (
            " ".join(document.gaps) or "Send one with prose in it: code and markup are skipped."
        )
        raise InputError(f"No text was found in the file. {remedy}")
    return document
