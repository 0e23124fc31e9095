"""No one's files hold up anyone else."""

from tests.games.helpers import one
from tests.support.game import ship
from tests.support.gateway import gap


def sheet(name):
    return "fleet.csv", f"name,mass\n{name},20\n".encode()


async def test_a_person_has_one_file_at_work_and_others_are_still_served(game):
    await game.start([ship("Red", "Gun"), ship("Blue", "T", 0, 30)])
    async with gap(game):
        flood = [await game.red.slash(game.public, "fleet import", file=sheet(f"Kite {n}")) for n in range(5)]
        other = await game.blue.slash(game.public, "fleet import", file=sheet("Owl"))
    assert "Kite 0" in one([said for said in map(game.said, flood) if "still working" not in said])
    assert "Owl" in game.said(other)
    assert (await game.do(game.red, "fleet show")).text.count("Kite") == 1
    await game.do(game.red, "fleet import", file=sheet("Kite 1"))
