"""Settings, from `FAIRSENSE_*` variables in the environment or in `.env`."""

import os
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

import platformdirs
from dotenv import dotenv_values
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from fairsense.errors import SettingsError

ENV_FILE = Path(".env")
# A `.env` file has too few accented letters to tell code pages apart, so only one is offered.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
DEFAULT_MODELS = {"openai": "gpt-6.1-terra", "anthropic": "claude-sonnet-5-6"}


def _split_commas(value: Any) -> Any:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


CommaList = Annotated[list[str], NoDecode, BeforeValidator(_split_commas)]


class SettingsGroup(BaseSettings):
    """The base for a tool's or a plugin's own settings. Read one with `read_settings`."""

    model_config = SettingsConfigDict(
        env_prefix="FAIRSENSE_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )


class Settings(SettingsGroup):
    """What the whole service shares. `docs/settings.md` describes each one."""

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("fairsense"))
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("fairsense"))
    url: str | None = None
    api_key: SecretStr | None = None
    log_level: str = Field("INFO", pattern="(?i)^(debug|info|warning|error)$")
    device: str = Field("auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")

    llm_provider: Annotated[str, BeforeValidator(str.lower)] = "local"
    llm_model_name: str | None = None
    llm_api_key: SecretStr | None = None
    llm_base_url: str | None = Field(None, pattern="^https?://")
    llm_concurrency: int = Field(256, ge=1)
    llm_timeout_seconds: float = Field(300, gt=0, le=1000)
    llm_cache_enabled: bool = True
    prompt_dir: Path | None = None
    summariser: str = "findings"
    image_analysis_mode: str = Field("vlm", pattern="^(vlm|traditional)$")

    evaluator_enabled: bool = True
    bias_evaluator_min_score: int = Field(75, ge=0, le=100)
    enable_refinement: bool = True
    max_refinement_iterations: int = Field(2, ge=0, le=10)

    api_host: str = "127.0.0.1"
    api_port: int | None = Field(None, ge=0, le=65535)
    api_keys: SecretStr | None = None
    tenant_requests_per_minute: int | None = Field(None, ge=1)
    tenant_runs_in_flight: int | None = Field(None, ge=1)
    api_cors_origins: CommaList = Field(default_factory=list)
    api_enable_shutdown_endpoint: bool = False
    api_shutdown_token: SecretStr | None = None
    idle_seconds: float = Field(30, gt=0)
    public_url: str | None = None
    temporal_ui_url: str | None = None
    queue_prefix: str = "fairsense-"
    drain_seconds: float = Field(20, ge=0)
    model_slots: int = Field(12, ge=1)
    worker_metrics: str | None = Field(None, pattern=r"^\S+:\d{1,5}$")

    database_url: SecretStr | None = None
    blob_url: str | None = None
    secret_key: SecretStr | None = None
    retention_days: float | None = Field(None, gt=0)

    max_upload_mb: float = Field(100, gt=0)
    max_table_mb: float = Field(1000, gt=0)
    max_unpacked_mb: float = Field(500, gt=0)
    max_characters: int = Field(5_000_000, gt=0)
    max_pages: int = Field(2000, gt=0)
    max_megapixels: float = Field(100, gt=0)
    max_rows: int = Field(200_000, gt=0)
    max_batch_items: int = Field(10_000, gt=0)
    max_json_values: int = Field(1_000_000, gt=0)
    max_extra_kb: float = Field(64, gt=0)
    max_llm_tokens: int = Field(10_000_000, gt=0)

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        self.home = self.home.expanduser().absolute()
        self.cache_dir = self.cache_dir.expanduser().absolute()
        if self.api_keys:  # with no keys there is one user, so no tenant needs a limit
            self.tenant_requests_per_minute = self.tenant_requests_per_minute or 12_000
            self.tenant_runs_in_flight = self.tenant_runs_in_flight or 2000
        if self.llm_provider in DEFAULT_MODELS:
            self.llm_model_name = self.llm_model_name or DEFAULT_MODELS[self.llm_provider]
            # The vendor's own key goes only where the vendor's own variables send it.
            vendor = self.llm_provider.upper()
            if self.llm_base_url is None:
                self.llm_base_url = os.environ.get(f"{vendor}_BASE_URL") or None
                if self.llm_api_key is None and (key := os.environ.get(f"{vendor}_API_KEY")):
                    self.llm_api_key = SecretStr(key)
        return self

    @property
    def tenant_keys(self) -> list[tuple[str, bytes]]:
        """Each tenant and key in `api_keys`."""
        entries = self.api_keys.get_secret_value().split(",") if self.api_keys else []
        pairs = [each.strip().partition(":") for each in entries]
        if not all(tenant and key for tenant, _, key in pairs):
            raise SettingsError("FAIRSENSE_API_KEYS must be comma-separated pairs of tenant:key.")
        return [(tenant, key.encode()) for tenant, _, key in pairs]


def unusable_home(home: Path, error: OSError) -> SettingsError:
    return SettingsError(f"{home} cannot be written: {error.strerror}. Set FAIRSENSE_HOME.")


def _encoding_of(path: Path) -> str:
    if not path.is_file():  # a password manager's pipe must not be read twice
        return "utf-8-sig"
    import chardet

    found = chardet.detect(path.read_bytes(), include_encodings=_ENCODINGS, prefer_superset=True)
    return found["encoding"] or "utf-8"


def _unreadable(path: Path, error: OSError | UnicodeError) -> SettingsError:
    if isinstance(error, OSError):
        return SettingsError(f"{path} cannot be read: {error.strerror}.")
    return SettingsError(f"{path} is not text. Save it as UTF-8.")


def read_env_file(path: Path = ENV_FILE, interpolate: bool = True) -> dict[str, str]:
    """The variables that have a value. A missing file has none."""
    try:
        values = dotenv_values(path, interpolate=interpolate, encoding=_encoding_of(path))
    except (OSError, UnicodeError) as error:
        raise _unreadable(path, error) from None
    return {name: value for name, value in values.items() if value}


Group = TypeVar("Group", bound=SettingsGroup)


def read_settings(group: type[Group]) -> Group:
    """Read a group of settings afresh. The error never repeats a value, which may be a secret."""
    try:
        return group(_env_file_encoding=_encoding_of(ENV_FILE))
    except (OSError, UnicodeError) as error:
        raise _unreadable(ENV_FILE, error) from None
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"{group.model_config.get('env_prefix')}{problem['loc'][0]}".upper()
        raise SettingsError(f"The setting {name} is wrong: {problem['msg']}.") from None


@cache
def get_settings() -> Settings:
    """The settings of this process, read once."""
    return read_settings(Settings)
