"""Logs hold ids and places in the code, never a value: an exception's text may quote a secret."""

import logging
import secrets
import traceback
from types import TracebackType

from bot.basics.errors import Crashed


def trace(error: BaseException) -> str:
    if isinstance(error, Crashed):
        return str(error)
    text = ""
    seen: BaseException | None = error
    for _ in range(5):
        if seen is None:
            break
        codes = [getattr(seen, name, None) for name in ("status", "code", "errno", "sqlite_errorname")]
        details = " ".join(str(code) for code in codes if isinstance(code, int) or str(code).startswith("SQLITE_"))
        text += f"{''.join(traceback.format_tb(seen.__traceback__))}{type(seen).__qualname__} {details}\n"
        seen = seen.__cause__
    return text.rstrip()


def report_error(log: logging.Logger, doing: str, error: BaseException) -> str:
    """Logs an unexpected error, and returns the reference to show for it."""
    reference = secrets.token_hex(4)
    log.error("Error %s in %s\n%s", reference, doing, trace(error))
    return reference


class _Discreet(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        if record.name == "asyncio":  # its later lines quote the exception
            record.message = record.message.partition("\n")[0]
        return super().formatMessage(record)

    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        return trace(ei[1]) if ei[1] else ""


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # The libraries log whole payloads and queries below WARNING, so only our own level can be lowered.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
