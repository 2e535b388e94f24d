"""Finds tools by name, among the built-in ones and other packages' entry points."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

from fairsense.errors import PluginError


@cache
def _installed() -> EntryPoints:
    found = entry_points()
    groups = [group for group in found.groups if group.startswith("fairsense.")]
    return EntryPoints(point for group in groups for point in found.select(group=group))


def _points(slot: str, builtin: Mapping[str, str] | None) -> dict[str, EntryPoint]:
    group = f"fairsense.{slot}"
    points = {point.name: point for point in _installed().select(group=group)}
    return points | {name: EntryPoint(name, path, group) for name, path in (builtin or {}).items()}


def installed() -> list[tuple[str, str]]:
    """The slot and the name of every other package's plugin."""
    return sorted((point.group.removeprefix("fairsense."), point.name) for point in _installed())


def names(slot: str, builtin: Mapping[str, str] | None = None) -> list[str]:
    """List what can fill a slot, such as `ocr`, whose entry point group is `fairsense.ocr`."""
    return sorted(_points(slot, builtin))


def load(slot: str, name: str, builtin: Mapping[str, str] | None = None) -> Any:
    """Import what `name` stands for. `builtin` maps names to `module:attribute`."""
    points = _points(slot, builtin)
    if name not in points:
        choices = ", ".join(sorted(points)) or "none is installed"
        raise PluginError(f"There is no {slot} named {name!r}. Choose from: {choices}.")
    point = points[name]
    if point.dist is None:
        return point.load()
    try:
        return point.load()
    except Exception as error:  # another package's import can raise anything
        raise _broken(point, error) from error


def create(slot: str, name: str, builtin: Mapping[str, str] | None = None) -> Any:
    """Load a class or a factory, and call it with no arguments."""
    factory = load(slot, name, builtin)
    if name in (builtin or {}):
        return factory()
    try:
        return factory()
    except Exception as error:  # as above
        raise _broken(_points(slot, None)[name], error) from error


def _broken(point: EntryPoint, error: Exception) -> PluginError:
    package = point.dist.name if point.dist else "FairSense"
    return PluginError(
        f"The plugin {point.name!r} ({point.value}, from {package}) is broken: "
        f"{type(error).__name__}: {error}. Mend or uninstall it."
    )
