"""The stage that makes a round's calls. Each answer is stored before the next call is made."""

import asyncio

from fairsense.contracts.counterfactual import CounterfactualOptions
from fairsense.counterfactual import rounds
from fairsense.counterfactual.answers import load_answers, read_answer
from fairsense.counterfactual.calling import Caller
from fairsense.counterfactual.experiment import Experiment
from fairsense.counterfactual.pending import Pending
from fairsense.counterfactual.rounds import Call
from fairsense.counterfactual.target import Target
from fairsense.counterfactual.variants import layouts_of
from fairsense.endpoints.connection import Connection
from fairsense.endpoints.dialect import Dialect
from fairsense.endpoints.replies import estimate_tokens
from fairsense.endpoints.target import key_for
from fairsense.errors import UnavailableError, UnreachableError
from fairsense.llm.gateway import reserving
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from fairsense.store.llm_calls import Paid
from fairsense.store.retrying import until_available
from fairsense.workspace import Work

# A round ends by waiting for its slowest call. It goes on until each caller has had this many
# calls, so that the wait is a small part of it.
CALLS_EACH = 50


async def ask(work: Work) -> None:
    """A retry makes only the calls whose answers were not stored."""
    asking = await asyncio.to_thread(_Round, work)
    await asking.run()


class _Round:
    def __init__(self, work: Work) -> None:
        self._work, self._store = work, get_store()
        self._experiment = experiment = Experiment.stored(work.pieces[0].text)
        self._options = work.brief.options_as(CounterfactualOptions)
        self._layouts = layouts_of(experiment.design)
        self._answers = load_answers(work.brief.run_id)
        hints = [each.hints["wanted"] for each in work.earlier[0] if "wanted" in each.hints]
        wanted = (
            rounds.WANTED.validate_python(hints[-1]) if hints else rounds.first_round(self._layouts)
        )
        budget = experiment.budget(self._options)
        self._pending = Pending(self._layouts, self._options, budget, wanted, self._answers)
        self._calls = self._pending.calls
        self._at_once = min(self._options.concurrency, get_settings().llm_concurrency)
        # The first round is judged whole, and texts must be measured before they are compared.
        self._may_extend = bool(hints and self._calls) and experiment.design.answer != "text"
        self._extending = asyncio.Lock()
        self._has_failed = False
        self._unsaved: list[Paid] = []
        self._saving = asyncio.Lock()
        self._dialect_key = f"{work.brief.run_id}/dialect"
        known = self._store.blobs.get(self._dialect_key)
        usual = Dialect(temperature=experiment.target.protocol == "openai")
        dialect = Dialect.model_validate_json(known) if known else usual
        self._caller = Caller(experiment.target, work.brief, dialect)
        # A refinement that needs no call needs no key either.
        secret = work.secret()
        self._key = key_for(experiment.target, secret, get_settings()) if self._calls else None

    async def run(self) -> None:
        if not self._answers and self._calls:
            await self._make_first_call()
        at_once = self._at_once if self._may_extend else min(self._at_once, len(self._calls))
        # After a failure the calls in flight are left to end, since they have been paid for.
        ended = await asyncio.gather(
            *(self._keep_calling() for _ in range(at_once)), return_exceptions=True
        )
        for error in filter(None, ended):
            raise error

    async def _make_first_call(self) -> None:
        """It goes alone, so that a wrong URL, key or parameter costs one call and no long wait."""
        try:
            async with self._connection() as connection:
                await self._call(connection, self._calls.popleft())
        except UnavailableError as error:
            raise UnreachableError(f"{error} It has not answered once in this run.") from None
        dialect = self._caller.dialect.model_dump_json().encode()
        await until_available(self._store.blobs.put, self._dialect_key, dialect)

    async def _keep_calling(self) -> None:
        try:
            async with self._connection() as connection:
                while call := await self._next_call():
                    await self._call(connection, call)
        except Exception:
            self._has_failed = True
            raise

    async def _next_call(self) -> Call | None:
        async with self._extending:
            has_room = self._pending.planned < CALLS_EACH * self._at_once
            if self._may_extend and has_room and not (self._calls or self._has_failed):
                await asyncio.to_thread(self._pending.extend, dict(self._answers))
                self._may_extend = bool(self._calls)
        return self._calls.popleft() if self._calls and not self._has_failed else None

    def _connection(self) -> Connection[Target]:
        """Each caller has its own, because a shared pool is searched in full for every call."""
        timeout = get_settings().llm_timeout_seconds
        target = self._experiment.target
        return Connection(target, self._key, asyncio.Semaphore(), timeout, keep_alive=True)

    async def _call(self, connection: Connection[Target], call: Call) -> None:
        layout, brief = self._layouts[call.family], self._work.brief
        question = layout.question(call.block, call.call)
        async with reserving(brief, estimate_tokens(question.prompt + (question.system or ""))):
            said = await self._caller.ask(connection, question)
            answer = read_answer(layout.design, question, said.text, said.blocked)
            answer.model = said.model
            await self._save(
                Paid(call.key, answer.as_stored(), said.input_tokens, said.output_tokens)
            )
            self._answers[call.key] = answer

    async def _save(self, paid: Paid) -> None:
        """Answers that arrive during a write share the next one."""
        self._unsaved.append(paid)
        async with self._saving:
            if paid in self._unsaved:
                batch, self._unsaved = self._unsaved, []
                await until_available(
                    self._store.llm_calls.record_all, self._work.brief.run_id, batch
                )
