"""The star map, which is public and never changes during a war."""

from dataclasses import dataclass, field

from bot.model.scenario import ShipEntry


@dataclass(slots=True)
class StarSystem:
    name: str
    x: float  # for the drawing, and for the bearings of its lanes; +y is up
    y: float
    income: int
    lanes: list[str] = field(default_factory=list)  # the names of its neighbours, sorted; each of them lists it too
    home: str | None = None  # of this side
    key: bool = False
    nebula: bool = False


StarMap = dict[str, StarSystem]  # by name


@dataclass(slots=True)
class PlacedShip:
    """A ship of a map file. Its entry has a side, a name and a mass."""

    entry: ShipEntry
    system: str
    force: str | None = None


@dataclass(slots=True)
class MapFile:
    """A generated map, or one from a file. Its sides are the names that its homes have, in the order of the file."""

    systems: StarMap
    owners: dict[str, str] = field(default_factory=dict)  # by system; a home's side always owns it
    seed: int | None = None
    ships: list[PlacedShip] = field(default_factory=list)

    @property
    def sides(self) -> list[str]:
        return [system.home for system in self.systems.values() if system.home]
