"""A side's next step in a battle that has started."""

from bot.picture import prospects
from bot.picture.picture import Picture
from bot.render.message import lines
from bot.render.player import public
from bot.render.player.reminders import reminders
from bot.rules.space import range_between


def _why_idle(picture: Picture) -> str | None:
    board, side = picture.board, picture.side
    if board.status != "running":
        return "`/map` draws this." if board.status == "ended" else "Contacts come once the battle starts."
    if board.decided:
        return public.decided(board)
    if side not in board.sides or side in board.out:
        return "Your side is out of this battle, so no turn waits for it."
    if board.closed:
        return f"Turn {board.turn} has closed." + (" The referee opens the next." if board.policy.has_referee else "")
    if side in board.computers:
        return "The computer is playing your side."
    if side in board.ready:
        return "Your side is ready; you can still change its orders."
    if all(picture.is_bound(ship) for ship in picture.force.afloat):
        return "Your ships are flying their written orders. `/ready` when you have read this."
    return None


def _spending(picture: Picture) -> str | None:
    """In sealed pace every pool sweeps by itself, so there is nothing to advise."""
    if picture.board.sealed:
        return None
    if prospects.can_spend(picture):
        return "`/scan` to spend your points"
    ships = picture.force.observers
    nearest = min(
        (contact for contact in picture.force.contacts.values() if not contact.destroyed),
        key=lambda contact: (min((range_between(ship, contact) for ship in ships), default=0), contact.label),
        default=None,
    )
    if nearest and prospects.can_spend(picture, nearest.label):
        return f"`/scan target:{nearest.label}` with the points that are left"
    return None


def _going_active(picture: Picture) -> str | None:
    contacts = prospects.live_contacts(picture)
    if any(contact.locks for contact in contacts) or not prospects.can_go_active(picture):
        return None
    gain = "may get a solution" if contacts else "sees more"
    return f"`/scan mode:active` {gain}{' next turn' if picture.board.sealed else ''}, but is loud."


def next_step(picture: Picture) -> str:
    if why := _why_idle(picture):
        return why
    has_pools = picture.rules.has_pools
    steps = [
        _spending(picture) if has_pools else None,
        "`/fire` if you wish" if prospects.has_fire_to_order(picture) else None,
        "`/move`" if prospects.can_move(picture) else None,
    ]
    first = ", ".join(filter(None, steps))
    option = None if has_pools else _going_active(picture)
    step = f"Next: {first}{', then ' if first else ''}`/ready`.{f' {option}' if option else ''}"
    return lines(reminders(picture), step)
