"""What the command tree offers, so that tests cover a new command without being told of it."""

from typing import get_args

from discord import app_commands

from bot.render.message import Action, Answer, Choice, Lobby, OfATurn, Shopping
from cogs.registry import COGS


def _leaves(node):
    if isinstance(node, app_commands.Group):
        return [leaf for child in node.commands for leaf in _leaves(child)]
    return [node]


_ALL = [leaf for cog in COGS for node in cog.__cog_app_commands__ for leaf in _leaves(node)]
COMMANDS = {command.qualified_name: command for command in sorted(_ALL, key=lambda leaf: leaf.qualified_name)}
NEW_GAMES = {"duel", "practice"}  # each founds a campaign of its own, and is no order of a side
PLAYER_COMMANDS = [name for name, one in COMMANDS.items() if one.extras["role"] == "player" and name not in NEW_GAMES]
REFEREE_BUTTONS = {"confirm"}
# An answer to a challenge or a proposal is no order of a side.
ANSWERS = set(get_args(Answer))
SHOPPING = set(get_args(Shopping))
MENUS = {*get_args(Choice), "contact", "navy", "class", "scrap", "warorder"}
LOBBY, OF_A_WARS_TURN = set(get_args(Lobby)), set(get_args(OfATurn))
PLAYER_BUTTONS = set(get_args(Action)) - REFEREE_BUTTONS - ANSWERS - {"again"}  # Play again founds a campaign too


def suggesting(names):
    """Each of these commands' options that has autocomplete."""
    return [
        (name, option.display_name) for name in names for option in COMMANDS[name].parameters if option.autocomplete
    ]


def controls_of(seen):
    """The buttons and menus of a message."""
    return [item for row in seen.message.components for item in row.children]


def action_of(custom_id):
    return custom_id.split(":")[1]


# All that a player can do: how, the command or button, and the option that is suggested.
PLAYER_SURFACE = {
    **{f"/{name}": ("type", name, None) for name in PLAYER_COMMANDS},
    **{f"/{name} {option}:": ("suggest", name, option) for name, option in suggesting(PLAYER_COMMANDS)},
    **{f"[{action}]": ("press", action, None) for action in sorted(PLAYER_BUTTONS)},
}
WAR_COMMANDS = [name for name in COMMANDS if name.split()[0] in ("war", "force")]
# The twin wars must see each of these accepted, and the twin battles each of the rest.
WAR_SURFACE = {use: how for use, how in PLAYER_SURFACE.items() if how[1] in {*WAR_COMMANDS, *LOBBY, *OF_A_WARS_TURN}}
BATTLE_SURFACE = {use: how for use, how in PLAYER_SURFACE.items() if use not in WAR_SURFACE}
