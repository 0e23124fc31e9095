"""`bogey demo`: Blue fights the computer, and what Blue sees is printed. Every answer is the running bot's."""

import shutil
import tempfile
import textwrap
from itertools import count
from pathlib import Path
from typing import Any

from bot.basics.text import unesc
from bot.demo.server import Answer, Member, Seen, Server, simulate
from bot.formats import examples
from bot.formats.scenarios import read_scenario

_PLAN = "Accept plan"
_REPORT_LINES = 7  # a report starts with the fight


def seeded_example(example: str) -> tuple[str, bytes]:
    """As an upload, with the seed that makes the demo and the README's pictures come out the same each time."""
    return f"{example}.toml", b"seed = 1\n" + examples.read(example)


class Narrator:
    def __init__(self, server: Server, folder: Path | None) -> None:
        self.server, self._folder = server, folder
        self._roles = {server.blue: "BLUE", server.referee: "REFEREE"}
        self._kept = 0
        self._width = min(100, max(50, shutil.get_terminal_size().columns))

    def chapter(self, title: str) -> None:
        print(f"\n{f'== {title} ':=<{self._width}}")

    async def types(self, member: Member, command: str, **options: Any) -> Seen:
        """Prints the command, and returns its reply."""
        shown = {
            key: value[0] if isinstance(value, tuple) else getattr(value, "mention", value)
            for key, value in options.items()
        }
        typed = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in shown.items())])
        print(f"{self._roles[member]} types  {self.server.with_names(typed)}")
        return self._reply(await member.slash(self.server.public, command, **options))

    async def presses(self, member: Member, seen: Seen, label: str) -> Seen:
        print(f"{self._roles[member]} presses  [{label}]")
        return self._reply(await member.click(seen.message, label=label))

    def _reply(self, answer: Answer) -> Seen:
        """A refusal is always shown."""
        reply = self.server.replies(answer)[0]
        if reply.text.startswith("⚠️"):
            self.show("the reply", reply)
        return reply

    def show(self, caption: str, seen: Seen, most: int | None = None) -> None:
        text = unesc(self.server.with_names(seen.text)).replace("__", "").splitlines()
        if most and len(text) > most + 1:
            text[most:] = [f"… and {len(text) - most} more lines"]
        files = " ".join(f"📎 {self._keep(*file)}" for file in seen.files.items())
        print(f"  ┌ {caption}")
        for line in filter(str.strip, [*text, files]):
            indent = "  │     " if line.startswith("> ") else "  │ "
            wrapper = textwrap.TextWrapper(self._width, initial_indent=indent, subsequent_indent=indent + "  ")
            print(wrapper.fill(line.removeprefix("> ")))

    def _keep(self, name: str, data: bytes) -> str:
        if self._folder is None:
            return name
        self._folder.mkdir(parents=True, exist_ok=True)
        self._kept += 1
        path = self._folder / f"{self._kept:03}-{name}"
        path.write_bytes(data)
        return str(path)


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


async def play(example: str | None, folder: Path | None) -> None:
    print("The real bot, invited to a simulated Discord server with only the permissions that it asks for.")
    name = example or "first-contact"
    with tempfile.TemporaryDirectory() as scratch:
        async with simulate(Path(scratch) / "demo.db") as server:
            await _fight(Narrator(server, folder / name if folder else None), name)
    print("\nNext: `bogey sandbox` lets you type the commands yourself, and `bogey run` joins a real server.")
