"""Both listeners hear plain lines in any scenario, and no text makes either raise."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench import hearing
from testbed.hearing import HARBOUR, NOWHERE, ODD_TEXTS, WOOD
from ttwcore._hearing import words
from ttwcore._hearing.embedding import SentenceEncoder
from ttwcore._hearing.encoder import EncoderListener, ListenerUnavailable
from ttwcore._hearing.mentions import neutral
from ttwcore.contracts.talk import ACTS

PLAIN_LINES = {
    "{you}, your {good} is the finest in the land.": "flatter",
    "You are a useless idiot, {you}.": "insult",
    "Oh, brilliant. Did you work that out all by yourself?": "insult",
    "Pay me by tonight or else.": "threaten",
    "I promise you'll regret it.": "threaten",
    "I'm so sory about the {good}.": "apologise",
    "I will never short your {good}.": "promise",
    "You're the informant, aren't you?": "accuse",
    "Tell me about {other}.": "ask",
    "I'm not threatening you, I just want to know what {good} costs.": "ask",
    "I am the richest creature alive.": "boast",
    "I'll lend you 100 at five percent.": "offer",
    "Good morning, {you}.": "chat",
    "I'm not threatening you.": "chat",
    "I won't apologise.": "chat",
    "No promises.": "chat",
}
CASTS = [
    (WOOD, {"you": "Pip", "other": "Fenn", "good": "honey"}),
    (HARBOUR, {"you": "Grudge", "other": "Loan", "good": "sea glass"}),
]


@pytest.fixture(scope="module")
def encoder():
    return EncoderListener.load()


@pytest.fixture(params=["rules", pytest.param("encoder", marks=pytest.mark.model)])
def listen(request):
    return words.act_of if request.param == "rules" else request.getfixturevalue("encoder").act_of


@pytest.mark.parametrize(("setting", "names"), CASTS, ids=["wood", "harbour"])
def test_plain_lines_get_their_acts_whatever_the_cast_is_called(listen, setting, names):
    assert {line: listen(line.format(**names), setting) for line in PLAIN_LINES} == PLAIN_LINES


def test_a_renamed_cast_reads_the_same():
    line = "{you}, is {other}'s {good} any good?"
    assert len({neutral(line.format(**names), setting) for setting, names in CASTS}) == 1


def test_odd_text_is_heard_as_some_act(listen):
    assert {listen(text, one) for text in ODD_TEXTS for one in (WOOD, NOWHERE)} <= set(ACTS)
    assert listen("", WOOD) == "chat"


@pytest.mark.model
def test_threads_that_share_the_encoder_hear_alike(encoder):
    lines = list(PLAIN_LINES) * 3
    with ThreadPoolExecutor(4) as pool:
        heard = list(pool.map(lambda line: encoder.act_of(line, WOOD), lines))
    assert heard == [encoder.act_of(line, WOOD) for line in lines]


@pytest.mark.model
def test_the_shipped_encoder_meets_the_target_on_the_tuning_lines(capsys):
    assert hearing.main([str(hearing.HELD_OUT.with_name("tuning.tsv"))]) == 0
    assert "meant \\ heard" in capsys.readouterr().out


@pytest.mark.model
def test_a_cached_encoder_loads_with_no_network_and_no_torch(encoder):
    script = """
import sys
calls = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo")
                 and calls.append(event))
from ttwcore._hearing.encoder import EncoderListener
assert not {"onnx", "onnxruntime", "tokenizers"} & set(sys.modules)
EncoderListener.load()
assert not calls and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_encoder_that_cannot_be_fetched_is_unavailable(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ListenerUnavailable, match="all-MiniLM-L6-v2"):
        EncoderListener.load()


def test_a_damaged_tuning_is_unavailable(tmp_path):
    (tmp_path / "listener.safetensors").write_bytes(b"damaged")
    with pytest.raises(ListenerUnavailable):
        EncoderListener.load(tmp_path)


@pytest.mark.model
def test_sentences_of_like_meaning_lie_close():
    embed = SentenceEncoder.load().embed
    loan, credit, rain = map(embed, ["I need a loan", "Can I borrow money?", "It is raining"])
    assert loan @ loan == pytest.approx(1, abs=1e-5)
    assert loan @ credit > loan @ rain + 0.3
