"""Fake model servers, one for each dialect, written after the refusals that their makers document.

No hosted server was called to write them. Each gives a reply that is read off the prompt, so it
can answer with or without a schema.
"""

import json
import re
from urllib.parse import parse_qs, urlsplit

from testbed.fake_engine import FakeEngine, completion

KEY = "k3y-0f-the-wood-7Qz9XbLm2"


def answer_to(body):
    """A sound reply to any of the game's prompts."""
    prompt = body["messages"][-1]["content"]
    if '"headline"' in prompt:
        headline = re.search(r"Top story: (.*)\.", prompt)[1]
        return json.dumps({"headline": headline, "line": "What a day it was."})
    if choices := re.findall(r"^(\w+): (\S+) \|", prompt, re.MULTILINE):
        return json.dumps({**dict(choices), "say": "Good morning."})
    if options := re.search(r"The options are: (\w+)", prompt):
        return json.dumps({"choice": options[1], "reason": "It is small."})
    if '"needed"' in prompt:
        return json.dumps({"needed": True})
    return json.dumps({"keep": [1]}) if '"keep"' in prompt else "A finding on state."


def cap_of(body):
    """Raises if a request has no cap, or has two."""
    (cap,) = (body[name] for name in ("max_tokens", "max_completion_tokens") if name in body)
    return cap


def format_of(body):
    asked = body.get("response_format", {})
    return "strict" if asked.get("json_schema", {}).get("strict") else asked.get("type")


def error(message, status=400, **more):
    return status, {"error": {"message": message, "type": "invalid_request_error", **more}}


def thinking_for(tokens, form):
    """A model that thinks for so many tokens first. `form` says where the thinking is put."""

    def behave(body):
        cap, answer = cap_of(body), answer_to(body)
        is_cut = cap < tokens + len(answer) // 4
        thought = f"Okay, so what now? I could say {answer.replace('Good', 'Bad')} Wait, no. I"
        text, apart = {
            "hidden": ("" if is_cut else answer, {}),
            "apart": (None if is_cut else answer, {"reasoning_content": thought}),
            "tagged": (f"<think>{thought}" + ("" if is_cut else f"</think>{answer}"), {}),
            "untagged": (thought + ("" if is_cut else f"\n</think>\n\n{answer}"), {}),
        }[form]
        status, reply = completion(text, "length" if is_cut else "stop", **apart)
        reply["usage"]["completion_tokens"] = min(cap, tokens + len(answer) // 4)
        return status, reply

    return behave


def openai(body):
    return None


def openai_reasoning(body):
    if "max_tokens" in body:
        said = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
        return error(f"Unsupported parameter: {said}", param="max_tokens")
    if body.get("temperature", 1) != 1:
        said = f"'temperature' does not support {body['temperature']} with this model."
        return error(f"Unsupported value: {said} Only the default (1) is.", param="temperature")
    return thinking_for(400, "hidden")(body)


def anthropic(body):
    if format_of(body) == "json_schema":
        return error("response_format.json_schema.strict: Field required")
    if "maxLength" in json.dumps(body.get("response_format")):
        return error("response_format: For 'string' type, property 'maxLength' is not supported")
    return None


def gemini(body):
    said = 'Invalid JSON payload received. Unknown name "seed": Cannot find field.'
    refusal = {"code": 400, "message": said, "status": "INVALID_ARGUMENT"}
    return (400, [{"error": refusal}]) if "seed" in body else None


def groq(body):
    if format_of(body) in ("json_schema", "strict"):
        said = "This model does not support response format `json_schema`. See supported models at"
        return error(f"{said} https://docs.invalid/structured-outputs", param="response_format")
    return None


def openrouter(body):
    """Its provider's refusal comes wrapped, and inside a 200."""
    if "response_format" not in body:
        return None
    raw = json.dumps({"error": {"message": "response_format is not supported by this model"}})
    inner = {"code": 400, "message": "Provider returned error", "metadata": {"raw": raw}}
    return 200, {"error": inner}


def lm_studio(body):
    if format_of(body) == "json_object":
        return 400, {"error": "'response_format.type' must be 'json_schema' or 'text'"}
    return None


def ollama(body):
    if "reasoning_effort" in body:
        return error(f'"{body["model"]}" does not support thinking', param=None)
    return None


def llama_cpp(body):
    return thinking_for(300, "apart")(body)


def vllm(body):
    if body["messages"][0]["role"] == "system":
        return error("System role not supported", code=400, param=None)
    return None


# Each server: its rules, the path that a user gives, and the path of its route.
DIALECTS = {
    "openai": (openai, "/v1", "/v1"),
    "openai-reasoning": (openai_reasoning, "/v1", "/v1"),
    "anthropic": (anthropic, "/v1/", "/v1"),
    "gemini": (gemini, "/v1beta/openai/", "/v1beta/openai"),
    "azure": (
        openai_reasoning,
        "/openai/deployments/m?api-version=2025-04-01",
        "/openai/deployments/m",
    ),
    "groq": (groq, "/openai/v1", "/openai/v1"),
    "openrouter": (openrouter, "/api/v1", "/api/v1"),
    "lm-studio": (lm_studio, "", "/v1"),
    "ollama": (ollama, "", "/v1"),
    "llama.cpp": (llama_cpp, "/v1", "/v1"),
    "vllm": (vllm, "/v1/chat/completions", "/v1"),
}


class DialectServer(FakeEngine):
    """`refused` counts the requests that got no whole reply."""

    def __init__(self, name):
        super().__init__()
        self.name, self.refused = name, 0
        self._rules, given, self._base = DIALECTS[name]
        self.url = self.url.removesuffix("/v1") + given

    def answer(self, path, headers, body):
        cap_of(body)
        status, reply = (
            self._at_the_door(path, headers) or self._rules(body) or completion(answer_to(body))
        )
        self.refused += "choices" not in reply or reply["choices"][0]["finish_reason"] != "stop"
        return status, reply

    def _at_the_door(self, path, headers):
        address, is_azure = urlsplit(path), self.name == "azure"
        if address.path != f"{self._base}/chat/completions":
            unknown = {
                "error": f"Unexpected endpoint or method. (POST {path}). Returning 200 anyway"
            }
            return (200, unknown) if self.name == "lm-studio" else error("Not found", 404)
        if is_azure and parse_qs(address.query) != {"api-version": ["2025-04-01"]}:
            return error("Resource not found", 404)
        given = headers["api-key"] if is_azure else headers.get("Authorization", "")[7:]
        return None if given == KEY else error(f"Incorrect API key provided: {given}", 401)
