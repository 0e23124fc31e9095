"""Errors that are meant for people."""

from collections.abc import Sequence


class Refusal(Exception):
    """A command that cannot be done. The text is Markdown, and names the cause and the fix."""

    def __init__(self, text: str, reason: str = "") -> None:
        super().__init__(text)
        self.reason = reason  # of the `Illegal` that it puts into words, if it does


class Faults(Refusal):
    """A file or form with any number of faults, all reported at once."""

    def __init__(self, heading: str, faults: Sequence[str]) -> None:
        super().__init__("\n".join([heading, *(f"- {fault}" for fault in faults)]))
        self.faults = list(faults)


class Illegal(Exception):
    """An order or action that the game does not allow, as data. `bot.render.refusals` has words for each reason."""

    def __init__(self, reason: str, **facts: object) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts


class Unconfirmed(Exception):
    """Stops a command, with nothing changed, to put a question. Its arguments are the question and its subject's id."""


class Crashed(Exception):
    """An unexpected error in a worker. Its text is where that happened, with no value in it, so it may be logged."""


class HostError(Exception):
    """Why the program cannot start or go on, in one line for the host."""


class NotSaved(Exception):
    """The database refused a write, as when the disk is full. The transaction was rolled back."""
