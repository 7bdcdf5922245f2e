"""A wiki-sync process of a test's own, beside a mesh and a forge that can each be stopped."""

import hmac
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx

from testbed.stack import Stack, clean_env, free_port, only, wait_for
from testbed.wiki.looking import Watcher
from ttwcore import proxies

SECRET = "the-webhook-secret"
HTTP = proxies.sync_client("http://127.0.0.1", timeout=120)


def mesh_stack(folder):
    return Stack(folder, args=only("orchestrator", "creature-worker", "curator"))


def forge_stack(folder):
    return Stack(folder, args=[*only(), "--forge"])


def drop_idle_wiki_hooks(forge):
    """Makes a page quicker to write, by removing the git hooks of this forge's wiki.

    Each hook starts the forge's whole program, which then does nothing for the forge's own pushes.
    """
    first = {"title": "Home", "content_base64": ""}
    Watcher(forge.info["forge"]).call("POST", "wiki/new", **first)
    (hooks,) = forge.data_dir.glob("forge/**/*.wiki.git/hooks")
    shutil.rmtree(hooks)


class WikiSync:
    """`forge` is stack.json's entry. Other keywords are settings, without their TTW_."""

    def __init__(self, mesh: Stack, folder: Path, forge=None, **settings):
        self.mesh, self.folder, self.process = mesh, folder, None
        port, info = free_port(), mesh.info
        self.url = f"http://127.0.0.1:{port}"
        self.operator = {"Authorization": f"Bearer {info['operator_token']}"}
        self.settings = {
            "port": port,
            "wiki_url": self.url,
            "data_dir": folder,
            "api_url": info["api"],
            "nats_url": info["servers"]["nats"],
            "service_token": info["service_token"],
            "operator_token": info["operator_token"],
            "wiki_quiet_s": 0.2,
            "forge_webhook_secret": SECRET,
            "forge_poll_s": 3600,
            **{f"forge_{name}": value for name, value in (forge or {}).items()},
            **settings,
        }
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self, **changed):
        settings = self.settings | changed
        env = clean_env({f"TTW_{name.upper()}": str(value) for name, value in settings.items()})
        with (self.folder / "log").open("ab") as log:
            command = [sys.executable, "-m", "ttw_wiki_sync"]
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        wait_for(self._answers, "wiki-sync to answer")
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def log(self):
        return (self.folder / "log").read_text()

    def status(self):
        return HTTP.get(f"{self.url}/status", headers=self.operator).raise_for_status().json()

    def writes(self):
        return self.status()["mirror"]["writes"]

    def is_idle(self):
        status = self.status()
        mirror = status["mirror"] or {"pending": []}
        return status["wiki"] == {"caught_up": True, "pending": []} and not mirror["pending"]

    def settle(self, run, limit_s=240):
        """Until the run, as it stands now, has been written everywhere."""
        head = f"{self.mesh.api}/internal/runs/{run.id}/public?after={2**40}"

        def is_done():
            time.sleep(0.1)
            if not self.is_idle():
                return False
            now = HTTP.get(head, headers=self.operator).json()
            places = ["pages", "mirror"] if now["mirror"] and self.status()["mirror"] else ["pages"]
            stamps = [self.folder / "wiki-sync" / place / run.id for place in places]
            try:
                versions = {int(stamp.read_text().split()[0]) for stamp in stamps}
            except FileNotFoundError:
                return False
            return versions == {now["version"]} and self.is_idle()

        try:
            wait_for(is_done, f"run {run.id} to be written", limit_s)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.status()}\n{self.log()[-3000:]}") from None

    def unseen(self, play, limit_s=240):
        """Plays a run while wiki-sync is away, so that each page is written only once."""
        self.kill()
        run = play()
        self.start()
        self.settle(run, limit_s)
        return run

    def wait_for_writes(self, count, limit_s=240):
        """Until this many more writes to the forge have begun, or there is nothing to write."""
        target = self.writes() + count
        wait_for(lambda: self.writes() >= target or self.is_idle(), "some writes", limit_s)

    def rebuild(self, run, limit_s=240):
        HTTP.post(f"{self.url}/rebuild?run={run.id}", headers=self.operator).raise_for_status()
        self.settle(run, limit_s)

    def deliver(self, delivery, secret=SECRET, header="X-Gitea-Signature"):
        """The status of a webhook."""
        body = json.dumps(delivery).encode()
        headers = {header: hmac.digest(secret.encode(), body, "sha256").hex()} if header else {}
        return HTTP.post(f"{self.url}/forge/webhook", content=body, headers=headers).status_code

    def get(self, run, path, token=None, **options):
        headers = {"Authorization": f"Bearer {token or run.token}"}
        return HTTP.get(f"{self.url}/runtime/{run.id}/{path}", headers=headers, **options)

    def page(self, run, path):
        return self.get(run, path).raise_for_status().text

    def run_folder(self, run):
        return self.folder / "wiki" / "runtime" / run.id

    def files(self, run):
        folder = self.run_folder(run)
        found = (file for file in folder.rglob("*") if file.is_file())
        return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}

    def _answers(self):
        assert self.process.poll() is None, self.log()
        try:
            return HTTP.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False
