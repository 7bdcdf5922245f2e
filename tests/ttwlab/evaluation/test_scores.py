import json
from itertools import product

import pytest

from testbed.traders import a_view, unseen
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.creature import Hunch, Lot
from ttwcore.engines import mind
from ttwcore.minds.decision import build
from ttwlab.evaluation import sense
from ttwlab.evaluation.scores import Report, Share, score


def allowed(view):
    return {demand.rule: set(demand.allowed) for demand in sense.demands(view)}


def feeling(kind, patron):
    view = a_view(kind)
    return view.model_copy(update={"feelings": view.feelings | {"patron": patron}})


def test_the_situations_are_distinct_and_cover_every_action():
    views = unseen()
    assert len({view.seed for view in views}) == 300
    topics = {offer.topic for view in views for offer in view.offers if len(offer.answers) > 1}
    assert topics == {"loan", "tip", "bribe", "pact", "corner", "heron"}
    assert {act.partition(":")[0] for view in views for act in view.socials} == {
        *("none", "praise", "slander", "report", "squeeze", "gossip", "court", "betray", "abscond")
    }


def test_what_is_sensible_follows_the_feeling_for_the_patron():
    loan, tip = "loan: accept or refuse", "tip: believe or doubt"
    assert allowed(feeling(loan, -25))["refuses an enemy's loan"] == {"refuse"}
    assert allowed(feeling(tip, 30))["acts on a friend's tip"] == {"believe"}
    assert not [rule for rule in allowed(feeling(loan, 0)) if "loan" in rule]


def test_an_empty_larder_comes_before_a_hunch():
    lots = tuple(Lot(good=good, qty=1, limit=9) for good in ("honey", "berries", "firewood"))
    hunch = Hunch(good="honey", rising=True, due=3)
    view = a_view("plain", buys=lots, sells=(), lacks=("berries",), hunch=hunch)
    for held, expected in ((0, {"berries"}), (1, {"berries", "honey"})):
        stocked = view.model_copy(update={"stock": {"berries": held}})
        assert list(allowed(stocked).values()) == [expected]


def test_chance_is_the_share_of_all_legal_decisions_that_are_sensible():
    for view in unseen()[:40]:
        choices, demands = view.choices(), sense.demands(view)
        every = [
            build(view, dict(zip(choices, values, strict=True)), "")
            for values in product(*choices.values())
        ]
        met = sum(all(demand.is_met(one) for demand in demands) for one in every)
        assert sense.chance_of(view, demands) == pytest.approx(met / len(every))


def test_instinct_is_sensible_and_chance_is_not():
    views = unseen()
    report = Report.on(views, [score(views, [mind.by_instinct(view) for view in views])], True)
    assert report.scores[0].sensible.share > 0.9 and report.chance < 0.35


def test_a_fallback_earns_nothing_from_instinct_and_its_self_buy_is_counted():
    views = unseen()[:20]
    traces = [
        mind.fallback(view, "one", "m", "no use").model_copy(
            update={"raw": json.dumps({"buy": view.makes.title()})}
        )
        for view in views
    ]
    scored = score(views, traces)
    assert traces[0].outcome == Outcome.FALLBACK and not scored.passes
    assert (scored.sensible.count, scored.fallback.count, scored.self_buys) == (0, 20, 20)


def test_an_interval_is_wilsons():
    share = Share.among([True] * 81 + [False] * 182)
    assert (share.low, share.high) == (0.2553, 0.3662)
