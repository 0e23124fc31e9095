"""`bogey demo`: people type, and what each of them then sees is printed. Every answer is the running bot's."""

import re
import shutil
import tempfile
import textwrap
from pathlib import Path
from typing import Any

from bot.demo.server import Member, Seen, Server, simulate
from bot.formats import examples
from bot.text import unesc

_LABEL = re.compile(r"\*\*([A-Z][0-9]+)\*\*")


def seeded_example(example: str) -> tuple[str, bytes]:
    """As an upload, with the seed that makes the demo's stories and the README's pictures come out as told."""
    return f"{example}.toml", b"seed = 1\n" + examples.read(example)


class Narrator:
    def __init__(self, server: Server, folder: Path | None) -> None:
        self.server, self._folder = server, folder
        self._roles = {server.red: "RED", server.blue: "BLUE", server.referee: "REFEREE"}
        self._shown: set[int] = set()
        self._width = min(100, max(50, shutil.get_terminal_size().columns))

    def chapter(self, title: str) -> None:
        print(f"\n{'=' * self._width}\n{title}\n{'=' * self._width}")

    async def types(self, member: Member, command: str, **options: Any) -> str:
        """Prints the command, its reply and all that it made the bot send. Returns the reply."""
        shown = {
            key: value[0] if isinstance(value, tuple) else getattr(value, "mention", value)
            for key, value in options.items()
        }
        typed = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in shown.items())])
        print(f"\n{self._roles[member]} types  {self.server.with_names(typed)}")
        replies = self.server.replies(await member.slash(self.server.public, command, **options))
        for reply in replies:
            self._show(f"only {self._roles[member]} sees the reply", reply)
        for reader, role in self._roles.items():
            for seen in self.server.visible_to(reader):
                public = seen.message.channel.id == self.server.public.id
                place = "a DM" if seen.place == "DM" else seen.place
                self._show(f"{'EVERYONE' if public else role} sees, in {place}", seen)
        return "\n".join(reply.text for reply in replies)

    def _show(self, caption: str, seen: Seen) -> None:
        if seen.message.id in self._shown:
            return
        self._shown.add(seen.message.id)
        text = unesc(self.server.with_names(seen.text)).replace("__", "").splitlines()
        extras = [f"[{label}]" for label in seen.buttons] + [f"📎 {self._keep(*file)}" for file in seen.files.items()]
        print(f"  ┌ {caption}")
        for line in [*text, *([" ".join(extras)] if extras else [])]:
            indent = "  │     " if line.startswith("> ") else "  │ "
            if line.strip():
                wrapper = textwrap.TextWrapper(self._width, initial_indent=indent, subsequent_indent=indent + "  ")
                print(wrapper.fill(line.removeprefix("> ")))

    def _keep(self, name: str, data: bytes) -> str:
        if self._folder is None:
            return name
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"{len(self._shown):03}-{name}"
        path.write_bytes(data)
        return str(path)

    async def start_battle(self, campaign: str, battle: str, example: str) -> None:
        referee = self.server.referee
        await self.types(referee, "campaign create", name=campaign)
        await self.types(referee, "battle create", name=battle, scenario=seeded_example(example))
        await self.types(referee, "side join", side="Red", player=self.server.red)
        await self.types(referee, "side join", side="Blue", player=self.server.blue)
        await self.types(referee, "battle start")


def _target_of(reply: str, marker: str) -> str:
    """The first contact in a reply whose entry holds `marker`, as a player would pick it."""
    entries = re.split(r"\n(?!> )", reply)
    return next(match[1] for entry in entries if marker in entry and (match := _LABEL.search(entry)))


async def _picket_line(narrator: Narrator) -> None:
    referee, red, blue = narrator.server.referee, narrator.server.red, narrator.server.blue
    narrator.chapter("Picket Line, under the signature rules: five commands set it up")
    await narrator.start_battle("Rim War", "Picket Line", "picket-line")
    narrator.chapter("Turn 1: Red listens, and Blue turns in")
    await narrator.types(red, "scan")
    await narrator.types(blue, "move", ship="Marten", order="S1+2")
    await narrator.types(referee, "turn next")
    narrator.chapter("Turn 2: Red goes active. It earns a firing solution, and is heard")
    found = await narrator.types(red, "scan", mode="active", ship="Lantern")
    await narrator.types(red, "fire", ship="Lantern", target=_target_of(found, "May fire"), weapon="beam")


async def _long_watch(narrator: Narrator) -> None:
    referee, red, blue = narrator.server.referee, narrator.server.red, narrator.server.blue
    narrator.chapter("Long Watch, under the pool rules: Red's escorts share a datalink")
    await narrator.start_battle("Convoy", "Long Watch", "long-watch")
    narrator.chapter("Turn 1: the flagship sweeps with the net's points, and Blue with its own")
    found = await narrator.types(red, "pool allocate", ship="Bastion", points=10, net=True, active=True)
    await narrator.types(red, "fire", ship="Turret", target=_target_of(found, "May fire"), weapon="kinetic")
    await narrator.types(blue, "scan", ship="Shrike")
    narrator.chapter("The referee rules that the flagship is lost, and its alternate takes over")
    await narrator.types(referee, "ship destroy", ship="Bastion")
    await narrator.types(red, "datalink status")


async def play(example: str | None, folder: Path | None) -> None:
    print("The real bot, invited to a simulated Discord server with only the permissions that it asks for.")
    for name, story in (("picket-line", _picket_line), ("long-watch", _long_watch)):
        if example in (None, name):
            with tempfile.TemporaryDirectory() as scratch:
                async with simulate(Path(scratch) / "demo.db") as server:
                    await story(Narrator(server, folder / name if folder else None))
    print("\nNext: `bogey sandbox` lets you type the commands yourself, and `bogey run` joins a real server.")
