import json

import pytest

from testbed.stack import ttw
from testbed.traders import played_run
from ttwcli.lab.tuning import recipe_for, recipe_of, tune
from ttwcli.stack.merging import Lora
from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import load_council
from ttwlab.training.adapter import check_format
from ttwlab.training.recipe import SHIPPED_RECIPES

GOOD = {"system": "trade", "user": "Pip knows you", "assistant": "{}"}


def line(**texts):
    return json.dumps({"messages": [{"role": k, "content": v} for k, v in texts.items()]}) + "\n"


@pytest.mark.model
def test_a_few_steps_lower_the_loss_and_a_second_command_resumes(tmp_path, capsys):
    run, out = tmp_path / "run.json", tmp_path / "my trader"
    run.write_text(played_run()[0].model_dump_json())
    flags = ("-o", out, "--teacher", run, "--batch=2", "--layers=6", "--decisions=0")
    done = ttw("train", *flags, "--steps=5")
    assert done.returncode == 0, done.stderr
    first = json.loads((out / "training.json").read_text())

    assert tune(out, recipe_of(batch=2, layers=6, steps=14), [], threads=1, decisions=0)
    assert "Resuming after step 5." in capsys.readouterr().err
    record = json.loads((out / "training.json").read_text())
    assert record["first_loss"] == first["first_loss"] and record["recipe"]["steps"] == 14
    assert record["last_loss"] < 0.8 * record["first_loss"]

    check_format(out)
    assert len(Lora.read(out).factors) == 6 * 7
    assert "| Teacher | run.json |" in (out / "README.md").read_text()
    assert load_council(str(out / "council.yaml")).engine("trader").local.adapter == str(out)

    with pytest.raises(BadInput, match="begun with --batch 2"):
        tune(out, recipe_of(layers=6), [run], threads=1, decisions=0)
    (out / "work" / "checkpoint.pt").write_bytes(b"cut")
    with pytest.raises(BadInput, match="is damaged"):
        tune(out, recipe_of(batch=2, layers=6), [run], threads=1, decisions=0)


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.jsonl", "\n\n", r"a.jsonl: (holds no examples|is empty)"),
        ("a.jsonl", line(**GOOD) + line(**GOOD)[:30], "a.jsonl:2: is not JSON"),
        ("a.jsonl", "[1]", 'a.jsonl:1: needs "messages"'),
        ("a.jsonl", line(**GOOD | {"assistant": " "}), "none of them empty"),
        ("a.jsonl", line(**GOOD | {"system": "Be kind."}), "not in a tuned trader's format"),
        ("a.jsonl", line(**GOOD | {"user": "x" * 5000}), "longer than 4000"),
        ("run.json", "", "run.json: "),
        ("run.json", '{"format": 1, "head', "run.json: is not a whole export"),
    ],
    ids=lambda value: value[:20],
)
def test_a_corrupt_or_empty_file_is_explained_and_nothing_is_written(
    tmp_path, name, content, fault
):
    (tmp_path / name).write_text(content)
    with pytest.raises(BadInput, match=fault):
        tune(tmp_path / "out", recipe_of(), [tmp_path / name], threads=1, decisions=0)
    assert not (tmp_path / "out").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("Mine.")
    with pytest.raises(BadInput, match="holds other files"):
        tune(tmp_path, recipe_of(), [], threads=1, decisions=0)
    assert [file.name for file in tmp_path.iterdir()] == ["README.md"]


def test_a_bad_setting_names_its_flag():
    with pytest.raises(BadInput, match="--learning-rate: "):
        recipe_of(learning_rate=0)


def test_the_recipe_is_the_shipped_one_unless_a_flag_file_or_folder_says_otherwise(tmp_path):
    out, chats = tmp_path / "out", tmp_path / "mine.jsonl"
    assert recipe_for(out, None, []) == SHIPPED_RECIPES["ttw-schemer-135m"]
    sage = recipe_for(out, "TTW-Sage-135M", [], steps=9)
    assert (sage.creatures, sage.steps) == (("mossback", "oona"), 9)
    for system, prompt in (("trade", "terse"), ("Pip", "brief")):
        chats.write_text(line(**GOOD | {"system": system}))
        assert recipe_for(out, None, [chats]).prompt == prompt

    (out / "work").mkdir(parents=True)
    (out / "work" / "checkpoint.pt").touch()
    (out / "work" / "recipe.json").write_text('{"steps": 470, "rank": 12}')
    assert recipe_for(out, None, [], steps=500) == recipe_of(steps=500)


@pytest.mark.parametrize(
    ("like", "creatures", "fault"),
    [("sage", None, "--like: 'sage' is unknown; use"), (None, ["owl"], "--creature: 'owl' is")],
)
def test_an_unknown_recipe_or_creature_is_refused(tmp_path, like, creatures, fault):
    with pytest.raises(BadInput, match=fault):
        recipe_for(tmp_path, like, [], creatures=creatures)
