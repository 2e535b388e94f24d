"""Groups a run's findings by their wording, so that text which recurs is decided once."""

from fairsense.contracts.choices import Wording
from fairsense.runs.choices import SET_ASIDE, choices_of, wording_id
from fairsense.runs.results import row_marks
from fairsense.store.runs import RunRecord


def wordings_of(run: RunRecord) -> list[Wording]:
    """The commonest first. Choices do not change the order."""
    choices = choices_of(run)
    groups: dict[str, Wording] = {}
    for row, _, marks in row_marks(run):
        names = list(map(wording_id, marks))
        for name, mark, state in zip(names, marks, choices.states(row, marks), strict=True):
            if name not in groups:
                groups[name] = Wording(id=name, label=mark.label, type=mark.type, first_row=row + 1)
            group = groups[name]
            group.findings += 1
            group.accepted += state == "accepted"
            group.dismissed += state in SET_ASIDE
        for name in set(names):
            groups[name].rows += 1
    return sorted(groups.values(), key=lambda group: (-group.rows, -group.findings))
