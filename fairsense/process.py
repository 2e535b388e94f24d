"""What the API and worker processes do first."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fairsense.errors import FairSenseError
from fairsense.settings import get_settings

ERROR_PREFIX = "Error: "
_CHATTY = ("alembic", "anthropic", "httpcore2", "httpx2", "openai", "PIL", "websockets")


def configure_logging() -> None:
    level = get_settings().log_level.upper()
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for name in _CHATTY:  # their debug lines hold prompts and headers
        logging.getLogger(name).setLevel(logging.WARNING)
    # The SDK logs a traceback for each failed attempt, which history already records.
    logging.getLogger("temporalio.activity").setLevel(logging.ERROR)


def run_process(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run until `main` returns. A wrong setting ends the process with one line."""

    async def run() -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
        await main()

    # What has been imported lives for good, so the collector need not keep scanning it.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    try:
        configure_logging()
        asyncio.run(run())
    except FairSenseError as error:
        print(f"{ERROR_PREFIX}{error}", file=sys.stderr)
        sys.exit(error.exit_code)
