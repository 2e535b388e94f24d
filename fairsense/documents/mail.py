"""Reads an e-mail: its subject, its text and the documents attached to it."""

import email
import email.policy
import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from email.message import MIMEPart

from oxmsg import Message
from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError

from fairsense.documents.formats import Format
from fairsense.documents.limits import check_length
from fairsense.documents.markup.reader import read_source
from fairsense.documents.model import Anchor, Builder, Document, Section
from fairsense.documents.text import decode, with_unix_line_ends
from fairsense.errors import InputError, LimitError

_DAMAGE = (ValueError, OSError, LookupError, OverflowError, MemoryError, struct.error)
_SOFT_BREAK = re.compile(r"(?<!^--) \n(?!>* ?\n)>* ?", re.M)
_LARGE_PICTURE = 100_000
"""Bytes. A smaller picture is most often the logo in a signature."""
# These hold no wording of their own: signatures, contact cards, styles, scripts and fonts.
_NO_PROSE = ("pkcs7-signature", "pgp-signature", "vcard", "css", "javascript", "woff", "woff2")


@dataclass
class Attachment:
    name: str
    type: str
    data: bytes


@dataclass
class Mail:
    subject: str
    bodies: list[tuple[str, Format]]
    attachments: list[Attachment]

    def document(self, read: Callable[[bytes, str], Document]) -> Document:
        """Join the parts. `read` gives an attachment's document, or raises `InputError`."""
        builder = Builder()
        builder.include(_named(Document(text=self.subject), "subject"))
        for text, format in self.bodies:
            builder.include(_named(read_source(with_unix_line_ends(text), format).document, "body"))
        for each in self.attachments:
            if each.type.startswith("image/") and len(each.data) < _LARGE_PICTURE:
                builder.warnings.append("Any writing in the e-mail's small pictures was not read.")
            elif not each.type.endswith(_NO_PROSE):
                try:
                    builder.include(_named(read(each.data, each.name), "attachment", each.name))
                except LimitError:
                    raise
                except InputError as error:
                    builder.gaps.append(f"The attachment {each.name!r} was not read. {error}")
            check_length(builder.length)
        return builder.build()


def _named(document: Document, part: str, heading: str | None = None) -> Document:
    """Lines count in a part that has been decoded, so they would not be those of the file."""
    anchors = [Anchor(each.start, page=each.page) for each in document.anchors if each.page]
    return document.model_copy(update={"anchors": anchors, "sections": [Section(0, part, heading)]})


def read_mime(data: bytes) -> Mail:
    try:
        message = email.message_from_bytes(
            data.lstrip(b"\xef\xbb\xbf"), policy=email.policy.default
        )
        mail = Mail(str(message["subject"] or ""), [], [])
        for part in _leaves(message):
            kind, name = part.get_content_type(), part.get_filename()
            if kind in ("text/plain", "text/html") and not (name or part.is_attachment()):
                mail.bodies.append((_text(part), Format.HTML if "html" in kind else Format.TEXT))
            else:
                usual = "message.eml" if kind == "message/rfc822" else "unnamed"
                mail.attachments.append(Attachment(name or usual, kind, _content(part)))
    except (ValueError, IndexError, RecursionError):
        raise InputError("The e-mail is damaged. Save it again.") from None
    return mail


def _leaves(part: MIMEPart) -> Iterator[MIMEPart]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
    elif part.get_content_subtype() == "alternative":
        for version in _richest(list(part.iter_parts())):
            yield from _leaves(version)
    else:
        for child in part.iter_parts():
            yield from _leaves(child)


def _richest(versions: list[MIMEPart]) -> list[MIMEPart]:
    """The version that people see. Apple Mail puts attachments and more text inside that one."""
    for subtype in ("html", "plain"):
        if found := [each for each in versions if each.get_body((subtype,)) is not None]:
            return found[-1:]
    return versions


def _content(part: MIMEPart) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in part.iter_parts())
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: MIMEPart) -> str:
    content = _content(part)
    try:
        text = content.decode(part.get_content_charset("utf-8"))
    except (LookupError, UnicodeError):
        text = decode(content)
    text = with_unix_line_ends(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
    return text


def read_outlook(data: bytes) -> Mail:
    try:
        message = Message.load(data)
        html = message.html_body
        body = (html, Format.HTML) if html else (message.body or "", Format.TEXT)
        attachments = [
            Attachment(each.file_name or "unnamed", each.mime_type or "", each.file_bytes or b"")
            for each in message.attachments
        ]
        if not body[0].strip() and not attachments:
            raise InputError("The Outlook message has no text that can be read. Save it as .eml.")
        return Mail(message.subject, [body], attachments)
    except (UnrecognizedCodePageError, UnsupportedEncodingError, *_DAMAGE):
        raise InputError("The Outlook message is damaged. Save it again.") from None
