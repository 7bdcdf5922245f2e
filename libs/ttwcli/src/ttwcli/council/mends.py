"""What an operator can do about each way in which an engine fails."""

from ttwcore import proxies
from ttwcore.contracts.base import plain_line
from ttwcore.engines._errors import Fault, fault_in
from ttwcore.engines.council import Engine

_PASSING = "look at the server's log or its provider's status page, and try again"
_MENDS = {
    Fault.TIMEOUT: "raise `turn_deadline_s` (with --url, --deadline), or seat a faster model",
    Fault.NO_CREDIT: "add credit to the account, or use the key of another",
    Fault.BUSY: "wait, or lower the engine's `concurrency`, or raise the account's rate limit",
    Fault.UNAVAILABLE: "wait until it has loaded; if it scales to zero, give it `sleeps_after_s`",
    Fault.TOO_LONG: "then set the profile's `context` (with --url, --context) to match",
    Fault.REJECTED: "check `model`, and pin what the server asks for in the engine's `profile`",
}


def mend_for(reason: str, engine: Engine, listed: list[str] | None = None) -> str:
    """What the operator can do about a fallback with this reason."""
    fault = fault_in(reason)
    # Ollama lists a name with its tag.
    if listed and not {engine.model, f"{engine.model}:latest"} & set(listed):
        served = plain_line(", ".join(listed), 200)
        return f"set `model` (with --url, --model) to what it serves: {served}"
    if "(HTTP 407)" in reason:
        return "the proxy wants a login; put it in the proxy's URL, or name the host in NO_PROXY"
    if fault is Fault.UNAUTHORISED:
        variable = engine.api_key_env or "a variable, named by `api_key_env` or --api-key-env"
        return f"put the right key in {variable}"
    if fault in (Fault.UNREACHABLE, Fault.NO_MODEL, Fault.GARBLED):
        return _about_the_address(engine, fault)
    if fault:
        return _MENDS.get(fault, _PASSING)
    if "token cap" in reason:
        return "set `reasoning_effort: none` or a larger `context` in the engine's profile"
    return "seat a model that can follow a JSON schema; `ttw eval` scores one"


def _about_the_address(engine: Engine, fault: Fault) -> str:
    address = engine.url_env or ("`url`" if engine.url else "TTW_LOCAL_URL")
    subject = "serves `model`" if fault is Fault.NO_MODEL else "runs"
    mend = f"check that the server {subject}, and that {address} is its address, ending in /v1"
    is_local = engine.local or (engine.url and proxies.is_loopback(engine.url))
    if fault is Fault.UNREACHABLE and proxies.is_set() and not is_local:
        return f"{mend}; a proxy is set, so check that too, or name the host in NO_PROXY"
    return mend
