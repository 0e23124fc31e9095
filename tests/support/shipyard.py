"""Menus and forms of the shipyard on the simulated server."""

import re

BOXES = ("name", "hull", "weapons", "systems")


def _actor(member, seen):
    return member.user if seen.place == "DM" or seen.message.guild is None else member


async def press(game, member, seen, label):
    """The raw answer, which may be a form."""
    return await _actor(member, seen).click(seen.message, label=label)


async def tap(game, member, said, label):
    return game.said(await press(game, member, said.messages[-1], label))


async def pick(game, member, said, label):
    """Chooses the first option of any menu whose label starts so."""
    seen = said.messages[-1]
    menus = [one for row in seen.message.components for one in row.children if hasattr(one, "options")]
    menu, option = next((menu, one) for menu in menus for one in menu.options if one.label.startswith(label))
    return game.said(await _actor(member, seen).select(seen.message, [option.value], custom_id=menu.custom_id))


def boxes_in(answer):
    return dict(zip(BOXES, (one["component"].get("value") or "" for one in answer.modal["components"]), strict=True))


async def send_form(game, member, answer, **typed):
    values = (boxes_in(answer) | typed).values()
    return game.said(await member.submit_modal(answer, {f"box{number}": text for number, text in enumerate(values)}))


async def funds(game, member):
    return int(re.search(r"Funds: (-?\d+)", (await game.do(member, "fleet show")).text)[1])
