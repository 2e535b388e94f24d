"""The summary of results that New York City's Local Law 144 asks for (6 RCNY 5-301 and 5-303)."""

from collections.abc import Iterator
from itertools import product

from fairsense.contracts.decisions import DecisionsResult, GroupTable, ratio
from fairsense.decisions import wording
from fairsense.decisions.spellings import RACES, SEXES, names_race, names_sex, plain, race_of
from fairsense.reports.blocks import Block, Facts, Heading, Items, Paragraph, Table

_SEX, _RACE = "Sex", "Race or ethnicity"
_CATEGORIES = {_SEX: ["Male", "Female"], _RACE: list(dict.fromkeys(RACES.values()))}
_TITLES = {
    frozenset([_SEX]): "Sex categories",
    frozenset([_RACE]): "Race or ethnicity categories",
    frozenset([_SEX, _RACE]): "Intersectional categories",
}
_FOR_THE_AUDITOR = (
    "Date of the audit",
    "Independent auditor",
    "Source of the data, and why it was used",
    "Date on which the tool came into use",
)


def summary(result: DecisionsResult) -> Iterator[Block]:
    yield Heading("Summary of results under Local Law 144")
    yield Paragraph(
        "The law asks for an audit by an independent auditor, at most a year before the tool is "
        "used. This summary prepares one."
    )
    yield Facts(dict.fromkeys(_FOR_THE_AUDITOR, "To be filled in by the auditor"))
    if result.median is not None:
        yield Paragraph(
            "The scoring rate is the share who scored above the whole sample's median of "
            f"{result.median:.10g}. A score equal to the median is not above it."
        )
    missing = list(_TITLES.values())
    for table in result.tables:
        parts = [_part_of(table, place) for place in range(len(table.columns))]
        title = _TITLES.get(frozenset(parts))
        if title in missing and len(set(parts)) == len(parts):
            missing.remove(title)
            yield Heading(title)
            yield from _categories(result, table, parts)
    if missing:
        yield Paragraph(
            f"This summary lacks tables that the rule asks for: {', '.join(missing).lower()}. "
            "Name a column of sex and one of race or ethnicity in --groups, and no other."
        )


def _part_of(table: GroupTable, place: int) -> str:
    """Whether a column holds sex or race, by its values or else by its name."""
    values = {group.group[place] for group in table.groups}
    if any(race_of(plain(value)) for value in values) or names_race(table.columns[place]):
        return _RACE
    is_sex = all(plain(value) in SEXES for value in values) or names_sex(table.columns[place])
    return _SEX if is_sex else ""


def _category(part: str, value: str) -> str:
    return (SEXES.get(plain(value)) if part == _SEX else race_of(plain(value))) or value


def _categories(result: DecisionsResult, table: GroupTable, parts: list[str]) -> Iterator[Block]:
    found = {tuple(map(_category, parts, group.group)): group for group in table.groups}
    official = list(product(*(_CATEGORIES[part] for part in parts)))
    others = [names for names in found if names not in official]
    rows = []
    for names in [*official, *others]:
        if group := found.get(names):
            shown = "left out" if group.left_out else ratio(group.impact_ratio, 3)
            figures = f"{group.count:,}", f"{group.selected:,}", wording.percent(group.rate), shown
        else:
            figures = "0", "0", "–", "–"
        rows.append([*names, *figures])
    if result.median is not None:
        counted = "Above the median", "Scoring rate"
    else:
        counted = ("With the outcome", "Rate") if result.adverse else ("Selected", "Selection rate")
    yield Table([*parts, "Applicants", *counted, "Impact ratio"], rows)
    notes = [f"Left out because their category is unknown: {wording.people(table.unknown)}."]
    notes += [wording.doubt(result, group) for group in table.groups if group.left_out]
    if others and len(parts) == 1:
        listed = ", ".join(map(wording.name_of, others))
        notes.append(
            f"These are not among the rule's categories, and are shown as given: {listed}."
        )
    yield Items(notes)
