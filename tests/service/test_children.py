"""Child processes: whose fault a death is, cancelling, and sharing among tenants."""

import os
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import psutil
import pytest

from fairsense.errors import UnavailableError
from fairsense.system import isolation, sharing
from fairsense.system.isolation import CrashedError, Isolated
from fairsense.system.sharing import Caller, FairShare, current_caller
from tests.harness import until


def call_as(caller, children, function, *arguments):
    current_caller.set(caller)
    return children.call(function, *arguments, timeout=200)


def hold(marker):
    """A call that says that it has begun, in which process, and then takes minutes."""
    begin = f"open({str(marker)!r}, 'w').write(str(os.getpid()))"
    return exec, f"import os, time; {begin}; time.sleep(200)"


def holder(marker):
    return psutil.Process(int(until(lambda: marker.exists() and marker.read_text())))


def test_an_input_is_blamed_only_for_deaths_that_it_causes(tmp_path):
    children = Isolated("parser")
    idle = psutil.Process(children.call(os.getpid, timeout=60))
    idle.kill()
    assert children.call(len, "healthy", timeout=60) == 7

    marker = str(tmp_path / "tried")
    dies_once = f"import os\nif not os.path.exists({marker!r}): os.mkdir({marker!r}); os._exit(9)"
    assert Isolated("parser").call(exec, dies_once, timeout=60) is None
    with pytest.raises(CrashedError, match="The parser crashed on this input"):
        children.call(exec, "import os; os._exit(9)", timeout=60)


def test_children_that_are_killed_from_outside_are_replaced(tmp_path, monkeypatch):
    killed_twice = (
        f"import os\nif (n := len(os.listdir({str(tmp_path)!r}))) < 2:"
        f" os.mkdir({str(tmp_path)!r} + f'/{{n}}'); os.kill(os.getpid(), 9)"
    )
    assert Isolated("parser").call(exec, killed_twice, timeout=60) is None

    monkeypatch.setattr(isolation, "MAX_KILLS", 3)
    with pytest.raises(CrashedError, match="was killed 3 times, perhaps for lack of memory"):
        Isolated("parser").call(exec, "import os; os.kill(os.getpid(), 9)", timeout=60)


def test_slow_files_shut_no_other_tenant_out_and_a_cancel_stops_them(tmp_path):
    children = Isolated("parser", processes=1, spare=1)
    slow, queued = Caller(lambda: "a"), Caller(lambda: "a")
    with ThreadPoolExecutor(3) as pool:
        running = pool.submit(call_as, slow, children, *hold(tmp_path / "first"))
        process = holder(tmp_path / "first")
        waiting = pool.submit(call_as, queued, children, *hold(tmp_path / "second"))
        assert pool.submit(call_as, Caller(lambda: "b"), children, len, "small").result(60) == 5
        for caller, future in ((queued, waiting), (slow, running)):
            caller.cancelled.set()
            assert isinstance(future.exception(60), CancelledError)
    until(lambda: not process.is_running())
    assert not (tmp_path / "second").exists()


def test_tenants_take_turns_however_long_one_s_queue_is():
    share, served = FairShare("parser", 1, 0), []

    def use(tenant, arrived):
        with share.place(Caller(lambda: arrived.set() or tenant)):
            served.append(tenant)

    with ThreadPoolExecutor(6) as pool, share.place(Caller(lambda: "a")):
        for tenant in "aaaabb":
            pool.submit(use, tenant, arrived := threading.Event())
            arrived.wait()
        time.sleep(0.3)
    assert "".join(served) == "babaaa"


def test_a_long_queue_behind_slow_work_gives_its_worker_slots_back(monkeypatch):
    monkeypatch.setattr(sharing, "STALLED_SECONDS", 0.1)
    share = FairShare("parser", 1, 0)

    def use():
        with share.place(Caller(can_retry=True)):
            return "served"

    with ThreadPoolExecutor(3) as pool, share.place(Caller()):
        futures = [pool.submit(use) for _ in range(3)]
        until(lambda: sum(future.done() for future in futures) == 2)
    outcomes = [type(future.exception()) for future in futures]
    assert (outcomes.count(UnavailableError), outcomes.count(type(None))) == (2, 1)
