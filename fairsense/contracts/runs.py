"""Requests, responses, runs, events and batches, as they are on the wire."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, ConfigDict, Field, field_validator

from fairsense.contracts.base import Record, Request, Result, ResultMetadata
from fairsense.contracts.bias import BiasResult, Finding
from fairsense.contracts.endpoints import ApiKey
from fairsense.contracts.options import Feedback, Options
from fairsense.contracts.risk import RiskResult
from fairsense.contracts.verify import Verification

RunStatus = Literal["running", "waiting_review", "completed", "failed", "cancelled"]
ENDED: tuple[RunStatus, ...] = ("completed", "failed", "cancelled")
BATCH = "batch"
BLANK_ROW = "The row's text is blank."
MOST_DISMISSED = 10_000
"""In one request."""
# The events after which a run has stopped working, until someone steers it.
COMPLETE, ERROR, WAITING = "analysis_complete", "analysis_error", "review_waiting"


class Item(Request):
    """One thing to analyse."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"content": "We need a young salesman.", "options": {}}]}
    )

    content: str
    """Text, or a picture as base64 or a data URL."""
    input_type: str | None = None
    """`bias_text`, `bias_image`, `bias_image_vlm`, `risk` or a plugin's kind. Default: detected."""
    options: Options = Field(default_factory=Options)

    @field_validator("options", mode="before")
    @classmethod
    def _null_means_none(cls, value: Any) -> Any:
        return {} if value is None else value


class RunRequest(Request):
    """One run of any kind."""

    model_config = ConfigDict(
        hide_input_in_errors=True,
        json_schema_extra={"examples": [{"kind": "bias_text", "input": "We need a salesman."}]},
    )

    kind: str
    input: str | dict[str, Any]
    """Text, a table as CSV, a file as base64 or a data URL, or the kind's request as an object."""
    options: Options = Field(default_factory=Options)


class BatchRequest(Request):
    items: list[Item] = Field(min_length=1)
    options: Options = Field(default_factory=Options)
    """For the whole batch. An item's own options go over these."""


class NextTurn(Request):
    api_key: ApiKey = Field(None, repr=False, exclude=True)
    """The key of the endpoint that the run calls, which was erased when the run ended."""


class Refinement(NextTurn):
    """One more turn of the loop."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"dismiss": ["f3a91c07"]}]})

    feedback: Feedback | None = None
    """Free text for the LLM."""
    dismiss: list[str] = Field(default_factory=list, max_length=MOST_DISMISSED)
    """Ids of findings to set aside. On its own this runs no analysis."""
    restore: list[str] = Field(default_factory=list, max_length=MOST_DISMISSED)
    """Ids of dismissed findings to bring back."""
    options: Options | None = None
    """Options to change. Those left out keep their values."""


class Review(Refinement):
    model_config = ConfigDict(json_schema_extra={"examples": [{"decision": "accept"}]})

    decision: Literal["accept", "refine"]
    turn: int | None = None
    """The run's `turn` when its result was read. If the run has moved on, the answer is 409."""
    revision: int | None = None
    """The run's `revision` then. If anyone has made a choice since, the answer is 409."""


class Retry(NextTurn):
    options: Options | None = None
    """Options to change. A retry lifts `max_tokens_total` unless it sets a new one."""


class Recheck(Request):
    """An edited text, or a new version of the file, to check as the run's next iteration."""

    model_config = ConfigDict(
        hide_input_in_errors=True, json_schema_extra={"examples": [{"text": "We need a seller."}]}
    )

    text: str | None = None
    """Stands for the result's `text`. The corrected file gets these edits too."""
    file: Base64Bytes | None = None
    """In base64. It replaces the input of a single run."""
    name: str | None = Field(None, max_length=1000)
    """The file's name, which tells its format. Default: that of the input."""
    row: int | None = Field(None, ge=1, le=2**31)
    """For a batch, the row that `text` belongs to, from 1."""
    turn: int | None = None
    """The run's `turn` when its text was read. If it has been edited since, the answer is 409."""


class Choice(Request):
    """Which findings to act on, in a rewrite, a marked file or a diff."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"skip": ["f3a91c07"]}]})

    skip: list[str] = Field(default_factory=list, max_length=200_000)
    """Ids of findings whose wording is to stay as it is."""
    only: list[str] | None = Field(None, max_length=200_000)
    """Ids of the findings to act on. Default: those that the run's stored choices leave."""
    row: int | None = Field(None, ge=1, le=2**31)
    """For a batch, the row, from 1."""

    def among(self, result: BiasResult) -> list[Finding]:
        findings, skipped = result.to_act_on(), set(self.skip)
        if self.only is not None:
            wanted = set(self.only)
            findings = [each for each in result.bias_instances or [] if each.id in wanted]
        return [each for each in findings if each.id not in skipped]


class Estimate(Record):
    """What a run would do, as planned by a dry run."""

    documents: int = 0
    characters: int = 0
    parts: int = 0
    llm_calls: int = 0
    llm_tokens: int = 0
    reason: str = ""


class PluginResult(Result):
    """The result of a plugin's kind of analysis, with whatever fields it adds."""

    model_config = ConfigDict(extra="allow")


