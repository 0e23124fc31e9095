"""`bogey demo --war`: one player wages a short war against the computer, by buttons alone."""

from bot.basics.text import counted
from bot.demo.narrator import Narrator
from bot.demo.server import Seen, Server
from bot.formats.war_verify import verify_war

_SIDES, _TURNS = 3, 6
_ACCEPT = "Accept and ready"
_PLAN_LINES, _REPORT_LINES = 6, 9  # A report starts with what has changed.


def _inbox(server: Server) -> list[Seen]:
    return server.posts(server.blue.user.dm_channel)


def _report(server: Server) -> Seen:
    return next(dm for dm in reversed(_inbox(server)) if "map.png" in dm.files)


async def _set_up(narrator: Narrator) -> None:
    server, player = narrator.server, narrator.server.blue
    narrator.chapter("A war against the computer")
    await narrator.types(player, "war open", sides=_SIDES, turns=_TURNS)
    notice = server.posts(server.public)[-1]
    narrator.show("everyone sees", notice)
    await narrator.presses(player, notice, "Start")
    narrator.show("only the player sees", _report(server))
    fleet = await narrator.presses(player, _report(server), "Suggest a fleet")
    narrator.show("only the player sees", fleet, _PLAN_LINES)
    await narrator.presses(player, fleet, "Ready")


async def _play_turn(narrator: Narrator) -> None:
    """The player takes the plan that Bogey offers, and leaves the battles to the computer."""
    player, report = narrator.server.blue, _report(narrator.server)
    narrator.show("only the player sees", report, _REPORT_LINES)
    plan = await narrator.presses(player, report, "Plan")
    if _ACCEPT in plan.buttons:
        narrator.show("only the player sees", plan, _PLAN_LINES)
    await narrator.presses(player, plan, _ACCEPT if _ACCEPT in plan.buttons else "Ready")


async def wage(narrator: Narrator) -> None:
    await _set_up(narrator)
    for turn in range(1, _TURNS + 1):
        narrator.chapter(f"Turn {turn}")
        told = len(_inbox(narrator.server))
        await _play_turn(narrator)
    narrator.chapter("The result")
    for dm in _inbox(narrator.server)[told:]:
        narrator.show("only the player sees", dm, _REPORT_LINES if "map.png" in dm.files else None)
    verdict = verify_war([data for dm in _inbox(narrator.server) for name, data in dm.files.items() if ".zip" in name])
    checked = f"{counted(verdict.dice, 'die', 'dice')} and {counted(verdict.actions or 0, 'action')}"
    print(f"`bogey verify` checks the record's {checked}, and finds {counted(len(verdict.faults), 'fault')}.")
