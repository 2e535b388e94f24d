"""Finds bias with the built-in rules."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from fairsense.bias.labels import SUBJECTS
from fairsense.bias.rules.book import Line, Rule, load, search
from fairsense.bias.rules.context import Match, confidence_in_context
from fairsense.bias.rules.nodes import State
from fairsense.bias.rules.pronouns import generic_pronouns
from fairsense.bias.rules.setting import ADVERTS, Settings
from fairsense.bias.rules.subjects import people, subject_of
from fairsense.bias.splitting import lost_lines, sentences
from fairsense.bias.words import Words
from fairsense.contracts.bias import BIAS_TYPES, BiasType, Finding
from fairsense.contracts.options import Options
from fairsense.documents.model import Span

THRESHOLDS = {"low": 0.85, "balanced": 0.6, "high": 0.3}
NO_REPLACEMENT = "You will need to reword this yourself."
_LOOK_BACK = 20
_WRAP = re.compile(r"[\w,-][ \t]*(?:\r\n|[\r\n])[ \t]*\w")
_LEXICON = re.compile(r"@\w+")


def find(text: str, options: Options) -> list[Finding]:
    """What the rules find at the options' sensitivity, in order. Two findings may overlap."""
    disabled = set(options.house_rules.disable)
    found = scan(text, sentences(text), options.sensitivity, options.types)
    return [finding for finding in found if finding.source not in disabled]


def scan(
    text: str, spans: Sequence[Span], sensitivity: str, types: Sequence[BiasType] | None = None
) -> list[Finding]:
    """Run every rule over these sentences of the text."""
    return Scan(text, spans).apply_rules(sensitivity, types).findings


class Ruling(NamedTuple):
    findings: list[Finding]
    matched: list[list[Match]]
    """What the rules matched in each sentence, whether or not its context let it stand."""


class Scan:
    """The sentences of one text, as the rules read them."""

    def __init__(self, text: str, spans: Sequence[Span]) -> None:
        self.text, self.spans = text, spans
        self.sentences = [Words(text[start:end]) for start, end in spans]
        self.setting = cache(Settings(self.sentences, load().cues).at)

    def apply_rules(self, sensitivity: str, types: Sequence[BiasType] | None) -> Ruling:
        least, wanted = THRESHOLDS[sensitivity], types or BIAS_TYPES
        findings = list(self._pronouns(least)) if "gender" in wanted else []
        matched: list[list[Match]] = []
        for index in range(len(self.spans)):
            # A later reading adds only what the earlier ones could not match at all. It knows
            # less of the context, so it never brings back what they have cleared.
            own: list[Match] = []
            for words, offset in self._readings(index):
                if new := self._matches(words, offset, index, least):
                    earlier = [*matched[-1], *own] if matched else own
                    own += [it for it in new if not any(map(it.repeats, earlier))]
            if own:
                findings += self._standing(own, least, wanted)
            matched.append(own)
        return Ruling(sorted(findings, key=lambda finding: finding.start_char), matched)

    def before(self, match: Match) -> list[Words]:
        """The earlier sentences that a rule may read."""
        return self.sentences[max(0, match.sentence - _LOOK_BACK) : match.sentence]

    def _readings(self, index: int) -> Iterator[tuple[Words, int]]:
        """Each way to read a sentence, with the offset of its first character."""
        start, end = self.spans[index]
        words = self.sentences[index]
        yield words, start
        if index and _WRAP.fullmatch(self.text, self.spans[index - 1][1] - 1, start + 1):
            # This line break may end a heading or fall in mid-phrase.
            first = self.spans[index - 1][0]
            yield Words(self.text[first:end]), first
        if len(lines := lost_lines(words.text)) > 1 and self.setting(index) in ADVERTS:
            yield from ((Words(words.text[first:last]), start + first) for first, last in lines)

    def _matches(self, words: Words, offset: int, index: int, least: float) -> list[Match]:
        triggers = load().triggers
        lines = {line for word in words.present for line in triggers.get(word, ())}
        hits = [
            (line, state)
            for line in lines
            if line.rule.confidence >= least
            for state in line.pattern.search(words)
            if not line.rule.within or self.setting(index) in line.rule.within
        ]
        return [
            Match(line.rule, line.replacement, words, state, offset, index)
            for line, state in _longest(hits)
        ]

    def _standing(
        self, matches: list[Match], least: float, wanted: Sequence[BiasType]
    ) -> Iterator[Finding]:
        """The findings for those of one sentence's matches that their context lets stand."""
        standing: list[tuple[Match, BiasType, float]] = []
        for match in sorted(matches, key=lambda it: it.replacement is None):
            subject = match.rule.subject
            named = [SUBJECTS[subject].type] if subject else match.state.types
            kind = next((each for each in named if each in wanted), None)
            if not kind or any(match.repeats(other) for other, _, _ in standing):
                continue
            if (confidence := confidence_in_context(match, kind, self.before(match))) >= least:
                standing.append((match, kind, confidence))
        deleted = [match for match, _, _ in standing if match.replacement == ""]
        leaves_nothing = len(deleted) > 1 and _is_whole_list(deleted)
        for match, kind, confidence in standing:
            is_left = leaves_nothing and match.replacement == ""
            yield _finding(match, kind, confidence, None if is_left else _replacement(match))

    def _pronouns(self, least: float) -> Iterator[Finding]:
        for index, start, end, name, replacement in generic_pronouns(self.sentences, self.setting):
            rule, words = load().rules[name], self.sentences[index]
            match = Match(rule, replacement, words, State(end, start), self.spans[index][0], index)
            if confidence_in_context(match, "gender", []) >= least:
                yield _finding(match, "gender", rule.confidence, replacement)


