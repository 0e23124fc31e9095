"""A gap in the simulated gateway, after which Discord replays what was typed in it."""

from contextlib import asynccontextmanager
from unittest.mock import patch


@asynccontextmanager
async def gap(game, seconds=0):
    """Commands typed inside reach the bot together, `seconds` later."""
    backend = game.env.backend
    with patch.object(backend, "emit") as held:
        yield
    if seconds:
        await game.env.advance_time(seconds)
    for call in held.call_args_list:
        backend.emit(*call.args, **call.kwargs)
    await game.env.settle()
