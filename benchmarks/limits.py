"""Each limit, at it and just past it, through slash commands: `python -m benchmarks.limits [CASE ...]`.

Each case has a process of its own, under caps on memory and time. Its memory includes the simulated server's.
"""

import asyncio
import multiprocessing
import resource
import sys
import time
from textwrap import wrap

from benchmarks.harness import peak_memory, server
from benchmarks.wars import wheel
from bot.basics import limits
from bot.formats.archive_limits import MOST_VALUES
from bot.formats.zips import zipped
from bot.rules.war.numbers import SIDE_NAMES
from tests.games.helpers import HUGE, in_channel
from tests.support.archives import export, members
from tests.support.game import scenario, ship

MOST_BYTES = 3 * 2**30
MOST_SECONDS, MOST_SECONDS_FOR_A_WAR = 100, 400  # The war is played for all of its 60 turns.
SIDES = ["Red", "Blue", "Green", "Gold", "Grey", "White", "Black", "Teal"]


async def timed(game, title, command, /, refusal=None, **options):
    began = time.process_time()
    said = await game.ask(game.referee, command, **options)
    for button in {"Confirm", "Accept plan"}.intersection(said.messages[-1].buttons):
        said = await game.press(game.referee, said.messages[-1], button)
    assert (said.refused and refusal in said) if refusal else not (said.refused or "reference" in said), said
    if title:
        print(f"| {title} | {time.process_time() - began:.2f} s | {peak_memory() / 1e6:.0f} MB |", flush=True)
    return said


