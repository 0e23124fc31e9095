"""What the board's objectives ask of a side."""

from bot.model.board import Zone
from bot.picture.picture import Picture


def landmark(picture: Picture) -> Zone | None:
    """Where to make for with no contact: a zone to reach, one that an enemy must reach, or where an enemy deploys."""
    board, side = picture.board, picture.side
    objectives = sorted(board.objectives, key=lambda objective: objective.side != side)
    zones = [board.zone(objective.zone) for objective in objectives if objective.zone]
    return next(filter(None, zones), None) or next((z for z in board.zones if z.side not in (None, side)), None)
