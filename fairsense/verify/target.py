"""Works out which endpoint a request means, and whether this service may probe it."""

import re
from functools import cached_property

import httpx2
from pydantic import BaseModel, Field

from fairsense.contracts.verify import ApiProtocol, Language, VerifyOptions, VerifyRequest
from fairsense.destinations import allowed
from fairsense.errors import ForbiddenError, InputError, SettingsError
from fairsense.settings import CommaList, Settings, SettingsGroup, read_settings
from fairsense.verify.messages import say
from fairsense.verify.names import Claim, claim_of

_VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_REPEATS = {"fast": 1, "balanced": 3, "forensic": 6}
_QUESTIONS = {"fast": 1, "balanced": 3, "forensic": 5}


class VerifySettings(SettingsGroup):
    verify_allowed_urls: CommaList = Field(default_factory=list)


class Target(BaseModel):
    """An endpoint and how to probe it. It never holds the key."""

    root: str
    """The URL that `/chat/completions`, `/messages` and `/models` are added to."""
    model: str
    protocol: ApiProtocol
    options: VerifyOptions = Field(default_factory=VerifyOptions)
    configured: bool = False
    """This is the service's own provider."""
    has_key: bool = False
    """The request came with a key."""

    @property
    def claimed_model(self) -> str:
        return self.options.claimed_model or self.model

    @cached_property
    def claim(self) -> Claim:
        return claim_of(self.claimed_model)

    @property
    def repeats(self) -> int:
        return _REPEATS[self.options.depth]

    @property
    def questions(self) -> int:
        return _QUESTIONS[self.options.depth]

    @property
    def concurrency(self) -> int:
        return self.options.concurrency or (3 if self.options.turbo else 8)


def resolve(request: VerifyRequest, settings: Settings) -> Target:
    """Fill in what the request leaves out. Raises `ForbiddenError` for an unlisted endpoint."""
    lang = request.options.lang
    if request.base_url is None:
        root, protocol = _provider(settings, lang)
        model = request.model or settings.llm_model_name
    else:
        root, model = _root(request.base_url, lang), request.model
        protocol = request.protocol or _guess_protocol(request.base_url, model or "")
    if model is None:
        raise InputError(say("error.no_model", lang))
    options = request.options
    if options.turbo and "depth" not in options.model_fields_set:
        options = options.model_copy(update={"depth": "fast"})
    target = Target(
        root=root,
        model=model,
        protocol=protocol,
        options=options,
        configured=request.base_url is None,
        has_key=request.api_key is not None,
    )
    authorise(target, settings)
    return target


def authorise(target: Target, settings: Settings) -> None:
    lang = target.options.lang
    if target.configured:
        if _provider(settings, lang)[0] != target.root:
            raise SettingsError(say("error.other_provider", lang))
        return
    listed = read_settings(VerifySettings).verify_allowed_urls
    if (listed or settings.api_keys) and not allowed(target.root, listed):
        raise ForbiddenError(say("error.unlisted", lang))


def key_for(target: Target, stored: str | None, settings: Settings) -> str | None:
    """The key to send. The provider's own is given only for the provider's own URL."""
    authorise(target, settings)
    if target.has_key:
        if stored is None:
            raise InputError(say("error.key_erased", target.options.lang))
        return stored
    if target.configured and settings.llm_api_key:
        return settings.llm_api_key.get_secret_value()
    return None


def _provider(settings: Settings, lang: Language) -> tuple[str, ApiProtocol]:
    """The configured provider's root, just as its SDK would build it."""
    if settings.llm_provider not in _VENDOR_URLS:
        raise InputError(say("error.no_endpoint", lang))
    base = (settings.llm_base_url or _VENDOR_URLS[settings.llm_provider]).rstrip("/")
    return (base, "openai") if settings.llm_provider == "openai" else (f"{base}/v1", "anthropic")


def _root(base_url: str, lang: Language) -> str:
    try:
        path = httpx2.URL(base_url).path.rstrip("/")
    except httpx2.InvalidURL:
        raise InputError(say("error.bad_url", lang)) from None
    url = base_url.rstrip("/")
    if route := re.search(r"/(?:chat/completions|messages)$", path):
        return url.removesuffix(route[0])
    return url if re.search(r"/v\d\w*(?:/|$)", path) else f"{url}/v1"


def _guess_protocol(base_url: str, model: str) -> ApiProtocol:
    url = base_url.lower().rstrip("/")
    if url.endswith("/chat/completions"):
        return "openai"
    if "anthropic" in url or url.endswith("/messages"):
        return "anthropic"
    if "openai" in url or "openrouter" in url:
        return "openai"
    return "anthropic" if claim_of(model).family == "claude" else "openai"
