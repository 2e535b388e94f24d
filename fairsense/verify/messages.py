"""Puts messages into words. `messages.yaml` has each in English and in Chinese."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import yaml

from fairsense.contracts.endpoints import Language


@cache
def catalogue() -> dict[str, dict[Language, str]]:
    text = files("fairsense.verify").joinpath("messages.yaml").read_text(encoding="utf-8")
    return {
        f"{section}.{name}": {"en": english, "zh": chinese}
        for section, messages in yaml.safe_load(text).items()
        for name, (english, chinese) in messages.items()
    }


def say(key: str, lang: Language, values: Mapping[str, object] | None = None) -> str:
    """A value that is itself a stable key, such as a tier, is put into words too."""
    shown = {name: _in_words(name, value, lang) for name, value in (values or {}).items()}
    return catalogue()[key][lang].format(**shown)


def _in_words(name: str, value: object, lang: Language) -> object:
    if name == "probes":
        return ", ".join(str(_in_words("probe", each, lang)) for each in str(value).split(", "))
    return catalogue().get(f"{_WORDED.get(name)}.{value}", {lang: value})[lang]


def labels(lang: Language) -> dict[str, str]:
    """The words that a report needs beside the messages."""
    return {
        key: halves[lang] for key, halves in catalogue().items() if key.split(".")[0] in _LABELS
    }


_LABELS = ("label", "status", "group", "authenticity", "origin", "identity", "tier", "title")
_WORDED = {
    "observed": "tier",
    "claimed": "tier",
    "hint": "tier",
    "problem": "problem",
    "origin": "origin",
    "identity": "identity",
    "authenticity": "authenticity",
    "probe": "title",
}
