"""Opens OpenTelemetry spans. Until a service sets a tracer, a span costs nothing."""

import contextlib
from collections.abc import Iterator, Mapping

from opentelemetry import propagate, trace

_UNTRACED = contextlib.nullcontext(trace.INVALID_SPAN)
_tracer: trace.Tracer | None = None


def use(tracer: trace.Tracer) -> None:
    global _tracer
    _tracer = tracer


def span(
    name: str,
    attributes: Mapping[str, str | int] | None = None,
    *,
    parent: Mapping[str, str] | None = None,
    kind: trace.SpanKind = trace.SpanKind.INTERNAL,
) -> contextlib.AbstractContextManager[trace.Span]:
    """A span under the current one, or under the one that the headers in `parent` name."""
    return _span(_tracer, name, attributes, parent, kind) if _tracer else _UNTRACED


@contextlib.contextmanager
def _span(
    tracer: trace.Tracer,
    name: str,
    attributes: Mapping[str, str | int] | None,
    parent: Mapping[str, str] | None,
    kind: trace.SpanKind,
) -> Iterator[trace.Span]:
    context = propagate.extract(parent) if parent else None
    with tracer.start_as_current_span(
        name, context, kind, attributes, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            # The type alone, since a message may quote a prompt or a URL with a password.
            current.set_attribute("error.type", type(error).__name__)
            current.set_status(trace.StatusCode.ERROR)
            raise
