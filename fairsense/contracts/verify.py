"""The request and the result of an endpoint check."""

from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, JsonValue, StringConstraints, field_validator

from fairsense.contracts.base import Record, Request, Result
from fairsense.contracts.display import paragraph, table

Language = Literal["en", "zh"]
ApiProtocol = Literal["openai", "anthropic"]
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
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class VerifyOptions(Request):
    """How thoroughly to probe."""

    claimed_model: Name | None = None
    """What the seller says it serves. Default: `model`."""
    depth: Depth = "balanced"
    concurrency: int | None = Field(None, ge=1, le=32)
    """Requests at once. Default: 8, or 3 with `turbo`."""
    timeout: float = Field(120, gt=0, le=600)
    """Seconds for one reply, from sending the request to its last byte."""
    only: list[Name] = Field(default_factory=list, max_length=100)
    """Probes or groups to run. `preflight` always runs."""
    skip: list[Name] = Field(default_factory=list, max_length=100)
    model_only: bool = False
    """Judge the model, and not the service around it."""
    turbo: bool = False
    """The fewest requests that still say something about the model."""
    lang: Language = "en"
    seed: int | None = Field(None, ge=0, lt=2**64)
    """Repeats an earlier run's questions. Default: fresh ones."""
    max_refinements: int = Field(2, ge=0, le=10)
    """How often doubtful probes may be sampled again."""
    callback_url: str | None = Field(None, max_length=2000)
    """Called when the run ends."""


class VerifyRequest(Request):
    """An endpoint to check. With no `base_url`, the service checks its configured provider."""

    model_config = ConfigDict(
        hide_input_in_errors=True,
        json_schema_extra={
            "examples": [{"base_url": "http://127.0.0.1:8080/v1", "model": "llama-3.1-8b"}]
        },
    )

    base_url: str | None = Field(None, max_length=2000)
    model: Name | None = None
    protocol: ApiProtocol | None = None
    """Default: inferred from the URL and the model."""
    api_key: str | None = Field(None, max_length=8000, repr=False)
    """Stored encrypted, and erased when the run ends."""
    options: VerifyOptions = Field(default_factory=VerifyOptions)

    @field_validator("base_url")
    @classmethod
    def _plain_http_url(cls, value: str | None) -> str | None:
        if value is None:
            return None
        value = value.strip()
        try:
            url = urlsplit(value)
            usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            usable = False
        if not usable or not value.isprintable() or " " in value:
            raise ValueError("give a URL such as https://api.example.com/v1")
        # The URL is shown in reports, so it may not carry a secret.
        if "@" in url.netloc or "?" in value or "#" in value:
            raise ValueError("give the URL without a user, password or query; use api_key")
        return value

    @field_validator("api_key")
    @classmethod
    def _fits_a_header(cls, value: str | None) -> str | None:
        value = (value or "").strip()
        if not (value.isascii() and value.isprintable()):
            raise ValueError("an API key holds only printable ASCII characters")
        return value or None

    @field_validator("options", mode="before")
    @classmethod
    def _null_means_none(cls, value: Any) -> Any:
        return {} if value is None else value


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
        verdict = paragraph(self.summary, f"{self.authenticity}, {self.score:g} / 100.")
        return verdict + table(("Probe", "Status", "Evidence"), rows)

    @property
    def exit_code(self) -> int:
        """2 on a hard gate, 1 unless the endpoint was shown to be sound, and else 0."""
        if self.gates:
            return 2
        unsound = self.authenticity in ("counterfeit", "suspicious", "inconclusive")
        return int(unsound or self.score < 60)
