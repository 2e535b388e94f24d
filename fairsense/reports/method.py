"""How a report's results were made, and what they cannot show."""

from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version

from fairsense.contracts.runs import Response
from fairsense.kinds import Brief
from fairsense.reports.summary import counted, in_words
from fairsense.store.runs import RunRecord

KIND_NAMES = {
    "bias_text": "Bias audit",
    "bias_image": "Bias audit of a picture",
    "bias_image_vlm": "Bias audit of a picture",
    "risk": "AI risk assessment",
    "verify": "Endpoint check",
    "batch": "Batch",
}
_FIRST = ("Analys", "Model", "Prompt", "Version")
_BIAS = (
    "An automated audit misses some bias and flags some fair wording. A finding is a reason to "
    "read the passage again, not a legal judgement, and no findings is no proof of fairness."
)
_KEYLESS = "The built-in detector judges English only, and finds blatant bias best."
_LLM = "A language model can give another answer when it is asked again."
_PICTURE = "Writing in a picture may be misread, and a caption is a model's own description."
_RISK = (
    "A risk's level says how clearly the description points to it, not how great the harm would "
    "be. What the description leaves out is not assessed. Risks come from the MIT AI Risk "
    "Repository (CC BY 4.0) and actions from NIST; the links between them are model-labelled."
)


def kind_name(kind: str) -> str:
    return KIND_NAMES.get(kind) or in_words(kind)


def kinds_name(kinds: set[str]) -> str:
    names = {kind_name(kind) for kind in kinds}
    if all(kind.startswith("bias_") for kind in kinds) and len(names) > 1:
        return KIND_NAMES["bias_text"]
    return names.pop() if len(names) == 1 else "Analysis"


@cache
def product_version() -> str:
    return version("fairsense-temporal")


class Method:
    """Gathers the distinct facts of any number of runs and results."""

    def __init__(self) -> None:
        self._facts: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._limits: dict[str, None] = {}
        self.lang = "en"

    @property
    def facts(self) -> dict[str, str]:
        """What was done comes before the settings and the run that it was done with."""
        names = sorted(self._facts, key=lambda name: not name.startswith(_FIRST))
        facts = {name: ", ".join(self._facts[name]) for name in names}
        return facts | {"Made by": f"FairSense {product_version()}"}

    @property
    def limits(self) -> list[str]:
        return list(self._limits)

    def add_run(self, run: RunRecord, brief: Brief) -> None:
        options = brief.options
        if brief.kind.startswith("bias_"):
            self._add("Sensitivity", options.sensitivity)
            self._add("Types of bias", ", ".join(map(in_words, options.types or [])) or "all")
            rules = [f"{name}: {len(each):,}" for name, each in options.house_rules if each]
            self._add("House rules", ", ".join(rules))
        if brief.kind == "risk":
            self._add("Most risks reported", str(options.top_k))
        if brief.dismissed:
            self._add("Dismissed by a person", counted(len(brief.dismissed), "finding"))
        self._add("Feedback given", " ".join(brief.feedback))
        self._add("Date", f"{datetime.fromtimestamp(run.updated_at, UTC):%Y-%m-%d %H:%M} UTC")
        self._add("Run", run.run_id)

    def add_result(self, response: Response) -> None:
        made, kind = response.metadata, response.workflow_id
        self._add("Analysis", kind_name(kind))
        if response.result is None or response.result.status == "failed":
            return
        if not (response.verification or response.plugin_result) or made.model:
            self._add("Analyser", f"LLM ({made.llm_provider})" if made.model else "built in")
        self._add("Model", made.model)
        self._add("Prompt", made.prompt_version)
        for name, value in made.versions.items():
            self._add(f"Version of {name.replace('_', ' ')}", value)
        limits = {
            _BIAS: response.bias_result,
            _KEYLESS: response.bias_result and not made.model,
            _PICTURE: kind.startswith("bias_image"),
            _RISK: response.risk_result,
            _LLM: made.model,
        }
        self._limits |= {limit: None for limit, applies in limits.items() if applies}
        if response.verification:
            self.lang = response.verification.lang
            self._add("Depth", response.verification.depth)
            self._limits[response.verification.labels["label.caveat"]] = None

    def _add(self, name: str, value: str | None) -> None:
        if value:
            self._facts[name][value] = None
