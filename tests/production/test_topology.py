"""Two APIs and a worker for each queue, on PostgreSQL, S3 and an outside Temporal server."""

import json
import os
import shutil
import tarfile
import threading

import httpx2
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData
from websockets.sync.client import connect

from fairsense import FairSense
from fairsense.store.database import REVISION, Database
from fairsense.store.tables import metadata
from tests.harness import ROOT, run_cli, until
from tests.production.cluster import KEYS, bearer
from tests.production.drills import check_complete, events_of, holding, new_item, start
from tests.save_home import HOMES

# A change to the workflow's commands, made as docs/operations.md says.
NEWER_BUILD = """
_live = Run.live


async def _newer(self, start):
    if workflow.patched("newer-build"):
        await workflow.sleep(0.01)
    outcome = await _live(self, start)
    workflow.logger.info("The newer build ended %s", start.run_id)
    return outcome


Run.live = _newer
"""


def test_any_api_streams_any_run(cluster, llm, http, other_http):
    with holding(llm) as release:
        run_id = start(http)
        url = f"{cluster.apis[1].url.replace('http', 'ws')}/v1/stream/{run_id}"
        with connect(url, additional_headers=bearer(), proxy=None) as socket:
            live = [socket.recv()]
            assert other_http.get(f"/v1/runs/{run_id}").json()["status"] == "running"
            release()
            live += socket
    check_complete(events := [json.loads(message) for message in live])
    assert events == events_of(http, run_id) == events_of(other_http, run_id)


def test_a_file_crosses_every_queue_with_no_shared_folder(cluster, llm, http, other_http):
    page = f"<html><body><p>{new_item()['content']}</p></body></html>"
    started = http.post("/v1/analyze/upload/start", files={"file": ("advert.html", page)})
    check_complete(events_of(other_http, started.json()["run_id"]))
    assert not [path for role in cluster.roles for path in role.home.rglob("*")]


def test_a_batch_is_refined_and_erased_on_postgresql_and_s3(cluster, llm, http, other_http):
    items = [new_item(), {"content": " "}, {"content": "A NUL \0 and an emoji 🙂 are only text."}]
    run_id = http.post("/v1/batch", json={"items": items}).json()["job_id"]
    events_of(http, run_id)
    rows = [row["bias_result"] for row in other_http.get(f"/v1/batch/{run_id}").json()["results"]]
    assert [row["status"] for row in rows] == ["success", "failed", "success"]

    dismissal = {"dismiss": [rows[0]["bias_instances"][0]["id"]]}
    other_http.post(f"/v1/runs/{run_id}/refine", json=dismissal).raise_for_status()
    events_of(other_http, run_id)
    assert http.get(f"/v1/runs/{run_id}").json()["tally"]["findings"] == 0
    assert http.get(f"/v1/batch/{run_id}", params={"offset": 2**31}).json()["results"] == []

    blobs = cluster.blobs()
    assert blobs.get(f"{run_id}/intake")
    assert http.delete(f"/v1/runs/{run_id}").status_code == 204
    assert blobs.get(f"{run_id}/intake") is None
    assert cluster.sql("SELECT count(*) FROM batch_rows WHERE run_id = %s", run_id) == [(0,)]


