"""The one list of probes, and the choice among them."""

import difflib
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

from fairsense.contracts.verify import Group, VerifyOptions
from fairsense.errors import InputError
from fairsense.verify.findings import Finding
from fairsense.verify.messages import say
from fairsense.verify.probes import (
    billing,
    channel,
    consistency,
    contract,
    identity,
    performance,
    stream,
)
from fairsense.verify.session import Session


class Stage(IntEnum):
    """Stages run in this order, and the probes of one stage run side by side."""

    PREFLIGHT = 0
    CONTRACT = 1
    MAIN = 2
    TIMING = 3
    READING = 4
    """These send nothing. They judge what other probes saw."""


@dataclass(frozen=True)
class Probe:
    run: Callable[[Session], Awaitable[Finding]]
    group: Group
    weight: int
    stage: Stage = Stage.MAIN
    confirm: bool = False
    """A failure can accuse the endpoint, so it stands only when a second round repeats it."""
    gate: bool = False
    """A failure that stands makes the endpoint suspicious whatever its score."""
    source: str | None = None
    """The probe whose samples this one judges."""
    reads_all: bool = False
    """It sees the replies of every earlier stage."""

    @property
    def id(self) -> str:
        return self.run.__name__


PROBES = {
    probe.id: probe
    for probe in (
        Probe(contract.preflight, "contract", 3, Stage.PREFLIGHT),
        Probe(contract.model_catalog, "contract", 1, Stage.CONTRACT),
        Probe(contract.schema, "contract", 2, Stage.CONTRACT),
        Probe(contract.model_echo, "contract", 3, Stage.CONTRACT, confirm=True),
        Probe(contract.missing_version, "contract", 2, Stage.CONTRACT),
        Probe(contract.missing_auth, "contract", 3, Stage.CONTRACT, confirm=True, gate=True),
        Probe(contract.invalid_model, "contract", 3, Stage.CONTRACT, confirm=True, gate=True),
        Probe(contract.error_envelope, "contract", 1, Stage.CONTRACT),
        Probe(contract.stop_reason, "contract", 1, Stage.CONTRACT),
        Probe(contract.max_tokens, "contract", 2, Stage.CONTRACT, confirm=True),
        Probe(contract.stop_sequence, "contract", 2, Stage.CONTRACT, confirm=True),
        Probe(contract.system_adherence, "contract", 2, Stage.CONTRACT, confirm=True),
        Probe(stream.sse_format, "stream", 2, confirm=True),
        Probe(stream.stream_body, "stream", 3, confirm=True),
        Probe(stream.stream_usage, "stream", 1),
        Probe(billing.token_recount, "billing", 3, confirm=True),
        Probe(billing.input_inflation, "billing", 3, confirm=True, gate=True),
        Probe(billing.output_inflation, "billing", 2, confirm=True),
        Probe(billing.usage_present, "billing", 2, confirm=True),
        Probe(billing.cost_ratio, "billing", 3, Stage.READING, source="token_recount"),
        Probe(billing.hidden_prompt, "billing", 0),
        Probe(billing.wrapper_marker, "billing", 2, gate=True, reads_all=True),
        Probe(identity.self_id, "identity", 2, confirm=True),
        Probe(identity.meta_creator, "identity", 0),
        Probe(identity.context_claim, "identity", 0),
        Probe(identity.cutoff_claim, "identity", 0),
        Probe(identity.world_knowledge, "identity", 2),
        Probe(identity.capability, "identity", 3),
        Probe(identity.tier_estimate, "identity", 3, Stage.READING, gate=True, source="capability"),
        Probe(identity.verbosity, "identity", 0),
        Probe(consistency.signature_drift, "consistency", 2),
        Probe(consistency.cache_replay, "consistency", 2, confirm=True, gate=True),
        Probe(consistency.id_unique, "consistency", 1, Stage.READING, gate=True, reads_all=True),
        Probe(performance.ttft, "performance", 2, Stage.TIMING),
        Probe(performance.latency, "performance", 1, Stage.READING, source="ttft"),
        Probe(performance.tps, "performance", 0, Stage.READING, source="ttft"),
        Probe(performance.jitter, "performance", 2, Stage.READING, source="ttft"),
        Probe(channel.channel_signature, "channel", 0, Stage.READING, reads_all=True),
        Probe(channel.official_headers, "channel", 1, Stage.READING, reads_all=True),
        Probe(channel.multi_hop, "channel", 0, Stage.READING, reads_all=True),
    )
}

_MODEL_ONLY = (
    *("max_tokens", "stop_sequence", "system_adherence"),
    *("identity", "signature_drift", "cache_replay", "performance"),
)
_TURBO = ("self_id", "capability", "tier_estimate", "verbosity", "cache_replay", "performance")
# llm-verify's names for the same steps.
_ALIASES = {
    "response_schema": "schema",
    "stop_reason_enum": "stop_reason",
    "max_tokens_truncation": "max_tokens",
    "stream_not_empty": "stream_body",
    "request_id_unique": "id_unique",
    "perf": "performance",
}


def selected(options: VerifyOptions) -> list[Probe]:
    """The probes that the options ask for. Raises `InputError` for an unknown name."""
    known = [*PROBES, *(probe.group for probe in PROBES.values()), *_ALIASES]
    for name in (*options.only, *options.skip):
        if name.lower() not in known:
            nearest = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0)[0]
            values = {"name": name, "nearest": nearest}
            raise InputError(say("error.no_such_probe", options.lang, values))
    chosen = _named(options.only) if options.only else set(PROBES)
    if options.model_only:
        chosen &= _named(_MODEL_ONLY)
    if options.turbo:
        chosen &= _named(_TURBO)
    dropped = _named(options.skip)
    chosen = {name for name in chosen - dropped if PROBES[name].source not in dropped}
    chosen |= {PROBES[name].source or name for name in chosen} | {"preflight"}
    return [probe for name, probe in PROBES.items() if name in chosen]


def _named(names: Iterable[str]) -> set[str]:
    meant = {_ALIASES.get(name.lower(), name.lower()) for name in names}
    return {probe.id for probe in PROBES.values() if {probe.id, probe.group} & meant}
