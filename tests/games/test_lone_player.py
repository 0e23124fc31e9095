"""No player can do anything alone that changes what another side has, knows or can win."""

import random
from collections import Counter

import pytest

from bot.engine.campaign import concerns, door, drafts, set_up
from bot.engine.campaign.war import clocks
from bot.engine.war import orders as war_orders
from bot.model.actions import battles, campaigns
from bot.model.war import actions as wars
from bot.render.player.actions import deed
from tests.support import lone_player, lone_warrior
from tests.support.desk import desk_at


@pytest.fixture
async def desk(tmp_path):
    async with desk_at(tmp_path / "bogey.db") as opened:
        yield opened


def test_every_action_is_tried_says_whom_it_concerns_and_has_words_if_it_can_be_proposed():
    kinds = lone_player.kinds_to_cover()
    assert kinds == set(lone_player.ways(random.Random(0), "Red"))
    open_to_players = {kind for kind in kinds if kind.giver != "referee"}
    assert all(kind.concerns for kind in open_to_players)
    never_proposed = {battles.DiscardBattle, campaigns.LeaveSide}
    proposed = {kind for kind in open_to_players if kind.concerns != "own"} - never_proposed
    assert proposed <= set(deed.registry)


@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize("own", ["Red", "Blue"], ids=["organiser", "guest"])
async def test_a_lone_player_gains_nothing_changes_nothing_and_learns_nothing(desk, own, has_begun):
    accepted = Counter()
    for seed in (1, 2):
        accepted += await lone_player.check(desk, seed, own, has_begun)
    assert len(accepted) >= 15, accepted


def a_budget_needs_no_consent(monkeypatch):
    monkeypatch.setattr(campaigns.ChangeCampaign, "concerns", "own")


def a_draft_makes_its_ships(monkeypatch):
    monkeypatch.setattr(drafts, "draft", set_up.muster)


def an_export_is_for_the_asking(monkeypatch):
    monkeypatch.setattr(campaigns.ExportCampaign, "concerns", "own")


def anyone_runs_any_battle(monkeypatch):
    monkeypatch.setattr(concerns, "_of_a_battle", lambda *_: concerns.Concerned())


@pytest.mark.parametrize(
    ("plant", "found"),
    [
        (a_budget_needs_no_consent, "richer|not Red's alone"),
        (a_draft_makes_its_ships, "richer|not Red's alone"),
        (an_export_is_for_the_asking, "tell the twins apart"),
        (anyone_runs_any_battle, "richer|not Red's alone"),
    ],
)
async def test_it_catches_a_planted_fault(desk, monkeypatch, plant, found):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=found):
        for seed in range(1, 6):
            await lone_player.check(desk, seed, "Red", True)


async def test_an_action_that_does_not_say_whom_it_concerns_is_refused(desk, monkeypatch):
    await lone_player.check(desk, 1, "Red", False, steps=0)
    monkeypatch.setattr(campaigns.AddFunds, "concerns", None)
    assert "has no referee" in await desk.try_to(lone_player.PLAYERS["Red"], campaigns.AddFunds(side="Red", points=1))


@pytest.mark.parametrize("own", ["Red", "Blue"], ids=["opener", "guest"])
@pytest.mark.parametrize("host", lone_warrior.HOSTS)
async def test_in_a_war_a_lone_player_gains_only_income_changes_and_learns_nothing_and_stops_no_one(desk, host, own):
    accepted = await lone_warrior.check(desk, 1, own, host)
    orders = {kind for kind in lone_player.kinds_to_cover() if issubclass(kind, wars.WarOrder)}
    assert {kind for kind in accepted if accepted[kind]} >= {*orders, wars.EndWar, wars.SetWarDeadline}


def a_deadline_needs_no_consent(monkeypatch):
    monkeypatch.setattr(wars.SetWarDeadline, "concerns", "own")


def an_end_needs_no_consent(monkeypatch):
    monkeypatch.setattr(wars.EndWar, "concerns", "own")


def repairs_are_refunded_twice(monkeypatch):
    def twice(theatre, picture, order):
        receipt = war_orders.cancel_repairs(theatre, picture, order)
        theatre.reserve(picture.side).balance -= receipt.cost
        return receipt

    monkeypatch.setitem(war_orders.HANDLERS, wars.CancelRepairs, twice)


def a_deadline_waits_for_whoever_is_there(monkeypatch):
    def ring(world, action):
        if not set(world.war.board.not_ready) & set(world.campaign.war.present):
            clocks.ring(world, action)

    monkeypatch.setitem(door.HANDLERS, wars.RingWar, ring)


def a_commander_is_never_replaced(monkeypatch):
    monkeypatch.setattr(clocks, "relieve", lambda *_: None)


@pytest.mark.parametrize(
    ("plant", "found"),
    [
        (a_deadline_needs_no_consent, "not Red's alone"),
        (an_end_needs_no_consent, "not Red's alone|richer"),
        (repairs_are_refunded_twice, "richer"),
        (an_export_is_for_the_asking, "tell the twins apart"),
        (a_deadline_waits_for_whoever_is_there, "held up"),
        (a_commander_is_never_replaced, "held up"),
    ],
)
async def test_it_catches_a_fault_planted_in_a_war(desk, monkeypatch, plant, found):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=found):
        await lone_warrior.check(desk, 1, "Red", "of its own")
