"""OpenAI, and any server that speaks its Chat Completions API."""

from functools import cache
from typing import Any

import openai
from openai.lib._parsing import type_to_response_format_param
from pydantic import BaseModel

from fairsense.llm.provider import (
    CALL_SECONDS,
    Call,
    Reply,
    api_key,
    http_error,
    unexpected,
    unreachable,
)
from fairsense.settings import get_settings


@cache
def _response_format(schema: type[BaseModel]) -> Any:
    return type_to_response_format_param(schema)


class OpenAIProvider:
    def __init__(self) -> None:
        self._client = openai.AsyncOpenAI(
            api_key=api_key(),
            base_url=get_settings().llm_base_url,
            max_retries=0,
            timeout=openai.Timeout(CALL_SECONDS, connect=10),
        )
        self._completions = self._client.chat.completions
        self._fixed_temperature: set[str] = set()

    async def complete(self, call: Call) -> Reply:
        prompt = call.prompt
        content: Any = prompt.user
        if prompt.images:
            urls = (f"data:{image.media_type};base64,{image.base64}" for image in prompt.images)
            content = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
            content.append({"type": "text", "text": prompt.user})
        messages: list[Any] = [{"role": "system", "content": prompt.system}] * bool(prompt.system)
        temperature = None if call.model in self._fixed_temperature else call.temperature
        try:
            # Not `parse`: on cut-off output it raises and hides the usage.
            answer = await self._completions.create(
                model=call.model,
                messages=[*messages, {"role": "user", "content": content}],
                response_format=_response_format(call.schema),
                max_completion_tokens=call.max_tokens,
                temperature=openai.omit if temperature is None else temperature,
            )
        except openai.APIStatusError as error:
            body = error.response.text
            if error.status_code == 400 and temperature is not None and "temperature" in body:
                self._fixed_temperature.add(call.model)  # reasoning models take none
                return await self.complete(call)
            raise http_error(error.status_code, error.response.headers, body, call.model) from None
        except (openai.APIError, ValueError):
            raise unreachable() from None
        if not getattr(answer, "choices", None):
            raise unexpected(answer, call.model)
        choice, usage = answer.choices[0], answer.usage
        refused = choice.message.refusal or choice.finish_reason == "content_filter"
        return Reply(
            text=choice.message.content or "",
            end="refused" if refused else "cut_off" if choice.finish_reason == "length" else "done",
            input_tokens=usage.prompt_tokens or 0 if usage else 0,
            output_tokens=usage.completion_tokens or 0 if usage else 0,
        )
