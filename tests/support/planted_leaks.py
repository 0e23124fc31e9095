"""One leak of each kind, to show that the tests of secrecy can fail."""

from dataclasses import replace
from functools import partial, wraps
from unittest.mock import patch

from bot.basics.errors import Illegal, Refusal
from bot.delivery import addressing
from bot.delivery.outbox import Outbox
from bot.engine.battle import turn
from bot.engine.battle.sensors.signature import false_contacts
from bot.engine.campaign import battles, computers, door
from bot.model.campaign import Campaign, Seat
from bot.model.events import Announcement
from bot.model.fight import Attacked, EnemyFate, Fired, Flew, Sortie
from bot.render.message import Message
from bot.render.player import standings
from bot.rules.dice import fresh_seed
from bot.service import jobs


def _battle(world):
    return world.battle(world.campaign.battles[0].number)


def _enemies(world):
    return [ship for ship in _battle(world).ships if ship.side != "Red"]


def _is_red(world):
    side = world.campaign.side_of(world.caller.user_id)
    return side is not None and side.name == "Red"


def _in_commands(monkeypatch, leak):
    """`leak(world, command, act)` runs in the place of each action's `act()`, with the truth at hand."""
    act, run = jobs.act, jobs.run

    @wraps(act)  # so that a job can still be pickled
    def leaking(job, *arguments):
        def steps(world, caller, action):
            rest = run(world, caller, action)
            first = leak(world, job.command, partial(next, rest)) if world.campaign.battles else next(rest)
            yield first
            yield from rest

        with patch.object(jobs, "run", steps):
            return act(job, *arguments)

    monkeypatch.setattr(jobs, "act", leaking)


def _in_answers(monkeypatch, leak):
    """`leak(world, command, answer)` returns what an action or a look gives in the place of its own answer."""
    reply, look = jobs._reply, jobs.look

    def leaked(world, command, answer):
        return leak(world, command, answer) if world.campaign.battles else answer

    def replying(copy, command, *arguments):
        return leaked(copy.world, command, reply(copy, command, *arguments))

    @wraps(look)
    def looking(job, view, *connection):
        return look(job, lambda world: leaked(world, job.command, view(world)), *connection)

    monkeypatch.setattr(jobs, "_reply", replying)
    monkeypatch.setattr(jobs, "look", looking)


def _in_replies(monkeypatch, name, words):
    def leak(world, command, reply):
        if command.name == name and _is_red(world) and isinstance(reply, Message):
            reply.text += words(world)
        return reply

    _in_answers(monkeypatch, leak)


def _in_suggestions(monkeypatch, leak):
    _in_answers(monkeypatch, lambda world, _command, found: leak(world, found) if isinstance(found, dict) else found)


def wrong_destination(monkeypatch):
    address = addressing.address

    def misaddress(*event):
        return [owed._replace(audience=owed.audience.replace("side:Blue", "public")) for owed in address(*event)]

    monkeypatch.setattr(addressing, "address", misaddress)


def confirmation(monkeypatch):
    _in_replies(monkeypatch, "/scan", lambda world: f" Scanned {len(_enemies(world))} targets.")


def error(monkeypatch):
    def leak(world, command, act):
        try:
            return act()
        except (Illegal, Refusal):
            if any(ship.name in command.options for ship in _enemies(world)):
                raise Refusal("That ship is not yours.") from None
            raise

    _in_commands(monkeypatch, leak)


def side_door(monkeypatch):
    _in_replies(monkeypatch, "/odds", lambda world: f" Against mass {_enemies(world)[0].design.mass}.")


def press_that_tells(monkeypatch, action):
    _in_replies(monkeypatch, f"button {action}", lambda world: f" {_enemies(world)[0].hull_left} boxes about.")


def side_effect(monkeypatch):
    def leak(world, command, act):
        if command.name == "/scan" and not _is_red(world):
            world.emit(Announcement("Something has changed.", "Red"))
        return act()

    _in_commands(monkeypatch, leak)


def numbering(monkeypatch):
    def leak(world, command, act):
        if command.name == "/battle start":
            _battle(world).tracks["Red"].labels_dealt = len(_enemies(world))
        return act()

    _in_commands(monkeypatch, leak)


def free_probe(monkeypatch):
    def leak(world, command, act):
        if command.name == "/scan":
            _battle(world).seed = fresh_seed()
        return act()

    _in_commands(monkeypatch, leak)


def hints(monkeypatch):
    _in_suggestions(
        monkeypatch, lambda world, found: dict(reversed(found.items())) if len(_enemies(world)) % 2 else found
    )


