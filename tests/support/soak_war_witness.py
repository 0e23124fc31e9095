"""Reads each message of a war of the soak as it is written, against the truth at that moment."""

import json
from collections import Counter

from bot.engine.campaign.events import WarDigest, WarEnded
from bot.model.war import actions
from bot.model.war.events import LobbyNotice, Relieved, WarNotice, WarReminder
from bot.picture.war.news import BattleOver, WarReport
from bot.render.player.war import reports
from bot.service.recording import Recording
from tests.support.soak_reading import quoting, with_ids
from tests.support.soak_war_battle_replies import BATTLE_REPLIES
from tests.support.soak_war_commanded import Commanded
from tests.support.soak_war_digests import DIGESTS, digest_due
from tests.support.soak_war_history import HISTORY, HistoryReading
from tests.support.soak_war_lobby import LOBBY, NOTICE_DUE, Lobby
from tests.support.soak_war_news import NEWS, ending_due, news_due
from tests.support.soak_war_reading import WarReading
from tests.support.soak_war_replies import REPLIES, ReplyReading, reply_due
from tests.support.soak_war_reports import REPORTS, battle_due, state_due, turn_due
from tests.support.soak_war_truth import Moment, WarTruth

SENTENCES = [*dict.fromkeys([*REPLIES.names, *DIGESTS.names, *LOBBY.names]), *HISTORY.names, *BATTLE_REPLIES.names]


class Witnessed(Recording):
    """Shows the truth each thing that happens to the war, before anyone is told of it."""

    def __init__(self, table):
        super().__init__(table.ledger)
        self.table = table

    def keep_war(self, state):
        super().keep_war(state)
        self.table.witness.truth.note_closing(self.table.world)

    def keep_turn(self, battle):
        super().keep_turn(battle)
        self.table.witness.truth.note_battle(battle)
        self.table.witness.commanded.note_closing(self.table.world, battle)

    def keep_entry(self, number, entry):
        super().keep_entry(number, entry)
        world, truth = self.table.world, self.table.witness.truth
        match entry.action:
            case actions.CloseWarTurn():
                truth.note_opening(world)
            case actions.SettleBattle(number=battle):
                truth.note_settled(world, battle)
            case actions.UndoWarTurn():
                truth.note_undo(world)
            case actions.GiveSystem(system=system, side=side):
                truth.rulings += 1
                truth.note_gift(system, side and world.campaign.side(side).id)
            case actions.PlaceForce():
                truth.rulings += 1


class Witness:
    """`retell` may change a text before it is read, which is how a lie is planted."""

    def __init__(self, plan, retell):
        self.plan, self.retell, self.truth = plan, retell, None
        self.sentences, self.texts = Counter(), []
        self.lobby, self.commanded = Lobby(), Commanded(self.sentences)

    def _read(self, reading, checks, text, due=(), side=None):
        reading.side, reading.due = side, reading.due | set(due)
        with quoting(f"Told to {side or 'everyone'} on turn {self.truth.turn}", text):
            self.sentences.update(reading.read(checks, with_ids(self.plan, self.retell(text))))

    def hear(self, world, event, owed):
        """`owed` are the messages that the event has caused."""
        if isinstance(event, WarNotice) and event.kind == "started":
            self.truth = WarTruth(world)
        for one in owed if isinstance(event, LobbyNotice) else ():
            self.read_in_the_lobby(world, json.loads(one.body)["text"], NOTICE_DUE)
        if not isinstance(event, WarNotice | WarReport | BattleOver | WarReminder | Relieved | WarEnded | WarDigest):
            return
        messages = {one.body: json.loads(one.body) for one in owed}
        for one in owed:
            message = messages[one.body]
            self.texts += [(one.audience, text) for text in (message["text"], *message["text_files"].values())]
        truth, texts = self.truth, [message["text"] for message in messages.values()]
        reading = WarReading(truth, world, Moment(world))
        match event:
            case WarNotice(kind):
                due = news_due(truth) | {("score",)} if kind == "opened" else set()
                due |= {("seat", side) for side in truth.sides if kind == "started"}
                for text in texts:
                    self._read(reading, NEWS, text, due)
            case WarReport(picture):
                side = picture.side
                assert texts or not world.campaign.side_by_id(side).players, f"{side} is sent no report"
                # A side with no player is sent nothing, but its report is what a stand-in or a referee would see.
                [text] = texts or [reports.report(event).text]
                self._read(reading, REPORTS, text, self._report_due(event, reading.now), side)
            case BattleOver(picture, result):
                [fight] = [one for one in truth.fights if one.number == result.number]
                for text in texts:
                    due = battle_due(fight, picture.side) | state_due(reading.now, picture.side)
                    self._read(reading, REPORTS, text, due, picture.side)
            case WarReminder(side=side) | Relieved(side=side):
                for text in texts:
                    self._read(reading, REPORTS, text, side=side)
            case WarDigest():
                for text in texts:
                    self._read(reading, DIGESTS, text, digest_due(truth))
            case WarEnded():
                result, *others = messages.values()
                self._read(reading, NEWS, result["text"], ending_due(truth))
                self._read(HistoryReading(truth, world, reading.now), HISTORY, result["text_files"]["history.md"])
                for message in others:
                    self._read(reading, NEWS, message["text"], [] if message["filename"] else [("verdict",)])

    def read_reply(self, world, before, turn, person, order, text):
        reading = ReplyReading(self.truth, world, Moment(world), before, turn, person, order)
        side = (own := world.campaign.side_of(person)) and own.id
        text = text.replace("· you are aboard", f"· <@{person}> aboard")
        self._read(reading, REPLIES, text, reply_due(reading, side), side)

    def read_in_the_lobby(self, world, text, due=()):
        reading = WarReading(self.lobby, world, None)
        reading.due = set(due)
        with quoting("Told in the lobby", text):
            self.sentences.update(reading.read(LOBBY, self.retell(text)))

    def read_in_battle(self, order, text):
        with quoting(f"The reply to {order!r}", text):
            self.sentences.update(
                BATTLE_REPLIES.read(self.commanded.reading(order), with_ids(self.plan, self.retell(text)))
            )

    def _report_due(self, event, now):
        side = event.picture.side
        if not self.truth.turn:
            return state_due(now, side)
        news = {("ruling",)} if event.occasion == "ruling" else turn_due(self.truth, side)
        return {*news, *state_due(now, side), ("score",)}
