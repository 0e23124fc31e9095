"""Replies to a referee's commands."""

from collections.abc import Sequence

from bot.engine.referee.battles import Doubts, Started, has_ships, unordered
from bot.engine.referee.lookup import Located
from bot.engine.referee.overrides import Override
from bot.engine.referee.scenarios import Difference
from bot.engine.referee.turns import Erased
from bot.engine.world import World, picture_of
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.campaign import Campaign, Seat
from bot.model.events import Note
from bot.model.fight import OwnFate
from bot.model.ship import Ship
from bot.model.spec import ShipSpec
from bot.picture.deployment import without_hulls
from bot.picture.fleet import Fleet
from bot.render.message import Message, lines
from bot.render.player import notes, ships, shipyard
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
            f"Organiser: <@{campaign.organiser}>" if campaign.organiser and not campaign.refereed else None,
            f"Public channel: <#{campaign.channel_id}>",
            f"`timezone`: {esc(campaign.timezone)}",
            f"`open_table`: {str(campaign.open_table).lower()}",
            f"`budget`: {campaign.budget or 'none'}",
            f"`income`: {campaign.income}" if campaign.budget else None,
            sides,
        ),
        esc(campaign.name),
    )


def founded(campaign: Campaign) -> Message:
    role = "You are its referee" if campaign.refereed else "It has no referee: you organise it and may play in it"
    return Message(
        f"{bold(campaign.name)} is created. {role}, and this is its public channel.\n"
        "Next: `/battle create name:Picket Line example:picket-line`, or attach your own `scenario`."
    )


def battle_created(world: World, battle: Battle, unchanged: bool, notes: Sequence[str]) -> Message:
    board = battle.board
    forces = [
        f"- {bold(force.side)}: {name_list(ship.name for ship in force.ships)}" for force in battle.forces.values()
    ]
    return Message(
        lines(
            f"{bold(board.name)} is set up, under the {board.rules} rules.",
            terms(board),
            forces,
            notes,
            "Ships that the campaign had already keep their own design and damage." if unchanged else None,
            next_step(world, battle),
        )
    )


def terms(board: Board) -> list[str]:
    return [
        *([f"`sides`: {name_list(board.entrants)}"] if board.entrants else []),
        *([f"`points`: {board.points} a side"] if board.points else []),
    ]


def next_step(world: World, battle: Battle | None = None) -> str:
    """Towards the start of this battle, or of the latest that is being set up."""
    campaign = world.campaign
    battle = battle or next((one for one in reversed(world.unfinished) if one.board.status == "setup"), None)
    sides = [side for side in campaign.sides if battle is None or battle.board.admits(side.name)]
    steps = [] if len(campaign.sides) > 1 else [f"`/side add` {'an enemy' if campaign.sides else 'each side'}"]
    if empty := [side.name for side in sides if not side.players and not side.computer]:
        steps.append(f"`/side join` a player to {name_list(empty)}")
    if battle is None:
        steps.append("the players type `/help`" if world.unfinished else "`/battle create`")
        return f"Next: {', then '.join(steps)}."
    absent = [side.name for side in sides if not has_ships(world, battle, side.name)]
    if absent or len(campaign.sides) < 2:
        reserves = (world.fleet(Seat(side)).reserve for side in absent if campaign.refereed)
        waiting = any(not ship.destroyed for reserve in reserves for ship in reserve.ships)
        own = "`/fleet deploy`" if waiting else "`/fleet import` and `/fleet deploy`"
        for_them = "`/ship place` their ships" if waiting else "`/ship add` ships with `x` and `y`"
        who = f"the players of {name_list(absent)}" if absent else "the players"
        steps.append(f"{who} {own}" + (f" (or you {for_them})" if campaign.refereed else ""))
    elif unordered(battle):
        steps.append("the players `/orders write` for each ship")
    else:
        several = sum(one.board.status == "setup" for one in world.unfinished) > 1
        steps.append(f"`/battle start` with the `battle` {bold(battle.board.name)}" if several else "`/battle start`")
    return f"Next: {', then '.join(steps)}."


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


def start_anyway(board: Board, doubts: Doubts) -> str:
    if not board.refereed:
        return (
            f"Start {bold(board.name)}? Deployment is secret, so ask {name_list(doubts.absent)} whether they are ready "
            "first. A side that has not deployed is left out, and cannot join later."
        )
    outside = listing([*map(full_name, doubts.astray)], 30)
    return lines(
        f"Start {bold(board.name)} all the same?",
        [
            f"- {bold(side)} has not deployed. After the start, only you can bring its ships in."
            for side in doubts.absent
        ],
        f"- Outside their side's zone, or in an enemy's: {outside}. `/ship place` moves a ship." if outside else None,
        [
            f"- {bold(side)} has deployed {points} points, and the limit is {board.points}."
            for side, points in doubts.over_points.items()
        ],
    )


def started(start: Started) -> Message:
    if not (board := start.battle.board).refereed:
        return Message(f"{bold(board.name)} has begun: {name_list(board.sides)}. Each side gets its report of turn 1.")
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


def all_fleets(fleets: Sequence[Fleet], budget: int | None) -> Message:
    text = [
        line
        for fleet in fleets
        for line in (
            "",
            f"### {esc(fleet.side)}",
            lines(ships.roll_call(fleet), shipyard.funds(fleet, budget)) or "No ships.",
        )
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
