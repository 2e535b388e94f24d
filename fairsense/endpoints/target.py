"""Works out which endpoint a request means, and whether this service may call it."""

import re
from importlib.resources import files

import httpx2
import yaml
from pydantic import Field

from fairsense.contracts.base import Request
from fairsense.contracts.endpoints import ApiProtocol, EndpointRequest, Language
from fairsense.errors import ForbiddenError, InputError, SettingsError
from fairsense.settings import CommaList, Settings, SettingsGroup, read_settings
from fairsense.system.destinations import allowed

_VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}


class VerifySettings(SettingsGroup):
    verify_allowed_urls: CommaList = Field(default_factory=list)


class Endpoint(Request):
    """Where to call a model. It never holds the key."""

    root: str
    """The URL that `/chat/completions`, `/messages` and `/models` are added to."""
    model: str
    protocol: ApiProtocol
    configured: bool = False
    """This is the service's own provider."""
    has_key: bool = False
    """The request came with a key."""
    lang: Language = "en"
    """The language of error messages."""

    def entries(self) -> dict[str, object]:
        """The request's fields again. The configured provider's URL may hold a password."""
        own = {} if self.configured else {"base_url": self.root, "protocol": self.protocol}
        return {"model": self.model, **own}


def endpoint_of(
    request: EndpointRequest,
    settings: Settings,
    lang: Language = "en",
    likely: ApiProtocol = "openai",
) -> Endpoint:
    """Fill in what the request leaves out. Raises `ForbiddenError` for an unlisted endpoint.

    `likely` is the protocol to use where neither the request nor its URL says.
    """
    if request.base_url is None:
        root, protocol = _provider(settings, lang)
        model = request.model or settings.llm_model_name
    else:
        root, model = _root(request.base_url, lang), request.model
        protocol = request.protocol or _guess_protocol(request.base_url, likely)
    if model is None:
        raise InputError(_say("no_model", lang))
    endpoint = Endpoint(
        root=root,
        model=model,
        protocol=protocol,
        configured=request.base_url is None,
        has_key=request.api_key is not None,
        lang=lang,
    )
    authorise(endpoint, settings)
    return endpoint


def authorise(endpoint: Endpoint, settings: Settings) -> None:
    lang = endpoint.lang
    if endpoint.configured:
        if _provider(settings, lang)[0] != endpoint.root:
            raise SettingsError(_say("other_provider", lang))
        return
    if not may_call(endpoint.root, settings):
        raise ForbiddenError(_say("unlisted", lang))


def may_call(url: str, settings: Settings) -> bool:
    listed = read_settings(VerifySettings).verify_allowed_urls
    return allowed(url, listed) or not (listed or settings.api_keys)


def key_for(endpoint: Endpoint, stored: str | None, settings: Settings) -> str | None:
    """The key to send. The provider's own is given only for the provider's own URL."""
    authorise(endpoint, settings)
    if endpoint.has_key:
        if stored is None:
            raise InputError(_say("key_erased", endpoint.lang))
        return stored
    if endpoint.configured and settings.llm_api_key:
        return settings.llm_api_key.get_secret_value()
    return None


def _provider(settings: Settings, lang: Language) -> tuple[str, ApiProtocol]:
    """The configured provider's root, just as its SDK would build it."""
    if settings.llm_provider not in _VENDOR_URLS:
        raise InputError(_say("no_endpoint", lang))
    base = (settings.llm_base_url or _VENDOR_URLS[settings.llm_provider]).rstrip("/")
    if settings.llm_provider == "openai":
        return base, "openai"
    return base.removesuffix("/v1") + "/v1", "anthropic"


def _root(base_url: str, lang: Language) -> str:
    try:
        path = httpx2.URL(base_url).path.rstrip("/")
    except httpx2.InvalidURL:
        raise InputError(_say("bad_url", lang)) from None
    url = base_url.rstrip("/")
    if route := re.search(r"/(?:chat/completions|messages)$", path):
        return url.removesuffix(route[0])
    return url if re.search(r"/v\d\w*(?:/|$)", path) else f"{url}/v1"


def _guess_protocol(base_url: str, likely: ApiProtocol) -> ApiProtocol:
    url = base_url.lower().rstrip("/")
    if url.endswith("/chat/completions"):
        return "openai"
    if "anthropic" in url or url.endswith("/messages"):
        return "anthropic"
    if "openai" in url or "openrouter" in url:
        return "openai"
    return likely


def _say(key: str, lang: Language) -> str:
    text = files("fairsense.endpoints").joinpath("errors.yaml").read_text(encoding="utf-8")
    english, chinese = yaml.safe_load(text)[key]
    return str(chinese if lang == "zh" else english)
