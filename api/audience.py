"""Whether a request comes from the web pages, whose messages are worded for a browser."""

from contextvars import ContextVar
from typing import TypeVar

from fairsense.reports.plain import for_a_page

HEADER = "FairSense-Page"
is_page = ContextVar("is_page", default=False)

Message = TypeVar("Message", str, str | None)


def worded(message: Message) -> Message:
    return for_a_page(message) if message and is_page.get() else message
