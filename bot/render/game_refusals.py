"""The words for refusing what a game with no referee does not allow."""

from collections.abc import Callable

SENTENCES: dict[str, str | Callable[..., str]] = {}
