"""Replies that lead a referee on: to the start, to the next turn, or back from an undo or an override."""

from collections.abc import Sequence

from bot.basics.text import bold, listing, name_list
from bot.engine.battle.referee.erasures import Erasures, OfAShip, OfTheBattle
from bot.engine.battle.referee.overrides import Override
from bot.engine.campaign.battles import has_ships, unordered
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.campaign import Seat, Side
from bot.model.ship import Ship
from bot.render.message import Message, lines
from bot.render.referee import notices, truth
from bot.render.terms import full_name

_ERASED: dict[OfAShip, str] = {
    "arrival": "its arrival",
    "removal": "its removal",
    "name": "its new name",
    "design": "the changes to its design",
    "position": "its new position, course or velocity",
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
_ERASED_OF_THE_BATTLE: dict[OfTheBattle, str] = {
    "settings": "The changes to the battle's settings",
    "zones": "The changes to its zones",
    "objectives": "The changes to its objectives",
    "overrides": "The overrides that you gave or withdrew",
    "adjustments": "The changes to your modifiers",
    "concessions": "This turn's concessions",
}


def next_step(world: World, battle: Battle | None = None) -> str:
    """Towards the start of this battle, or of the latest that is being set up."""
    campaign, has_referee = world.campaign, world.campaign.policy.has_referee
    if campaign.at_war:
        return "Next: `/war status`."
    drafts = [entry.number for entry in campaign.battles if entry.status == "setup"]
    battle = battle or (world.battle(drafts[-1]) if drafts else None)
    sides = [side for side in campaign.sides if battle is None or battle.board.admits(side.id)]
    steps = [] if len(campaign.sides) > 1 else [f"`/side add` {'an enemy' if campaign.sides else 'each side'}"]
    if empty := [side.name for side in sides if not side.players and not side.computer]:
        steps.append(f"`/side join` a player to {name_list(empty)}")
    if battle is None:
        is_playing = any(entry.status == "running" for entry in campaign.battles)
        steps.append("the players type `/help`" if is_playing else "`/battle create` or `/war open`")
        return f"Next: {', then '.join(steps)}."
    absent = [side for side in sides if not has_ships(battle, side.id)]
    people, computers = ([side for side in absent if bool(side.computer) == wanted] for wanted in (False, True))
    start = f"`/battle start` with the `battle` {bold(battle.board.name)}" if drafts[1:] else "`/battle start`"
    if computers and has_referee:
        steps.append(f"for {name_list(side.name for side in computers)}, {_by_the_referee(world, computers)}")
    if people or len(campaign.sides) < 2:
        who = f"the players of {name_list(side.name for side in people)}" if people else "the players"
        own = "`/fleet deploy`" if _have_reserves(world, people) else "`/fleet buy` and `/fleet deploy`"
        steps.append(
            f"{who} {own}" + (f" (or you {_by_the_referee(world, people)})" if has_referee else f", then {start}")
        )
    elif unordered(battle):
        steps.append("the players `/orders write` for each ship")
    else:
        steps.append(start)
    return f"Next: {', then '.join(steps)}."


def _have_reserves(world: World, sides: Sequence[Side]) -> bool:
    """As far as whoever sets the battle up may know."""
    reserves = [world.fleet(Seat(side.id)).reserve for side in sides if world.campaign.policy.has_referee]
    return bool(reserves) and all(any(not ship.destroyed for ship in reserve.ships) for reserve in reserves)


def _by_the_referee(world: World, sides: Sequence[Side]) -> str:
    return "`/ship place` their ships" if _have_reserves(world, sides) else "`/ship add` ships with `x` and `y`"


def erased(board: Board, found: Erasures) -> list[str]:
    def thing(ship: Ship, kind: OfAShip) -> str:
        return f"its move `{ship.orders.move or 'hold'}`" if kind == "move" else _ERASED[kind]

    return [f"- {_ERASED_OF_THE_BATTLE[kind]}" for kind in found.battle] + [
        f"- **{full_name(ship, board.name_of)}**: {listing([thing(ship, kind) for kind in kinds])}"
        for ship, kinds in found.ships
    ]


def next_turn(board: Board) -> str:
    if board.settings.advance == "ready":
        return "The next turn opens by itself when every side is ready."
    return "Next: `/turn next` when the sides are ready."


def turn_opened(battle: Battle, warnings: Sequence[str] = ()) -> Message:
    return Message(
        lines(
            f"{bold(battle.board.name)}: turn {battle.board.turn} is open. Each side gets its report, and you get "
            "the truth by DM.",
            [f"⚠️ {warning}" for warning in warnings],
            notices.decided(battle) if battle.board.decided else next_turn(battle.board),
        )
    )


def overridden(one: Override) -> Message:
    listed = one.waiting or one.grant.result == "nothing"
    undo = (
        "`/referee view` lists it, and `/referee withdraw` takes it back."
        if listed
        else "`/referee hide` takes it away."
    )
    return Message(f"Done, and logged: {truth.override(one)}. To the side it looks like any other result. {undo}")