def _longest(hits: list[tuple[Line, State]]) -> Iterator[tuple[Line, State]]:
    """Of a rule's overlapping matches, the first and longest; of equals, its earliest line."""
    reached: dict[Rule, int] = {}
    hits.sort(key=lambda hit: (hit[1].start, -hit[1].stop, hit[0].order))
    for line, state in hits:
        if state.start >= reached.get(line.rule, 0):
            reached[line.rule] = state.stop
            yield line, state


def _is_whole_list(matches: list[Match]) -> bool:
    """Whether deleting these words would leave a verb bare, as in "Must be slim and young."."""
    first = min(matches, key=lambda it: it.span)
    taken = {at for it in matches for at in range(it.state.start, it.state.stop)}
    rest = (at for at in first.words.content() if at > first.state.start)
    return all(at in taken for at in rest)


def _replacement(match: Match) -> str | None:
    words, state = match.words, match.state
    if not (replacement := match.replacement):
        return replacement
    start, end = words.span(state.start, state.stop)
    if "..." in replacement:
        rest, _ = words.span(state.start + 1, state.stop)
        return replacement.replace("...", " ".join(words.text[rest:end].split()))
    if lexicon := _LEXICON.search(replacement):
        quoted = Words(words.text[start:end])
        first, last = quoted.span((part := search(lexicon[0], quoted)[0]).start, part.stop)
        return replacement.replace(lexicon[0], quoted.text[first:last])
    # In "salesperson or salesman", the replacement would only say the same thing twice.
    others = f"{words.text[:start]} {words.text[end:]}"
    is_there = re.search(rf"\b{re.escape(replacement)}s?\b", others, re.I)
    return None if is_there else replacement


def _finding(match: Match, kind: BiasType, confidence: float, replacement: str | None) -> Finding:
    rule, (start, end) = match.rule, match.span
    quoted = Words(match.words.text[start - match.offset : end - match.offset])
    subject = rule.subject
    if rule.favours or not subject:
        subject = subject_of(kind, quoted, rule.favours)
    disadvantaged = people(subject, quoted, rule.favours or bool(rule.subject))
    return Finding(
        type=kind,
        severity=rule.severity,
        harm=rule.harm,
        disadvantaged=disadvantaged,
        text_span=quoted.text,
        start_char=start,
        end_char=end,
        explanation=explanation(rule.reason, quoted.text, kind, disadvantaged),
        suggestion=advise(replacement, rule.suggestion),
        replacement=replacement,
        confidence=confidence,
        source=rule.id,
    )


def explanation(reason: str, quote: str, kind: BiasType, disadvantaged: str) -> str:
    """Put the words and the trait that they concern into a reason, and say who loses by them."""
    words = f"“{' '.join(quote.split())}”"
    filled = reason.format(words=words, trait=load().advice["traits"][kind])
    is_named = re.search(rf"\b{re.escape(disadvantaged)}\b", reason)
    return filled if is_named else f"{filled} This disadvantages {disadvantaged}."


def advise(replacement: str | None, advice: str = "") -> str:
    """A suggestion that gives the replacement, or else says that there is none."""
    if replacement is None:
        return f"{advice} {NO_REPLACEMENT}".strip()
    action = f"Write “{replacement}”." if replacement else "Leave this out."
    return f"{action} {advice}".strip()
