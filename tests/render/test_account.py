"""`report.md`, from the states and the rolls of battles that the engine plays."""

import re

from bot.engine.campaign.upkeep import run
from bot.formats import examples
from bot.formats.rolls import read_fight
from bot.formats.scenarios import read_scenario
from bot.model.actions.battles import ChangeBattle, CreateBattle, EndBattle, OpenTurn, StartBattle
from bot.model.actions.campaigns import RenameSide, SetComputer
from bot.model.actions.ships import DestroyShip
from bot.model.campaign import Caller, Campaign
from bot.model.orders import Concede, Withdraw
from bot.render.referee.account import account
from bot.render.referee.chapters import MOST_CHAPTERS
from bot.service.working_copy import documents_of
from tests.games.fights import blue, red
from tests.support.game import scenario
from tests.support.ledger import Ledger


class Recorded:
    """A battle, with its history as the store would keep it."""

    def __init__(self, plan, computers=("Red", "Blue")):
        plan.seed, self.copy = 6, Ledger(documents_of(Campaign("War", 0, 0, referees=[]))).open()
        self.do(CreateBattle(name="Test", scenario=plan))
        self.do(ChangeBattle(settings={"last_turn": plan.settings.last_turn or 20}))
        for side in computers:
            self.do(SetComputer(side=side, level="captain"))
        self.do(StartBattle())
        self.battle = self.copy.world.battle(1)

    @classmethod
    def of(cls, *ships, computers=("Red", "Blue"), **settings):
        return cls(read_scenario(scenario(list(ships), settings=settings)[1]), computers)

    def do(self, action, side=None):
        assert not [step.fault for step in run(self.copy.world, Caller(side=side), action) if step.fault]

    def play(self, turns=99):
        for _ in range(turns):
            if not self.battle.board.decided:
                self.do(OpenTurn())
        return self

    def told(self):
        self.do(EndBattle())
        past = self.copy.recording.past(self.battle)
        *self.states, _ = past.states(range(1, self.battle.board.turn))
        return account(iter([*self.states, self.battle]), (row for one in past.rolls for row in read_fight(one.data)))


def chapter(text, title):
    return text.partition(f"## {title}\n")[2].partition("## ")[0]


def test_an_account_has_the_fleets_the_contacts_all_the_damage_the_losses_and_the_result():
    played = Recorded(read_scenario(examples.read("meeting-engagement"))).play()
    text, battle = played.told(), played.battle
    assert "**Blue**: 4 ships, 618 points." in text and "- **Meridian**: Command Cruiser, mass 80" in text
    assert re.search(r"## Turns 1 to \d\n\nNo shots are fired\.", text) and text.count("first contact") == 2
    wrecks = [ship for ship in battle.ships if ship.destroyed]
    assert wrecks
    for ship in (ship for ship in battle.ships if ship.kind == "ship"):
        taken = re.findall(rf"\*\*{ship.name}\*\* \({ship.side}\) takes (\d+)", text)
        assert sum(map(int, taken)) == sum(battle.damage_by.get(ship.id, {}).values())
    for ship in wrecks:
        last_turn = max(state.board.turn for state in played.states if not state.by_id()[ship.id].destroyed)
        assert re.search(rf"\*\*{ship.side}\*\* loses .*{ship.name}", chapter(text, f"Turn {last_turn}"))
    assert f"**{battle.board.outcome.winner}** wins" in chapter(text, "The result")


def test_withdrawals_the_referees_kills_and_concessions_are_told_in_their_turns_under_the_sides_last_names():
    played = Recorded.of(red(), red(name="Ark"), red(name="Vole"), blue(y=500), computers=())
    played.do(Withdraw(ship="Ark"), "Red")
    played.play(3)
    played.do(DestroyShip(ship="Vole"))
    played.play(1)
    played.do(Concede(), "Red")
    played.do(RenameSide(side="Red", name="Crimson"))
    text = played.told()
    assert "**Crimson** withdraws **Ark**." in chapter(text, "Turn 2")
    assert "**Crimson** loses **Vole**." in chapter(text, "Turn 4")
    assert "**Crimson** concedes." in chapter(text, "Turn 5") and "Red" not in text


def test_names_stay_text():
    played = Recorded.of(red("9x beam-3", "=[x](http://a.b) <b>*"), blue("9x beam-3", "@all _a_")).play(3)
    text = played.told()
    assert re.search(r"=\\\[x\\\]\(http\\://a\.b\) \\<b>\\\*\*\* \(Red\) takes \d+ .* is left with", text)
    assert not re.search(r"(?<!\\)[\[<_]|@all", text)


def test_a_long_battle_has_a_bounded_number_of_chapters_and_loses_no_damage():
    ships = (side("3x beam-2", hull=900, thrust=0, mass=200, ftl=False) for side in (red, blue))
    played = Recorded.of(*ships, last_turn=70).play()
    text = played.told()
    assert text.count("## Turn") == MOST_CHAPTERS and "70\n" in text
    taken = sum(map(int, re.findall(r"takes (\d+) damage", text)))
    assert taken == sum(ship.condition.hull_lost for ship in played.battle.ships)


def test_a_large_battle_names_only_the_hardest_hit():
    ships = [side("3x beam-2", f"Ship {n}", 2 * n, hull=3, mass=100 + n) for side in (red, blue) for n in range(30)]
    text = Recorded.of(*ships).play(1).told()
    assert "and 18 other ships" in text and "other ships are hit" in text and len(text) < 4000
