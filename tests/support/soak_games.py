"""One whole battle on the working copy, with no Discord, and with every report read as it is written."""

import json
import random
from collections import Counter
from unittest.mock import patch

from bot.basics.errors import Illegal
from bot.computer import orders_for
from bot.engine.battle.events import Digest
from bot.formats import archive, reveal
from bot.formats.scenarios import read_scenario
from bot.formats.verify import verify
from bot.model.actions.battles import CreateBattle, EndBattle, OpenTurn, StartBattle, UndoTurn
from bot.model.actions.campaigns import AddSide, JoinSide, RenameSide, ReportAgain, SetComputer
from bot.model.actions.ships import DestroyShip
from bot.model.campaign import Campaign, Seat
from bot.model.events import BattleNotice, Reminder
from bot.model.orders import Concede, Order, Ready
from bot.picture.news import Report
from bot.picture.receipts import Scanned
from bot.render import refusals
from bot.render.player import receipts
from bot.service import restoring
from bot.service.recording import Recording
from bot.service.working_copy import WorkingCopy, documents_of
from tests.support import soak_contacts, soak_digests, soak_fights, soak_replies, soak_results  # noqa: F401
from tests.support.ledger import Ledger
from tests.support.soak_acting import HOST, Acting
from tests.support.soak_plans import whims
from tests.support.soak_reading import Reading, quoting, with_ids
from tests.support.soak_truth import Truth

NAME = "Soak"
# The chance of each, before each turn.
_CHANCES = {"restart": 0.12, "restore": 0.04, "undo": 0.08, "concede": 0.015, "destroy": 0.25}


class _Witnessed(Recording):
    """Shows the table each turn as it closes, and each roll."""

    def __init__(self, table):
        super().__init__(table.ledger)
        self.table = table

    def keep_turn(self, battle):
        super().keep_turn(battle)
        self.table.known = {side: force.contacts for side, force in battle.forces.items()}
        self.table.known_at_close = dict(self.table.known)
        self.table.truth.note_closing(battle)

    def keep_rolls(self, battle, rolls, *, is_new=True):
        self.table.truth.rolls[battle.board.turn] += rolls
        self.table.truth.latest = rolls
        return super().keep_rolls(battle, rolls, is_new=is_new)


class _Game(Acting):
    def __init__(self, plan, copy):
        self.plan, self.copy = plan, copy
        self.players = {side: number for number, side in enumerate(plan.levels, HOST + 1)}

    @property
    def battle(self):
        return self.world.battle(1)

    def answer(self, action, receipt):
        super().answer(action, receipt)
        if isinstance(action, Order):
            self.reply(action, receipt)

    def reply(self, order, receipt):
        receipts.reply(order, receipt)

    def play_turn(self):
        """The players give their orders, and the turn is opened for them if it does not open itself."""
        battle, plan = self.battle, self.plan
        board, turn = battle.board, battle.board.turn
        awaited = list(board.not_ready if turn else plan.typed if plan.refereed else ())
        for side in awaited:
            notes, player = battle.forces[side].notes, self.players[side]  # the computer's own, and not replayed
            if notes.get("ordered") != turn:  # else they stand, after an undo
                notes["ordered"], fleet = turn, self.world.fleet(Seat(side))
                for order in orders_for(fleet, fleet.picture(NAME), plan.levels[side]):
                    self.act(player, order)
                for order in whims(plan, battle.forces[side], turn):
                    try:
                        self.act(player, order)
                    except Illegal as why:
                        assert with_ids(plan, refusals.worded(why))
            if turn:
                self.act(player, Ready())
        if not turn:
            self.organise(StartBattle())
        elif board.turn == turn:
            waits = any(force.shots for force in battle.forces.values()) or board.settings.advance == "referee"
            assert not awaited or waits, "All are ready, and the turn is stuck"
            self.organise(OpenTurn())
        assert self.battle.board.turn == turn + 1, "More or less than one turn has opened"


