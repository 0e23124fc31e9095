"""The words for refusing an order in a fight."""

from collections.abc import Callable

WORDS: dict[str, Callable[..., str]] = {}
