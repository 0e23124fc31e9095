"""One whole war on the working copy, with no Discord, played a move at a time by people who do as they please."""

import random
from collections import Counter
from functools import partial
from unittest.mock import patch

from bot.computer import orders_for
from bot.computer.war import mark_of, plan
from bot.engine.campaign.events import Exported, WarEnded
from bot.engine.campaign.war.clocks import wake_at
from bot.formats.war_verify import verify_war
from bot.model.actions import campaigns
from bot.model.campaign import Campaign, Game, Seat
from bot.model.fleet_orders import BuyShips
from bot.model.orders import Concede, Order, Ready
from bot.model.war import actions
from bot.render.referee import answers
from bot.rules.war.routes import is_open_to
from bot.service import restoring
from bot.service.working_copy import WorkingCopy, documents_of
from tests.support.ledger import Ledger
from tests.support.soak_acting import HOST, Acting
from tests.support.soak_war_lobby import IN_THE_LOBBY
from tests.support.soak_war_plans import purchase, whim
from tests.support.soak_war_replies import is_read
from tests.support.soak_war_truth import Moment
from tests.support.soak_war_witness import Witness, Witnessed

NAME = "The Soak War"
RESTART = "restart"  # It stands in the script, as it is no action.
# How many times each is expected in a turn of the war. All but the first two need a referee, and the last ends it.
_RATES = {"restart": 0.25, "restore": 0.05, "undo": 0.12, "give": 0.05, "place": 0.05, "call": 0.03, "stop": 0.005}
_FOR_REFEREES = "undo", "give", "place", "call"
_MOST_MOVES = 300  # in one turn, after which the war is stuck
LAG = 0.25  # seconds, as no real clock stands on a whole one
_DAWN = 1_800_000_000 + LAG


def _is_for_a_battle(action):
    return isinstance(action, Order) and not is_read(action)


