"""The sandbox's page, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from bot.demo.sandbox.hosting import serve
from tests.support.game import scenario, ship
from tests.support.visitor import CHROMIUM, visit

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH or in CHROMIUM")
MARKUP = "<b>x</b>"
# So close and so large that any die gives a firing solution.
DUEL = scenario([ship("Red", MARKUP, sensors="superior"), ship("Blue", "Marten", y=6, mass=200)])


@pytest.fixture
async def visitor():
    async with serve() as address, visit(address, viewport={"width": 390, "height": 800}) as visitor:
        faults = []
        visitor.page.on("pageerror", lambda error: faults.append(error))
        visitor.page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        yield visitor
        assert not faults


async def pick(visitor, offer):
    await visitor.page.get_by_role("listbox").get_by_role("option", name=offer).first.click()


async def submit(visitor):
    await visitor.click(visitor.page.get_by_role("button", name="Send", exact=True))


async def set_up_from_help(visitor):
    page = visitor.page
    await visitor.become("referee")
    await page.get_by_role("button", name="/help").click()
    await submit(visitor)
    await visitor.messages.get_by_role("button", name="/campaign create").last.click()
    await visitor.box.press_sequentially("name:Rim")
    await submit(visitor)

    await visitor.box.fill("/battle cr")
    await pick(visitor, "/battle create")
    await visitor.box.press_sequentially("Duel sc")
    async with page.expect_file_chooser() as chooser:
        await pick(visitor, re.compile("^scenario:"))
    await (await chooser.value).set_files({"name": DUEL[0], "mimeType": "text/plain", "buffer": DUEL[1]})
    await expect(visitor.box).to_have_value("/battle create name:Duel scenario:scenario.toml ")
    await submit(visitor)

    await visitor.box.fill("/side join side:Red player:")
    await pick(visitor, "@red-player")
    await submit(visitor)
    await visitor.send("/side join side:Blue player:@blue-player")
    await visitor.send("/battle start")


async def test_a_game_from_help_to_a_firing_solution(visitor):
    page = visitor.page
    channels = page.get_by_role("navigation", name="Channel")
    await set_up_from_help(visitor)

    await expect(page.locator("#people .red .unread")).to_be_visible()
    await visitor.become("red")
    await expect(page.get_by_role("log")).not_to_contain_text("Marten")  # the referee's replies named it
    await visitor.become("red", "-red")
    await expect(page.locator("#people .red .unread")).to_be_hidden()
    red_map = page.locator(".picture img").last
    assert await red_map.evaluate("image => image.decode().then(() => image.naturalWidth)") > 1000
    red_map_address = await red_map.evaluate("image => image.src")

    await visitor.box.fill("/scan mode:active ship:")
    await expect(page.get_by_role("listbox").get_by_role("option")).to_contain_text([MARKUP])
    await visitor.box.press("Tab")
    await submit(visitor)
    await expect(visitor.messages.last).to_contain_text("firing solution")
    await expect(visitor.messages.last).to_contain_text(MARKUP)
    await expect(page.locator("b")).to_have_count(0)
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    before = await visitor.messages.count()
    await expect((await visitor.press("Map")).locator(".picture")).to_be_visible()
    await page.locator("article select").last.select_option(index=1)
    await expect(visitor.messages.last.locator(".picture")).to_be_hidden()  # the panel is updated in place
    await expect(visitor.messages).to_have_count(before + 1)

    await visitor.become("blue")
    await expect(channels).to_contain_text("-blue")
    await expect(channels).not_to_contain_text("-red")
    assert (await page.request.get(red_map_address)).ok
    assert (await page.request.get(red_map_address.replace("/as/red/", "/as/blue/"))).status == 404

    await visitor.become("referee", "DMs")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="rolls.csv").last.click()
    assert (await (await download.value).path()).read_text().startswith("turn,side,")

    await visitor.become("referee", "table")
    await visitor.send("/turn deadline when:1h")
    await expect(visitor.messages.last.locator("time").last).to_have_text("in 1 hour")
    await page.get_by_label("Skip time").select_option("1 hour")
    await expect(visitor.messages.last).to_contain_text(re.compile("turn 2", re.IGNORECASE))

    await visitor.send("/scan mode:loud")
    await expect(page.get_by_role("alert")).to_contain_text("passive")
    await expect(visitor.box).to_have_value("/scan mode:loud")


async def test_forms_and_menus_work_on_the_narrowest_phone(visitor):
    page = visitor.page
    await page.set_viewport_size({"width": 320, "height": 640})
    await visitor.become("referee")
    await visitor.send("/campaign create name:Rim")
    await visitor.send("/battle create name:Duel", DUEL)
    for command in ("side join side:Red player:@red-player", "side join side:Blue player:@blue-player", "battle start"):
        await visitor.send(f"/{command}")
    blue, skip = [await page.locator(part).bounding_box() for part in ("#people .blue", "#skip")]
    assert blue["x"] + blue["width"] <= skip["x"]

    await visitor.box.fill("/referee vi")
    await visitor.become("blue", "-blue")
    await expect(visitor.box).to_have_value("")
    await page.get_by_label("Move the fleet…").last.select_option("Faster")
    await expect(visitor.messages.last).to_contain_text("velocity 4")

    box = page.get_by_label("A line for each ship")
    for button, filled, text in (
        ("Order sheet", "Marten: faster", "Marten: +9"),
        ("Fix the sheet", "Marten: +9", "Marten: +2"),
    ):
        await visitor.press(button)
        await expect(box).to_have_value(filled)
        await box.fill(text)
        await visitor.click(page.get_by_role("button", name="Submit"))
    await expect(visitor.messages.last).to_contain_text("The sheet is taken")


async def test_a_practice_is_the_first_thing_to_try_and_is_played_in_dms(visitor):
    await visitor.page.locator("#welcome .command").first.click()
    await submit(visitor)
    await visitor.become("blue", "DMs")
    await visitor.press("Ready")
    await expect(await visitor.send("/turn status")).to_contain_text("turn 2")
    await visitor.send("/concede")
    await visitor.press("Confirm")
    await visitor.press("Play again")
    await visitor.page.get_by_role("dialog").get_by_label("Battle").select_option("convoy-run")
    await visitor.click(visitor.page.get_by_role("button", name="Submit"))
    await expect(visitor.page.get_by_role("log")).to_contain_text("three freighters")
