"""What the start page offers for each kind: its fields, and the examples that can work here."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any

from fastapi import Request

from fairsense.endpoints.target import may_call
from fairsense.kinds import Kind, kind_named
from fairsense.reports.fields import Field, fields_of, form_options
from fairsense.reports.view import Example, title_of, view_of
from fairsense.service.state import url_of
from fairsense.settings import get_settings

Parts = dict[str, list[Field]]
"""Fields by where their values go in a request: `input` or `options`."""


@dataclass
class Form:
    name: str
    kind: Kind[Any]
    title: str
    asks: str
    main: Parts
    more: Parts
    examples: dict[str, dict[str, object]]


@cache
def form_of(name: str, service_url: str) -> Form:
    kind, view = kind_named(name), view_of(name)
    main: Parts = {}
    more: Parts = {}
    parts = {"input": list(fields_of(kind.request).values()), "options": form_options(name)}
    for part, fields in parts.items():
        for field in fields:
            is_main = view.main_fields is None or field.name in view.main_fields
            (main if is_main else more).setdefault(part, []).append(field)
    examples = {
        each.label: _filled(each, service_url)
        for each in view.examples
        if _can_work(each, service_url)
    }
    return Form(name, kind, title_of(name), view.asks, main, more, examples)


def own_url(request: Request) -> str:
    """The socket's own address, since a browser may have come through a forwarded port."""
    return url_of(*request.scope["server"])


def serves_examples(service_url: str) -> bool:
    """The example endpoints take no key, so a service that others can reach has none."""
    settings = get_settings()
    return not settings.tenant_keys and may_call(f"{service_url}/examples", settings)


def _can_work(example: Example, service_url: str) -> bool:
    is_installed = all(map(find_spec, example.needs))
    return is_installed and (not example.endpoint or serves_examples(service_url))


def _filled(example: Example, service_url: str) -> dict[str, object]:
    values = dict(example.values)
    if example.endpoint:
        values["base_url"] = f"{service_url}/examples/{example.endpoint}"
    return {"file": example.file, "values": values, "note": example.note}
