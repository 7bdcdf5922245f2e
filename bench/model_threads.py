"""Why each local model gets a share of the cores: a turn's calls with the share, and with all.

Run it as `python -m bench.model_threads`.
"""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from ttwcli.stack.models import threads_each
from ttwcli.stack.ollama import local_models
from ttwcore.engines.council import load_council

WORDS = ["honey", "acorn", "price", "rises", "falls", "buy", "sell", "the", "fox", "winter"]


def generate(ollama: str, threads: int, model: str, prompt: str = "") -> None:
    options = {"num_thread": threads, "num_predict": 40, "seed": 1}
    body = {"model": model, "prompt": prompt, "stream": False, "options": options}
    httpx.post(f"{ollama}/api/generate", json=body, timeout=300, trust_env=False).raise_for_status()


def main() -> None:
    council, dice = load_council("local"), random.Random(1)
    models = [council.engine(engine).model for engine in council.cast.values()]
    took: dict[int, list[float]] = {threads_each(len(set(models))): [], threads_each(1): []}
    with local_models("local") as url, ThreadPoolExecutor(len(models)) as pool:
        for threads in [*took] * 3:
            call = partial(generate, url.removesuffix("/v1"), threads)
            for model in set(models):
                call(model)
            prompts = [f"{' '.join(dice.choices(WORDS, k=300))} Write a story." for _ in models]
            started = time.monotonic()
            list(pool.map(call, models, prompts))
            took[threads].append(time.monotonic() - started)
    for threads, times in took.items():
        print(f"threads for each model: {threads}, five calls: {statistics.median(times):.1f} s")


if __name__ == "__main__":
    main()
