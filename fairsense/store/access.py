"""The store as a whole, opened once for each process."""

import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from sqlalchemy import delete

from fairsense.errors import UnavailableError
from fairsense.settings import Settings, get_settings, unusable_home
from fairsense.store import tables
from fairsense.store.blobs import open_blobs
from fairsense.store.choices import ChoiceLog
from fairsense.store.database import Database
from fairsense.store.journal import Journal
from fairsense.store.llm_calls import LlmCalls
from fairsense.store.local_file import prepare_database
from fairsense.store.responses import Responses
from fairsense.store.rows import Rows
from fairsense.store.runs import Runs
from fairsense.store.schedules import Schedules
from fairsense.store.secrets import Secrets
from fairsense.store.turns import Turns
from fairsense.store.uploads import Uploads
from fairsense.store.workers import LiveWorkers
from fairsense.system.disk import has_room

# Erasing a run from S3 takes two round trips, so several are erased at once.
ERASERS = 8


class Store:
    """Its methods block, so async code calls them in a thread."""

    def __init__(self, settings: Settings) -> None:
        url = settings.database_url
        try:
            settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
            address = url.get_secret_value() if url else prepare_database(settings.home)
        except OSError as error:
            raise unusable_home(settings.home, error) from None
        self.database = Database(address)
        self.blobs = open_blobs(settings.blob_url or (settings.home / "blobs").as_uri())
        self._shared_folder = None if url or settings.blob_url else settings.home
        self.secrets = Secrets(self.blobs, settings)
        self.responses = Responses(self.blobs)
        self.runs = Runs(self.database)
        self.journal = Journal(self.database)
        self.turns = Turns(self.database, self.journal, self.secrets)
        self.choices = ChoiceLog(self.database)
        self.rows = Rows(self.database)
        self.llm_calls = LlmCalls(self.database)
        self.schedules = Schedules(self.database)
        self.workers = LiveWorkers(self.database)
        self.uploads = Uploads(self.database, self.blobs)

    def check_writable(self) -> None:
        """Write to the database and the blob store as a new run would, and keep nothing."""
        name = f"health-{uuid.uuid4()}"
        with self.uploads.receiving(name):
            self.blobs.put(f"{name}/probe", b"probe")

    def retire(self, run_id: str) -> None:
        """Mark a run as deleted. If the disk has no room even for that, its blobs go first."""
        try:
            self.runs.retire(run_id)
        except UnavailableError:
            if self._shared_folder is None or has_room(self._shared_folder):
                raise
            self.blobs.erase(run_id)
            self.runs.retire(run_id)

    def erase_contents(self, run_ids: Sequence[str]) -> None:
        """Delete everything of these runs but their own rows."""
        with ThreadPoolExecutor(ERASERS) as pool:
            list(pool.map(self.blobs.erase, run_ids))
        with self.database.writing() as db:
            for table in tables.metadata.tables.values():
                if table is not tables.runs and "run_id" in table.c:
                    db.execute(delete(table).where(table.c.run_id.in_(run_ids)))
        self.database.scrub()


@cache
def get_store() -> Store:
    return Store(get_settings())
