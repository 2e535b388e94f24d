"""What a report is made from: one run or several."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from fairsense.contracts.rows import in_file
from fairsense.contracts.runs import Choice
from fairsense.errors import ConflictError
from fairsense.kinds import kind_named
from fairsense.reports.analysed import Analysed
from fairsense.reports.blocks import Block
from fairsense.reports.method import Method
from fairsense.reports.stored_run import StoredRun
from fairsense.reports.summary import Summary, summarise
from fairsense.reports.view import View, title_of, view_of
from fairsense.store.runs import RunRecord


class Report:
    """What a formatter is given."""

    def __init__(self, runs: Sequence[RunRecord], choice: Choice | None = None) -> None:
        if any(run.status == "running" for run in runs):
            raise ConflictError("The run is still going. Ask for its report once it has stopped.")
        self.sources = [StoredRun(run) for run in runs]
        self.choice = choice or Choice()
        """The findings that `marked` and `diff` act on."""
        self.method = Method()
        """How the results were made. It is whole once `documents` has been read to its end."""

    @property
    def title(self) -> str:
        more = len(self.sources) - 1
        return self.sources[0].run.title + (f" and {more} more" if more else "")

    @property
    def stem(self) -> str:
        return self.sources[0].stem + ("-and-others" if len(self.sources) > 1 else "")

    @property
    def kinds(self) -> set[str]:
        return {kind for source in self.sources for kind in source.kinds}

    @property
    def kinds_title(self) -> str:
        """Kinds that share a view, as a bias audit's do, go by the shortest of their titles."""
        if len({kind_named(kind).view or kind for kind in self.kinds}) > 1:
            return "Analysis"
        return min(map(title_of, self.kinds), key=len)

    @property
    def views(self) -> list[View]:
        return [view_of(kind) for kind in sorted(self.kinds)]

    def overview(self) -> list[Block]:
        """The kind's own opening for several documents, if they are all of one kind."""
        [view, *others] = self.views
        documents = (document for source in self.sources for document in source.documents())
        return [] if others else list(view.overview(documents))

    @property
    def is_single(self) -> bool:
        return len(self.sources) == 1 and not self.sources[0].is_batch

    @cached_property
    def summary(self) -> Summary:
        return summarise(each for source in self.sources for each in source.marks())

    @property
    def notices(self) -> list[str]:
        several = len(self.sources) > 1
        return [
            f"{source.run.title}: {notice}" if several else notice
            for source in self.sources
            for notice in source.notices
        ]

    def documents(self) -> Iterator[Analysed]:
        for source in self.sources:
            self.method.add_run(source.run, source.brief, source.what_was_read)
            for document in source.documents():
                if source.table and len(self.sources) > 1:
                    document.label = in_file(document.file, document.label)
                self.method.add_result(document.response)
                yield document
