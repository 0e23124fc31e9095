"""Two habits of Discord's phone app that the bot must allow for, and that the simulated server lacks."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import discord


@dataclass(slots=True)
class Phone:
    _forms: dict[str, dict[str, Any]] = field(default_factory=dict)  # by their ids
    # By message and menu, the last choice, and when the message had last been edited then.
    _choices: dict[tuple[int, str], tuple[str, datetime | None]] = field(default_factory=dict)

    def form_shown(self, form: dict[str, Any]) -> dict[str, Any]:
        """The app shows the first form that it got under an id, whatever is sent under that id later."""
        return self._forms.setdefault(form["custom_id"], form)

    def sends_choice(self, message: discord.Message, menu: str, value: str) -> bool:
        """The app sends nothing if the same choice is picked again, until the menu's message is updated."""
        before = self._choices.get((message.id, menu))
        self._choices[message.id, menu] = value, message.edited_at
        return before != (value, message.edited_at)
