"""The verdict, as a pure function of the probes' results and the claim."""

from collections.abc import Sequence
from typing import Any

from fairsense.contracts.endpoints import ApiProtocol
from fairsense.contracts.verify import (
    Authenticity,
    ChannelSummary,
    IdentityStatus,
    IdentitySummary,
    Note,
    Origin,
    ProbeResult,
    Verification,
)
from fairsense.verify.names import Claim
from fairsense.verify.registry import PROBES

GROUP_WEIGHTS = {
    "contract": 0.26,
    "stream": 0.12,
    "billing": 0.22,
    "identity": 0.18,
    "consistency": 0.12,
    "performance": 0.06,
    "channel": 0.04,
}
HIGH_BILL = 1.15
_POINTS = {"pass": 100, "warn": 50, "fail": 0}
_ORIGINS: dict[str, Origin] = {
    **dict.fromkeys(("anthropic", "openai"), "official"),
    **dict.fromkeys(("bedrock", "vertex", "azure", "aws-gateway"), "cloud"),
}
_CONFIDENCE = {"authentic": 0.88, "counterfeit": 0.8, "inconclusive": 0.3}


class _Results:
    def __init__(self, results: Sequence[ProbeResult]) -> None:
        self.all = results
        self._by_id = {result.id: result for result in results}

    def status(self, probe: str) -> str:
        return self._by_id[probe].status if probe in self._by_id else "skip"

    def reason(self, probe: str) -> str:
        return self._by_id[probe].reason if probe in self._by_id else "probe.not_chosen"

    def value(self, probe: str, name: str) -> Any:
        return self._by_id[probe].metrics.get(name) if probe in self._by_id else None

    def failed(self, *probes: str) -> list[str]:
        """Those that failed beyond doubt."""
        return [p for p in probes if self.status(p) == "fail" and not self._by_id[p].doubtful]


def decide(results: Sequence[ProbeResult], claim: Claim, protocol: ApiProtocol) -> Verification:
    """Fill in the verdict's own fields. Its notes have keys and values, but no text yet."""
    found = _Results(results)
    scored = [result for result in results if result.weight and result.status in _POINTS]
    groups = _group_scores(scored)
    total = sum(GROUP_WEIGHTS[group] for group in groups)
    score = round(sum(groups[group] * GROUP_WEIGHTS[group] for group in groups) / (total or 1), 1)
    channel, origin = _channel(found, protocol)
    verdict = Verification(
        origin=origin,
        score=score,
        group_scores={group: round(value, 1) for group, value in groups.items()},
        gates=found.failed(*(name for name, probe in PROBES.items() if probe.gate)),
        identity=_identity(found, claim),
        channel=channel,
        probes=list(results),
    )
    verdict.authenticity, deciding = _authenticity(found, verdict, claim)
    identity = verdict.identity
    verdict.trace = [
        _note("trace.score", score=score, scored=len(scored)),
        _note(
            "trace.origin",
            origin=origin,
            signature=channel.signature,
            weight=channel.reverse_weight,
        ),
        _note("trace.identity", identity=identity.status, confidence=identity.family_confidence),
    ]
    if again := [result.id for result in results if result.rounds > 1 and result.requests]:
        verdict.trace.append(_note("trace.resampled", probes=", ".join(again)))
    verdict.trace.append(deciding)
    confidence = _CONFIDENCE.get(verdict.authenticity, 0.7)
    confidence += 0.08 * bool(verdict.gates) - 0.15 * (_error_share(found) > 0.05)
    verdict.confidence = round(confidence, 2)
    return verdict


