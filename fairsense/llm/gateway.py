"""The one way to an LLM: cached, counted against the budget, throttled and validated."""

import asyncio
import hashlib
import json
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from fairsense.errors import BudgetError, SettingsError, ToolError
from fairsense.kinds import Brief
from fairsense.llm.prompts import Prompt
from fairsense.llm.provider import Call, RefusedError, Reply, TooLongError
from fairsense.llm.throttle import Throttle
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from fairsense.store.patience import patiently
from fairsense.telemetry import genai

Schema = TypeVar("Schema", bound=BaseModel)

MALFORMED_TRIES = 6
EXPECTED_REPLY_TOKENS = 400
_CUT_OFF = "cut off"


@cache
def _throttle() -> Throttle:
    return Throttle(get_settings().llm_concurrency)


@cache
def schema_text(schema: type[BaseModel]) -> str:
    return json.dumps(schema.model_json_schema())


def check_provider(brief: Brief) -> None:
    """A run keeps the provider it was planned for, so its text never goes anywhere else."""
    if brief.provider != get_settings().llm_provider:
        raise SettingsError(
            f"This run was planned for the provider {brief.provider}, but the service now uses "
            f"{get_settings().llm_provider}. Set FAIRSENSE_LLM_PROVIDER back, then retry the run."
        )


async def ask(brief: Brief, prompt: Prompt, schema: type[Schema], attempt: int = 0) -> Schema:
    """Get a reply in the shape of `schema`. Another `attempt` number is another sample.

    Only usable replies are cached, so a repeated activity or a retried run pays for none again.
    """
    check_provider(brief)
    options, ledger = brief.options, get_store().ledger
    call = Call(brief.model or "", prompt, schema, options.llm_max_tokens, options.temperature)
    key = _cache_key(brief, call, attempt)
    text = await asyncio.to_thread(ledger.recall, brief.run_id, key)
    if text is None:
        text = await _buy(brief, call, key)
    if text == _CUT_OFF:
        raise TooLongError(
            f"The reply of {call.model} was cut off at {call.max_tokens} tokens. "
            "Raise the option llm_max_tokens."
        )
    return schema.model_validate_json(text)


async def _buy(brief: Brief, call: Call, key: str) -> str:
    for _ in range(MALFORMED_TRIES):
        reply, text = await _throttle().run(lambda: _spend(brief, call, key), brief.batch)
        if text is not None:
            return text
        if reply.end == "refused":
            raise RefusedError(
                f"{call.model} refused to analyse the text. Try another model, "
                "or FAIRSENSE_LLM_PROVIDER=local."
            )
    raise ToolError(
        f"{call.model} gave {MALFORMED_TRIES} replies in a row that were not the JSON asked for. "
        "Use a model that supports structured output."
    )


async def _spend(brief: Brief, call: Call, key: str) -> tuple[Reply, str | None]:
    ledger, budget = get_store().ledger, brief.options.max_tokens_total
    reserved = call.prompt.tokens + len(schema_text(call.schema)) // 4 + EXPECTED_REPLY_TOKENS
    if budget and not await asyncio.to_thread(ledger.reserve, brief.run_id, reserved, budget):
        raise over_budget(budget)
    try:
        reply = await _complete(call)
        text = _usable(reply, call.schema)
        counts = reply.input_tokens, reply.output_tokens
        await patiently(ledger.record, brief.run_id, key, text, *counts)  # it has been paid for
    finally:
        if budget:
            await patiently(ledger.release, brief.run_id, reserved)
    return reply, text


def over_budget(budget: int) -> BudgetError:
    return BudgetError(
        f"The run would pass its budget of {budget:,} tokens (max_tokens_total). "
        "Retry it to finish without a budget, or with a higher one."
    )


async def _complete(call: Call) -> Reply:
    try:
        return await genai.complete(call)
    except TooLongError:
        # Many servers count the room kept for the reply against the context window.
        if call.max_tokens <= max(call.prompt.tokens, 600):
            raise
        return await _complete(replace(call, max_tokens=call.max_tokens // 2))


def _usable(reply: Reply, schema: type[BaseModel]) -> str | None:
    if reply.end != "done":
        return _CUT_OFF if reply.end == "cut_off" else None
    # Servers that do not enforce the schema tend to wrap the JSON in a code fence.
    text = reply.text[reply.text.find("{") : reply.text.rfind("}") + 1]
    try:
        schema.model_validate_json(text)
    except ValidationError:
        return None
    return text


def _cache_key(brief: Brief, call: Call, attempt: int) -> str:
    settings, prompt = get_settings(), call.prompt
    facts: list[Any] = [
        brief.tenant,
        None if settings.llm_cache_enabled else brief.run_id,
        (brief.provider, settings.llm_base_url, call.model, call.max_tokens, call.temperature),
        (prompt.system, prompt.user, schema_text(call.schema)),
        [hashlib.sha256(image.data).hexdigest() for image in prompt.images],
        (attempt, brief.sample),
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
