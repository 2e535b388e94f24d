"""What any kind of result reports, in the one form that tables and SARIF need."""

from collections.abc import Iterator
from dataclasses import dataclass

from fairsense.contracts.bias import Finding
from fairsense.contracts.risk import Assessment, RiskResult
from fairsense.contracts.runs import Response
from fairsense.contracts.verify import Verification
from fairsense.loop.marks import marks_of

_PROBE_SEVERITY = {"fail": "high", "error": "medium", "warn": "low"}


@dataclass(slots=True)
class Point:
    """A finding of bias, a risk, a probe that did not pass, or a plugin's mark."""

    id: str
    rule: str
    """A stable name for the sort of thing found, such as `bias/age`."""
    type: str
    severity: str
    quote: str = ""
    reason: str = ""
    advice: str = ""
    finding: Finding | None = None


def points_of(response: Response) -> list[Point]:
    if response.bias_result:
        return [_finding(finding) for finding in response.bias_result.bias_instances or []]
    if response.risk_result:
        return list(_risks(response.risk_result))
    if response.verification:
        return list(_probes(response.verification))
    kind = response.workflow_id
    return [
        Point(
            mark.id,
            f"{kind}/{mark.type or 'finding'}",
            mark.type or kind,
            mark.severity.lower(),
            reason=mark.label,
        )
        for mark in marks_of(response)
    ]


def place_of(finding: Finding) -> str:
    if finding.evidence_source in ("caption", "visual"):
        return "in the caption" if finding.evidence_source == "caption" else "in the picture"
    if finding.page:
        return f"page {finding.page}"
    return f"line {finding.line}" if finding.line else ""


def _finding(finding: Finding) -> Point:
    return Point(
        finding.id,
        f"bias/{finding.type}",
        finding.type,
        finding.severity,
        finding.text_span or finding.visual_element or "",
        finding.explanation,
        finding.suggestion,
        finding,
    )


def _risks(result: RiskResult) -> Iterator[Point]:
    named: list[tuple[str, Assessment]] = [(f"{each.name}: ", each) for each in result.systems]
    for name, found in named or [("", result)]:
        for risk in found.risks:
            yield Point(
                risk.finding_id,
                f"risk/{risk.subdomain}",
                f"{risk.subdomain} {risk.risk_name}",
                risk.severity.lower(),
                risk.evidence,
                name + (risk.explanation or risk.description),
                " ".join(action.text for action in found.rmf_recommendations[risk.id]),
            )


def _probes(result: Verification) -> Iterator[Point]:
    if result.status != "failed" and result.exit_code:
        severity = "medium" if result.authenticity == "inconclusive" else "high"
        yield Point("verdict", "verify/verdict", "verdict", severity, reason=result.summary)
    for probe in result.probes:
        if level := _PROBE_SEVERITY.get(probe.status):
            yield Point(probe.id, f"verify/{probe.id}", probe.title, level, reason=probe.evidence)
