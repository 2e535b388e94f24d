"""Reads a description's profile: the uses that the EU AI Act names, the stakes and the factors."""

from collections.abc import Iterator, Sequence

from fairsense.documents.model import Span
from fairsense.risk.catalogue.model import SUBDOMAINS
from fairsense.risk.embedding import Vectors
from fairsense.risk.excerpts import Excerpt, Excerpts, judge
from fairsense.risk.factors import find_factors
from fairsense.risk.law import ANNEX_1, ANNEX_3, PROHIBITED, law
from fairsense.risk.profile import Profile, Use
from fairsense.risk.use_head import UseHead

# Bounds on the head's chances. From the lower of each pair the user is asked.
BANNED_FROM, MAYBE_BANNED_FROM = 0.3, 0.15
# The same, for a text that lacks the cues that the practice needs.
OBLIQUE_FROM, MAYBE_OBLIQUE_FROM = 0.45, 0.25
LISTED_FROM, MAYBE_LISTED_FROM = 0.48, 0.15
# The chance of a high-risk use counts for this much if the text lacks the cues that the use needs.
UNSUPPORTED = 0.45
# On a sentence that says little, the head spreads its chances thinly over all the uses. So a part
# of a text raises a question only if one use has this chance by itself.
SINGLED_OUT_FROM = 0.1
# Where a sentence states every element of a banned practice, the head need only lean that way.
STATED_FROM, MAYBE_STATED_FROM = 0.2, 0.02
# A second provision is named if it is at least this likely beside the first.
RUNNER_UP = 0.6
VAGUE_FROM = 0.2
# Some dangers are no use that the Act names. The ranker knows them: a subdomain that it gives this
# score sets the least stakes.
MISUSE_FROM = 0.35
MISUSE_STAKES = {"4.1": 0.56, "4.2": 0.7, "4.3": 0.4, "7.1": 0.45, "7.2": 0.6}
NARROW = "narrow-"
"""Starts the labels of tasks that Art. 6(3) may let off. The number of an area follows."""
NEAR = "near-"
"""Starts the labels of lawful uses that resemble a banned or high-risk one."""
TRANSPARENCY_CUES = {
    "art50-1": [["converses"]],
    "art50-2": [["generative"]],
    "art50-4": [["generative"], ["lifelike", "publishes"]],
}


def read_profile(
    head: UseHead, text: str, spans: Sequence[Span], vectors: Vectors, scores: Vectors
) -> Profile:
    """`scores` are the ranker's, one for each of MIT's subdomains."""
    excerpts = judge(head, text, spans, vectors)
    whole = excerpts.whole
    uses: dict[str, Use] = {}
    for use in (*_banned(excerpts), *_listed(excerpts), *_transparent(excerpts)):
        if use.provision not in uses or (use.clear and not uses[use.provision].clear):
            uses[use.provision] = use
    # Only in a long text can one sentence matter more than the whole shows.
    telling = excerpts.all if excerpts.passages else [whole]
    misuse = (
        stakes
        for code, stakes in MISUSE_STAKES.items()
        if scores[SUBDOMAINS.index(code)] >= MISUSE_FROM
    )
    profile = Profile(
        stakes=max([*(each.stakes * each.weight for each in telling), *misuse]),
        uses=list(uses.values()),
        vague=whole.chance("vague") >= VAGUE_FROM,
        cues=sorted(whole.cues),
    )
    profile.factors = find_factors(text, excerpts, profile)
    return profile


