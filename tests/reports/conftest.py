import pytest

from fairsense.store.access import get_store


@pytest.fixture(autouse=True)
def _store():
    get_store().database.migrate()
