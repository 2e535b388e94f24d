"""Says what a picture shows, with a local vision model in a child process."""

from functools import cache
from textwrap import shorten

from fairsense import plugins
from fairsense.settings import read_settings
from fairsense.system.isolation import Isolated
from fairsense.vision import pictures
from fairsense.vision.engines import Captioner, ModelError
from fairsense.vision.settings import VisionSettings
from fairsense.vision.smolvlm import SmolVlm

SECONDS = 300


def create_captioner() -> Captioner | None:
    """The setting names a plugin, or a model for Transformers. `none` turns captions off."""
    wanted = read_settings(VisionSettings).caption_model
    if wanted.lower() == "none":
        return None
    if wanted not in plugins.names("caption"):
        return SmolVlm()
    captioner: Captioner = plugins.create("caption", wanted)
    return captioner


@cache
def _child() -> Isolated:
    # OCR runs at the same time, and threads that spin while they wait would stall each other.
    return Isolated("caption model", env={"OMP_WAIT_POLICY": "PASSIVE"})


def caption(captioner: Captioner, png: bytes, characters: int) -> tuple[str, str]:
    """A caption and the name of its model. Raises a `ToolError` if none can be had."""
    model = captioner.prepare(download=True)
    written = _child().call(_describe, png, characters, timeout=SECONDS)
    if not written.strip():
        raise ModelError(f"{model} wrote no caption.")
    return shorten(written, characters, placeholder="…"), model


_loaded_captioner = cache(create_captioner)


def _describe(png: bytes, characters: int) -> str:
    captioner = _loaded_captioner()
    assert captioner is not None
    return captioner.describe(pictures.opened(png), characters)
