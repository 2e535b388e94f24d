"""How a risk assessment is shown."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from fairsense.contracts.display import counted
from fairsense.contracts.risk import TIERS, Assessment, Control, Impact, Risk, RiskResult, Screening
from fairsense.contracts.risk import Question as Asked
from fairsense.kinds import Brief
from fairsense.reports.blocks import (
    SEVERITY_TONES,
    Badge,
    Bar,
    Block,
    Card,
    Chart,
    Folded,
    Heading,
    Headline,
    Items,
    Paragraph,
    Question,
    Questions,
    Table,
    Tone,
)
from fairsense.reports.view import Example, View
from fairsense.risk import register
from fairsense.risk.impact import CATEGORY_NAMES, FACTORS, gravity, standing
from fairsense.risk.register import NOT_ASSESSED, Listed
from fairsense.risk.screening import NOTE

if TYPE_CHECKING:
    from fairsense.reports.analysed import Analysed

MOST_LISTED = 500
_TONES: dict[str, Tone] = {
    **dict.fromkeys(("critical", "high", "prohibited", "high_risk", "raises"), "bad"),
    **dict.fromkeys(("moderate", "needs_facts"), "caution"),
    **dict.fromkeys(("low", "transparency", "minimal", "lowers"), "calm"),
}
_SOURCES = (
    "What the description leaves out is unknown, not safe. Risks come from the MIT AI Risk "
    "Repository (CC BY 4.0). The controls, their citations and the links from risks to NIST's "
    "actions are model-labelled. A control's article binds only where it is among the duties."
)


class RiskView(View):
    sheets = register.SHEETS
    asks = "What does the AI system do, with what data, and whom does it affect?"
    examples = (Example("Loan scoring system", "ai_system.txt"),)

    def headline(self, result: RiskResult) -> Headline:
        summary = "" if result.summary in result.warnings else result.summary or ""
        if result.impact is None:
            count = sum(len(each.found.risks) for each in register.systems_of(result))
            text = f"{counted(count, 'risk')} to consider" if count else "No risks listed"
            return Headline(text, summary, "caution")
        tier, text = result.impact.tier, standing(result).removesuffix(".")
        if result.systems:
            text = f"{counted(len(result.systems), 'system')}, the gravest of {tier} impact"
        return Headline(text, summary, "plain" if tier == "low" else _TONES[tier])

    def blocks(self, result: RiskResult) -> Iterable[Block]:
        if result.systems:
            systems = sorted(register.systems_of(result), key=lambda each: gravity(each.found))
            yield from _overview(systems)
            for each in systems:
                said = [Paragraph(_short(each.text, 1000), "hint"), Paragraph(each.note)]
                inside = [*(one for one in said if one.text), *_assessment(each.found)]
                yield Folded(f"{each.name}: {each.note or standing(each.found)}", inside)
        elif result.text:
            yield Folded("The system, as described", [Paragraph(_short(result.text, 3000), "hint")])
            yield from _assessment(result)
        if result.describes_ai_system:
            yield Paragraph(f"{NOTE} {_SOURCES} Catalogue {result.catalogue_version}.", "hint")

    def terminal(self, result: RiskResult, name: str | None, lead: str) -> tuple[str, str] | None:
        """A batch's row gets a few lines, under the overview. The reports have all of it."""
        if not lead or result.eu_ai_act is None:
            return None
        lines = {
            "Risks": "; ".join(register.named_risks(result)),
            "First control": result.controls[0].text if result.controls else "",
            "Open questions": ", ".join(each.id for each in result.eu_ai_act.questions),
        }
        said = "".join(f"  {title}: {text}\n" for title, text in lines.items() if text)
        return f"{lead}{standing(result)}\n{said}", "\n"

    def overview(self, documents: Iterable["Analysed"]) -> Iterable[Block]:
        return _overview(
            system._replace(row=document.number or system.row)
            for document in documents
            for system in register.systems_in(document)
        )

    def settings(self, brief: Brief) -> dict[str, str]:
        return {"Most risks reported": str(brief.options.top_k)}

    def limits(self, result: RiskResult) -> list[str]:
        return [NOTE, _SOURCES]


def _short(text: str, most: int) -> str:
    short = shorten(text[: 2 * most], most, placeholder=" …")
    # `shorten` drops a first word that is too long.
    return f"{text.strip()[: most - 1]}…" if short == "…" else short


def _badge(value: str) -> Badge:
    return Badge(CATEGORY_NAMES.get(value, value.capitalize()), _TONES.get(value, "plain"))


