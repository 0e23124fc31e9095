"""Fire, launches and new ships, for referees."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, esc, listing, name_list, number
from bot.engine.battle.events import CallForReferee, FireSeen, LaunchSeen
from bot.engine.battle.verdict import outcome
from bot.engine.campaign.events import ShipsAdded
from bot.model.battle import Battle
from bot.model.campaign import Campaign
from bot.model.ship import Ship
from bot.model.values import NameOf
from bot.render.message import Message, heading, lines
from bot.render.player.results import result
from bot.render.terms import full_name, motion

_TITLES = {"fire": "Fire", "ready": "Every side is ready", "deadline": "The deadline has passed", "decided": "Decided"}


def truth_of(objects: Sequence[Ship] | None, name_of: NameOf) -> str:
    if objects is None:
        return "a false contact"
    names = [full_name(ship, name_of) + (" (destroyed)" if ship.destroyed else "") for ship in objects]
    return listing(names) or "a removed object"


def fire(shots: Sequence[FireSeen], name_of: NameOf) -> list[str]:
    return [
        f"🔥 **{full_name(seen.firer, name_of)}** fires {seen.shot.system or seen.shot.weapon} "
        f"at {bold(seen.shot.target)}, which is "
        f"{truth_of(seen.objects, name_of)}: range {number(seen.shot.range, 2)} MU, fire at band {seen.shot.band}."
        for seen in shots
    ]


def decided(battle: Battle) -> str:
    verdict = result(outcome(battle), battle.board)
    return f"**The battle is decided.** {verdict} `/battle end` ends it, and tells the sides."


def call(event: CallForReferee) -> Message:
    first = "Settle this fire with `/ship damage` and `/ship destroy`, then" if event.fire else "Now"
    step = f"{first} open the next turn with `/turn next`."
    step = decided(event.battle) if event.battle.board.decided else step
    text = lines(
        fire(event.fire, event.battle.board.name_of),
        "Enter the outcome with `/ship damage` or `/ship destroy`." if event.cause == "fire" else step,
    )
    return Message(text, f"{heading(event.battle.board)} · {_TITLES[event.cause]}", secret=True)


def launch(event: LaunchSeen) -> Message:
    new, name_of = event.launched, event.battle.board.name_of
    launcher, launched = f"**{full_name(event.launcher, name_of)}**", f"{full_name(new, name_of)} ({new.kind})"
    text = f"{launcher} launches {launched} at {motion(new.motion)}."
    if event.taken_back:
        text = f"{launcher} takes back its launch of {launched}."
    return Message(text, f"{heading(event.battle.board)} · Launch", secret=True)


def ships_added(event: ShipsAdded, campaign: Campaign) -> Message:
    side = campaign.name_of(event.ships[0].side)
    text = (
        f"<@{event.player}> has added {counted(len(event.ships), 'ship')} to the reserve of "
        f"{bold(side)}: {name_list((ship.name for ship in event.ships), 40)}. `/ship show` shows each."
    )
    return Message(text, f"{esc(campaign.name)} · New ships", secret=True)
