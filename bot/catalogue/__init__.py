"""The bundled navies."""

import tomllib
from importlib import resources
from typing import Any

from bot.model.navy import Navy, ShipClass
from bot.model.ship import Ship
from bot.model.spec import ShipSpec, given
from bot.rules.shipbuilding.pool_caps import most_pool
from bot.rules.shipbuilding.prices import price

_FOLDER = resources.files(__name__)


def navies() -> list[Navy]:
    files = sorted((file for file in _FOLDER.iterdir() if file.name.endswith(".toml")), key=lambda file: file.name)
    return [_read_navy(tomllib.loads(file.read_text(encoding="utf-8"))) for file in files]


def _read_navy(document: dict[str, Any]) -> Navy:
    return Navy(document["name"], document["doctrine"], tuple(_read_class(**table) for table in document["classes"]))


def _read_class(name: str, role: str, share: int, **sheet: Any) -> ShipClass:
    """The files state no price or computer, so that a change to the table cannot leave them out of date."""
    fields = given(ShipSpec.model_validate({"side": "Catalogue", "name": name, **sheet}))
    design = Ship.from_fields(**fields).design
    del fields["side"], fields["name"]
    return ShipClass(name, role, share, fields | {"points": price(design), "complexity": most_pool(design)})
