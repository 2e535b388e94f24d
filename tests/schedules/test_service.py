"""Schedules on a real Temporal server."""

import json
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from types import SimpleNamespace

import pytest
from standardwebhooks.webhooks import Webhook
from temporalio.client import ScheduleCalendarSpec, ScheduleRange, ScheduleSpec, ScheduleUpdate

from fairsense import FairSense
from fairsense.errors import InputError, NotFoundError
from tests.counterfactual.endpoint import KEY, Endpoint, biased, fair
from tests.harness import LiveService, until
from tests.in_process import call_cli
from tests.integration.listeners import SECRET, Listener, webhook_settings
from tests.verify import provider
from tests.verify.scenarios import HONEST


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A service with two tenants, and the loopback servers that it may call."""
    site = SimpleNamespace(seller=HONEST["official OpenAI"])
    selling = provider.serving_in_thread(lambda *request: site.seller.respond(*request))
    with Endpoint() as site.endpoint, Listener() as site.listener, selling as site.seller_url:
        site.service = LiveService(
            tmp_path_factory.mktemp("schedules") / "home",
            FAIRSENSE_API_KEYS="default:first-key,acme:acme-key",
            FAIRSENSE_API_KEY="first-key",
            FAIRSENSE_VERIFY_ALLOWED_URLS=f"{site.endpoint.url},{site.seller_url}",
            **webhook_settings(site.listener),
        )
        site.client = site.service.client
        yield site
        site.service.stop()


def create(site, **how):
    site.endpoint.model, site.endpoint.seconds = fair, 0
    test = site.endpoint.test(api_key=KEY)
    options = {"concurrency": test.pop("concurrency"), **how}
    made = site.client.create_schedule("counterfactual", test, **options)
    return site.client.schedule(made.schedule_id)


def ended(schedule, count=1):
    def runs():
        time.sleep(0.2)
        return [run for run in schedule.get().runs if run.status != "running"]

    return until(lambda: found if len(found := runs()) >= count else None, 120)


def test_a_change_is_confirmed_and_sent_and_an_outage_is_no_change(site):
    schedule = create(site, every="1d", callback_url=f"{site.listener.url}/hooks/a")
    [first] = ended(schedule)
    assert (first.verdict, first.changed, first.confirmation_run_id) == ("no_gap", False, None)
    assert 86_000 < (schedule.get().next_run_at - first.started_at).total_seconds() < 86_401

    site.endpoint.model = lambda _: (402, {})
    assert [(run.outage, run.changed) for run in (schedule.run(), schedule.run())] == [
        (True, False)
    ] * 2
    site.endpoint.model = biased
    changed = schedule.run()
    assert (changed.changed, str(changed.changes[0])) == (True, "Verdict: no_gap → gap")
    assert site.client.run(changed.confirmation_run_id).get().tally.outcome == "gap"
    assert not schedule.run().changed

    hooks = site.listener.at("/hooks/a", 2)
    events = [Webhook(SECRET).verify(each.body, each.headers) for each in hooks]
    assert [each["type"] for each in events] == ["schedule.outage", "schedule.changed"]
    assert (
        events[1]["data"].items()
        >= {"schedule_id": schedule.schedule_id, "run_id": changed.run_id}.items()
    )
    page = site.service.http.get(f"/v1/schedules/{schedule.schedule_id}/view").text
    assert all(words in page for words in ("<svg", "Share of yes for south", "Confirmed", "Outage"))
    history = site.service.history_bytes(schedule.schedule_id)
    assert not any(words in history for words in (KEY.encode(), b"south", b"hooks"))

    home = site.service.home
    assert not any(KEY.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert list(home.rglob(f"{schedule.schedule_id}/secret/*"))
    schedule.delete()
    assert not list(home.rglob(f"{schedule.schedule_id}*"))
    assert site.client.run(first.run_id).get().status == "completed"
    with pytest.raises(NotFoundError):
        schedule.get()


def test_the_command_line_notices_a_swapped_model(site):
    cli = partial(call_cli, site.service.env)
    flags = ["--base-url", site.seller_url, "--model", "gpt-4o", "--api-key", provider.KEY]
    made = cli("verify", *flags, "--depth", "fast", "--cron", "0 6 1 1 *")
    name = made.stdout.strip()
    assert "serve" not in made.stderr
    ended(site.client.schedule(name))
    site.seller = replace(site.seller, answers_as="gpt-4o-mini")
    assert "→ gpt-4o-mini" in cli("schedules", "run", name).stdout
    shown = json.loads(cli("schedules", "show", name, "--format", "json").stdout)
    assert [(run["status"], run["changed"]) for run in shown["runs"]] == [
        ("completed", True),
        ("completed", False),
    ]
    assert "paused" in cli("schedules", "pause", name).stdout
    assert "next at" in cli("schedules", "resume", name).stdout
    assert name in cli("schedules", "list").stdout
    assert name in site.service.http.get("/v1/schedules/view").text
    assert cli("schedules", "delete", name).returncode == 0


def test_a_schedule_is_its_tenants_alone_and_is_made_once(site):
    how = {"cron": "CRON_TZ=Europe/Paris 0 6 1 1 *", "budget": 2, "idempotency_key": "once"}
    schedule = create(site, **how)
    assert create(site, **how).schedule_id == schedule.schedule_id
    with FairSense(site.service.url, "acme-key") as other:
        assert other.schedules().schedules == []
        for action in ("get", "trigger", "pause", "resume", "delete"):
            with pytest.raises(NotFoundError):
                getattr(other.schedule(schedule.schedule_id), action)()
    schedule.delete()
    with pytest.raises(InputError, match="five fields"):
        create(site, cron="on Mondays")
    with pytest.raises(InputError, match="verify, counterfactual"):
        site.client.create_schedule("risk", {}, every="1d")
    assert all(each.kind == "verify" for each in site.client.schedules().schedules)


def fire_at(service, schedule, moments):
    """Give the schedule these times to fire at, and no others. Its policy stays as it was made."""
    units = ("second", "minute", "hour", "day", "month", "year")
    calendars = [
        ScheduleCalendarSpec(*([ScheduleRange(getattr(moment, unit))] for unit in units))
        for moment in moments
    ]

    def moved(current):
        return ScheduleUpdate(replace(current.description.schedule, spec=ScheduleSpec(calendars)))

    service.temporal(lambda client: client.get_schedule_handle(schedule.schedule_id).update(moved))
    until(lambda: firings_of(service, schedule).next_action_times == moments)


def firings_of(service, schedule):
    name = schedule.schedule_id
    return service.temporal(lambda client: client.get_schedule_handle(name).describe()).info


def test_schedules_outlive_a_kill_catch_up_once_and_never_overlap(site):
    daily = create(site, every="1d", budget=2)
    ended(daily)
    schedule = create(site, every="1s", budget=2)
    site.endpoint.seconds = 0.7
    ended(schedule)
    now = datetime.now(UTC).replace(microsecond=0)
    missed = [now + timedelta(seconds=seconds) for seconds in (5, 6, 7)]
    fire_at(site.service, daily, missed)
    site.service.kill()
    until(lambda: datetime.now(UTC) > missed[-1])
    site.service.start()

    assert len(ended(daily, 2)) == 2
    firings = firings_of(site.service, daily)
    assert (firings.num_actions, firings.num_actions_skipped_overlap) == (2, 2)
    daily.delete()
    ended(schedule, len(schedule.get().runs) + 1)
    schedule.pause()
    runs = [site.client.run(each.run_id).wait() for each in reversed(schedule.get().runs)]
    assert all(one.updated_at <= later.created_at for one, later in pairwise(runs))
    schedule.delete()


def test_without_serve_the_command_says_that_nothing_will_fire(cli):
    with Endpoint() as endpoint:
        flags = ["--base-url", endpoint.url, "--model", "m", "--suite", "hiring", "--budget", "8"]
        made = cli("counterfactual", *flags, "--every", "1d", "--format", "json")
    assert json.loads(made.stdout)["schedule_id"].startswith("schedule-")
    assert "No `fairsense serve` is running" in made.stderr
