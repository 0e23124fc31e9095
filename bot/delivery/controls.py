"""Buttons, menus and forms. All that a press needs is in its id, so it works after a restart."""

import hashlib
import re
from collections import Counter
from typing import Any, NamedTuple, get_args

import discord

from bot.basics.text import clip
from bot.model.campaign import Campaign
from bot.render.message import BOX_LENGTH, OPTION_LENGTH, Action, Answer, Box, Controls, Form, Option, Select, units

_Style = discord.ButtonStyle
Item = discord.ui.Item[discord.ui.View]
BUTTONS: dict[Action, tuple[str, discord.ButtonStyle]] = {
    "move": ("Move", _Style.primary),
    "fire": ("Fire", _Style.primary),
    "scan": ("Scan", _Style.secondary),
    "active": ("Active scan", _Style.secondary),
    "ping": ("Go active with every ship", _Style.danger),
    "sheet": ("Order sheet", _Style.secondary),
    "open": ("Open the page", _Style.primary),
    "mend": ("Fix the sheet", _Style.primary),
    "more": ("More", _Style.secondary),
    "ships": ("Ships", _Style.secondary),
    "fighters": ("Fighters", _Style.primary),
    "again": ("Play again", _Style.success),
    "volley": ("Fire and ready", _Style.success),
    "anyway": ("Ready anyway", _Style.secondary),
    "unready": ("Not ready", _Style.secondary),
    "map": ("Map", _Style.secondary),
    "contacts": ("Contacts", _Style.secondary),
    "ready": ("Ready", _Style.success),
    "resume": ("Resume orders", _Style.secondary),
    "plan": ("Accept plan", _Style.primary),
    "shop": ("Browse designs", _Style.secondary),
    "suggest": ("Suggest a fleet", _Style.primary),
    "buy": ("Buy one", _Style.primary),
    "deploy": ("Deploy", _Style.success),
    "start": ("Start", _Style.success),
    "draw": ("New design", _Style.secondary),
    "edit": ("Edit the design", _Style.secondary),
    "rework": ("Fix the design", _Style.primary),
    "accept": ("Accept", _Style.success),
    "agree": ("Agree", _Style.success),
    "decline": ("Decline", _Style.secondary),
    "confirm": ("Confirm", _Style.danger),
    "warjoin": ("Join", _Style.primary),
    "warleave": ("Leave", _Style.secondary),
    "warstart": ("Start", _Style.success),
    "warready": ("Ready", _Style.success),
    "warunready": ("Not ready", _Style.secondary),
    "warplan": ("Plan", _Style.primary),
    "warfollow": ("Accept plan", _Style.primary),
    "warobey": ("Accept and ready", _Style.success),
    "warturn": ("Orders", _Style.primary),
    "warforces": ("Forces", _Style.secondary),
    "waryard": ("Buy", _Style.secondary),
    "warrepair": ("Repair", _Style.secondary),
    "warmap": ("Map", _Style.secondary),
    "warcontacts": ("Contacts", _Style.secondary),
    "warreplay": ("Replay", _Style.secondary),
    "warreturn": ("Star map", _Style.secondary),
    "warhandover": ("Hand over the battle", _Style.secondary),
}
_ID = re.compile(
    r"bogey:([a-z]+)[0-9]?:([0-9a-z]+):([0-9a-z]+):([0-9]{1,9}):([0-9]{1,9})(?::([0-9]{1,20}))?(?:/([0-9a-f]{1,12}))?"
    r"(?:~[0-9a-z]+)?"
)
ROW = 5  # buttons
_PANEL = "~panel"  # ends the id of each control of a panel


class Press(NamedTuple):
    action: str
    campaign: str  # a tag
    side: str  # a tag
    battle: int
    turn: int
    guild_id: int | None  # in a DM, which has no server of its own
    mark: str = ""


def tag(name: str) -> str:
    """A short hash of a public name. A database id would give away how many campaigns other people have made."""
    return hashlib.blake2b(name.encode(), digest_size=6).hexdigest()


def read_press(custom_id: str) -> Press | None:
    match = _ID.fullmatch(custom_id)
    if match is None:
        return None
    guild_id = int(match[6]) if match[6] else None
    return Press(match[1], match[2], match[3], int(match[4]), int(match[5]), guild_id, match[7] or "")


def press_of(interaction: discord.Interaction[Any]) -> Press | None:
    return read_press(str(dict(interaction.data or {}).get("custom_id")))


def is_an_answer(interaction: discord.Interaction[Any]) -> bool:
    press = press_of(interaction)
    return press is not None and press.action in get_args(Answer)


