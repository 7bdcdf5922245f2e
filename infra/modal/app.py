"""One Modal server for each hosted engine of a council: `full`, or the one in TTW_COUNCIL.

modal deploy infra/modal/app.py    deploys them
python infra/modal/app.py          prints their addresses, as lines for .env
"""

import os
import subprocess
import sys
import time
import urllib.request
from typing import Any

import modal

from ttwcore.contracts.base import BadInput
from ttwcore.engines import vllm
from ttwcore.engines.council import load_council

APP = os.environ.get("TTW_MODAL_APP") or "thousand-token-wood"
# The devel image has nvcc, which vLLM needs for the kernels that it builds as it starts.
CUDA = "nvidia/cuda:13.0.1-devel-ubuntu24.04"
CACHES = {"/root/.cache/huggingface": "ttw-weights", "/root/.cache/vllm": "ttw-kernels"}
GRACE_S = 60


def server_class(command: list[str], health: str) -> type:
    """It travels to its container pickled, so it uses the standard library alone."""

    class Vllm:
        @modal.enter()
        def start(self) -> None:
            self.process = subprocess.Popen(command)
            while (status := self.process.poll()) is None:
                try:
                    urllib.request.urlopen(health, timeout=5).close()
                    return
                except OSError:
                    time.sleep(0.5)
            # At once, or the GPU would be billed until the start-up timeout.
            raise RuntimeError(f"vLLM exited with status {status} as it started; see its log")

        @modal.exit()
        def stop(self) -> None:
            self.process.terminate()
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.process.kill()

    return Vllm


def image_python() -> str:
    """A pickled class needs the same Python on both sides, so the image takes the caller's."""
    python = "{}.{}".format(*sys.version_info[:2])
    if python not in vllm.PYTHONS:
        raise BadInput(
            f"vLLM {vllm.VERSION} does not run on Python {python}, which the image would take from "
            f"this shell; deploy from Python {vllm.PYTHONS[0]} to {vllm.PYTHONS[-1]}"
        )
    return python


def server_options(name: str, served: vllm.Served) -> dict[str, Any]:
    image = (
        modal.Image.from_registry(CUDA, add_python=image_python())
        .entrypoint([])
        .uv_pip_install(f"vllm=={vllm.VERSION}")
        .env(vllm.ENV)
    )
    if served.adapter:
        image = image.add_local_dir(served.adapter, vllm.ADAPTER_AT)
    hosting, hub_token = served.hosting, os.environ.get("HF_TOKEN")
    return {
        "name": name,
        "serialized": True,
        "image": image,
        "gpu": hosting.gpu,
        "cpu": hosting.cores,
        "memory": hosting.memory_gib * 1024,
        "volumes": {
            path: modal.Volume.from_name(volume, create_if_missing=True)
            for path, volume in CACHES.items()
        },
        "secrets": [modal.Secret.from_dict({"HF_TOKEN": hub_token})] if hub_token else [],
        "port": vllm.PORT,
        "unauthenticated": False,
        "min_containers": 0 if served.idle_s else 1,
        "max_containers": hosting.max_containers,
        "scaledown_window": served.idle_s,
        "target_concurrency": hosting.batch,
        # Past this Modal says 429. vLLM's own limit would say 503, which means a cold start.
        "max_concurrency": 4 * hosting.batch,
        "startup_timeout": round(served.engine.wake_timeout_s),
        "exit_grace_period": GRACE_S,
    }


def build_app(engines: dict[str, vllm.Served]) -> modal.App:
    app = modal.App(APP)
    for name, served in engines.items():
        command = ["vllm", "serve", *served.arguments()]
        server = server_class(command, f"http://127.0.0.1:{vllm.PORT}/health")
        app.server(**server_options(name, served))(server)
    return app


def hosted() -> dict[str, vllm.Served]:
    source = os.environ.get("TTW_COUNCIL") or "full"
    if engines := vllm.hosted_engines(load_council(source)):
        return engines
    raise BadInput(f"TTW_COUNCIL: {source} has no engine with `hosted`; unset it, or use `full`")


def print_addresses(engines: dict[str, vllm.Served]) -> None:
    for name, served in engines.items():
        url = f"{str(modal.Server.from_name(APP, name).get_url()).rstrip('/')}/v1"
        variable = served.engine.url_env
        print(f"{variable}={url}" if variable else f"# engines.{name}.url: {url}")


try:
    ENGINES = hosted()
    app = build_app(ENGINES)
except BadInput as fault:
    sys.exit(f"ttw: {fault}")

if __name__ == "__main__":
    try:
        print_addresses(ENGINES)
    except (modal.exception.AuthError, modal.exception.NotFoundError) as fault:
        sys.exit(f"ttw: {fault}\nRun `modal setup`, then `modal deploy infra/modal/app.py`.")
