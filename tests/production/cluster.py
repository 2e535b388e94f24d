"""The production topology as real processes. No two of them share a folder."""

import itertools
import os
import shutil
import signal
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import httpx2
import psycopg

from fairsense.store.blobs import open_blobs
from tests.harness import COMMAND, environment, until
from tests.production import servers
from tests.production.servers import Process, free_port, status_of

KEYS = {name: f"key-of-{name}-7d20c4" for name in ("acme", "globex", "initech")}
BLOB_URL = f"s3://{servers.BUCKET}/runs"
QUEUES = ("workflows", "llm", "models")


def bearer(tenant="acme"):
    return {"Authorization": f"Bearer {KEYS[tenant]}"}


class Cluster(ExitStack):
    """The servers. `api` and `worker` start more processes; each one's `wait` waits for it."""

    def __init__(self, **settings):
        super().__init__()
        self._settings, self._numbers, self.roles = settings, itertools.count(), []

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            # Not pytest's folder, which PostgreSQL's user could not enter.
            self.root = Path(tempfile.mkdtemp(prefix="fairsense-"))
            self.root.chmod(0o755)
            self.callback(shutil.rmtree, self.root, ignore_errors=True)
            seaweed = self._own(servers.Seaweed(self.root))
            self.temporal = self._own(servers.Temporal(self.root))
            self.postgres = self._own(servers.Postgres(self.root))
            self.s3 = self._own(servers.S3(self.root, seaweed.wait()))
            for server in (self.temporal, self.postgres, self.s3):
                server.wait()
            on_failure.pop_all()
        return self

    def _own(self, process):
        self.callback(process.stop)
        return process

    def environment(self, home, **settings):
        ours = {
            "TEMPORAL_ADDRESS": self.temporal.address,
            "FAIRSENSE_DATABASE_URL": self.postgres.url,
            "FAIRSENSE_BLOB_URL": BLOB_URL,
            "FAIRSENSE_API_KEYS": ",".join(f"{name}:{key}" for name, key in KEYS.items()),
            "FAIRSENSE_SECRET_KEY": "shared-secret-3e8f17",
            **self.s3.settings(),
            **self._settings,
            **settings,
        }
        inherited = environment(home).items()
        merged = {name: value for name, value in inherited if not name.startswith("AWS_")} | ours
        return {name: value for name, value in merged.items() if value is not None}

    def api(self, **settings):
        port = free_port()
        api = self._role("api", ["api", "--port", str(port)], port, "/v1/health", settings)
        client = httpx2.Client(base_url=api.url, headers=bearer(), timeout=90, trust_env=False)
        api.http = self.enter_context(client)
        return api

    def worker(self, queue, **settings):
        port = free_port()
        settings["FAIRSENSE_WORKER_METRICS"] = f"127.0.0.1:{port}"
        return self._role(queue, ["worker", "--queues", queue], port, "/healthz", settings)

    def _role(self, name, arguments, port, probe, settings):
        folder, url = self.root / f"{name}-{next(self._numbers)}", f"http://127.0.0.1:{port}"
        role = Process(
            folder,
            [COMMAND, *arguments],
            lambda: status_of(url + probe) == 200,
            signal.SIGTERM,
            env=self.environment(folder / "home", **settings),
        )
        role.url, role.home = url, folder / "home"
        self.roles.append(self._own(role))
        return role

    def start_all(self, apis=2):
        self.apis = [self.api() for _ in range(apis)]
        self.workers = {queue: self.worker(queue) for queue in QUEUES}
        for role in (*self.apis, *self.workers.values()):
            role.wait()
        until(lambda: not self.apis[0].http.get("/v1/health").json()["warnings"])

    def blobs(self, url=BLOB_URL, **settings):
        with patch.dict(os.environ, self.environment(self.root, **settings), clear=True):
            return open_blobs(url)

    def sql(self, statement, *values):
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None
