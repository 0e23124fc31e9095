"""What the captain remembers from turn to turn."""

from pydantic import BaseModel

from bot.model.values import Point
from bot.picture.picture import Picture


class Notes(BaseModel):
    headings: dict[str, tuple[float, int]] = {}  # by label: last turn's course, and the turn that would close with us
    agility: dict[str, int] = {}  # by label, the most points that it has been seen to turn
    closed: float = 1  # This counts the enemy's recent turns toward us; older ones count for less.
    held: float = 0.5  # This counts, in the same way, the times that it could have turned toward us and did not.
    waypoint: Point | None = None  # where the fleet looks for the enemy
    legs: int = 0  # waypoints reached since the last contact
    stalemate: int = 0  # turns in contact since the last shot
    last_contact: int = 0  # the turn
    is_beaten: bool = False  # in a war's battle, so that its ships on `fight` run
    is_homing: bool = False  # in a war's battle, it has given up the chase to be at the planet for the count

    @classmethod
    def read(cls, picture: Picture) -> "Notes":
        return cls.model_validate(picture.force.notes.get("captain", {}))

    def write(self, picture: Picture) -> None:
        picture.force.notes["captain"] = self.model_dump(mode="json")
