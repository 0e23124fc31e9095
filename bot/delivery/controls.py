"""Buttons and menus. All that a press needs is in its id, so it works after a restart."""

import hashlib
import re
from typing import Any, NamedTuple, get_args

import discord

from bot.model.campaign import Campaign
from bot.render.message import Action, Answer, Controls

_Style = discord.ButtonStyle
BUTTONS: dict[Action, tuple[str, discord.ButtonStyle]] = {
    "scan": ("Scan", _Style.primary),
    "ping": ("Active scan", _Style.danger),
    "map": ("Map", _Style.secondary),
    "contacts": ("Contacts", _Style.secondary),
    "ready": ("Ready", _Style.success),
    "resume": ("Resume orders", _Style.secondary),
    "plan": ("Accept plan", _Style.primary),
    "accept": ("Accept", _Style.success),
    "agree": ("Agree", _Style.success),
    "decline": ("Decline", _Style.secondary),
    "confirm": ("Confirm", _Style.danger),
}
_ID = re.compile(r"bogey:([a-z]+):([0-9a-z]+):([0-9a-z]+):([0-9]{1,9}):([0-9]{1,9})(?::([0-9]{1,20}))?")


class Press(NamedTuple):
    action: str
    campaign: str  # a tag
    side: str  # a tag
    battle: int
    turn: int
    guild_id: int | None  # in a DM, which has no server of its own


def tag(name: str) -> str:
    """Stands for a public name. A row id would count other people's campaigns."""
    return hashlib.blake2b(name.encode(), digest_size=6).hexdigest()


def read_press(custom_id: str) -> Press | None:
    match = _ID.fullmatch(custom_id)
    if match is None:
        return None
    return Press(match[1], match[2], match[3], int(match[4]), int(match[5]), int(match[6]) if match[6] else None)


def is_an_answer(interaction: discord.Interaction[Any]) -> bool:
    press = read_press(str(dict(interaction.data or {}).get("custom_id")))
    return press is not None and press.action in get_args(Answer)


def view_of(controls: Controls, campaign: Campaign, in_dm: bool) -> discord.ui.View:
    scope = f"{tag(campaign.name)}:{tag(controls.side)}:{controls.battle}:{controls.turn}"
    scope += f":{campaign.guild_id}" if in_dm else ""
    view = discord.ui.View(timeout=None)
    for action in controls.actions:
        label, style = BUTTONS[action]
        view.add_item(discord.ui.Button(label=label, style=style, custom_id=f"bogey:{action}:{scope}"))
    if controls.contacts:
        options = [discord.SelectOption(label=label, description=text) for label, text in controls.contacts.items()]
        view.add_item(
            discord.ui.Select(custom_id=f"bogey:contact:{scope}", placeholder="Contact details", options=options)
        )
    view.stop()  # or discord.py would keep every view that was ever sent
    return view
