"""Fire, launches and new ships, for referees."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, esc, listing, name_list, number
from bot.engine.battle.verdict import outcome
from bot.engine.events import CallForReferee, FireSeen, LaunchSeen, ShipsAdded
from bot.model.battle import Battle
from bot.model.ship import Ship
from bot.render.message import Message, heading, lines
from bot.render.player.public import result
from bot.render.terms import full_name, motion

_TITLES = {"fire": "Fire", "ready": "Every side is ready", "deadline": "The deadline has passed", "decided": "Decided"}


def truth_of(objects: Sequence[Ship] | None) -> str:
    if objects is None:
        return "a false contact"
    names = [full_name(ship) + (" (destroyed)" if ship.destroyed else "") for ship in objects]
    return listing(names) or "a removed object"


def fire(shots: Sequence[FireSeen]) -> list[str]:
    return [
        f"🔥 **{full_name(seen.firer)}** fires {seen.shot.system or seen.shot.weapon} at {bold(seen.shot.target)}, "
        "which is "
        f"{truth_of(seen.objects)}: range {number(seen.shot.range, 2)} MU, fire at band {seen.shot.band}."
        for seen in shots
    ]


def decided(battle: Battle) -> str:
    verdict = result(outcome(battle), battle.board.name_of)
    return f"**The battle is decided.** {verdict} `/battle end` ends it, and tells the sides."


def call(event: CallForReferee) -> Message:
    first = "Settle this fire with `/ship damage` and `/ship destroy`, then" if event.fire else "Now"
    step = f"{first} open the next turn with `/turn next`."
    step = decided(event.battle) if event.battle.board.decided else step
    text = lines(
        fire(event.fire), "Enter the outcome with `/ship damage` or `/ship destroy`." if event.cause == "fire" else step
    )
    return Message(text, f"{heading(event.battle.board)} · {_TITLES[event.cause]}", secret=True)


def launch(event: LaunchSeen) -> Message:
    new = event.launched
    text = f"**{full_name(event.launcher)}** launches {full_name(new)} ({new.kind}) at {motion(new.motion)}."
    if event.taken_back:
        text = f"**{full_name(event.launcher)}** takes back its launch of {full_name(new)} ({new.kind})."
    return Message(text, f"{heading(event.battle.board)} · Launch", secret=True)


def ships_added(event: ShipsAdded, campaign: str) -> Message:
    text = (
        f"<@{event.player}> has added {counted(len(event.ships), 'ship')} to the reserve of "
        f"{bold(event.ships[0].side)}: {name_list((ship.name for ship in event.ships), 40)}. `/ship show` shows each."
    )
    return Message(text, f"{esc(campaign)} · New ships", secret=True)
