"""The console's server, as the Space runs it, in front of an orchestrator that records requests."""

import ast
import json
import re
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from testbed.stack import START_LIMIT_S, clean_env, free_port, wait_for
from ttw_console.wiki import outline
from ttwcli.stack.probes import answers

ASSEMBLE = Path(__file__).parents[2] / "infra/space/assemble.py"


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    heard = []

    class Recorder(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            heard.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"{}")

        do_GET = do_POST = answer

        def log_message(self, *_):
            pass

    folder = tmp_path_factory.mktemp("space")
    subprocess.run([sys.executable, ASSEMBLE, folder], check=True)
    port = free_port()
    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as recorder:
        threading.Thread(target=recorder.serve_forever, args=(0.05,), daemon=True).start()
        api = f"http://127.0.0.1:{recorder.server_port}"
        env = {"TTW_API_URL": api, "TTW_FORGE_URL": api, "TTW_HOST": "127.0.0.1"}
        env = clean_env(env | {"TTW_PORT": str(port), "TTW_CONSOLE_URL": f"{api}/wood/play/"})
        with (
            subprocess.Popen([sys.executable, "app.py"], cwd=folder, env=env) as console,
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as http,
        ):
            try:
                wait_for(lambda: answers(f"{http.base_url}/healthz"), "the Space", START_LIMIT_S)
                yield SimpleNamespace(folder=folder, http=http, heard=heard)
            finally:
                console.terminate()
                recorder.shutdown()
    assert console.returncode == 0


def call(space, name, *data):
    answer = space.http.post(f"/gradio_api/run/{name}", json={"data": data})
    return answer.raise_for_status().json()["data"][0]


def test_the_space_is_a_gradio_app_with_a_page_that_may_load_only_from_itself(space):
    assert "/play_turn" in space.http.get("/gradio_api/info").json()["named_endpoints"]
    assert space.http.get("/config").json()["version"].startswith("6.")
    page = space.http.get("/")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
    assert space.http.get("/page/js/main.js").is_success


def test_a_proxy_may_pass_on_the_path_of_the_consoles_address(space):
    assert space.http.get("/wood/play?a=b").headers["location"] == "/wood/play/?a=b"
    for path in ("", "page/js/main.js", "gradio_api/info", "v1/legends"):
        assert space.http.get(f"/wood/play/{path}").is_success


def test_the_space_requires_all_that_the_console_imports(space):
    listed = (space.folder / "requirements.txt").read_text().splitlines()
    # Gradio comes with the Space, and Starlette with FastAPI.
    have = {"gradio", "starlette", *(re.split(r"[>\[]", line)[0] for line in listed)}
    owners, due, seen = packages_distributions(), ["ttw_console.main"], set()
    for module in due:
        top = module.partition(".")[0]
        if top.startswith("ttw"):
            file = space.folder / f"{module.replace('.', '/')}.py"
            assert file.exists() or file.parent.with_suffix(".py").exists() or file.parent.is_dir()
            tree = ast.parse(file.read_text() if file.exists() and module not in seen else "")
            seen.add(module)
            for node in tree.body:
                if isinstance(node, ast.ImportFrom):
                    due += [node.module, *(f"{node.module}.{one.name}" for one in node.names)]
                elif isinstance(node, ast.Import):
                    due += [one.name for one in node.names]
        elif top not in sys.stdlib_module_names:
            assert have & {name.lower().replace("_", "-") for name in owners[top]}, module
    assert "ttwcore.mesh.telemetry" in seen


def test_a_read_carries_the_callers_token_and_true_address_and_nothing_else(space):
    sent = {"Authorization": "Bearer secret", "X-Forwarded-For": "192.0.2.7", "Cookie": "a=b"}
    space.http.get("/v1/runs/abc/events?after=3", headers=sent).raise_for_status()
    heard = space.heard[-1]
    assert heard.path == "/v1/runs/abc/events?after=3"
    assert [heard.headers[name] for name in sent] == ["Bearer secret", "127.0.0.1", None]


def test_a_new_story_is_mirrored_when_there_is_a_forge(space):
    key = str(uuid.uuid4())
    assert call(space, "new_story", {"seed": 5}, key)["status"] == 200
    heard = space.heard[-1]
    assert json.loads(heard.body) == {"seed": 5, "mirror": True}
    assert (heard.headers["Idempotency-Key"], heard.headers["X-Forwarded-For"]) == (
        key,
        "127.0.0.1",
    )


def test_nothing_but_a_runs_public_routes_is_passed_on(space):
    space.heard.clear()
    for path in ("/v1/engines", "/v1/runs", "/v1/runs/%2E%2E/events", "/v1/runs/abc/turns"):
        assert space.http.get(path).is_client_error, path
    assert space.http.delete("/v1/runs/abc").is_client_error
    for refused in (
        call(space, "quote_move", "../../internal", "token", {}),
        call(space, "quote_move", "abc", "two\r\nlines", {}),
        call(space, "answer_approach", "abc", "token", {"id": "../x", "choice": "accept"}, ""),
        call(space, "work_board", "abc", "token", {"do": "imports"}, ""),
        call(space, "work_board", "abc", "token", {"do": "answer", "id": "../x"}, ""),
    ):
        assert refused["status"] == 422
    assert space.heard == []


def test_a_wiki_page_keeps_its_structure_and_loses_its_links_and_markup():
    page = "# Title\n\n<script>x</script> [go](https://example.org) `${y}`\n\n- **one**\n"
    assert outline(page) == [
        ["h3", "Title"],
        ["p", "<script>x</script> ", "go", " ", ["code", "${y}"]],
        ["ul", ["li", ["p", ["strong", "one"]]]],
    ]
