"""One whole battle on the working copy, with no Discord, and with every report read as it is written."""

import json
import random
import re
from collections import Counter
from unittest.mock import patch

from bot.basics.errors import Illegal
from bot.computer import orders_for
from bot.engine.battle.events import Rolled, TurnClosing, TurnUndone
from bot.engine.battle.orders import submit
from bot.engine.battle.referee import damage, turns
from bot.engine.campaign import battles
from bot.engine.campaign.upkeep import carry_on
from bot.formats import archive
from bot.formats.scenarios import read_scenario
from bot.formats.zips import unpack
from bot.model.campaign import Caller, Campaign, Seat
from bot.model.documents import BATTLE
from bot.model.events import BattleNotice
from bot.model.orders import Concede, Ready
from bot.picture.news import Report
from bot.render import refusals
from bot.render.player import receipts
from bot.service import restoring
from bot.service.working_copy import WorkingCopy
from bot.store.records import History
from tests.support import soak_contacts, soak_fights  # noqa: F401
from tests.support.soak_plans import whims
from tests.support.soak_reading import Reading, Untrue
from tests.support.soak_truth import Truth

NAME = "Soak"
_CALLER = Caller(1)
# The chance of each, before each turn.
_CHANCES = {"restart": 0.12, "restore": 0.04, "undo": 0.08, "concede": 0.015, "destroy": 0.25}