class WarTable(Acting):
    """`script` has all that was done, and by whom, so that it can be done again on a server."""

    def __init__(self, plan, retell=str):
        self.plan, self.rng, self.witness = plan, random.Random(f"war steps {plan.seed}"), Witness(plan, retell)
        self.script, self.events, self.record, self.archive = [], Counter(), [], []
        self.woken = set()  # people, each with a turn in which they would have been silent
        self.answered = None  # the reply to the last order in a battle
        campaign = Campaign(NAME, 1, 1, [HOST] if plan.kind == "refereed" else [])
        campaign.organiser = HOST if plan.kind == "club" else None
        campaign.game = Game("war", min(plan.people), _DAWN) if plan.kind == "game" else None
        self._open(Ledger(documents_of(campaign)), _DAWN)

    @property
    def truth(self):
        return self.witness.truth

    @property
    def board(self):
        return self.world.war.board

    def _open(self, ledger, now):
        self.ledger = ledger
        self.copy = WorkingCopy(Witnessed(self))
        self.world.now = now

    def _commit(self):
        """A battle that has ended is dropped from memory, or each commit would write it again."""
        self.ledger.commit(self.copy)
        world = self.world
        world.battles = {number: one for number, one in world.battles.items() if one.board.status != "ended"}

    def take(self, event):
        sent = len(self.copy.changes.messages)
        super().take(event)
        owed = self.copy.changes.messages[sent:]
        self.witness.hear(self.world, event, owed)
        if isinstance(event, WarEnded):
            self.record = list(dict.fromkeys(one.file for one in owed if one.file and b"war-record" in one.body))
        if isinstance(event, Exported):
            self.archive = [one.file for one in owed if one.file]

    def act(self, user_id, action):
        self.script.append((user_id, action))
        if self.truth and (side := self.world.campaign.side_of(user_id)):
            self.truth.note_presence(
                side.id, is_buying=isinstance(action, BuyShips) and not self._picture(user_id).ships
            )
        if isinstance(action, IN_THE_LOBBY):
            self.witness.lobby.note(user_id, action, self.world.now)
        elif _is_for_a_battle(action):
            self.witness.commanded.note_order(self.world, user_id)
        before = (Moment(self.world), self.truth.turn) if self.truth and is_read(action) else (None, 0)
        receipt = super().act(user_id, action)
        if isinstance(receipt, Exported):
            self.archive = [message.file for message in self.copy.files_of(receipt) if message.file]
        elif user_id:
            reply = answers.reply(self.world, action, receipt)
            if is_read(action):
                self.witness.read_reply(self.world, *before, user_id, action, reply.text)
            elif isinstance(action, IN_THE_LOBBY):
                self.witness.read_in_the_lobby(self.world, reply.text)
            elif _is_for_a_battle(action):  # The bot words its reply only now.
                assert reply.text == self.answered, f"The reply was read as:\n{self.answered}\nIt is now:\n{reply.text}"

    def answer(self, action, receipt):
        """An order in a battle is read at once, because what follows from it may close the turn or end the battle."""
        super().answer(action, receipt)
        if _is_for_a_battle(action):
            self.answered = answers.reply(self.world, action, receipt).text
            self.witness.read_in_battle(action, self.answered)

    def set_up(self):
        people, terms = list(self.plan.people), self.plan.terms
        if self.plan.kind == "game":
            self.act(people[0], actions.PostWar(terms=terms))
            for person in people[1:]:
                self.act(person, actions.JoinWar())
                if (self.plan.seed + person) % 3 == 0:  # Some think better of it, and then come back.
                    self.act(person, actions.LeaveWar())
                    self.act(person, actions.JoinWar())
            self.act(people[0], actions.StartWar())
        else:
            for side, name in self.plan.names.items():
                self.organise(campaigns.AddSide(side=side))
                if name != side:
                    self.organise(campaigns.RenameSide(side=side, name=name))
            names = list(self.plan.names.values())
            for name, person in zip(names, people, strict=False):
                self.organise(campaigns.JoinSide(side=name, player=person))
            for name in names[len(people) :]:
                self.organise(campaigns.SetComputer(side=name, level="captain"))
            self.organise(actions.OpenWar(terms=terms))
        for person in (one for one in people if self.plan.people[one].style == "holiday"):
            self.act(person, campaigns.SetComputer(side=self.world.campaign.side_of(person).name, level="captain"))

    def _picture(self, person):
        return self.world.war_picture(Seat(self.world.campaign.side_of(person).id, person))

    def give_orders(self, person):
        rng, habits, picture = self.rng, self.plan.people[person], partial(self._picture, person)
        if not self.board.turn:
            self._buy_a_fleet(person)
        elif habits.style == "plan":
            self.act(person, actions.FollowPlan(mark=mark_of(plan(picture()))))
        else:
            for _ in range(rng.randint(0, 6)):
                if order := whim(rng, picture()):
                    self.act(person, order)
        if habits.commands and picture().forces and rng.random() < 0.5:
            self.act(person, actions.SetForce(force=rng.choice(picture().forces).name, command=True))
        if rng.random() < 0.9:  # Otherwise they come back to it, so that things happen in the middle of their turn.
            self.act(person, actions.ReadyForWar())

    def _buy_a_fleet(self, person):
        for order in plan(self._picture(person)) if self.plan.people[person].style == "plan" else ():
            self.act(person, order)
        while not (picture := self._picture(person)).ships or self.rng.random() < 0.8:
            if (order := purchase(self.rng, picture)) is None:
                break
            self.act(person, order)

    def command(self, person, entry):
        """Plays one turn of a battle. On a server the commander only presses buttons."""
        side, battle, chance = (
            self.world.campaign.side_of(person).id,
            self.world.battle(entry.number),
            self.rng.random(),
        )
        self.events["turns of commanded battles"] += 1
        if chance < 0.05:
            self.act(person, actions.HandOver())
        elif chance < 0.08 and not battle.forces[side].has_yielded:
            self.act(person, Concede())
        elif chance < 0.13 and self.board.due_at:
            self.ring()
        else:
            fleet = self.world.fleet(Seat(side))
            for order in () if self.plan.is_served else orders_for(fleet, fleet.picture(entry.name), "captain"):
                self.act(person, order)
            self.act(person, Ready(fire=self.plan.is_served))

    def ring(self):
        self.world.now = wake_at(self.world.war) + LAG
        self.act(0, actions.RingWar())

    def _moves(self, person):
        """What the person could do next."""
        side, board = self.world.campaign.side_of(person), self.board
        for entry in self.world.campaign.meetings:
            if (
                person in entry.commanders.get(side.id, ())
                and side.id in self.world.battle(entry.number).board.not_ready
            ):
                yield partial(self.command, person, entry)
        if board.takes_orders and not side.computer and side.id not in board.ready:
            yield partial(self.give_orders, person)

    def move(self):
        """Someone plays or, if no one will, time passes."""
        turn, people = self.board.turn, self.plan.people
        awake = [one for one in people if turn not in people[one].silent or (one, turn) in self.woken]
        if moves := [move for person in awake for move in self._moves(person)]:
            self.rng.choice(moves)()
            return
        is_waiting = self.board.not_ready or self.board.running or set(self.board.ready) <= set(self.board.computers)
        assert is_waiting, f"All are ready, and the war is stuck on turn {turn}"
        if self.board.due_at:
            self.ring()
        elif self.world.campaign.referees and self.rng.random() < 0.7:
            self.call()
        else:
            asleep = [one for one in people if one not in awake and any(self._moves(one))]
            assert asleep or self.world.campaign.referees, f"The war is stuck on turn {turn}, with no one to wait for"
            self.woken |= {(person, turn) for person in asleep[:1]}

    def restart(self):
        self._commit()
        self.script.append((0, RESTART))
        self._open(self.ledger, self.world.now)

    def restore(self):
        """The host restores the export, and so is its referee from then on."""
        campaign = self.world.campaign
        if not campaign.referees and campaign.people_sides < 2:
            return
        self._commit()
        self.organise(campaigns.ExportCampaign(), self._proposer())
        self._commit()
        _, documents, past = restoring.unpack([("campaign.zip", part) for part in self.archive])
        history = self.ledger.history()
        assert (past.turns, past.rolls) == (history.turns, history.rolls), "A restore changed the history"
        self._open(Ledger(documents, past), self.world.now)
        self.act(HOST, campaigns.Restore(name=NAME, guild_id=1, present=list(self.plan.people)))
        self.act(0, campaigns.ReportAgain())

    def _proposer(self):
        return HOST if self.world.campaign.referees else min(self.plan.people)

    def undo(self):
        if self.board.turn:
            self._commit()
            self.act(HOST, actions.UndoWarTurn())
            self._commit()

    def give(self):
        if self.board.turn:
            system = self.rng.choice([name for name, one in self.board.systems.items() if not one.home])
            self.act(HOST, actions.GiveSystem(system=system, side=self.rng.choice([None, *self.plan.names.values()])))

    def place(self):
        board, side = self.board, self.rng.choice(self.board.sides)
        forces = [one for one in self.world.war_picture(Seat(side)).forces if one.system not in board.running]
        systems = [name for name, one in board.systems.items() if is_open_to(one, side) and name not in board.running]
        if forces:
            force, system = self.rng.choice(forces).name, self.rng.choice(systems)
            self.act(HOST, actions.PlaceForce(side=self.plan.names[side], force=force, system=system))

    def call(self):
        self.act(HOST, actions.CallWarTurn())

    def stop(self):
        self.truth.is_called_off = True
        self.organise(actions.EndWar(), self._proposer())

    def _interrupt(self, often):
        moves_in_a_turn = len(self.plan.people) + 1
        for name, rate in _RATES.items():
            is_allowed = name not in _FOR_REFEREES or self.world.campaign.referees
            if is_allowed and self.rng.random() < often.get(name, 1) * rate / moves_in_a_turn:
                done = len(self.script)
                getattr(self, name)()
                self.events[f"interruptions: {name}"] += len(self.script) > done
                return True
        return False

    def replay(self):
        self.verdict = verdict = verify_war(self.record, self.truth.published)
        assert not verdict.faults, f"The record does not verify: {verdict.faults}"
        assert verdict.actions is not None, "The record was not replayed"

    def play(self, **often):
        """`often` multiplies the rates of interruptions, by name."""
        with (
            patch("bot.rules.dice.fresh_seed", lambda: self.plan.dice_seed),
            patch("bot.render.referee.war.ending.draw_war", lambda frames: b"GIF"),  # It costs as much as the war.
        ):
            self.set_up()
            turn = moves = 0
            while self.world.campaign.at_war:
                turn, moves = self.board.turn, moves + 1 if turn == self.board.turn else 0
                assert moves < _MOST_MOVES, f"The war is stuck on turn {turn}"
                if not self._interrupt(often):
                    self.move()
        self.replay()
        return self
