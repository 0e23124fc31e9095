"""The star map that the public, or one side, may see."""

from collections.abc import Sequence

from bot.model.war.board import WarBoard
from bot.model.war.star_map import MapFile, StarMap
from bot.picture.war.picture import WarPicture
from bot.render.maps.stars.scene import ForceMark, SightingMark, Star, StarScene


def stage(board: WarBoard) -> str:
    if board.status == "ended":
        return "the end"
    if board.out_of_time:
        return "the last battles"
    return f"turn {board.turn} of {board.terms.turns}" if board.turn else "choosing fleets"


def _chart(title: str, systems: StarMap, sides: Sequence[str], owners: dict[str, str]) -> StarScene:
    teams = {name: sides.index(side) for name, side in owners.items()}
    stars = [
        Star(one.name, one.x, one.y, one.income, teams.get(one.name), one.home is not None, one.key, one.nebula)
        for one in systems.values()
    ]
    lanes = [(one.name, other) for one in systems.values() for other in one.lanes if one.name < other]
    return StarScene(title, list(sides), [0] * len(sides), stars, lanes)


def file_scene(file: MapFile) -> StarScene:
    homes = {one.name: one.home for one in file.systems.values() if one.home}
    return _chart("The map", file.systems, file.sides, file.owners | homes)


def public_scene(board: WarBoard) -> StarScene:
    scene = _chart(f"{board.name} · {stage(board)}", board.systems, board.sides, board.owners)
    scene.teams, scene.scores = list(map(board.name_of, board.sides)), [board.scores[side] for side in board.sides]
    for star in scene.stars:
        star.battle = "running" if star.name in board.running else "fought" if star.name in board.battles else None
    return scene


def force_marks(picture: WarPicture) -> list[ForceMark]:
    team = picture.board.sides.index(picture.side)
    return [
        ForceMark(force.system, team, force.name, len(picture.ships_of(force)), picture.route(force), force.active)
        for force in picture.forces
    ]


def side_scene(picture: WarPicture) -> StarScene:
    board, scene = picture.board, public_scene(picture.board)
    scene.title, scene.viewer = f"{picture.side_name} · {stage(board)}", board.sides.index(picture.side)
    scene.forces = force_marks(picture)
    scene.sightings = [
        SightingMark(
            name, one.ships, board.sides.index(one.sides[0]) if len(one.sides) == 1 else None, board.turn - one.turn
        )
        for name, one in picture.staff.sightings.items()
    ]
    return scene
