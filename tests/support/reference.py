"""Writes docs/commands.md from the command tree. Run it with `scripts/commands`."""

import asyncio
from pathlib import Path

from discord import AppCommandOptionType, app_commands

from bot.app import create_bot
from bot.config import Config
from cogs.registry import COGS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
INTRODUCTION = """# Commands

`scripts/commands` writes this page from the bot's own command tree. Options in brackets are optional.
Names match in any letter case, and every reply is private.
"""
KINDS = {
    AppCommandOptionType.string: "text",
    AppCommandOptionType.integer: "whole number",
    AppCommandOptionType.number: "number",
    AppCommandOptionType.boolean: "true or false",
    AppCommandOptionType.user: "person",
    AppCommandOptionType.channel: "channel",
    AppCommandOptionType.attachment: "file",
}


def _section(command):
    text = [f"### `/{command.qualified_name}`", "", f"{command.description}.", ""]
    if command.parameters:
        text += ["| option | takes | meaning |", "|---|---|---|"]
        for option in command.parameters:
            name = f"`{option.display_name}`" if option.required else f"[`{option.display_name}`]"
            takes = ", ".join(f"`{choice.value}`" for choice in option.choices) or KINDS[option.type]
            text.append(f"| {name} | {takes} | {option.description} |")
        text.append("")
    return text


async def page():
    bot = create_bot(Config())
    for cog in COGS:
        await bot.add_cog(cog(bot))
    commands = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    text = [INTRODUCTION]
    for role, title in (("player", "For players"), ("referee", "For referees")):
        text += [f"## {title}", ""]
        for command in sorted(commands, key=lambda command: command.qualified_name):
            text += _section(command) if command.extras["role"] == role else []
    return "\n".join(text)


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(page()), encoding="utf-8")