class Table:
    """`retell` may change a text before it is read, which is how a lie is planted."""

    def __init__(self, plan, retell=str):
        self.plan, self.retell, self.truth, self.known = plan, retell, Truth(), {}
        self._scan = None
        self.turns, self.rolls = [], []  # the history, as the store would keep it
        self.script, self.reports, self.clauses = [], [], Counter()
        campaign = Campaign(NAME, 1, 1, [1] if plan.refereed else [], organiser=None if plan.refereed else 1)
        self._use(WorkingCopy.founding(campaign, _CALLER, 0))

    @property
    def battle(self):
        return self.world.battles[1]

    def _use(self, copy):
        self.copy, self.world, self._record = copy, copy.world, copy.world.emit

        def emit(event):
            sent = len(copy.changes.messages)
            self._record(event)
            self._witness(event, copy.changes.messages[sent:])

        self.world.emit = emit

    def _witness(self, event, messages):
        truth = self.truth
        truth.battle = self.battle
        match event:
            case TurnClosing() | TurnUndone():
                self.known = {side: force.contacts for side, force in self.battle.forces.items()}
                if isinstance(event, TurnClosing):
                    truth.note_closing(self.battle)
            case Rolled():
                truth.rolls[truth.turn] += event.rolls
                if self._scan:
                    self._read(*self._scan)
                self._scan = None
            case Report():
                [message] = messages
                assert self._scan is None, "A scan's rolls were not recorded"
                if event.occasion == "scan":  # its rolls come next
                    self._scan = event, json.loads(message.body)
                else:
                    self._read(event, json.loads(message.body))
            case BattleNotice(kind="ended"):
                self._read_result(self.retell(json.loads(messages[0].body)["text"]))

    def _read(self, event, message):
        side, is_opening = event.picture.side, event.occasion == "opening"
        texts = [message["text"], *message["text_files"].values()]  # a long fight's file has the whole of it
        readings = [Reading(self.truth, side, self.known[side], is_opening=is_opening) for _ in texts]
        text = "".join(texts)
        try:
            for reading, part in zip(readings, texts, strict=True):
                self.clauses.update(reading.read(self.retell(part)))
            if readings[1:]:
                soak_fights.check_shortened(*readings)
            if is_opening:
                soak_fights.check_whole(readings[-1])
        except Untrue as untrue:
            untrue.add_note(f"{side}, turn {self.truth.turn}, {event.occasion}:\n{text}")
            raise
        self.known[side] = self.battle.forces[side].contacts
        self.reports.append((side, event.occasion, text))

    def _read_result(self, text):
        winners, how = self.truth.result()
        verdict = f"**{min(winners)}** wins, {how}." if len(winners) == 1 else "It is a draw."
        scores = {side: int(points) for side, points in re.findall(r"(\w+) (\d+)", text.partition("Score:")[2])}
        if verdict not in text or scores != self.truth.scores():
            raise Untrue(f"Untrue (result): {verdict} {self.truth.scores()}, but it says: {text}")
        self.verdict, self.ending = text, how if len(winners) == 1 else "in a draw"

    def _commit(self):
        _carry_on(self.world)
        changes = self.copy.changes
        self.turns, self.rolls = self.turns + changes.turns, self.rolls + changes.rolls
        changes.turns, changes.rolls, changes.messages = [], [], []

    def set_up(self):
        battles.create(self.world, NAME, None, read_scenario(self.plan.scenario))
        for number, side in enumerate(self.world.campaign.sides, 2):
            side.players = [number]
            side.computer = None if side.name in self.plan.typed else self.plan.levels[side.name]
        self._commit()

    def turn(self):
        _play_turn(self.world, self.plan)
        self._commit()

    def restart(self):
        self._carry_on_from(WorkingCopy(self.copy.as_documents(), _CALLER, 0))

    def restore(self):
        documents = self.copy.as_documents()
        history = History(documents.battles, self.turns, self.rolls, [])
        parts = archive.write(archive.Archive(documents.campaign, documents.reserves, history))
        copy = restoring.unpack([("campaign.zip", part) for part in parts], _CALLER, 0)
        assert (copy.changes.turns, copy.changes.rolls) == (self.turns, self.rolls), "A restore changed the history"
        copy.changes.turns, copy.changes.rolls = [], []
        self._carry_on_from(copy, restoring.report_again)

    def _carry_on_from(self, copy, first=lambda _world: None):
        """The next turn is played on the new copy, and must go as it does on the old."""
        old = self.copy
        old.world.emit = self._record
        _play_turn(old.world, self.plan)
        _carry_on(old.world)
        self._use(copy)
        first(self.world)
        copy.changes.messages = []
        _play_turn(self.world, self.plan)
        _carry_on(self.world)
        assert copy.changes.messages == old.changes.messages, "The messages differ after a restart or a restore"
        assert copy.as_documents() == old.as_documents(), "The state differs after a restart or a restore"
        self._commit()

    def undo(self):
        """A turn that is undone and opened again must be reported as it was."""
        turn, sides = self.battle.board.turn, len(self.plan.levels)
        openings = [report for report in self.reports if report[1] == "opening"][-sides:]
        earlier = BATTLE.validate_json(unpack(self.turns.pop().data))
        turns.erased_by_undo(self.battle, earlier)
        turns.undo(self.world, self.battle, earlier)
        self.rolls = [batch for batch in self.rolls if batch.turn < turn]
        self._commit()
        self.turn()
        again = [report for report in self.reports if report[1] == "opening"][-sides:]
        assert again == openings, f"Turn {turn} differs after an undo:\n{openings}\n{again}"

    def concede(self, rng):
        submit(self.world, Seat(rng.choice(sorted(self.truth.standing()))), Concede())
        self._commit()

    def destroy(self, rng):
        """As a referee who settles fire would."""
        ship = rng.choice([ship for ship in self.battle.ships if not ship.destroyed])
        damage.destroy(self.world, f"{ship.side}/{ship.name}")
        self._commit()

    def _step(self, rng, steps, often):
        step = next((step for step in steps if rng.random() < often * _CHANCES[step]), "turn")
        if step == "destroy" and not any(force.shots for force in self.battle.forces.values()):
            step = "turn"
        self.script.append(step)
        getattr(self, step)(*([rng] if step in ("concede", "destroy") else []))

    def play(self, steps=tuple(_CHANCES), often=1):
        rng = random.Random(f"steps {self.plan.seed}")
        steps = [step for step in steps if step != "concede" or not self.plan.is_large]
        with patch("bot.rules.dice.fresh_seed", lambda: self.plan.dice_seed):
            self.set_up()
            self.turn()
            while not self.battle.board.decided:
                assert not self.truth.result(), "The battle should be decided"
                self._step(rng, steps, often)
        assert self.truth.result(), "The battle should not be decided"
        if self.plan.refereed:
            battles.end(self.world, NAME)
        assert self.battle.board.status == "ended", "The battle has not ended itself"
        return self


def _carry_on(world):
    for fault in carry_on(world):
        raise fault


def _play_turn(world, plan):
    """The players give their orders, and a referee opens the turn if it does not open itself."""
    battle = world.battles[1]
    board, turn = battle.board, battle.board.turn
    awaited = list(board.not_ready if turn else plan.typed)
    for side in awaited:
        seat, notes = Seat(side, battle=NAME), battle.forces[side].notes
        if notes.get("ordered") != turn:  # else they stand, after an undo
            notes["ordered"], fleet = turn, world.fleet(seat)
            for order in orders_for(fleet, fleet.picture(NAME), plan.levels[side]):
                receipts.reply(order, submit(world, seat, order))
            for order in whims(plan, battle.forces[side], turn):
                try:
                    receipts.reply(order, submit(world, seat, order))
                except Illegal as why:
                    assert refusals.worded(why)
        if turn:
            submit(world, seat, Ready())
    if not turn:
        battles.start(world, NAME)
    elif board.turn == turn:
        to_settle = any(force.shots for force in battle.forces.values())
        assert not awaited or to_settle or board.settings.advance == "referee", "All are ready, and the turn is stuck"
        turns.next_turn(world, battle)
    assert board.turn == turn + 1, "More or less than one turn has opened"
