"""Asking before a command destroys something for good."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from cachetools import TTLCache

from bot.errors import Refusal
from bot.render.message import Controls, Message, Reply
from cogs.responding import Interaction

_MINUTES = 15


class Unconfirmed(Exception):
    """Stops a command, with nothing changed, to put a question."""


def confirm(interaction: Interaction, question: str, subject_id: str = "") -> None:
    """Returns only if this very question has been answered, so a Confirm does nothing but what it described.

    `subject_id` tells apart two things that have had the same name.
    """
    if interaction.extras.get("confirmed") != (question, subject_id):
        raise Unconfirmed(question, subject_id)


@dataclass(slots=True)
class _Asked:
    user_id: int
    extras: dict[str, Any]
    command: Callable[[Interaction], Awaitable[Reply]]


class Questions:
    """The questions that wait for their Confirm. Pressing it runs the command again."""

    def __init__(self) -> None:
        self._waiting: TTLCache[int, _Asked] = TTLCache(10_000, _MINUTES * 60)

    async def run(self, interaction: Interaction, command: Callable[[Interaction], Awaitable[Reply]]) -> Reply:
        try:
            return await command(interaction)
        except Unconfirmed as question:
            number, kept = secrets.randbelow(10**9), {key: interaction.extras[key] for key in ("campaign", "command")}
            self._waiting[number] = _Asked(interaction.user.id, kept | {"confirmed": question.args}, command)
            changed = "Things have changed since I asked, so nothing was done yet.\n" * (
                "confirmed" in interaction.extras
            )
            return Message(f"{changed}{question.args[0]}", controls=Controls(["confirm"], turn=number))

    async def answer(self, interaction: Interaction, number: int) -> Reply:
        asked = self._waiting.get(number)
        if asked is None:
            raise Refusal("That Confirm has been used or has expired, so nothing was changed. Type the command again.")
        if asked.user_id != interaction.user.id:
            raise Refusal("Only the referee who typed that command can confirm it.")
        del self._waiting[number]
        interaction.extras |= asked.extras
        return await self.run(interaction, asked.command)
