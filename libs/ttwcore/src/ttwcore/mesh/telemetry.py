"""Spans that follow a turn across processes, and JSON logs that carry their trace id."""

import logging
import os
import sys
from datetime import UTC, datetime

import orjson
from opentelemetry import propagate, trace

from ttwcore import _spans
from ttwcore._spans import span as span
from ttwcore.contracts.base import BadInput

# A collector that is away holds up a stopping service for this long.
EXPORT_TIMEOUT_S = 3


def exporting() -> bool:
    names = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
    return any(os.environ.get(name) for name in names)


def start(service: str, level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonLines(service))
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    for chatty in ("httpx", "httpx2", "httpcore"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    # The handler's own level, since bm25s sets its logger to DEBUG when it is imported.
    handler.setLevel(level.upper())
    if exporting():
        _spans.use(_exporting_tracer(service))


def _exporting_tracer(service: str) -> trace.Tracer:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    if (os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL") or "http/protobuf") != "http/protobuf":
        raise BadInput(
            "OTEL_EXPORTER_OTLP_PROTOCOL: only http/protobuf is spoken; "
            "unset it, and name the collector's HTTP port (4318)"
        )
    timeout_s = None if os.environ.get("OTEL_EXPORTER_OTLP_TIMEOUT") else EXPORT_TIMEOUT_S
    # Never made the global provider: FastAPI would then export every URL, tokens and all.
    provider = TracerProvider(resource=Resource.create({"service.name": service}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=timeout_s)))
    return provider.get_tracer("thousand-token-wood")


def carrier() -> dict[str, str]:
    """The headers that let another process continue the current trace."""
    headers: dict[str, str] = {}
    if trace.get_current_span().get_span_context().is_valid:
        propagate.inject(headers)
    return headers


class _JsonLines(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": record.getMessage(),
        }
        context = trace.get_current_span().get_span_context()
        if context.is_valid:
            line["trace_id"] = f"{context.trace_id:032x}"
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return orjson.dumps(
            {k: v.encode(errors="replace").decode() for k, v in line.items()}
        ).decode()
