"""The asynchronous client. The blocking one and the command line are built on it."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from fairsense.client.counterfactual import counterfactual_request
from fairsense.client.files import File, read_file
from fairsense.client.frames import DataFrame, as_file
from fairsense.client.results import (
    BiasResult,
    CounterfactualResult,
    DecisionsResult,
    RiskResult,
    answer,
)
from fairsense.client.runs import AsyncRunHandle, options_body
from fairsense.client.schedules import AsyncScheduleHandle
from fairsense.client.transport import Transport
from fairsense.contracts.base import Request
from fairsense.contracts.decisions import DecisionsOptions
from fairsense.contracts.runs import Health, Item, RunList, RunStatus
from fairsense.contracts.schedules import Schedule, ScheduleList, ScheduleRequest
from fairsense.contracts.verify import Verification, VerifyRequest
from fairsense.errors import InputError


def _text(content: object) -> str:
    if not isinstance(content, str):
        raise InputError(f"Give text as a str, not a {type(content).__name__}.")
    return content


class AsyncFairSense:
    """A client of the service at `url` or FAIRSENSE_URL, or else of the local service.

    `patience` is how many seconds to keep trying while the service is down or busy.
    """

    def __init__(
        self, url: str | None = None, api_key: str | None = None, patience: float = 120
    ) -> None:
        self._transport = Transport(url, api_key, patience)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._transport.close()

    async def analyze_text(
        self, /, text: str, run_id: str | None = None, **options: Any
    ) -> BiasResult:
        """Audit text for bias. `run_id` is the caller's label, returned as `metadata.run_id`."""
        handle = await self.start(text, "bias_text", **options)
        return answer(BiasResult, await handle.result(), run_id)

    async def analyze_image(
        self, /, image: File, run_id: str | None = None, **options: Any
    ) -> BiasResult:
        """Audit a picture for bias."""
        handle = await self.start_file(image, "image", **options)
        return answer(BiasResult, await handle.result(), run_id)

    async def analyze_file(
        self, /, file: File, run_id: str | None = None, **options: Any
    ) -> BiasResult:
        """Audit a document or a picture for bias."""
        handle = await self.start_file(file, "bias_text", **options)
        return answer(BiasResult, await handle.result(), run_id)

    async def assess_risk(
        self, /, scenario: str, run_id: str | None = None, **options: Any
    ) -> RiskResult:
        """Find the risks of the AI system that `scenario` describes."""
        handle = await self.start(scenario, "risk", **options)
        return answer(RiskResult, await handle.result(), run_id)

    async def audit_decisions(
        self, /, table: File | DataFrame, run_id: str | None = None, **options: Any
    ) -> DecisionsResult:
        """Audit a file or a data frame for unequal outcomes. See `DecisionsOptions`."""
        if isinstance(table, DataFrame):
            table = as_file(table, DecisionsOptions.stored(options).columns)
        handle = await self.start_run("decisions", read_file(table), **options)
        return answer(DecisionsResult, await handle.result(), run_id)

    async def verify(
        self,
        /,
        base_url: str | None = None,
        model: str | None = None,
        api_key: str | None = None,
        protocol: str | None = None,
        **options: Any,
    ) -> Verification:
        """Check that an LLM endpoint is what it claims. Default: the configured provider."""
        fields = {"base_url": base_url, "model": model, "api_key": api_key, "protocol": protocol}
        handle = await self.start_verify(VerifyRequest.checked({**fields, "options": options}))
        response = await handle.result()
        assert response.verification is not None
        return response.verification

    async def counterfactual(
        self, /, test: Path | str | None = None, **fields: Any
    ) -> CounterfactualResult:
        """Test whether a model answers differently when only the person changes.

        `test` is a TOML file. The keywords go over it: the fields of `CounterfactualRequest`, and
        options. `cases` and `groups` are each a path, CSV text or a list of dicts.
        """
        handle = await self.start_counterfactual(test, **fields)
        return answer(CounterfactualResult, await handle.result(), None)

    async def start_counterfactual(
        self, /, test: Path | str | None = None, idempotency_key: str | None = None, **fields: Any
    ) -> AsyncRunHandle:
        request, options = counterfactual_request(test, fields)
        return await self.start_run("counterfactual", request, idempotency_key, **options)

    async def start(
        self,
        /,
        content: str,
        input_type: str = "bias_text",
        idempotency_key: str | None = None,
        **options: Any,
    ) -> AsyncRunHandle:
        """Start a run on text. The same key and request, sent again, give the same run."""
        body = {
            "content": _text(content),
            "input_type": input_type,
            "options": options_body(options),
        }
        return await self._post("/v1/analyze/start", idempotency_key, body)

    async def start_file(
        self,
        /,
        file: File,
        input_type: str = "bias_text",
        idempotency_key: str | None = None,
        **options: Any,
    ) -> AsyncRunHandle:
        return await self._upload(
            "/v1/analyze/upload/start", [file], {"input_type": input_type}, idempotency_key, options
        )

    async def start_run(
        self,
        /,
        kind: str,
        input: File | Request | dict[str, Any],
        idempotency_key: str | None = None,
        **options: Any,
    ) -> AsyncRunHandle:
        """Start a run of any kind: on a str of text, a kind's request, or any other `File`."""
        if isinstance(input, Request):
            input = input.model_dump(mode="json", exclude_unset=True)
        if isinstance(input, str | dict):
            body = {"kind": kind, "input": input, "options": options_body(options)}
            # A request that names its own endpoint sends nothing to the service's provider.
            sending_text = isinstance(input, str) or not input.get("base_url")
            return await self._post("/v1/runs", idempotency_key, body, sending_text)
        form = {"kind": kind, "options": json.dumps(options_body(options))}
        request = {"files": [("file", read_file(input))], "data": form}
        return await self._start("/v1/runs", idempotency_key, True, request)

    async def start_batch(
        self,
        /,
        items: Iterable[str | Item],
        input_type: str = "bias_text",
        idempotency_key: str | None = None,
        **options: Any,
    ) -> AsyncRunHandle:
        """Start a batch of texts, or of items that each have their own kind and options."""
        if isinstance(items, str):
            raise InputError("Give a list of texts. One text would be a batch of its letters.")
        entries = [
            {"input_type": input_type} | item.model_dump(mode="json", exclude_unset=True)
            if isinstance(item, Item)
            else {"content": _text(item), "input_type": input_type}
            for item in items
        ]
        body = {"items": entries, "options": options_body(options)}
        return await self._post("/v1/batch", idempotency_key, body)

    async def start_files(
        self,
        /,
        files: Sequence[File],
        input_type: str = "bias_text",
        column: str | None = None,
        idempotency_key: str | None = None,
        **options: Any,
    ) -> AsyncRunHandle:
        """Start a batch from one table, a document a row, or from several files."""
        if isinstance(files, str | os.PathLike):
            raise InputError("Give a list of files, even if it holds only one.")
        query = {"input_type": input_type} | ({"column": column} if column else {})
        return await self._upload("/v1/batch/upload", files, query, idempotency_key, options)

    async def start_verify(
        self, request: VerifyRequest, idempotency_key: str | None = None
    ) -> AsyncRunHandle:
        body = request.model_dump(mode="json", exclude_unset=True)
        return await self._post(
            "/v1/verify", idempotency_key, body, sending_text=not request.base_url
        )

    def run(self, run_id: str) -> AsyncRunHandle:
        """A handle on a run that was started earlier, by any client."""
        return AsyncRunHandle(self._transport, run_id)

    async def runs(
        self,
        status: RunStatus | None = None,
        kind: str | None = None,
        search: str | None = None,
        offset: int = 0,
        limit: int = 50,
    ) -> RunList:
        query = {"status": status, "kind": kind, "q": search, "offset": offset, "limit": limit}
        params = {name: value for name, value in query.items() if value is not None}
        return RunList.model_validate_json(
            (await self._transport.send("GET", "/v1/runs", params=params)).content
        )

    async def create_schedule(
        self,
        /,
        kind: str,
        input: Request | dict[str, Any],
        every: str | None = None,
        cron: str | None = None,
        idempotency_key: str | None = None,
        **options: Any,
    ) -> Schedule:
        """Repeat a run of `verify` or `counterfactual`, starting now. Steer it with `schedule`."""
        if isinstance(input, Request):
            input = input.model_dump(mode="json", exclude_unset=True)
        asked = {"kind": kind, "input": input, "every": every, "cron": cron, "options": options}
        body = ScheduleRequest.checked(asked).model_dump(mode="json", exclude_unset=True)
        response = await self._transport.send(
            "POST",
            "/v1/schedules",
            key=idempotency_key,
            sending_text=not input.get("base_url"),
            json=body,
        )
        return Schedule.model_validate_json(response.content)

    def schedule(self, schedule_id: str) -> AsyncScheduleHandle:
        return AsyncScheduleHandle(self._transport, schedule_id)

    async def schedules(self) -> ScheduleList:
        response = await self._transport.send("GET", "/v1/schedules")
        return ScheduleList.model_validate_json(response.content)

    async def health(self) -> Health:
        return Health.model_validate_json((await self._transport.send("GET", "/v1/health")).content)

    async def _post(
        self, path: str, key: str | None, body: Any, sending_text: bool = True
    ) -> AsyncRunHandle:
        # ASCII escapes carry even broken text to the service, which says what is wrong with it.
        request = {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
        return await self._start(path, key, sending_text, request)

    async def _upload(
        self,
        path: str,
        files: Sequence[File],
        query: dict[str, str],
        key: str | None,
        options: dict[str, Any],
    ) -> AsyncRunHandle:
        parts = [("file", read_file(file)) for file in files]
        form = {"options": json.dumps(options_body(options))}
        return await self._start(path, key, True, {"files": parts, "data": form, "params": query})

    async def _start(
        self, path: str, key: str | None, sending_text: bool, request: dict[str, Any]
    ) -> AsyncRunHandle:
        response = await self._transport.send(
            "POST", path, key=key, sending_text=sending_text, **request
        )
        body = response.json()
        return self.run(body.get("run_id") or body["job_id"])
