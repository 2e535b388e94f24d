"""The analyser that needs no key: the configured detector, then the house rules."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

from fairsense import plugins
from fairsense.bias.house import House
from fairsense.contracts.bias import Detection
from fairsense.contracts.options import Options
from fairsense.settings import SettingsGroup, read_settings

BUILTIN_DETECTORS = {"builtin": "fairsense.bias.detector:BuiltinDetector"}


class DetectorSettings(SettingsGroup):
    detector: str = "builtin"


class Detector(Protocol):
    """Finds bias without an LLM. Plugins register one under `fairsense.detector`."""

    def detect(self, texts: Sequence[str], options: Options) -> list[Detection]:
        """One detection for each text. House rules and `options.types` are applied afterwards."""
        ...


@cache
def _detector() -> Detector:
    name = read_settings(DetectorSettings).detector
    detector: Detector = plugins.create("detector", name, BUILTIN_DETECTORS)
    return detector


def warm() -> None:
    """Load the detector, so that the first audit does not wait for it."""
    detect(["This sentence wakes the detector up."], Options())


def detect(texts: Sequence[str], options: Options) -> list[Detection]:
    """Audit each text with the configured detector, and apply the house rules."""
    house = House(options)
    return [
        found.model_copy(update={"findings": house.apply(text, found.findings)})
        for text, found in zip(texts, _detector().detect(texts, options), strict=True)
    ]