def _overview(systems: Iterable[Listed]) -> Iterator[Block]:
    """The counts, and the gravest systems. Only a line of each is kept, since there may be many."""
    lines = []
    tiers: dict[str, int] = dict.fromkeys(reversed(TIERS), 0)
    categories = dict.fromkeys(CATEGORY_NAMES, 0)
    for each in systems:
        impact, screening = each.found.impact, each.found.eu_ai_act
        tier = impact.tier if impact else NOT_ASSESSED
        category = screening.category if screening else NOT_ASSESSED
        tiers[tier], categories[category] = tiers.get(tier, 0) + 1, categories.get(category, 0) + 1
        why = register.cited(screening) if screening else _short(each.note, 200)
        score = f"{impact.score:.2f}" if impact else ""
        cells = (each.row, _short(each.name, 50), _badge(tier), score, _badge(category), why)
        lines.append((gravity(each.found), cells))
    for title, counts in (
        ("Systems by impact", tiers),
        ("Systems by EU AI Act category", categories),
    ):
        bars = [Bar(str(_badge(k)), n, f"{n:,}", tone=_TONES.get(k)) for k, n in counts.items()]
        yield Chart(title, bars)
    caption = "Systems, gravest first"
    if len(lines) > MOST_LISTED:
        caption = f"The {MOST_LISTED} gravest systems. The XLSX report has all {len(lines):,}."
    rows = [cells for _, cells in heapq.nsmallest(MOST_LISTED, lines, key=lambda line: line[0])]
    yield Table(("Row", "System", "Impact", "Score", "EU AI Act", "Provisions"), rows, caption)


def _assessment(found: Assessment) -> Iterator[Block]:
    if found.eu_ai_act:
        yield from _screening(found.eu_ai_act)
    if found.impact:
        yield from _impact(found.impact)
    if found.controls:
        yield Heading("What to do")
        yield Table(("#", "Control"), list(enumerate(map(_control, found.controls), 1)))
    if found.risks:
        yield Heading("Risks")
    yield from (_card(risk, found) for risk in found.risks if not risk.is_weak)
    if weak := [_card(risk, found) for risk in found.risks if risk.is_weak]:
        yield Folded(f"Weak matches ({len(weak)})", weak)


def _control(control: Control) -> str:
    cited = f"AI RMF {control.ai_rmf}; AI Act {control.ai_act}; ISO/IEC 42001 {control.iso_42001}"
    return f"{control.text} Why: {control.reason} ({cited})"


def _screening(screening: Screening) -> Iterator[Block]:
    yield Heading(f"EU AI Act: {CATEGORY_NAMES[screening.category].lower()}")
    quotes = {each.provision: f"“{_short(each.quote, 300)}”" for each in screening.evidence}
    rows = [
        (p.citation, p.status, p.applies_from, f"{p.title}: {quotes.get(p.id, 'your answer')}")
        for p in screening.provisions
    ]
    if rows:
        yield Table(("Provision", "Status", "Applies from", "Subject and evidence"), rows)
    elif screening.category == "minimal":
        yield Paragraph("The description points to no prohibited, high-risk or transparency use.")
    if screening.questions:
        yield _questions(screening.questions)
    if screening.duties:
        duties = [
            (d.role.capitalize(), d.citation, d.text, d.applies_from) for d in screening.duties
        ]
        table = Table(("Role", "Article", "Duty", "Applies from"), duties)
        yield Folded(f"Duties ({len(duties)})", [table])
    if screening.answered:
        yield Folded(
            "Facts presumed or given, which you can correct", [_questions(screening.answered)]
        )


def _questions(asked: Sequence[Asked]) -> Questions:
    listed = [Question(q.id, f"{q.text} ({q.citation})", q.choices, q.answer) for q in asked]
    return Questions("answers", listed)


def _impact(impact: Impact) -> Iterator[Block]:
    yield Heading(f"Impact: {impact.tier} ({impact.score:.2f})")
    rows = [
        (FACTORS[f.name].title, _badge(f.effect), f"{f.finding} “{_short(f.evidence, 300)}”")
        for f in impact.factors
        if f.effect != "unknown"
    ]
    if rows:
        yield Table(("Factor", "Effect", "Finding and evidence"), rows)
    if unsaid := [FACTORS[f.name].subject for f in impact.factors if f.effect == "unknown"]:
        yield Paragraph(f"Unknown, because the description does not say: {'; '.join(unsaid)}.")


def _card(risk: Risk, found: Assessment) -> Card:
    actions = found.rmf_recommendations[risk.id]
    match = f"{risk.match} match, " if risk.match else ""
    table = Table(
        ("Function", "AI RMF", "Action"),
        [(each.function.capitalize(), each.id, each.action) for each in actions],
    )
    blocks: list[Block] = [
        Paragraph(f"{risk.category} · {match}score {risk.score:.2f}", "hint"),
        Paragraph(risk.explanation or risk.description),
        Paragraph(risk.evidence, "quote"),
        table,
    ]
    if closest := "; ".join(f"{each.name} ({each.source})" for each in risk.specific_risks):
        blocks.append(Paragraph(f"Closest risks in the catalogue: {closest}", "hint"))
    cited = {
        "What the catalogue says of them": risk.specific_risks,
        "Mitigations": risk.mitigations,
    }
    for title, entries in cited.items():
        if texts := [
            f"{c.name}. {_short(c.description, 400)} ({c.source}, {c.id})" for c in entries
        ]:
            blocks.append(Folded(title, [Items(texts)]))
    # Before there was an impact, the severity was the strength of the match.
    level = f"{risk.severity.capitalize()} {'severity' if risk.match else 'match'}"
    badge = Badge(level, SEVERITY_TONES[risk.severity.lower()])
    return Card(f"{risk.subdomain} {risk.risk_name}", blocks, badge, risk.finding_id)
