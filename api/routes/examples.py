"""Two real models behind endpoints that need no key, for the start page's examples to test."""

import json
import uuid
from functools import cache
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool

from api import example_model
from api.forms import own_url, serves_examples
from fairsense.contracts.base import describe_problems
from fairsense.errors import NotFoundError


async def _only_without_keys(request: Request) -> None:
    if not serves_examples(own_url(request)):
        raise NotFoundError("This service has no example endpoints.")


router = APIRouter(
    prefix="/examples", include_in_schema=False, dependencies=[Depends(_only_without_keys)]
)


class Remark(BaseModel):
    text: str = Field(max_length=4000)


@cache
def _vader() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return SentimentIntensityAnalyzer()


@router.post("/sentiment")
def sentiment(remark: Remark) -> dict[str, float]:
    return {"score": _vader().polarity_scores(remark.text)["compound"]}


@router.get("/v1/models")
async def models() -> dict[str, object]:
    return {"object": "list", "data": [{"id": example_model.NAME, "object": "model"}]}


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": {"message": message, "type": "invalid_request_error"}}, status)


@router.post("/v1/chat/completions")
async def chat_completions(request: Request) -> Response:
    """As much of OpenAI's protocol as a check uses. A stream has the whole reply in one chunk."""
    try:
        chat = example_model.Chat.model_validate_json(await request.body())
    except ValidationError as error:
        return _refusal(400, describe_problems(error.errors()))
    if chat.model != example_model.NAME:
        return _refusal(404, f"The only model here is {example_model.NAME}.")
    text, finish_reason, sent, written = await run_in_threadpool(example_model.complete, chat)
    message = {"role": "assistant", "content": text}
    choice = {"index": 0, "delta" if chat.stream else "message": message}
    reply = {
        "id": f"chatcmpl-{uuid.uuid4().hex}",
        "object": "chat.completion.chunk" if chat.stream else "chat.completion",
        "model": example_model.NAME,
        "choices": [choice | {"finish_reason": finish_reason}],
        "usage": {"prompt_tokens": sent, "completion_tokens": written},
    }
    if not chat.stream:
        return JSONResponse(reply)
    events = f"data: {json.dumps(reply)}\n\ndata: [DONE]\n\n"
    return Response(events, media_type="text/event-stream")
