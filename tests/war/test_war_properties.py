"""Whatever the sides order, a war's ships and money add up, and a refusal changes nothing."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.basics.errors import Illegal
from bot.delivery.controls import view_of
from bot.formats.archive_checks import parsed
from bot.formats.war_checks import check_war
from bot.model.documents import WAR_STATE
from bot.model.fleet_orders import BuyRepairs, BuyShips, RemoveShips
from bot.model.orders import Concede, Ready
from bot.model.war import actions
from bot.model.war.truth import WarState
from bot.render.player.war import panels
from tests.support.war import Sandtable, warship

SIDES = "Red", "Blue", "Green"
POINTS = 300
GUNBOAT = {"mass": 16, "hull": 5, "thrust": 4, "weapons": ["2x beam-2 FP/F/FS"]}


def random_order(chance, picture):
    def ships():
        return ", ".join(
            chance.choices([*(ship.name for ship in picture.ships.values()), "Nobody"], k=chance.randint(1, 2))
        )

    force = chance.choice([*(force.name for force in picture.forces), "Zulu"])
    return chance.choice(
        [
            *[actions.MoveForce(force=force, to=chance.choice(["Rigel", *picture.board.systems]))] * 3,
            actions.SetForce(
                force=force, stance=chance.choice(["fight", "hold", "avoid"]), active=chance.random() < 0.3
            ),
            actions.SetForce(force=force, command=chance.random() < 0.7),
            actions.FormForce(name=chance.choice([force, "X", "Y"]), ships=ships()),
            BuyShips(design="Gunboat", fields=GUNBOAT, count=chance.randint(1, 3)),
            RemoveShips(ship=ships()),
            BuyRepairs(ship="all"),
            actions.CancelRepairs(),
            actions.HandOver(),
            chance.choice([Ready(fire=True), Ready(fire=True), Concede()]),
        ]
    )


def stored(table):
    return WAR_STATE.dump_json(WarState(table.war, table.world.reserves))


def check(table, earned, repaired):
    board, owners = table.board, {}
    for side in SIDES:
        picture, reserve = table.picture(side), table.world.reserve(side)
        listed = [id_ for force in picture.staff.forces for id_ in force.ships]
        assert len(listed) == len(set(listed)) and len(picture.fleet.ships) == len({s.id for s in picture.fleet.ships})
        assert all(not ship.last_battle for ship in picture.in_the_yard)
        bought = sum(ship.design.value for ship in picture.fleet.ships if ship.name.startswith("Gunboat"))
        waiting = sum(job.paid for job in picture.staff.repairs.values())
        assert (
            picture.funds == POINTS + reserve.balance == POINTS + earned[side] - bought - waiting - repaired[side] >= 0
        )
        assert set(picture.aboard.values()) <= {force.name for force in picture.staff.forces}
        for force in picture.forces:
            assert board.systems[force.system].home in (None, side)
            assert owners.setdefault(force.system, side) == side or force.system in board.running
        assert (
            len(view_of(panels.report_again(picture).controls, table.world.campaign, in_dm=True).to_components()) <= 5
        )
    restored = parsed(WAR_STATE, stored(table))
    check_war(restored.war, table.world.campaign.war)
    assert WAR_STATE.dump_json(restored) == stored(table)


@pytest.mark.parametrize("seed", range(3))
def test_ships_and_money_add_up(seed):
    chance, homes = Random(seed), dict(zip(SIDES, ("Sol", "Altair", "Izar"), strict=True))
    ships = [warship(side, f"{side} {n}", home, "A", hull_lost=n) for side, home in homes.items() for n in range(2)]
    table, earned, repaired = Sandtable(ships, SIDES, seed=seed, turns=8, points=POINTS), Counter(), Counter()
    for side in SIDES:
        table.move(side, "A", "Rigel")
    while table.board.turn < 8:
        for side in SIDES:
            notes = table.picture(side).staff.notes
            earned[side] += sum(note.points for note in notes if note.kind == "income")
            repaired[side] += sum(note.points for note in notes if note.kind == "repaired")
        for side in chance.choices(SIDES, k=18):
            before, order = stored(table), random_order(chance, table.picture(side))
            with suppress(Illegal):
                table.do(side, order)
                before = None
            assert before in (None, stored(table)), order
        check(table, earned, repaired)
        table.close()
    assert table.war.meetings
