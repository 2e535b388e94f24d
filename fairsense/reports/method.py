"""How a report's results were made, and what they cannot show."""

from collections import defaultdict
from datetime import UTC, datetime

from fairsense.contracts.display import counted
from fairsense.contracts.runs import Response
from fairsense.kinds import Brief, kind_named
from fairsense.loop.marks import result_of
from fairsense.reports.view import title_of, view_of
from fairsense.runs.choices import choices_of
from fairsense.store.runs import RunRecord
from fairsense.system.version import product_version

FIRST_RELEASE = "0.1.0"
_FIRST = ("Analys", "Model", "Prompt", "Version")
_LLM = "A language model can give another answer when it is asked again."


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
        made_by = facts.pop("Made by", product_version())
        return facts | {"Made by": f"FairSense {made_by}"}

    @property
    def limits(self) -> list[str]:
        return list(self._limits)

    def add_run(self, run: RunRecord, brief: Brief, read: dict[str, str]) -> None:
        for name, value in (read | view_of(brief.kind).settings(brief)).items():
            self._add(name, value)
        choices = choices_of(run)
        # The first release's tallies did not count dismissals.
        dismissed = (run.tally or {}).get("dismissed", choices.count("dismissed"))
        known = min(choices.count("known"), dismissed)
        for name, count in (
            ("Dismissed by a person", dismissed - known),
            ("In the baseline", known),
        ):
            self._add(name, counted(count, "finding") if count else None)
        self._add("Feedback given", " ".join(brief.feedback))
        self._add("Date", f"{datetime.fromtimestamp(run.updated_at, UTC):%Y-%m-%d %H:%M} UTC")
        self._add("Run", run.run_id)

    def add_result(self, response: Response) -> None:
        made, kind, result = response.metadata, response.workflow_id, result_of(response)
        self._add("Analysis", title_of(kind))
        if result is None:
            return
        view = view_of(kind)
        if made.model or kind_named(kind).prompt:
            self._add("Analyser", f"LLM ({made.llm_provider})" if made.model else "built in")
        facts = {"Model": made.model, "Prompt": made.prompt_version, **view.facts(result)}
        facts |= {f"Version of {name.replace('_', ' ')}": v for name, v in made.versions.items()}
        for name, value in facts.items():
            self._add(name, value)
        self._add("Made by", made.product_version or FIRST_RELEASE)
        self._limits |= dict.fromkeys([*view.limits(result), *([_LLM] if made.model else [])])
        if (lang := view.language(result)) != "en":
            self.lang = lang

    def _add(self, name: str, value: str | None) -> None:
        if value:
            self._facts[name][value] = None
