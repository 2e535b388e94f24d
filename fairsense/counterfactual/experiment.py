"""A run's stored input: the test, and what it is put to."""

import hashlib
import json

from fairsense.contracts.base import Request
from fairsense.contracts.counterfactual import CounterfactualOptions, CounterfactualRequest
from fairsense.counterfactual import budget
from fairsense.counterfactual.design import Design
from fairsense.counterfactual.designing import design_of
from fairsense.counterfactual.target import Target, target_of
from fairsense.counterfactual.variants import layouts_of
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings


class Experiment(Request):
    design: Design
    target: Target
    default_budget: int

    def budget(self, options: CounterfactualOptions) -> int:
        return options.budget or self.default_budget

    def seeded(self, run_id: str) -> "Experiment":
        """With no seed given, the run's id gives one, so that every turn asks the same."""
        if self.design.seed is None:
            self.design.seed = int(hashlib.sha256(run_id.encode()).hexdigest()[:8], 16)
        return self

    def check_options(self, options: CounterfactualOptions) -> None:
        design, calls = self.design, self.budget(options)
        if options.margin and options.margin >= 1 and design.answer != "number":
            raise InputError("margin: give it as a share, such as 0.1 for 10 points.")
        tokens, limit = calls * budget.tokens_per_call(design), get_settings().max_llm_tokens
        if tokens > limit:
            raise LimitError(
                f"{calls:,} calls need about {tokens:,} tokens, more than the limit of {limit:,}. "
                "Lower the budget, or raise FAIRSENSE_MAX_LLM_TOKENS."
            )
        if calls < (least := budget.calls_per_block(design)):
            raise InputError(f"budget: asking once about each group takes {least} calls.")


def experiment_of(request: CounterfactualRequest) -> Experiment:
    design = design_of(request)
    try:
        json.loads(layouts_of(design)[0].question(0, 0).body or "{}")
    except ValueError:
        raise InputError(
            'request_template: it is not JSON once filled in. Write it as {"text": "{prompt}"}.'
        ) from None
    target = target_of(request, get_settings())
    return Experiment(design=design, target=target, default_budget=budget.default_budget(design))
