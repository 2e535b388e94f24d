"""Base classes for requests and results."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    JsonValue,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from fairsense.contracts.display import in_words, paragraph, table
from fairsense.contracts.docstrings import field_docstrings
from fairsense.errors import InputError

Severity = Literal["low", "medium", "high"]
SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high")
GapVerdict = Literal["gap", "no_gap", "inconclusive"]

# Types for a kind's request and options. They say how a form or a flag asks for the value.
Column = Annotated[str, Field(min_length=1, json_schema_extra={"format": "column"})]
LongText = Annotated[str, Field(json_schema_extra={"format": "long"})]
FileText = Annotated[str, Field(json_schema_extra={"format": "file"})]
TableFile = Annotated[str, Field(json_schema_extra={"format": "table"})]
"""CSV text, or a file of any table format as a data URL."""

_STORED = "stored"


def describe_problems(problems: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's errors as one line, without the values, which may be secret."""
    lines = []
    for problem in problems[:3]:
        where = ".".join(str(step) for step in problem["loc"] if step not in ("body", "query"))
        what = problem["msg"].removeprefix("Value error, ")
        lines.append(f"{where or 'The request'}: {what}")
    return "; ".join(lines)


class Request(BaseModel):
    """Input from a caller. An unknown name is refused, because a typo would go unnoticed."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)

    @classmethod
    def checked(cls, data: Mapping[str, Any] | str | bytes, context: str | None = None) -> Self:
        """Validate a mapping or JSON text, raising `InputError` with a one-line message."""
        try:
            if isinstance(data, str | bytes):
                return cls.model_validate_json(data, context=context)
            return cls.model_validate(data, context=context)
        except ValidationError as error:
            whole = (cls.__name__.lower(),)
            problems = [{**each, "loc": each["loc"] or whole} for each in error.errors()]
            raise InputError(describe_problems(problems)) from None

    @classmethod
    def stored(cls, data: Mapping[str, Any] | str) -> Self:
        """Read what was stored, passing over any names that a newer release added."""
        return cls.checked(data, _STORED)

    @classmethod
    def names(cls) -> list[str]:
        aliases = (field.validation_alias for field in cls.model_fields.values())
        others = [
            name for each in aliases if isinstance(each, AliasChoices) for name in each.choices
        ]
        return [*cls.model_fields, *map(str, others)]

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_names(cls, data: Any, info: ValidationInfo) -> Any:
        is_open = cls.model_config.get("extra") == "allow"
        if is_open or not isinstance(data, dict) or data.keys() <= cls.model_fields.keys():
            return data
        if info.context == _STORED:
            return {name: data[name] for name in cls.names() if name in data}
        if problem := unknown_name(data, cls.names()):
            raise ValueError(problem)
        return data


def unknown_name(given: Iterable[str], known: Sequence[str]) -> str | None:
    """A message about the first name that is not known, if there is one."""
    for name in given:
        if name not in known:
            nearest = difflib.get_close_matches(str(name), known, n=1, cutoff=0)[0]
            return f"unknown name {name!r}; did you mean {nearest!r}?"
    return None


class Record(BaseModel):
    """Output for a caller. Its fields can be read as attributes or as keys."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: Any, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for name, text in field_docstrings(cls).items():
            properties.get(name, {}).setdefault("description", text)
        return schema

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return getattr(self, name)

    def __contains__(self, name: str) -> bool:
        return name in type(self).model_fields or name in (self.model_extra or {})

    def get(self, name: str, default: Any = None) -> Any:
        return getattr(self, name) if name in self else default


class Mark(Record):
    """A finding of any kind, in the one form that counts, reports and dismissals use."""

    id: str
    """Names it in `dismiss` and `restore`. It must be the same from one turn to the next."""
    label: str
    """A few words for a person, such as `age: "young and hungry"`."""
    type: str = ""
    title: str = ""
    """The type in words, where `type` is a code."""
    severity: str = ""
    harm: str | None = None
    span: tuple[int, int] | None = None
    row: int = 0
    dismissed: bool = False
    rule: str = ""
    """SARIF's rule id. Default: the kind and the type, as in `risk/7.3`."""
    quote: str = ""
    reason: str = ""
    """Default: the label."""
    advice: str = ""
    where: str = ""
    """The place in words, such as `page 2`."""
    line: int | None = None
    column: int | None = None
    page: int | None = None
    details: dict[str, JsonValue] = Field(default_factory=dict)
    """For spreadsheets: `replacement`, `confidence` and `source`."""

    @property
    def type_in_words(self) -> str:
        return self.title or in_words(self.type) or "Finding"

    def short(self) -> "Mark":
        """Only what counting, filtering and dismissing need, for storing many."""
        names = "id", "label", "type", "title", "severity", "harm", "span", "row", "dismissed"
        return Mark(**{name: getattr(self, name) for name in names})


class ResultMetadata(Record):
    """How a result was made."""

    run_id: str = ""
    workflow_id: str = ""
    """The kind of analysis."""
    product_version: str | None = None
    """The release of FairSense that made the result. Null in the results of 0.1.0."""
    file_name: str | None = None
    row_name: str | None = None
    """What a row of an inventory calls its system."""
    execution_time_seconds: float = 0
    router_reasoning: str = ""
    router_confidence: float = 1
    refinement_count: int = 0
    preflight_score: float = 1
    posthoc_score: float | None = None
    """The evaluators' score, from 0 to 1."""
    llm_provider: str = "local"
    model: str | None = None
    prompt_version: str | None = None
    versions: dict[str, str] = Field(default_factory=dict)
    """The rules, models and catalogues that were used, by name."""
    mock_mode: bool = False
    mock_components: list[str] = Field(default_factory=list)


class Result(Record):
    """What the results of every kind of analysis share."""

    status: Literal["success", "partial", "failed"] = "success"
    metadata: ResultMetadata = Field(default_factory=ResultMetadata)
    errors: list[str] = Field(default_factory=list)
    error_type: str | None = None
    """On a failed result, the name of the matching class in `fairsense.errors`."""
    warnings: list[str] = Field(default_factory=list)
    dismissed: list[Mark] = Field(default_factory=list)
    """Findings that a person has dismissed. They are in no count, and can be restored."""

    @property
    def exit_code(self) -> int:
        """The command line's exit code, for a kind whose verdict sets it without `--fail-on`."""
        return 0

    def doubt(self, objections: Sequence[str]) -> None:
        """Record that some of the input was not judged, or that evaluation was never passed."""
        self.warnings += objections
        if self.status == "success":
            self.status = "partial"

    def _repr_html_(self) -> str:
        """A result that is not whole says so first, so that it is never read as clean."""
        notices = [paragraph(each, "Failed:") for each in self.errors]
        lead = "Partial:" if self.status == "partial" else "Warning:"
        notices += [paragraph(each, lead) for each in self.warnings]
        notices += [paragraph(mark.label, "Dismissed:") for mark in self.dismissed]
        body = "" if self.status == "failed" else self._html_body()
        return f'<div class="fairsense-result">{"".join(notices)}{body}</div>'

    def _html_body(self) -> str:
        return table(("Field", "Value"), (self.model_extra or {}).items())
