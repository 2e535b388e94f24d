"""Screens a system under the EU AI Act, from its profile and the user's answers."""

from collections.abc import Mapping
from typing import Literal

from fairsense.contracts.risk import (
    CATEGORIES,
    Category,
    Duty,
    Evidence,
    Provision,
    Question,
    Screening,
)
from fairsense.risk.law import ANNEX_1, ANNEX_3, PROHIBITED, exception_id, law
from fairsense.risk.profile import Profile, Use

NOTE = (
    "This is a screening of the description, not legal advice. It assumes that the system is "
    "offered or used in the EU, and not solely for military, national security, research or "
    "private purposes."
)
# Deployers of these must also tell the people exposed to them.
_ALSO_TRANSPARENT = {"annex3-1b": "art50-3", "annex3-1c": "art50-3"}

Status = Literal["applies", "possible", "excepted"]


def screen(text: str, profile: Profile, answers: Mapping[str, str], suffix: str = "") -> Screening:
    """`suffix` ends the ids of a row's questions. An answer without it counts for every row."""
    facts = _Facts(answers, suffix)
    uses = {use.provision: use for use in profile.uses}
    provisions, evidence = [], []
    # A provision comes before those that follow from it, so one pass is enough.
    for name, rule in law().provisions.items():
        use = uses.get(name)
        if use is None:
            if facts.given(name) != "yes":
                continue
            # Only the user says so, and there is nothing to quote.
            use = Use(provision=name, span=(0, 0), clear=True)
        status = _status(name, use, facts)
        if follower := _follower(use, status):
            uses[follower.provision] = _firmer(follower, uses.get(follower.provision))
        if status is None:
            continue
        fields = rule.model_dump(include={"citation", "title", "category", "applies_from"})
        provisions.append(Provision(id=name, status=status, **fields))
        start, end = use.span
        if start < end:
            quote = text[start:end]
            evidence.append(Evidence(provision=name, quote=quote, start_char=start, end_char=end))

    category = _category(provisions)
    if profile.vague and category in ("transparency", "minimal") and facts.ask("purpose") != "no":
        category = "needs_facts"
    duties = _duties(provisions)
    if duties and (role := facts.ask("role")) in ("provider", "deployer"):
        duties = [duty for duty in duties if duty.role == role]
    return Screening(
        category=category,
        provisions=provisions,
        evidence=evidence,
        questions=[each for each in facts.asked.values() if each.answer is None],
        answered=[each for each in facts.asked.values() if each.answer is not None],
        duties=duties,
        law=f"{law().name}, as of {law().as_of}",
        note=NOTE,
    )


class _Facts:
    """The user's answers, and a record of each fact that the screening needed."""

    def __init__(self, answers: Mapping[str, str], suffix: str) -> None:
        self._answers, self._suffix = answers, suffix
        self.asked: dict[str, Question] = {}

    def given(self, name: str) -> str | None:
        return self._answers.get(name + self._suffix, self._answers.get(name))

    def ask(self, name: str, presumed: str | None = None) -> str | None:
        """The user's answer, or else what the description suggests. None leaves it open."""
        given = self.given(name)
        if name not in self.asked or (presumed and self.asked[name].answer is None):
            self.asked[name] = Question(
                id=name + self._suffix,
                answer=given or presumed,
                presumed=given is None and presumed is not None,
                **law().questions[name].model_dump(),
            )
        return given or presumed


def _status(name: str, use: Use, facts: _Facts) -> Status | None:
    """None if the user says that the system has no such use."""
    is_used = facts.ask(name, "yes" if use.clear else None)
    if is_used == "no":
        return None
    excepted = _is_excepted(name, use.may_be_excepted, facts)
    if excepted:
        return "excepted"
    return "applies" if is_used and excepted is False else "possible"


def _is_excepted(name: str, suggested: bool, facts: _Facts) -> bool | None:
    """An exception is presumed not to hold, unless the text suggests it. None if that is open."""
    if name.startswith(ANNEX_3):
        if facts.given("profiling") == "yes":
            facts.ask("profiling")
            return False
        narrow = facts.ask("narrow_task", None if suggested else "no")
        if narrow == "no":
            return False
        return True if facts.ask("profiling") == "no" and narrow == "yes" else None
    if name.startswith(ANNEX_1):
        answer, lifts = facts.ask("third_party_assessment", None if suggested else "yes"), "no"
    elif law().provisions[name].exception:
        answer, lifts = facts.ask(exception_id(name), None if suggested else "no"), "yes"
    else:
        return False
    return None if answer is None else answer == lifts


def _follower(use: Use, status: Status | None) -> Use | None:
    """The provision that must be looked at next, given how this one came out."""
    if use.provision in _ALSO_TRANSPARENT and status:
        clear = use.clear or status == "applies"
        return Use(provision=_ALSO_TRANSPARENT[use.provision], span=use.span, clear=clear)
    otherwise = law().provisions[use.provision].otherwise
    if otherwise and (status == "excepted" or (use.clear and status != "applies")):
        return Use(provision=otherwise, span=use.span, clear=status is not None)
    return None


def _firmer(use: Use, other: Use | None) -> Use:
    return use if other is None or (use.clear and not other.clear) else other


def _category(provisions: list[Provision]) -> Category:
    found: set[Category] = {"minimal"}
    for each in provisions:
        if each.status == "applies":
            found.add(each.category)
        elif each.status == "possible" and each.category != "transparency":
            found.add("needs_facts")
    return min(found, key=CATEGORIES.index)


def _duties(provisions: list[Provision]) -> list[Duty]:
    """A banned system has no duty but to stop, whatever else it does."""
    grounds = [(each.id, each.applies_from) for each in provisions if each.status == "applies"]
    if banned := [ground for ground in grounds if ground[0].startswith(PROHIBITED)]:
        grounds = banned
    else:
        let_off = (p for p in provisions if p.status == "excepted" and p.id.startswith(ANNEX_3))
        grounds += [("exempt", each.applies_from) for each in let_off]
    duties = []
    for duty in law().duties:
        if dates := [day for name, day in grounds if duty.follows_from(name)]:
            fields = duty.model_dump(include={"role", "citation", "text"})
            duties.append(Duty(applies_from=min(dates), **fields))
    return sorted(duties, key=lambda duty: duty.role != "provider")
