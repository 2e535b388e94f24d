"""The tracer, and what it leaves out."""

from typing import Any

from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Span, SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.sampling import Decision, Sampler, SamplingResult
from opentelemetry.trace import Tracer, get_current_span, set_tracer_provider

# A path or a query can hold search words, a column's name or a file's. `http.route` remains.
_FROM_THE_CALLER = ("url.path", "url.query")
# A stream polls its run several times a second.
_POLLS = ("QueryWorkflow:", "HandleQuery:")


class _Redactor(SpanProcessor):
    def on_start(self, span: Span, parent_context: Context | None = None) -> None:
        for name in _FROM_THE_CALLER:
            if name in (span.attributes or {}):
                span.set_attribute(name, "REDACTED")


class _WithoutPolls(Sampler):
    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler

    def should_sample(
        self, parent_context: Context | None, trace_id: int, name: str, *more: Any, **named: Any
    ) -> SamplingResult:
        if name.startswith(_POLLS):
            return SamplingResult(Decision.DROP)
        return self._sampler.should_sample(parent_context, trace_id, name, *more, **named)

    def get_description(self) -> str:
        return self._sampler.get_description()


def trace_ids() -> dict[str, str]:
    ids = get_current_span().get_span_context()
    if not ids.is_valid:
        return {}
    return {"trace_id": f"{ids.trace_id:032x}", "span_id": f"{ids.span_id:016x}"}


def start_tracing(resource: Resource) -> Tracer:
    provider = TracerProvider(resource=resource)
    provider.sampler = _WithoutPolls(provider.sampler)
    provider.add_span_processor(_Redactor())
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    set_tracer_provider(provider)
    return provider.get_tracer("fairsense")
