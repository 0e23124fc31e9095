"""The order sheet as a form, in pages if the side is too large for one."""

from bot.picture import order_sheet
from bot.picture.picture import Picture
from bot.render.message import BOX_LENGTH, Form, Menu, Message, Option, units
from bot.render.player.buttons import MENU_SIZE, panel_controls, scope

BOXES = 5
# A box takes 4,000 characters, so these leave room to write an order on every line.
LINES_IN_A_BOX = 30
FILLED = 2400


def _pages(picture: Picture) -> list[list[list[str]]]:
    """Each is a list of boxes, and each box a list of lines. A ship whose line is left out keeps its orders."""
    boxes: list[list[str]] = [[]]
    for line in (line for line in order_sheet.lines(picture) if units(line) <= BOX_LENGTH):
        if boxes[-1] and (len(boxes[-1]) == LINES_IN_A_BOX or sum(map(units, boxes[-1])) + units(line) > FILLED):
            boxes.append([])
        boxes[-1].append(line)
    return [boxes[start : start + BOXES] for start in range(0, len(boxes), BOXES)]


def form(picture: Picture, boxes: list[str], mark: str | None = None) -> Message:
    return Message("", form=Form(scope(picture), mark or order_sheet.mark(picture), boxes))


def opened(picture: Picture, page: int | None = None) -> Message:
    pages = _pages(picture)
    if len(pages) == 1 or (page is not None and page < len(pages)):
        return form(picture, ["\n".join(box) for box in pages[min(page or 0, len(pages) - 1)]])
    options = [
        Option(str(number), f"Page {number + 1}", f"From {boxes[0][0].rpartition(': ')[0]}")
        for number, boxes in enumerate(pages[:MENU_SIZE])
    ]
    text = f"Your ships fill {len(pages)} sheets. Each is taken by itself."
    return Message(text, controls=panel_controls(picture, [Menu("page", "Open a page…", options)]))
