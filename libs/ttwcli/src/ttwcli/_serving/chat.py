"""A request in the OpenAI form, and its way into tokens and a grammar."""

import json
from pathlib import Path
from typing import Any, Literal

import llguidance
from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel, Field

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.chat import Message


class _NamedSchema(BaseModel):
    shape: dict[str, Any] = Field(alias="schema")


class _ReplyFormat(BaseModel):
    type: Literal["text", "json_object", "json_schema"] = "text"
    json_schema: _NamedSchema | None = None


class ChatRequest(BaseModel):
    model: str
    messages: list[Message] = Field(min_length=1)
    max_tokens: int | None = Field(default=None, ge=1)
    max_completion_tokens: int | None = Field(default=None, ge=1)
    temperature: float = Field(default=0.8, ge=0, le=2)
    seed: int | None = None
    stop: list[str] | str | None = None
    stream: Literal[False] = False
    response_format: _ReplyFormat = _ReplyFormat()

    @property
    def stops(self) -> list[str]:
        return list(filter(None, [self.stop] if isinstance(self.stop, str) else self.stop or []))


class Vocabulary:
    def __init__(self, folder: Path, size: int) -> None:
        config = json.loads((folder / "tokenizer_config.json").read_bytes())
        if not isinstance(config.get("chat_template"), str):
            raise BadInput("repo: has no chat template; name an Instruct model")
        templates = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
        marks = {name: config.get(name) or "" for name in ("bos_token", "eos_token")}
        self._template = templates.from_string(config["chat_template"], marks)
        text = (folder / "tokenizer.json").read_text(encoding="utf-8")
        added = {one["content"]: one["id"] for one in json.loads(text)["added_tokens"]}
        self.end: int = added[marks["eos_token"]]
        self._tokens = llguidance.LLTokenizer(text, n_vocab=size, eos_token=self.end)

    def prompt(self, request: ChatRequest) -> list[int]:
        messages = [one.model_dump() for one in request.messages]
        try:
            text = self._template.render(messages=messages, add_generation_prompt=True)
        except TemplateError as error:
            raise BadInput(f"messages: the model's template refuses them ({error})") from error
        return self._tokens.tokenize_str(text, parse_special=True)

    def text(self, tokens: list[int]) -> str:
        return self._tokens.decode_str(tokens)

    def grammar(self, request: ChatRequest) -> llguidance.LLMatcher | None:
        wanted = request.response_format
        if wanted.type == "text":
            return None
        schema = wanted.json_schema.shape if wanted.json_schema else {"type": "object"}
        compact = {"whitespace_flexible": False, "item_separator": ",", "key_separator": ":"}
        try:
            grammar = llguidance.LLMatcher.grammar_from_json_schema(schema, overrides=compact)  # type: ignore[arg-type]
        except ValueError as error:
            raise BadInput(f"response_format: {plain_line(str(error), 200)}") from error
        matcher = llguidance.LLMatcher(self._tokens, grammar, log_level=0)
        if matcher.is_error():
            raise BadInput(f"response_format: {plain_line(matcher.get_error(), 200)}")
        return matcher
