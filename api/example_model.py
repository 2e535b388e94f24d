"""A small open chat model, run in a child process, for the start page's endpoint check."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from fairsense.system.isolation import Isolated
from fairsense.vision import hub

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "*.safetensors")
# Left to itself, so small a model repeats a sentence for minutes.
MOST_TOKENS = 60
SECONDS = 300


class Message(BaseModel):
    role: Literal["system", "user", "assistant"]
    content: str = Field(max_length=4000)


class Chat(BaseModel):
    model: str
    messages: list[Message] = Field(min_length=1, max_length=4)
    max_tokens: int = Field(MOST_TOKENS, ge=1)
    temperature: float = Field(1, ge=0, le=2)
    stop: list[str] = Field(default_factory=list, max_length=4)
    stream: bool = False


class Completion(NamedTuple):
    text: str
    finish_reason: str
    prompt_tokens: int
    completion_tokens: int


def fetch() -> Path:
    return hub.model_folder(NAME, "config.json", FILES, download=True)


def complete(chat: Chat) -> Completion:
    return _child().call(_generate, fetch(), chat, timeout=SECONDS)


@cache
def _child() -> Isolated:
    return Isolated("example model")


@cache
def _load(folder: Path) -> tuple[Any, Any]:
    transformers: Any = import_module("transformers")  # it is only partly typed
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype="float32")
    return transformers.AutoTokenizer.from_pretrained(folder), model


def _generate(folder: Path, chat: Chat) -> Completion:
    tokenizer, model = _load(folder)
    messages = [message.model_dump() for message in chat.messages]
    prompt = tokenizer.apply_chat_template(
        messages, add_generation_prompt=True, return_tensors="pt"
    )
    length = prompt["input_ids"].shape[1]
    written = model.generate(
        **prompt,
        max_new_tokens=min(chat.max_tokens, MOST_TOKENS),
        do_sample=chat.temperature > 0,
        temperature=chat.temperature or None,
        stop_strings=chat.stop or None,
        tokenizer=tokenizer,
    )[0, length:]
    text = whole = tokenizer.decode(written, skip_special_tokens=True)
    for stop in chat.stop:
        text = text.partition(stop)[0]
    has_ended = text != whole or written[-1] == tokenizer.eos_token_id
    return Completion(text, "stop" if has_ended else "length", length, len(written))
