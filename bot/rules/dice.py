"""Keyed dice: every die is a function of the battle's seed and a key, so none is ever re-rolled."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from itertools import count

# The largest multiple of six that fits a byte. Bytes from here up are skipped, so no face is favoured.
_FAIR = 252
_UNFAIR_BYTES = bytes(range(_FAIR, 256))
_FACE_OF_BYTE = bytes(byte % 6 + 1 for byte in range(256))


def fresh_seed() -> str:
    return secrets.token_hex(32)


def fixed_seed(number: int) -> str:
    return hashlib.sha256(str(number).encode()).hexdigest()


def seed_hash(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def take(faces: Iterator[int], dice: int, reroll_sixes: bool) -> list[int]:
    """The faces of so many dice, each 6 followed at once by its re-roll if there are re-rolls."""
    thrown = []
    while dice:
        thrown.append(next(faces))
        if not (reroll_sixes and thrown[-1] == 6):
            dice -= 1
    return thrown


def _key(*parts: object) -> bytes:
    return ("%s\x1f" * len(parts) % parts).encode()


class Dice:
    def __init__(self, seed: str) -> None:
        self._keyed = hashlib.blake2b(key=bytes.fromhex(seed))

    def _digest(self, message: bytes) -> bytes:
        hasher = self._keyed.copy()
        hasher.update(message)
        return hasher.digest()

    def faces(self, turn: int, kind: str, observer: str, target: str) -> Iterator[int]:
        """An attempt's dice, in order of index, without end."""
        for block in count():
            yield from self._digest(_key(turn, kind, observer, target, block)).translate(_FACE_OF_BYTE, _UNFAIR_BYTES)

    def first_faces(self, turn: int, kind: str, observer: str) -> Callable[[str], int]:
        """The first of `faces` on any target. A large turn rolls 100,000, so the start of the key is hashed once."""
        prefix = self._keyed.copy()
        prefix.update(_key(turn, kind, observer))

        def first_face(target: str) -> int:
            hasher = prefix.copy()
            hasher.update(f"{target}\x1f0\x1f".encode())
            byte = hasher.digest()[0]
            return _FACE_OF_BYTE[byte] if byte < _FAIR else next(self.faces(turn, kind, observer, target))

        return first_face

    def below(self, bound: int, *key: object) -> int:
        """A whole number from 0 up to `bound`. Of 512 bits, the remainder has no bias that could show."""
        return int.from_bytes(self._digest(_key("draw", *key))) % bound
