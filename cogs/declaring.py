"""Declares a slash command: its options' descriptions and suggestions, and the way it is answered."""

import functools
import inspect
import keyword
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from discord import app_commands
from pydantic import BaseModel

from bot.basics.errors import Refusal
from bot.render.message import Reply
from cogs import suggestions
from cogs.answering import Commands, answer
from cogs.request import Request
from cogs.responding import Interaction
from cogs.suggestions import Source

Method = TypeVar("Method", bound=Callable[..., Awaitable[Reply]])
Declared = app_commands.Command[Any, ..., None]
Option = str | tuple[str, Source]

NEEDS_A_SERVER = "That cannot be done in a DM. Type it on the server."
_ON_A_SERVER_ONLY = {"duel", "war open", "campaign create", "campaign restore"}
_COMMON: dict[str, Option] = {
    "battle": ("Which battle, if there are several", suggestions.battles),
    "side": ("Which side", suggestions.sides),
    "x": "Position in MU; +x is course 3",
    "y": "Position in MU; +y is course 12",
    "course": "1 to 12, as on a clock",
    "velocity": "MU per turn",
}
_BY_ROLE: dict[str, dict[str, Option]] = {
    "player": {
        "ship": ("One of your ships", suggestions.own_ships),
        "flagship": ("The net's flagship", suggestions.own_flagships),
        "target": ("A contact's label", suggestions.contacts),
    },
    "referee": {
        "ship": ("A ship; write Side/Name where two sides use one name", suggestions.every_ship),
        "target": ("The ship that is looked for", suggestions.every_ship),
    },
}


def group(name: str, description: str) -> app_commands.Group:
    return app_commands.Group(name=name, description=description)


def _declare(
    role: str, parent: app_commands.Group | None, name: str, description: str, /, **options: Option
) -> Callable[[Callable[..., Awaitable[Reply]]], Declared]:
    """The handler returns its reply. An option is described here unless its name is a common one."""

    def declare(handler: Callable[..., Awaitable[Reply]]) -> Declared:
        needs_a_server = (f"{parent.name} {name}" if parent else name) in _ON_A_SERVER_ONLY

        @functools.wraps(handler)
        async def callback(cog: Commands, interaction: Interaction, **values: Any) -> None:
            async def handle(request: Request) -> Reply:
                if needs_a_server and interaction.guild_id is None:
                    raise Refusal(NEEDS_A_SERVER)
                meant = {"battle": request.caller.battle} if "battle" in values else {}
                return await handler(cog, request, **values | meant)

            await answer(interaction, cog.state, handle)

        known = _COMMON | _BY_ROLE[role] | getattr(handler, "model_options", {}) | options
        used = {key: known[key] for key in list(inspect.signature(handler).parameters)[2:]}
        renamed = {key: key.removesuffix("_") for key in used if key.endswith("_")}
        app_commands.rename(**renamed)(callback)
        app_commands.describe(**{k: o if isinstance(o, str) else o[0] for k, o in used.items()})(callback)
        command: Declared = app_commands.Command(
            name=name, description=description, callback=callback, extras={"role": role}
        )
        for key, option in used.items():
            if isinstance(option, tuple):
                command.autocomplete(key)(suggestions.autocomplete(option[1]))
        if parent:
            parent.add_command(command)
        elif needs_a_server:  # Discord can hide a command from DMs, but not one member of a group
            app_commands.allowed_contexts(guilds=True, dms=False)(command)
        return command

    return declare


player_command = functools.partial(_declare, "player")
referee_command = functools.partial(_declare, "referee")


def _option_type(annotation: Any) -> Any:
    """A field's type as Discord has it. Bounds are left to the model, whose refusal names them."""
    if get_origin(annotation) is list:
        return str
    if get_origin(annotation) is Literal or not get_args(annotation):
        return annotation
    return _option_type(get_args(annotation)[0])


def options_from(
    model: type[BaseModel], fields: Iterable[str] | None = None, required: Iterable[str] = ()
) -> Callable[[Method], Method]:
    """Turns a handler's `**values` into options, from the fields of a model."""

    def extend(handler: Method) -> Method:
        hints, descriptions = get_type_hints(model), {}
        cog, request, *own, _ = inspect.signature(handler).parameters.values()
        added = []
        for name in fields or model.model_fields:
            field = model.model_fields[name]
            key = field.alias or name
            if keyword.iskeyword(key):
                key += "_"
            default = inspect.Parameter.empty if name in required else None
            added.append(
                inspect.Parameter(key, cog.KEYWORD_ONLY, default=default, annotation=_option_type(hints[name]))
            )
            descriptions[key] = field.description
        own = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in own]
        first = [parameter for parameter in own if parameter.default is parameter.empty]
        last = [parameter for parameter in own if parameter.default is not parameter.empty]
        signature = inspect.Signature([cog, request, *first, *added, *last])
        vars(handler).update(__signature__=signature, model_options=descriptions)
        return handler

    return extend
