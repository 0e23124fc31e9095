"""Uses the sandbox's page in a real browser, for the tests and the README's pictures."""

import os
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Locator, Page, async_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Or a screenshot's edges would depend on what was painted before it.
_REPEATABLE = ["--disable-partial-raster"]


@dataclass(slots=True)
class Visitor:
    page: Page

    @property
    def messages(self) -> Locator:
        return self.page.get_by_role("article")

    @property
    def box(self) -> Locator:
        return self.page.get_by_label("Command", exact=True)

    async def wait(self) -> None:
        await self.page.locator("body[aria-busy=false]").wait_for()

    async def click(self, target: Locator) -> None:
        await target.click()
        await self.wait()

    async def become(self, person: str, channel: str | None = None) -> None:
        await self.click(self.page.locator(f"#people .{person}"))
        if channel:
            await self.click(self.page.locator("#channels").get_by_text(re.compile(f"{re.escape(channel)}$")))

    async def send(self, command: str, file: tuple[str, bytes] | None = None) -> Locator:
        """Returns the channel's last message."""
        if file:
            await self.page.set_input_files("#file", {"name": file[0], "mimeType": "text/plain", "buffer": file[1]})
        await self.box.fill(command)
        await self.box.press("Enter")
        await self.wait()
        return self.messages.last

    async def press(self, label: str) -> Locator:
        """Presses the newest button with this label, and returns the channel's last message."""
        await self.click(self.messages.get_by_role("button", name=label, exact=True).last)
        return self.messages.last


@asynccontextmanager
async def visit(address: str, **window: Any) -> AsyncIterator[Visitor]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE + _REPEATABLE)
        try:
            visitor = Visitor(await browser.new_page(locale="en-GB", timezone_id="UTC", **window))
            await visitor.page.goto(address)
            await visitor.wait()
            yield visitor
        finally:
            await browser.close()
