"""The order sheet as a form, in pages if the side is too large for one."""

import math
from collections.abc import Iterable
from dataclasses import replace

from bot.picture import order_sheet
from bot.picture.picture import Picture
from bot.render.message import BOX_LENGTH, Box, Form, Menu, Message, Option, units
from bot.render.player.buttons import MENU_SIZE, panel_controls, scope

BOXES = 5
# A box takes 4,000 characters, so these leave room to write an order on every line.
LINES_IN_A_BOX = 30
FILLED = 2400
_EXAMPLE = "Huron: toward K7; fire K7; active. Delete an order to withdraw it. Ships with no line keep theirs."


def _boxes(lines: Iterable[str], most_lines: float, room: int) -> list[str]:
    boxes: list[list[str]] = [[]]
    for line in lines:
        if boxes[-1] and (len(boxes[-1]) >= most_lines or units("\n".join([*boxes[-1], line])) > room):
            boxes.append([])
        boxes[-1].append(line)
    return ["\n".join(box) for box in boxes]


def _form(picture: Picture, boxes: list[str], mark: str) -> Message:
    fields = [Box("A line for each ship, such as:", boxes[0], _EXAMPLE), *(Box("More ships", one) for one in boxes[1:])]
    title = f"Orders for turn {picture.board.turn}"
    return Message("", form=Form("orders", title, replace(scope(picture), mark=mark), fields))


def refilled(picture: Picture, text: str, mark: str) -> Message:
    """The form again, with the text of a refused sheet. Boxes are left room to grow unless the text needs it."""
    boxes = _boxes(text.split("\n"), LINES_IN_A_BOX, FILLED)
    return _form(picture, boxes if len(boxes) <= BOXES else _boxes(text.split("\n"), math.inf, BOX_LENGTH), mark)


def _pages(picture: Picture) -> list[list[str]]:
    """A ship whose line is too long for a box is left out, and keeps its orders."""
    boxes = _boxes((line for line in order_sheet.lines(picture) if units(line) <= BOX_LENGTH), LINES_IN_A_BOX, FILLED)
    return [boxes[start : start + BOXES] for start in range(0, len(boxes), BOXES)]


def opened(picture: Picture, page: int | None = None) -> Message:
    pages = _pages(picture)
    if len(pages) == 1 or (page is not None and page < len(pages)):
        return _form(picture, pages[min(page or 0, len(pages) - 1)], order_sheet.mark(picture))
    return _offer(picture, pages, 0)


def chosen(picture: Picture, page: int) -> Message:
    pages = _pages(picture)
    return _offer(picture, pages, min(page, len(pages) - 1))


def _offer(picture: Picture, pages: list[list[str]], page: int) -> Message:
    """A button opens the form. A menu that did would keep its choice, and could not open a cancelled page again."""
    options = [
        Option(str(number), f"Page {number + 1}", f"From {first.splitlines()[0].rpartition(': ')[0]}")
        for number, (first, *_) in enumerate(pages[:MENU_SIZE])
        if number != page
    ]
    text = f"This is page {page + 1} of {len(pages)} of your order sheet. Each page is taken by itself."
    controls = panel_controls(picture, [Menu("page", "Another page…", options)], ["open"])
    return Message(text, controls=replace(controls, mark=str(page)))
