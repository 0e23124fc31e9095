"""Fits a message to Discord's limits. Nothing is cut off silently."""

import io
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.basics.logs import report_error
from bot.basics.names import tidy
from bot.basics.text import bold, clip, counted, unesc
from bot.delivery.controls import view_of
from bot.delivery.mentions import with_mentions, without_mentions
from bot.model.campaign import Campaign
from bot.render.maps.draw import alt_text, draw_map
from bot.render.maps.stand_ins import key_to
from bot.render.maps.stars.draw import draw_star_map, star_alt_text
from bot.render.maps.stars.stand_ins import star_key_to
from bot.render.message import Message, lines, units
from bot.render.sheet.draw import draw_sheet

log = logging.getLogger(__name__)
CONTENT_LENGTH = 1900
EMBED_LENGTH = 3900
TITLE_LENGTH = 256
ALT_TEXT_LENGTH = 1024
_REFEREE_COLOUR, _PLAYER_COLOUR = 0xD55E00, 0x56B4E9
_MENTION = re.compile(r"<@([0-9]+)>")
Subject = TypeVar("Subject")
FindNames = Callable[[set[int]], Awaitable[dict[int, str]]]
Draw = Callable[[Callable[[], bytes]], Awaitable[bytes]]  # has a worker make an image


def _fit(text: str, most: int) -> str:
    while (excess := units(text) - most) > 0:
        text = clip(text, len(text) - (excess + 1) // 2)
    return text


def _shorten(text: str) -> str:
    all_lines, room, kept = text.split("\n"), EMBED_LENGTH, 0
    while (room := room - units(all_lines[kept]) - 1) > 0:
        kept += 1
    shown = "\n".join(all_lines[:kept]) if kept else clip(text, EMBED_LENGTH // 2)
    return f"{shown}\n… and {counted(len(all_lines) - kept, 'more line')}. The whole text is in the attached file."


def _needs_embed(title: str, text: str) -> bool:
    return bool(title) or units(text) > CONTENT_LENGTH


async def _with_names(text: str, find_names: FindNames) -> str:
    """A mention shows as a number in a file, and in an embed unless the reader's app has met that person."""
    names = await find_names({int(user_id) for user_id in _MENTION.findall(text)})
    return _MENTION.sub(lambda found: bold(tidy(name)) if (name := names.get(int(found[1]))) else found[0], text)


def _for_a_dm(text: str, campaign: Campaign) -> str:
    """A campaign takes no commands in a DM, so a message that suggests one says where to type it."""
    plain = without_mentions(text)
    if not campaign.policy.has_channels or "`/" not in plain:
        return text
    return f"{plain}\n-# Type commands on the server, in <#{campaign.channel_id}>."


@dataclass(slots=True)
class PackedMessage:
    """A message that is ready to send, to any number of places."""

    message: Message
    text: str
    files: list[tuple[str, bytes, str | None]]  # name, data, alt text

    def arguments(self, campaign: Campaign | None, in_dm: bool = False) -> dict[str, Any]:
        message = self.message
        files = [discord.File(io.BytesIO(data), name, description=alt) for name, data, alt in self.files]
        arguments: dict[str, Any] = {"files": files} if files else {}
        if message.controls and campaign:
            arguments["view"] = view_of(message.controls, campaign, in_dm)
        text = _for_a_dm(self.text, campaign) if in_dm and campaign else self.text
        if not _needs_embed(message.title, self.text):
            return arguments | {"content": text}
        title = _fit(f"{'🔒 ' if message.secret else ''}{message.title}", TITLE_LENGTH)
        colour = _REFEREE_COLOUR if message.secret else _PLAYER_COLOUR
        embed = discord.Embed(title=title or None, description=text, colour=colour)
        if image := next((name for name, _, _ in self.files if name.endswith((".png", ".gif"))), None):
            embed.set_image(url=f"attachment://{image}")
        if in_dm and campaign:
            embed.set_footer(text=campaign.name)
        return arguments | {"embed": embed}

    def bare(self, error: BaseException) -> dict[str, Any]:
        """The words alone, for when Discord will not take the message as it is."""
        reference = report_error(log, "a message that Discord refused", error)
        text = unesc(lines(self.message.title, self.message.text))
        return {
            "content": f"Discord refused this message, so here is its text alone (reference `{reference}`).",
            "files": [discord.File(io.BytesIO(text.encode()), "full-text.txt")],
        }


async def pack(
    message: Message, in_worker: Draw, commands: Mapping[str, str], find_names: FindNames | None = None
) -> PackedMessage:
    """`commands` has the mention of each command, by its name."""
    if key := (message.scene and key_to(message.scene)) or (message.star_map and star_key_to(message.star_map)):
        message = replace(message, text=lines(message.text, key))
    if find_names and _needs_embed(message.title, with_mentions(message.text, commands)):
        message = replace(message, text=await _with_names(message.text, find_names))
    packed = PackedMessage(message, message.text.strip() or "Nothing to show.", [])
    if message.filename and message.file is not None:
        alt = "A replay, turn by turn." if message.filename.endswith(".gif") else None
        packed.files.append((message.filename, message.file, alt))
    packed.files += [(name, text.encode(), None) for name, text in message.text_files.items()]
    if units(packed.text) > EMBED_LENGTH:
        packed.files.append(("full-text.txt", unesc(packed.text).encode(), None))
        packed.text = _shorten(packed.text)
    # A mention is longer than the name that it shows, and is not worth losing any of the text for.
    if units(tappable := with_mentions(packed.text, commands)) <= EMBED_LENGTH:
        packed.text = tappable
    if message.scene:
        await _add_image(packed, in_worker, "map", message.scene, draw_map, alt_text)
    if message.star_map:
        await _add_image(packed, in_worker, "map", message.star_map, draw_star_map, star_alt_text)
    if message.sheet:
        await _add_image(packed, in_worker, "sheet", message.sheet, draw_sheet, lambda sheet: sheet.description)
    return packed


async def _add_image(
    packed: PackedMessage,
    in_worker: Draw,
    name: str,
    subject: Subject,
    draw: Callable[[Subject], bytes],
    describe: Callable[[Subject], str],
) -> None:
    try:
        image = await in_worker(partial(draw, subject))
        packed.files.append((f"{name}.png", image, _fit(describe(subject), ALT_TEXT_LENGTH)))
    except Exception as error:
        packed.text += f"\nI could not draw the {name} (reference `{report_error(log, f'a {name}', error)}`)."
