"""What a kind of analysis declares: its input, options, stages, result and view.

The machinery knows a kind only by its name and by this interface.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, TypeVar

from pydantic import BaseModel, Field, JsonValue, field_serializer, field_validator
from pydantic_core import to_json

from fairsense import plugins
from fairsense.contracts.base import Mark as Mark
from fairsense.contracts.base import Request, Result, unknown_name
from fairsense.contracts.options import Options
from fairsense.contracts.schedules import Reading
from fairsense.contracts.steps import Plan
from fairsense.documents.model import Document
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings
from fairsense.system.checks import Check

if TYPE_CHECKING:
    from fairsense.documents.tables.model import Table

Own = TypeVar("Own", bound=Request)
Output = TypeVar("Output", bound=BaseModel)

BUILTIN_KINDS = {
    "bias_text": "fairsense.bias.kind:BiasText",
    "bias_image": "fairsense.vision.kind:BiasImage",
    "bias_image_vlm": "fairsense.vision.kind:BiasImageVlm",
    "risk": "fairsense.risk.kind:Risk",
    "verify": "fairsense.verify.kind:Verify",
    "decisions": "fairsense.decisions.kind:Decisions",
    "counterfactual": "fairsense.counterfactual.kind:Counterfactual",
}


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
    """Empty in a kind's stages and in `assemble`: results are filtered when they are read."""
    file_version: str = ""
    """Names the file that has replaced the run's input, if one has."""
    sample: int = 0
    """Raised when the user asks for a fresh try, so that no cached reply is used."""
    provider: str = "local"
    endpoint: str | None = None
    """A hash of the base URL."""
    model: str | None = None
    prompt: str | None = None
    batch: bool = False
    reads_markup: bool = False
    """False in runs of the first release, whose offsets count in the text with its HTML."""

    @property
    def has_llm(self) -> bool:
        return self.provider != "local"

    def options_as(self, model: type[Own]) -> Own:
        """The kind's own options."""
        return model.stored(self.options.given())

    # Only what was set is stored, and it is read leniently, so that releases can share a store.
    @field_serializer("options")
    def _write_options(self, options: Options) -> dict[str, Any]:
        return options.given()

    @field_validator("options", mode="before")
    @classmethod
    def _read_options(cls, value: Any) -> Any:
        return Options.stored(value) if isinstance(value, dict) else value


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
    refinements: int | None = None
    """How often a part that fails its check is redone. Default: the option `max_refinements`."""


@dataclass(frozen=True)
class Stage:
    """A plain or async function that runs as an activity of its own.

    At `execute` it takes a `Work`, and may return an output for each piece. At `evaluate` it takes
    a `Work` and returns a `Verdict` for each piece. At `finish` it takes and changes the `Results`.
    """

    name: str
    """The activity is `KIND.name`. A name with a dot stands as it is, so kinds can share it."""
    run: Callable[[Any], Any] | str
    """The function, or `module:function` to import it on first use."""
    queue: str | None = "models"
    """`llm` for network calls, a name of its own, or None for light work in the workflow worker."""
    seconds: float = 600
    step: Literal["execute", "evaluate", "finish"] = "execute"
    when: Callable[[Plan], bool] = lambda plan: True
    once: bool = False
    """Skipped when its part is redone."""
    summary: str = ""
    """What the Temporal UI shows. Default: the name."""
    events: tuple[str, ...] | None = None
    """Each is announced as `KIND_EVENT_start`. Default: the name."""

    def activity(self, kind: str) -> str:
        return self.name if "." in self.name else f"{kind}.{self.name}"


