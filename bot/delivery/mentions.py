"""Makes the commands in a message tappable."""

import re
from collections.abc import Iterable, Mapping

from discord import app_commands

# A command with no options. A mention cannot carry any, so a hint that spells some out stays as it is.
_BARE_COMMAND = re.compile(r"(?<!\\)`/([a-z]+(?: [a-z]+)?)`")
_MENTION = re.compile(r"</([a-z ]+):[0-9]+>")


def mentions_of(commands: Iterable[app_commands.AppCommand]) -> dict[str, str]:
    """By each command's full name. Discord cannot mention a group, only the commands in it."""
    mentions: dict[str, str] = {}
    for command in commands:
        members = [option for option in command.options if isinstance(option, app_commands.AppCommandGroup)]
        mentions |= {one.qualified_name: one.mention for one in members} or {command.name: command.mention}
    return mentions


def with_mentions(text: str, mentions: Mapping[str, str]) -> str:
    return _BARE_COMMAND.sub(lambda found: mentions.get(found[1], found[0]), text)


def without_mentions(text: str) -> str:
    """Each command as plain code again, for a place where it cannot be tapped."""
    return _MENTION.sub(r"`/\1`", text)
