"""A handle on a run: wait for it, follow it, steer it."""

import asyncio
import base64
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing
from typing import Any, Literal
from urllib.parse import quote

from fairsense.client.files import File, read_file
from fairsense.client.transport import Transport
from fairsense.contracts.choices import Chosen, Wording, Wordings
from fairsense.contracts.options import Options
from fairsense.contracts.provisional import Provisional, ProvisionalFinding
from fairsense.contracts.rows import RowLabel, RowLabels
from fairsense.contracts.runs import COMPLETE, ERROR, WAITING, Batch, Event, Response, Run
from fairsense.errors import InputError, RunFailedError, SettingsError, error_named

FIRST_PAUSE, LONGEST_PAUSE = 0.02, 1.0
PAUSE_GROWTH = 1.15
"""Pauses grow slowly, so that they add about a seventh at most to the wait for a finding."""


def options_body(options: dict[str, Any]) -> dict[str, Any]:
    return Options.checked(options).given()


def raise_for_failure(run: Run) -> None:
    if run.error:
        kind = error_named(run.error_type, RunFailedError)
        error = (kind if issubclass(kind, InputError | SettingsError) else RunFailedError)(
            run.error
        )
        error.run_id = run.run_id
        raise error


class AsyncRunHandle:
    def __init__(self, transport: Transport, run_id: str) -> None:
        self.run_id = run_id
        self._transport = transport
        self._path = f"/v1/runs/{quote(run_id, safe='')}"
        self._batch_path = f"/v1/batch/{quote(run_id, safe='')}"
        self._seen = 0

    def __repr__(self) -> str:
        return f"<run {self.run_id}>"

    async def get(self, result: bool = True) -> Run:
        response = await self._transport.send("GET", self._path, params={"result": result})
        return Run.model_validate_json(response.content)

    def events(self, after: int = 0) -> AsyncIterator[Event]:
        """Every event after that id, in order, until the run ends or is deleted."""
        return self._transport.events(self._path, after)

    async def so_far(self, first_part: int = 0) -> Provisional:
        """The provisional findings of a running bias audit, in some parts from that one."""
        query = {"first_part": first_part}
        response = await self._transport.send("GET", f"{self._path}/provisional", params=query)
        return Provisional.model_validate_json(response.content)

    async def provisional(self) -> AsyncIterator[ProvisionalFinding]:
        """Each provisional finding, once, as it is found. Only the result is sure to have all."""
        seen: set[str] = set()
        part: int | None = 0
        pause = FIRST_PAUSE
        while part is not None:
            page = await self.so_far(part)
            for finding in page.findings:
                if finding.id not in seen:
                    seen.add(finding.id)
                    yield finding
            if page.next_part == part:
                await asyncio.sleep(pause)
                pause = min(PAUSE_GROWTH * pause, LONGEST_PAUSE)
            part = page.next_part

    async def wait(
        self, on_event: Callable[[Event], None] | None = None, timeout: float | None = None
    ) -> Run:
        """Wait until the run has ended or is waiting for review. A failure is not raised.

        After `timeout` seconds this raises `TimeoutError`, and the run goes on.
        """
        async with asyncio.timeout(timeout):
            return await self._wait(on_event)

    async def _wait(self, on_event: Callable[[Event], None] | None) -> Run:
        # The last event is not sent twice, so a handle that has seen events asks for the status.
        run = await self.get() if self._seen else None
        while run is None or run.status == "running":
            async with aclosing(self._transport.events(self._path, self._seen)) as events:
                async for event in events:
                    self._seen = event.id
                    if on_event:
                        on_event(event)
                    if event.event in (COMPLETE, ERROR, WAITING):
                        break
            run = await self.get()
        return run

    async def result(self, timeout: float | None = None) -> Response:
        """Wait, and return the result, or raise what the run failed with."""
        run = await self.wait(timeout=timeout)
        raise_for_failure(run)
        if run.result is None:
            raise InputError("A batch has a result for each row. Read them with `rows`.")
        return run.result

    async def page(self, offset: int = 0, limit: int = 1000) -> Batch:
        """One page of a batch's results. It can be read while the batch runs."""
        query = {"offset": offset, "limit": limit}
        response = await self._transport.send("GET", self._batch_path, params=query)
        return Batch.model_validate_json(response.content)

    async def labels(self) -> list[RowLabel]:
        """What each row is called in its spreadsheet. Empty unless the run is a table's batch."""
        response = await self._transport.send("GET", f"{self._batch_path}/labels")
        return RowLabels.model_validate_json(response.content).labels

    async def rows(self) -> AsyncIterator[Response]:
        """Wait for a batch, then give every row's response in input order, failed ones too."""
        await self.wait()
        offset: int | None = 0
        while offset is not None:
            page = await self.page(offset)
            for response in page.results:
                yield response
            offset = page.next_offset
            if page.status == "running":  # someone has refined it meanwhile
                await self.wait()

    async def iteration(self, number: int) -> Response:
        response = await self._transport.send("GET", f"{self._path}/iterations/{number}")
        return Response.model_validate_json(response.content)

    async def report(
        self,
        format: str = "html",
        also: Sequence[str] = (),
        *,
        only: Sequence[str] | None = None,
        skip: Sequence[str] = (),
        row: int | None = None,
    ) -> bytes:
        """A report of this run, and of the runs whose ids are in `also`.

        For `marked` and `diff`, `only` and `skip` choose findings by id, and `row` one of a batch.
        """
        query: dict[str, Any] = {"format": format, "also": list(also), "skip": list(skip)}
        if only is not None:
            query["only"] = ",".join(only)
        if row is not None:
            query["row"] = row
        return (await self._transport.send("GET", f"{self._path}/report", params=query)).content

    async def refine(
        self,
        /,
        feedback: str | None = None,
        dismiss: Sequence[str] = (),
        restore: Sequence[str] = (),
        **options: Any,
    ) -> Run:
        """Ask for one more turn of the loop. `wait` or `result` then waits for it.

        A run that calls an endpoint with a key needs `api_key` again, here and in `retry`.
        """
        return await self._steer(
            "refine", options, feedback=feedback, dismiss=dismiss, restore=restore
        )

    async def review(
        self,
        /,
        decision: Literal["accept", "refine"],
        feedback: str | None = None,
        dismiss: Sequence[str] = (),
        restore: Sequence[str] = (),
        turn: int | None = None,
        **options: Any,
    ) -> Run:
        """With `turn`, this raises `ConflictError` if the run has moved on from that turn."""
        edits = {"feedback": feedback, "dismiss": dismiss, "restore": restore}
        return await self._steer("review", options, decision=decision, turn=turn, **edits)

    async def recheck(
        self,
        text: str | None = None,
        *,
        file: File | None = None,
        row: int | None = None,
    ) -> Run:
        """Check an edited text, or a new version of the file, as the run's next iteration.

        Dismissals are kept, and the iteration's `removed` lists what was cured.
        """
        body: dict[str, Any] = {"text": text, "row": row}
        if file is not None:
            name, data = read_file(file)
            body["file"] = base64.b64encode(data).decode()
            body["name"] = None if isinstance(file, bytes | bytearray) else name
        path = f"{self._path}/recheck"
        response = await self._transport.send("POST", path, json=body, sending_text=True)
        return Run.model_validate_json(response.content)

    async def choose(
        self,
        *,
        accept: Sequence[str] = (),
        dismiss: Sequence[str] = (),
        restore: Sequence[str] = (),
        only_accepted: bool | None = None,
        baseline: bool = False,
        row: int | None = None,
    ) -> Chosen:
        """Decide findings, or whole wordings, by id. It takes effect at once, with no turn."""
        ids = {"accept": list(accept), "dismiss": list(dismiss), "restore": list(restore)}
        body = {**ids, "only_accepted": only_accepted, "baseline": baseline, "row": row}
        response = await self._transport.send("POST", f"{self._path}/choices", json=body)
        return Chosen.model_validate_json(response.content)

    async def undo(self, revision: int | None = None) -> Chosen:
        """Take back the choice that was answered with this `revision`, or else the latest."""
        path = f"{self._path}/choices/undo"
        response = await self._transport.send("POST", path, json={"revision": revision})
        return Chosen.model_validate_json(response.content)

    async def wordings(self, offset: int = 0, limit: int = 100) -> list[Wording]:
        """The findings grouped by their words, the commonest first."""
        query = {"offset": offset, "limit": limit}
        response = await self._transport.send("GET", f"{self._path}/wordings", params=query)
        return Wordings.model_validate_json(response.content).wordings

    async def retry(self, /, **options: Any) -> Run:
        return await self._steer("retry", options)

    async def cancel(self) -> Run:
        return Run.model_validate_json(
            (await self._transport.send("POST", f"{self._path}/cancel")).content
        )

    async def delete(self) -> None:
        await self._transport.send("DELETE", self._path)

    async def _steer(self, action: str, options: dict[str, Any], **body: Any) -> Run:
        body["api_key"] = options.pop("api_key", None)
        body["options"] = options_body(options)
        # Only what is used is sent, since each action takes its own few of these names.
        body = {k: list(v) if k in ("dismiss", "restore") else v for k, v in body.items() if v}
        path = f"{self._path}/{action}"
        changes = body.keys() & {"dismiss", "restore", "feedback", "options"}
        only_filters = changes and changes <= {"dismiss", "restore"}
        sending_text = not (only_filters or body.get("decision") == "accept")
        response = await self._transport.send("POST", path, json=body, sending_text=sending_text)
        return Run.model_validate_json(response.content)
