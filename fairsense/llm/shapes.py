"""Tells a model in words what JSON to write.

A server that only constrains decoding never shows the model the schema, and some ignore it.
"""

import json
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import BaseModel

from fairsense.llm.prompts import Prompt

_OWN_OUTLINE = "Reply with JSON alone, as {"


@cache
def schema_text(schema: type[BaseModel]) -> str:
    return json.dumps(schema.model_json_schema())


def without_titles(schema: Any) -> Any:
    """A JSON schema less the titles, which repeat its names and are paid for with every call."""
    if isinstance(schema, list):
        return [without_titles(each) for each in schema]
    if isinstance(schema, dict):
        return {
            name: without_titles(value)
            for name, value in schema.items()
            if not (name == "title" and isinstance(value, str))
        }
    return schema


def asking_for(prompt: Prompt, schema: type[BaseModel]) -> Prompt:
    """The prompt with a request for the reply's shape, unless it already gives the shape."""
    if _OWN_OUTLINE in prompt.system or schema_text(schema) in prompt.system + prompt.user:
        return prompt
    request = f"\n\nReply with JSON alone, in this shape:\n{shape_of(schema)}"
    if prompt.system:
        return replace(prompt, system=prompt.system + request)
    # Some chat templates refuse a system message, so none is added to a prompt that has none.
    return replace(prompt, user=prompt.user + request)


@cache
def shape_of(schema: type[BaseModel]) -> str:
    """An outline such as `{"score": integer}`, which costs far fewer tokens than the schema."""
    root = schema.model_json_schema()

    def outline(node: dict[str, Any], within: tuple[str, ...]) -> str:
        if reference := node.get("$ref"):
            name = reference.rpartition("/")[2]
            return "{...}" if name in within else outline(root["$defs"][name], (*within, name))
        if choices := node.get("anyOf") or node.get("oneOf"):
            return "|".join(outline(choice, within) for choice in choices)
        if "enum" in node or "const" in node:
            return "|".join(map(json.dumps, node.get("enum") or [node["const"]]))
        if fields := node.get("properties"):
            pairs = (f'"{name}": {outline(field, within)}' for name, field in fields.items())
            return f"{{{', '.join(pairs)}}}"
        if items := node.get("items"):
            return f"[{outline(items, within)}]"
        return str(node.get("type", "any"))

    return outline(root, ())
