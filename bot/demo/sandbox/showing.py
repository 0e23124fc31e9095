"""A message or a form, as the page needs it."""

import io
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import discord
from PIL import Image

from bot.demo.sandbox.markup import inline_html, to_html
from bot.demo.server import Seen

_IMAGE_TYPES = {"png": "image/png", "gif": "image/gif"}


def image_type(filename: str) -> str | None:
    return _IMAGE_TYPES.get(filename.rpartition(".")[2])


def _file(attachment: discord.Attachment, data: bytes, folder: str) -> dict[str, Any]:
    name = attachment.filename
    # With its size known, the page does not jump when an image arrives.
    pixels = Image.open(io.BytesIO(data)).size if image_type(name) else None
    url = f"{folder}/{quote(name, safe='')}"
    return {"name": name, "url": url, "bytes": len(data), "alt": attachment.description or name, "pixels": pixels}


def _embed(embed: discord.Embed, names: Mapping[str, str]) -> dict[str, Any]:
    fields = [f"**{field.name}**\n{field.value}" for field in embed.fields]
    return {
        "title": inline_html(embed.title or "", names),
        "html": to_html("\n".join([embed.description or "", *fields]), names),
        "colour": str(embed.colour or ""),
        "footer": embed.footer.text,
    }


def shown(seen: Seen, names: Mapping[str, str], address: str, typed: str | None) -> dict[str, Any]:
    message = seen.message
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return {
        "id": str(message.id),  # too large for a JavaScript number
        "version": f"{message.id} {message.edited_at}",
        "at": message.created_at.timestamp(),
        "typed": typed,
        "ephemeral": message.flags.ephemeral,
        "html": to_html(message.content, names),
        "embeds": [_embed(embed, names) for embed in message.embeds],
        "files": [_file(file, seen.files[file.filename], f"{address}/{message.id}") for file in message.attachments],
        "rows": [[item.to_dict() for item in row.children] for row in rows],
    }


def shown_form(modal: Mapping[str, Any]) -> dict[str, Any]:
    boxes = [one["component"] | {"label": one["label"], "hint": one.get("description")} for one in modal["components"]]
    return {"title": modal["title"], "boxes": boxes}
