"""Which endpoint a request means, who may probe it, and with which key. Nothing is sent."""

import pytest
from pydantic import ValidationError

from fairsense.cli.verify import _request
from fairsense.contracts.verify import VerifyRequest
from fairsense.endpoints.target import key_for
from fairsense.errors import ForbiddenError, InputError, SettingsError
from fairsense.settings import Settings
from fairsense.system.destinations import allowed
from fairsense.verify.target import resolve

LISTED = ["https://llm.example/team/", "http://other.example:8080", "not a url"]
KEYLESS = Settings(llm_provider="local", api_keys=None)
PROVIDER = Settings(
    llm_provider="openai", llm_base_url="https://llm.example/v1", llm_api_key="own", api_keys=None
)


@pytest.mark.parametrize(
    "url",
    [
        "https://llm.example/team",
        "HTTPS://LLM.example:443/team/v1?x=/../y",
        "http://other.example:8080/any/path",
    ],
)
def test_a_url_under_a_listed_one_is_allowed(url):
    assert allowed(url, LISTED)
    assert not allowed(url, [])


@pytest.mark.parametrize(
    "url",
    [
        "http://llm.example/team",
        "https://llm.example:8443/team",
        "https://llm.example/teams",
        "https://llm.example/",
        "https://llm.example.other.example/team",
        "https://llm.example@other.example/team",
        "https://user@llm.example/team",
        "https://llm.example/team/../admin",
        "https://llm.example/team/%2e%2e/admin",
        "https://llm.example/team/%252e%252e/admin",
        "https://llm.example/team/..;/admin",
        "https://llm.example/team/..%2fadmin",
        "https://llm.example/team/..\\admin",
        "https://llm.example:port/team",
        "http://other.example",
        "not a url",
    ],
)
def test_any_other_url_is_not(url):
    assert not allowed(url, LISTED)


@pytest.mark.parametrize(
    ("url", "model", "root", "protocol"),
    [
        ("https://x.example", "gpt-4o", "https://x.example/v1", "openai"),
        ("https://x.example/v1/", "claude-opus-5", "https://x.example/v1", "anthropic"),
        ("https://x.example/v1/messages", "glm-5", "https://x.example/v1", "anthropic"),
        ("https://x.example/a/chat/completions", "claude-opus-5", "https://x.example/a", "openai"),
        ("https://x.example/v1beta/openai", "claude", "https://x.example/v1beta/openai", "openai"),
        ("https://v2.example/anthropic", "glm-5", "https://v2.example/anthropic/v1", "anthropic"),
    ],
)
def test_the_root_and_the_protocol_are_inferred(url, model, root, protocol):
    target = resolve(VerifyRequest(base_url=url, model=model), KEYLESS)
    assert (target.root, target.protocol) == (root, protocol)


@pytest.mark.parametrize(
    "fields",
    [
        {"base_url": "x.example"},
        {"base_url": "file:///hidden"},
        {"base_url": "https://me:hidden@x.example"},
        {"base_url": "https://x.example/?key=hidden"},
        {"base_url": "https://x.example:hidden"},
        {"api_key": "hidden\r\nX: y"},
    ],
)
def test_a_bad_url_or_key_is_refused_without_being_repeated(fields):
    with pytest.raises(ValidationError) as error:
        VerifyRequest(**fields)
    assert "hidden" not in str(error.value)


def test_a_request_must_name_an_endpoint_unless_a_provider_is_configured():
    with pytest.raises(InputError, match="no endpoint"):
        resolve(VerifyRequest(), KEYLESS)
    with pytest.raises(InputError, match="Name the model"):
        resolve(VerifyRequest(base_url="https://x.example"), PROVIDER)


def test_the_providers_key_goes_only_to_the_providers_url():
    own = resolve(VerifyRequest(), PROVIDER)
    assert (own.root, key_for(own, None, PROVIDER)) == ("https://llm.example/v1", "own")
    other = resolve(VerifyRequest(base_url="https://x.example", model="m"), PROVIDER)
    assert key_for(other, None, PROVIDER) is None
    with pytest.raises(SettingsError):
        key_for(other.model_copy(update={"configured": True}), None, PROVIDER)


def test_an_erased_key_is_not_replaced_by_none_or_by_the_providers():
    target = resolve(VerifyRequest(api_key="given"), PROVIDER)
    assert key_for(target, "given", PROVIDER) == "given"
    with pytest.raises(InputError, match="erased"):
        key_for(target, None, PROVIDER)


def test_with_api_keys_only_listed_endpoints_may_be_probed(monkeypatch):
    shared = Settings(llm_provider="local", api_keys="team:key")
    request = VerifyRequest(base_url="https://llm.example/team", model="m")
    with pytest.raises(ForbiddenError, match="FAIRSENSE_VERIFY_ALLOWED_URLS"):
        resolve(request, shared)
    monkeypatch.setenv("FAIRSENSE_VERIFY_ALLOWED_URLS", ",".join(LISTED))
    assert resolve(request, shared).root == "https://llm.example/team/v1"


def test_a_key_saved_for_another_endpoint_is_not_sent_to_the_provider(monkeypatch, tmp_path):
    def key(**given):
        flags = dict.fromkeys(("base_url", "api_key", "model", "protocol")) | given
        return _request(None, "en", only=(), skip=(), **flags).api_key

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LLM_VERIFY_BASE_URL", raising=False)
    monkeypatch.setenv("LLM_VERIFY_API_KEY", "resellers")
    assert key() is None
    assert key(api_key="typed") == "typed"
    assert key(base_url="https://x.example") == "resellers"
    (tmp_path / ".env").write_text("LLM_VERIFY_BASE_URL=https://reseller.example/v1\n")
    assert key() == key(base_url="https://reseller.example/v2") == "resellers"
    assert key(base_url="https://x.example") is None


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/"])
def test_a_configured_anthropic_url_gets_one_version(path):
    settings = Settings(llm_provider="anthropic", llm_base_url=f"http://127.0.0.1:1{path}")
    assert resolve(VerifyRequest(), settings).root == "http://127.0.0.1:1/v1"
