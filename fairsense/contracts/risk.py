"""The result of an AI risk assessment, and the catalogue that it cites."""

from typing import Literal, get_args

from pydantic import Field

from fairsense.contracts.base import Record, Result
from fairsense.contracts.display import paragraph

Function = Literal["GOVERN", "MAP", "MEASURE", "MANAGE"]
FUNCTIONS: tuple[Function, ...] = get_args(Function)
Level = Literal["LOW", "MEDIUM", "HIGH"]


class Citation(Record):
    """An entry of the catalogue, in its publisher's words."""

    id: str
    name: str
    description: str
    source: str
    """The name of one of the catalogue's sources."""
    url: str | None = None


class Risk(Record):
    """One of MIT's 24 subdomains that applies to a system."""

    id: str
    """The catalogue's id, and the key of the risk's actions in `rmf_recommendations`."""
    finding_id: str = ""
    """Names the risk in a refinement's `dismiss` list: `id`, with the row's number in a table."""
    subdomain: str
    """MIT's code, such as `7.3`."""
    risk_name: str
    description: str
    text: str
    """The name and the description together."""
    category: str
    """MIT's domain."""
    score: float
    """From 0 to 1: how strongly the description points to this subdomain rather than others."""
    severity: Level
    """The score's band. It says how clearly the risk applies, not how great the harm would be."""
    rank: int
    """From 0."""
    evidence: str
    """The sentence that supports the risk best: `text[start_char:end_char]` of the description."""
    start_char: int
    end_char: int
    explanation: str | None = None
    """The LLM's reason, with the option `explain`."""
    specific_risks: list[Citation] = Field(default_factory=list)
    """The catalogue's closest risks within the subdomain."""
    nist_risks: list[str] = Field(default_factory=list)
    """The names of the related risks of NIST AI 600-1."""
    mitigations: list[Citation] = Field(default_factory=list)
    """The closest of MIT's mitigations."""


class Action(Record):
    """Something that NIST says to do."""

    id: str
    """NIST's id, such as `MS-2.11-002`; for the Playbook, the subcategory and a bullet's number."""
    risk_id: str
    function: Function
    action: str
    text: str
    """The id and the action together."""
    source: str
    link: Literal["crosswalk", "nist", "similarity"]
    """What ties it to the risk: the model-labelled crosswalk, NIST's own link from a related
    risk, or only its wording."""
    priority: Level
    """The severity of its risk."""
    score: float
    """How like the description and the risk its wording is."""
    rank: int


class Assessment(Record):
    """What was found for one system."""

    describes_ai_system: bool | None = None
    """False for text that describes none, which gets no risks. Null if it was not assessed."""
    summary: str | None = None
    risks: list[Risk] = Field(default_factory=list)
    """One entry a subdomain, best first."""
    rmf_recommendations: dict[str, list[Action]] = Field(default_factory=dict)
    """Each risk's actions, by the risk's id."""


class System(Assessment):
    """One row of an inventory."""

    row: int
    """Its place among the table's rows, from 0."""
    name: str
    text: str
    """The description that was assessed."""
    error: str | None = None


class RiskResult(Result, Assessment):
    """The risks that apply to an AI system, and what NIST says to do about each.

    For a table, `systems` has each row, and `risks` has the strongest risks of any row.
    """

    systems: list[System] = Field(default_factory=list)
    text: str | None = None
    """The description that offsets refer to. Null for a table, whose rows have their own."""
    embedding: list[float] | None = None
    """The description's unit vector; for a table, the mean of its rows'."""
    catalogue_version: str | None = None
    html_table: str | None = None
    csv_path: str | None = None
    """Where to download the result as CSV: a URL relative to the service's."""

    def _html_body(self) -> str:
        return paragraph(self.summary) + (self.html_table or "")


class SourceInfo(Record):
    """One of the catalogue's sources."""

    name: str
    title: str
    version: str
    licence: str
    entries: int
    imported: bool = False


class CatalogueInfo(Record):
    version: str
    """Changes whenever a source or the crosswalk does."""
    sources: list[SourceInfo]


class Imported(Record):
    source: SourceInfo
    catalogue_version: str
    warnings: list[str] = Field(default_factory=list)
