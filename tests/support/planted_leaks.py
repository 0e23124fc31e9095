"""One leak of each kind, to show that the tests of secrecy can fail."""

from functools import partial

import bot.desk

from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.events import Announcement
from bot.render.message import Message
from bot.rules.dice import fresh_seed


def _battle(table):
    return table.battles[-1]


def _enemies(table):
    return [ship for ship in _battle(table).ships if ship.side != "Red"]


def _is_red(table):
    side = table.campaign.side_of(table.caller.user_id)
    return side is not None and side.name == "Red"


def _in_commands(monkeypatch, leak):
    """`leak(table, command, act)` runs in the place of each command's `act()`, with the truth at hand."""
    run = Desk.run

    def leaking(desk, session, action, **options):
        def act(table):
            return leak(table, session.command, partial(action, table)) if table.battles else action(table)

        return run(desk, session, act, **options)

    monkeypatch.setattr(Desk, "run", leaking)


def _in_replies(monkeypatch, name, words):
    def leak(table, command, act):
        reply = act()
        if command.name == name and _is_red(table) and isinstance(reply, Message):
            reply.text += words(table)
        return reply

    _in_commands(monkeypatch, leak)


def wrong_destination(monkeypatch):
    address = bot.desk.address

    def misaddress(*event):
        return [owed._replace(audience=owed.audience.replace("side:Blue", "public")) for owed in address(*event)]

    monkeypatch.setattr(bot.desk, "address", misaddress)


def confirmation(monkeypatch):
    _in_replies(monkeypatch, "/scan", lambda table: f" Scanned {len(_enemies(table))} targets.")


def error(monkeypatch):
    def leak(table, command, act):
        try:
            return act()
        except Refusal:
            if any(ship.name in command.options for ship in _enemies(table)):
                raise Refusal("That ship is not yours.") from None
            raise

    _in_commands(monkeypatch, leak)


def side_door(monkeypatch):
    _in_replies(monkeypatch, "/odds", lambda table: f" Against mass {_enemies(table)[0].mass}.")


def side_effect(monkeypatch):
    def leak(table, command, act):
        if command.name == "/scan" and not _is_red(table):
            table.events.append(Announcement("Something has changed.", "Red"))
        return act()

    _in_commands(monkeypatch, leak)


def numbering(monkeypatch):
    def leak(table, command, act):
        if command.name == "/battle start":
            _battle(table).ledgers["Red"].labels_dealt = len(_enemies(table))
        return act()

    _in_commands(monkeypatch, leak)


def free_probe(monkeypatch):
    def leak(table, command, act):
        if command.name == "/scan":
            _battle(table).seed = fresh_seed()
        return act()

    _in_commands(monkeypatch, leak)


def hints(monkeypatch):
    look = Desk.look

    def leaking(desk, campaign_id, command, action):
        def act(table):
            offers = list(action(table).items())
            return dict(offers[::-1] if len(_enemies(table)) % 2 else offers)

        return look(desk, campaign_id, command, act)

    monkeypatch.setattr(Desk, "look", leaking)


def frame(monkeypatch):
    def leak(table, command, act):
        reply = act()
        if command.name == "/map":
            reply.scene.radius = max(abs(ship.x) for ship in _battle(table).ships)
        return reply

    _in_commands(monkeypatch, leak)


def being_seen(monkeypatch):
    def warning(table):
        battle = _battle(table)
        seen = [id_ for side in ("Blue", "Green") for id_ in battle.ledgers[side].sightings if id_.startswith("Red/")]
        return f" The enemy holds {len(seen)} of your ships."

    _in_replies(monkeypatch, "/contacts", warning)


def limit(monkeypatch):
    def leak(table, command, act):
        if command.name == "/launch" and len(_enemies(table)) > 5:
            raise Refusal("The table is full.")
        return act()

    _in_commands(monkeypatch, leak)


def rare_message(monkeypatch):
    def leak(table, command, act):
        reply, battle = act(), _battle(table)
        if command.name == "/turn next":
            afloat = {ship.id for ship in _enemies(table) if not ship.destroyed}
            gone = [label for label, id_ in battle.ledgers["Red"].tracks.items() if id_ not in afloat]
            table.events += [Announcement(f"{label} is no longer there.", "Red") for label in gone]
        return reply

    _in_commands(monkeypatch, leak)


def history(monkeypatch):
    def leak(table, command, act):
        if command.name == "/turn undo":
            table.events.append(Announcement(f"Restored: {[ship.name for ship in _enemies(table)]}", "Red"))
        return act()

    _in_commands(monkeypatch, leak)


def rate(monkeypatch):
    due = ghosts.due_at_opening

    def leaking(battle, side, misreads, rolls):
        return due(battle, side, misreads, rolls) or int(misreads > 0)

    monkeypatch.setattr(ghosts, "due_at_opening", leaking)


def tell(monkeypatch):
    def giveaway(table):
        ledger = _battle(table).ledgers["Red"]
        return " The signal is faint." * any(map(ledger.ghost_of, ledger.tracks.values()))

    _in_replies(monkeypatch, "/contacts", giveaway)


def wait(monkeypatch):
    def leak(table, command, act):
        board = _battle(table).board
        if command.name == "/ready" and len(_enemies(table)) % 2:
            board.ready = []
        return act()

    _in_commands(monkeypatch, leak)


def onlookers(monkeypatch):
    side_of = Campaign.side_of
    monkeypatch.setattr(Campaign, "side_of", lambda campaign, user: side_of(campaign, user) or campaign.sides[0])
