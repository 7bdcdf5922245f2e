"""Four engines on the same real prompts: a turn's five decisions as one batch, on one thread.

python -m bench.serving [--turns 6]

It needs the `bench` group and the `train` extra. Each runs the shipped schemer at 8 bits and a
temperature of 0. ONNX Runtime GenAI runs the graph that ships. It has one grammar for a whole batch
and CTranslate2 has none, so those two write freely.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import numpy as np
from tokenizers import Tokenizer

from ttwcli._serving.building import build
from ttwcli._serving.chat import ChatRequest, Vocabulary
from ttwcli._serving.graph import write_graph
from ttwcli._serving.shape import GRAPH, Shape
from ttwcli.stack.local_server import local_models
from ttwcli.stack.weights import prepare_weights
from ttwcore.contracts.creature import CreatureView
from ttwcore.engines import mind
from ttwcore.engines.client import request_body
from ttwcore.engines.council import load_council
from ttwcore.minds.decision import read_decision
from ttwlab import patrons
from ttwlab.story import Story, by_instinct

ENGINE = load_council("local").engine("trader")
PROFILE = ENGINE.quirks.model_copy(update={"temperature": 0})
Answer = Callable[[list[dict]], list[str]]


def turns(count: int) -> Iterator[list[CreatureView]]:
    story = Story.begin(2000)
    for _ in range(count):
        story.play_turn(patrons.careful)
        story.play_turn(patrons.careful)
        views = story.open_turn(patrons.careful)
        yield list(views.values())
        story.close_turn({name: by_instinct(view) for name, view in views.items()})


def over_http(opened: ExitStack, root: Path, server: str) -> Answer:
    file = root / f"{server}.yaml"
    engines = {"one": ENGINE.model_dump(exclude_unset=True)}
    file.write_text(json.dumps({"engines": engines, "local_server": server}))
    url = opened.enter_context(local_models(str(file)))
    http = opened.enter_context(httpx.Client(timeout=300, trust_env=False))
    pool = opened.enter_context(ThreadPoolExecutor(5))

    def ask(body: dict) -> str:
        answer = http.post(f"{url}/chat/completions", json=body).raise_for_status().json()
        return answer["choices"][0]["message"]["content"]

    return lambda bodies: list(pool.map(ask, bodies))


def with_ctranslate2(merged: Path, root: Path, vocabulary: Vocabulary) -> Answer:
    import ctranslate2

    converter = ctranslate2.converters.TransformersConverter(str(merged))
    generator = ctranslate2.Generator(
        converter.convert(str(root / "ct2"), quantization="int8"), intra_threads=1
    )
    tokenizer = Tokenizer.from_file(str(merged / "tokenizer.json"))

    def answer(bodies: list[dict]) -> list[str]:
        prompts = [
            [tokenizer.id_to_token(one) for one in vocabulary.prompt(ChatRequest(**body))]
            for body in bodies
        ]
        results = generator.generate_batch(
            prompts, max_length=PROFILE.max_tokens, include_prompt_in_result=False
        )
        return [vocabulary.text(one.sequences_ids[0]) for one in results]

    return answer


def with_genai(merged: Path, root: Path, vocabulary: Vocabulary) -> Answer:
    import onnxruntime_genai as genai

    (folder := root / "genai").mkdir()
    write_graph(merged, folder, "q8_0", every_place=True)
    shape, end = Shape.read(merged), vocabulary.end
    decoder = shape.model_dump(
        include={"hidden_size", "num_attention_heads", "num_key_value_heads", "num_hidden_layers"}
    )
    decoder |= {
        "filename": GRAPH,
        "head_size": shape.head_size,
        "session_options": {"intra_op_num_threads": 1},
    }
    model = {
        "type": "llama",
        "vocab_size": shape.vocab_size,
        "context_length": PROFILE.context,
        "decoder": decoder,
    }
    model |= {"bos_token_id": 1, "eos_token_id": end, "pad_token_id": 0}
    config = {"model": model, "search": {"past_present_share_buffer": True, "max_length": 256}}
    (folder / "genai_config.json").write_text(json.dumps(config))
    loaded = genai.Model(str(folder))

    def answer(bodies: list[dict]) -> list[str]:
        prompts = [vocabulary.prompt(ChatRequest(**body)) for body in bodies]
        width = max(map(len, prompts))
        settings = genai.GeneratorParams(loaded)
        settings.set_search_options(batch_size=len(prompts), max_length=width + PROFILE.max_tokens)
        generator = genai.Generator(loaded, settings)
        generator.append_tokens(
            np.array([one + [0] * (width - len(one)) for one in prompts], np.int32)
        )
        while not generator.is_done():
            generator.generate_next_token()
        replies = (generator.get_sequence(row)[width:].tolist() for row in range(len(prompts)))
        return [vocabulary.text([one for one in reply if one not in (0, end)]) for reply in replies]

    return answer


def reading_s(shape_folder: Path) -> float:
    """The least time in which one core reads as many bytes as the 8-bit weights have."""
    shape = Shape.read(shape_folder)
    size = (
        shape_folder / f"{GRAPH}.data"
    ).stat().st_size - 2 * shape.vocab_size * shape.hidden_size
    weights = np.ones(size // 8, np.int64)
    return min(timeit.repeat(lambda: np.bitwise_or.reduce(weights), number=1, repeat=20))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=6)
    batches, built = list(turns(parser.parse_args().turns)), build(ENGINE.local)
    vocabulary = Vocabulary(built, Shape.read(built).vocab_size)
    tokenizer = Tokenizer.from_file(str(built / "tokenizer.json"))
    # On one core every server takes one thread. Ollama is given a slot for each decision.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    os.environ["OLLAMA_NUM_PARALLEL"] = "5"
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        (merged := (root := Path(folder)) / "merged").mkdir()
        prepare_weights(ENGINE.local, merged)
        engines = {
            "ONNX Runtime, as shipped": over_http(opened, root, "onnx"),
            "Ollama": over_http(opened, root, "ollama"),
            "ONNX Runtime GenAI": with_genai(merged, root, vocabulary),
            "CTranslate2": with_ctranslate2(merged, root, vocabulary),
        }
        took, legal, steps = {name: [] for name in engines}, dict.fromkeys(engines, 0), []
        for at, views in enumerate([batches[-1][:1], *batches]):
            questions = (mind.market_prompt().question(view, PROFILE) for view in views)
            bodies = [request_body(ENGINE.model, PROFILE, one) for one in questions]
            for name, answer in engines.items():
                started = time.monotonic()
                texts = answer(bodies)
                if at:
                    took[name].append(time.monotonic() - started)
                    read = map(read_decision, views, texts)
                    legal[name] += sum(bool(one) and one[1] == "valid" for one in read)
                    if "shipped" in name:
                        steps.append(max(len(tokenizer.encode(text)) for text in texts))
    floor = reading_s(built) * statistics.median(steps)
    print("| Engine | Seconds | Times the floor | Legal as sent |\n|---|---|---|---|")
    for name, seconds in took.items():
        middle, asked = statistics.median(seconds), sum(map(len, batches))
        print(f"| {name} | {middle:.2f} | {middle / floor:.1f} | {legal[name]} of {asked} |")
    print(f"| Reading the weights once for each token of the longest reply | {floor:.2f} | 1 | |")


if __name__ == "__main__":
    main()
