"""An OTLP/HTTP receiver that decodes with OpenTelemetry's own protobuf definitions."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


@dataclass(frozen=True)
class Span:
    service: str
    name: str
    trace: str
    id: str
    parent: str
    attributes: dict


def _plain(value):
    if value.HasField("array_value"):
        return [_plain(item) for item in value.array_value.values]
    return getattr(value, value.WhichOneof("value"))


def _spans(body):
    for batch in ExportTraceServiceRequest.FromString(body).resource_spans:
        resource = {pair.key: _plain(pair.value) for pair in batch.resource.attributes}
        for span in (span for scope in batch.scope_spans for span in scope.spans):
            ids = (span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex())
            attributes = {pair.key: _plain(pair.value) for pair in span.attributes}
            yield Span(resource["service.name"], span.name, *ids, attributes)


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.spans, self.bodies = [], []
        self.env = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "OTEL_BSP_SCHEDULE_DELAY": "100",
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        sent_as = (self.path, self.headers["Content-Type"])
        is_otlp = sent_as == ("/v1/traces", "application/x-protobuf")
        if is_otlp:
            self.server.bodies.append(body)
            self.server.spans.extend(list(_spans(body)))
        self.send_response(200 if is_otlp else 404)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
