"""Menus and forms, used as a person would use them."""

import discord

from tests.support.game import ship
from tests.support.tree import controls_of

NAMES = ["Huron", "Ark", "Tern", "Skua", "Petrel", "Gannet"]
ARMED = {"sensors": "superior", "active": True, "hull": 12, "fire_controls": 2, "weapons": ["2x beam-2"], "velocity": 4}


def six_a_side(gap=20, **fields):
    reds = [ship("Red", name, 3 * n, 0, 100, **ARMED | fields) for n, name in enumerate(NAMES)]
    return reds + [ship("Blue", f"Foe {n}", 3 * n, gap, 100, **ARMED | {"course": 6}) for n in range(6)]


def menus(seen):
    """The labels in each menu, by its placeholder."""
    found = [item for item in controls_of(seen) if isinstance(item, discord.SelectMenu)]
    return {menu.placeholder: [option.label for option in menu.options] for menu in found}


async def select(member, seen, label, menu=""):
    """Takes the first option whose label starts so, and returns the raw answer."""
    actor = member.user if seen.message.guild is None else member
    for item in controls_of(seen):
        if isinstance(item, discord.SelectMenu) and item.placeholder.startswith(menu):
            for option in item.options:
                if option.label.startswith(label):
                    return await actor.select(seen.message, [option.value], custom_id=item.custom_id)
    raise AssertionError(f"{label} is not among {menus(seen)}")


async def choose(game, member, seen, label, menu=""):
    return game.said(await select(member, seen, label, menu))


def boxes_of(form):
    """The text in each box."""
    return {label["component"]["custom_id"]: label["component"].get("value", "") for label in form["components"]}


def boxes(opened):
    return boxes_of(opened.modal)


async def send_back(game, member, opened, text=None):
    """With no text, as it came."""
    return game.said(await member.submit_modal(opened, boxes(opened) if text is None else {"box0": text}))


async def sheet(game, member):
    return "\n".join(boxes(await member.slash(game.public, "orders sheet")).values())


async def write_sheet(game, member, text):
    return await send_back(game, member, await member.slash(game.public, "orders sheet"), text)
