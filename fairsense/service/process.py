"""What the API and worker processes do first."""

import asyncio
import gc
import logging
import os
import resource
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from fairsense.errors import FairSenseError
from fairsense.service.state import ERROR_PREFIX
from fairsense.system.proxies import bypass_proxy_for_loopback
from fairsense.telemetry.logs import configure_logging

OPEN_FILES = 65_536

log = logging.getLogger(__name__)


def _log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    # The default handler also prints the task's result and arguments.
    log.error("%s", context["message"].partition("(")[0], exc_info=context.get("exception"))


def allow_many_connections() -> None:
    """Each stream is an open file, and a shell often allows only 1,024 of those."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def run_process(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run until `main` returns. A wrong setting ends the process with one line."""

    async def run() -> None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(32))
        loop.set_exception_handler(_log_stray_error)
        await main()

    # Numerical libraries' idle threads spin, which takes the cores from Temporal and the API.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What has been imported lives for good, so the collector need not keep scanning it.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    allow_many_connections()
    bypass_proxy_for_loopback()
    try:
        configure_logging()
        asyncio.run(run())
    except FairSenseError as error:
        print(f"{ERROR_PREFIX}{error}", file=sys.stderr)
        sys.exit(error.exit_code)
