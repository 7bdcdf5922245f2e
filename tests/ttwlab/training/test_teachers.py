from collections import Counter
from random import Random

import pytest

from testbed.traders import a_view, played_run
from ttwcore.contracts.base import BadInput
from ttwcore.run.export import unplayed
from ttwcore.scenarios import wood_rules
from ttwlab.story import Story, by_instinct
from ttwlab.training import examples, teachers


def test_a_recast_lesson_is_legal_and_true_to_its_creature():
    lessons, cast = teachers.from_instinct(99, 0.6, seed=1), wood_rules().creatures
    assert {lesson.view.name for lesson in lessons} == set(cast)
    for lesson in lessons:
        view, own = lesson.view, cast[lesson.view.name]
        assert lesson.decision.is_legal(view) and view.name not in view.feelings
        assert (view.makes, view.traits) == (own.makes, own.traits)
        assert view.makes not in view.choices()["buy"]


def test_a_rare_act_is_shown_more_often_so_that_a_low_temperature_keeps_it():
    view, random = a_view("plain", socials=("none", "praise")), Random(0)
    view = view.model_copy(update={"traits": view.traits.model_copy(update={"chatter": 60})})

    def praises(temperature):
        acts = Counter(teachers._flattened(view, temperature, random).social for _ in range(300))
        return acts["praise"] / 300

    assert praises(0.4) > 1.3 * praises(1) > 0


def test_an_export_teaches_what_each_creature_saw_and_did():
    export, views = played_run()
    lessons = {lesson.view.seed: lesson for lesson in teachers.from_export(export)}
    for view in views:
        did, lesson = by_instinct(view), lessons.get(view.seed)
        if "counter" in did.answers.values():
            assert lesson is None
        else:
            assert lesson.decision == did.model_copy(update={"answers": did.open_answers()})
            assert (lesson.view.prices, lesson.view.insight) == (view.prices, None)


def test_a_run_that_was_not_played_teaches_nothing():
    with pytest.raises(BadInput, match="holds no decision"):
        teachers.from_export(unplayed(Story.begin(1).state.setup))


def test_examples_are_read_as_people_save_them(tmp_path):
    view, file = a_view("plain"), tmp_path / "examples.jsonl"
    chats = [examples.as_chat(view, by_instinct(view))] * 2
    examples.write(chats, file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert examples.read(file) == chats
