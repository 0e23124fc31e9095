"""The README's pictures: a fight in First Contact and a turn of a war, played in the sandbox's page.

The dice and the clock are fixed. The type is the machine's: Inter and Noto Color Emoji, if it has them.
"""

import asyncio
import io
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image

from bot.basics import logs
from bot.demo.play import seeded_example
from bot.demo.sandbox.hosting import serve
from bot.formats.star_map import write_map
from bot.rules.war.generator import generate
from tests.support.visitor import CHROMIUM, Visitor, visit

EVENING = datetime(2030, 3, 1, 20, tzinfo=UTC).timestamp()
PHONE_WIDTH, DESKTOP_WIDTH = 390, 1200
TURN_SHOWN = 5
WAR_TURN_SHOWN = 4
WAR_SIDES = "Blue", "Red", "Green", "Gold"
CHANNELS = {"referee": "DMs", "red": "-red", "blue": "-blue"}
_ROOM_BELOW = "list => { list.style.paddingBottom = '100vh' }"
_NEWEST_TO_TOP = "message => { message.scrollIntoView(); return message.querySelector('.picture img').decode() }"


async def _play_to_a_fight(visitor: Visitor) -> None:
    await visitor.become("referee")
    await visitor.send("/campaign create name:Rim War")
    await visitor.send("/battle create name:First Contact", seeded_example("first-contact"))
    await visitor.send("/side join side:Red player:@red-player")
    await visitor.send("/side join side:Blue player:@blue-player")
    await visitor.send("/battle start")
    for _ in range(1, TURN_SHOWN):
        for side in ("red", "blue"):
            await visitor.become(side)
            await visitor.send("/scan mode:active")
            plan = await visitor.send("/fire")
            if await plan.get_by_role("button", name="Accept plan").count():
                await visitor.press("Accept plan")
        await visitor.become("referee")
        await visitor.send("/turn next")


async def _play_to_mid_war(visitor: Visitor) -> None:
    """Blue takes the computer's advice. Only a referee's map file can fix the dice."""
    star_map = write_map(replace(generate(WAR_SIDES, "Rim War"), seed=1))
    await visitor.become("referee")
    await visitor.send("/campaign create name:Rim War")
    for side in WAR_SIDES:
        await visitor.send(f"/side add name:{side}")
    await visitor.send("/side join side:Blue player:@blue-player")
    for side in WAR_SIDES[1:]:
        await visitor.send(f"/side computer side:{side}")
    await visitor.send("/war open", ("rim.toml", star_map))
    await visitor.press("Confirm")
    await visitor.become("blue", CHANNELS["blue"])
    await visitor.send("/fleet buy")
    await visitor.press("Suggest a fleet")
    for _ in range(WAR_TURN_SHOWN):
        await visitor.send("/ready")
        plan = await visitor.press("Plan")
        if await plan.get_by_role("button", name="Accept plan").count():
            await visitor.press("Accept plan")
    await visitor.send("/war status")  # the report again, now with this turn's routes


def _save(screenshot: bytes, path: Path) -> None:
    with Image.open(io.BytesIO(screenshot)) as screen:
        screen.convert("RGB").quantize(256, kmeans=1).save(path, optimize=True)
    print(f"{path}: {path.stat().st_size // 1000} KB")


async def _photograph(visitor: Visitor, path: Path) -> None:
    await visitor.messages.last.evaluate(_NEWEST_TO_TOP)
    await visitor.page.mouse.move(0, 0)
    _save(await visitor.page.screenshot(animations="disabled"), path)


async def _photograph_map(visitor: Visitor, path: Path) -> None:
    """Of the message that was photographed last."""
    _save(await visitor.messages.last.locator(".picture img").screenshot(), path)


async def _height_for_newest(visitor: Visitor) -> int:
    """The height of a window that just holds the channel's last message."""
    script = "message => message.offsetHeight + innerHeight - message.closest('#scroller').clientHeight"
    return int(await visitor.messages.last.evaluate(script))


async def _draw_battle(folder: Path) -> None:
    async with serve(wall_clock=lambda: EVENING) as address, visit(address, device_scale_factor=2) as visitor:
        page = visitor.page
        await _play_to_a_fight(visitor)
        await page.set_viewport_size({"width": DESKTOP_WIDTH, "height": 900})
        await page.locator("#messages").evaluate(_ROOM_BELOW)
        await visitor.become("red", CHANNELS["red"])
        await visitor.box.fill("/scan mode:active ship:")
        await page.get_by_role("option", name="Bramble").wait_for()
        covered = await page.locator("#suggestions").evaluate("list => list.offsetHeight")
        await page.set_viewport_size({"width": DESKTOP_WIDTH, "height": await _height_for_newest(visitor) + covered})
        await _photograph(visitor, folder / "sandbox.png")
        await visitor.box.clear()

        await page.set_viewport_size({"width": PHONE_WIDTH, "height": 900})
        heights = []
        for person, channel in CHANNELS.items():
            await visitor.become(person, channel)
            heights.append(await _height_for_newest(visitor))
        # One height for all three, so that they line up, with each message at the top.
        await page.set_viewport_size({"width": PHONE_WIDTH, "height": max(heights)})
        for person, channel in CHANNELS.items():
            await visitor.become(person, channel)
            await _photograph(visitor, folder / f"{person}.png")
            if person == "blue":
                await _photograph_map(visitor, folder / "battle-map.png")


async def _draw_war(folder: Path) -> None:
    async with serve(wall_clock=lambda: EVENING) as address, visit(address, device_scale_factor=2) as visitor:
        page = visitor.page
        await _play_to_mid_war(visitor)
        await page.set_viewport_size({"width": PHONE_WIDTH, "height": 900})
        await page.locator("#messages").evaluate(_ROOM_BELOW)
        await page.set_viewport_size({"width": PHONE_WIDTH, "height": await _height_for_newest(visitor)})
        await _photograph(visitor, folder / "war.png")
        await _photograph_map(visitor, folder / "star-map.png")


async def draw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    await _draw_battle(folder)
    await _draw_war(folder)


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("The pictures need Chromium. Put it on PATH, or name it in the CHROMIUM variable.")
    logs.configure("WARNING")
    asyncio.run(draw(Path(sys.argv[1])))
