"""How a request names an LLM endpoint."""

from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, field_validator

from fairsense.contracts.base import Request

Language = Literal["en", "zh"]
ApiProtocol = Literal["openai", "anthropic"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


def _fits_a_header(value: str | None) -> str | None:
    value = (value or "").strip()
    if not (value.isascii() and value.isprintable()):
        raise ValueError("an API key holds only printable ASCII characters")
    return value or None


ApiKey = Annotated[Annotated[str, Field(max_length=8000)] | None, AfterValidator(_fits_a_header)]


class EndpointRequest(Request):
    """An LLM endpoint. With no `base_url`, it is the service's configured provider."""

    model_config = ConfigDict(
        hide_input_in_errors=True,
        json_schema_extra={
            "examples": [{"base_url": "http://127.0.0.1:8080/v1", "model": "llama-3.1-8b"}]
        },
    )

    base_url: str | None = Field(None, max_length=2000, title="Base URL")
    """Such as https://api.example.com/v1. Default: the service's own provider."""
    model: Name | None = None
    """The name that you request."""
    protocol: ApiProtocol | None = None
    """Default: inferred from the URL and the model."""
    api_key: ApiKey = Field(None, repr=False, title="The endpoint’s API key")
    """Stored encrypted, and erased when the run or its schedule ends."""

    @field_validator("base_url")
    @classmethod
    def _plain_http_url(cls, value: str | None) -> str | None:
        if value is None:
            return None
        value = value.strip()
        try:
            url = urlsplit(value)
            usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            usable = False
        if not usable or not value.isprintable() or " " in value:
            raise ValueError("give a URL such as https://api.example.com/v1")
        # The URL is shown in reports, so it may not carry a secret.
        if "@" in url.netloc or "?" in value or "#" in value:
            raise ValueError("give the URL without a user, password or query; use api_key")
        return value

    @field_validator("options", mode="before", check_fields=False)
    @classmethod
    def _null_means_none(cls, value: Any) -> Any:
        return {} if value is None else value
