"""Pydantic's findings, worded for the person who typed the values."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.basics.errors import Faults
from bot.basics.names import tidy
from bot.basics.text import nearest, quote
from bot.model.values import Name, SideName

Model = TypeVar("Model", bound=BaseModel)

_NEEDS = {
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "finite_number": "must be a number",
    "bool_parsing": "must be yes or no",
    "bool_type": "must be yes or no",
    "string_type": "must be text",
    "list_type": "must be a list",
    "greater_than": "must be above {gt:.12g}",
    "greater_than_equal": "must be at least {ge:.12g}",
    "less_than_equal": "must be at most {le:.12g}",
    "string_too_long": "may have {max_length} characters at most",
    "too_long": "may have {max_length} entries at most",
    "string_too_short": "must not be empty or invisible",
    "string_pattern_mismatch": "must not contain a slash",
    "literal_error": "must be {expected}",
}


def describe(error: ErrorDetails, known: Iterable[str] = ()) -> str:
    """One fault as a sentence. `known` holds the keys to suggest for an unknown one."""
    key = next((part for part in reversed(error["loc"]) if isinstance(part, str)), "value")
    if error["type"] == "missing":
        return f"`{key}` is missing."
    if error["type"] == "extra_forbidden":
        return f"{quote(key)} is not a known field.{nearest(key, known)}"
    if error["type"] == "value_error":
        return f"`{key}` {error['ctx']['error']}."
    needs = _NEEDS.get(error["type"], "is not valid").format_map(error.get("ctx", {}))
    return f"`{key}` {needs}; it is {quote(error['input'])}."


def keys_of(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


class Named(BaseModel):
    name: Name


class NamedSide(BaseModel):
    name: SideName


def checked(model: type[Model], values: Mapping[str, Any]) -> Model:
    """The model from a command's options. Those left out are None."""
    given = {key: tidy(v) if isinstance(v, str) else v for key, v in values.items() if v is not None}
    try:
        return model.model_validate(given)
    except ValidationError as error:
        faults = [describe(fault, keys_of(model)) for fault in error.errors()]
        raise Faults("Nothing was changed.", faults) from None
