"""Messages on a page name nothing that needs a terminal."""

import ast
import re
from pathlib import Path

import pytest
import yaml

from fairsense.reports.plain import for_a_page

ROOT = Path(__file__).parents[2]
TERMINAL = re.compile(r"FAIRSENSE_|(?<![\w-])--[a-z]|`|pip install")
NEVER_ON_A_PAGE = {"cli", "client", "service", "evaluation", "doctor.py", "__main__.py"}


def sentences_in(path):
    """The strings in a module that end as a sentence does, less its docstrings."""
    tree = ast.parse(path.read_text())
    inner = [n.value for n in ast.walk(tree) if isinstance(n, ast.Expr)]
    inner += [part for n in ast.walk(tree) if isinstance(n, ast.JoinedStr) for part in n.values]
    for node in set(ast.walk(tree)) - set(inner):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(p.value) if isinstance(p, ast.Constant) else "X" for p in parts)
        if text.endswith(".") and " " in text:
            yield text


def messages():
    paths = [path for top in ("fairsense", "api") for path in (ROOT / top).rglob("*.py")]
    shown = (path for path in paths if not NEVER_ON_A_PAGE & set(path.relative_to(ROOT).parts))
    found = [text for path in shown for text in sentences_in(path)]
    of_endpoints = yaml.safe_load((ROOT / "fairsense/endpoints/errors.yaml").read_text())
    return sorted(
        filter(TERMINAL.search, {*found, *(t for two in of_endpoints.values() for t in two)})
    )


def test_no_message_in_the_source_names_a_flag_a_command_or_a_setting_on_a_page():
    worded = [for_a_page(message) for message in messages()]
    assert len(worded) > 50
    assert [each for each in worded if TERMINAL.search(each)] == []


@pytest.mark.parametrize(
    ("message", "worded"),
    [
        (
            "It is over 9 pages. Split it, or raise FAIRSENSE_MAX_PAGES.",
            "It is over 9 pages. Split it. Whoever runs this service can raise the limit.",
        ),
        (
            "The key was rejected. Check FAIRSENSE_LLM_API_KEY.",
            "The key was rejected. Tell whoever runs this service.",
        ),
        ("Give a --threshold. Check base_url.", "Give a “Threshold”. Check “Base URL”."),
        ("The table has no column '--score'. Its columns are 'base_url'.", None),
        ("The URL is not valid. Give one such as https://host/v1/chat.", None),
    ],
)
def test_the_cause_and_the_users_own_words_stay(message, worded):
    assert for_a_page(message) == (worded or message)
