"""Replies to a referee's commands."""

from collections.abc import Sequence

from bot.engine.referee.battles import Started
from bot.engine.referee.lookup import Located
from bot.engine.referee.overrides import Override
from bot.engine.referee.scenarios import Difference
from bot.engine.referee.turns import Erased
from bot.engine.world import picture_of
from bot.model.battle import Battle
from bot.model.campaign import Campaign
from bot.model.events import Note
from bot.model.fight import OwnFate
from bot.model.ship import Ship
from bot.model.spec import ShipSpec
from bot.picture.deployment import without_hulls
from bot.picture.fleet import Fleet
from bot.render.message import Message, lines
from bot.render.player import notes, ships
from bot.render.player.sheets import wear
from bot.render.referee import notices, truth
from bot.render.terms import full_name
from bot.text import bold, counted, esc, listing, name_list

_ERASED: dict[Erased, str] = {
    "fire": "its fire",
    "launches": "its launches",
    "mission": "its mission",
    "withdrawal": "its withdrawal",
    "emissions": "its emissions",
    "scans": "its filed scans",
    "written": "its written orders",
    "datalink": "the change to its datalink",
    "damage": "the damage or repairs entered",
}


def people(ids: Sequence[int]) -> str:
    return listing([f"<@{id_}>" for id_ in ids], 40) or "no one"


def campaign_summary(campaign: Campaign) -> Message:
    sides = [
        f"{bold(side.name)}: {people(side.players)}, {f'in <#{side.channel_id}>' if side.channel_id else 'by DM'}"
        for side in campaign.sides
    ]
    return Message(
        lines(
            f"Referees: {people(campaign.referees)}",
            f"Public channel: <#{campaign.channel_id}>",
            f"`timezone`: {esc(campaign.timezone)}",
            f"`open_table`: {str(campaign.open_table).lower()}",
            sides,
        ),
        esc(campaign.name),
    )


def founded(campaign: Campaign) -> Message:
    return Message(
        f"{bold(campaign.name)} is created. You are its referee, and this is its public channel.\n"
        "Next: `/battle create name:Picket Line example:picket-line`, or attach your own `scenario`."
    )


def battle_created(campaign: Campaign, battle: Battle, unchanged: bool, notes: list[str]) -> Message:
    board = battle.board
    forces = [
        f"- {bold(force.side)}: {name_list(ship.name for ship in force.ships)}" for force in battle.forces.values()
    ]
    empty = [side.name for side in campaign.sides if not side.players]
    steps = [f"`/side join` a player to {name_list(empty)}"] if empty else []
    steps += [] if campaign.sides else ["`/side add` each side"]
    steps += [] if forces else ["`/ship add` with `x` and `y`, or the players `/fleet import` and `/fleet deploy`"]
    return Message(
        lines(
            f"{bold(board.name)} is set up, under the {board.rules} rules.",
            forces,
            "Ships that the campaign had already keep their own design and damage." if unchanged else None,
            notes,
            f"Next: {', then '.join([*steps, '`/battle start`'])}.",
        )
    )


def differences(found: Sequence[Difference]) -> list[str]:
    def shown(value: object) -> str:
        return esc("; ".join(value) if isinstance(value, list) else str("" if value is None else value)) or "none"

    def change(key: str, old: object, new: object) -> str:
        return f"`{ShipSpec.model_fields[key].alias or key}` {shown(old)} → {shown(new)}"

    return [
        f"- **{full_name(ship)}**: {', '.join(change(key, *pair) for key, pair in fields.items())}"
        for ship, fields in found
    ]


def erased(found: Sequence[tuple[Ship, list[Erased]]]) -> list[str]:
    def thing(ship: Ship, kind: Erased) -> str:
        return f"its move `{ship.orders.move or 'hold'}`" if kind == "move" else _ERASED[kind]

    return [f"- **{full_name(ship)}**: {listing([thing(ship, kind) for kind in kinds])}" for ship, kinds in found]


