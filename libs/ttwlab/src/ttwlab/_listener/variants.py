"""Varies the examples as players vary their lines, and never changes an act."""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from ttwcore.contracts.talk import TEXT_LIMIT, Act
from ttwlab._listener.lines import LabelledLine

SPECIES = ("fox", "owl", "squirrel", "hedgehog", "tortoise")
OTHER_SPECIES = ("badger", "otter", "crow", "toad", "rabbit", "mouse", "crab", "goat", "beaver")
KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
BY_EAR = (
    *(("ou", "u"), ("ee", "ea"), ("ea", "ee"), ("ie", "ei"), ("ph", "f"), ("ck", "k")),
    *(("ight", "ite"), ("ing", "in"), ("wh", "w"), ("kn", "n"), ("ce", "se"), ("tion", "shun")),
    *(("ent", "ant"), ("ous", "us"), ("er", "a"), ("or", "er"), ("c", "k"), ("s", "z")),
)
TEXTED = {"you": "u", "you're": "ur", "your": "ur", "to": "2", "for": "4", "and": "n", "be": "b"}


def _slip(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 1)
    key = KEY_ROWS.find(word[at]) + random.choice((-1, 1))
    sounds = [word.replace(old, new, 1) for old, new in BY_EAR if old in word]
    return random.choice(
        [
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
            word[:at] + KEY_ROWS[key % len(KEY_ROWS)].strip() + word[at + 1 :],
            re.sub(r"(.)\1|e$", r"\1", word),
            *sounds[:3],
        ]
    )


def misspelled(text: str, random: Random) -> str:
    def respell(found: re.Match[str]) -> str:
        word = found[0]
        if word in TEXTED:
            return TEXTED[word] if random.random() < 0.3 else word
        word = word.replace("'", "")
        return _slip(word, random) if len(word) > 3 and random.random() < 0.35 else word

    return re.sub(r"[a-z']+", respell, text.lower())


class Variants:
    """An `aside` says nothing and a `denial` only denies an act, so either may join any line."""

    def __init__(self, lines: Sequence[LabelledLine], random: Random) -> None:
        self._random = random
        self._asides = [line.text for line in lines if line.style == "aside"]
        self._denials = [line.text for line in lines if line.style == "denial"]
        self._alike: dict[Act, list[str]] = defaultdict(list)
        for line in lines:
            self._alike[line.act].append(line.text)

    def _joined(self, line: LabelledLine) -> str:
        random, text = self._random, line.text
        roll = random.random()
        if roll < 0.12:
            joint = random.choice((". ", ", ", ", but "))
            return random.choice(self._denials).rstrip(".") + joint + text
        if roll < 0.22:
            return f"{random.choice(self._asides)} {text}"
        if roll < 0.25:
            return f"{text} {random.choice(self._asides)}"
        if roll < 0.29:
            return f"{text} {random.choice(self._alike[line.act])}"
        if roll < 0.34:
            return f"Pip, {text}"
        return re.sub(r"(?=[.?!]$)", ", Pip", text) if roll < 0.39 else text

    def of(self, line: LabelledLine) -> str:
        random, text = self._random, self._joined(line)
        if len(text) > TEXT_LIMIT:
            text = line.text
        if random.random() < 0.3:
            text = re.sub(rf"\b(?:{'|'.join(SPECIES)})\b", random.choice(OTHER_SPECIES), text)
        if random.random() < 0.2:
            text = misspelled(text, random)
        if random.random() < 0.25:
            text = re.sub(r"[.,!?:;](?!\d)", "", text) if "?" not in text[-1:] else text
        return text.rstrip("?") if len(text) > 25 and random.random() < 0.15 else text
