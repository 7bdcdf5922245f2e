"""What has left `ttwcore.engines.mind`."""

from ttwcore.contracts.chat import Completion, Question
from ttwcore.minds._traces import RAW_LIMIT

__all__ = ["RAW_LIMIT", "usage"]


def usage(question: Question, completion: Completion) -> dict[str, object]:
    """The fields of a trace that record a model call."""
    counts = completion.model_dump(include={"prompt_tokens", "completion_tokens", "latency_ms"})
    return {"messages": question.messages, "raw": completion.text[:RAW_LIMIT], **counts}
