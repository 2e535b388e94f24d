"""Finds the factors of a system's impact in its description, each with its evidence."""

import re
from collections.abc import Collection, Iterator
from itertools import chain

from fairsense.contracts.risk import Effect, Factor, FactorName
from fairsense.documents.model import Span
from fairsense.risk.cues import Hit
from fairsense.risk.excerpts import Excerpt, Excerpts
from fairsense.risk.impact import FACTORS
from fairsense.risk.law import law
from fairsense.risk.profile import Profile

# Bounds on the stakes. Below the first, a word such as "crash" is seldom about people.
NOTABLE_FROM, GRAVE_FROM = 0.3, 0.5
MOST_WORDS = 4
VULNERABLE = ("children", "frail", "poor", "dependent")
SUBJECTS = ("people", "workers", "learners", *VULNERABLE)
# In "Human review: to be decided", the words before the colon claim nothing.
_OPEN_LABEL = re.compile(r"[\w ]{0,30}\??:(?! *(?:yes|true|y|always|required)\b)", re.I)
# "It does not replace human review" denies the verb, and so says that there is a review.
_DOING_AWAY = re.compile(
    r"\b(?:replac|remov|bypass|eliminat|overstep|supplant)(?:e|es|s|ing|ping)?(?: \w+){0,3} \Z",
    re.I,
)
_REACH = 60

Reading = tuple[Effect, str, Span]


def find_factors(text: str, excerpts: Excerpts, profile: Profile) -> list[Factor]:
    """Every factor. The first reading of each counts, and one with no reading is unknown."""
    reader = _Reader(text, excerpts, profile)
    readings: dict[FactorName, Iterator[Reading]] = {
        "decision": reader.decision(),
        "harm": reader.harm(),
        "sensitive_data": reader.sensitive_data(),
        "vulnerable_people": reader.vulnerable_people(),
        "autonomy": reader.autonomy(),
        "oversight": reader.oversight(),
        "appeal": reader.appeal(),
        "scale": reader.scale(),
    }
    factors = []
    for name, found in readings.items():
        unsaid = f"The description does not say {FACTORS[name].subject}."
        factor = Factor(name=name, effect="unknown", finding=unsaid)
        if reading := next(found, None):
            factor.effect, factor.finding, (start, end) = reading
            factor.evidence, factor.start_char, factor.end_char = text[start:end], start, end
        factors.append(factor)
    return factors


class _Reader:
    def __init__(self, text: str, excerpts: Excerpts, profile: Profile) -> None:
        self.text, self.sentences, self.stakes = text, excerpts.sentences, profile.stakes
        clear = (use for use in profile.uses if use.clear and not use.may_be_excepted)
        rules = ((law().provisions[use.provision], use.span) for use in clear)
        self.named = [(rule, span) for rule, span in rules if rule.category != "transparency"]

    def decision(self) -> Iterator[Reading]:
        for rule, span in self.named:
            if rule.decides:
                yield "raises", f"It bears on {rule.decides}.", span
        for sentence, _ in self._with("no_decision"):
            yield "lowers", "It is said to decide nothing.", sentence.span
        if self.stakes >= NOTABLE_FROM:
            for sentence, words in self._with(*SUBJECTS):
                if sentence.cues & {"decides", "penalty"}:
                    yield "raises", f"It makes or informs decisions about: {words}.", sentence.span

    def harm(self) -> Iterator[Reading]:
        bodily = "A mistake or misuse could harm someone's health or life."
        rights = "A mistake or misuse could harm someone's rights or livelihood."
        for rule, span in self.named:
            yield "raises", bodily if rule.harm == "body" else rights, span
        if self.stakes >= NOTABLE_FROM:
            for sentence, _ in self._with("bodily_harm"):
                yield "raises", bodily, sentence.span
        gravest = max(self.sentences, key=lambda each: each.weight * each.stakes)
        if self.stakes >= GRAVE_FROM:
            physical = gravest.cues & {"medical", "machines", "weapons", "safety"}
            yield "raises", bodily if physical else rights, gravest.span

    def sensitive_data(self) -> Iterator[Reading]:
        for sentence, words in self._with("health_data", "private_data"):
            yield "raises", f"It involves sensitive data: {words}.", sentence.span
        for sentence, _ in self._with("personal_data", denied=True):
            yield "lowers", "It is said to use no personal data.", sentence.span

    def vulnerable_people(self) -> Iterator[Reading]:
        for sentence, words in self._with(*VULNERABLE):
            yield "raises", f"It concerns people who may be vulnerable: {words}.", sentence.span

    def autonomy(self) -> Iterator[Reading]:
        unchecked = self._with("review", denied=True)
        for sentence, _ in chain(self._with("automatic", "acts"), unchecked):
            if sentence.cues & {"decides", "penalty", "acts", "machines"}:
                yield "raises", "It decides or acts by itself.", sentence.span
        for sentence, _ in self._with("advisory", "no_decision"):
            yield "lowers", "It only advises.", sentence.span

    def oversight(self) -> Iterator[Reading]:
        for sentence, _ in self._with("review", denied=True):
            yield "raises", "No person reviews its results.", sentence.span
        for sentence, _ in self._with("token_review"):
            yield "raises", "People seldom question its results.", sentence.span
        for sentence, _ in self._with("review"):
            yield "lowers", "A person reviews its results.", sentence.span

    def appeal(self) -> Iterator[Reading]:
        for sentence, _ in self._with("appeal", "can_appeal", denied=True):
            yield "raises", "The people affected cannot appeal.", sentence.span
        for sentence, _ in self._with("can_appeal"):
            yield "lowers", "The people affected can appeal.", sentence.span

    def scale(self) -> Iterator[Reading]:
        for sentence, words in self._with("large_scale"):
            yield "raises", f"It reaches many people: {words}.", sentence.span
        for sentence, words in self._with("small_scale"):
            yield "lowers", f"It reaches few people so far: {words}.", sentence.span

    def _with(self, *cues: str, denied: bool = False) -> Iterator[tuple[Excerpt, str]]:
        """The sentences that have any of these cues, the one with most first, and the words."""
        found = [(each, self._words(each.hits, cues, denied)) for each in self.sentences]
        for sentence, words in sorted(found, key=lambda pair: (-len(pair[1]), -pair[0].weight)):
            if words:
                yield sentence, ", ".join(words[:MOST_WORDS])

    def _words(self, hits: list[Hit], cues: Collection[str], denied: bool) -> list[str]:
        fitting = (hit for hit in hits if hit.cue in cues and self._is_denied(hit) == denied)
        claimed = (hit for hit in fitting if denied or not _OPEN_LABEL.match(self.text, hit.end))
        return list(dict.fromkeys(self.text[hit.start : hit.end].lower() for hit in claimed))

    def _is_denied(self, hit: Hit) -> bool:
        before = self.text[max(hit.start - _REACH, 0) : hit.start]
        return hit.denied and not _DOING_AWAY.search(before)
