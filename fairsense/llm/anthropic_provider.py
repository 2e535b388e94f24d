"""Anthropic's Messages API."""

from functools import cache
from typing import Any

import anthropic
from pydantic import BaseModel

from fairsense.llm.provider import (
    CONNECT_SECONDS,
    Call,
    Reply,
    api_key,
    http_error,
    unexpected,
    unreachable,
)
from fairsense.llm.shapes import without_titles
from fairsense.settings import get_settings

_CUT_OFF = ("max_tokens", "model_context_window_exceeded")


@cache
def _output_config(schema: type[BaseModel]) -> Any:
    strict = without_titles(anthropic.transform_schema(schema))
    return {"format": {"type": "json_schema", "schema": strict}}


class AnthropicProvider:
    """Current models take no temperature, so that option is left out."""

    def __init__(self) -> None:
        base_url = get_settings().llm_base_url
        self._messages = anthropic.AsyncAnthropic(
            api_key=api_key(),
            base_url=base_url and base_url.rstrip("/").removesuffix("/v1"),  # the SDK adds it
            max_retries=0,
            timeout=anthropic.Timeout(None, connect=CONNECT_SECONDS),
            # The SDK's own span would hold the URL, and count the tokens a second time.
            open_telemetry=False,
        ).messages

    async def complete(self, call: Call) -> Reply:
        prompt = call.prompt
        content: list[Any] = [
            {
                "type": "image",
                "source": {"type": "base64", "media_type": image.media_type, "data": image.base64},
            }
            for image in prompt.images
        ]
        system: Any = [
            {"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}
        ]
        try:
            # Not `parse`: on cut-off output or a refusal it raises and hides the reason.
            answer = await self._messages.create(
                model=call.model,
                system=system if prompt.system else anthropic.omit,
                messages=[
                    {"role": "user", "content": [*content, {"type": "text", "text": prompt.user}]}
                ],
                output_config=_output_config(call.schema),
                max_tokens=call.max_tokens,
            )
        except anthropic.APIStatusError as error:
            response = error.response
            raise http_error(
                response.status_code, response.headers, response.text, call.model
            ) from None
        except (anthropic.APIError, ValueError):
            raise unreachable() from None
        if not getattr(answer, "usage", None):
            raise unexpected(answer, call.model)
        usage, stop = answer.usage, answer.stop_reason
        cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
        return Reply(
            text="".join(block.text for block in answer.content if block.type == "text"),
            end="refused" if stop == "refusal" else "cut_off" if stop in _CUT_OFF else "done",
            input_tokens=usage.input_tokens + cached,
            output_tokens=usage.output_tokens,
        )
