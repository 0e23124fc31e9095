"""The sandbox's tabs, on a phone."""

import pytest

from bot.demo.sandbox.hosting import serve
from tests.support.visitor import CHROMIUM, visit

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH or in CHROMIUM")
_UNREADABLE = """() => {
  for (const badge of document.querySelectorAll(".unread")) badge.textContent = "128";
  return [...document.querySelectorAll("nav button span:first-child")]
    .filter((name) => name.scrollWidth > name.clientWidth || name.getBoundingClientRect().right > innerWidth)
    .map((name) => name.textContent);
}"""


async def test_every_tab_shows_its_whole_name_however_much_is_unread():
    async with serve() as address, visit(address, viewport={"width": 390, "height": 800}) as visitor:
        await visitor.become("referee")
        await visitor.send("/campaign create name:Rim War")
        await visitor.send("/battle create name:Gate example:three-flags")
        for side in ("red", "blue"):
            await visitor.send(f"/side join side:{side} player:@{side}-player")
        await visitor.send("/battle start")
        await visitor.page.locator("#people .blue .unread").wait_for()
        assert await visitor.page.evaluate(_UNREADABLE) == []
