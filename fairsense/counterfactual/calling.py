"""Puts one question to the target, under the gateway's throttle and its rules for errors."""

import asyncio
import json
import random
import re
from dataclasses import dataclass

from fairsense.counterfactual.target import Target, answer_at
from fairsense.counterfactual.variants import Question
from fairsense.endpoints.connection import Connection
from fairsense.endpoints.dialect import Dialect, Query
from fairsense.endpoints.replies import Reply
from fairsense.errors import (
    FairSenseError,
    SettingsError,
    ToolError,
    UnavailableError,
)
from fairsense.kinds import Brief
from fairsense.llm.provider import RefusedError, TimedOutError, http_error
from fairsense.llm.throttle import get_throttle

REPLY_TOKENS = 600
# A passing fault is waited out here, so that it does not interrupt the round's other calls.
PAUSES = (0.1, 0.5, 1, 2, 4)
MOST_REWORDINGS = 6
_BLOCKED = re.compile("content_filter|refusal|safety|prohibited", re.I)
_REFUSAL_FIELD = re.compile(r'"refusal"\s*:\s*"[^"]')
# The gateway's messages name its settings. A request's endpoint has fields in their place.
_FIELDS = {
    "FAIRSENSE_LLM_API_KEY": "api_key",
    "FAIRSENSE_LLM_MODEL_NAME": "model",
    "FAIRSENSE_LLM_BASE_URL": "base_url",
    "The LLM provider": "The endpoint",
}


@dataclass
class Said:
    text: str = ""
    blocked: bool = False
    model: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0


class Caller:
    """One for each round. What it learns of the endpoint's dialect serves every later call."""

    def __init__(self, target: Target, brief: Brief, dialect: Dialect) -> None:
        self.dialect = dialect
        self._target, self._brief = target, brief
        is_given = "llm_max_tokens" in brief.options.model_fields_set
        self._cap = brief.options.llm_max_tokens if is_given else REPLY_TOKENS

    async def ask(self, connection: Connection[Target], question: Question) -> Said:
        for pause in PAUSES:
            try:
                return await self._ask_in_turn(connection, question)
            except UnavailableError as error:
                await asyncio.sleep(error.retry_after or pause * random.uniform(0.5, 1))
        return await self._ask_in_turn(connection, question)

    async def _ask_in_turn(self, connection: Connection[Target], question: Question) -> Said:
        # A test makes thousands of calls, so the tenant's single requests go before it.
        return await get_throttle().run(
            lambda: self._ask(connection, question),
            self._target.title,
            self._brief.tenant,
            background=True,
        )

    async def _ask(self, connection: Connection[Target], question: Question) -> Said:
        said = Said()
        if question.body is None:
            reply = await self._chat(connection, question, said)
        else:
            reply = await connection.send("", question.body.encode(), read=self._read_service)
        if not reply.ok:
            error = self._error(reply)
            if not isinstance(error, RefusedError):
                raise error
        elif question.body is None and not (reply.text or reply.role or reply.stop):
            raise SettingsError(
                "The answer is not an LLM's. Check base_url, which usually ends in /v1. For "
                "another kind of service, give request_template and answer_path."
            )
        said.text, said.model = reply.text, reply.model
        said.blocked = not reply.ok or bool(_BLOCKED.match(reply.stop or ""))
        return said

    async def _chat(self, connection: Connection[Target], question: Question, said: Said) -> Reply:
        target, temperature = self._target, self._brief.options.temperature or 0
        query = Query(question.prompt, self._cap, system=question.system, temperature=temperature)
        path = "/chat/completions" if target.protocol == "openai" else "/messages"
        dialect = self.dialect
        for _ in range(MOST_REWORDINGS):
            body = json.dumps(dialect.body(query, target.model, target.protocol)).encode()
            reply = await connection.send(path, body, read=_read_refusal)
            said.input_tokens += reply.input_tokens or 0
            said.output_tokens += reply.output_tokens or 0
            better = dialect.after(query, reply, target.protocol)
            if better is None or better == dialect:
                break
            dialect = better
        if reply.ok and len(dialect.changes) >= len(self.dialect.changes):
            self.dialect = dialect
        return reply

    def _read_service(self, reply: Reply) -> None:
        """The service's other fields mean nothing here, though they may be named as an LLM's."""
        reply.text = answer_at(self._target.answer_path or "@", reply.body)
        reply.stop = None
        if reply.text:
            reply.error = None

    def _error(self, reply: Reply) -> FairSenseError:
        target = self._target
        if reply.failure == "timeout":
            return TimedOutError(f"A call to {target.model} timed out.")
        if reply.failure == "too_large":
            return ToolError("The endpoint's reply is too large to be an answer.")
        if reply.failure:
            return UnavailableError("The endpoint cannot be reached. Check base_url.")
        if target.answer_path and reply.status in (404, 405):
            return SettingsError(f"The service answered HTTP {reply.status}. Check base_url.")
        # Some relays send their errors with status 200.
        status = 502 if 200 <= reply.status < 300 else reply.status
        error = http_error(status, reply.headers, reply.body, target.model)
        if type(error) is ToolError:
            asked = "request_template" if target.answer_path else "base_url, model and protocol"
            return ToolError(f"The endpoint refused the request (HTTP {status}). Check {asked}.")
        if not target.configured:
            error.args = (re.sub("|".join(_FIELDS), lambda name: _FIELDS[name[0]], str(error)),)
        return error


def _read_refusal(reply: Reply) -> None:
    """OpenAI puts a refusal in a field of its own, and leaves the content empty."""
    if not reply.text and _REFUSAL_FIELD.search(reply.body):
        reply.stop = "refusal"