def _authenticity(
    found: _Results, verdict: Verification, claim: Claim
) -> tuple[Authenticity, Note]:
    """The first rule that applies."""
    identity = verdict.identity
    if found.reason("preflight") != "preflight.ok":
        return "inconclusive", _note("trace.unreachable")
    if identity.status == "family_mismatch" and (
        found.failed("model_echo") or identity.family_confidence >= 0.5
    ):
        return "counterfeit", _note("trace.counterfeit", family=identity.observed_family)
    if verdict.gates:
        return "suspicious", _note("trace.gates", probes=", ".join(verdict.gates))
    if verdict.origin == "reverse-proxy":
        return "suspicious", _note("trace.reverse")
    accusing = ["token_recount", "output_inflation", "self_id"]
    # A self-hosted server with one model, which it names whatever is asked for, hides nothing.
    open_about_it = found.reason("invalid_model") == "invalid_model.names_itself"
    self_hosted = open_about_it and not claim.proprietary
    if found.reason("model_echo") == "model_echo.lesser" and not self_hosted:
        accusing.append("model_echo")
    if confirmed := found.failed(*accusing):
        return "suspicious", _note("trace.confirmed", probes=", ".join(confirmed))
    accusing += [name for name, probe in PROBES.items() if probe.gate]
    unconfirmed = [name for name in accusing if found.status(name) == "fail"]
    unconfirmed += [r.id for r in found.all if r.reason == "tier_estimate.below" and r.doubtful]
    if unconfirmed:
        return "inconclusive", _note("trace.unconfirmed", probes=", ".join(unconfirmed))
    if (errors := _error_share(found)) > 0.25:
        return "inconclusive", _note("trace.errors", percent=round(100 * errors))
    evasive = found.reason("capability") == "capability.no_answers"
    evasive |= found.reason("tier_estimate") == "tier_estimate.untested"
    if evasive and identity.claimed_tier in ("mid", "large"):
        return "inconclusive", _note("trace.untested")
    # A slow or weak endpoint scores low too, so a low score alone accuses nobody.
    if verdict.score < 70:
        return "inconclusive", _note("trace.low_score")
    if _overbilled(found, "token_recount") or _overbilled(found, "output_inflation"):
        return "authentic_degraded", _note("trace.overbilled")
    if verdict.score >= 85 and verdict.origin in ("official", "cloud"):
        return "authentic", _note("trace.direct")
    return "third_party", _note("trace.third_party")


def _group_scores(scored: Sequence[ProbeResult]) -> dict[str, float]:
    members = {group: [r for r in scored if r.group == group] for group in GROUP_WEIGHTS}
    return {
        group: sum(_POINTS[r.status] * r.weight for r in results) / sum(r.weight for r in results)
        for group, results in members.items()
        if results
    }


def _channel(found: _Results, protocol: ApiProtocol) -> tuple[ChannelSummary, Origin]:
    broken = found.failed("usage_present", "max_tokens", "stop_sequence")
    broken += found.failed("sse_format", "stream_body")[:1]
    # A weak model loses the system prompt's code without any help from a proxy.
    if found.value("tier_estimate", "observed") != "tiny":
        broken += found.failed("system_adherence")
    lacking = float(found.reason("stream_usage") == "stream_usage.absent")
    lacking += protocol == "anthropic" and found.value("token_recount", "counts_tokens") is False
    for probe in ("error_envelope", "official_headers"):
        lacking += 0.5 * (found.status(probe) in ("warn", "fail"))
    signature = found.value("channel_signature", "signature") or "unknown"
    channel = ChannelSummary(
        signature=signature,
        gateways=found.value("multi_hop", "gateways") or [],
        reverse_weight=len(broken) + lacking,
    )
    # Plain relays lack all the extras, so only what is broken can make a reverse proxy.
    if len(broken) >= 2:
        return channel, "reverse-proxy"
    if signature == "unknown":
        return channel, "subscription" if found.status("official_headers") == "pass" else "unknown"
    return channel, _ORIGINS.get(signature, "proxy")


def _identity(found: _Results, claim: Claim) -> IdentitySummary:
    said, maker = found.value("self_id", "family"), found.value("meta_creator", "family")
    confidence = 0.7 * min((found.value("self_id", "votes") or 0) / 3, 1)
    if maker:
        confidence = 0.4 if not said else confidence + 0.25 if maker == said else confidence * 0.6
    # An added prompt can tell the model to give any name.
    if found.failed("input_inflation", "wrapper_marker"):
        confidence /= 2
    family = said or maker
    status: IdentityStatus
    if found.failed("self_id"):
        status = "family_mismatch" if confidence >= 0.35 else "ambiguous"
    elif found.failed("tier_estimate"):
        status = "tier_mismatch"
    elif not (family and claim.families):
        status = "insufficient"
    elif family not in claim.families:
        status = "ambiguous"
    else:
        status = "match" if found.reason("tier_estimate") == "tier_estimate.met" else "family_only"
    return IdentitySummary(
        status=status,
        claimed_family=claim.family,
        observed_family=family,
        family_confidence=round(confidence, 2),
        claimed_tier=claim.tier,
        observed_tier=found.value("tier_estimate", "observed"),
        served_model=found.value("model_echo", "served"),
    )


def _overbilled(found: _Results, probe: str) -> bool:
    return found.status(probe) == "warn" and (found.value(probe, "ratio") or 0) > HIGH_BILL


def _error_share(found: _Results) -> float:
    asked = [result for result in found.all if result.requests]
    return sum(result.status == "error" for result in asked) / (len(asked) or 1)


def _note(key: str, /, **values: Any) -> Note:
    return Note(key=key, values=values)
