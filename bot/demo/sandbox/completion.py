"""What to offer for a half-typed command."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypedDict

from discord import AppCommandOptionType as Kind

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.demo.sandbox.command_line import Line, Option, Vocabulary

# Asks the bot: the command, the option, what is typed of it, and the other options.
Autocomplete = Callable[[str, str, str, dict[str, Any]], Awaitable[list[dict[str, Any]]]]


class Offer(TypedDict):
    label: str
    detail: str
    text: str  # the whole line, once this is taken
    wants_file: bool


class Completion(TypedDict):
    heading: str
    offers: list[Offer]


def _offer(label: str, detail: str, text: str, wants_file: bool = False) -> Offer:
    return Offer(label=label, detail=detail, text=text, wants_file=wants_file)


def _commands(vocabulary: Vocabulary, text: str) -> list[Offer]:
    typed, offers = fold(text).lstrip("/"), []
    for name in sorted(vocabulary.commands, key=lambda name: (not name.startswith(typed), name != "help", name)):
        if typed in name:
            command = vocabulary.commands[name]
            needed = [o.display_name for o in command.parameters if o.required and o.type is not Kind.attachment]
            offers.append(_offer(f"/{name}", command.description, f"/{name} {needed[0] + ':' if needed else ''}"))
    return offers


def _options(line: Line, text: str) -> list[Offer]:
    before, _, word = text.rpartition(" ")
    return [
        _offer(
            f"{option.display_name}:",
            f"Required. {option.description}" if option.required else option.description,
            f"{before} {option.display_name}:",
            option.type is Kind.attachment,
        )
        for option in line.unused
        if option.display_name.startswith(word.lower())
    ]


async def _values(vocabulary: Vocabulary, line: Line, option: Option, ask: Autocomplete) -> dict[str, str]:
    """Labels, by the words that they stand for."""
    typed = line.given[-1][1].strip()
    if not option.autocomplete:
        return {words: words for words in vocabulary.choices(option) if fold(typed) in fold(words)}
    filled = {}
    for name, value in line.given[:-1]:
        with suppress(Refusal):
            filled[name] = vocabulary.value(line.options[name], value.strip())
    filled.pop(option.display_name, None)
    choices = await ask(line.command.qualified_name, option.display_name, typed, filled)
    return {str(choice["value"]): choice["name"] for choice in choices}


async def complete(vocabulary: Vocabulary, text: str, ask: Autocomplete) -> Completion:
    line = vocabulary.split(text)
    if line is None or not (line.loose or line.given):
        return Completion(heading="Commands", offers=_commands(vocabulary, text))
    about_command = f"/{line.command.qualified_name} · {line.command.description}"
    name, typed = line.given[-1] if line.given else ("", "")
    if not name or (typed.strip() and typed.endswith(" ")):
        return Completion(heading=about_command, offers=_options(line, text))
    option, stem = line.options[name], text.removesuffix(typed)
    values = await _values(vocabulary, line, option, ask)
    offers = [_offer(label, "", f"{stem}{words} ") for words, label in values.items()]
    if option.type is Kind.attachment and not typed:
        offers.append(_offer("Choose a file…", "", stem, wants_file=True))
    if " " in typed.strip():
        offers += _options(line, text)
    return Completion(heading=f"{name} · {option.description}", offers=offers)