class Table(_Game):
    """`retell` may change a text before it is read, which is how a lie is planted."""

    def __init__(self, plan, retell=str):
        campaign = Campaign(NAME, 1, 1, [HOST] if plan.refereed else [], organiser=None if plan.refereed else HOST)
        campaign.prices = "stated"  # the soak's random ships are seldom legal
        self.ledger, self.retell, self.truth, self.known = Ledger(documents_of(campaign)), retell, Truth(), {}
        self.script, self.reports, self.clauses = [], [], Counter()
        super().__init__(plan, WorkingCopy(_Witnessed(self)))

    def _heard(self, text):
        return with_ids(self.plan, self.retell(text))

    def reply(self, order, receipt):
        side, text = self.world.campaign.side_of(self.world.caller.user_id).id, receipts.reply(order, receipt).text
        if not self.battle.board.turn:
            self._heard(text)
            return
        self.truth.battle = self.battle
        reading = Reading(self.truth, side, self.known[side], is_opening=False)
        with quoting(f"The reply to {order!r}", text):
            self.clauses.update(soak_replies.LINES.read(reading, self._heard(text)))
            if isinstance(receipt, Scanned) and receipt.report:  # below what was done, it reads as a report does
                self.clauses.update(["scan_reply", *reading.read(self._heard(text).partition("\n\n")[2])])

    def take(self, event):
        sent = len(self.copy.changes.messages)
        super().take(event)
        messages = [json.loads(owed.body) for owed in self.copy.changes.messages[sent:]]
        self.truth.battle = self.world.battles.get(1)
        for message in messages if self.truth.battle else ():
            self._heard("\n".join([message["title"], message["text"], *message["text_files"].values()]))
        match event:
            case Report():
                [message] = messages
                self._read(event, message)
            case Digest() if messages:
                reading = soak_digests.DigestReading(self.truth, self.known_at_close, is_opening=event.scan is None)
                with quoting("A digest", messages[0]["text"]):
                    self.clauses.update(soak_digests.LINES.read(reading, self._heard(messages[0]["text"])))
            case BattleNotice(kind="opened"):
                self.clauses.update(soak_replies.check_forecasts(self.truth))
            case BattleNotice(kind="undone"):
                self.truth.forecasts = {}
                self.known = {side: force.contacts for side, force in self.battle.forces.items()}
            case BattleNotice(kind="ended"):
                for message in messages:
                    self._read_result(message["text"])
            case Reminder(is_last=True):
                for owed, message in zip(self.copy.changes.messages[sent:], messages, strict=True):
                    reading = Reading(self.truth, owed.audience.removeprefix("side:"), {}, is_opening=False)
                    self.clauses.update(soak_replies.LINES.read(reading, self._heard(message["text"])))

    def _read(self, event, message):
        side, is_opening = event.picture.side, event.occasion == "opening"
        texts = [message["text"], *message["text_files"].values()]  # a long fight's file has the whole of it
        readings = [Reading(self.truth, side, self.known[side], is_opening=is_opening) for _ in texts]
        text = "".join(texts)
        with quoting(f"{side}, turn {self.truth.turn}, {event.occasion}", text):
            for reading, part in zip(readings, texts, strict=True):
                self.clauses.update(reading.read(self._heard(part)))
            if readings[1:]:
                soak_fights.check_shortened(*readings)
            if is_opening:
                soak_fights.check_whole(readings[-1])
        self.known[side] = self.battle.forces[side].contacts
        self.reports.append((side, event.occasion, text))

    def _read_result(self, posted):
        winners, how = self.truth.result()
        with quoting(f"The truth is {winners} {how}, {self.truth.scores()}. The result", posted):
            self.clauses.update(soak_results.read(self.truth, self._heard(posted).splitlines()[1]))
        self.verdict, self.ending = posted, how if len(winners) == 1 else "in a draw"

    def set_up(self):
        for side, name in self.plan.names.items():
            self.organise(AddSide(side=side))
            if name != side:
                self.organise(RenameSide(side=side, name=name))
        self.organise(CreateBattle(name=NAME, scenario=read_scenario(self.plan.scenario)))
        for side, name in self.plan.names.items():
            self.organise(JoinSide(side=name, player=self.players[side]))
            if side not in self.plan.typed:
                self.organise(SetComputer(side=name, level=self.plan.levels[side]))

    def turn(self):
        self.play_turn()

    def restart(self):
        self._carry_on_from(self.ledger)

    def restore(self):
        documents, history = self.ledger.documents, self.ledger.history()
        parts = archive.write(archive.Archive(documents.campaign, documents.reserves, history))
        _, documents, past = restoring.unpack([("campaign.zip", part) for part in parts])
        assert (past.turns, past.rolls) == (history.turns, history.rolls), "A restore changed the history"
        self._carry_on_from(Ledger(documents, past), ReportAgain())

    def _carry_on_from(self, ledger, first=None):
        """The next turn is played on a copy that is loaded afresh, and must go as it does on the old."""
        old, self.world.recorder = _Game(self.plan, self.copy), Recording(self.ledger)
        old.play_turn()
        self.ledger = ledger
        self.copy = WorkingCopy(_Witnessed(self))
        if first:
            self.act(0, first)
            self.ledger.commit(self.copy)
        self.play_turn()
        assert self.copy.changes.messages == old.copy.changes.messages, "The messages differ after a reload"
        assert self.copy.as_documents() == old.copy.as_documents(), "The state differs after a reload"

    def undo(self):
        """A turn that is undone and opened again must be reported as it was."""
        turn, sides = self.battle.board.turn, len(self.plan.levels)
        openings = [report for report in self.reports if report[1] == "opening"][-sides:]
        self.organise(UndoTurn())
        self.truth.conceded &= set(self.battle.board.conceded)
        self.ledger.commit(self.copy)
        self.turn()
        again = [report for report in self.reports if report[1] == "opening"][-sides:]
        assert again == openings, f"Turn {turn} differs after an undo:\n{openings}\n{again}"

    def concede(self, rng):
        side = rng.choice(sorted(self.truth.standing()))
        self.truth.conceded.add(side)
        self.act(self.players[side], Concede())

    def destroy(self, rng):
        """As a referee who settles fire would."""
        ship = rng.choice([ship for ship in self.battle.ships if not ship.destroyed])
        self.act(HOST, DestroyShip(ship=f"{self.plan.names[ship.side]}/{ship.name}"))

    def replay(self):
        first, *others = reveal.write(self.copy.recording.past(self.battle))
        verdict = verify(first, self.battle.board.seed_hash, others)
        assert not verdict.faults, f"The record does not verify: {verdict.faults}"
        assert verdict.actions, "The record was not replayed"
        self.replayed = verdict.actions

    def _step(self, rng, steps, often):
        step = next((step for step in steps if rng.random() < often * _CHANCES[step]), "turn")
        if step == "destroy" and not any(force.shots for force in self.battle.forces.values()):
            step = "turn"
        if step == "undo" and not self.plan.refereed and self.battle.board.turn == 1:  # the start cannot be undone
            step = "turn"
        self.ledger.commit(self.copy)
        self.script.append(step)
        getattr(self, step)(*([rng] if step in ("concede", "destroy") else []))

    def play(self, steps=tuple(_CHANCES), often=1):
        rng = random.Random(f"steps {self.plan.seed}")
        steps = [step for step in steps if step != "concede" or not self.plan.is_large]
        with (
            patch("bot.rules.dice.fresh_seed", lambda: self.plan.dice_seed),
            # A turn that is played twice must give the same messages, and one proposal stands at a time.
            patch("bot.engine.campaign.consent._new_number", lambda: 1),
        ):
            self.set_up()
            self.turn()
            while not self.battle.board.decided:
                assert not self.truth.result(), "The battle should be decided"
                self._step(rng, steps, often)
        assert self.truth.result(), "The battle should not be decided"
        if self.plan.refereed:
            self.organise(EndBattle())
        assert self.battle.board.status == "ended", "The battle has not ended itself"
        self.replay()
        return self
