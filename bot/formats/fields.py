"""Keys and values as people type them, read into a model's fields.

A converter hands on a value that it cannot convert, so that the model words the fault.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, time, timedelta
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from bot.basics.errors import Illegal
from bot.basics.names import tidy
from bot.basics.text import esc, nearest, quote
from bot.formats.sheet_faults import worded
from bot.formats.uploads import FaultList, plain_key
from bot.formats.validation import describe
from bot.model.spec import LAYERED

Converter = Callable[[object], object]

LONGEST_VALUE = 12_000
_YES = {"yes", "y", "x", "true", "t", "on", "1", "1.0", "✓", "✔", "☑", "wahr", "vrai", "ja", "oui"}
_NO = {"no", "n", "false", "f", "off", "0", "0.0", "none", "☐", "falsch", "faux", "nein", "non"}
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d{1,30}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_AMBIGUOUS_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_GROUPED_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3}){0,9}(?:(?!\1)[.,]\d+)?", re.ASCII)
# How spreadsheets save what they made of 8/4: 4-Aug, Aug-04, 8/4/2027, 2027-08-04, 08/04/27 or the day's number.
_DATE = re.compile(
    r"\d\d?[-. /]+[^\W\d]{3,4}\.?|[^\W\d]{3,4}[-. /]+\d\d|\d\d?([-./])\d\d?\1(19|20)\d\d|(19|20)\d\d([-/]\d\d?){2}"
    r"|(?=.*\b0\d)\d\d?(/\d\d?){1,2}|[34]\d{4}"
)


class Formula(str):
    """A workbook's formula that was saved without its result."""


class CellError(str):
    """What a workbook shows for a formula that failed, such as #REF!."""


class BadValue(Exception):
    """The text is a sentence without its subject, such as "must be a number"."""


class Record(NamedTuple):
    where: str  # Markdown that starts a fault, such as "Row 7 (Lantern)"
    values: dict[str, Any]  # by Python name; None for a value that has been reported as a fault


def as_text(raw: object) -> object:
    if isinstance(raw, bool):
        return str(raw).upper()
    if isinstance(raw, int | float):
        return str(raw).removesuffix(".0")
    return tidy(raw) if isinstance(raw, str) else raw


def as_switch(raw: object) -> object:
    word = _word(raw)
    return True if word in _YES else False if word in _NO else raw


def _word(raw: object) -> str:
    return str(as_text(raw)).casefold().removesuffix(".")


def _as_choice(choices: tuple[str, ...], raw: object) -> object:
    """Any word for "no" also means the choice `none` or `off`."""
    word = _word(raw)
    return word if word in choices else next((choice for choice in choices if {word, choice} <= _NO), raw)


def _as_list(raw: object) -> object:
    items = re.split("[;\r\n]", raw) if isinstance(raw, str) else raw if isinstance(raw, list) else [raw]
    return [text for text in map(as_text, items) if text != ""]


def _as_number(raw: object) -> object:
    if not isinstance(raw, str | bool):
        return raw
    text = tidy(str(raw)).removeprefix("'").replace("−", "-").replace("–", "-")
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
    return int(text) if text.lstrip("+-").isdigit() else float(text.replace(",", "."))


_BY_TYPE: dict[object, Converter] = {
    bool: as_switch,
    int: _as_number,
    float: _as_number,
    str: as_text,
    list: _as_list,
}


class FieldReader:
    def __init__(self, name: str, info: FieldInfo, convert: Converter | None) -> None:
        self.name, self.label, self.info = name, info.alias or name, info
        self.kind, self.choices = _kind_of(info.annotation)
        self._convert = convert or _BY_TYPE.get(self.kind) or partial(_as_choice, self.choices)
        self._adapter: TypeAdapter[Any] = TypeAdapter(info.rebuild_annotation())

    def read(self, raw: object, faults: list[str]) -> Any:
        """The valid value, or None after adding a fault."""
        try:
            for item in raw if isinstance(raw, list) else [raw]:
                self._refuse_unusable(item)
            return self._adapter.validate_python(self._convert(raw))
        except BadValue as error:
            faults.append(f"`{self.label}` {error}.")
        except Illegal as why:
            faults += [f"in `{self.label}`: {line}" for line in worded(why).splitlines()]
        except ValidationError as error:
            details = error.errors()[0]
            details["loc"] = (self.label,)
            faults.append(describe(details) + nearest(str(details["input"]), self.choices))
        return None

    def _refuse_unusable(self, item: object) -> None:
        if isinstance(item, str) and len(item) > LONGEST_VALUE:
            raise BadValue(f"is far too long: it has {len(item):,} characters")
        if isinstance(item, int) and item.bit_length() > 128:
            raise BadValue("has too many digits")
        if isinstance(item, (dict, list)):
            raise BadValue("must not hold a table or a list of lists")
        if self.name in LAYERED and (isinstance(item, date) or _DATE.fullmatch(str(item).strip())):
            raise BadValue(
                f"is {quote(str(item).removesuffix(' 00:00:00'))}: a spreadsheet has made a date of the layers, and "
                "their order is lost. Type them with semicolons, as in `8;4`, or format the column as text"
            )
        if isinstance(item, (date, time, timedelta)):
            raise BadValue(f"is stored as a date or time, {quote(item)}. Enter it as text or a plain number")
        if isinstance(item, CellError):
            raise BadValue(f"shows the error {quote(item)}. Type the value; start text with an apostrophe")
        if isinstance(item, Formula) and self.kind not in (str, list):
            raise BadValue(
                f"is the formula {quote(item)}, saved without its result. "
                "Type the value, or open the workbook in a spreadsheet program and save it again"
            )


class ModelReader:
    """Reads the fields of one or more models. `title` is the field that says which entry a fault is about."""

    def __init__(self, *models: type[BaseModel], title: str = "", **converters: Converter) -> None:
        infos = {name: info for model in models for name, info in model.model_fields.items()}
        self.fields = {name: FieldReader(name, info, converters.get(name)) for name, info in infos.items()}
        self._by_key = {plain_key(key): field for field in self.fields.values() for key in (field.label, field.name)}
        self._title = title

    def field(self, key: str) -> FieldReader | None:
        return self.fields.get(key) or self._by_key.get(plain_key(key))

    def read(self, place: str, table: Mapping[str, object], faults: FaultList, hints: Iterable[str] = ()) -> Record:
        """`hints` are further keys to suggest for an unknown one."""
        values: dict[str, Any] = {}
        found: list[str] = []
        unknown = []
        for key, raw in table.items():
            if (field := self.field(key)) is None:
                unknown.append(key)
            elif field.name in values:
                found.append(f"`{field.label}` is given twice.")
            else:
                values[field.name] = field.read(raw, found)
        where = titled(place, values.get(self._title))
        for key in unknown:
            hint = nearest(key, [*(field.label for field in self.fields.values()), *hints])
            faults.add(where, f"{quote(key)} is not a known field.{hint}")
        faults.add(where, *found)
        return Record(where, values)


def titled(place: str, name: str | None) -> str:
    return f"{place} ({esc(name)})" if name else place


def _kind_of(annotation: Any) -> tuple[object, tuple[str, ...]]:
    """The type under any `Annotated` and `| None`, and the choices of a Literal."""
    origin = get_origin(annotation)
    if origin is Literal:
        return Literal, get_args(annotation)
    return (origin or annotation, ()) if origin in (None, list) else _kind_of(get_args(annotation)[0])
