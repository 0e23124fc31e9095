"""The words for refusing an order for several ships, a move by goal or an order sheet."""

from collections.abc import Callable

SENTENCES: dict[str, str | Callable[..., str]] = {}