@dataclass
class Accepted:
    """What a kind that takes a request makes of one."""

    input: Request
    """Stored as the run's text. It must hold no secret."""
    options: Options
    title: str | None = None
    secret: str | None = field(default=None, repr=False)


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

    title: ClassVar[str] = ""
    """Default: the name in words."""
    about: ClassVar[str] = ""
    """One sentence, for the web form and for `--help`."""
    takes: ClassVar[Literal["text", "picture", "table", "request"]] = "text"
    """A `table` is one input, whose file the stages read. Other kinds get a table row by row."""
    reads_tables: ClassVar[bool] = False
    """A kind that takes text can also be given a whole table, as CSV text."""
    reads_markup: ClassVar[bool] = False
    """Pasted text or a table's cell that holds HTML is given as its prose, as a file would be."""
    request: ClassVar[type[Request] | None] = None
    options: ClassVar[type[Request] | None] = None
    """The kind's own options, which come beside the shared ones."""
    form: ClassVar[Sequence[str] | None] = None
    """The options, shared or its own, that the web pages offer. Default: all of its own."""
    refinable: ClassVar[bool] = True
    """Whether its own options can be changed once a run has started."""
    can_be_scheduled: ClassVar[bool] = False
    """Whether a kind that takes a request can be repeated on a schedule. It needs `reading`."""
    stages: Sequence[Stage] = ()
    events: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Further events to announce at the steps `evaluate` and `finish`."""
    output: type[Output]
    """What the execute step stores for each piece."""
    result: ClassVar[type[Result] | None] = None
    """The model in which the methods below and the view are given a stored result."""
    result_field: ClassVar[str] = "plugin_result"
    """The field of the response that holds the result. A name of its own ends in `_result`."""
    view: ClassVar[str | None] = None
    """`module:Class` of a `fairsense.reports.view.View`. Default: the marks and the fields."""
    first_look: ClassVar[str | None] = None
    """`module:function` that takes a piece and the brief, and quickly gives a provisional output.

    With it, a kind that takes text shows findings while a run goes on. The API calls `assemble` on
    some of the pieces, each with its output if it has been analysed, and else with this one.
    """
    prompt: ClassVar[str | None] = None
    """The name of the kind's main prompt, whose version is pinned and recorded."""

    def accept(self, request: Any, options: Options) -> Accepted:
        """Check a `request` in the API, and take any secret out of it."""
        return Accepted(request, options)

    def had_secret(self, stored: str) -> bool:
        """Whether the stored request came with a secret, without which it cannot be retried."""
        return False

    def uses_llm(self, brief: Brief) -> bool:
        """Say whether a run calls the configured LLM, and so can act on free-text feedback."""
        return False

    def admit(self, brief: Brief) -> None:
        """Raise `InputError` for options that cannot work. Called before a run is accepted."""

    def plan(self, document: Document, brief: Brief) -> Split:
        """Split a document, or raise `InputError`. In a batch that fails its row alone."""
        return Split([Piece(text=document.text)], "It is analysed as a whole.")

    def check(self, piece: Piece, output: Output, brief: Brief) -> Verdict:
        """The rule checks on one piece's output."""
        return Verdict()

    @abstractmethod
    def assemble(
        self, document: Document, pieces: Sequence[Piece], outputs: Sequence[Output], brief: Brief
    ) -> Result:
        """Make one document's result from its pieces' best outputs."""

    def marks(self, result: Any) -> list[Mark]:
        """List a result's findings."""
        return []

    def verdict(self, result: Any) -> str | None:
        """A word or two for a result that its count of findings does not sum up."""
        return None

    def reason(self, result: Any) -> str | None:
        """The reason for that verdict in one line, for lists of runs."""
        return None

    def reading(self, result: Any) -> Reading:
        """What a schedule compares from one run to the next."""
        return Reading(verdict=self.verdict(result))

    def is_dismissed(self, mark: Mark, dismissed: Sequence[Mark]) -> bool:
        """Whether dismissals, perhaps of an earlier turn's findings, cover this one."""
        return any(mark.id == each.id for each in dismissed)

    def without(self, result: Any, dismissed: Sequence[Mark], brief: Brief) -> None:
        """Take findings out of a result. The default drops them, by `id`, from its lists."""
        ids = {mark.id for mark in dismissed}
        for name, value in list(result):
            if isinstance(value, list):
                setattr(result, name, [each for each in value if _id_of(each) not in ids])

    def accept_findings(self, result: Any, ids: list[str], only: bool) -> None:
        """Note the accepted findings. With `only`, the result is to act on no others."""

    def row_names(self, table: "Table", column: int) -> list[str] | None:
        """What to call each row of a batch, whose text is in that column."""
        return None

    def row_texts(self, table: "Table") -> list[str]:
        """For a kind that `reads_tables`, each row of a batch as text, if no column was named."""
        return ["\n\n".join(filter(None, cells)) for cells in table.rows]

    def doctor(self, download: bool) -> Iterable[Check]:
        """The kind's lines in `fairsense doctor`."""
        return ()


def _id_of(entry: object) -> str:
    return str(entry.get("id") if isinstance(entry, dict) else getattr(entry, "id", None))


def kind_names() -> list[str]:
    """The built-in kinds in their order, and then plugins'."""
    return list(dict.fromkeys([*BUILTIN_KINDS, *plugins.names("kind")]))


@cache
def kind_named(name: str) -> Kind[BaseModel]:
    kind: Kind[BaseModel] = plugins.create("kind", name, BUILTIN_KINDS)
    return kind


def check_extra(options: Options) -> None:
    if len(to_json(options.extra)) > (limit := get_settings().max_extra_kb) * 1024:
        raise LimitError(
            f"The option extra is larger than the limit of {limit:g} KB. Shorten it, or raise "
            "FAIRSENSE_MAX_EXTRA_KB."
        )


def check_options(
    options: Options, kinds: Iterable[str], new: Collection[str] | None = None
) -> None:
    """Check the kinds' own options, and refuse any other among the `new` names. Default: all."""
    models = [model for name in kinds if (model := kind_named(name).options)]
    given = options.given()
    known = Options.names() + [name for model in models for name in model.names()]
    if problem := unknown_name(given if new is None else new, known):
        raise InputError(f"options: {problem}")
    if new is None or "extra" in new:
        check_extra(options)
    for model in models:
        model.checked({name: given[name] for name in model.names() if name in given})
