"""Runs parsers and large models in child processes, so a crash or a hang harms no other run."""

import os
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from typing import TypeVar

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

from fairsense.errors import ToolError
from fairsense.system.sharing import POLL_SECONDS, Caller, FairShare, current_caller

T = TypeVar("T")

MEMORY_EXIT = 86
MAX_CRASHES = 2
# Kills are bounded too, since the kernel may be killing each child for the memory it takes.
MAX_KILLS = 8
# A cancelled call that ends this soon keeps its child, and with it any model that is loaded.
GRACE_SECONDS = 1
# Loky would take a child that has loaded a model for one that leaks, and replace it.
_KEEP_GROWN = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}


class CrashedError(ToolError):
    """The child process died, ran out of time or passed its memory cap."""


class Isolated:
    """A few long-lived child processes, started on first use. What they cache stays loaded.

    Up to `spare` more are started for tenants who find them all held by others.
    """

    def __init__(
        self,
        name: str,
        processes: int = 1,
        memory_mb: int | None = None,
        spare: int = 0,
        env: dict[str, str] | None = None,
    ) -> None:
        self._name, self._processes, self._memory_mb = name, processes, memory_mb
        self._env = _KEEP_GROWN | (env or {})
        self._share = FairShare(name, processes, spare)
        self._idle: list[ProcessPoolExecutor] = []
        self._lock = threading.Lock()

    def call(self, function: Callable[..., T], *args: object, timeout: float) -> T:
        """Call a module-level function in a child. Its exceptions are raised here.

        A child may die while idle, or of what earlier inputs left in it, so the input is blamed
        only once two new children have crashed on it. A signal from outside is no crash.
        """
        caller = current_caller.get(Caller())
        with self._share.place(caller):
            with self._lock:
                used = self._idle.pop() if self._idle else None
            if used:
                with suppress(BrokenProcessPool):
                    return self._call_in(used, caller, timeout, function, args)
            crashes = kills = 0
            while crashes < MAX_CRASHES and kills < MAX_KILLS:
                try:
                    return self._call_in(self._start(), caller, timeout, function, args)
                except BrokenProcessPool as error:
                    if f"EXIT({MEMORY_EXIT})" in str(error):
                        what = f"needed more than {self._memory_mb} MB of memory"
                        raise self._crashed(what) from None
                    if re.search(r"SIG(KILL|TERM)\(", str(error)):
                        kills += 1
                    else:
                        crashes += 1
            if kills == MAX_KILLS:
                raise self._crashed(f"was killed {kills} times, perhaps for lack of memory,")
            raise self._crashed("crashed")

    def _start(self) -> ProcessPoolExecutor:
        guard = (os.getpid(), self._memory_mb)
        return ProcessPoolExecutor(1, initializer=_start_guard, initargs=guard, env=self._env)

    def _call_in(
        self,
        child: ProcessPoolExecutor,
        caller: Caller,
        timeout: float,
        function: Callable[..., T],
        args: tuple[object, ...],
    ) -> T:
        is_usable = False
        try:
            future: Future[T] = child.submit(function, *args)
            deadline = time.monotonic() + timeout
            while (left := deadline - time.monotonic()) > 0:
                if wait([future], min(POLL_SECONDS, left)).done:
                    break
                if caller.cancelled.is_set() and not wait([future], GRACE_SECONDS).done:
                    raise CancelledError
            else:
                raise self._crashed(f"did not finish in {timeout:.0f} s")
            is_usable = not isinstance(future.exception(), BrokenProcessPool)
            return future.result()
        finally:
            with self._lock:
                if is_usable and len(self._idle) < self._processes:
                    self._idle.append(child)
                else:
                    child.shutdown(wait=False, kill_workers=True)

    def _crashed(self, what: str) -> CrashedError:
        return CrashedError(f"The {self._name} {what} on this input.")


def _start_guard(parent: int, memory_mb: int | None) -> None:
    def guard() -> None:
        process = psutil.Process()
        while os.getppid() == parent:
            if memory_mb and process.memory_info().rss > memory_mb * 2**20:
                os._exit(MEMORY_EXIT)
            time.sleep(0.1 if memory_mb else 1)
        os._exit(1)

    threading.Thread(target=guard, daemon=True).start()
