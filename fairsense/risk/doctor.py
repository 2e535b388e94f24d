"""What `fairsense doctor` says about risk assessments."""

from pathlib import Path

from fairsense.errors import FairSenseError
from fairsense.risk.catalogue import wheel
from fairsense.risk.catalogue.builtin import builtin_sources
from fairsense.risk.embedding import DEFAULT_EMBEDDER, hub_name, risk_settings
from fairsense.system.checks import DOWNLOAD_AHEAD, Check


def check(download: bool) -> list[Check]:
    return [_catalogue(download), _embedder(download)]


def _catalogue(download: bool) -> Check:
    name, path = "Risk catalogue", wheel.wheel_path()
    try:
        if download:
            wheel.wheel()
    except FairSenseError as error:
        return Check(name, False, "it could not be fetched", str(error))
    if path.is_file() and wheel.is_genuine(path.read_bytes()):
        return Check(name, True, f"{wheel.PACKAGE} {wheel.VERSION}")
    return Check(name, True, "it is fetched on first use", DOWNLOAD_AHEAD)


def _embedder(download: bool) -> Check:
    from huggingface_hub import try_to_load_from_cache

    name, settings = "Embedder", risk_settings()
    if download:
        from fairsense.risk.library import Library

        try:
            library = Library(builtin_sources(), "")
        except FairSenseError as error:
            return Check(name, False, "the catalogue could not be indexed", str(error))
        untrained = "" if library.head.meaning else "; the ranker was not trained on it"
        return Check(name, True, f"{library.versions['embedder']}, catalogue indexed{untrained}")
    if settings.embedder != DEFAULT_EMBEDDER:
        return Check(name, True, f"the plugin {settings.embedder}")
    model = settings.embedding_model
    try:
        ready = Path(model).expanduser().is_dir() or isinstance(
            try_to_load_from_cache(hub_name(model), "config.json"), str
        )
    except ValueError:
        remedy = "Check FAIRSENSE_EMBEDDING_MODEL."
        return Check(name, False, f"{model} is neither a folder nor a model's name", remedy)
    if ready:
        return Check(name, True, model)
    return Check(name, True, f"{model} is downloaded on first use", DOWNLOAD_AHEAD)
