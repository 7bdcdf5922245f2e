import pytest
from pydantic import TypeAdapter, ValidationError

from tests.fixtures.golden import RECORDS, replayed
from ttwcore.contracts.events import EVENT_TYPES, Event, parse_event
from ttwcore.contracts.events.court import VerdictEvent


def test_the_rules_emit_only_typed_events_that_read_back_from_their_json():
    for number in range(len(RECORDS)):
        for seq, event in enumerate(replayed(number)[1]):
            assert type(event) is EVENT_TYPES[event.type]
            assert parse_event({"seq": seq, **event.flat()}) == event


def test_an_event_cannot_be_changed():
    event = VerdictEvent(turn=4, case=1, verdict="acquittal", weight=12)
    with pytest.raises(ValidationError, match="frozen"):
        event.weight = 99
    event.facts["weight"] = 99
    assert event.facts == {"case": 1, "verdict": "acquittal", "weight": 12}


def test_a_fact_that_the_model_lacks_is_refused():
    with pytest.raises(ValidationError, match="wieght"):
        VerdictEvent(turn=4, case=1, verdict="acquittal", weight=12, wieght=12)


def test_an_event_of_a_newer_release_keeps_its_facts():
    event = parse_event({"seq": 9, "turn": 2, "type": "eclipse", "public": True, "hours": 3})
    assert event == Event(turn=2, type="eclipse", public=True, facts={"hours": 3})
    assert event.flat() == {"turn": 2, "type": "eclipse", "public": True, "hours": 3}


def test_an_event_dumps_its_facts_nested_also_where_it_is_declared_as_any_event():
    event = VerdictEvent(turn=4, case=1, verdict="acquittal", weight=12)
    facts = {"case": 1, "verdict": "acquittal", "weight": 12}
    nested = {"turn": 4, "type": "verdict", "public": True, "facts": facts}
    many = TypeAdapter(list[Event])
    assert [event.model_dump()] == many.dump_python([event]) == [nested]
    assert many.validate_json(many.dump_json([event])) == [event]
    assert VerdictEvent.model_validate_json(event.model_dump_json()) == event
    assert event.model_dump(exclude={"facts", "public"}) == {"turn": 4, "type": "verdict"}
    assert event.model_copy(update={"facts": facts | {"weight": 13}}).weight == 13
