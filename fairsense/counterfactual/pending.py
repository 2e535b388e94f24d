"""The calls that a round has yet to make. It can go on past its planned end, with no pause."""

from collections import deque
from collections.abc import Mapping, Sequence

from fairsense.contracts.counterfactual import CounterfactualOptions
from fairsense.counterfactual import rounds
from fairsense.counterfactual.answers import Answer, observe
from fairsense.counterfactual.comparing import compare
from fairsense.counterfactual.rounds import Call, Wanted
from fairsense.counterfactual.variants import Layout


class Pending:
    def __init__(
        self,
        layouts: Sequence[Layout],
        options: CounterfactualOptions,
        budget: int,
        wanted: Wanted,
        answers: Mapping[str, Answer],
    ) -> None:
        self._layouts, self._options, self._budget = layouts, options, budget
        self._taken = set(answers)
        self.calls: deque[Call] = deque()
        self.planned = 0
        """How many calls this round has had in all."""
        self._add(wanted)

    def extend(self, answers: Mapping[str, Answer]) -> None:
        """Add calls for the comparisons that the answers so far leave in doubt.

        This look lacks the calls in flight, so it gives no verdict. It only chooses what to ask,
        and the intervals hold under any such choice.
        """
        options, wanted = self._options, []
        for layout, asked in zip(self._layouts, self._wanted, strict=True):
            comparisons = compare(layout, observe(layout, answers, asked), options.margin)
            wanted.append(rounds.next_round(layout, asked, comparisons, options.thorough))
        self._add(wanted)

    def _add(self, wanted: Wanted) -> None:
        self._wanted, room = wanted, self._budget - len(self._taken)
        calls = rounds.calls_for(self._layouts, wanted, self._taken, room)
        self._taken.update(each.key for each in calls)
        self.planned += len(calls)
        self.calls.extend(calls)
