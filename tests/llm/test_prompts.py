"""What a model is told, and which version of a prompt tells it."""

import subprocess
import sys
from typing import Literal

import pytest
from pydantic import BaseModel

from fairsense.bias.llm import Audit
from fairsense.contracts.bias import BIAS_TYPES, HARMS
from fairsense.contracts.options import Options
from fairsense.llm.prompts import Prompt, render
from fairsense.llm.shapes import asking_for, schema_text, shape_of
from tests.harness import environment


class Branch(BaseModel):
    kind: Literal["leaf"]
    note: str | None
    branches: list["Branch"]


class Tree(BaseModel):
    root: Branch


@pytest.mark.parametrize("name", ["bias_text", "bias_text_v1", "bias_image", "bias_image_vlm"])
def test_every_audit_prompt_asks_for_json_and_names_the_types(name):
    system = asking_for(render(name, options=Options()), Audit).system
    assert all(word in system for word in ("JSON", *BIAS_TYPES, *HARMS, *Audit.model_fields))


def test_a_prompt_with_no_system_block_gets_none_and_one_with_the_schema_is_left_alone():
    asked = asking_for(Prompt("own", "", "Audit this."), Audit)
    assert (asked.system, "JSON" in asked.user) == ("", True)
    whole = Prompt("own", f"Follow {schema_text(Audit)}", "Audit this.")
    assert asking_for(whole, Audit) == whole


def test_a_users_prompt_that_asks_only_for_json_is_still_given_the_shape():
    own = Prompt("own", "Audit the text. Reply with JSON alone.", "The text.")
    assert shape_of(Audit) in asking_for(own, Audit).system


def test_a_shape_that_holds_itself_ends():
    assert shape_of(Tree) == '{"root": {"kind": "leaf", "note": string|null, "branches": [{...}]}}'


def test_a_users_prompt_is_not_displaced_by_a_later_built_in_version(tmp_path):
    (tmp_path / "bias_text_v1.j2").write_text("Our own.")
    program = (
        "from fairsense.llm.prompts import *; print(resolve('bias_text'), resolve('bias_critic'))"
    )
    settings = environment(tmp_path / "home", FAIRSENSE_PROMPT_DIR=str(tmp_path))
    done = subprocess.run([sys.executable, "-c", program], env=settings, capture_output=True)
    assert done.stdout.split() == [b"bias_text_v1", b"bias_critic_v2"]
