"""Replies to /ship."""

from collections.abc import Sequence

from bot.basics.text import esc, name_list
from bot.engine.battle.referee.damage import Ruled
from bot.engine.battle.referee.objectives import is_about
from bot.engine.battle.table import picture_of
from bot.engine.campaign.lookup import Located
from bot.model.campaign import Campaign
from bot.model.fight import OwnFate
from bot.model.ship import Ship
from bot.model.values import NameOf
from bot.picture.fleet import Fleet
from bot.render.message import Message, lines
from bot.render.player import notes, ships, shipyard
from bot.render.player.sheets import wear
from bot.render.terms import condition_of, full_name


def card(located: Located, campaign: Campaign, lead: str | None = None) -> Message:
    ship, battle = located
    shown = ships.card(campaign.name_of(ship.side), ship, picture_of(battle, ship.side) if battle else None)
    idle = battle is None and not ship.destroyed
    arm = "" if ship.design.hull else " For rolled combat, `/ship arm` it first."
    step = f"\nIt is in the reserve. `/ship place` puts it in a battle.{arm}"
    if campaign.at_war and battle is None:
        shown.title, step = esc(campaign.name_of(ship.side)), "\n`/referee view` shows where each force is."
    shown.text = lines(lead, shown.text, step if idle else None)
    shown.secret = True
    return shown


def all_fleets(fleets: Sequence[Fleet], budget: int | None) -> Message:
    text = []
    for fleet in fleets:
        listed = lines(ships.roll_call(fleet), shipyard.funds(fleet, budget))
        text += ["", f"### {esc(fleet.side_name)}", listed or "No ships."]
    return Message(lines(text) or "There are no sides yet. `/side add` makes one.", "Every ship", secret=True)


def damaged(ruled: Ruled, name_of: NameOf) -> Message:
    ship, before, now = ruled.ship, ruled.was.condition, ruled.ship.condition
    lost = [id_ for id_, state in now.systems.items() if state != before.systems.get(id_)]
    back = [f"hull_lost:{before.hull_lost}"]
    if now.armour_lost != before.armour_lost:
        back.append(f"armour_lost:{'/'.join(map(str, before.armour_lost or [0]))}")
    if lost:
        back.append(f"systems:{'; '.join(lost)}")
    state = "destroyed" if ship.destroyed else f"{ship.flight.craft} craft" if ship.flight else wear(ship)
    return Message(
        lines(
            f"**{full_name(ship, name_of)}**: {state}.",
            notes.worded([note for note in ruled.notes if not isinstance(note, OwnFate)]),
            None
            if ship.flight or _is_beyond_repair(ruled)
            else f"`/ship repair` with `{' '.join(back)}` takes that back.",
        )
    )


def destroyed(ruled: Ruled, name_of: NameOf, *, opened_turn: bool) -> Message:
    ship, witnesses = ruled.ship, ruled.witnesses
    seen = f"{name_list(witnesses)} saw it die." if witnesses else "No enemy saw it die."
    first = "Every other side was ready, so the next turn is open. `/turn undo` and then " if opened_turn else ""
    way_back = "" if _is_beyond_repair(ruled) else f" {first}`/ship repair` takes that back."
    return Message(f"**{full_name(ship, name_of)}** is destroyed. {seen}{way_back}")


def _is_beyond_repair(ruled: Ruled) -> bool:
    """Whether the ruling has moved a war's battle on. Such a battle has no undo of its own."""
    board = ruled.battle.board if ruled.battle else None
    return bool(board and board.system and (board.status == "ended" or board.turn > ruled.turn))


def state(ship: Ship, name_of: NameOf) -> Message:
    text = f"**{full_name(ship, name_of)}**: {_damage(ship)}."
    if ship.condition.rows_lost == ship.design.hull_rows and not ship.destroyed:
        text += "\nIt has no hull left, but stays in play until you `/ship destroy` it."
    return Message(text)


def repaired(ruled: Ruled, name_of: NameOf) -> Message:
    """With the damage that it had, so that a repair made by mistake can be entered again."""
    ship, was = ruled.ship, ruled.was
    message, before = state(ship, name_of), _damage(was)
    if before != _damage(ship) and not was.destroyed:
        message.text += f"\nBefore: {before}."
    return message


def _damage(ship: Ship) -> str:
    if not (worn := wear(ship)):
        return condition_of(ship)
    return worn + (f" ({name_list(ship.disabled, 100)})" if ship.disabled else "")


def remove_for_good(located: Located, name_of: NameOf, *, can_undo: bool) -> str:
    ship, battle = located
    way_back = "Only `/turn undo` can bring it back." if can_undo else "This cannot be undone."
    text = f"Remove **{full_name(ship, name_of)}** from the campaign, with its design? {way_back}"
    if battle is None:
        return text
    named = " An objective names it." if any(is_about(one, ship) for one in battle.board.objectives) else ""
    return f"{text}{named} `to_reserve:True` only takes it out of its battle."


def removed(located: Located, name_of: NameOf, to_reserve: bool) -> Message:
    ship, battle = located
    fate = "back in the reserve" if to_reserve else "removed from the campaign"
    seen = " An enemy that held it loses it like any other contact." if battle and battle.board.turn else ""
    return Message(f"**{full_name(ship, name_of)}** is {fate}.{seen}")
