"""Services are real processes on a real Temporal server. Most tests share one."""

import itertools
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.fake_llm import FakeLlm
from tests.harness import LiveService, environment, run_cli, stop_service_in

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Each of these folders loads models or starts servers that all its tests share.
SHARING_FOLDERS = ("production", "vision", "risk", "integration")
# These go first, so that no core waits at the end for one slow file.
SLOW_FOLDERS = (*SHARING_FOLDERS, "loop", "web", "verify", "service", "schedules", "llm")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each file, or each folder that shares its set-up, in one of pytest-xdist's workers."""
    for item in items:
        folder = item.path.parent.name
        group = folder if folder in SHARING_FOLDERS else f"{folder}-{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
    places = {folder: place for place, folder in enumerate(SLOW_FOLDERS)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """Code that runs in the tests' own process must not touch the developer's home or settings."""
    ours = environment(tmp_path_factory.mktemp("own") / "home")
    os.environ.clear()
    os.environ.update(ours)


@pytest.fixture(scope="session")
def _endpoint():
    endpoint = FakeLlm()
    yield endpoint
    endpoint.shutdown()


@pytest.fixture
def llm(_endpoint):
    """The loopback LLM behind `openai_service` and `anthropic_service`, with no calls yet."""
    _endpoint.reset()
    yield _endpoint
    _endpoint.reset()


def _shared(tmp_path_factory, **settings):
    service = LiveService(tmp_path_factory.mktemp("service") / "home", **settings)
    yield service
    service.stop()


@pytest.fixture(scope="session")
def keyless(tmp_path_factory):
    yield from _shared(tmp_path_factory)


@pytest.fixture(scope="session")
def openai_service(tmp_path_factory, _endpoint):
    """Replies are cached across tests, so give each test text of its own."""
    yield from _shared(tmp_path_factory, **_endpoint.settings("openai"))


@pytest.fixture(scope="session")
def anthropic_service(tmp_path_factory, _endpoint):
    yield from _shared(tmp_path_factory, **_endpoint.settings("anthropic"))


@pytest.fixture(params=["openai", "anthropic"])
def llm_service(request):
    return request.getfixturevalue(f"{request.param}_service")


@pytest.fixture
def start_service(tmp_path):
    """Start a service of the test's own, with these settings. It costs a few seconds."""
    started, numbers = [], itertools.count()

    def start(**settings):
        started.append(LiveService(tmp_path / f"home-{next(numbers)}", **settings))
        return started[-1]

    yield start
    for service in started:
        service.stop()


@pytest.fixture
def cli(tmp_path):
    """Run the command line on an empty home, as a new user would. Keywords are settings."""
    home = tmp_path / "home"

    def run(*arguments, stdin=None, **settings):
        return run_cli(environment(home, **settings), *arguments, stdin=stdin)

    run.home = home
    yield run
    stop_service_in(home)
