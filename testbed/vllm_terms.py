"""Checks a command and a request against the names in vLLM's source, as bench/vllm.py read them."""

import json
from pathlib import Path

RECORD = Path(__file__).with_name("vllm_terms.json")


def recorded():
    return json.loads(RECORD.read_text())


def command_faults(terms, arguments):
    """`arguments` follow `vllm serve`, the first being the model."""
    given = dict(argument.partition("=")[::2] for argument in arguments[1:])
    structured = json.loads(given["--structured-outputs-config"])
    return _strangers(
        terms,
        flags=given,
        structured_fields=structured,
        structured_backends=[structured["backend"]],
        lora_ranks=[int(given["--max-lora-rank"])] if "--max-lora-rank" in given else [],
    )


def request_faults(terms, body):
    """vLLM answers 200 to a field that it does not know, and ignores it."""
    form = body.get("response_format")
    faults = _strangers(
        terms,
        request_fields=body,
        format_fields=form or (),
        format_types=[form["type"]] if form else (),
        schema_fields=form["json_schema"] if form else (),
        gpt_oss_efforts=[body["reasoning_effort"]] if "reasoning_effort" in body else (),
    )
    if form and "name" not in form["json_schema"]:
        faults.append("json_schema has no name")
    if not -(2**63) <= body["seed"] < 2**63:
        faults.append(f"the seed {body['seed']} is not a signed 64-bit number")
    return faults


def _strangers(terms, **used):
    return [
        f"{name} is not among vLLM's {kind}"
        for kind, names in used.items()
        for name in names
        if name not in terms[kind]
    ]
