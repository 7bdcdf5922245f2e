"""Checks our vLLM flags and request bodies against the pinned release's source. No GPU is used.

Run it as `python -m bench.vllm`. It downloads the wheel (340 MB) and its xgrammar into a
temporary folder, with no dependencies; xgrammar needs the `train` extra's torch. vLLM is read,
not imported. It exits 1 on a fault. `--record` saves the names that the tests check against.
"""

import argparse
import ast
import contextlib
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from testbed import vllm_terms
from testbed.board_api import BoardClient, noting
from testbed.fake_engine import FakeEngine
from testbed.player import Player
from testbed.stack import Stack
from ttwcore.contracts.chat import Profile
from ttwcore.engines import mind, vllm
from ttwcore.engines.client import request_body
from ttwcore.engines.council import Hosting, load_council, profiles
from ttwcore.minds import decision
from ttwlab.evaluation.situations import unseen
from ttwlab.story import by_instinct

FULL = load_council("full")
ARCHITECTURES = ("GptOss", "MiniCPM", "MiniCPM3", "Nemotron", "Qwen2")
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
PROCEED = "proceed_with_default"


class Source:
    def __init__(self, wheel: Path) -> None:
        self._wheel = zipfile.ZipFile(wheel)

    def text(self, path: str) -> str:
        return self._wheel.read(path).decode()

    def tree(self, path: str) -> ast.Module:
        return ast.parse(self.text(f"vllm/{path}.py"))

    def named(self, path: str, name: str) -> ast.stmt:
        return next(node for node in self.tree(path).body if _name(node) == name)

    def fields(self, path: str, name: str) -> dict[str, ast.AnnAssign]:
        body = self.named(path, name).body
        return {_name(node): node for node in body if isinstance(node, ast.AnnAssign)}


def _name(node: ast.stmt) -> str | None:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
    return getattr(target, "id", None) or getattr(target, "name", None)


def _constants(node: ast.AST) -> list:
    return [one.value for one in ast.walk(node) if isinstance(one, ast.Constant)]


def read_terms(source: Source) -> dict:
    calls = (
        node for node in ast.walk(source.tree("engine/arg_utils")) if isinstance(node, ast.Call)
    )
    added = (call for call in calls if getattr(call.func, "attr", "") == "add_argument")
    flags = {one.value for call in added for one in call.args if isinstance(one, ast.Constant)}
    for name in ("BaseFrontendArgs", "FrontendArgs"):
        fields = source.fields("entrypoints/common/cli_args", name)
        flags |= {f"--{field.replace('_', '-')}" for field in fields}
    chat, base = "entrypoints/openai/chat_completion/protocol", "entrypoints/generate/base/protocol"
    structured, form = "config/structured_outputs", source.fields(base, "ResponseFormat")
    schema_fields = source.fields(base, "JsonSchemaResponseFormat")
    # This one goes by its alias on the wire.
    alias = [name for name in _constants(schema_fields.pop("json_schema")) if name]
    terms = {
        "flags": flags,
        "structured_fields": source.fields(structured, "StructuredOutputsConfig"),
        "structured_backends": _constants(source.named(structured, "StructuredOutputsBackend")),
        "lora_ranks": _constants(source.named("config/lora", "MaxLoRARanks")),
        "request_fields": source.fields(chat, "ChatCompletionRequest"),
        "format_fields": form,
        "format_types": _constants(form["type"]),
        "schema_fields": [*schema_fields, *alias],
        "gpt_oss_efforts": _constants(
            source.named("entrypoints/openai/parser/harmony_utils", "REASONING_EFFORT")
        ),
    }
    return {"version": vllm.VERSION, **{kind: sorted(names) for kind, names in terms.items()}}


def schema_test(source: Source):
    """vLLM's own test for schemas that its xgrammar backend refuses, lifted out of its module."""
    test = "has_xgrammar_unsupported_json_features"
    names = ("STRING_SUPPORTED_FORMATS", "_has_pattern_and_length_bounds", "_schema_types", test)
    body = [source.named("v1/structured_output/backend_xgrammar", name) for name in names]
    scope = {"Any": object}
    exec(compile(ast.Module(body, []), "vllm", "exec"), scope)
    assert scope[test]({"type": "array", "uniqueItems": True}), "the lifted test refuses nothing"
    return scope[test]


def commands(folder: Path) -> list[list[str]]:
    trader = FULL.engines["trader"]
    config = {"base_model_name_or_path": trader.model, "r": 12}
    (folder / "adapter_config.json").write_text(json.dumps(config))
    tuned = vllm.Served(trader, Hosting(gpu="L4", adapter=str(folder), revision="main"))
    return [served.arguments() for served in (*vllm.hosted_engines(FULL).values(), tuned)]


