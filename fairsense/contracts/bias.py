"""The findings and the result of a bias audit."""

from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from fairsense.contracts.base import Record, Result, Severity
from fairsense.contracts.display import paragraph, picture, table

BiasType = Literal[
    "gender",
    "age",
    "racial",
    "disability",
    "socioeconomic",
    "religion",
    "sexual_orientation",
    "nationality",
    "appearance",
]
BIAS_TYPES: tuple[BiasType, ...] = get_args(BiasType)
Harm = Literal["exclusion", "stereotype", "wording"]
HARMS: tuple[Harm, ...] = get_args(Harm)
"""The gravest first, which is the order in which findings are listed."""
EvidenceSource = Literal["text", "caption", "ocr_text", "visual"]
Box = tuple[int, int, int, int]


class Finding(Record):
    """One piece of bias. `text[start_char:end_char] == text_span` always holds."""

    id: str = ""
    """Names the finding in a refinement's `dismiss` list."""
    type: BiasType
    severity: Severity
    harm: Harm | None = None
    """An `exclusion` may be unlawful. Null where the analyser did not say."""
    disadvantaged: str | None = None
    """The people whom the words disadvantage, such as "older people"."""
    text_span: str
    """Empty for a finding about what a picture shows."""
    start_char: int
    """In Unicode code points."""
    end_char: int
    explanation: str
    suggestion: str
    """Better wording, or advice on what to write. Never empty."""
    replacement: str | None = None
    """What `rewritten_text` puts in place of the span. Null where no replacement is safe."""
    confidence: float
    source: str
    """The rule's id or the model's name; several are joined by `+`."""
    evidence_source: EvidenceSource = "text"
    visual_element: str | None = None
    line: int | None = None
    column: int | None = None
    page: int | None = None
    """In a presentation, the slide."""
    part: str | None = None
    """In a file that has no lines, such as Word's: `body`, `header`, `footnote` and so on."""
    heading: str | None = None
    """In such a file, the heading that the finding stands under."""
    box: Box | None = None
    """Left, top, right and bottom, in pixels of the upright picture."""


class Detection(Record):
    """What an analyser made of one stretch of text. Offsets count from the stretch's start."""

    findings: list[Finding] = Field(default_factory=list)
    unjudged: list[tuple[int, int]] = Field(default_factory=list)
    """Passages that the analyser cannot judge, because of their language."""
    unplaced: list[str] = Field(default_factory=list)
    """Quotes from an LLM that are not in the text. They never reach the user."""
    rejections: list[str] = Field(default_factory=list)
    """For each clear rule hit that an LLM rejected, a warning that gives its reason."""
    left_out: list[Finding] | None = None
    """The rule hits that an LLM's findings do not cover. None if the rules have not been run."""
    description: str | None = None
    """What a vision model saw in a picture."""
    versions: dict[str, str] = Field(default_factory=dict)


class BiasAnalysis(Record):
    bias_detected: bool
    risk_level: Severity
    bias_instances: list[Finding]
    overall_assessment: str


class BiasResult(Result):
    """The result of a bias audit. `bias_detected` is null, not false, when nothing is known."""

    bias_detected: bool | None = None
    risk_level: Severity | None = None
    bias_instances: list[Finding] | None = None
    bias_analysis: BiasAnalysis | None = None
    ignored: int = 0
    """How many findings were left out because comments in the text asked for it."""
    accepted: list[str] = Field(default_factory=list)
    """The ids of the findings that a person has accepted."""
    only_accepted: bool = False
    """Whether `rewritten_text` and the marked file make the accepted changes alone."""
    summary: str | None = None
    highlighted_html: str | None = None
    rewritten_text: str | None = None
    text: str | None = None
    """The text that offsets refer to; for a file, the text read from it."""
    ocr_text: str | None = None
    caption_text: str | None = None
    merged_text: str | None = None
    image_base64: str | None = None
    """The picture with the findings' boxes drawn on it, as a data URL."""

    def to_act_on(self) -> list[Finding]:
        """The findings that a rewrite or a marked file acts on."""
        accepted = set(self.accepted)
        return [f for f in self.bias_instances or [] if f.id in accepted or not self.only_accepted]

    def _html_body(self) -> str:
        rows = (
            (f.text_span or f.visual_element, f.type, f.severity, f.explanation, f.suggestion)
            for f in self.bias_instances or []
        )
        return (
            paragraph(self.bias_analysis and self.bias_analysis.overall_assessment)
            + picture(self.image_base64)
            + (self.highlighted_html or "")
            + table(("Finding", "Type", "Severity", "Why", "Try"), rows)
        )

    def doubt(self, objections: Sequence[str]) -> None:
        """Such an audit, if it found nothing, does not show the text to be clean."""
        super().doubt(objections)
        if not self.bias_instances:
            self.bias_detected = self.risk_level = self.bias_analysis = None
