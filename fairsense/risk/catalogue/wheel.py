"""Fetches the pinned `ai-atlas-nexus` wheel as a data file. It is never installed or imported."""

import configparser
import hashlib
import os
import ssl
import sys
from pathlib import Path

import platformdirs

from fairsense.errors import SettingsError
from fairsense.risk.cache import cached
from fairsense.settings import get_settings

PACKAGE, VERSION = "ai-atlas-nexus", "1.2.5"
FILE = f"ai_atlas_nexus-{VERSION}-py3-none-any.whl"
SHA256 = "e65e42e70b49820762ca82cb23a48f8a79b6984abe951ec2087305857d0b642d"
DEFAULT_INDEX = "https://pypi.org/simple/"


def wheel_path() -> Path:
    return get_settings().cache_dir / "risk" / FILE


def is_genuine(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256


def wheel() -> bytes:
    """The wheel, from the cache. A missing or damaged copy is fetched."""
    return cached(wheel_path(), _download, is_genuine)


def index_settings() -> dict[str, str]:
    """The user's pip settings, such as `index-url`, in pip's order of precedence."""
    name = "pip.ini" if os.name == "nt" else "pip.conf"
    shared = platformdirs.site_config_dir("pip", appauthor=False, multipath=True)
    folders: list[str | Path] = [
        *shared.split(os.pathsep),
        "/etc",
        Path.home() / ".pip",
        Path.home() / ".config" / "pip",
        platformdirs.user_config_dir("pip", appauthor=False, roaming=True),
        sys.prefix,
    ]
    own = os.environ.get("PIP_CONFIG_FILE", "")
    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read([] if own == os.devnull else [*(Path(each, name) for each in folders), own])
    except configparser.Error:
        raise SettingsError("A pip configuration file is broken. Run `pip config debug`.") from None
    sections = [each for each in ("global", "install", "download") if parser.has_section(each)]
    pairs = [pair for section in sections for pair in parser.items(section)]
    pairs += [
        ("index-url", os.environ.get(key, "")) for key in ("UV_INDEX_URL", "UV_DEFAULT_INDEX")
    ]
    pairs += [(key[4:], value) for key, value in os.environ.items() if key.startswith("PIP_")]
    return {key.lower().replace("_", "-"): value for key, value in pairs if value}


def _download() -> bytes:
    import httpx2
    from unearth import PackageFinder
    from unearth.auth import MultiDomainBasicAuth
    from unearth.fetchers import PyPIClient

    pip = index_settings()
    indexes = [pip.get("index-url", DEFAULT_INDEX), *pip.get("extra-index-url", "").split()]
    if pip.get("no-index", "").lower() in ("1", "true", "yes", "on"):
        indexes = []
    sources = [("find_links", url) for url in pip.get("find-links", "").split()]
    sources += [("index_urls", url) for url in indexes]
    verify = ssl.create_default_context(cafile=pip["cert"]) if "cert" in pip else True
    trusted = pip.get("trusted-host", "").split()
    problem = "no package index has it"
    with PyPIClient(trusted_hosts=trusted, verify=verify, proxy=pip.get("proxy")) as client:
        client.auth = MultiDomainBasicAuth(prompting=False, index_urls=indexes)
        # One source at a time, so that a local folder spares the network and a dead one is passed.
        for kind, url in sources:
            finder = PackageFinder(
                client,  # type: ignore[arg-type]  # unearth's own client fails its own Protocol
                index_urls=[url] * (kind == "index_urls"),
                find_links=[url] * (kind == "find_links"),
            )
            try:
                for found in finder.find_matches(f"{PACKAGE}=={VERSION}", allow_yanked=True):
                    if found.link.filename == FILE:
                        reply = client.get(found.link.normalized, follow_redirects=True)
                        if is_genuine(data := reply.raise_for_status().content):
                            return data
                        problem = "the copy on offer has the wrong SHA-256"
            except (httpx2.HTTPError, OSError) as error:
                # The message may hold the index's address with its password.
                problem = f"a package index did not answer ({type(error).__name__})"
    raise SettingsError(
        f"The risk catalogue, {FILE}, could not be fetched: {problem}. Check pip's index settings, "
        f"or run `pip download --no-deps {PACKAGE}=={VERSION}` elsewhere and put the file in the "
        "folder `risk` of FAIRSENSE_CACHE_DIR."
    )
