"""Tells what an upload is, so that a file given to the wrong command is sent on to the right one."""

import re
from typing import Literal

from bot.basics import limits
from bot.basics.errors import Refusal

Kind = Literal["archive", "fleet", "map", "scenario"]
_TO_IMPORT = "`/fleet import` takes it."
_ZIP, _JSON = rb"\APK\x03\x04", rb"\A(?:\xef\xbb\xbf)?\s*+(?:\[\s*+)?\{"
# The first that fits: a pattern for its bytes, what it is, where it goes, and the kinds that it can serve as.
_SIGNS: list[tuple[bytes, str, str, tuple[Kind, ...]]] = [
    (_ZIP + rb".*?xl/workbook", "an Excel workbook", _TO_IMPORT, ("fleet",)),
    (_ZIP + rb".*?manifest\.json", "a campaign's archive", "`/campaign restore` takes it.", ("archive",)),
    (_ZIP + rb".*?war-rolls\.csv", "the record of a war", "`bogey verify` checks it.", ()),
    (_ZIP + rb".*?other-dice\.csv", "the record of a revealed battle", "`bogey verify` checks it.", ()),
    (
        _JSON + rb'.*?"commands"\s*+:',
        "a game saved by ftGameViewer",
        "`/battle create scenario:` takes it.",
        ("scenario",),
    ),
    (_JSON + rb'.*?"(?:hull|mass)"\s*+:', "the ship builder's JSON", _TO_IMPORT, ("fleet",)),
    (
        rb"(?i)\A(?!PK)(?:\xef\xbb\xbf|.*?^)[ \t]*+(?:\[\[ *+systems? *+\]\]|systems *+= *+\[\s*+\{[^\n]*?\bx *+=)",
        "a star map",
        "`/war open map:` takes it.",
        ("map",),
    ),
    (
        rb"\A(?!PK).*?^(?:\[\[ships\]\]|ships *+= *+\[)",
        "a scenario or a fleet in TOML",
        "`/battle create scenario:` or `/fleet import` takes it.",
        ("scenario", "fleet"),
    ),
    (
        rb"(?i)\A(?=[^\n=#]*?\bname\b)(?=[^\n=#]*?\bmass\b)[^\n=#]*?[,;\t]",
        "a spreadsheet of ships",
        _TO_IMPORT,
        ("fleet",),
    ),
    (rb"\A(?:\x89PNG|\xff\xd8\xff|GIF8|%PDF)", "a picture or a PDF", "No command takes it.", ()),
]
_WANTED: dict[Kind, str] = {
    "archive": "a campaign archive",
    "fleet": "a fleet",
    "map": "a star map",
    "scenario": "a scenario",
}


def require_kind(data: bytes, wanted: Kind) -> None:
    """A file that it does not know passes, for its reader to say what is wrong."""
    for pattern, what, step, kinds in _SIGNS:
        if re.match(pattern, data[: limits.UPLOAD_BYTES], re.DOTALL | re.MULTILINE):
            if wanted not in kinds:
                raise Refusal(f"That file is {what}, not {_WANTED[wanted]}. {step}")
            return
