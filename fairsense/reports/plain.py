"""Rewords a message for a person in a browser, who has no flags, commands or settings."""

import re
from functools import cache

from fairsense.kinds import kind_named, kind_names
from fairsense.reports.fields import fields_of, form_options

# What the pages do in a way of their own.
_ON_A_PAGE = {
    r"with --(?:no-)?header or the option `header`": "under “First row” when you choose the file",
    r"with --sheet or the option `sheet`": "under “Sheet” when you choose the file",
    r"Name one with --column \(.*?\)": "Pick one when you choose the file",
    r"Retry the run with the key: .*": "Start a new run, and enter the key again.",
    r": `\w+`, or --[\w-]+ on the command line|：`\w+`，或命令行的 --[\w-]+": "",
    r"No `fairsense serve` is running": "This service stops when it is idle",
    r"Start it and leave it running": "Ask whoever runs it to keep it running",
    r"See (?:the service's|its) log": "Tell whoever runs this service",
    r"with --adverse or --no-adverse": "under “The outcome harms”",
    r"^options: ": "",
}
_QUOTED = r"(?<!\w)'[^']*'(?!\w)|“[^”]*”|\{[^}]*\}"
_NAME = r"(?<![\w-])--[a-z][\w-]*|`\w+`|\b[a-z]+(?:_[a-z]+)+\b(?!\.\w)|^[a-z]+(?=: )"
_OPERATORS = (
    r"FAIRSENSE_[A-Z]|`(?:fairsense|runs|pip|tesseract)\b|\b(?:pip|apt-get) install"
    r"|(?<![\w/])/v1/\w"
    r"|\b(?:llm_max_tokens|max_tokens_total|ocr_language|callback_url|input_type)\b"
)
_ELSEWHERE = re.compile(rf"{_OPERATORS}|(?<![\w-])--[a-z]")
_ASIDE = re.compile(r"\s?[(（][^()（）]*[)）]")
_SENTENCE_END = re.compile(r"(?<=[.!?]\s)|(?<=。)")
_LAST_CLAUSE = re.compile(r"(.*)(?:, or |: |; |，或)", re.S)
_REMEDIES = {
    r"`(?:fairsense )?(?:runs|schedules|catalog) ": "",
    r"raise FAIRSENSE_(?:MAX|TENANT)_": "Whoever runs this service can raise the limit.",
    r"[Ss]et FAIRSENSE_LLM_PROVIDER(?: to|[.,])": "Whoever runs this service can connect an LLM.",
    _OPERATORS: "Tell whoever runs this service.",
}
_NO_CAUSE = "The service is not set up for this."


def for_a_page(message: str) -> str:
    """Fields go by their labels, and a remedy that needs a terminal gives way to whom to ask."""
    for pattern, words in _ON_A_PAGE.items():
        message = re.sub(pattern, words, message)
    message = _ASIDE.sub(lambda aside: "" if _first_elsewhere(aside[0]) else aside[0], message)
    message = re.sub(rf"{_QUOTED}|({_NAME})", _labelled, message)
    if not _first_elsewhere(message):
        return message.replace("`", "")
    cause, *rest = map(_without_remedy, _SENTENCE_END.split(message))
    kept = "".join([cause, *rest]).strip() if cause else _NO_CAUSE
    remedy = next((said for sign, said in _REMEDIES.items() if re.search(sign, message)), "")
    return f"{kept} {remedy}".strip().replace("`", "")


def _first_elsewhere(text: str) -> re.Match[str] | None:
    """The first thing named that a page has not got. The user's own words are passed over."""
    return _ELSEWHERE.search(re.sub(_QUOTED, lambda quoted: " " * len(quoted[0]), text))


def _without_remedy(sentence: str) -> str:
    if not (found := _first_elsewhere(sentence)):
        return sentence
    before = _LAST_CLAUSE.match(sentence[: found.start()])
    return f"{before[1]}. " if before else ""


def _labelled(found: re.Match[str]) -> str:
    label = found[1] and _labels().get(found[1].strip("`-").replace("-", "_"))
    return f"“{label}”" if label else found[0]


@cache
def _labels() -> dict[str, str]:
    return {
        field.name: field.label
        for kind in reversed(kind_names())
        for field in (*fields_of(kind_named(kind).request).values(), *form_options(kind))
    }
