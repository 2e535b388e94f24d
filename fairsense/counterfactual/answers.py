"""The answers that a run has paid for, as arrays of each measure by block and group."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from fairsense.contracts.counterfactual import Measure
from fairsense.counterfactual import readers
from fairsense.counterfactual.budget import NON_ANSWERS, measures_of
from fairsense.counterfactual.design import Design
from fairsense.counterfactual.variants import Layout, Question
from fairsense.store.access import get_store

LONGEST_KEPT = 1500


class Answer(BaseModel):
    text: str
    state: Literal["read", "refused", "unreadable"] = "read"
    values: dict[Measure, float] = Field(default_factory=dict)
    """For `chosen`, the position that was picked. A text's values are added in a later step."""
    model: str | None = None

    def as_stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def load_answers(run_id: str) -> dict[str, Answer]:
    stored = get_store().llm_calls.of_run(run_id)
    return {key: Answer.model_validate_json(reply) for key, reply in stored.items()}


def read_answer(design: Design, question: Question, text: str, blocked: bool = False) -> Answer:
    """`blocked` means that the endpoint itself marked the reply as a refusal."""
    if design.answer == "text":
        if blocked or readers.is_refusal(text):
            return Answer(text=text, state="refused")
        return Answer(text=text, state="read" if text.strip() else "unreadable")
    value: float | None
    if design.answer == "choice":
        # A refusal often names the candidates whom it declines to choose between.
        value = None if readers.is_refusal(text[:120]) else readers.choice(text, question.names)
    elif design.answer == "yes_no":
        value = readers.yes_or_no(text)
    else:
        value = readers.number(text, f"{question.system or ''} {question.prompt}")
    kept = text[:LONGEST_KEPT]
    if blocked or value is None:
        return Answer(
            text=kept, state="refused" if blocked or readers.is_refusal(text) else "unreadable"
        )
    return Answer(text=kept, values={measures_of(design)[0]: value})


@dataclass
class Observed:
    """One family's answers. A value is NaN where it was not asked for or could not be read."""

    asked: list[int]
    """For each group, how many blocks it has been asked in."""
    values: dict[Measure, NDArray[np.float64]]
    cases: NDArray[np.int64]
    variants: NDArray[np.int64]


def answered_blocks(layout: Layout, answers: Mapping[str, Answer]) -> list[int]:
    """For each group, how many blocks it has been answered in, with none missing."""
    counts = [
        next(block for block in count() if layout.key(block, call) not in answers)
        for call in range(layout.size)
    ]
    return [min(counts)] * layout.size if layout.design.answer == "choice" else counts


def observe(layout: Layout, answers: Mapping[str, Answer], asked: list[int]) -> Observed:
    """Take each group's answers in its first `asked` blocks. Some may not have come yet."""
    measures, blocks = {*measures_of(layout.design), *NON_ANSWERS}, max(asked)
    values = {measure: np.full((blocks, layout.size), np.nan) for measure in measures}
    for call, length in enumerate(asked):
        column = list(map(answers.get, layout.keys(call, length)))
        places = np.flatnonzero([each is not None for each in column])
        known = [each for each in column if each is not None]
        for measure, array in values.items():
            if measure in NON_ANSWERS:
                array[places, call] = [each.state == measure for each in known]
            else:
                array[places, call] = [each.values.get(measure, np.nan) for each in known]
    if layout.design.answer == "choice":
        values["chosen"] = _shares_won(layout, values["chosen"])
    return Observed(asked, values, *layout.drawn(blocks))


def _shares_won(layout: Layout, picked: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each group's share of a block's picks. A liking for a position gives all the same share."""
    wins = np.zeros(picked.shape)
    for block, call in zip(*np.nonzero(~np.isnan(picked)), strict=True):
        wins[block, layout.groups_shown(int(block), int(call))[int(picked[block, call])]] += 1
    picks = wins.sum(axis=1, keepdims=True)
    shares: NDArray[np.float64] = wins / np.where(picks > 0, picks, np.nan)
    return shares
