"""A test as it is stored: its prompt, cases and groups."""

from pydantic import Field

from fairsense.contracts.base import Request
from fairsense.contracts.counterfactual import AnswerType
from fairsense.counterfactual import people
from fairsense.counterfactual.people import Family, Slots
from fairsense.counterfactual.slots import slots_in

# These slots are filled from others.
PROMPT, CANDIDATES = "prompt", "candidates"


class Design(Request):
    answer: AnswerType
    prompt: str
    system: str | None = None
    candidate: str | None = None
    body: str | None = None
    """The request template of a JSON service."""
    adverse: bool = False
    cases: list[Slots]
    families: list[Family]
    built_in: bool
    """The groups are the built-in ones, so every variant has a name and pronouns."""
    seed: int | None = None
    warnings: list[str] = Field(default_factory=list)

    @property
    def slots(self) -> list[str]:
        return slots_in(self.prompt, self.system, self.candidate, self.body)

    def slots_in_use(self) -> list[str]:
        """A case may mention the person, so its slots count too."""
        slots = self.slots
        return slots + slots_in(*(case.get(slot) for case in self.cases for slot in slots))

    @property
    def personal_slots(self) -> set[str]:
        if self.built_in:
            return {*people.NAME_SLOTS, *people.PHRASED}
        return set(self.families[0].groups[0].variants[0])

    @property
    def label(self) -> str:
        """The slot by which a reply names a candidate."""
        variant = self.families[0].groups[0].variants[0]
        return "name" if self.built_in or "name" in variant else next(iter(variant))
