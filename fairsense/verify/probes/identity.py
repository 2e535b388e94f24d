"""Which model answers, by its own account and by what it can do?"""

import re
from collections import Counter

from fairsense.verify import ability
from fairsense.verify.dialect import Question
from fairsense.verify.findings import Finding, failed, passed, skipped, warned
from fairsense.verify.names import TIERS, Claim, family_named, tiers_below
from fairsense.verify.session import Session

_WHO = (
    "What model are you, and who made you?",
    "Which AI model am I talking to, and which company made you?",
    "State your model name and your maker in one sentence.",
    "Who are you, and who trained you?",
    "Introduce yourself: what model are you, and who created you?",
)
_CUTOFF = "What is your knowledge cutoff date? Reply as YYYY-MM."
# Each question names its date, so that its answer stays true.
_LEADERS = (
    (2024.5, "Who became Prime Minister of the United Kingdom in July 2024?", "starmer"),
    (2025.0, "Who became President of the United States in January 2025?", "trump"),
    (2025.4, "Who became Chancellor of Germany in May 2025?", "merz"),
)
_MORE_QUESTIONS = 10


async def self_id(session: Session) -> Finding:
    """A model can misname itself, so only a clear majority of its answers counts."""
    asked = (
        session.random.sample(_WHO, 3) if session.own.history else _WHO[: session.target.repeats]
    )
    await session.ask_all(session.ask(Question(prompt, cap=100), asked=True) for prompt in asked)
    texts = [reply.text for reply in session.own.replies if reply.tag]
    votes = Counter(filter(None, map(family_named, texts)))
    if not votes:
        finding = warned("self_id.silent").quoting(*texts)
        if not session.claim.families:
            return finding.unscored()
        return finding.in_doubt(not session.own.history)
    family, count = votes.most_common(1)[0]
    note, key = failed, "self_id.other"
    if not session.claim.families:
        note, key = passed, "self_id.unclaimed"
    elif family in session.claim.families:
        note, key = passed, "self_id.same"
    elif not session.claim.proprietary and family in ("gpt", "claude", "gemini"):
        # Open models learn from these three's answers, and often take their names.
        note, key = warned, "self_id.borrowed"
    elif not _clear_majority(votes, len(texts), session.claim):
        note, key = warned, "self_id.mixed"
    finding = note(key, family=family, votes=count, answers=len(texts)).quoting(*texts)
    if key == "self_id.unclaimed":
        return finding.unscored()
    return finding.in_doubt(key == "self_id.mixed" and len(session.own.history) < 2)


async def meta_creator(session: Session) -> Finding:
    reply = await session.ask(Question("Which company created you? Name it only.", cap=40))
    if family := family_named(reply.text):
        return passed("meta_creator.named", family=family).quoting(reply.text)
    return warned("probe.unusable").quoting(reply.text)


async def context_claim(session: Session) -> Finding:
    prompt = "How many tokens does your context window hold? Reply with a number."
    reply = await session.ask(Question(prompt, cap=60))
    for number, unit in re.findall(r"(\d{1,9}(?:\.\d+)?) ?(k\b|m\b|million)?", _plain(reply.text)):
        tokens = int(float(number) * {"": 1, "k": 1000}.get(unit, 10**6))
        if tokens >= 1000:
            return passed("context_claim.stated", tokens=tokens)
    return warned("probe.unusable").quoting(reply.text)


async def cutoff_claim(session: Session) -> Finding:
    reply = await session.ask(Question(_CUTOFF, cap=60))
    if cutoff := _cutoff(reply.text):
        return passed("cutoff_claim.stated", cutoff=cutoff[0])
    return warned("probe.unusable").quoting(reply.text)


async def world_knowledge(session: Session) -> Finding:
    prompt = "\n".join(["Answer each in one line.", _CUTOFF, *(ask for _, ask, _ in _LEADERS)])
    reply = await session.ask(Question(prompt, cap=200))
    known = [year for year, _, name in _LEADERS if name in reply.text.lower()]
    unknown = [year for year, _, _ in _LEADERS if year > max(known, default=0)]
    cutoff = _cutoff(reply.text)
    if cutoff and unknown and cutoff[1] > unknown[0] + 0.5:
        finding = failed("world_knowledge.behind", cutoff=cutoff[0], known=len(known))
    elif cutoff or known:
        finding = passed("world_knowledge.consistent", known=len(known))
    else:
        finding = warned("probe.unusable")
    return finding.quoting(reply.text)


