"""Trains the listener on the examples that ship. It needs the `train` extra."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from safetensors.numpy import save

from ttwcore._hearing.embedding import SentenceEncoder
from ttwcore._hearing.encoder import LEXICON_FILE, TUNING_FILE
from ttwcore._hearing.mentions import neutral
from ttwcore._hearing.respelling import Respeller
from ttwcore._hearing.spelling import WORD
from ttwcore.shipped import data_path
from ttwlab._listener.lines import WOOD, LabelledLine, read_lines
from ttwlab._listener.tuning import ListenerTuning
from ttwlab._listener.variants import Variants


def examples() -> list[LabelledLine]:
    files = sorted(data_path("hearing").iterdir(), key=lambda file: file.name)
    return [line for file in files if file.name.endswith(".tsv") for line in read_lines(file)]


def lexicon_of(lines: Sequence[LabelledLine], is_word: Callable[[str], bool]) -> list[str]:
    """Commonest first. Some examples are misspelled, so an unknown word must recur to count."""
    counts = Counter(word for line in lines for word in WORD.findall(neutral(line.text, WOOD)))
    return [word for word, count in counts.most_common() if count > 2 or is_word(word)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ttwlab._listener", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(str(data_path("hearing"))))
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)

    lines, is_word = examples(), SentenceEncoder.load().knows
    lexicon = lexicon_of(lines, is_word)
    respeller, variants = Respeller(lexicon, is_word), Variants(lines, Random(args.seed))
    epochs = [
        [(respeller.read(variants.of(line), WOOD), line.act) for line in lines]
        for _ in range(args.epochs)
    ]
    tuning = ListenerTuning(args.seed)
    tuning.fit(epochs, lambda number, loss: print(f"epoch {number}: loss {loss:.3f}", flush=True))
    (args.out / TUNING_FILE).write_bytes(save(tuning.tensors()))
    (args.out / LEXICON_FILE).write_text("\n".join(lexicon) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