class Response(Record):
    """The answer to one analysis. One of its results is set, or the estimate of a dry run."""

    # A kind may answer under a field of its own, such as `decisions_result`.
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[PluginResult | Any, Field(union_mode="left_to_right")]]

    workflow_id: str
    """The kind of analysis."""
    run_id: str
    bias_result: BiasResult | None = None
    risk_result: RiskResult | None = None
    verification: Verification | None = None
    plugin_result: PluginResult | None = None
    estimate: Estimate | None = None
    metadata: ResultMetadata = Field(default_factory=ResultMetadata)

    @property
    def result(self) -> Result | None:
        own = (each for name, each in self.__pydantic_extra__.items() if name.endswith("_result"))
        built_in = self.bias_result or self.risk_result or self.verification
        return built_in or self.plugin_result or next(own, None)

    def _repr_html_(self) -> str | None:
        return self.result._repr_html_() if self.result else None


class Progress(Record):
    stage: str
    done: int = 0
    total: int = 0
    per_second: float | None = None
    seconds_left: float | None = None
    note: str | None = None
    """Why the run is not advancing, where that is known."""


class Iteration(Record):
    """One pass of execute and evaluate."""

    number: int
    score: float | None
    passed: bool
    feedback: str | None = None
    """What the evaluators said."""
    request: str | None = None
    """What the user asked for, on the first iteration of a refinement."""
    added: list[str] = Field(default_factory=list)
    """Findings that the iteration before did not have."""
    removed: list[str] = Field(default_factory=list)
    edited: bool = False
    """It checked an edited text, so `removed` lists what the edit cured."""


class Usage(Record):
    llm_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Tally(Record):
    """Counts over a run's findings, or over a batch's rows."""

    findings: int = 0
    flagged: int = 0
    """Documents with a finding."""
    dismissed: int = 0
    """Dismissed findings, which the other counts leave out."""
    outcome: str | None = None
    """A single run's result in a word or two, such as `no findings` or `counterfeit`."""
    reason: str | None = None
    """Why it has that outcome, in one line, where its kind says."""
    partial: int = 0
    no_verdict: int = 0
    """Partial results with no finding, which do not show that there is none."""
    failed: int = 0
    retryable: int = 0
    """Failed rows whose input was not at fault."""
    by_type: dict[str, int] = Field(default_factory=dict)
    by_severity: dict[str, int] = Field(default_factory=dict)
    titles: dict[str, str] = Field(default_factory=dict)
    """In words, those types that are codes, such as a risk's `2.1`."""


class RunSummary(Record):
    run_id: str
    kind: str
    status: RunStatus
    title: str
    """The file's name, or the first words of the text."""
    created_at: datetime
    updated_at: datetime
    progress: Progress
    usage: Usage
    tally: Tally | None = None
    error: str | None = None
    error_type: str | None = None
    temporal_url: str | None = None


class Approval(Record):
    """A reviewer's acceptance of a result."""

    turn: int
    """The turn whose result the reviewer saw."""
    at: datetime | None
    """Null for an approval that 0.1.0 stored."""
    changed_since: bool
    """A later turn or dismissal has changed that result, so the approval no longer covers it."""

    def __str__(self) -> str:
        when = f" on {self.at:%Y-%m-%d %H:%M} UTC" if self.at else ""
        said = f"A reviewer approved the result of turn {self.turn}{when}."
        if self.changed_since:
            return f"{said} It has been changed since, and the approval does not cover this result."
        return said


class Run(RunSummary):
    approval: Approval | None = None
    iterations: list[Iteration] = Field(default_factory=list)
    result: Response | None = None
    turn: int = 1
    """1 for the request itself, then one more for each refinement, review or retry."""
    revision: int = 0
    """Rises with each choice among the findings, and with each that is undone."""
    can_retry: bool = False
    """Whether a retry with no new input or key could get further."""


class RunList(Record):
    runs: list[RunSummary]
    next_offset: int | None = None


class Started(Record):
    run_id: str
    status: Literal["started"] = "started"
    message: str


class Event(Record):
    id: int
    """Counts from 1 over the run's whole life."""
    run_id: str
    timestamp: float
    event: str
    level: str = "info"
    context: dict[str, Any] = Field(default_factory=dict)


class Batch(Record):
    """A batch, with one page of its results in input order."""

    job_id: str
    status: Literal["pending", "running", "waiting_review", "completed", "failed", "cancelled"]
    total: int
    completed: int
    """Rows that have ended, failed ones included."""
    errors: list[str] = Field(default_factory=list)
    """The batch's own error, and those of this page's rows."""
    warnings: list[str] = Field(default_factory=list)
    """What was left out or assumed when the table was read."""
    results: list[Response] = Field(default_factory=list)
    """`results[i]` answers row `offset + i`. While the batch runs, a page stops at a gap."""
    offset: int = 0
    next_offset: int | None = None
    progress: Progress | None = None
    tally: Tally = Field(default_factory=Tally)
    estimate: Estimate | None = None


class TemporalInfo(Record):
    address: str
    namespace: str
    ui_url: str | None


class Health(Record):
    status: Literal["ok"] = "ok"
    version: str
    llm_provider: str
    llm_model: str | None = None
    mock_mode: bool = False
    temporal: TemporalInfo
    warnings: list[str] = Field(default_factory=list)


class Problem(Record):
    """The body of every error response."""

    detail: str
    """The cause and the remedy."""
    error_type: str
    """The name of the matching class in `fairsense.errors`."""
