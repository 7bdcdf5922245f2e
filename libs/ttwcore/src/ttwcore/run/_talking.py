"""From a line that has been heard to its quote, and to what its creature must answer."""

from ttwcore._hearing import mentions, objects, offers
from ttwcore._hearing.setting import Setting
from ttwcore._hearing.spelling import plain
from ttwcore.contracts.desk import Pick
from ttwcore.contracts.talk import Act, Speech, TalkQuote, TalkRequest
from ttwcore.contracts.talk_jobs import TalkView
from ttwcore.run.state import RunState, table_of
from ttwcore.run.step import check_between_turns
from ttwcore.wood._talk import conversation, promises
from ttwcore.wood._talk.offers import as_a_move


def setting_for(state: RunState, target: str) -> Setting:
    """Refuses whatever would be refused of any line to this creature."""
    table = table_of(state.setup, state.snapshot)
    conversation.check_audience(table, target)
    check_between_turns(state.snapshot)
    rules = table.rules
    agendas = rules.intrigue.agendas.items() if rules.intrigue else ()
    return Setting(
        target=target,
        creatures={name: one.title for name, one in rules.creatures.items()},
        goods=tuple(rules.goods),
        agendas={key: one.title for key, one in agendas},
    )


def quote(state: RunState, request: TalkRequest, act: Act, heard_by: str) -> TalkQuote:
    setting, table = setting_for(state, request.target), table_of(state.setup, state.snapshot)
    rule = conversation.ACT_RULES[act]
    abouts, about = rule.abouts(table, request.target), request.about
    caveat = objects.caveat(act, request.text, setting)
    if about is None:
        named = objects.about(act, request.text, setting)
        about = named if named in abouts else next(iter(abouts), None)
        if about != named and act in ("promise", "accuse"):
            caveat += "Your words fit none of the choices, so this one is a guess. "
    if (act, about) == ("promise", "no_short"):
        goods, own = mentions.goods_in(plain(request.text), setting), table.makes(request.target)
        if goods and own not in goods:
            caveat += f"{request.target.title()} cares only about {own}. "
    speech = Speech(target=request.target, act=act, about=about)
    conversation.check(table, speech)
    effect, risk = rule.outlook(table, speech)
    move = None
    if act == "offer":
        stated = offers.terms(request.text, setting)
        move = as_a_move(table, request.target, stated, state.snapshot.queued_moves())
    return TalkQuote(
        act=act,
        about=about,
        abouts=tuple(Pick(value=value, label=label) for value, label in abouts.items()),
        effect=caveat + effect,
        risk=risk + promises.warning(table, speech),
        heard_by=heard_by,
        move=move,
    )


def talk_view(state: RunState, speech: Speech) -> TalkView:
    table = table_of(state.setup, state.snapshot)
    conversation.check(table, speech)
    check_between_turns(state.snapshot)
    return conversation.view_of(table, speech)
