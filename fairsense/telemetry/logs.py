"""Log lines: plain on a terminal, and JSON with the run's and the trace's ids anywhere else."""

import json
import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from fairsense.settings import get_settings
from fairsense.telemetry.signals import active

current_run: ContextVar[str | None] = ContextVar("current_run", default=None)

# Their debug lines hold prompts and headers.
_CHATTY = ("alembic", "anthropic", "httpcore2", "httpx2", "openai", "PIL", "urllib3", "websockets")


class Formatter(logging.Formatter):
    def __init__(self, plain: bool) -> None:
        super().__init__()
        self._plain = plain

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "run_id": getattr(record, "run_id", current_run.get()),
            **active.trace_ids(),
        }
        error = record.exc_info[1] if record.exc_info else None
        if error:
            # An exception's message may quote the input, so only its type and frames are kept.
            frames = "".join(traceback.format_tb(error.__traceback__))
            line["exception"] = f"{frames}{type(error).__name__}"
        if self._plain:
            head = "{time} {level} {logger}: {message}".format_map(line)
            return "\n".join(filter(None, [head, line.get("exception")]))
        return json.dumps({name: value for name, value in line.items() if value is not None})


def configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(plain=sys.stderr.isatty()))
    logging.basicConfig(level=get_settings().log_level.upper(), handlers=[handler])
    logging.captureWarnings(True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(logging.WARNING)
    # The SDK logs a traceback for each failed attempt, which history already records.
    logging.getLogger("temporalio.activity").setLevel(logging.ERROR)
