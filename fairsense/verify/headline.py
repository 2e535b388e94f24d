"""The reason for a verdict in plain words, from a result's probes and its deciding rule."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fairsense.contracts.verify import ProbeResult, Verification
from fairsense.verify.messages import catalogue, say
from fairsense.verify.verdict import HIGH_BILL

# These fail or warn when the bill is high, and their ratio says by how much.
_RECOUNTS = ("token_recount", "output_inflation")
_MULTIPLES = {2: "twice", 3: "three_times"}
_OF_MODEL = re.compile(r"\bmodel\b|model_not_found|deployment", re.I)
_ADDRESS = re.compile(r"\S*/\S*")


class Explanation(NamedTuple):
    headline: str
    detail: str


def explain(result: Verification) -> Explanation:
    """It is worked out from what every release has stored, so old results get one too."""
    lang = result.lang
    if first := failed_first_request(result):
        cause = _cause(first)
        return Explanation(say(f"cause.{cause}", lang, first.metrics), say(f"remedy.{cause}", lang))
    headline, *others = dict.fromkeys(_reasons(result))
    gap, stop = (" ", ".") if lang == "en" else ("", "。")
    verdict = say("label.verdict", lang, {"authenticity": result.authenticity})
    return Explanation(
        headline, gap.join([*(each + stop for each in others), verdict, result.summary])
    )


def failed_first_request(result: Verification) -> ProbeResult | None:
    """If there is one, nothing else was tried, and the score means nothing."""
    failed = (p for p in result.probes if p.id == "preflight" and p.reason != "preflight.ok")
    return next(failed, None)


def _cause(first: ProbeResult) -> str:
    if first.reason == "probe.error":
        problem = first.metrics["problem"]
        return str(problem) if f"cause.{problem}" in catalogue() else "connection"
    if first.reason != "preflight.refused":
        return first.reason.removeprefix("preflight.")
    status = int(str(first.metrics["status"]))
    if status >= 500:
        return "server_error"
    # An error page may repeat the path, which may have the word "model" in it.
    if status in (400, 404) and _OF_MODEL.search(_ADDRESS.sub("", " ".join(first.excerpts))):
        return "wrong_model"
    return "wrong_path" if status in (404, 405) else "refused"


def _reasons(result: Verification) -> Iterator[str]:
    """The deciding reason first, and then any other that is as grave."""
    deciding, lang = result.trace[-1], result.lang
    rule = deciding.key.removeprefix("trace.")
    probes = {probe.id: probe for probe in result.probes}
    if rule in ("gates", "confirmed"):
        named = str(deciding.values["probes"]).split(", ")
        yield from (_accusation(probes[name], result) for name in named)
    elif rule != "overbilled":
        yield say(f"reason.{rule}", lang, {**deciding.values, "model": result.claimed_model})
    for probe in (probes[name] for name in _RECOUNTS if name in probes):
        is_proven = probe.status == "fail" and not probe.doubtful
        is_high = probe.status == "warn" and _ratio(probe) > HIGH_BILL
        if is_proven or (is_high and rule == "overbilled"):
            yield _accusation(probe, result)


def _accusation(probe: ProbeResult, result: Verification) -> str:
    values = {**probe.metrics, "model": result.claimed_model}
    if probe.id in _RECOUNTS:
        values["amount"] = _amount(_ratio(probe), result)
    key = f"accusation.{probe.id}"
    # A gate that has no accusation of its own is told by its evidence.
    return say(key, result.lang, values) if key in catalogue() else probe.evidence.rstrip(".。")


def _ratio(probe: ProbeResult) -> float:
    return float(str(probe.metrics.get("ratio", 0)))


def _amount(ratio: float, result: Verification) -> str:
    nearest = round(ratio)
    if nearest in _MULTIPLES and abs(ratio - nearest) <= 0.1 * nearest:
        return say(f"amount.{_MULTIPLES[nearest]}", result.lang)
    return say("amount.times", result.lang, {"ratio": f"{ratio:.1f}"})
