"""Menus and forms of the shipyard on the simulated server."""

import re

from tests.support.taps import boxes, choose

BOXES = ("name", "hull", "weapons", "systems")


async def press(game, member, seen, label):
    """The raw answer, which may be a form."""
    return await (member.user if seen.message.guild is None else member).click(seen.message, label=label)


async def tap(game, member, said, label):
    return game.said(await press(game, member, said.messages[-1], label))


async def pick(game, member, said, label):
    return await choose(game, member, said.messages[-1], label)


def boxes_in(answer):
    return dict(zip(BOXES, boxes(answer).values(), strict=True))


async def send_form(game, member, answer, **typed):
    values = (boxes_in(answer) | typed).values()
    return game.said(await member.submit_modal(answer, {f"box{number}": text for number, text in enumerate(values)}))


async def funds(game, member):
    return int(re.search(r"Funds: (-?\d+)", (await game.do(member, "fleet show")).text)[1])
