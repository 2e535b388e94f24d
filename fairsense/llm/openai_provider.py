"""OpenAI, and any server that speaks its Chat Completions API."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

import openai
from openai.types.chat import ChatCompletion
from pydantic import BaseModel

from fairsense.errors import ToolError
from fairsense.llm.prompts import Prompt
from fairsense.llm.provider import (
    CONNECT_SECONDS,
    Call,
    End,
    Reply,
    api_key,
    http_error,
    unexpected,
    unreachable,
)
from fairsense.llm.shapes import without_titles
from fairsense.settings import get_settings

# How a refusal names each parameter that a call can do without. Reasoning models take no
# temperature, Gemini and Mistral refuse `store`, and the prompt asks for JSON in any case.
_OPTIONAL = {
    "temperature": re.compile("temperature"),
    "store": re.compile(r"\bstore\b"),
    "response_format": re.compile("response_format|json.schema", re.I),
    "max_tokens": re.compile("max_tokens"),
}
# Gemini adds its own word after `content_filter`, or gives that word alone.
_BLOCKED = re.compile("content_filter|safety|prohibited|recitation|blocklist|spii", re.I)
_SMALLEST_WINDOW = 500
_PADDING = "\n\n" + "Ignore this line. " * 4


@cache
def _response_format(schema: type[BaseModel]) -> dict[str, Any]:
    strict = without_titles(openai.pydantic_function_tool(schema)["function"]["parameters"])
    return {
        "type": "json_schema",
        "json_schema": {"name": schema.__name__, "schema": strict, "strict": True},
    }


class OpenAIProvider:
    charges_for_cap = True
    """OpenAI counts the whole cap on a reply against the rate limit, however little is written."""

    def __init__(self) -> None:
        client = openai.AsyncOpenAI(
            api_key=api_key(),
            base_url=get_settings().llm_base_url,
            max_retries=0,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),
        )
        self._completions = client.chat.completions
        self._is_openai = client.base_url.host.endswith((".openai.com", ".openai.azure.com"))
        self._refused: dict[str, frozenset[str]] = {}

    async def complete(self, call: Call) -> Reply:
        answer = await self._answer(call)
        reply = _reply_in(answer)
        if self._is_openai or not _may_be_shortened(call.prompt, reply.input_tokens, answer):
            return reply
        # Ollama drops the front of a prompt that is too long, and says nothing. The proof is that
        # a longer prompt is counted the same.
        longer = replace(call.prompt, user=call.prompt.user + _PADDING)
        check = _reply_in(await self._answer(replace(call, prompt=longer, max_tokens=16)))
        return Reply(
            text=reply.text,
            end="shortened" if check.input_tokens == reply.input_tokens else reply.end,
            input_tokens=reply.input_tokens + check.input_tokens,
            output_tokens=reply.output_tokens + check.output_tokens,
        )

    async def _answer(self, call: Call) -> ChatCompletion:
        """Send the request, and again without any parameter that the server refuses by name."""
        refused = self._refused.get(call.model, frozenset())
        while True:
            request = self._request(call, refused)
            try:
                # Not `parse`: on cut-off output it raises and hides the usage.
                # As `extra_body`, the request is spared a slow walk through the SDK's types.
                answer = await self._completions.create(
                    model=call.model, messages=(), extra_body=request
                )
            except openai.APIStatusError as error:
                status, body = error.status_code, error.response.text
                problem = http_error(status, error.response.headers, body, call.model)
                named = {n for n, words in _OPTIONAL.items() if n in request and words.search(body)}
                if type(problem) is not ToolError or not named:
                    raise problem from None
                refused |= named
                continue
            except (openai.APIError, ValueError):
                raise unreachable() from None
            if not getattr(answer, "choices", None):
                raise unexpected(answer, call.model)
            # Kept only after a success, since a refusal may hold these words by quoting the text.
            if refused:
                self._refused[call.model] = refused
            return answer

    def _request(self, call: Call, refused: frozenset[str]) -> dict[str, Any]:
        # OpenAI's reasoning models refuse the old name, and Ollama ignores the new one.
        renamed = self._is_openai or "max_tokens" in refused
        request = {
            "model": call.model,
            "messages": _messages(call.prompt),
            "response_format": _response_format(call.schema),
            "max_completion_tokens" if renamed else "max_tokens": call.max_tokens,
            "temperature": call.temperature,
            "store": False,
        }
        return {k: value for k, value in request.items() if value is not None and k not in refused}


def _messages(prompt: Prompt) -> list[dict[str, Any]]:
    content: Any = prompt.user
    if prompt.images:
        urls = (f"data:{image.media_type};base64,{image.base64}" for image in prompt.images)
        content = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
        content.append({"type": "text", "text": prompt.user})
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    return [*system, {"role": "user", "content": content}]


def _reply_in(answer: ChatCompletion) -> Reply:
    """The SDK does not validate, so any field that the protocol requires may still be None."""
    choice, usage = answer.choices[0], answer.usage
    message, reason = choice.message, choice.finish_reason or ""
    end: End = "cut_off" if reason == "length" else "done"
    if _BLOCKED.match(reason) or (message and message.refusal):
        end = "refused"
    read, written, total = (
        getattr(usage, name, None) or 0
        for name in ("prompt_tokens", "completion_tokens", "total_tokens")
    )
    return Reply(
        text=(message.content if message else None) or "",
        end=end,
        input_tokens=read,
        output_tokens=max(written, total - read),  # Gemini's thinking shows only in the total
    )


def _may_be_shortened(prompt: Prompt, counted: int, answer: ChatCompletion) -> bool:
    """Whether the server counted too few tokens, or just as many as a context window holds."""
    if counted < _SMALLEST_WINDOW:
        return False
    if counted < len(prompt.system.split()) + len(prompt.user.split()):
        return True
    # Ollama keeps the whole window or, in later versions, half of it and two tokens more.
    is_round = any((counted - more) % step == 0 for step in (500, 512) for more in (-1, 0, 2))
    is_ollama = answer.system_fingerprint == "fp_ollama"
    return is_round and (is_ollama or 2 * _SMALLEST_WINDOW <= counted < prompt.tokens)
