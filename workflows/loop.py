"""The loop, written once for every kind of analysis.

plan -> preflight -> execute -> evaluate -> decide -> finalize
                        ^------- refine -------'
"""

from itertools import chain

from temporalio import workflow
from temporalio.exceptions import ActivityError, ApplicationError, ChildWorkflowError

from activities import loop
from fairsense.contracts.steps import Assembly, Attempt, Failure, Group, Outcome, Planning, RowRef
from workflows.context import STOPPING, Context, error_of, failure_of, in_window
from workflows.registry import steps_for

INLINE_PARTS = 200
GROUP_PARTS, GROUPS_AT_ONCE = 50, 3
FILES_AT_ONCE = 2


async def run_loop(context: Context) -> None:
    """Take a job from its inputs to assembled results."""
    await _plan(context)
    _stage(context, "preflight")
    await context.call(loop.preflight, context.job, "Check input, provider and budget")

    plan = context.plan
    attempts = [Attempt(job=context.job, part=n) for n in range(0 if plan.dry_run else plan.parts)]
    iterations: list[list[Outcome]] = []
    while attempts:
        _stage(context, "execute", len(attempts), iteration=len(iterations) + 1)
        outcomes = await _attempt_all(context, attempts)
        iterations.append(outcomes)
        failed = [outcome for outcome in outcomes if not outcome.passed]
        _stage(context, "posthoc", score=min(o.value for o in outcomes), failed_parts=len(failed))
        again = not context.stopped and len(iterations) <= plan.max_refinements
        attempts = [_next_attempt(outcome) for outcome in failed if again and _can_refine(outcome)]
        _stage(context, "decide", decision="refine" if attempts else "finalize")
        if attempts:
            _stage(context, "refine", parts=len(attempts))

    if context.stopped and context.job.window is None:
        raise error_of(context.stopped)
    assembly = Assembly(job=context.job, iterations=iterations)
    await context.call(loop.assemble, assembly, "Keep each part's best iteration")
    if not plan.dry_run:
        await steps_for(context.job.kind).finish(context)
    _stage(context, "finalize")


def _stage(context: Context, stage: str, total: int | None = None, **facts: object) -> None:
    context.enter("evaluate" if stage == "posthoc" else stage, total)
    context.emit(f"orchestrator_{stage}_start", "info", **facts)


async def _plan(context: Context) -> None:
    _stage(context, "plan", kind=context.job.kind)
    planning = Planning(job=context.job, started_at=workflow.time())
    context.plan = await context.call(loop.plan, planning, "Split the input into parts")
    if not context.plan.unread:
        return

    async def read(row: int) -> None:
        try:
            await steps_for(context.job.kind).read(context, RowRef(job=context.job, row=row))
        except (ActivityError, ChildWorkflowError, ApplicationError) as error:
            planning.unreadable[row] = failure_of(error)

    context.enter("read")
    await in_window(read, context.plan.unread, FILES_AT_ONCE)
    context.plan = await context.call(loop.plan, planning, "Split what was read into parts")


def _can_refine(outcome: Outcome) -> bool:
    return not outcome.failure and any(not s.passed and s.refinable for s in outcome.scores)


def _next_attempt(outcome: Outcome) -> Attempt:
    last = outcome.attempt
    hints = [*last.hints, *(score.stored for score in outcome.scores if score.stored)]
    return last.model_copy(update={"number": last.number + 1, "hints": hints})


async def _attempt(context: Context, attempt: Attempt) -> Outcome:
    """Execute one part and evaluate it straight away, while the others are still running."""
    outcome = Outcome(attempt=attempt, failure=context.stopped)
    if not context.stopped:
        steps = steps_for(context.job.kind)
        try:
            await steps.execute(context, attempt)
            outcome.scores = await steps.evaluate(context, attempt)
        except (ActivityError, ChildWorkflowError, ApplicationError) as error:
            outcome.failure = failure_of(error)
            _heed(context, outcome.failure)
    context.advance()
    return outcome


def _heed(context: Context, failure: Failure | None) -> None:
    # Calls in flight are left to end: they have been paid for.
    if failure and failure.type in STOPPING:
        context.stopped = context.stopped or failure


async def _attempt_all(context: Context, attempts: list[Attempt]) -> list[Outcome]:
    if len(attempts) <= INLINE_PARTS:
        # A batch takes less at once, so that single requests find free workers.
        single = context.job.window is None
        window = (64 if single else 16) if context.plan.llm else (3 if single else 2)
        return await in_window(lambda attempt: _attempt(context, attempt), attempts, window)

    async def in_child(first: int) -> list[Outcome]:
        group = attempts[first : first + GROUP_PARTS]
        if context.stopped:
            return [Outcome(attempt=attempt, failure=context.stopped) for attempt in group]
        outcomes = await workflow.execute_child_workflow(
            Parts.run,
            Group(plan=context.plan, attempts=group),
            id=context.child_id(f"parts-{group[0].number}-{first}"),
            static_summary=f"{len(group)} parts, from {context.name_of(group[0])}",
        )
        for outcome in outcomes:
            _heed(context, outcome.failure)
        context.advance(len(group))
        return outcomes

    context.announce("analyze")
    starts = range(0, len(attempts), GROUP_PARTS)
    return list(
        chain(*await in_window(in_child, starts, GROUPS_AT_ONCE if context.plan.llm else 1))
    )


@workflow.defn(name="fairsense.Parts")
class Parts:
    """A group of a long document's parts."""

    @workflow.run
    async def run(self, group: Group) -> list[Outcome]:
        context = Context(group.attempts[0].job)
        context.plan = group.plan
        return await _attempt_all(context, group.attempts)
