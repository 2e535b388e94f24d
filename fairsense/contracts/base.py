"""Base classes for requests and results."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError, model_validator

from fairsense.contracts.display import paragraph, table
from fairsense.errors import InputError

Severity = Literal["low", "medium", "high"]
SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high")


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
    def checked(cls, data: Mapping[str, Any] | str) -> Self:
        """Validate a mapping or JSON text, raising `InputError` with a one-line message."""
        try:
            return (
                cls.model_validate_json(data) if isinstance(data, str) else cls.model_validate(data)
            )
        except ValidationError as error:
            whole = (cls.__name__.lower(),)
            problems = [{**each, "loc": each["loc"] or whole} for each in error.errors()]
            raise InputError(describe_problems(problems)) from None

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_names(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.keys() <= cls.model_fields.keys():
            return data
        known = list(cls.model_fields)
        for field in cls.model_fields.values():
            if isinstance(field.validation_alias, AliasChoices):
                known += map(str, field.validation_alias.choices)
        for name in data:
            if name not in known:
                nearest = difflib.get_close_matches(str(name), known, n=1, cutoff=0)[0]
                raise ValueError(f"unknown name {name!r}; did you mean {nearest!r}?")
        return data


class Record(BaseModel):
    """Output for a caller. Its fields can be read as attributes or as keys."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return getattr(self, name)

    def __contains__(self, name: str) -> bool:
        return name in type(self).model_fields or name in (self.model_extra or {})

    def get(self, name: str, default: Any = None) -> Any:
        return getattr(self, name) if name in self else default


class ResultMetadata(Record):
    """How a result was made."""

    run_id: str = ""
    workflow_id: str = ""
    """The kind of analysis."""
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
        body = "" if self.status == "failed" else self._html_body()
        return f'<div class="fairsense-result">{"".join(notices)}{body}</div>'

    def _html_body(self) -> str:
        return table(("Field", "Value"), (self.model_extra or {}).items())
