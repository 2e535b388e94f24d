"""Turns the probes' observations into the result that the user reads."""

from collections import Counter
from typing import Any

from fairsense.contracts.endpoints import Language
from fairsense.contracts.verify import BillingSummary, ProbeResult, TimingSummary, Verification
from fairsense.verify.findings import Observation, skipped
from fairsense.verify.headline import explain
from fairsense.verify.messages import labels, say
from fairsense.verify.registry import PROBES, Probe, selected
from fairsense.verify.rounds import Observations
from fairsense.verify.target import Target
from fairsense.verify.verdict import decide


def verification(target: Target, seen: Observations) -> Verification:
    lang = target.options.lang
    chosen = selected(target.options)
    left_out = Observation(finding=skipped("probe.not_chosen"))
    results = [
        _result(probe, seen.get(name, Observation() if probe in chosen else left_out), lang)
        for name, probe in PROBES.items()
    ]
    verdict = decide(results, target.claim, target.protocol)
    for note in verdict.trace:
        note.text = say(note.key, lang, note.values)
    if len(chosen) < len(PROBES):
        counts = {"count": len(chosen), "total": len(PROBES)}
        verdict.warnings.append(say("warning.partial", lang, counts))
    metrics: dict[str, dict[str, Any]] = {result.id: result.metrics for result in results}
    result = verdict.model_copy(
        update={
            "summary": say(f"summary.{verdict.authenticity}", lang),
            "billing": _billing(target, seen, metrics),
            "timing": TimingSummary(
                first_token_seconds=metrics["ttft"].get("seconds"),
                p50_seconds=metrics["latency"].get("p50"),
                p95_seconds=metrics["latency"].get("p95"),
                tokens_per_second=metrics["tps"].get("rate"),
            ),
            "base_url": target.root,
            "model": target.model,
            "claimed_model": target.claimed_model,
            "protocol": target.protocol,
            "depth": target.options.depth,
            "seed": target.options.seed,
            "lang": lang,
            "requests": sum(result.requests for result in results),
            "labels": labels(lang),
        }
    )
    result.headline = explain(result).headline
    return result


def _result(probe: Probe, observation: Observation, lang: Language) -> ProbeResult:
    finding, history = observation.finding, observation.history
    status, scored = finding.status, finding.scored
    sentences = [say(finding.key, lang, finding.values)]
    metrics = dict(finding.values)
    if status == "fail" and finding.doubtful:
        sentences.append(say("also.unconfirmed", lang))
    if status == "pass" and "fail" in history and probe.confirm:
        status = "warn"
        sentences.append(say("also.not_repeated", lang))
    if failures := observation.failures:
        metrics["failed_requests"] = len(failures)
        if status != "error" or observation.requests > 1:
            problem = Counter(failures).most_common(1)[0][0]
            counts = {"count": len(failures), "requests": observation.requests, "problem": problem}
            sentences.append(say("also.failures", lang, counts))
        if status == "pass":
            # The failure shows in the status, but errors cost coverage, not score.
            status, scored = "warn", False
    if observation.throttled:
        metrics["throttled_requests"] = observation.throttled
        sentences.append(say("also.throttled", lang, {"count": observation.throttled}))
    return ProbeResult(
        id=probe.id,
        group=probe.group,
        title=say(f"title.{probe.id}", lang),
        status=status,
        weight=probe.weight if scored else 0,
        reason=finding.key,
        evidence=(" " if lang == "en" else "").join(sentences),
        metrics=metrics,
        excerpts=finding.excerpts,
        requests=observation.requests,
        rounds=len(history),
        doubtful=finding.doubtful,
    )


def _billing(
    target: Target, seen: Observations, metrics: dict[str, dict[str, Any]]
) -> BillingSummary:
    replies = [reply for observation in seen.values() for reply in observation.replies]
    sent = sum(reply.input_tokens or 0 for reply in replies)
    received = sum(reply.output_tokens or 0 for reply in replies)
    recount = seen.get("token_recount", Observation()).finding
    return BillingSummary(
        ratio=metrics["token_recount"].get("ratio"),
        exact=recount.key == "token_recount.counted",
        overhead_tokens=metrics["input_inflation"].get("tokens"),
        input_tokens=sent,
        output_tokens=received,
        dollars=target.claim.dollars(sent, received),
    )
