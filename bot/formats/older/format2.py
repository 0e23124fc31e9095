"""From format 2 to format 3, as plain JSON, for databases and archives alike."""

import json
from collections.abc import Iterator
from typing import Any

# What a document that is damaged raises.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
Renames = list[tuple[str, str | None]]  # each a side's old name, and its new one or None if it was removed


def _written(document: object) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode()


class Upgrade:
    """One campaign. Give it each of the campaign's battles, and then take its documents."""

    def __init__(self, roster: bytes, reserves: bytes) -> None:
        self._roster, self._reserves = json.loads(roster), json.loads(reserves)
        self._campaign = self._roster["campaign"]
        self._proposal = self._campaign.pop("proposal", None)
        for side in self._campaign.get("sides", ()):
            side["id"] = side["name"]  # so its dice stay the same
        for entry in self._campaign.get("battles", ()):
            entry.pop("last_ready", None)

    def battle(self, document: bytes) -> tuple[bytes, Renames]:
        """The battle, and the renames that `turn` must apply to its stored turns."""
        battle = json.loads(document)
        board = battle["board"]
        board["kind"] = "refereed" if board.pop("refereed", True) else "club"
        if board["kind"] == "club":
            board["given"] = [side for side, force in battle["forces"].items() if force.get("from_scenario")]
        for entry in self._campaign["battles"]:
            if entry["number"] == board["number"]:
                entry["entrants"], entry["sides"] = board.get("entrants", []), board.get("sides", [])
        for side, force in battle["forces"].items() if board["status"] != "ended" else ():
            if ships := {ship["id"]: ship["name"] for ship in force["ships"]}:
                self._reserves.setdefault(side, {}).setdefault("deployed", {})[board["number"]] = ships
        renames = board.pop("renames", [])
        return _written(battle), renames

    def notices(self) -> Iterator[tuple[str, str]]:
        """By side, the news that a proposal has lapsed. Format 2 held only the text of its command."""
        for side in self._campaign["sides"] if self._proposal else ():
            if side["players"]:
                command = self._proposal["command"]
                yield side["id"], f"The proposal of `{command}` has lapsed, as I have been upgraded. Type it again."

    def documents(self) -> tuple[bytes, bytes]:
        return _written(self._roster), _written(self._reserves)


def turn(document: bytes, renames: Renames) -> bytes:
    """A stored turn kept the names that its sides had then. It gets the latest, which are now their ids."""
    battle = json.loads(document)
    for old, new in renames[len(battle["board"].pop("renames", [])) :]:
        if new is None:
            _remove(battle, old)
        else:
            _rename(battle, old, new)
    return _written(battle)


def _rename(battle: dict[str, Any], old: str, new: str) -> None:
    def renamed(side: str) -> str:
        return new if side == old else side

    board, forces = battle["board"], battle["forces"].values()
    for key in ("sides", "ready", "out", "computers", "conceded", "entrants"):
        board[key] = [renamed(side) for side in board.get(key, ())]
    holders = [*forces, *board["zones"], *board.get("objectives", ()), *battle["adjustments"]]
    holders += [*battle["departed"].values(), *battle.get("withdrawn", {}).values(), *battle["reinforcements"]]
    holders += [one for force in forces for one in (*force["ships"], *(c["facts"] for c in force["contacts"].values()))]
    for holder in (holder for holder in holders if holder.get("side") == old):
        holder["side"] = new
    for objective in (one for one in board.get("objectives", ()) if (one["ship"] or "").startswith(f"{old}/")):
        objective["ship"] = new + objective["ship"].removeprefix(old)
    for key in ("forces", "tracks"):
        battle[key] = dict(
            sorted(((renamed(side), held) for side, held in battle[key].items()), key=lambda pair: pair[0])
        )
    for done in battle.get("damage_by", {}).values():
        if old in done:
            done[new] = done.pop(old)


def _remove(battle: dict[str, Any], side: str) -> None:
    """A side that could be removed had not fought, so it holds nothing but zones, objectives and modifiers."""
    board, objectives = battle["board"], battle["board"].get("objectives", [])
    kept = [n for n, one in enumerate(objectives) if side not in (one["side"], (one["ship"] or "").rpartition("/")[0])]
    board["objectives"] = [objectives[index] for index in kept]
    battle["met"] = {kept.index(int(n)): turn for n, turn in battle.get("met", {}).items() if int(n) in kept}
    board["zones"] = [zone for zone in board["zones"] if zone["side"] != side]
    board["entrants"] = [other for other in board.get("entrants", ()) if other != side]
    battle["adjustments"] = [one for one in battle["adjustments"] if one["side"] != side]
    for key in ("forces", "tracks"):
        battle[key].pop(side, None)
