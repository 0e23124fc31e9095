"""`bogey demo`: Blue fights the computer, and what Blue sees is printed. Every answer is the running bot's."""

import tempfile
from itertools import count
from pathlib import Path

from bot.demo.narrator import Narrator
from bot.demo.server import Seen, Server, simulate
from bot.demo.war import wage
from bot.formats import examples
from bot.formats.scenarios import read_scenario

_PLAN = "Accept plan"
_REPORT_LINES = 7  # a report starts with the fight


def seeded_example(example: str) -> tuple[str, bytes]:
    """As an upload, with the seed that makes the demo and the README's pictures come out the same each time."""
    return f"{example}.toml", b"seed = 1\n" + examples.read(example)


async def _set_up(narrator: Narrator, example: str) -> None:
    server, scenario = narrator.server, read_scenario(examples.read(example))
    narrator.chapter(f"{scenario.name}: Blue against the computer")
    await narrator.types(server.referee, "campaign create", name="Rim War")
    await narrator.types(server.referee, "battle create", name=scenario.name, scenario=seeded_example(example))
    await narrator.types(server.referee, "side join", side="Blue", player=server.blue)
    for side in sorted({ship.fields["side"] for ship in scenario.ships} - {"Blue"}):
        await narrator.types(server.referee, "side computer", side=side)
    await narrator.types(server.referee, "battle start")
    narrator.show("everyone sees", server.posts(server.public)[-1])


def _report(server: Server) -> Seen:
    return next(seen for seen in reversed(server.visible_to(server.blue)) if "map.png" in seen.files)


def _digest(server: Server) -> Seen:
    """Of the last opening, which has the map. The computer's scans may have come since."""
    return next(dm for dm in reversed(server.posts(server.referee.user.dm_channel)) if "map.png" in dm.files)


async def _play_turn(narrator: Narrator) -> None:
    """Blue holds its course, scans, and fires as Bogey proposes."""
    server = narrator.server
    await narrator.types(server.blue, "scan", mode="active")
    plan = await narrator.types(server.blue, "fire")
    if _PLAN in plan.buttons:
        await narrator.presses(server.blue, plan, _PLAN)
    await narrator.types(server.referee, "turn next")
    narrator.show("only Blue sees", _report(server), _REPORT_LINES)


async def _fight(narrator: Narrator, example: str) -> None:
    server, turns = narrator.server, count(1)
    await _set_up(narrator, example)
    narrator.show("only Blue sees", _report(server))
    while "The battle is decided" not in _digest(server).text:
        narrator.chapter(f"Turn {next(turns)}")
        await _play_turn(narrator)
    narrator.chapter("The result")
    narrator.show("only the referee sees", _digest(server))
    for command in ("battle end", "battle reveal"):
        await narrator.presses(server.referee, await narrator.types(server.referee, command), "Confirm")
    for post in server.posts(server.public)[-2:]:
        narrator.show("everyone sees", post)


async def play(example: str | None, folder: Path | None, *, is_war: bool = False) -> None:
    print("The real bot, invited to a simulated Discord server with only the permissions that it asks for.")
    name = "war" if is_war else example or "first-contact"
    with tempfile.TemporaryDirectory() as scratch:
        async with simulate(Path(scratch) / "demo.db") as server:
            roles = {server.blue: "PLAYER" if is_war else "BLUE", server.referee: "REFEREE"}
            narrator = Narrator(server, folder / name if folder else None, roles)
            await (wage(narrator) if is_war else _fight(narrator, name))
    print("\nNext: `bogey sandbox` lets you type the commands yourself, and `bogey run` joins a real server.")
