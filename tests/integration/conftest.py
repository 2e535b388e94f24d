import pytest

from tests.harness import LiveService
from tests.integration.listeners import Listener, webhook_settings


@pytest.fixture(scope="session")
def listener():
    with Listener() as listening:
        yield listening


@pytest.fixture(scope="session")
def bystander():
    """A listener that no list names."""
    with Listener() as listening:
        yield listening


@pytest.fixture(scope="session")
def confined(tmp_path_factory, listener):
    """A keyless service with two tenants, which may call `listener` and nothing else."""
    service = LiveService(
        tmp_path_factory.mktemp("confined") / "home",
        FAIRSENSE_API_KEYS="default:first-key,acme:acme-key",
        FAIRSENSE_API_KEY="first-key",
        FAIRSENSE_VERIFY_ALLOWED_URLS=f"{listener.url}/llm",
        FAIRSENSE_CAPTION_MODEL="none",
        FAIRSENSE_OCR_TOOL="tesseract",
        HF_HUB_OFFLINE="1",
        **webhook_settings(listener),
    )
    yield service
    service.stop()
