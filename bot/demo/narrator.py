"""Types and presses for the people of a demo, and prints what they see."""

import shutil
import textwrap
from pathlib import Path
from typing import Any

from bot.basics.text import unesc
from bot.demo.server import Answer, Member, Seen, Server


class Narrator:
    def __init__(self, server: Server, folder: Path | None, roles: dict[Member, str]) -> None:
        self.server, self._folder, self._roles = server, folder, roles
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
        actor = member if seen.message.guild else member.user
        return self._reply(await actor.click(seen.message, label=label))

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