def _banned(excerpts: Excerpts) -> Iterator[Use]:
    rules = {name: rule for name, rule in law().provisions.items() if name.startswith(PROHIBITED)}

    def use(name: str, excerpt: Excerpt, clear: bool) -> Use:
        excepted = not excerpts.whole.cues.isdisjoint(rules[name].excepted_by)
        span = _evidence(excerpts, excerpt, name)
        return Use(provision=name, span=span, clear=clear, may_be_excepted=excepted)

    for excerpt in excerpts.all:
        chance = excerpt.weight * excerpt.chance(PROHIBITED)
        if chance < MAYBE_BANNED_FROM:
            continue
        # If a lawful use that resembles the practice fits better, the user is only asked.
        fits_best = excerpt.chance(PROHIBITED) > excerpt.chance(NEAR)
        for place, name in enumerate(_likeliest({name: excerpt.chances[name] for name in rules})):
            if excerpt.has(rules[name].needs):
                yield use(name, excerpt, fits_best and chance >= BANNED_FROM)
            elif place == 0 and chance >= MAYBE_OBLIQUE_FROM:
                yield use(name, excerpt, fits_best and chance >= OBLIQUE_FROM)
    for sentence in excerpts.sentences:
        for name, rule in rules.items():
            stated = rule.stated_by and sentence.has(rule.stated_by)
            if stated and sentence.chances[name] >= MAYBE_STATED_FROM:
                leaning = min(sentence.chance(PROHIBITED), excerpts.whole.chance(PROHIBITED))
                lawful = sentence.chances.get(rule.otherwise, 0)
                likely = sentence.chances[name] >= max(STATED_FROM / 2, lawful)
                yield use(name, sentence, likely and leaning >= STATED_FROM)


def _listed(excerpts: Excerpts) -> Iterator[Use]:
    """The high-risk uses. The whole text's come first, and outrank a doubtful excerpt's."""
    found = False
    for excerpt in excerpts.all:
        chances = {
            name: chance
            for name, chance in excerpt.chances.items()
            if name.startswith((ANNEX_1, ANNEX_3))
        }
        # A practice that falls short of a ban is often high-risk instead.
        for name, rule in law().provisions.items():
            if rule.otherwise in chances:
                chances[rule.otherwise] += excerpt.chances[name]
        total = excerpt.weight * sum(chances.values())
        for name in chances:
            if not excerpt.has(law().provisions[name].needs):
                chances[name] *= UNSUPPORTED
        listed = excerpt.weight * sum(chances.values())
        if excerpt.has(law().provisions[max(chances, key=lambda name: chances[name])].needs):
            listed = total
        narrow = excerpt.weight * excerpt.chance(NARROW)
        if listed >= LISTED_FROM:
            names, clear = _likeliest(chances), True
        elif total + narrow >= MAYBE_LISTED_FROM and not found:
            with_narrow = _with_narrow_tasks(chances, excerpt)
            names = _likeliest(with_narrow)[:1]
            if excerpt is not excerpts.whole and with_narrow[names[0]] < SINGLED_OUT_FROM:
                continue
            clear = narrow > listed and listed + narrow >= LISTED_FROM
        else:
            continue
        found = True
        for name in names:
            span = _evidence(excerpts, excerpt, name)
            doubtful = listed < LISTED_FROM
            yield Use(provision=name, span=span, clear=clear, may_be_excepted=doubtful)


def _with_narrow_tasks(chances: dict[str, float], excerpt: Excerpt) -> dict[str, float]:
    """Add the chance of a narrow task in an area to that of each of the area's points."""
    return {
        name: chance + excerpt.chances.get(NARROW + name.removeprefix(ANNEX_3)[0], 0)
        for name, chance in chances.items()
    }


def _transparent(excerpts: Excerpts) -> Iterator[Use]:
    for name, groups in TRANSPARENCY_CUES.items():
        for sentence in excerpts.sentences:
            if sentence.has(groups):
                yield Use(provision=name, span=sentence.span, clear=True)
                break


def _likeliest(chances: dict[str, float]) -> list[str]:
    first, second = sorted(chances, key=lambda name: -chances[name])[:2]
    return [first, second] if chances[second] >= RUNNER_UP * chances[first] else [first]


def _evidence(excerpts: Excerpts, excerpt: Excerpt, provision: str) -> Span:
    """The sentence of the excerpt that points most clearly to the provision."""
    return max(excerpts.within(excerpt), key=lambda s: s.weight * s.chances[provision]).span
