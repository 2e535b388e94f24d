"""Loads the rules from their YAML files."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from fairsense.bias.grammar import plural
from fairsense.bias.rules.nodes import Node, State
from fairsense.bias.rules.patterns import Parser
from fairsense.bias.rules.setting import Setting
from fairsense.bias.words import Words
from fairsense.contracts.base import Severity
from fairsense.contracts.bias import Harm

DATA = Path(__file__).parent / "data"
_DELETE = "(delete)"


@dataclass(frozen=True, eq=False)
class Rule:
    """One rule, as written. `docs/writing-a-rule.md` describes each field."""

    id: str
    severity: Severity
    harm: Harm
    confidence: float
    reason: str
    suggestion: str
    flags: list[str]
    passes: list[str]
    match: str = ""
    subject: str | None = None
    favours: bool = False
    within: list[Setting] | None = None
    plurals: bool = False
    requires: str | None = None
    follows: str | None = None
    unless: str | None = None
    excepting: str | None = None
    doubt: str | None = None
    doubt_after: str | None = None


@dataclass(frozen=True, eq=False)
class Line:
    """One line of a rule's `match`."""

    rule: Rule
    pattern: Node
    replacement: str | None
    order: int


@dataclass
class Book:
    parser: Parser
    version: str
    advice: dict[str, Any]
    cues: dict[Setting, frozenset[str]]
    rules: dict[str, Rule] = field(default_factory=dict)
    """By id."""
    forms: list[Rule] = field(default_factory=list)
    """Every rule as written. Several forms may share an id, each with a context of its own."""
    lines: list[Line] = field(default_factory=list)
    triggers: dict[str, list[Line]] = field(default_factory=lambda: defaultdict(list))
    """Each line, under the rarest words that it cannot match without."""
    _contexts: dict[str, list[Node]] = field(default_factory=dict)

    def add(self, rule: Rule) -> None:
        self.rules[rule.id] = rule
        self.forms.append(rule)
        for written in _lines(rule.match):
            pattern, arrow, after = (part.strip() for part in written.partition("=>"))
            replacement = after.replace(_DELETE, "") if arrow else None
            self._add_line(rule, pattern, replacement)
            if rule.plurals:
                lead, _, nouns = pattern.rpartition(" ")
                many = "/".join(map(plural, nouns.split("/")))
                self._add_line(rule, f"{lead} {many}", replacement and plural(replacement))

    def _add_line(self, rule: Rule, pattern: str, replacement: str | None) -> None:
        line = Line(rule, self.parser.parse(pattern), replacement, len(self.lines))
        self.lines.append(line)
        for word in line.pattern.needs[0]:
            self.triggers[word].append(line)

    def context(self, patterns: str) -> list[Node]:
        """Patterns, one a line. Most are never needed, so they are read on first use."""
        if patterns not in self._contexts:
            self._contexts[patterns] = list(map(self.parser.parse, _lines(patterns)))
        return self._contexts[patterns]


def _lines(block: str) -> list[str]:
    """The lines of a block. An indented line continues the one before it."""
    return re.sub(r"\n +", " ", block.strip()).splitlines()


@cache
def load() -> Book:
    files = [path.read_bytes() for path in sorted(DATA.glob("*.yaml"))]
    documents = [yaml.load(content, yaml.CSafeLoader) for content in files]

    def section(name: str) -> dict[str, Any]:
        return {key: value for each in documents for key, value in each.get(name, {}).items()}

    version = hashlib.sha256(b"".join(files)).hexdigest()[:12]
    cues: dict[Any, frozenset[str]] = {
        setting: frozenset(words.split()) for setting, words in section("settings").items()
    }
    book = Book(Parser(section("lexicons")), version, section("advice"), cues)
    for name, fields in section("rules").items():
        book.add(Rule(id=name.split()[0], **fields))
    return book


def search(patterns: str, words: Words) -> list[State]:
    """The matches of any of these patterns, one a line."""
    return [state for node in load().context(patterns) for state in node.search(words)]
