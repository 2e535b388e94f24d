"""Plan and preflight: split a job's inputs into parts, and stop before money is wasted."""

from pydantic import BaseModel, Field

from fairsense.contracts.runs import Estimate
from fairsense.contracts.steps import Failure, Job, Plan, Planning
from fairsense.documents.limits import check_length
from fairsense.documents.model import Document
from fairsense.errors import InputError, LimitError
from fairsense.kinds import Brief, Piece, Split, kind_named
from fairsense.llm.gateway import check_provider, over_budget
from fairsense.llm.provider import check_configured
from fairsense.settings import get_settings
from fairsense.workspace import Part, Workspace

PACK_CHARACTERS = 40_000


class Planned(BaseModel):
    """What planning found out about each row. Later steps read it."""

    brief: Brief
    started_at: float
    parts: int = 0
    estimates: dict[int, Estimate] = Field(default_factory=dict)
    refused: dict[int, Failure] = Field(default_factory=dict)


def plan(planning: Planning) -> Plan:
    workspace = Workspace(planning.job)
    order = workspace.order()
    brief = order.brief.model_copy(update={"dismissed": []})
    planned = Planned(
        brief=brief, started_at=planning.started_at, refused=dict(planning.unreadable)
    )
    planned.refused |= {
        s.row: Failure(type="InputError", message=s.error) for s in order.subjects if s.error
    }
    documents = {
        s.row: workspace.document(s, brief) for s in order.subjects if s.row not in planned.refused
    }
    if unread := [row for row, document in documents.items() if document is None]:
        return Plan(unread=unread)

    splits = []
    for row, document in documents.items():
        assert document is not None
        try:
            split = _split(document, row, brief)
        except InputError as error:
            planned.refused[row] = Failure(type=type(error).__name__, message=str(error))
            continue
        splits.append(split)
        planned.estimates[row] = Estimate(
            documents=1,
            characters=len(document.text),
            parts=len(split.pieces),
            llm_calls=split.llm_calls,
            llm_tokens=split.llm_tokens,
            reason=f"{brief.reason} {split.reason}".strip(),
        )
    parts = _pack(splits)
    for number, pieces in enumerate(parts):
        workspace.save(f"part-{number}", Part(brief=brief, pieces=pieces))
    planned.parts = len(parts)
    workspace.save("sheet", planned)
    return _plan_for(brief, len(parts), splits)


def _split(document: Document, row: int, brief: Brief) -> Split:
    check_length(len(document.text))
    split = kind_named(brief.kind).plan(document, brief)
    if not split.pieces:
        raise InputError("There is nothing to analyse.")
    if split.llm_tokens > (limit := get_settings().max_llm_tokens):
        raise LimitError(
            f"The document needs about {split.llm_tokens:,} LLM tokens, more than the limit of "
            f"{limit:,}. Split it, or raise FAIRSENSE_MAX_LLM_TOKENS."
        )
    for piece in split.pieces:
        piece.row = row
    return split


def _pack(splits: list[Split]) -> list[list[Piece]]:
    parts: list[list[Piece]] = []
    room = size = 0
    for split in splits:
        for piece in split.pieces:
            if room == 0 or split.pack == 1 or size + len(piece.text) > PACK_CHARACTERS:
                parts.append([])
                room, size = split.pack, 0
            parts[-1].append(piece)
            room, size = room - 1, size + len(piece.text)
    return parts


def _plan_for(brief: Brief, parts: int, splits: list[Split]) -> Plan:
    settings, kind = get_settings(), kind_named(brief.kind)
    usual = settings.max_refinement_iterations if settings.enable_refinement else 0
    asked = [*(split.refinements for split in splits), brief.options.max_refinements, usual]
    plan = Plan(
        parts=parts,
        max_refinements=next(each for each in asked if each is not None),
        llm=kind.uses_llm(brief),
        critic=kind.uses_llm(brief) and settings.evaluator_enabled,
        dry_run=brief.options.dry_run,
        flags=sorted({flag for split in splits for flag in split.flags}),
        stages=[],
    )
    plan.stages = [stage.activity(brief.kind) for stage in kind.stages if stage.when(plan)]
    return plan


def preflight(job: Job) -> None:
    planned = Workspace(job).load("sheet", Planned)
    brief = planned.brief
    if not brief.batch:
        for failure in planned.refused.values():
            raise Workspace(job).error(failure)
    if brief.options.dry_run or not kind_named(brief.kind).uses_llm(brief):
        return
    check_provider(brief)
    check_configured()
    # Later turns may find most replies in the cache, so only the first is judged by estimate.
    budget = brief.options.max_tokens_total
    tokens = sum(estimate.llm_tokens for estimate in planned.estimates.values())
    if budget and tokens > budget and job.turn == 1 and not brief.batch:
        raise over_budget(budget)
