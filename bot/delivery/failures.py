"""The ways in which a request to Discord fails."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
CLOSED_DMS = {50007, 50278, 40003}
ALREADY_ACKNOWLEDGED = 40060
UNKNOWN_MEMBER = 10007


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_refused(error: BaseException) -> bool:
    """Discord said no, as opposed to failing to answer."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404, 413)


def is_unacceptable(error: BaseException) -> bool:
    """Discord objects to the message itself, so sending it again cannot help."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 413) and error.code not in (*CLOSED_DMS, ALREADY_ACKNOWLEDGED)
