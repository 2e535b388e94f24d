"""The connection to Temporal, made the same way by the API, the workers and the tests."""

import asyncio
import logging
from datetime import timedelta

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client, Interceptor
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.envconfig import ClientConfig
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig
from temporalio.service import RPCError
from temporalio.worker.workflow_sandbox import SandboxedWorkflowRunner, SandboxRestrictions

from fairsense.settings import get_settings
from fairsense.telemetry.signals import active

log = logging.getLogger(__name__)

DEFAULT_ADDRESS = "localhost:7233"


def queue_name(queue: str) -> str:
    return get_settings().queue_prefix + queue


def sandbox() -> SandboxedWorkflowRunner:
    # These hold no workflow state, and importing them again for each run would cost seconds.
    shared = ("activities", "fairsense", "workflows")
    return SandboxedWorkflowRunner(SandboxRestrictions.default.with_passthrough_modules(*shared))


def _tracing() -> list[Interceptor]:
    if not active.tracer:
        return []
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
    from temporalio.contrib.opentelemetry import TracingInterceptor

    interceptor = TracingInterceptor(active.tracer)
    # The default would also copy the caller's baggage, which may be anything, into history.
    interceptor.text_map_propagator = TraceContextTextMapPropagator()
    return [interceptor]


def _runtime() -> Runtime:
    """Sends the lines of the SDK's Rust core through Python's log, so they are JSON too."""
    core = logging.getLogger("temporalio.core")
    # A stream gives up its query as soon as the run ends, which is no fault.
    core.addFilter(lambda record: "Query not found" not in record.getMessage())
    forwarding = LogForwardingConfig(core, append_target_to_name=False)
    logs = LoggingConfig(LoggingConfig.default.filter, forwarding=forwarding)
    return Runtime(telemetry=TelemetryConfig(logging=logs))


async def connect() -> Client:
    """Connect as the `TEMPORAL_*` variables say, waiting for a server that is not up yet."""
    config = ClientConfig.load_client_connect_config()
    address = config.setdefault("target_host", DEFAULT_ADDRESS)
    runtime, tries = _runtime(), 0
    while True:
        try:
            client = await Client.connect(
                **config,
                data_converter=pydantic_data_converter,
                interceptors=_tracing(),
                runtime=runtime,
            )
            namespace = DescribeNamespaceRequest(namespace=client.namespace)
            await client.workflow_service.describe_namespace(
                namespace, timeout=timedelta(seconds=5)
            )
            return client
        except (RuntimeError, RPCError) as error:
            tries += 1
            if tries % 30 == 0:
                log.warning("Waiting for Temporal at %s. Check TEMPORAL_*. %s", address, error)
            await asyncio.sleep(0.1 if tries < 30 else 1)
