"""Replies to /campaign."""

from collections.abc import Sequence

from bot.basics.errors import Illegal
from bot.basics.text import bold, counted, esc, listing, name_list
from bot.engine.battle.declared_fire import declared
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.campaign import Campaign, Seat
from bot.render.message import Message, lines
from bot.render.player import public
from bot.render.player.war.public import status as war_status
from bot.render.referee.replies import next_step

_SECRET = "It holds every secret and seed, so take care who sees it."
_RESTORED = "Whoever restores it is the referee of a new campaign."


def people(ids: Sequence[int]) -> str:
    return listing([f"<@{id_}>" for id_ in ids], 40) or "no one"


def summary(campaign: Campaign) -> Message:
    sides = [
        f"{bold(side.name)}: {people(side.players)}, {f'in <#{side.channel_id}>' if side.channel_id else 'by DM'}"
        for side in campaign.sides
    ]
    return Message(
        lines(
            f"Referees: {people(campaign.referees)}",
            f"Organiser: <@{campaign.organiser}>" if campaign.organiser and not campaign.policy.has_referee else None,
            f"Public channel: <#{campaign.channel_id}>",
            f"`timezone`: {esc(campaign.timezone)}",
            f"`open_table`: {str(campaign.open_table).lower()}",
            f"`budget`: {campaign.budget or 'none'}",
            f"`income`: {campaign.income}" if campaign.budget else None,
            f"`prices`: {campaign.prices}",
            sides,
        ),
        esc(campaign.name),
    )


def founded(campaign: Campaign) -> Message:
    role = (
        "You are its referee"
        if campaign.policy.has_referee
        else "It has no referee: you organise it and may play in it"
    )
    return Message(
        f"{bold(campaign.name)} is created. {role}, and this is its public channel.\n"
        "Next: `/battle create name:Picket Line example:picket-line`, or attach your own `scenario`. For a war on a "
        "star map, `/side add` each side, `/side join` its players, and then `/war open`."
    )


def exported(campaign: str, parts: Sequence[bytes]) -> list[Message]:
    if len(parts) == 1:
        text = f"The archive of {bold(campaign)}. {_SECRET} `/campaign restore` loads it. {_RESTORED}"
        return [Message(text, filename="campaign.zip", file=parts[0])]
    messages = [
        Message(f"Part {part} of {len(parts)}.", filename=f"campaign-{part}-of-{len(parts)}.zip", file=data)
        for part, data in enumerate(parts, 1)
    ]
    messages[0].text = lines(
        f"The archive of {bold(campaign)}, in {len(parts)} files. {_SECRET}",
        f"Save them all: `/campaign restore` takes them together, as `file`, `file2` and so on. {_RESTORED}",
        messages[0].text,
    )
    return messages


def funds(side: str, world: World, change: str | None = None) -> Message:
    campaign = world.campaign
    seat = Seat(campaign.side(side).id)
    if campaign.budget is None:
        raise Illegal("needs_a_budget")
    if not campaign.policy.has_referee:
        return Message(change or "Only a side knows its funds, which `/fleet show` gives it.")
    left = counted(world.fleet(seat).funds(campaign.budget) or 0, "point")
    return Message(lines(change, f"{bold(campaign.name_of(seat.side))} has {left}."), secret=True)


def restored(set_ups: set[int], notes: Sequence[str], world: World) -> Message:
    """`set_ups` are the battles whose start was in the archive."""
    cut = [entry.name for entry in world.campaign.battles if entry.sides and entry.number not in set_ups]
    return Message(
        lines(
            f"{bold(world.campaign.name)} is restored and paused, with you as its referee.",
            notes,
            "Players who are on this server keep their sides; add others with `/side join`.",
            f"The archive lacks the oldest history of {name_list(cut)}, so undo and the reveal reach less far back."
            if cut
            else None,
            (_of_the_war(world) if world.campaign.at_war else None)
            or [line for battle in world.unfinished for line in _standing(world, battle)]
            or "Next: `/battle create` sets up a battle.",
        )
    )


def _of_the_war(world: World) -> list[str]:
    step = "Next: the turn closes when every side is ready. `/turn deadline` sets the clock going."
    return [war_status(world.war.board), "Each side gets its report again.", step]


def _standing(world: World, battle: Battle) -> list[str]:
    board = battle.board
    if board.status == "setup":
        return [f"{bold(board.name)} has not started.", next_step(world, battle)]
    if board.decided:
        step = "`/battle end`, as it is decided."
    elif board.closed or not board.not_ready:
        step = "settle this turn's fire, then `/turn next`." if declared(battle) else "`/turn next`."
    else:
        then = "The next opens when all are ready." if board.settings.advance == "ready" else "Then `/turn next`."
        step = f"wait for {name_list(board.names_of(board.not_ready))} to play this turn. {then}"
    return [
        f"{bold(board.name)} is on turn {board.turn}, and each side gets its report again.",
        *filter(None, [public.deadline(board)]),
        f"Next: {step}",
    ]