def started(start: Started) -> Message:
    warnings = [
        f"{bold(side)} has no player. Add one with `/side join`, or play it yourself in its channel."
        for side in start.unmanned
    ]
    if start.undetectable:
        warnings.append(
            f"No enemy could ever detect {listing([*map(full_name, start.undetectable)])}, even at the closest range, "
            "unless it gives itself away. `/referee explain` shows why."
        )
    warnings += [
        f"{bold(side)} has {counted(waiting, 'ship')} in reserve. `/ship place` brings one in."
        for side, waiting in start.in_reserve.items()
        if waiting
    ]
    if bare := [full_name(ship) for ship in without_hulls(start.battle.ships)]:
        armed = any(ship.design.hull for ship in start.battle.ships)
        warnings += [f"You settle fire, as there is no `hull` for {listing(bare)}. See `/ship arm`."] if armed else []
    alone = ["Only one side has ships on the table. Bring in an enemy with `/ship place`."]
    return turn_opened(start.battle, warnings if len(start.battle.board.sides) > 1 else alone)


def turn_opened(battle: Battle, warnings: Sequence[str] = ()) -> Message:
    return Message(
        lines(
            f"{bold(battle.board.name)}: turn {battle.board.turn} is open. Each side gets its report, and you get "
            "the truth by DM.",
            [f"⚠️ {warning}" for warning in warnings],
            notices.decided(battle) if battle.board.decided else "Next: `/turn next` when the sides are ready.",
        )
    )


def ship_card(located: Located, lead: str | None = None) -> Message:
    ship, battle = located
    card = ships.card(ship, picture_of(battle, ship.side) if battle else None)
    idle = battle is None and not ship.destroyed
    step = "`/ship place` puts it in a battle." + (
        "" if ship.design.hull else " For rolled combat, `/ship arm` it first."
    )
    card.text = lines(lead, card.text, f"\nIt is in the reserve. {step}" if idle else None)
    card.secret = True
    return card


def all_fleets(fleets: Sequence[Fleet]) -> Message:
    text = [
        line
        for fleet in fleets
        for line in ("", f"### {esc(fleet.side)}", lines(ships.roll_call(fleet)) or "No ships.")
    ]
    return Message(lines(text) or "There are no sides yet. `/side add` makes one.", "Every ship", secret=True)


def damaged(was: Ship, ship: Ship, news: Sequence[Note]) -> Message:
    before, now = was.condition, ship.condition
    lost = [id_ for id_, state in now.systems.items() if state != before.systems.get(id_)]
    back = [f"hull_lost:{before.hull_lost}"]
    back += (
        [f"armour_lost:{'/'.join(map(str, before.armour_lost or [0]))}"]
        if now.armour_lost != before.armour_lost
        else []
    )
    back += [f"systems:{'; '.join(lost)}"] if lost else []
    state = "destroyed" if ship.destroyed else f"{ship.flight.craft} craft" if ship.flight else wear(ship)
    return Message(
        lines(
            f"**{full_name(ship)}**: {state}.",
            notes.worded([note for note in news if not isinstance(note, OwnFate)]),
            None if ship.flight else f"`/ship repair` with `{' '.join(back)}` takes that back.",
        )
    )


def destroyed(ship: Ship, witnesses: Sequence[str], opened_turn: bool) -> Message:
    seen = f"{name_list(witnesses)} saw it die." if witnesses else "No enemy saw it die."
    first = "Every other side was ready, so the next turn is open. `/turn undo` and then " if opened_turn else ""
    return Message(f"**{full_name(ship)}** is destroyed. {seen} {first}`/ship repair` takes that back.")


def overridden(one: Override) -> Message:
    listed = one.waiting or one.grant.result == "nothing"
    undo = (
        "`/referee view` lists it, and `/referee withdraw` takes it back."
        if listed
        else "`/referee hide` takes it away."
    )
    return Message(f"Done, and logged: {truth.override(one)}. To the side it looks like any other result. {undo}")
