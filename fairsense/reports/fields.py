"""A kind's request and options as a list of fields, from which forms and flags are made."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from fairsense.contracts.base import Request
from fairsense.contracts.display import in_words
from fairsense.contracts.options import Options
from fairsense.kinds import kind_named


@dataclass
class Field:
    name: str
    label: str
    help: str
    type: str
    """JSON's name for it: `string`, `integer`, `number`, `boolean`, `array` or `object`."""
    format: str | None
    """`column`, `long`, `file`, `table` or `secret`. For an array, that of its items."""
    choices: Sequence[str]
    default: Any
    required: bool


@cache
def fields_of(model: type[Request] | None) -> dict[str, Field]:
    schema = model.model_json_schema() if model else {}
    fields = {}
    for name, about in schema.get("properties", {}).items():
        assert model is not None
        declared, value = model.model_fields[name], about.get("anyOf", [about])[0]
        item = value.get("items", value)
        fields[name] = Field(
            name,
            declared.title or in_words(name),
            declared.description or "",
            value.get("type", "object"),
            item.get("format") if declared.repr else "secret",
            item.get("enum", ()),
            about.get("default"),
            declared.is_required(),
        )
    return fields


def form_options(kind: str) -> list[Field]:
    """The options that the web pages offer for a kind."""
    own, names = fields_of(kind_named(kind).options), kind_named(kind).form
    every = fields_of(Options) | own
    return [every[name] for name in (own if names is None else names)]
