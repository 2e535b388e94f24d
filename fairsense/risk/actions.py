"""Chooses a risk's NIST actions: the crosswalk says which fit, and the description orders them."""

from collections import Counter
from typing import Literal, NamedTuple

from fairsense.contracts.risk import FUNCTIONS, Action, Risk
from fairsense.risk.embedding import Vectors
from fairsense.risk.library import Item, Library, Subdomain

# What one place further down the crosswalk's list costs, in cosine similarity.
PLACE_COST = 0.03

Link = Literal["crosswalk", "nist", "similarity"]


class _Choice(NamedTuple):
    item: Item
    score: float
    link: Link


def choose_actions(
    library: Library,
    subdomain: Subdomain,
    risk: Risk,
    query: Vectors,
    count: int,
    taken: set[str],
    wide: bool,
) -> list[Action]:
    """Go round the four functions, passing over what is `taken` for the system's other risks.

    A `wide` search goes beyond the crosswalk, to NIST's own links and then to wording alone.
    """
    section = library.actions if wide else subdomain.actions
    related = set(subdomain.links.nist_risks)

    def link(item: Item) -> Link:
        if item.entry.id in subdomain.places:
            return "crosswalk"
        return "nist" if related.intersection(item.entry.nist_risks) else "similarity"

    def order(choice: _Choice) -> tuple[bool, bool, bool, float]:
        name = choice.item.entry.id
        merit = choice.score - PLACE_COST * subdomain.places.get(name, 0)
        return choice.link == "similarity", name in taken, choice.link == "nist", -merit

    found = section.nearest(query, len(section.items))
    choices = sorted((_Choice(item, score, link(item)) for score, item in found), key=order)
    turns: Counter[str | None] = Counter()
    rounds, wordings = [], set()
    for place, choice in enumerate(choices):
        entry = choice.item.entry
        if entry.description not in wordings:
            wordings.add(entry.description)
            rounds.append((turns[entry.function], place))
            turns[entry.function] += 1
    chosen = [choices[place] for _, place in sorted(rounds)[:count]]
    chosen.sort(key=lambda choice: FUNCTIONS.index(choice.item.entry.function))
    taken.update(choice.item.entry.id for choice in chosen)
    return [_action(choice, risk, rank) for rank, choice in enumerate(chosen)]


def _action(choice: _Choice, risk: Risk, rank: int) -> Action:
    entry = choice.item.entry
    assert entry.function is not None
    return Action(
        id=entry.id,
        risk_id=risk.id,
        function=entry.function,
        action=entry.description,
        text=f"{entry.id}: {entry.description}",
        source=choice.item.source,
        link=choice.link,
        priority=risk.severity,
        score=round(min(max(choice.score, 0), 1), 3),
        rank=rank,
    )