async def melee(game, sides, weapons):
    """As many ships as may start, all within 12 MU, and each with a firing solution on every enemy."""
    sheet = {"hull": 60, "active": True, "weapons": weapons}
    ships = [ship(SIDES[n % sides], f"S{n}", n % 23 / 3, n // 23 / 3, HUGE, **sheet) for n in range(500)]
    await game.ref("battle create", name="Test", scenario=scenario(ships))
    await timed(game, f"{sides} sides, 500 ships with `{weapons}`: `/battle start`", "battle start")


async def attack(game, sides, command, **options):
    for side in SIDES[:sides]:
        where = game.channel(side)
        aim = {"target": (await game.ref("contacts", where=where)).labels[0]} if options else {}
        await timed(game, f"`/{command}` for a side" if side == "Red" else None, command, where=where, **aim, **options)
    await timed(game, "`/turn next`", "turn next")


async def round_trip(game):
    files = (await timed(game, "`/campaign export`", "campaign export")).files
    annex = await in_channel(game, "annex")
    parts = {f"file{number}" if number > 1 else "file": part for number, part in enumerate(files.items(), start=1)}
    await timed(annex, "`/campaign restore`", "campaign restore", **parts)


async def sides(game):
    await melee(game, 8, "4x beam-2; 2x pds")
    await attack(game, 8, "fire")
    await round_trip(game)


async def beams(game):
    await melee(game, 2, "10x beam-2")
    await attack(game, 2, "fire")


async def salvos(game):
    await melee(game, 2, "5x salvo-rack; 5x pds")
    await attack(game, 2, "fire", weapon="missile")


async def fighters(game):
    await melee(game, 2, "4x fighters; 6x pds")
    await attack(game, 2, "fighters", group="all", mission="attack", count=50)
    await round_trip(game)


async def crowded(game):
    await melee(game, 8, "4x fighters; 6x pds")
    launch = {"group": "all", "mission": "attack"}
    room = limits.LAUNCHED // 8
    aim = {"where": game.channel("Red"), "target": (await game.ref("contacts", where=game.channel("Red"))).labels[0]}
    await timed(game, "one group too many: refused", "fighters", f"room for {room}", **launch, **aim, count=room + 1)
    await attack(game, 8, "fighters", **launch, count=room)
    await timed(game, "`/turn next` again", "turn next")
    await round_trip(game)


async def war(game):
    """Six computers wage all but the last turn of the longest war, on the largest map that `wheel` makes."""
    for side in SIDE_NAMES:
        await game.ref("side add", name=side)
        await game.ref("side computer", side=side)
    terms = {"map": wheel(1, 9), "turns": limits.WAR_TURNS, "points": limits.WAR_POINTS}
    await timed(game, "`/war open` with 6 sides, 276 systems and 10,000 points", "war open", **terms)
    for turn in range(limits.WAR_TURNS):
        await timed(game, f"`/turn next` on turn {turn}" if turn % 20 == 19 else None, "turn next")
    await round_trip(game)
    await timed(game, "the last turn, and the ending", "turn next")


async def edge(game, title, most, refusal, command, options, *, first=None):
    """Types the command with `options(most)`, and with one more. With `first`, it leads up to that one at a time."""
    for n in range(first or most, most):
        await game.ref(command, **options(n))
    await timed(game, f"{most:,} {title}", command, **options(most))
    await timed(game, "one more: refused", command, refusal, **options(most + 1))


async def counts(game):
    pair = [ship("Red", "A"), ship("Blue", "B", 0, 30)]
    await game.ref("battle create", name="Test", scenario=scenario(pair, settings={"false_contacts": "noise"}))
    place = {"x": 0, "y": 90}
    await edge(game, "zones", 50, "50 zones", "battle zone", lambda n: place | {"name": f"Z{n}", "radius": n}, first=1)
    reach = {"side": "Red", "goal": "reach"}
    await edge(game, "objectives", 16, "16 obj", "battle objective", lambda n: reach | {"zone": f"Z{n}"}, first=1)
    await edge(game, "sides", 8, "8 sides", "side add", lambda n: {"name": f"Side {n}"}, first=3)
    await game.ref("orders write", where=game.channel("Red"), ship="A", toward="course 6", velocity=9)
    await game.ref("battle start")
    await edge(game, "modifiers", 25, "25 mod", "referee adjust", lambda n: {"modifier": -1, "reason": str(n)}, first=1)
    await game.ref("battle set", false_contacts="off")
    await timed(game, "50 turns at once", "turn next", until="contact")
    await edge(
        game,
        "false contacts",
        500,
        "500 false",
        "referee plant",
        lambda n: {"side": "Blue", "x": 9 * n, "y": 0},
        first=1,
    )
    await timed(game, "`/turn next` with all of those", "turn next")
    await edge(game, "unfinished battles", 10, "10 unfinished", "battle create", lambda n: {"name": f"B{n}"}, first=2)
    people = [game.server.add_member(f"player-{n}") for n in range(202)]
    await game.env.settle()
    await edge(
        game, "players", 200, "200 players", "side join", lambda n: {"side": SIDES[n % 2], "player": people[n]}, first=1
    )


async def sheets(game):
    await game.ref("side add", name="Red")
    await game.ref("ship add", side="Red", name="A", mass=1)
    for title, most, refusal, options in (
        ("hull boxes", 2000, "at most 2000", lambda n: {"hull": n}),
        ("layers of 2,000 armour boxes", 6, "6 entries", lambda n: {"armour": "/".join(["2000"] * n)}),
        ("weapons on a ship", 100, "100 in all", lambda n: {"weapons": f"{n}x beam-9"}),
        ("fire controls", 20, "at most 20", lambda n: {"fire_controls": n}),
    ):
        await edge(game, title, most, refusal, "ship arm", lambda n, options=options: {"ship": "A"} | options(n))
    for title, most, refusal, options in (
        ("characters of `systems`", 1000, "1,000 characters", lambda n: {"systems": ";".join(wrap("x" * n, 100))}),
        ("screens", 10, "at most 10", lambda n: {"screens": n}),
        ("characters in a class or a name", 60, "60 characters", lambda n: {"class": "x" * n}),
    ):
        await edge(game, title, most, refusal, "ship set", lambda n, options=options: {"ship": "A"} | options(n))
    await timed(game, "299 copies of that ship", "fleet copy", side="Red", ship="A", count=299)
    await timed(game, "one more: refused", "fleet copy", "300 objects", side="Red", ship="A")


async def files(game):
    def padded(size):
        return {"name": "Padded", "scenario": ("s.toml", b"[settings]\n".ljust(size, b"#"))}

    def fleet(count):
        rows = (f"{SIDES[n % 8]},S{n},50,12,4x beam-2" for n in range(count))
        return {"file": ("f.csv", "\n".join(["side,name,mass,hull,weapons", *rows]).encode())}

    def crowd(count):
        return {"name": "Crowd", "scenario": scenario([ship(SIDES[n % 8], f"S{n}") for n in range(count)])}

    for side in SIDES:
        await game.ref("side add", name=side)
    await edge(game, "bytes in a file", limits.UPLOAD_BYTES, "2 MiB", "battle create", padded)
    await edge(game, "ships in a fleet file", 2400, "too many ships", "fleet import", fleet)
    await edge(game, "objects in a scenario", 500, "500 objects", "battle create", crowd)
    faulty = "f.csv", b"name,mass,sensors\n" + b"A,heavy,keen\n" * 300
    await timed(game, "a fault in every cell: refused", "fleet import", "faults", side="Red", file=faulty)
    bomb = zipped({"xl/workbook.xml": bytes(limits.UNPACKED_BYTES + 1)})
    await timed(game, "a workbook past 50 MiB: refused", "fleet import", "50 MiB", side="Red", file=("f.xlsx", bomb))


async def archives(game):
    parts, annex = members(await export(game)), await in_channel(game, "annex")
    for count, refusal in ((MOST_VALUES + 1, "values in one document"), (MOST_VALUES - 9, "not valid")):
        data = zipped(parts | {"reserves.json": b'{"Red":{"ships":[' + b",".join([b"1"] * count) + b"]}}"})
        await timed(annex, f"{count:,} wrong values: refused", "campaign restore", refusal, file=("c.zip", data))


CASES = {
    case.__name__: case for case in (counts, sheets, files, archives, beams, salvos, fighters, sides, crowded, war)
}


def run(name):
    async def play():
        async with server() as game:
            await game.ref("campaign create", name="Rim War")
            await CASES[name](game)

    seconds = MOST_SECONDS_FOR_A_WAR if name == "war" else MOST_SECONDS
    for kind, most in ((resource.RLIMIT_AS, MOST_BYTES), (resource.RLIMIT_CPU, seconds)):
        resource.setrlimit(kind, (most, most))
    asyncio.run(play())


if __name__ == "__main__":
    print("| limit | CPU time | peak memory so far |\n|---|---|---|", flush=True)
    for name in sys.argv[1:] or CASES:
        process = multiprocessing.Process(target=run, args=[name])
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(f"The case {name} failed, or passed a cap.")
