"""Commands that a reply suggests, written so that they can be typed as they stand."""

from bot.basics.text import esc


def suggested(name: str, /, **options: object) -> str:
    text = " ".join([f"/{name}", *(f"{option}:{value}" for option, value in options.items())])
    # A backtick in a ship's name would end the code span early, so such a command is shown as plain text.
    return esc(text) if "`" in text else f"`{text}`"
