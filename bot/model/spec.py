"""A ship as one flat row of fields, declared once for scenarios, spreadsheets and commands."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model

from bot.basics import limits
from bot.model.values import Coordinate, Course, Name, SideName, Velocity
from bot.model.weapon_text import standard_weapons
from bot.model.weapons import WEAPONS


def _as_layers(given: object) -> object:
    """Text such as `8/4`, a number, or a list of either."""
    texts = [str(part).strip() for part in (given if isinstance(given, list) else [given])]
    return [boxes for text in texts if text.lower() != "none" for boxes in re.split("[/;]", text)]


def _without_empty_shell(layers: list[int]) -> list[int]:
    return layers if any(layers) else []


def _as_texts(given: object) -> object:
    return [given] if isinstance(given, str) else given


Kind = Literal["ship", "decoy", "missile", "fighters"]
Sensors = Literal["none", "basic", "enhanced", "superior"]
Streamlining = Literal["none", "partial", "full"]
Ecm = Literal["none", "individual", "area"]
Mass = Annotated[int, Field(ge=0, le=100_000)]
Rating = Annotated[int, Field(ge=0, le=100)]
Level = Annotated[int, Field(ge=0, le=10)]
Boxes = Annotated[int, Field(ge=0, le=limits.HULL)]
Layers = Annotated[list[Boxes], Field(max_length=limits.ARMOUR_LAYERS), BeforeValidator(_as_layers)]
# A weapon that cannot be read raises `Illegal`, which pydantic lets through.
Weapons = Annotated[list[str], BeforeValidator(_as_texts), AfterValidator(standard_weapons)]
_Entry = Annotated[str, Field(min_length=1, max_length=100)]
Systems = Annotated[list[_Entry], Field(max_length=100)]
Losses = Annotated[list[_Entry], Field(max_length=250)]  # every system of a sheet, and as many as `systems` has


class ShipSpec(BaseModel):
    model_config = ConfigDict(extra="forbid", validate_by_name=True, serialize_by_alias=True)

    side: SideName = Field(description="The side that owns it")
    name: Name = Field(description="Its name, unique within the side")
    mass: Mass = Field(description="Its true mass")
    id: Annotated[str, Field(max_length=300)] = Field(default="", description="Text that keys its dice")
    kind: Kind = Field(default="ship", description="What it is")
    ship_class: Annotated[str, Field(max_length=limits.NAME)] = Field(
        default="", alias="class", description="Its class, such as Light Cruiser"
    )
    apparent_mass: Mass | None = Field(default=None, description="The mass that a weasel pretends to have")
    thrust: Rating = Field(default=4, description="Thrust rating, undamaged")
    advanced_drive: bool = Field(default=False, description="May spend all its thrust on turning")
    x: Coordinate = Field(default=0.0, description="Position in MU; +x is course 3")
    y: Coordinate = Field(default=0.0, description="Position in MU; +y is course 12")
    velocity: Velocity = Field(default=0.0, description="MU per turn")
    course: Course = Field(default=12.0, description="1 to 12, as on a clock")
    facing: Annotated[int, Field(ge=1, le=12)] | None = Field(
        default=None, description="1 to 12, under vector movement; else the point nearest the course"
    )
    sensors: Sensors = Field(default="basic", description="Grade of sensors; only ships have any by default")
    crack_crew: bool = Field(default=False, description="Has a crack crew")
    cloak: bool = Field(default=False, description="Carries a cloak (black globe)")
    stealth: Level = Field(default=0, description="Stealth level")
    screens: Level = Field(default=0, description="Screen level")
    streamlining: Streamlining = Field(default="none", description="Streamlining of the hull")
    ecm: Ecm = Field(default="none", description="The ECM that it carries")
    hull_rows: Annotated[int, Field(ge=1, le=20)] = Field(default=4, description="Rows of hull boxes")
    rows_lost: Annotated[int, Field(ge=0, le=20)] = Field(default=0, description="Hull rows lost")
    tech_level: Rating = Field(default=10, description="Tech level (pool rules)")
    complexity: Rating = Field(default=6, description="Computer complexity (pool rules)")
    pool: Rating | None = Field(default=None, description="Sensor points a turn; else the complexity")
    systems: Systems = Field(default_factory=list, description="Its systems, separated by semicolons")
    hull: Annotated[int, Field(ge=1, le=limits.HULL)] | None = Field(default=None, description="Hull boxes")
    armour: Annotated[Layers, AfterValidator(_without_empty_shell)] = Field(
        default_factory=list, description="Boxes in each layer, innermost first, such as 8/4"
    )
    fire_controls: Annotated[int, Field(ge=0, le=20)] = Field(default=1, description="Fire controls")
    weapons: Weapons = Field(
        default_factory=list, description="Such as 2x beam-2 FP/F/FS; 3x pds. Arcs: F, FS, AS, A, AP, FP; else all"
    )
    ftl: bool = Field(default=True, description="Has an FTL drive")
    civilian: bool = Field(default=False, description="Has a civilian's small crew")
    points: Annotated[int, Field(ge=0, le=1_000_000)] | None = Field(
        default=None, description="Its value, where prices do not bind; else I work it out"
    )
    hull_lost: Boxes = Field(default=0, description="Hull boxes lost")
    armour_lost: Layers = Field(default_factory=list, description="Armour boxes lost from each layer")
    damaged: Systems = Field(default_factory=list, description="A drive at half thrust, or sensors fallen to basic")
    spent: Systems = Field(default_factory=list, description="Shots, salvos and craft used, such as magazine-4: 2")
    thrust_left: Rating | None = Field(default=None, description="Thrust of a damaged drive")
    disabled: Losses = Field(default_factory=list, description="Systems that are out of action")
    active: bool = Field(default=False, description="Active sensors are on at the start")
    ecm_on: bool = Field(default=False, description="ECM is on at the start")
    cloak_on: bool = Field(default=False, description="The cloak is on at the start")
    screens_on: bool = Field(default=True, description="Screens are up at the start")


def _short(systems: list[str]) -> list[str]:
    if (length := sum(map(len, systems))) > limits.SYSTEMS_TEXT:
        raise ValueError(f"may have {limits.SYSTEMS_TEXT:,} characters in all; it has {length:,}")
    return systems


def _short_but_for_the_sheet(lost: list[str]) -> list[str]:
    """A fight may knock out every weapon and fire control, and its export must load."""
    _short([name for name in lost if name.partition(" ")[0] not in WEAPONS and not name.startswith("fire control ")])
    return lost


class SystemLists(BaseModel):
    """The two lists as files and commands may give them. `ShipSpec` allows more, so that stored ships still load."""

    systems: Annotated[Systems, AfterValidator(_short)] = Field(
        default_factory=list, description=ShipSpec.model_fields["systems"].description
    )
    disabled: Annotated[Losses, AfterValidator(_short_but_for_the_sheet)] = Field(default_factory=list)


_OPTIONAL: dict[str, Any] = {
    name: (field.rebuild_annotation(), Field(default=None, alias=field.alias))
    for name, field in (ShipSpec.model_fields | SystemLists.model_fields).items()
}
# The same fields with none required, for an entry or a command that changes only what it gives.
ShipPatch: type[BaseModel] = create_model("ShipPatch", __config__=ShipSpec.model_config, **_OPTIONAL)


def given(model: BaseModel) -> dict[str, Any]:
    """The fields that were set, by their Python names."""
    return {name: value for name, value in model.__dict__.items() if name in model.model_fields_set}


# The fields that `/ship arm` sets, and those that only a fight changes.
SHEET = ("hull", "armour", "fire_controls", "weapons", "points", "ftl", "civilian")
WEAR = ("rows_lost", "hull_lost", "armour_lost", "thrust_left", "disabled", "damaged", "spent")
LAYERED = ("armour", "armour_lost")
