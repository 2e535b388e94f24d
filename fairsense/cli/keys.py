"""The endpoint's key that a user has saved, so that it need not be typed."""

import os
from urllib.parse import urlsplit

from fairsense.settings import read_env_file


def saved_key(endpoint: str, env_file: dict[str, str] | None = None) -> str | None:
    """LLM_VERIFY_API_KEY, unless it is saved with the URL of another host.

    `endpoint` is a URL, or a run's title, which ends with one. `env_file` stands for `.env`.
    """
    saved = {**os.environ, **(read_env_file(interpolate=False) if env_file is None else env_file)}
    owner = saved.get("LLM_VERIFY_BASE_URL")
    if owner and urlsplit(owner).netloc != urlsplit(endpoint.rpartition(" ")[2]).netloc:
        return None
    return saved.get("LLM_VERIFY_API_KEY") or None
