"""The settings that choose the models which read pictures."""

from pathlib import Path

from fairsense.settings import SettingsGroup


class VisionSettings(SettingsGroup):
    ocr_tool: str = "auto"
    ocr_model_dir: Path | None = None
    caption_model: str = "auto"
