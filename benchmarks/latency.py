"""What Temporal, the API and the command line add to a short audit, and the time to list runs."""

import tempfile
import time
import uuid
from pathlib import Path

from sqlalchemy import insert

from benchmarks.common import prose, seconds, service
from fairsense.bias import keyless
from fairsense.contracts.options import Options
from fairsense.store.database import Database
from fairsense.store.runs import RunRecord
from fairsense.store.tables import runs
from tests.harness import environment, run_cli, stop_service_in


def cold_start():
    with tempfile.TemporaryDirectory() as folder:
        env = environment(home := Path(folder, "home"))
        taken = seconds(lambda: run_cli(env, "analyze", "--text", prose(100)).check_returncode())
        stop_service_in(home)
    return taken


def store_runs(live, count):
    def record(number):
        now = time.time() - number
        facts = {"tenant": "default", "idempotency_key": None, "body_hash": "", "kind": "bias_text"}
        run = RunRecord(
            run_id=str(uuid.uuid4()), title=prose(0)[:80], created_at=now, updated_at=now, **facts
        )
        return vars(run) | {"status": "completed", "sent_turn": 1, "done_turn": 1}

    with Database(f"sqlite:///{live.home}/fairsense.db").writing() as db:
        db.execute(insert(runs), [record(number) for number in range(count)])


def main():
    keyless.warm()
    alone = seconds(lambda: keyless.detect([prose(100)], Options()), 50)
    with service() as live:

        def audit():
            live.http.post("/v1/analyze", json={"content": prose(100)}).raise_for_status()

        seconds(audit, 5)
        print(f"Temporal and the API add {(seconds(audit, 50) - alone) * 1000:.0f} ms")
        warm = seconds(lambda: live.cli("analyze", "--text", prose(100)).check_returncode(), 7)
        print(f"`fairsense analyze` with the service up: {warm:.2f} s")
        for count, total in ((10_000, "10,000"), (90_000, "100,000")):
            store_runs(live, count)
            for query in ("", "?status=failed", "?kind=risk", "?q=no+such+words"):
                taken = seconds(
                    lambda query=query: live.http.get(f"/v1/runs{query}").raise_for_status(), 9
                )
                print(f"GET /v1/runs{query} with {total} stored: {taken * 1000:.0f} ms")
        by_client, by_command = (
            seconds(live.client.runs, 9),
            seconds(lambda: live.cli("runs", "list"), 3),
        )
        print(f"  from Python {by_client * 1000:.0f} ms, from the command line {by_command:.2f} s")
    print(f"`fairsense analyze` from cold: {sorted(cold_start() for _ in range(5))[2]:.2f} s")


if __name__ == "__main__":
    main()
