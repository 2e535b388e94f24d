"""An OTLP receiver on loopback."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


@dataclass
class Span:
    name: str
    trace_id: str
    span_id: str
    parent_id: str
    service: str
    attributes: dict


def _plain(attributes):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in attributes}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.bodies.append(body)
        {"/v1/traces": self._traces, "/v1/metrics": self._metrics}[self.path](body)
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _traces(self, body):
        for source in ExportTraceServiceRequest.FromString(body).resource_spans:
            service = _plain(source.resource.attributes)["service.name"]
            for span in (span for scope in source.scope_spans for span in scope.spans):
                ids = (each.hex() for each in (span.trace_id, span.span_id, span.parent_span_id))
                self.server.spans.append(Span(span.name, *ids, service, _plain(span.attributes)))

    def _metrics(self, body):
        for source in ExportMetricsServiceRequest.FromString(body).resource_metrics:
            self.server.metrics |= {m.name for scope in source.scope_metrics for m in scope.metrics}

    def log_message(self, *_):
        pass


class Collector(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.bodies, self.spans, self.metrics = [], [], set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def settings(self):
        return {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "OTEL_BSP_SCHEDULE_DELAY": "200",
            "OTEL_METRIC_EXPORT_INTERVAL": "3000",
        }

    def trace(self, trace_id):
        return {span.span_id: span for span in list(self.spans) if span.trace_id == trace_id}
