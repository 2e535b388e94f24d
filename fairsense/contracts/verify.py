"""The request and the result of an endpoint check."""

from typing import Literal

from pydantic import Field, JsonValue

from fairsense.contracts.base import Record, Request, Result
from fairsense.contracts.display import paragraph, table
from fairsense.contracts.endpoints import ApiProtocol, EndpointRequest, Language, Name

Depth = Literal["fast", "balanced", "forensic"]
Group = Literal[
    "contract", "stream", "billing", "identity", "consistency", "performance", "channel"
]
ProbeStatus = Literal["pass", "warn", "fail", "skip", "error"]
Authenticity = Literal[
    "authentic", "authentic_degraded", "third_party", "suspicious", "counterfeit", "inconclusive"
]
Origin = Literal["official", "cloud", "subscription", "proxy", "reverse-proxy", "unknown"]
IdentityStatus = Literal[
    "match", "family_only", "tier_mismatch", "family_mismatch", "ambiguous", "insufficient"
]


class VerifyOptions(Request):
    """How thoroughly to probe."""

    claimed_model: Name | None = None
    """What the seller says it serves. Default: the model requested."""
    depth: Depth = "balanced"
    """A deeper check sends more requests, and is surer."""
    concurrency: int | None = Field(None, ge=1, le=32, title="Requests at once")
    """Give 1 or 2 for a server on a CPU. Default: 8, or 3 in a turbo check."""
    timeout: float = Field(120, gt=0, le=600)
    """Seconds for one reply, from sending the request to its last byte."""
    only: list[Name] = Field(default_factory=list, max_length=100)
    """Probes or groups to run. `preflight` always runs."""
    skip: list[Name] = Field(default_factory=list, max_length=100)
    model_only: bool = False
    """Judge the model, and not the service around it."""
    turbo: bool = False
    """The fewest requests that still say something about the model."""
    lang: Language = Field("en", title="Language")
    """Of the report: English or Chinese."""
    seed: int | None = Field(None, ge=0, lt=2**64)
    """Repeats an earlier run's questions. Default: fresh ones."""
    max_refinements: int = Field(2, ge=0, le=10)
    """How often doubtful probes may be sampled again."""
    callback_url: str | None = Field(None, max_length=2000)
    """Called when the run ends."""


class VerifyRequest(EndpointRequest):
    """An endpoint to check. With no `base_url`, the service checks its configured provider."""

    options: VerifyOptions = Field(default_factory=VerifyOptions)


class Note(Record):
    """A message. Programs go by `key`; `text` is for people, in the language asked for."""

    key: str
    values: dict[str, JsonValue] = Field(default_factory=dict)
    text: str = ""


class ProbeResult(Record):
    id: str
    group: Group
    title: str = ""
    status: ProbeStatus
    weight: int
    """0 for a probe that does not count towards the score."""
    reason: str
    """The stable key of `evidence`."""
    evidence: str = ""
    """What was seen, in one sentence."""
    metrics: dict[str, JsonValue] = Field(default_factory=dict)
    excerpts: list[str] = Field(default_factory=list)
    """The endpoint's own words, shortened, with the key removed."""
    requests: int = 0
    rounds: int = 0
    """More than 1 when doubtful evidence was sampled again."""
    doubtful: bool = False
    """The evidence was still thin or borderline when sampling stopped."""


class IdentitySummary(Record):
    status: IdentityStatus = "insufficient"
    claimed_family: str | None = None
    observed_family: str | None = None
    family_confidence: float = 0
    claimed_tier: str | None = None
    observed_tier: str | None = None
    served_model: str | None = None


class BillingSummary(Record):
    ratio: float | None = None
    """Billed input tokens over counted ones, once a constant overhead is set aside."""
    exact: bool = False
    """Whether the endpoint counted the tokens, as opposed to an estimate."""
    overhead_tokens: int | None = None
    input_tokens: int = 0
    """What the whole check was billed."""
    output_tokens: int = 0
    dollars: float | None = None
    """Those tokens at the vendor's list price, where it is known."""


class ChannelSummary(Record):
    signature: str = "unknown"
    gateways: list[str] = Field(default_factory=list)
    reverse_weight: float = 0


class TimingSummary(Record):
    first_token_seconds: float | None = None
    p50_seconds: float | None = None
    p95_seconds: float | None = None
    tokens_per_second: float | None = None


class Verification(Result):
    """Whether an LLM endpoint is what it claims."""

    authenticity: Authenticity = "inconclusive"
    origin: Origin = "unknown"
    score: float = 0
    """From 0 to 100."""
    confidence: float = 0
    headline: str = ""
    """The reason for the verdict, in plain words. Empty in the results of 0.1.0."""
    summary: str = ""
    gates: list[str] = Field(default_factory=list)
    """Failed probes that make an endpoint suspicious whatever its score."""
    trace: list[Note] = Field(default_factory=list)
    """How the verdict was reached, step by step."""
    group_scores: dict[str, float] = Field(default_factory=dict)
    probes: list[ProbeResult] = Field(default_factory=list)
    identity: IdentitySummary = Field(default_factory=IdentitySummary)
    billing: BillingSummary = Field(default_factory=BillingSummary)
    channel: ChannelSummary = Field(default_factory=ChannelSummary)
    timing: TimingSummary = Field(default_factory=TimingSummary)
    base_url: str = ""
    model: str = ""
    claimed_model: str = ""
    protocol: ApiProtocol = "openai"
    depth: Depth = "balanced"
    seed: int = 0
    lang: Language = "en"
    requests: int = 0
    labels: dict[str, str] = Field(default_factory=dict)
    """Headings and names for a report, in `lang`."""

    def _html_body(self) -> str:
        rows = ((probe.title or probe.id, probe.status, probe.evidence) for probe in self.probes)
        verdict = paragraph(f"{self.authenticity}: {self.summary}", self.headline)
        return verdict + table(("Probe", "Status", "Evidence"), rows)

    @property
    def exit_code(self) -> int:
        """2 on a hard gate, 1 unless the endpoint was shown to be sound, and else 0."""
        if self.gates:
            return 2
        unsound = self.authenticity in ("counterfeit", "suspicious", "inconclusive")
        return int(unsound or self.score < 60)