def opens_a_form(interaction: discord.Interaction[Any]) -> bool:
    if interaction.command:
        return bool(interaction.command.extras.get("opens_a_form"))
    press = press_of(interaction)
    return press is not None and press.action in ("sheet", "open", "mend", "again", "draw", "edit", "rework")


def is_panel(message: discord.Message | None) -> bool:
    """Only a reply that one person sees can be a panel, so a side's secrets are never written into a shared post."""
    if message is None or not message.flags.ephemeral:
        return False
    items = (item for row in message.components if isinstance(row, discord.ActionRow) for item in row.children)
    return any((item.custom_id or "").endswith(_PANEL) for item in items)


def is_from_a_menu(interaction: discord.Interaction[Any]) -> bool:
    return interaction.type is discord.InteractionType.component and "values" in (interaction.data or {})


def _scope(controls: Controls, campaign: Campaign, in_dm: bool) -> str:
    scope = f"{tag(campaign.name)}:{tag(controls.side)}:{controls.battle}:{controls.turn}"
    return scope + f":{campaign.guild_id}" * in_dm + f"/{controls.mark}" * bool(controls.mark)


def _fit(text: str) -> str:
    """Discord may count an emoji as two characters."""
    return clip(text, max(OPTION_LENGTH // 2, OPTION_LENGTH - (units(text) - len(text))))


def _listed(options: list[Option], chosen: str | None = None) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=_fit(label), value=value, description=_fit(more) or None, default=value == chosen)
        for value, label, more in options
    ]


def view_of(controls: Controls, campaign: Campaign, in_dm: bool) -> discord.ui.View:
    scope = _scope(controls, campaign, in_dm) + _PANEL * controls.is_panel

    def buttons(actions: list[Action]) -> list[list[Item]]:
        made: list[Item] = [
            discord.ui.Button(label=BUTTONS[action][0], style=BUTTONS[action][1], custom_id=f"bogey:{action}:{scope}")
            for action in actions
        ]
        return [made[start : start + ROW] for start in range(0, len(made), ROW)]

    menus_made = Counter[Action]()

    def menu(action: Action, placeholder: str, options: list[Option]) -> list[Item]:
        """Discord refuses two controls with one id, so a second menu of the same kind is numbered."""
        listed, name = _listed(options), f"{action}{menus_made[action] or ''}"
        menus_made[action] += 1
        return [discord.ui.Select(custom_id=f"bogey:{name}:{scope}", placeholder=_fit(placeholder), options=listed)]

    rows = [*buttons(controls.offers), *(menu(m.action, m.placeholder, m.options) for m in controls.menus)]
    rows += buttons(controls.actions)
    if controls.contacts:
        rows.append(
            menu(
                "contact", "Contact details", [Option(label, label, text) for label, text in controls.contacts.items()]
            )
        )
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # or discord.py would keep every view that was ever sent
    return view


def same_view(message: discord.Message) -> discord.ui.View:
    """The controls that a message has already."""
    view = discord.ui.View.from_message(message, timeout=None)
    assert isinstance(view, discord.ui.View)
    view.stop()
    return view


def _field(number: int, field: Box | Select) -> discord.ui.Label[discord.ui.Modal]:
    if isinstance(field, Select):
        options = _listed(field.options, field.chosen)
        return discord.ui.Label(
            text=field.label, component=discord.ui.Select(custom_id=f"select{number}", options=options)
        )
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=f"box{number}",
        style=discord.TextStyle.paragraph,
        default=field.text,
        required=False,
        max_length=BOX_LENGTH,
    )
    return discord.ui.Label(text=field.label, description=field.hint, component=box)


def modal_of(form: Form, campaign: Campaign, in_dm: bool) -> discord.ui.Modal:
    # A phone shows whatever it first got under a form's id, so the id ends with a hash of the form's contents.
    contents = hashlib.blake2b(repr(form.fields).encode(), digest_size=4).hexdigest()
    custom_id = f"bogey:{form.kind}:{_scope(form.scope, campaign, in_dm)}~{contents}"
    modal = discord.ui.Modal(title=form.title, custom_id=custom_id)
    for number, field in enumerate(form.fields):
        modal.add_item(_field(number, field))
    modal.stop()
    return modal


def values_of(interaction: discord.Interaction[Any]) -> list[str]:
    """What was chosen in a menu, or given in each field of a form."""
    data: dict[str, Any] = dict(interaction.data or {})
    fields = (label["component"] for label in data.get("components", ()))
    return [*data.get("values", ()), *(one.get("value") or "".join(one.get("values", ())) for one in fields)]
