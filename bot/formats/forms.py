"""A model's fields, read one by one from loosely typed keys and values."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, time, timedelta
from functools import cached_property, partial
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from bot.formats import values
from bot.formats.values import BadValue
from bot.text import nearest, quote
from bot.validation import describe

Converter = Callable[[object], object]

LONGEST_KEY = 100
LONGEST_VALUE = 12_000
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_CONVERTERS: dict[object, Converter] = {
    bool: values.as_switch,
    int: values.as_whole_number,
    float: values.as_number,
    str: values.as_text,
    list: values.as_list,
}


def plain_key(typed: str) -> str:
    """The form in which keys are compared: "Crack Crew", "crack-crew" and "crackCrew" are one key."""
    return _NOT_ALPHANUMERIC.sub("", typed[:LONGEST_KEY]).casefold()


class FormField:
    def __init__(self, name: str, info: FieldInfo, convert: Converter | None = None) -> None:
        self.name = name
        self.label = info.alias or name
        self.info = info
        self.kind, self.choices = _kind_of(info.annotation)
        self._convert = convert or _CONVERTERS.get(self.kind) or partial(values.as_choice, self.choices)

    @cached_property
    def _validate(self) -> Callable[[object], Any]:
        return TypeAdapter(self.info.rebuild_annotation()).validator.validate_python

    def read(self, raw: object) -> Any:
        """The valid value. Raises BadValue with a whole sentence."""
        try:
            if type(raw) is not str or len(raw) > LONGEST_VALUE:
                _refuse_unquotable(raw)
            return self._validate(self._convert(raw))
        except BadValue as error:
            raise BadValue(f"`{self.label}` {error}.") from None
        except ValidationError as error:
            raise BadValue(self._describe(error.errors(include_url=False)[0])) from None

    def _describe(self, error: ErrorDetails) -> str:
        error["loc"] = (self.label,)
        suggestion = nearest(error["input"], self.choices) if isinstance(error["input"], str) else ""
        return describe(error) + suggestion


class Form:
    def __init__(self, *models: type[BaseModel], converters: Mapping[str, Converter] | None = None) -> None:
        self.fields = {
            name: FormField(name, info, (converters or {}).get(name))
            for model in models
            for name, info in model.model_fields.items()
        }
        self.labels = [field.label for field in self.fields.values()]
        self._by_key = {
            spelling: field
            for field in self.fields.values()
            for spelling in (field.label, plain_key(field.label), plain_key(field.name))
        }

    def field(self, key: str) -> FormField | None:
        return self._by_key.get(key) or self._by_key.get(plain_key(key))

    def read(
        self, table: Mapping[str, object], fault: Callable[[str], None], other_keys: Iterable[str] = ()
    ) -> tuple[dict[str, Any], set[str]]:
        """The valid values by Python name, and the names of the fields whose values are at fault."""
        valid: dict[str, Any] = {}
        invalid: set[str] = set()
        for key, raw in table.items():
            field = self.field(key)
            if field is None:
                fault(f"{quote(key)} is not a known field.{nearest(key, [*self.labels, *other_keys])}")
            elif field.name in valid or field.name in invalid:
                fault(f"`{field.label}` is given twice.")
            else:
                try:
                    valid[field.name] = field.read(raw)
                except BadValue as error:
                    invalid.add(field.name)
                    fault(str(error))
        return valid, invalid

    def typed(self, table: Mapping[str, object], name: str) -> object:
        """What the table gives for one field, under any spelling of its key."""
        if name in table:
            return table[name]
        return next((raw for key, raw in table.items() if self.field(key) is self.fields[name]), None)


def _kind_of(annotation: Any) -> tuple[object, tuple[str, ...]]:
    """The type under any `Annotated` and `| None`, and the choices of a Literal."""
    origin = get_origin(annotation)
    if origin is None:
        return annotation, ()
    if origin is Literal:
        return Literal, get_args(annotation)
    return (list, ()) if origin is list else _kind_of(get_args(annotation)[0])


def _refuse_unquotable(raw: object) -> None:
    """Values that suit no field, and that would be slow or impossible to repeat in a fault."""
    for item in raw if isinstance(raw, list) else (raw,):
        if isinstance(item, str):
            if len(item) > LONGEST_VALUE:
                raise BadValue(f"is far too long: it has {len(item):,} characters")
        elif isinstance(item, int):
            if item.bit_length() > 128:
                raise BadValue("has too many digits")
        elif isinstance(item, dict | list):
            raise BadValue("must not hold a table or a list of lists")
        elif isinstance(item, values.CellError):
            raise BadValue(f"shows the error {quote(item)}. Type the value; start text with an apostrophe")
        elif isinstance(item, date | time | timedelta):
            raise BadValue(f"is stored as a date or time, {quote(item)}. Enter it as text or a plain number")
