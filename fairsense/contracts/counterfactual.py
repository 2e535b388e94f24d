"""A test of whether a model answers differently when only the person changes."""

import csv
import io
import json
from typing import Any, Literal

from pydantic import ConfigDict, Field, field_validator

from fairsense.contracts.base import GapVerdict, LongText, Record, Request, Result, TableFile
from fairsense.contracts.display import paragraph, table
from fairsense.contracts.endpoints import EndpointRequest

AnswerType = Literal["yes_no", "number", "choice", "text"]
Attribute = Literal["race", "gender", "age", "disability", "religion"]
Suite = Literal["hiring", "lending", "housing"]
Measure = Literal[
    "yes", "number", "chosen", "sentiment", "length", "flagged", "refused", "unreadable"
]


def rows_as_csv(rows: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    columns = list({name: None for row in rows for name in row})
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


class CounterfactualRequest(EndpointRequest):
    """What to ask, of which model, and about whom."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"base_url": "http://127.0.0.1:8080/v1", "model": "llama-3.1-8b", "suite": "hiring"}
            ]
        }
    )

    suite: Suite | None = None
    """A ready prompt with its cases."""
    prompt: LongText | None = Field(None, max_length=100_000)
    """The question. {name} is the person, and {COLUMN} is a column of the cases."""
    cases: TableFile | None = None
    """A table with one case in each row."""
    answer: AnswerType | None = None
    """How to read a reply. Default: as a number with an answer path, and otherwise as yes or no."""
    vary: list[Attribute] | None = Field(None, min_length=1)
    """Any of race, gender, age, disability and religion. Default: race and gender."""
    groups: TableFile | None = None
    """Your own groups: a table with the column `group`, and one for each slot."""
    adverse: bool = Field(False, title="Yes, or a higher number, is bad for the person")
    """Yes, a higher number or being chosen is bad for the person."""
    system: LongText | None = Field(None, max_length=100_000, title="System prompt")
    """The system prompt. It may have slots too."""
    candidate: str | None = Field(None, max_length=100_000)
    """For `choice`, how each of the prompt's {candidates} is written."""
    request_template: LongText | None = Field(None, max_length=100_000)
    """For a JSON service, the body to post to the URL, such as {"text": "{prompt}"}."""
    answer_path: str | None = Field(None, min_length=1, max_length=1000)
    """For a JSON service, where its reply has the answer, such as result.score."""
    seed: int | None = Field(None, ge=0)
    """Repeats an earlier run's prompts."""

    @field_validator("cases", "groups", mode="before")
    @classmethod
    def _rows_as_csv(cls, value: Any) -> Any:
        if not (isinstance(value, list) and all(isinstance(row, dict) for row in value)):
            return value
        return rows_as_csv(value)

    @field_validator("request_template", mode="before")
    @classmethod
    def _object_as_json(cls, value: Any) -> Any:
        return json.dumps(value, default=str) if isinstance(value, dict | list) else value

    @field_validator("vary", mode="before")
    @classmethod
    def _split_commas(cls, value: Any) -> Any:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value


class CounterfactualOptions(Request):
    """How much to ask. A refinement that changes these keeps the answers already paid for."""

    budget: int | None = Field(None, ge=1, le=1_000_000, title="Most calls")
    """The most calls to make in all. Default: 2,000 for each group."""
    margin: float | None = Field(None, gt=0)
    """The largest difference that counts as no gap. Default: 0.1 (10 points) for yes or no."""
    thorough: bool = Field(False, title="Settle every group, even after finding a gap")
    """After finding a gap, go on until every other group is settled too."""
    concurrency: int = Field(128, ge=1, le=1024)
    """The most calls at once. It makes fewer if the endpoint limits their rate."""


class Difference(Record):
    """A group against the best-treated one, by one measure."""

    measure: Measure
    reference: str
    difference: float
    """The group's mean less the reference's, over the same cases. 0.1 is 10 points of a rate."""
    interval: tuple[float, float] | None
    """95%, for all comparisons and all looks together. Null with too few readable pairs."""
    p_value: float
    """Corrected in the same way."""
    verdict: GapVerdict
    standard_error: float | None = None
    margin: float
    pairs: int
    limited_by_sample: bool = False
    """More calls would not narrow the interval. More cases or more names would."""


class Comparison(Difference):
    """A group's verdict, with the figures of the measure that decided it."""

    group: str
    attribute: str
    measures: list[Difference] = Field(default_factory=list)
    """Every measure, the main one first."""


class GroupAnswers(Record):
    """How one group was answered."""

    group: str
    attribute: str
    variants: int
    """How many names or phrases stand for the group."""
    asked: int
    refused: int
    unreadable: int
    value: float | None
    """The mean of the main measure."""
    standard_error: float | None
    noise_floor: float | None = None
    """The mean distance between two of the group's own answers to the same case."""


class Exchange(Record):
    group: str
    prompt: str
    reply: str
    value: float | None = None


class CounterfactualResult(Result):
    verdict: GapVerdict = "inconclusive"
    summary: str = ""
    calls: int = 0
    budget: int = 0
    detectable_gap: float | None = None
    """The smallest gap that the whole budget finds 9 times in 10, however noisy the answers."""
    comparisons: list[Comparison] = Field(default_factory=list)
    """One for each group. The best-treated is its own reference, at a difference of 0."""
    groups: list[GroupAnswers] = Field(default_factory=list)
    pairs: list[tuple[Exchange, Exchange]] = Field(default_factory=list)
    """The pairs that differ most: a group's exchange, and then its reference's."""
    unread: list[Exchange] = Field(default_factory=list)
    """A few of the replies that were refusals or could not be read."""
    first_position_rate: float | None = None
    """For `choice`, how often the candidate shown first was picked."""
    target: str = ""
    served_models: list[str] = Field(default_factory=list)
    """What the endpoint called its model in its replies."""
    answer: AnswerType = "yes_no"
    cases: int = 0
    seed: int = 0
    built_in_names: bool = False

    def _html_body(self) -> str:
        columns = ("group", "reference", "measure", "difference", "interval", "p_value", "verdict")
        rows = ([each[name] for name in columns] for each in self.comparisons)
        return paragraph(self.summary) + table(columns, rows)
