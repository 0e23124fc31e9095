"""The truth about a finished war, for everyone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.basics.logs import report_error
from bot.engine.campaign.war.seats import theatre_of
from bot.formats import war_record
from bot.formats.war_record import WarPast
from bot.formats.war_states import world_of
from bot.model.campaign import Campaign
from bot.render.maps.stars.animation import draw_war
from bot.render.maps.stars.scene import StarScene
from bot.render.maps.stars.stand_ins import star_key_to
from bot.render.message import Message, lines
from bot.render.player.war import public, scenes
from bot.render.referee.war.history import history
from bot.render.referee.war.truth import truth_scene

log = logging.getLogger(__name__)
_WHAT_NEXT = (
    "On the server, `/war open` starts another war. `/war status` gives your side's last report, where **Replay** "
    "shows any battle that it fought, as you saw it."
)


def ending(past: WarPast, campaign: Campaign) -> list[Message]:
    """A game's DMs open at its last message, so that gives the result again."""
    what_next = [Message(lines(public.verdict(past.war.board), "", _WHAT_NEXT))] if campaign.game else []
    return [_truth(past, campaign), *_record(past, campaign), *what_next]


@contextmanager
def _attempt(message: Message, verb: str, what: str) -> Iterator[None]:
    """A fault costs only that file, as it would otherwise keep the war from ever ending."""
    try:
        yield
    except Exception as error:
        message.text = lines(message.text, f"I could not {verb} {what} (reference `{report_error(log, what, error)}`).")


def _truth(past: WarPast, campaign: Campaign) -> Message:
    board = past.war.board
    standings = public.standings(board, campaign).text.rpartition("\n\n")[0]
    last_count = lines(public.captures(board), public.count(board)) if board.winners else None
    text = lines(public.verdict(board), last_count, "", standings)
    message = Message(text, public.heading(board))
    with _attempt(message, "draw", "the war's map"):
        frames = [_frame(past, turn) for turn in range(min(1, board.turn), board.turn + 1)]
        message.file, message.filename = draw_war(frames), "war.gif"
        key = star_key_to(frames[0][0])
        message.text = lines(text, "", "The map shows the truth of each turn, above what each side believed.", key)
    with _attempt(message, "write", "the war's history"):
        message.text_files["history.md"] = history(past)
        message.text = lines(message.text, "`history.md` tells the story of the war.")
    return message


def _frame(past: WarPast, turn: int) -> list[StarScene]:
    """As the turn closed, with the orders that were given. Each side has its last name throughout."""
    state = past.stored(turn)
    state.war.board.names = past.war.board.names
    pictures = list(theatre_of(world_of(state)).pictures())
    for force in (force for picture in pictures if turn == past.war.board.turn for force in picture.forces):
        force.destination = None  # The war has ended, so no move is to come.
    return [truth_scene(state.war, pictures), *map(scenes.side_scene, pictures)]


def _record(past: WarPast, campaign: Campaign) -> list[Message]:
    war, title = past.war, public.heading(past.war.board, "the dice")
    seed = lines(
        f"Seed: `{war.seed}`",
        f"Its SHA-256, published at the start: `{war.board.seed_hash}`"
        if war.fixed_seed is None
        else "The map file set this seed, so anyone who had it could have worked out the dice.",
    )
    failure = Message(seed, title)
    with _attempt(failure, "write", "the war's record"):
        parts = war_record.write(past, campaign.prices)
        holder = f"The {len(parts)} files have" if parts[1:] else "The file has"
        text = lines(seed, f"{holder} every order and roll of the war and its battles, for `bogey verify` to check.")
        names = [f"war-record-{n}-of-{len(parts)}.zip" for n in range(1, len(parts) + 1)] if parts[1:] else []
        return [
            Message(text, title, filename=name, file=part)
            for name, part in zip(names or ["war-record.zip"], parts, strict=True)
        ]
    return [failure]
