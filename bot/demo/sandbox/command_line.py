"""Reads a command as it is typed in Discord: `/scan mode:active ship:Lantern`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import listing, nearest, quote

Command = app_commands.Command[Any, ..., Any]
Option = app_commands.Parameter
Upload = tuple[str, bytes]
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(slots=True)
class Line:
    command: Command
    options: dict[str, Option]
    loose: str  # what comes before the first option's name
    given: list[tuple[str, str]]  # as typed, spaces and all

    @property
    def unused(self) -> list[Option]:
        return [option for name, option in self.options.items() if name not in dict(self.given)]


@dataclass(slots=True)
class Vocabulary:
    """What one person can name."""

    commands: Mapping[str, Command]
    people: Mapping[str, object]
    channels: Mapping[str, object]

    def split(self, text: str) -> Line | None:
        """None until the text starts with a command's whole name."""
        for name, command in self.commands.items():
            if start := re.match(r"\s*/?" + name.replace(" ", r"\s+") + r"(?=\s|$)", text, re.IGNORECASE):
                options = {option.display_name: option for option in command.parameters}
                names = "|".join(options) or "(?!)"
                loose, *rest = re.split(rf"\s({names}):", text[start.end() :], flags=re.IGNORECASE)
                return Line(command, options, loose, list(zip(map(str.lower, rest[::2]), rest[1::2], strict=True)))
        return None

    def choices(self, option: Option) -> Mapping[str, object]:
        """The values of an option that has a fixed list, by the words that are typed for them."""
        match option.type:
            case Kind.user:
                return {f"@{name}": person for name, person in self.people.items()}
            case Kind.channel:
                return {f"#{name}": channel for name, channel in self.channels.items()}
            case Kind.boolean:
                return {"True": True, "False": False}
        return {choice.name: choice.value for choice in option.choices}

    def value(self, option: Option, typed: str) -> object:
        if option.type is Kind.boolean and fold(typed) in _SWITCH:
            return _SWITCH[fold(typed)]
        if choices := self.choices(option):
            for words, value in choices.items():
                if fold(typed).lstrip("@#") == fold(words).lstrip("@#"):
                    return value
            allowed = listing([f"`{words}`" for words in choices], most=25, last="or")
            raise Refusal(f"`{option.display_name}` takes {allowed}, not {quote(typed)}.")
        return _number(option, typed) if option.type in (Kind.integer, Kind.number) else typed

    def read(self, text: str, upload: Upload | None) -> tuple[str, dict[str, Any]]:
        """The command's name and its options. Refuses what the Discord app would not send."""
        line = self.split(text)
        if line is None:
            raise Refusal(self._no_command(text))
        name, values = line.command.qualified_name, dict[str, Any]()
        file_option = next((key for key, option in line.options.items() if option.type is Kind.attachment), None)
        for key, typed in [*_loose_value(line), *line.given]:
            if key in values:
                raise Refusal(f"`{key}` is given twice.")
            if key == file_option and upload is None:
                raise Refusal(f"`{key}` takes a file. Attach one with the + button.")
            if typed.strip():
                values[key] = self.value(line.options[key], typed.strip())
        if upload:
            if file_option is None:
                raise Refusal(f"`/{name}` takes no file. Remove the attachment.")
            values[file_option] = upload
        if missing := [f"`{key}:`" for key, option in line.options.items() if option.required and key not in values]:
            raise Refusal(f"`/{name}` needs {listing(missing)}")
        return name, values

    def _no_command(self, text: str) -> str:
        words = fold(text).lstrip("/").split() or [""]
        if family := [f"`/{name}`" for name in self.commands if name.startswith(f"{words[0]} ")]:
            return f"Choose {listing(family, last='or')}."
        close = nearest(f"/{words[0]}", {f"/{name.split()[0]}" for name in self.commands})
        return f"That is not a command.{close} Type `/` for the list, or `/help`."


def _loose_value(line: Line) -> list[tuple[str, str]]:
    """As in Discord, a value with no name goes to the first option that is free."""
    typed = line.loose.strip()
    if not typed:
        return []
    if line.unused and not re.match(r"\w+:", typed):
        return [(line.unused[0].display_name, typed)]
    takes = listing([f"`{key}:`" for key in line.options], most=25) or "no options"
    raise Refusal(f"I cannot place {quote(typed)}. `/{line.command.qualified_name}` takes {takes}")


def _number(option: Option, typed: str) -> float:
    whole = option.type is Kind.integer
    try:
        number = (int if whole else float)(typed[:100].replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Refusal(f"`{option.display_name}` takes a {'whole number' if whole else 'number'}, not {quote(typed)}.")
    return number
