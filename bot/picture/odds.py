"""A situation to work out odds for: what the player supplies, filled in from what the side has earned."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, Field

from bot.basics.errors import Illegal
from bot.model.contact import Contact
from bot.model.force import Net
from bot.model.ship import Ship
from bot.model.spec import Ecm, Level, Mass, Sensors, Streamlining
from bot.picture.nets import next_members
from bot.picture.picture import Picture
from bot.picture.pools import Pool, will_be_active
from bot.rules.sensors.clutter import clutter_between
from bot.rules.space import range_between

# A player asks for a net's odds by writing this before a ship's name, as `/odds` has no room for another option.
NET_OF = "Net of "


class Situation(BaseModel):
    range: Annotated[float, Field(ge=0, le=10_000, allow_inf_nan=False)] | None = Field(
        default=None, description="Range to the target in MU"
    )
    weapons: str | None = Field(default=None, description="For odds of damage: such as 2x beam-2; torpedo")
    mass: Mass = Field(default=50, description="Signature: the target's apparent mass (default 50)")
    points: Annotated[int, Field(ge=1, le=1000)] | None = Field(default=None, description="Pool: points committed")
    dice: Annotated[int, Field(ge=1, le=1000)] | None = Field(default=None, description="Pool: dice, if you know")
    stealth: Level = Field(default=0, description="The target's stealth level")
    target_active: bool = Field(default=False, description="The target's active sensors are on")
    sensors: Sensors = Field(default="basic", description="Signature: your sensors")
    crack_crew: bool = Field(default=False, description="Signature: you have a crack crew")
    quiet: bool = Field(default=False, description="Signature: the target is running quiet")
    ecm: Ecm = Field(default="none", description="Signature: the ECM that the target has on")
    screens: Level = Field(default=0, description="The level of the target's screens, if up")
    streamlining: Streamlining = Field(default="none", description="Signature: the target's streamlining")
    rows_lost: Annotated[int, Field(ge=0, le=20)] = Field(default=0, description="Signature: hull rows it has lost")
    clutter: Annotated[int, Field(ge=0, le=20)] = Field(default=0, description="Signature: the penalty of a zone")
    located: bool = Field(default=False, description="Signature: you hold it on passive sensors this turn")
    fix: bool = Field(default=False, description="Signature: this ship had a solution on it last turn")
    tech_gap: Annotated[int, Field(ge=-100, le=100)] = Field(default=0, description="Pool: its tech level less yours")
    cloak: bool = Field(default=False, description="Pool: the target's cloak is on")
    active: bool = Field(default=False, description="Pool: your active sensors are on")
    tracked: Annotated[int, Field(ge=0, le=1000)] = Field(default=0, description="Pool: turns in a row with a hit")

    def ships(self) -> tuple[Ship, Ship]:
        """The observer and the target."""
        own = self.model_dump(include={"sensors", "crack_crew", "active"})
        its = self.model_dump(include={"mass", "stealth", "ecm", "screens", "streamlining", "rows_lost", "cloak"})
        observer = Ship.from_fields(side="", name="", mass=0, **own)
        target = Ship.from_fields(side="", name="", **its, active=self.target_active, ecm_on=True, cloak_on=True)
        target.signature.spent_thrust = not self.quiet
        target.design.tech_level += self.tech_gap
        return observer, target


def without_net(name: str) -> str:
    return re.sub(f"(?i)^{NET_OF}", "", name.strip())


def names_a_net(picture: Picture, name: str) -> bool:
    return without_net(name) != name.strip() and picture.find_ship(name) is None


def _closest(ships: list[Ship], contact: Contact | None) -> Ship | None:
    return min(ships, key=lambda own: range_between(own, contact) if contact else 0, default=None)


def _net_meant(picture: Picture, name: str | None) -> Net | None:
    if name is None or not names_a_net(picture, name):
        return None
    ship = picture.require_sensors(picture.ship(without_net(name)))
    if net := picture.force.net_of(ship):
        return net
    raise Illegal("odds_for_no_net", ship=ship.name)


def observer(picture: Picture, name: str | None, contact: Contact | None) -> Ship | None:
    """The ship that the odds are for: the one named, or else the closest of the net named or of the whole side."""
    if name is None:
        return _closest(picture.force.observers, contact)
    if (net := _net_meant(picture, name)) is None:
        return picture.require_sensors(picture.ship(name))
    members = next_members(net) if picture.board.sealed else net.members
    closest = _closest([own for own in picture.force.observers if own.id in members], contact)
    return closest or picture.ship(without_net(name))


def earned(picture: Picture, name: str | None, label: str | None) -> dict[str, Any]:
    """What the side knows that bears on its next roll: this turn's or, in sealed pace, the next opening's."""
    force, sealed = picture.force, picture.board.sealed
    contact = None if label is None else picture.contact(label)
    known: dict[str, Any] = {}
    if contact:
        known = {key: contact.facts.get(key) for key in ("screens", "rows_lost", "streamlining")}
        known |= {"mass": contact.facts.get("apparent_mass"), "located": contact.located}
        if picture.board.settings.stealth_form == "modifier":  # Otherwise the apparent mass allows for stealth.
            known["stealth"] = contact.facts.get("stealth")
    ship, net = observer(picture, name, contact), _net_meant(picture, name)
    if ship is None:
        return known
    pool = Pool(force.by_id()[net.flagship], net) if net else Pool(ship)
    active = any(will_be_active(force, own) if sealed else own.is_active for own in (ship, pool.ship))
    known |= {"sensors": ship.sensors, "crack_crew": ship.design.crack_crew, "active": active}
    if contact:
        run, held = contact.runs.get(pool.id, 0), pool.id in contact.locks
        known["tracked"] = (run + 1 if pool.id in contact.hit_by else 0) if sealed else run
        known["fix"] = held if sealed else ship.id in contact.fixes
        known["range"] = range_between(ship, contact)
        known["clutter"] = clutter_between(picture.board.zones, ship, contact)
    return known
