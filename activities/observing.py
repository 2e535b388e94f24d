"""Measures every activity, and names its run in whatever it logs."""

from typing import Any

from temporalio import activity
from temporalio.worker import ActivityInboundInterceptor, ExecuteActivityInput, Interceptor

from activities.tool import run_id_of
from fairsense.settings import get_settings
from fairsense.telemetry.logs import current_run
from fairsense.telemetry.signals import ACTIVITY_SECONDS, QUEUE_DELAY, timed


class Observer(Interceptor):
    def intercept_activity(self, next: ActivityInboundInterceptor) -> ActivityInboundInterceptor:
        return _Observed(next)


class _Observed(ActivityInboundInterceptor):
    async def execute_activity(self, input: ExecuteActivityInput) -> Any:
        info = activity.info()
        named = current_run.set(run_id_of(info))
        if not info.is_local:
            delay = (info.started_time - info.current_attempt_scheduled_time).total_seconds()
            queue = info.task_queue.removeprefix(get_settings().queue_prefix)
            QUEUE_DELAY.record(max(delay, 0), {"queue": queue})
        try:
            with timed(ACTIVITY_SECONDS, {"activity": info.activity_type}):
                return await super().execute_activity(input)
        finally:
            current_run.reset(named)
