"""Pools and datalinks in words."""

from bot.basics.text import bold, counted, name_list
from bot.model.force import Attempt, Net
from bot.picture import nets, pools
from bot.picture.picture import Picture
from bot.picture.pools import Pool
from bot.render.message import Message, heading, lines
from bot.rules.sensors.pool import net_cap


def pool_title(pool: Pool) -> str:
    return f"the net of {bold(pool.ship.name)}" if pool.net else bold(pool.ship.name)


def pool_subject(pool: Pool) -> str:
    """The pool's name, as it is written at the start of a sentence."""
    return f"The {'net' if pool.net else 'pool'} of {bold(pool.ship.name)}"


def attempt_text(attempt: Attempt) -> str:
    aim = f"at {bold(attempt.target)}" if attempt.target else "on a sweep"
    extras = (", active" if attempt.active else "") + (", repeating" if attempt.repeat else "")
    return f"{counted(attempt.points, 'point')} {aim}{extras}"


def status(picture: Picture) -> Message:
    picture.require_pools()
    force, sealed = picture.force, picture.board.sealed
    budgets, text = pools.budgets(picture), []
    for pool in pools.pools(force):
        title = ("Net of " if pool.net else "") + bold(pool.ship.name)
        text.append(f"{title}: {counted(budgets[pool.id], 'point')} left{' for next turn' if sealed else ''}")
        if not sealed and (made := [label or "sweep" for spender, label in force.attempted if spender == pool.id]):
            text.append(f"> This turn: {name_list(made, 100)}")
        text += [f"> Filed: {attempt_text(attempt)}" for attempt in force.filed if attempt.pool == pool.id]
    advice = "Points that you do not file join each pool's sweep." if sealed else "Nothing carries over to next turn."
    spend = "Spend with `/pool allocate` or `/scan`. " if any(budgets.values()) else ""
    return Message(
        lines(text or "No ship has working sensors.", "", spend + advice),
        heading(picture.board, picture.side_name, "pools"),
    )


def _net(picture: Picture, net: Net) -> list[str]:
    ships = picture.force.by_id()

    def named(label: str, ids: list[str]) -> list[str]:
        return [f"> {label}: {name_list((ships[id_].name for id_ in ids), 300)}"] if ids else []

    coming = nets.next_points(picture.board, picture.force)[net.id]
    board, cap = picture.board, net_cap(ships[net.flagship])
    may_be_capped = board.status == "setup" and board.settings.capped_nets is None and coming > cap
    return [
        f"Net of {bold(ships[net.flagship].name)}: {counted(net.points, 'point')} left, {coming} next turn",
        *([f"> If prices bind at the start, this flagship can hold {cap} points at most."] if may_be_capped else []),
        *named("Members", net.members),
        *(named("Alternate", [net.alternate]) if net.alternate else ["> No alternate"]),
        *named("Joining next turn", net.joining),
        *named("Leaving next turn", net.leaving),
        *(["> Halved by the loss of its first flagship; it takes no new members"] if net.halved else []),
        *(
            ["> Disbands as the next turn opens, unless you add `cancel:True` to `/datalink disband`"]
            if net.disbanding
            else []
        ),
    ]


def datalinks(picture: Picture, done: str | None = None) -> Message:
    picture.require_pools()
    force = picture.force
    text = [line for net in force.live_nets for line in _net(picture, net)]
    free = [ship.name for ship in force.observers if not force.net_of(ship) and not ship.pool.lost_flagship]
    barred = [ship.name for ship in force.observers if not force.net_of(ship) and ship.pool.lost_flagship]
    return Message(
        lines(
            f"{done}\n" if done else None,
            text or "Your side has no net. `/datalink form` makes one.",
            f"In no net: {name_list(free, 300)}" if free else None,
            f"Cannot link again in this battle: {name_list(barred, 300)}" if barred else None,
            "\nThe flagship spends a net's pool with `/pool allocate net:True ship:`." if text else None,
        ),
        heading(picture.board, picture.side_name, "datalinks"),
    )