def frame(monkeypatch):
    def leak(world, command, reply):
        if command.name == "/map" and isinstance(reply, Message) and reply.scene:
            reply.scene.radius = max(abs(ship.x) for ship in _battle(world).ships)
        return reply

    _in_answers(monkeypatch, leak)


def being_seen(monkeypatch):
    def warning(world):
        battle = _battle(world)
        seen = [id_ for side in ("Blue", "Green") for id_ in battle.tracks[side].detections if id_.startswith("Red/")]
        return f" The enemy holds {len(seen)} of your ships."

    _in_replies(monkeypatch, "/contacts", warning)


def limit(monkeypatch):
    def leak(world, command, act):
        if command.name == "/launch" and len(_enemies(world)) > 5:
            raise Refusal("The table is full.")
        return act()

    _in_commands(monkeypatch, leak)


def rare_message(monkeypatch):
    def leak(world, command, act):
        reply, battle = act(), _battle(world)
        if command.name == "/turn next":
            afloat = {ship.id for ship in _enemies(world) if not ship.destroyed}
            gone = [label for label, id_ in battle.tracks["Red"].objects.items() if id_ not in afloat]
            for label in gone:
                world.emit(Announcement(f"{label} is no longer there.", "Red"))
        return reply

    _in_commands(monkeypatch, leak)


def history(monkeypatch):
    def leak(world, command, act):
        if command.name == "/turn undo":
            world.emit(Announcement(f"Restored: {[ship.name for ship in _enemies(world)]}", "Red"))
        return act()

    _in_commands(monkeypatch, leak)


def rate(monkeypatch):
    due = false_contacts.due_at_opening

    def leaking(battle, side, misreads, rolls):
        misread = any(roll.result == "false_contact" and roll.target.side for roll in rolls)
        return due(battle, side, misreads, rolls) or int(misread)

    monkeypatch.setattr(false_contacts, "due_at_opening", leaking)


def tell(monkeypatch):
    def giveaway(world):
        tracks = _battle(world).tracks["Red"]
        return " The signal is faint." * any(map(tracks.false_contact_of, tracks.objects.values()))

    _in_replies(monkeypatch, "/contacts", giveaway)


def wait(monkeypatch):
    def leak(world, command, act):
        board = _battle(world).board
        if command.name == "/ready" and len(_enemies(world)) % 2:
            board.ready = []
        return act()

    _in_commands(monkeypatch, leak)


def onlookers(monkeypatch):
    side_of = Campaign.side_of
    monkeypatch.setattr(Campaign, "side_of", lambda campaign, user: side_of(campaign, user) or campaign.sides[0])


def computer_that_peeks(monkeypatch):
    play_side = computers.play_side

    def peeking(world, battle, side, _level):
        is_wary = sum(ship.hull_left for ship in battle.ships if ship.side != "Red") % 2
        return play_side(world, battle, side, "captain" if is_wary else "drill")

    monkeypatch.setattr(computers, "play_side", peeking)


def computer_that_boasts(monkeypatch):
    def boast(world):
        return f" The computer has {sum(ship.hull_left for ship in _enemies(world))} hull boxes left."

    _in_replies(monkeypatch, "/contacts", boast)


def _at_the_close(monkeypatch, leak):
    """`leak(close, notes, rolls)` may change Red's notes, with the fight's rolls at hand."""
    close_turn = turn.close_turn

    def leaking(battle):
        close = close_turn(battle)
        if "Red" in close.notes:
            leak(close, close.notes["Red"], [roll for roll in close.rolls if roll.fight])
        return close

    monkeypatch.setattr(turn, "close_turn", leaking)


def _behind_labels(battle):
    ships, held = battle.by_id(), battle.tracks["Red"].objects if "Red" in battle.tracks else {}
    return {label: ships[id_] for label, id_ in held.items() if id_ in ships}


def true_damage(monkeypatch):
    def leak(_close, notes, rolls):
        shots = [roll for roll in rolls if roll.side == "Red" and roll.kind == "fire"]
        for note, roll in zip((note for note in notes if isinstance(note, Fired)), shots, strict=False):
            note.damage = roll.total

    _at_the_close(monkeypatch, leak)


def hidden_firer(monkeypatch):
    def leak(_close, notes, rolls):
        attacks = [r for r in rolls if r.kind in ("fire", "strike") and r.target and r.target.side == "Red"]
        for note, roll in zip((note for note in notes if isinstance(note, Attacked)), attacks, strict=False):
            note.by = note.by or roll.source.name

    _at_the_close(monkeypatch, leak)