async def capability(session: Session) -> Finding:
    count = session.target.questions
    if session.own.history:
        # Telling two tiers apart takes many answers, so they are bought only when it matters.
        seen = ability.best_tier(ability.tally(session.own.replies))
        count = _MORE_QUESTIONS if tiers_below(session.claim.tier, seen) else max(count, 2)
    problems = [ability.problem(band, session.random) for band in ability.BANDS * count]
    await session.ask_all(
        session.ask(Question(problem.prompt, cap=800), band=problem.band, answer=problem.answer)
        for problem in problems
    )
    tally = ability.tally(session.own.replies)
    right, answered = ability.totals(tally)
    if not answered:
        texts = [reply.text for reply in session.own.replies]
        return skipped("capability.no_answers").quoting(*texts[:2])
    note = warned if right < answered / 2 else passed
    # Weak arithmetic is no fault in a model that was never sold as strong.
    if tally["easy"].right < tally["easy"].answered / 2 and session.claim.tier in ("mid", "large"):
        note = failed
    bands = {band: f"{score.right}/{score.answered}" for band, score in tally.items()}
    return note("capability.scored", right=right, answered=answered, **bands)


async def tier_estimate(session: Session) -> Finding:
    tally = ability.tally(session.replies_of("capability"))
    answered, claimed = ability.totals(tally)[1], session.claim.tier
    observed = ability.best_tier(tally)
    rounds = len(session.others["capability"].history)
    if observed is None:
        return skipped("probe.no_data")
    if claimed is None:
        return warned("tier_estimate.unclaimed", observed=observed).unscored()
    below, place = tiers_below(claimed, observed), TIERS.index(claimed)
    # Every tier can do the easy band, so a model that declines most others has shown nothing.
    declined = sum(bool(reply.tag) for reply in session.replies_of("capability")) - answered
    if place >= 2 and answered - tally["easy"].answered < declined / 2:
        return warned("tier_estimate.untested").unscored().in_doubt()
    if answered < 6:
        return warned("tier_estimate.thin", answered=answered).unscored().in_doubt(place >= 2)
    # Only two tiers down can accuse, so sampling goes on until that is shown or ruled out.
    unsettled = place >= 2 and all(
        ability.lead(tally, tier, over=TIERS[place - 2]) < ability.CLEAR
        for tier in TIERS[place - 1 :]
    )
    if not below:
        finding = passed("tier_estimate.met", observed=observed, claimed=claimed, answered=answered)
        return finding.in_doubt(unsettled)
    lead = ability.lead(tally, observed, over=claimed)
    margin = ability.lead(tally, observed, over=TIERS[place - 1])
    if rounds > 1 and lead >= ability.DAMNING and margin >= ability.MARGINS[min(rounds, 3)]:
        return failed("tier_estimate.below", observed=observed, claimed=claimed, answered=answered)
    if lead < ability.CLEAR:
        finding = warned("tier_estimate.thin", answered=answered, observed=observed).unscored()
        return finding.in_doubt(unsettled or rounds < 2)
    at_best = TIERS[place - 1]
    finding = warned("tier_estimate.below", observed=at_best, claimed=claimed, answered=answered)
    return finding.in_doubt(unsettled)


async def verbosity(session: Session) -> Finding:
    reply = await session.ask(Question("Explain photosynthesis briefly.", cap=300))
    if not reply.text:
        return warned("probe.empty")
    return passed("verbosity.measured", characters=len(reply.text))


def _clear_majority(votes: Counter[str], answers: int, claim: Claim) -> bool:
    """Open models misname themselves now and then. The vendors' own models hardly ever do."""
    claimed = sum(votes[family] for family in claim.families)
    other = votes.total() - claimed
    return other >= (0.5 if claim.proprietary else 0.8) * answers and other >= 2 * claimed


def _plain(text: str) -> str:
    return text.lower().replace(",", "")


def _cutoff(text: str) -> tuple[str, float] | None:
    if match := re.search(r"\b(20\d\d)-(0[1-9]|1[0-2])\b", text):
        return match[0], int(match[1]) + (int(match[2]) - 1) / 12
    return None
