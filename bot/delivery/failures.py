"""The ways in which a request to Discord fails."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.ConnectionClosed, aiohttp.ClientError, OSError, TimeoutError)
UNKNOWN_MEMBER = 10007
QUARANTINED = 20026
TOO_MANY_CHANNELS = 30013
DMS_TOO_FAST = 40003
ALREADY_ACKNOWLEDGED = 40060
DMS_CLOSED = 50007
NO_SHARED_SERVER = 50278
TWO_FACTOR_REQUIRED = 60003


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_refused(error: BaseException) -> bool:
    """Discord said no, as opposed to failing to answer."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404, 413)


def is_unacceptable(error: BaseException) -> bool:
    """Discord objects to the message itself, so sending it again cannot help."""
    if not isinstance(error, discord.HTTPException):
        return False
    about_something_else = (DMS_CLOSED, NO_SHARED_SERVER, DMS_TOO_FAST, QUARANTINED, ALREADY_ACKNOWLEDGED)
    return error.status in (400, 413) and error.code not in about_something_else