def unseen_death(monkeypatch):
    def leak(close, notes, _rolls):
        contacts = close.battle.forces["Red"].contacts
        dead = [label for label, ship in _behind_labels(close.battle).items() if ship.destroyed]
        notes += [EnemyFate(contacts[label], "destroyed") for label in dead]

    _at_the_close(monkeypatch, leak)


def salvo_that_hit(monkeypatch):
    def leak(_close, notes, rolls):
        struck = {roll.source.id for roll in rolls if roll.kind == "strike"}
        for note in notes:
            if isinstance(note, Flew) and note.ship.id not in struck:
                note.weapon += " (wasted)"

    _at_the_close(monkeypatch, leak)


def fighters_look_closer(monkeypatch):
    def leak(close, notes, _rolls):
        for note in notes:
            if isinstance(note, Sortie) and (ship := _behind_labels(close.battle).get(note.about)):
                note.about += f" ({ship.hull_left} boxes)"

    _at_the_close(monkeypatch, leak)


def _thickly_armoured(world):
    return [label for label, ship in _behind_labels(_battle(world)).items() if sum(ship.armour_left) > 3]


def refusal_to_fire(monkeypatch):
    def leak(world, command, act):
        hopeless = _thickly_armoured(world)
        if command.name == "/fire" and _is_red(world) and any(label in command.options for label in hopeless):
            raise Refusal("Its armour is too thick.")
        return act()

    _in_commands(monkeypatch, leak)


def suggested_target(monkeypatch):
    def leak(world, found):
        return {label: text for label, text in found.items() if label not in _thickly_armoured(world)}

    _in_suggestions(monkeypatch, leak)


def true_odds(monkeypatch):
    def screens(world):
        return f" Against screens {[ship.shielding for ship in _behind_labels(_battle(world)).values()]}."

    _in_replies(monkeypatch, "/odds", screens)


def enemy_designs_suggested(monkeypatch):
    _in_suggestions(monkeypatch, lambda world, found: found | {name: name for name in world.reserve("Blue").designs})


def enemy_funds_shown(monkeypatch):
    def funds(world):
        return f" Blue has {world.fleet(Seat('Blue')).funds(world.campaign.budget)} points."

    _in_replies(monkeypatch, "button navy", funds)


def enemy_purchases_counted(monkeypatch):
    _in_replies(monkeypatch, "button buy", lambda world: f" {len(world.reserve('Blue').ships)} others were sold.")


def private_news(monkeypatch):
    everyone = addressing.everyone
    monkeypatch.setattr(addressing, "everyone", lambda campaign, _board=None: everyone(campaign))


def private_battle_counted(monkeypatch):
    """It shows only in the ids of a later battle's buttons."""
    new_number = battles._new_number

    def counting(campaign, action):
        campaign.battles_made += action.private
        return new_number(campaign, action)

    monkeypatch.setattr(battles, "_new_number", counting)


def private_name_known(monkeypatch):
    monkeypatch.setattr(Campaign, "battles_for", lambda campaign, _user_id: campaign.battles)


def private_result_in_standings(monkeypatch):
    table = standings.standings

    def with_every_battle(campaign):
        return table(replace(campaign, battles=[replace(entry, private=False) for entry in campaign.battles]))

    monkeypatch.setattr("cogs.standings.standings", with_every_battle)


def proposal_overheard(monkeypatch):
    of_a_proposal = addressing._of_a_proposal

    def to_every_side(event, campaign):
        heard_by = [side.id for side in campaign.sides] if event.kind == "declined" else event.sides
        return of_a_proposal(replace(event, sides=heard_by), campaign)

    monkeypatch.setattr(addressing, "_of_a_proposal", to_every_side)


def trial_that_tells(monkeypatch):
    try_out = door._try_out

    def telling(trial, *arguments):
        try:
            try_out(trial, *arguments)
        except Illegal:
            raise Refusal(f"That would not do, with {sum(s.hull_left for s in _enemies(trial))} boxes about.") from None

    monkeypatch.setattr(door, "_try_out", telling)


def reports_handed_to_the_enemy(monkeypatch):
    """Where DMs are closed and there is no referee, waiting reports come with a reply."""
    hand_over = Outbox.to_hand_over

    async def with_blues(outbox, campaign_id, audience, user_id, **options):
        own = await hand_over(outbox, campaign_id, audience, user_id, **options)
        return own | await hand_over(outbox, campaign_id, "side:Blue", user_id, **options)

    monkeypatch.setattr(Outbox, "to_hand_over", with_blues)
