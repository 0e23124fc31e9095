"""News of a side's own ships, in words."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, grouped, name_list, number, point
from bot.model.events import CaptainNamed, MoveVoid, NetHit, Note, OrdersEnded, PoolShort, ShipsChanged, TargetLost
from bot.model.fight import FightNote
from bot.model.ship import Ship
from bot.render import refusals
from bot.render.player import fight
from bot.render.player.fight import Depth
from bot.render.player.priority import Line, Priority, texts
from bot.render.player.sheets import wear
from bot.render.terms import condition_of, goal
from bot.rules import autopilot

_CHANGES = {
    "damaged": "💥 {name} is hit: {state}.",
    "repaired": "🔧 {name} is repaired: {state}.",
    "corrected": "The referee has corrected the damage of {name}: {state}.",
    "revived": "The referee has brought {name} back: {state}.",
    "destroyed": "☠️ {name} is destroyed.",
    "removed": "The referee has taken {name} out of the battle.",
    "changed": "The referee has changed {name}: see `/fleet show`.",
    "placed": "The referee has placed {names} at {place}.",
}
_HAS_LAUNCHED = "A carrier uses no thrust as it launches."  # the refusal says how to call it off, which is too late
# A loss may be reported in its own turn or in the next, so these say neither "this turn" nor "next turn".
_SHARE_LOST = "The net of {name} has lost a ship, whose share ends with the turn of the loss."
_NET_HITS = {
    "member": _SHARE_LOST,
    "alternate": f"{_SHARE_LOST} It was the alternate: name another with `/datalink alternate`.",
    "taken_over": "{name} takes over the net as flagship. The net's pool is halved for the rest of the battle, and "
    "fell to {points} for the turn of the loss.",
    "collapsed": "The net has lost its flagship and has collapsed. Its locks last only the turn of the loss. After "
    "that its ships have their full pools, and cannot link again in this battle.",
}


def every_name(ships: Sequence[Ship]) -> str:
    """A list of the side's own ships is never cut short."""
    return name_list((ship.name for ship in ships), len(ships))


def sections(notes: Sequence[Note], depth: Depth = Depth.DICE) -> tuple[list[Line], list[Line]]:
    """Losses and hits, which lead a report; and the rest. Ships whose written orders end alike share a line."""
    ended = grouped((note for note in notes if isinstance(note, OrdersEnded)), _why_ended)
    lead, rest = fight.worded([note for note in notes if isinstance(note, FightNote)], depth)
    changed = [Line(_note(note), Priority.SHIP_HURT) for note in notes if isinstance(note, ShipsChanged)]
    orders = [
        *(f"Written orders have ended for {every_name([n.ship for n in same])}: {why}" for why, same in ended.items()),
        *(_note(note) for note in notes if not isinstance(note, OrdersEnded | ShipsChanged | FightNote)),
    ]
    return [*changed, *lead], [*(Line(text, Priority.NEEDS_ORDERS) for text in orders), *rest]


def worded(notes: Sequence[Note]) -> list[str]:
    lead, rest = sections(notes)
    return texts([*lead, *rest])


def _why_ended(note: OrdersEnded) -> str:
    reached = f"within {number(autopilot.reach(note.orders))} MU of {bold(goal(note.orders))}"
    return {
        "contact": "your side has a contact. Take over with `/move`, or fly on with `/orders resume`.",
        "arrival": f"{reached}. Take over with `/move`.",
        "turn": f"it is turn {note.orders.until_turn}. Take over with `/move`.",
    }[note.cause]


def _note(note: ShipsChanged | CaptainNamed | MoveVoid | NetHit | PoolShort | TargetLost) -> str:
    match note:
        case ShipsChanged(kind, ships):
            first, names = ships[0], every_name(ships)
            facts = {
                "name": bold(first.name),
                "state": wear(first) or condition_of(first),
                "place": point(first.x, first.y),
            }
            return _CHANGES[kind].format(names=names, **facts)
        case CaptainNamed(ship, user_id):
            captain = f"<@{user_id}> is the captain of {bold(ship.name)}."
            return captain if user_id else f"{bold(ship.name)} takes orders from any player of the side."
        case MoveVoid(ship, order, why, flown):
            cause = _HAS_LAUNCHED if why.reason == "no_thrust_to_launch" else refusals.worded(why)
            outcome = f". {cause} It flew `{flown}` instead." if flown else f", and held its course. {cause}"
            return f"{bold(ship.name)} could not carry out `{order}`{outcome}"
        case NetHit(hit, flagship, points, withdrawn):
            lost = f" The net had {counted(withdrawn, 'attempt')} filed, which will not be made." if withdrawn else ""
            return _NET_HITS[hit].format(name=bold(flagship.name), points=counted(points, "point")) + lost
        case PoolShort(ship, is_net, points, filed):
            return (
                f"The {'net' if is_net else 'pool'} of {bold(ship.name)} has {counted(points, 'point')} for the "
                f"{filed} filed, so its attempts are cut short: aimed ones are paid first, in the order filed."
            )
        case TargetLost(label):
            return f"{bold(label)} has left the picture, so the attempts filed at it are withdrawn."
