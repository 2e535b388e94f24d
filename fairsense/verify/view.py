"""How an endpoint check is shown. A result brings its own words, in English or Chinese."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from fairsense.contracts.verify import ProbeResult, Verification
from fairsense.reports.blocks import (
    Badge,
    Block,
    Facts,
    Heading,
    Headline,
    Items,
    Paragraph,
    Table,
    Tone,
)
from fairsense.reports.view import Cells, Example, Sheet, View
from fairsense.verify.headline import explain, failed_first_request
from fairsense.verify.kind import NOT_CHECKED
from fairsense.verify.target import Target

if TYPE_CHECKING:
    from fairsense.reports.analysed import Analysed

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("pass", "authentic", "third_party"), "good"),
    **dict.fromkeys(("warn", "authentic_degraded", "inconclusive"), "caution"),
    **dict.fromkeys(("fail", "error", "suspicious", "counterfeit"), "bad"),
    "skip": "plain",
}
_OF_PROBE = ("id", "group", "title", "status", "weight", "evidence")
_COLUMNS = ("endpoint", "verdict", "probe", *_OF_PROBE[1:], "note", "headline")

_EXAMPLE = Example(
    "A small open model",
    endpoint="v1",
    needs=("torch", "transformers"),
    values={"model": "HuggingFaceTB/SmolLM2-135M-Instruct", "depth": "fast", "concurrency": 1},
    note="This service will run a small open model, and check it as it would any endpoint. That "
    "takes a few minutes, and the first time it downloads the model (270 MB).",
)


def _lines(document: "Analysed") -> Iterator[Cells]:
    probes = document.result.probes if document.result else []
    outcome = "inconclusive" if document.outcome == NOT_CHECKED else document.outcome
    headline = explain(document.result).headline if document.result else ""
    for probe in probes or [{}]:
        yield [document.label, outcome, *map(probe.get, _OF_PROBE), document.note, headline]


class VerifyView(View):
    template = "fairsense.verify:result.html"
    sheets = (Sheet("Probes", _COLUMNS, _lines),)
    examples = (_EXAMPLE,)
    main_fields = ("base_url", "model", "api_key", "depth")
    # For the template.
    failed_first_request = staticmethod(failed_first_request)

    def headline(self, result: Verification) -> Headline:
        tone = "bad" if failed_first_request(result) else _TONES[result.authenticity]
        return Headline(*explain(result), tone)

    def blocks(self, result: Verification) -> Iterable[Block]:
        words = result.labels
        yield Heading(f"{words['label.heading']}: {result.model} @ {result.base_url}")
        if first := failed_first_request(result):
            yield from (Paragraph(excerpt, "quote") for excerpt in first.excerpts)
            return
        columns = [words[f"label.{name}"] for name in ("status", "probe", "evidence")]
        ran = [probe for probe in result.probes if probe.rounds]
        for group, probes in groupby(ran, lambda probe: probe.group):
            rows = [
                (Badge(words[f"status.{p.status}"], _TONES[p.status]), p.id, _evidence(p))
                for p in probes
            ]
            score = f" {result.group_scores[group]:.0f}" if group in result.group_scores else ""
            yield Table(columns, rows, words[f"group.{group}"] + score)
        yield Heading(words["label.trace"])
        yield Items([note.text for note in result.trace])
        facts = {"origin": words[f"origin.{result.origin}"], "seed": result.seed}
        yield Facts({words[f"label.{name}"]: value for name, value in facts.items()})

    def entries(self, request: str) -> dict[str, object]:
        target = Target.stored(request)
        return target.entries() | target.options.model_dump()

    def language(self, result: Verification) -> str:
        return result.lang

    def facts(self, result: Verification) -> dict[str, str]:
        return {"Depth": result.depth}

    def limits(self, result: Verification) -> list[str]:
        return [result.labels["label.caveat"]]


def _evidence(probe: ProbeResult) -> str:
    is_quoted = probe.status in ("fail", "error") and probe.excerpts
    return f"{probe.evidence} “{probe.excerpts[0]}”" if is_quoted else probe.evidence
