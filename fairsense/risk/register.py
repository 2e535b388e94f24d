"""The register: systems in order of impact, and the sheets of its workbook."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from fairsense.contracts.risk import Assessment, Effect, RiskResult, Screening
from fairsense.reports.view import Cells, Sheet
from fairsense.risk import export
from fairsense.risk.impact import FACTORS

if TYPE_CHECKING:
    from fairsense.reports.analysed import Analysed

NOT_ASSESSED = "not assessed"


class Listed(NamedTuple):
    """One system of the register."""

    row: int
    """From 1."""
    name: str
    text: str
    found: Assessment
    note: str
    """Why it was not assessed, or what was not."""


def systems_of(result: RiskResult, row: int = 1, name: str = "") -> list[Listed]:
    if result.systems:
        return [
            Listed(each.row + 1, each.name, each.text, each, each.error or _note(each))
            for each in result.systems
        ]
    note = " ".join([*result.errors, *result.warnings])
    return [Listed(row, name, result.text or "", result, note)]


def _note(found: Assessment) -> str:
    return "" if found.describes_ai_system else found.summary or ""


def systems_in(document: "Analysed") -> list[Listed]:
    result = document.response.risk_result or RiskResult(errors=document.notes)
    return systems_of(result, document.row or 1, result.metadata.row_name or document.label)


def cited(screening: Screening) -> str:
    return "; ".join(
        f"{each.citation}: {each.title}" + ("" if each.status == "applies" else f" ({each.status})")
        for each in screening.provisions
    )


def named_risks(found: Assessment) -> list[str]:
    shown = (risk for risk in found.risks if not risk.is_weak)
    return [f"{risk.subdomain} {risk.risk_name} ({risk.severity.lower()})" for risk in shown]


def _system(system: Listed) -> Iterator[Cells]:
    impact, screening = system.found.impact, system.found.eu_ai_act
    if impact is None or screening is None:
        yield [*[None] * 7, system.text, system.note]
        return

    def factors(effect: Effect) -> str:
        return "\n".join(
            f"{f.finding} “{f.evidence}”" for f in impact.factors if f.effect == effect
        )

    yield [
        screening.category,
        cited(screening),
        factors("raises"),
        factors("lowers"),
        "; ".join(FACTORS[f.name].title for f in impact.factors if f.effect == "unknown"),
        "\n".join(named_risks(system.found)),
        "\n".join(f"{each.id}: {each.text}" for each in screening.questions),
        system.text,
        system.note,
    ]


def _controls(system: Listed) -> Iterator[Cells]:
    for order, each in enumerate(system.found.controls, 1):
        yield [order, each.text, each.reason, each.ai_rmf, each.ai_act, each.iso_42001, "", "", ""]


def _duties(system: Listed) -> Iterator[Cells]:
    for duty in system.found.eu_ai_act.duties if system.found.eu_ai_act else []:
        yield [duty.role, duty.citation, duty.text, duty.applies_from.isoformat()]


def _sheet(
    name: str, columns: tuple[str, ...], lines: Callable[[Listed], Iterable[Cells]]
) -> Sheet:
    """Each line starts with its system and the system's impact, by which the sheet is sorted."""

    def of_document(document: "Analysed") -> Iterator[Cells]:
        for system in systems_in(document):
            impact = system.found.impact
            start = (impact.tier, impact.score) if impact else (NOT_ASSESSED, None)
            yield from ([system.row, system.name, *start, *cells] for cells in lines(system))

    heads = ("row", "system", "impact", "impact_score", *columns)
    return Sheet(name, heads, of_document, order=lambda cells: -float(str(cells[3] or 0)))


def _risks(document: "Analysed") -> Iterator[Cells]:
    result, row = document.response.risk_result, document.row or 1
    name = document.response.metadata.row_name or document.file or ""
    lines = list(export.lines_of(result, row, name)) if result else []
    if (note := document.note) and note not in (line.get("note") for line in lines):
        note = f"Partial result: {note}" if document.status == "partial" else note
        lines.append({"row": row, "system": name, "note": note})
    return ([line.get(column) for column in export.COLUMNS] for line in lines)


_OF_SYSTEM = (
    *("eu_ai_act", "provisions", "raises_impact", "lowers_impact", "not_stated", "risks"),
    *("open_questions", "description", "note"),
)
_OF_CONTROL = (
    *("order", "control", "reason", "ai_rmf", "ai_act", "iso_42001"),
    *("owner", "status", "due_date"),
)
SHEETS = (
    Sheet("Risks", export.COLUMNS, _risks),
    _sheet("Systems", _OF_SYSTEM, _system),
    _sheet("Controls", _OF_CONTROL, _controls),
    _sheet("Duties", ("role", "article", "duty", "applies_from"), _duties),
)
