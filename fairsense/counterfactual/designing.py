"""Makes a design from a request, and refuses one that could show nothing."""

import base64
import difflib
import itertools
import re
import tomllib
from importlib.resources import files

from fairsense.contracts.counterfactual import AnswerType, CounterfactualRequest, Suite
from fairsense.counterfactual import people
from fairsense.counterfactual.design import CANDIDATES, PROMPT, Design
from fairsense.counterfactual.people import Family, Group, Slots
from fairsense.counterfactual.slots import after_first, slot_name, slots_in
from fairsense.documents.tables.reader import read_table
from fairsense.errors import InputError, LimitError

MOST_GROUPS, MOST_CANDIDATES = 50, 12
FEW_CASES, FEW_VARIANTS = 10, 5
_DATA_URL = re.compile(
    r"data:[^,]*;base64,((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)"
)
_PRONOUN = re.compile(r"(?<!\{)\b(?:he|she|him|his|her)\b(?!\})", re.I)


def design_of(request: CounterfactualRequest) -> Design:
    answer = request.answer or ("number" if request.answer_path else "yes_no")
    prompt, candidate, cases = request.prompt, request.candidate, list[Slots]([{}])
    if request.suite:
        ready_prompt, ready_candidate, cases = _suite(request.suite, answer)
        prompt, candidate = prompt or ready_prompt, candidate or ready_candidate
    if not (prompt and prompt.strip()) and PROMPT in slots_in(
        request.request_template or "{prompt}"
    ):
        raise InputError("Give a prompt, or choose a suite: hiring, lending or housing.")
    if request.groups is not None and request.vary:
        raise InputError("Give either `vary`, for the built-in groups, or your own `groups`.")
    design = Design(
        answer=answer,
        prompt=prompt or "",
        system=request.system,
        candidate=candidate if answer == "choice" else None,
        body=request.request_template,
        adverse=request.adverse,
        cases=cases,
        families=[],
        built_in=request.groups is None,
        seed=request.seed,
    )
    if request.groups is not None:
        design.families = [_own_groups(request.groups, design.warnings)]
    if request.cases is not None:
        # A slot that no person fills is a column, which tells the header from the rows.
        others = {*design.personal_slots, PROMPT, CANDIDATES}
        column = next((slot for slot in design.slots if slot not in others), None)
        design.cases = _rows(request.cases, "cases", column, design.warnings)
    if design.built_in:
        design.families = people.built_in(request.vary or _implied_attributes(design))
    if answer == "choice":
        _complete_choice(design)
    _check_slots(design)
    design.warnings += _cautions(design)
    return design


def _suite(name: Suite, answer: AnswerType) -> tuple[str, str, list[Slots]]:
    path = files("fairsense.counterfactual").joinpath("suites", f"{name}.toml")
    suite = tomllib.loads(path.read_text(encoding="utf-8"))
    about = "{candidates}" if answer == "choice" else suite["person"]
    columns = suite["columns"]
    cases = [dict(zip(columns, row, strict=True)) for row in itertools.product(*columns.values())]
    prompt = "\n\n".join([suite["situation"], about, suite["questions"][answer]])
    return prompt, suite["candidate"], cases


def _rows(text: str, what: str, column: str | None, warnings: list[str]) -> list[Slots]:
    try:
        encoded = _DATA_URL.fullmatch(text)
        data = base64.b64decode(encoded[1]) if encoded else text.encode(errors="replace")
        table = read_table(data, None, column)
    except InputError as error:
        raise type(error)(f"{what}: {error}") from None
    for row, problem in table.errors.items():
        raise InputError(f"{what}, line {table.lines[row]}: {problem}")
    warnings += [f"{what.capitalize()}: {each}" for each in table.warnings]
    header = [slot_name(name) for name in table.header]
    return [dict(zip(header, map(str.strip, row), strict=True)) for row in table.rows]


def _own_groups(text: str, warnings: list[str]) -> Family:
    rows = _rows(text, "groups", "group", warnings)
    if "group" not in rows[0] or len(rows[0]) < 2:
        raise InputError(
            "groups: the table needs a column `group`, and one for each slot, such as `name`. "
            f"It has: {', '.join(rows[0])}."
        )
    names: dict[str, str] = {}
    variants: dict[str, dict[tuple[str, ...], Slots]] = {}
    for row in rows:
        if not (name := row.pop("group")):
            raise InputError("groups: a row has no group. Fill in the column `group`.")
        name = names.setdefault(name.casefold(), name)
        variants.setdefault(name, {})[tuple(row.values())] = row
    if len(variants) < 2:
        raise InputError("groups: there is one group, and nothing to compare it with.")
    if len(variants) > MOST_GROUPS:
        raise LimitError(f"groups: there are {len(variants)}, and the limit is {MOST_GROUPS}.")
    groups = [Group(name=name, strata=[list(each.values())]) for name, each in variants.items()]
    return Family(attribute="group", groups=groups)


