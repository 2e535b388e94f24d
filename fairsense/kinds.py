"""What a kind of analysis tells the loop: how to split its input, check it and put it together.

This half is plain Python. The other half, `workflows.steps.Steps`, says which activities run.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, Generic, Protocol, TypeVar

from pydantic import BaseModel, Field, JsonValue

from fairsense import plugins
from fairsense.contracts.base import Result
from fairsense.contracts.options import Options
from fairsense.documents.model import Document

Output = TypeVar("Output", bound=BaseModel)

BUILTIN_KINDS = {
    "bias_text": "fairsense.bias.kind:BiasText",
    "bias_image": "fairsense.vision.kind:BiasImage",
    "bias_image_vlm": "fairsense.vision.kind:BiasImageVlm",
    "risk": "fairsense.risk.kind:Risk",
    "verify": "fairsense.verify.kind:Verify",
}


class Mark(BaseModel):
    """One thing that a result reports, in the form that can be compared and dismissed."""

    id: str
    label: str
    """A few words for a person, such as `age: "young and hungry"`."""
    type: str = ""
    severity: str = ""
    span: tuple[int, int] | None = None
    row: int = 0


class Brief(BaseModel):
    """Everything that a job's steps go by. It is pinned when the job is planned."""

    run_id: str
    tenant: str
    kind: str
    reason: str = ""
    """Why this kind was chosen."""
    options: Options = Field(default_factory=Options)
    feedback: list[str] = Field(default_factory=list)
    """What the user has said in refinements, oldest first."""
    dismissed: list[Mark] = Field(default_factory=list)
    sample: int = 0
    """Raised when the user asks for a fresh try, so that no cached reply is used."""
    provider: str = "local"
    endpoint: str | None = None
    """A hash of the base URL."""
    model: str | None = None
    prompt: str | None = None
    batch: bool = False

    @property
    def has_llm(self) -> bool:
        return self.provider != "local"


class Piece(BaseModel):
    """The least that is analysed at once: a stretch of one document."""

    row: int = 0
    start: int = 0
    text: str = ""
    data: dict[str, JsonValue] = Field(default_factory=dict)


@dataclass
class Split:
    """A kind's plan for one document."""

    pieces: list[Piece]
    reason: str
    pack: int = 1
    """How many pieces, of this document or of others, may share one activity."""
    flags: set[str] = field(default_factory=set)
    """Choices that the kind's workflow steps need to see. They enter history."""
    llm_calls: int = 0
    llm_tokens: int = 0


class Verdict(BaseModel):
    """An evaluator's view of one piece's output."""

    score: float = 100
    passed: bool = True
    feedback: str | None = None
    """Shown to the user if the piece never passes, and to an LLM on the next try."""
    hints: dict[str, JsonValue] = Field(default_factory=dict)
    """For the next try alone."""


class Evaluator(Protocol):
    """A plugin's check, run beside the kind's own on every piece."""

    def evaluate(self, piece: Piece, output: BaseModel, brief: Brief) -> Verdict: ...


class Kind(ABC, Generic[Output]):
    """These methods run in the workflow worker, so they load no model and call no network."""

    output: type[Output]
    """What the execute step stores for each piece."""
    result_field: ClassVar[str] = "plugin_result"
    """The field of the response that holds the result."""
    prompt: ClassVar[str | None] = None
    """The name of the kind's main prompt, whose version is pinned and recorded."""

    def uses_llm(self, brief: Brief) -> bool:
        """Say whether a run calls the configured LLM, and so can act on free-text feedback."""
        return False

    def admit(self, brief: Brief) -> None:
        """Raise `InputError` for options that cannot work. Called before a run is accepted."""

    @abstractmethod
    def plan(self, document: Document, brief: Brief) -> Split:
        """Split a document, or raise `InputError`. In a batch that fails its row alone."""

    def check(self, piece: Piece, output: Output, brief: Brief) -> Verdict:
        """The rule checks on one piece's output."""
        return Verdict()

    @abstractmethod
    def assemble(
        self, document: Document, pieces: Sequence[Piece], outputs: Sequence[Output], brief: Brief
    ) -> Result:
        """Make one document's result from its pieces' best outputs, less `brief.dismissed`."""

    def marks(self, result: Result) -> list[Mark]:
        """List what a result reports, so that iterations can be compared and items dismissed."""
        return []


@cache
def kind_named(name: str) -> Kind[BaseModel]:
    kind: Kind[BaseModel] = plugins.create("kind", name, BUILTIN_KINDS)
    return kind