def test_migrate_builds_the_schema_that_the_code_expects(cluster, tmp_path):
    cluster.sql("CREATE DATABASE fresh")
    url = cluster.postgres.url.rpartition("/")[0] + "/fresh"
    done = run_cli(cluster.environment(tmp_path / "home", FAIRSENSE_DATABASE_URL=url), "migrate")
    assert (done.returncode, REVISION in done.stdout) == (0, True)
    with Database(url).reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_the_first_releases_rows_survive_the_later_revisions(cluster, tmp_path):
    cluster.sql("CREATE DATABASE released")
    database = Database(cluster.postgres.url.rpartition("/")[0] + "/released")
    with tarfile.open(HOMES / "0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    saved = Database(f"sqlite:///{next(tmp_path.rglob('fairsense.db'))}")
    with saved.reading() as source, database.writing() as db:
        settings = config.Config(attributes={"connection": db})
        settings.set_main_option("script_location", str(ROOT / "fairsense/store/migrations"))
        command.upgrade(settings, "0002")
        (released := MetaData()).reflect(source, only=lambda name, _: name != "alembic_version")
        for table in released.sorted_tables:
            if rows := source.execute(table.select()).mappings().all():
                db.execute(table.insert(), list(map(dict, rows)))

    def migrated(each):
        each.migrate()
        with each.reading() as db:
            return {
                table.name: sorted(map(repr, db.execute(table.select())))
                for table in metadata.sorted_tables
            }

    # tests/loop/test_saved_home.py shows that SQLite's rows are right.
    on_postgresql = migrated(database)
    assert on_postgresql == migrated(saved)
    assert on_postgresql["runs"] and on_postgresql["choices"]


def test_a_schedule_is_kept_fired_and_erased_on_postgresql_and_s3(cluster, llm):
    one, other = (FairSense(api.url, KEYS["acme"]) for api in cluster.apis)
    with one, other:
        test = {"suite": "hiring", "vary": "gender"}
        name = one.create_schedule("counterfactual", test, every="1d", budget=4).schedule_id
        schedule = other.schedule(name)
        until(lambda: schedule.get().runs)
        second = schedule.run()
        assert (second.status, second.changed, len(llm.calls)) == ("completed", False, 8)
        assert (schedule.pause().status, len(one.schedule(name).get().runs)) == ("paused", 2)
        assert [each.schedule_id for each in one.schedules().schedules] == [name]
        schedule.delete()
    for table in ("schedules", "scheduled_runs"):
        assert cluster.sql(f"SELECT count(*) FROM {table}") == [(0,)]


def test_runs_survive_a_drain_a_gap_and_a_newer_build(cluster, llm, http, other_http, tmp_path):
    def note(run_id):
        return other_http.get(f"/v1/runs/{run_id}").json()["progress"]["note"] or ""

    def warnings():
        return " ".join(http.get("/v1/health").json()["warnings"])

    def calls_for(item):
        return [call for call in llm.calls if item["content"] in call.text and not call.is_critic]

    quick, slow = new_item(), new_item()
    gates = {item["content"]: threading.Event() for item in (quick, slow)}
    llm.script = lambda call: gates.get(call.text, gates[quick["content"]]).wait(120) and None
    runs = [http.post("/v1/analyze/start", json=item).json()["run_id"] for item in (quick, slow)]
    runs.append(http.post("/v1/batch", json={"items": [slow]}).json()["job_id"])
    until(lambda: len(llm.calls) == 3)

    # One call ends within the drain. The others outlast it, and are made again later.
    draining = cluster.workers["llm"].process
    draining.terminate()
    until(lambda: "queue llm has no worker" in warnings())
    gates[quick["content"]].set()
    assert draining.wait(60) == 0
    gates[slow["content"]].set()
    for run_id in runs:
        until(lambda run_id=run_id: "queue llm has no worker" in note(run_id))

    assert cluster.workers["workflows"].stop() == 0
    assert "queue workflows has no worker" in warnings()
    assert "queue workflows has no worker" in note(runs[0])
    assert "models" not in warnings()

    shutil.copytree(ROOT / "workflows", tmp_path / "workflows")
    for name in ("activities", "fairsense", "worker.py"):
        (tmp_path / name).symlink_to(ROOT / name)
    with (tmp_path / "workflows" / "run.py").open("a") as source:
        source.write(NEWER_BUILD)
    unmeasured = {name: None for name in os.environ if name.startswith("COVERAGE_")}
    newer = cluster.worker("workflows", PYTHONPATH=str(tmp_path), **unmeasured)
    cluster.workers["llm"].start()
    for run_id in runs[:2]:
        check_complete(events_of(other_http, run_id))
    assert events_of(other_http, runs[2])[-1]["event"] == "analysis_complete"
    assert len(calls_for(quick)) == 1
    until(lambda: all(f"newer build ended {run}" in newer.log.read_text() for run in runs))
    assert not warnings()

    cluster.workers["workflows"].start()
    assert newer.stop() == 0
    cluster.workers["workflows"].wait()


def test_workers_and_apis_answer_probes_without_a_key(cluster):
    for role in (*cluster.apis, *cluster.workers.values()):
        assert httpx2.get(f"{role.url}/healthz", trust_env=False).status_code == 200
