"""Values as people type them, turned into the types that the models check.

A value that cannot be turned is handed on as it is, so that the model words the fault.
"""

import re
from dataclasses import dataclass

from bot.text import quote, tidy, uncell

_YES = frozenset({"yes", "y", "x", "true", "t", "on", "1", "1.0", "✓", "✔", "☑", "wahr", "vrai", "ja", "oui"})
_NO = frozenset({"no", "n", "false", "f", "off", "0", "0.0", "none", "☐", "falsch", "faux", "nein", "non"})

_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d{1,30}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_AMBIGUOUS_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_GROUPED_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", re.ASCII)
_LIST_SEPARATOR = re.compile(r"[;\r\n]")


class BadValue(Exception):
    """The text is a sentence without its subject, such as "must be a number"."""


@dataclass(frozen=True, slots=True)
class Formula:
    """A workbook's formula that was saved without its result."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class CellError:
    """What a workbook shows for a formula that failed, such as #REF!."""

    text: str

    def __str__(self) -> str:
        return self.text


def as_text(raw: object) -> object:
    if isinstance(raw, str):
        return tidy(raw)
    if isinstance(raw, Formula):
        return tidy(raw.text)
    if isinstance(raw, bool):
        return str(raw).upper()
    if isinstance(raw, int | float):
        return str(raw).removesuffix(".0")
    return raw


def as_prose(raw: object) -> object:
    if isinstance(raw, str):
        return "\n".join(map(tidy, raw.splitlines())).strip()
    return as_text(raw)


def as_list(raw: object) -> object:
    if isinstance(raw, str | Formula):
        raw = _LIST_SEPARATOR.split(str(raw))
    items = raw if isinstance(raw, list) else [raw]
    return [text for text in map(as_text, items) if text != ""]


def as_switch(raw: object) -> object:
    word = _word(raw)
    return True if word in _YES else False if word in _NO else raw


def is_on(raw: object) -> bool:
    return raw is not None and raw is not False and as_switch(raw) is True


def as_choice(choices: tuple[str, ...], raw: object) -> object:
    word = _word(raw)
    if word in choices:
        return word
    if word in _NO:
        return next((choice for choice in choices if choice in _NO), raw)
    return raw


def as_number(raw: object) -> object:
    if isinstance(raw, bool):
        raise BadValue(f"must be a number; it is {quote(raw)}")
    if not isinstance(raw, str):
        _refuse_formula(raw)
        return raw
    if len(raw) < 30 and raw.isascii() and raw.isdigit():
        return raw
    text = tidy(raw).removeprefix("'").replace("−", "-").replace("–", "-")
    if _AMBIGUOUS_NUMBER.fullmatch(text):
        whole, decimal = re.sub("[.,]", "", text), text.replace(",", ".")
        raise BadValue(
            f"is {quote(text)}, which could be thousands or decimals. "
            f"Write {whole}, or give more or fewer than three decimals, as in {decimal}0"
        )
    if grouped := _GROUPED_NUMBER.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not _PLAIN_NUMBER.fullmatch(text):
        raise BadValue(f"must be a number; it is {quote(raw)}")
    return text if text.lstrip("+-").isdigit() else text.replace(",", ".")


def as_whole_number(raw: object) -> object:
    number = as_number(raw)
    # Digits alone stay text, as a float would round a long seed.
    return float(number) if isinstance(number, str) and not number.lstrip("+-").isdigit() else number


def as_destination(raw: object) -> object:
    """A zone's name, a course or a point, as the text that a player would type."""
    if isinstance(raw, list) and len(raw) == 2 and all(type(part) in (int, float) for part in raw):
        return f"{as_text(raw[0])}, {as_text(raw[1])}"
    if isinstance(raw, list | bool):
        raise BadValue("must be a zone's name, a course, or a point such as `[10, 20]`")
    return as_text(raw)


def from_cell(raw: object) -> object:
    """A spreadsheet cell's value, or None for one that shows nothing."""
    if not isinstance(raw, str):
        return raw
    return None if tidy(raw) in ("", "-", "–", "—") else uncell(raw.strip())


def _word(raw: object) -> str:
    _refuse_formula(raw)
    text = as_text(raw)
    return text.casefold().removesuffix(".") if isinstance(text, str) else ""


def _refuse_formula(raw: object) -> None:
    if isinstance(raw, Formula):
        raise BadValue(
            f"is the formula {quote(raw)}, saved without its result. "
            "Type the value, or open the workbook in a spreadsheet program and save it again"
        )
