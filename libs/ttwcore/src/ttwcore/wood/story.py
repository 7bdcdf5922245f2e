"""Chapters, objectives, the reckoning, endings and the score."""

from ttwcore.contracts.events.story import ChapterEvent, EndingEvent, ObjectiveEvent, ReckoningEvent
from ttwcore.contracts.names import HERON, PATRON
from ttwcore.wood._intrigue import agendas, phases
from ttwcore.wood.court import heron, verdicts
from ttwcore.wood.moves import corner, lend, short
from ttwcore.wood.rules import Chapter
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import ESCROW, FROZEN


def worth(table: Table) -> int:
    """The purse and all that is tied up, at today's prices, less what the Patron owes."""
    world = table.world
    deals = world.intrigue.partnerships if world.intrigue else ()
    return (
        sum(world.accounts[holder] for holder in (PATRON, ESCROW, FROZEN))
        + sum(loan.principal for loan in world.loans if loan.lender == PATRON)
        + sum(short.equity(table, good) for good in world.shorts)
        + sum(_hoard_worth(table, good) for good in world.hoards)
        + sum(deal.amount for deal in deals if deal.partner == PATRON)
        - sum(table.patron.arrears.values())
    )


def _hoard_worth(table: Table, good: str) -> int:
    """Under the first rules it includes the keeper's share, and their objectives turn on that."""
    if table.rules.explain:
        return table.world.hoards[good].cost + corner.gain_on_selling(table, good)
    return corner.fetches(table, good)


def score(table: Table) -> int:
    points, patron = table.rules.story.score, table.patron
    return (
        worth(table)
        + points.reputation * patron.reputation
        + points.objective * patron.objectives
        - points.conviction * patron.convictions
        + agendas.points(table)
    )


def progress(table: Table, chapter: Chapter) -> int:
    match chapter.measure:
        case "worth":
            return worth(table)
        case "gain":
            return worth(table) - table.patron.chapter_worth
        case "reputation":
            return table.patron.reputation
        case "heat":
            return table.patron.heat
        case "friends":
            return sum(feelings.is_friend(table, name) for name in table.present())


def is_met(table: Table, chapter: Chapter) -> bool:
    reached = progress(table, chapter)
    return reached <= chapter.goal if chapter.measure == "heat" else reached >= chapter.goal


def turn_the_page(table: Table) -> None:
    story, turn = table.rules.story, table.world.turn
    over = turn >= table.terms.turns or _downfall(table) is not None
    if over:
        _close_the_books(table)
    if turn % story.chapter_turns == 0:
        # Judged before the last trial, whose verdict would clear the heat.
        _judge_objective(table)
    if over and table.rules.explain:
        chapter = table.chapter(turn)
        is_judged = turn % story.chapter_turns == 0
        table.world.judged = progress(table, chapter), is_judged and is_met(table, chapter)
    if over:
        _end(table)
    elif turn % story.chapter_turns == 0:
        open_chapter(table)


def open_chapter(table: Table) -> None:
    chapter = table.chapter(table.world.turn + 1)
    table.patron.chapter_worth = worth(table)
    table.emit(ChapterEvent, name=chapter.name, objective=chapter.objective, winter=chapter.winter)


def _judge_objective(table: Table) -> None:
    chapter = table.chapter(table.world.turn)
    met = is_met(table, chapter)
    table.patron.objectives += met
    table.emit(ObjectiveEvent, name=chapter.name, objective=chapter.objective, met=met)


def _downfall(table: Table) -> str | None:
    if table.patron.convictions >= table.rules.heron.convictions:
        return "banished"
    return "bankrupt" if worth(table) < table.rules.story.bankrupt_below else None


def _close_the_books(table: Table) -> None:
    """Every position is closed as if by hand, so a late win brings its heat."""
    table.emit(ReckoningEvent)
    for good in sorted(table.world.hoards):
        corner.sell(table, good)
    for good in sorted(table.world.shorts):
        short.close(table, good, "reckoning")
    lend.collect(table, everything=True)
    phases.close_the_books(table)


def _end(table: Table) -> None:
    story = table.rules.story
    if _downfall(table) is None:
        heron.reckon(table)
    verdicts.thaw(table, now=True)
    lend.collect_arrears(table)
    ending = _downfall(table)
    if ending == "banished":
        forfeit = table.world.accounts[PATRON] * table.rules.heron.banished_forfeit // 100
        table.pay(PATRON, HERON, forfeit)
        table.note("banishment")
    elif ending is None and worth(table) >= story.rich_from:
        ending = "kingpin" if table.patron.convictions else "shadow"
    elif ending is None:
        ending = _modest_ending(table)
    phases.unmask(table)
    table.world.ending, table.world.case, table.world.tips = ending, None, []
    told = story.endings[ending]
    table.emit(EndingEvent, ending=ending, title=told.title, text=told.text, score=score(table))


def _modest_ending(table: Table) -> str:
    """The wood remembers a Patron who stood trial, where the scenario has words for that."""
    story = table.rules.story
    if table.patron.convictions and "notorious" in story.endings:
        return "notorious"
    if table.patron.reputation >= story.honoured_from:
        return "pillar"
    return "slippery" if table.world.cases and "slippery" in story.endings else "footnote"
