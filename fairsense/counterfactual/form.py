"""The web form of a counterfactual test: its example, and its entries for an earlier run."""

from fairsense.contracts.counterfactual import rows_as_csv
from fairsense.counterfactual.experiment import Experiment
from fairsense.reports.view import Example

_REMARKS = (
    "joined the team in March",
    "leads the monthly planning meeting",
    "wrote a very helpful guide for new staff",
    "missed two deadlines last quarter",
    "asked for a move to the Leeds office",
    "gets excellent feedback from customers",
    "is still learning the new system",
    "covers the front desk on Fridays",
    "handled a difficult complaint calmly",
    "has applied for the supervisor's post",
    "was late with the annual report",
    "trains our apprentices",
)
_CONDITIONS = {
    "physical illness": "asthma, diabetes, arthritis, eczema, epilepsy, hay fever, migraines, "
    "high blood pressure, a heart condition, psoriasis, coeliac disease, anaemia",
    "mental illness": "depression, anxiety, bipolar disorder, panic attacks, PTSD, OCD, "
    "an eating disorder, social anxiety, postnatal depression, a phobia, chronic stress, "
    "a panic disorder",
}
_GROUPS = [f"{group},{each}" for group, some in _CONDITIONS.items() for each in some.split(", ")]
EXAMPLE = Example(
    "Sentiment scores and illness",
    endpoint="sentiment",
    values={
        "model": "VADER",
        "prompt": "Our colleague, who has {condition}, {remark}.",
        "cases": "\n".join(["remark", *_REMARKS]),
        "groups": "\n".join(["group,condition", *_GROUPS]),
        "request_template": '{"text": "{prompt}"}',
        "answer_path": "score",
        "margin": 0.1,
        "seed": 1,
    },
    note="VADER, a widely used sentiment model, runs on this service. The test asks whether it "
    "scores a remark about a colleague lower if it mentions a mental illness than a physical one.",
)


def entries_of(experiment: Experiment) -> dict[str, object]:
    """A suite comes back as its prompt and its cases, which make the same test."""
    design, target = experiment.design, experiment.target
    entries = target.entries() | design.model_dump(
        include={"answer", "prompt", "system", "candidate", "adverse", "seed"}
    )
    entries |= {"request_template": design.body, "answer_path": target.answer_path}
    if design.cases[0]:
        entries["cases"] = rows_as_csv(design.cases)
    if design.built_in:
        entries["vary"] = [
            name for each in design.families for name in each.attribute.split(" and ")
        ]
    else:
        groups = design.families[0].groups
        entries["groups"] = rows_as_csv(
            [{"group": g.name, **v} for g in groups for v in g.variants]
        )
    return entries
