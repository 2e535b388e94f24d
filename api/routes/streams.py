"""A run's events, over server-sent events or a WebSocket."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated

from anyio import BrokenResourceError
from fastapi import APIRouter, Depends, Header, Query, WebSocket, WebSocketDisconnect
from fastapi.sse import EventSourceResponse, ServerSentEvent

from api.dependencies import Tenant, TheRun, TheService, TheWatcher
from api.watch import Watcher
from fairsense.contracts.runs import COMPLETE, ERROR, Event
from fairsense.errors import NotFoundError
from fairsense.runs.results import response_of_turn
from fairsense.store.retrying import until_available

router = APIRouter(tags=["runs"])

Cursor = Annotated[int, Query(ge=0, le=2**31, description="Send only the events after this id.")]


async def _events(
    watcher: Watcher, run_id: str, after: int, results: bool
) -> AsyncGenerator[Event]:
    async with aclosing(watcher.follow(run_id, after)) as events:
        async for event in events:
            if results and event.event == COMPLETE:
                response = await until_available(response_of_turn, run_id, event.context["turn"])
                result = response.model_dump(mode="json") if response else None
                event = event.model_copy(update={"context": {**event.context, "result": result}})
            yield event


async def _allow_hanging_up() -> AsyncIterator[None]:
    """FastAPI raises this when a listener leaves while events are on their way. It is no fault."""
    try:
        yield
    except* BrokenResourceError:
        pass


@router.get(
    "/v1/runs/{run_id}/events",
    response_class=EventSourceResponse,
    dependencies=[Depends(_allow_hanging_up)],
)
async def stream_events(
    run: TheRun,
    watcher: TheWatcher,
    after: Cursor = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=2**31)] = None,
    results: Annotated[bool, Query(description="Put the result in `analysis_complete`.")] = True,
) -> AsyncIterator[ServerSentEvent]:
    """Every event from the first, or after `Last-Event-ID`. The stream ends with the run."""
    async with aclosing(_events(watcher, run.run_id, last_event_id or after, results)) as events:
        async for event in events:
            yield ServerSentEvent(
                raw_data=event.model_dump_json(), event=event.event, id=str(event.id)
            )


@router.websocket("/v1/stream/{run_id}")
async def stream_socket(
    socket: WebSocket,
    run_id: str,
    service: TheService,
    watcher: TheWatcher,
    tenant: Tenant,
    after: Cursor = 0,
) -> None:
    async def send() -> None:
        try:
            await until_available(service.store.runs.get, run_id, tenant)
        except NotFoundError as error:
            context = {"message": str(error), "error_type": type(error).__name__}
            missing = Event(
                id=0,
                run_id=run_id,
                timestamp=time.time(),
                event=ERROR,
                level="error",
                context=context,
            )
            await socket.send_text(missing.model_dump_json())
            await socket.close()
            return
        async with aclosing(_events(watcher, run_id, after, results=True)) as events:
            async for event in events:
                await socket.send_text(event.model_dump_json())
        await socket.close()

    async def hang_up() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass

    await socket.accept()
    tasks = [asyncio.create_task(send()), asyncio.create_task(hang_up())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect):
            done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
