"""Finds the docstrings of a model's fields, which describe them in its JSON schema.

Pydantic can read them as each class is defined, but that takes a fifth of the time that a command
needs to start, and only the OpenAPI document shows them.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def field_docstrings(model: type) -> dict[str, str]:
    """By the field's name, with those of the fields that it inherits."""
    found: dict[str, str] = {}
    for owner in reversed(model.__mro__):
        found |= _in_module(owner.__module__).get(owner.__name__, {})
    return found


@cache
def _in_module(name: str) -> dict[str, dict[str, str]]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[name]))
    except (KeyError, OSError, TypeError):  # it is built in, or was typed at a prompt
        return {}
    return {it.name: _in_class(it) for it in ast.walk(tree) if isinstance(it, ast.ClassDef)}


def _in_class(definition: ast.ClassDef) -> dict[str, str]:
    found = {}
    for statements in pairwise(definition.body):
        match statements:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = inspect.cleandoc(text)
    return found
