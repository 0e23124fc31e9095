"""The star map as the computer reads it: distances, the next count, and its own dice."""

from collections.abc import Iterable

from bot.picture.war.picture import WarPicture
from bot.rules.dice import Dice
from bot.rules.war.counts import counts, last_move_for
from bot.rules.war.routes import is_open_to


class Chart:
    def __init__(self, picture: WarPicture) -> None:
        board = picture.board
        self.picture, self.systems = picture, board.systems
        self._dice = Dice(f"{picture.staff.lot:016x}")
        moves = ((last_move_for(board.terms.turns, at), weight) for at, weight in counts(board.terms.turns).items())
        last_move, self.count_weight = next(pair for pair in moves if pair[0] >= board.turn)
        self.spare_moves = last_move - board.turn  # after this one, that can still take a key for the next count
        self.turns_left = board.terms.turns - board.turn
        self.occupied = {force.system for force in picture.forces}
        # Captures come before moves, so a system that ships stand in is the side's own wherever they go next.
        self.ours = {*filter(picture.owns, self.systems), *filter(picture.can_take, self.occupied)}

    def luck(self, system: str, turn: int = 0) -> float:
        """From 0 to 1. No enemy can foresee it, and it favours no name and no seat."""
        place = self.systems[system]
        return self._dice.below(2**32, turn, place.x, place.y) / 2**32

    def steps(self, system: str) -> list[str]:
        """Where ships in the system can be after one move."""
        side = self.picture.side
        return [system, *(name for name in self.systems[system].lanes if is_open_to(self.systems[name], side))]

    def lanes_from(self, starts: Iterable[str]) -> dict[str, int]:
        """To each system, from the nearest of these. No way leads on through another side's home."""
        found = dict.fromkeys(starts, 0)
        queue = list(found)
        for name in queue:
            for neighbour in self.systems[name].lanes:
                if neighbour not in found:
                    found[neighbour] = found[name] + 1
                    if is_open_to(self.systems[neighbour], self.picture.side):
                        queue.append(neighbour)
        return found

    def nearest(self, wanted: Iterable[str], starts: Iterable[str]) -> list[str]:
        """Those of `wanted` that can be reached, nearest first."""
        lanes = self.lanes_from(starts)
        return sorted((name for name in wanted if name in lanes), key=lambda name: lanes[name] + self.luck(name))

    @property
    def keys(self) -> list[str]:
        return [system.name for system in self.systems.values() if system.key]
