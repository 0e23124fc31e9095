"""Orders in a campaign with as many battles open as it may have, beside the same in a campaign with one."""

from statistics import median

from benchmarks.harness import Row, battle, fleets, timed
from bot.basics.limits import OPEN_BATTLES
from tests.support.game import scenario


async def _club(game, seed, each):
    """The channel of a second campaign, whose first battle is like that of the first campaign."""
    club = game.server.guild.create_text_channel("club")
    await game.ref("campaign create", where=club, name="Club")
    for number in range(OPEN_BATTLES):
        ships = [ship | {"name": ship["name"] + f" of {number}" * bool(number)} for ship in fleets(seed + number, each)]
        name = f"Other {number}" if number else "Test"
        plan = scenario(ships, seed=seed, settings={"false_contacts": "capped"})
        await game.ref("battle create", where=club, name=name, scenario=plan)
        if not number:
            await game.ref("side join", where=club, side="Red", player=game.red)
            await game.ref("side join", where=club, side="Blue", player=game.blue)
        await game.ref("battle start", where=club, battle=name)
    return club


async def measure(seed):
    for each in (6, 20):
        async with battle(fleets(seed, each), seed) as game:
            club = await _club(game, seed, each)
            for how, options in (("names its battle", {"battle": "Test"}), ("names only the ship", {})):
                times = {club: [], game.public: []}
                for number in range(100):
                    order = {"ship": f"Red {number % each}", "order": f"+{number % 3}", **options}
                    for where, seconds in times.items():
                        seconds.append(await timed(game, game.red, "move", where=where, **order))
                work = f"A `/move` that {how}, {each} a side: {OPEN_BATTLES} battles beside one"
                yield Row(work, median(times[club]), median(times[game.public]), goal="≤ 1.2×")
