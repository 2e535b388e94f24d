"""What travels in workflow history: references, counts and scores, never the user's text.

Saved histories are replayed by later releases, so a field added here needs a default.
"""

from pydantic import BaseModel, Field


class Job(BaseModel):
    """One pass of the loop: over a single run's input, or over one window of a batch's rows."""

    run_id: str
    kind: str
    turn: int = 1
    """1 for the request itself, then one more for each refinement, review or retry."""
    window: int | None = None


class Failure(BaseModel):
    """Why a part, a row or a run failed."""

    type: str
    message: str
    stored: str | None = None
    """The blob that holds the full message, where that quotes the user's input."""


class RowRef(BaseModel):
    """One input of a job."""

    job: Job
    row: int


class Attempt(BaseModel):
    """One try at one part."""

    job: Job
    part: int
    number: int = 0
    hints: list[str] = Field(default_factory=list)
    """The blobs that hold the failed verdicts on earlier tries."""


class Score(BaseModel):
    """One evaluator's verdict on an attempt, without its words."""

    value: float
    passed: bool
    stored: str | None = None
    """The blob that holds a failed verdict."""
    refinable: bool = True
    """False when another try could not change the verdict."""


class Plan(BaseModel):
    """What the loop needs to know to run a job."""

    unread: list[int] = Field(default_factory=list)
    """Rows whose files must be read before they can be split."""
    parts: int = 0
    max_refinements: int = 0
    llm: bool = False
    critic: bool = False
    dry_run: bool = False
    flags: list[str] = Field(default_factory=list)
    """The kind's own choices, such as `summarise`."""


class Outcome(BaseModel):
    """How an attempt went."""

    attempt: Attempt
    scores: list[Score] = Field(default_factory=list)
    failure: Failure | None = None

    @property
    def passed(self) -> bool:
        return self.failure is None and all(score.passed for score in self.scores)

    @property
    def value(self) -> float:
        return min((score.value for score in self.scores), default=0)
