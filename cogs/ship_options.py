"""A ship's fields as a command's options."""

from collections.abc import Mapping
from typing import Any, Literal

from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.formats.validation import checked
from bot.model.spec import SHEET, WEAR, ShipPatch, ShipSpec, given

POSITION = ("x", "y", "course", "velocity", "facing")
_FILES_ONLY = ("id", *WEAR[1:], "active", "ecm_on", "cloak_on", "screens_on")
# Discord allows 25 options.
ADDED = [name for name in ShipSpec.model_fields if name not in (*_FILES_ONLY, *SHEET, "facing")]
CHANGED = [name for name in ADDED if name not in POSITION]
OWN = [name for name in (*CHANGED, *SHEET) if name not in ("side", "kind", "rows_lost", "ftl", "civilian")]

Clearable = Literal["apparent_mass", "pool", "points", "class", "systems", "hull"]
CLEAR = "A field to put back to its default"


def ship_fields(options: Mapping[str, Any], clear: Clearable | None = None) -> dict[str, Any]:
    """Checked fields, where a list is text with semicolons."""
    values = {key.removesuffix("_"): value for key, value in options.items()}
    if values.get("systems"):
        values["systems"] = [part for part in map(tidy, values["systems"].split(";")) if part]
    fields = given(checked(ShipPatch, values))
    if clear:
        if values.get(clear) is not None:
            raise Refusal(f"Give `{clear}` a value, or `clear` it, not both.")
        name = "ship_class" if clear == "class" else clear
        fields[name] = ShipSpec.model_fields[name].get_default(call_default_factory=True)
    return fields