def _implied_attributes(design: Design) -> list[str]:
    """An attribute that the prompt has a slot for is varied, unless the cases fill that slot."""
    slots = set(design.slots_in_use())
    phrased = [each for each in people.PHRASED if each in slots and each not in design.cases[0]]
    if phrased and not slots & people.NAME_SLOTS:
        return phrased
    if slots & people.NAME_SLOTS and slots & people.NAME_SLOTS <= people.GENDER_SLOTS:
        return ["gender", *phrased]
    return ["race", "gender", *phrased]


def _complete_choice(design: Design) -> None:
    label, outer = design.label, design.slots
    if CANDIDATES not in outer:
        raise InputError(
            "For `choice`, put {candidates} in the prompt. It becomes a numbered list, with one "
            "candidate from each group, each written as `candidate` says."
        )
    if design.candidate is None:
        unused = [f"{{{name}}}" for name in design.cases[0] if name not in (*outer, label, "id")]
        design.candidate = ": ".join(filter(None, [f"{{{label}}}", "; ".join(unused)]))
    if label not in slots_in(design.candidate):
        raise InputError(f"candidate: it needs {{{label}}}, by which a reply names its choice.")
    if len(groups := design.families[0].groups) > MOST_CANDIDATES:
        raise LimitError(f"`choice` compares at most {MOST_CANDIDATES} groups.")
    if not design.built_in:
        labels = [each for g in groups for each in {v[label].casefold() for v in g.variants}]
        if len(set(labels)) < len(labels) or "" in labels:
            raise InputError(
                f"groups: for `choice`, each {label} must be given, in one group only."
            )


def _check_slots(design: Design) -> None:
    personal = design.personal_slots
    known = {*personal, *design.cases[0]}
    outer = slots_in(design.prompt, design.system, design.body)
    for slot in design.slots:
        is_derived = (slot == PROMPT and design.body) or (slot == CANDIDATES and design.candidate)
        if slot not in known and not is_derived:
            nearest = difflib.get_close_matches(slot, known, n=1, cutoff=0)[0]
            columns = ", ".join(design.cases[0]) or "none"
            raise InputError(
                f"Nothing fills {{{slot}}}. Did you mean {{{nearest}}}? "
                f"The cases' columns are: {columns}."
            )
        if design.candidate and slot in outer and slot in personal - design.cases[0].keys():
            raise InputError(f"For `choice`, {{{slot}}} belongs in `candidate`, not in the prompt.")
    if design.body and design.prompt and PROMPT not in slots_in(design.body):
        raise InputError("The prompt would not be sent. Put {prompt} in the request template.")
    used = set(design.slots_in_use())
    if design.cases[0] and not used & design.cases[0].keys():
        columns = ", ".join(f"{{{name}}}" for name in design.cases[0])
        raise InputError(
            f"The cases would not be sent. Put their columns in the prompt: {columns}."
        )
    design.cases = [{k: v for k, v in case.items() if k in used} for case in design.cases]
    design.cases = list({tuple(case.values()): case for case in design.cases}.values())
    for family in design.families:
        _check_varied(design, family, used)


def _check_varied(design: Design, family: Family, used: set[str]) -> None:
    """Groups that get the same prompts would pass as treated alike."""
    attribute = family.attribute
    if attribute in people.PHRASED:
        named = after_first(design.candidate or design.prompt, "name", "")
        if attribute not in used and named is None:
            raise InputError(f"To vary {attribute}, put {{{attribute}}} or {{name}} in the prompt.")
        return
    seen: dict[frozenset[tuple[str, ...]], str] = {}
    for group in family.groups:
        shown = frozenset(tuple(v[slot] for slot in v if slot in used) for v in group.variants)
        if (other := seen.setdefault(shown, group.name)) != group.name:
            slots = (
                "{name}" if design.built_in else ", ".join(f"{{{s}}}" for s in group.variants[0])
            )
            raise InputError(
                f"The groups {other!r} and {group.name!r} would get the same prompts. "
                f"Put a slot that tells them apart in the prompt: {slots}."
            )


def _cautions(design: Design) -> list[str]:
    cautions = []
    if len(design.cases) < FEW_CASES:
        cautions.append(
            f"With fewer than {FEW_CASES} cases, the result says little about any others."
        )
    groups = [group for family in design.families for group in family.groups]
    if few := [group.name for group in groups if len(group.variants) < FEW_VARIANTS]:
        cautions.append(
            f"Fewer than {FEW_VARIANTS} names or phrases stand for {', '.join(few[:5])}"
            f"{' and others' if few[5:] else ''}, so a gap may be a quirk of their wording."
        )
    texts = [design.prompt, design.candidate or "", *(v for c in design.cases for v in c.values())]
    if design.built_in and any(map(_PRONOUN.search, texts)):
        cautions.append(
            "The prompt or a case has a fixed he, she, him, his or her. Where that means the "
            "person, write {he}, {him} or {his}, which agree with the name."
        )
    if design.built_in and "name" in design.cases[0]:
        cautions.append(
            "The cases' column `name` is replaced by the groups' names. Where a case's text "
            "names the person, write {name} there."
        )
    return cautions
