"""Makes a counterfactual test's request from a TOML file and keywords."""

import os
import tomllib
from pathlib import Path
from typing import Any

from fairsense.client.files import as_data_url, read_file
from fairsense.contracts.counterfactual import CounterfactualRequest
from fairsense.errors import InputError

_TABLES = ("cases", "groups")


def counterfactual_request(
    test: Path | str | None, keywords: dict[str, Any]
) -> tuple[CounterfactualRequest, dict[str, Any]]:
    """The request, and the other names, which are options."""
    options = (_read_test(Path(test)) if test else {}) | keywords
    fields = {name: options.pop(name) for name in CounterfactualRequest.names() if name in options}
    for name in _TABLES:
        table = fields.get(name)
        # A table's text has a header and a row, so a single line can only be a path.
        is_one_line = isinstance(table, str) and len(table.splitlines()) == 1
        if isinstance(table, os.PathLike) or (is_one_line and not str(table).startswith("data:")):
            fields[name] = as_data_url(read_file(fields[name])[1])
    return CounterfactualRequest.checked(fields), options


def _read_test(path: Path) -> dict[str, Any]:
    """The paths in the file are relative to it."""
    try:
        written = tomllib.loads(read_file(path)[1].decode("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}.") from None
    fields = {name.replace("-", "_"): value for name, value in written.items()}
    for name in _TABLES:
        if isinstance(fields.get(name), str) and "\n" not in fields[name]:
            fields[name] = path.parent / fields[name]
    return fields