def bodies_in_play(folder: Path) -> list[dict]:
    """What the full council's services send for a turn, its narration and a whole board."""
    with FakeEngine() as fake:
        env = {engine.url_env: fake.url for engine in FULL.engines.values()}
        without = ["--without=console", "--without=wiki-sync"]
        with Stack(folder, "full", env | {"TTW_ENGINE_KEY": "none"}, without) as stack:
            player = Player(stack)
            stack.wait_for_engines()
            player.turn()
            player.narration(1)
            fake.behave, board = noting, BoardClient(stack)
            for node, *choices in (["hex_1"], ["hex_2", PROCEED, "React"], ["hex_3", PROCEED]):
                board.work(node, "rif", *choices)
            board.work("hex_4", "rif", PROCEED)
        return fake.requests


def market_bodies(count: int) -> list[tuple[dict, dict]]:
    """Each kind of decision under each profile, with a reply that the grammar must allow."""

    def pair(view, profile: Profile) -> tuple[dict, dict]:
        reply = decision.as_terse_reply if profile.prompt == "terse" else decision.as_reply
        chosen = by_instinct(view)
        chosen = chosen.model_copy(update={"say": chosen.say[: decision.SAY_ASKED]})
        body = request_body("model", profile, mind.market_prompt().question(view, profile))
        return body, reply(view, chosen)

    return [pair(view, profile) for view in unseen(count) for profile in profiles().values()]


def grammar_faults(pairs: list[tuple[dict, dict | None]], refuses) -> tuple[list[str], int]:
    import xgrammar
    from xgrammar.testing import _is_grammar_accept_string as accepts

    faults = []
    replies = {
        json.dumps(body["response_format"]["json_schema"]["schema"]): reply
        for body, reply in pairs
        if "response_format" in body
    }
    for schema, reply in replies.items():
        grammar = xgrammar.Grammar.from_json_schema(
            schema, any_whitespace=False, separators=(",", ":")
        )
        text = json.dumps(reply, separators=(",", ":"), ensure_ascii=False)
        if refuses(json.loads(schema)) or (reply and not accepts(grammar, text)):
            faults.append(f"xgrammar refuses {schema} or its reply {text}")
        if accepts(grammar, '{"stranger":1}'):
            faults.append(f"xgrammar does not enforce {schema}")
    return faults, len(replies)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--wheel", type=lambda path: Path(path).resolve(), help="a copy that is already here"
    )
    parser.add_argument("--record", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        folder = Path(scratch)
        if not options.wheel:
            wanted = ["--no-deps", "--only-binary=:all:", f"vllm=={vllm.VERSION}"]
            subprocess.run([*PIP, "download", *wanted], check=True)
        source = Source(options.wheel or next(folder.glob("vllm-*.whl")))
        needs = source.text(f"vllm-{vllm.VERSION}.dist-info/METADATA")
        pin = re.search(r"xgrammar==[\d.]+", needs)[0]
        subprocess.run(
            [*PIP, "install", "--no-deps", "-t", "lib", pin, "apache-tvm-ffi"], check=True
        )
        sys.path.append(str(folder / "lib"))
        terms, lines = read_terms(source), commands(folder)
        pairs = [(body, None) for body in bodies_in_play(folder / "stack")] + market_bodies(200)
        faults, schemas = grammar_faults(pairs, schema_test(source))
        known = source.text("vllm/model_executor/models/registry.py") + source.text("vllm/envs.py")
    names = [*(f"{name}ForCausalLM" for name in ARCHITECTURES), *vllm.ENV, "VLLM_API_KEY"]
    faults += [f"vLLM does not know {name}" for name in names if f'"{name}":' not in known]
    faults += [fault for line in lines for fault in vllm_terms.command_faults(terms, line)]
    faults += [fault for body, _ in pairs for fault in vllm_terms.request_faults(terms, body)]
    if options.record:
        rows = (f" {json.dumps(kind)}: {json.dumps(names)}" for kind, names in terms.items())
        vllm_terms.RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n")
    elif terms != vllm_terms.recorded():
        faults.append(f"{vllm_terms.RECORD.name} is stale; run this with --record")
    print(f"vLLM {vllm.VERSION} with {pin}: {len(lines)} commands, {len(pairs)} request bodies,")
    print(f"{schemas} distinct schemas, {len(set(faults))} faults", *sorted(set(faults)), sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
