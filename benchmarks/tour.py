"""Every command, timed once through in a small and a large battle, and the requests that a turn takes."""

from collections import defaultdict
from statistics import median

import discord

from benchmarks.harness import Row, battle, fleets, timed
from tests.support.game import scenario


async def _tour(game, time, rules):
    """Both tours together cover the command tree, which `measure` checks."""
    red, ref = game.red, game.referee
    one, two, enemy = "Red 0", "Red 1", "Blue 0"
    await time(ref, "referee grant", side="Red", target=enemy, result="hard_lock" if rules == "pool" else "solution")
    contacts = await game.do(red, "contacts")
    label = next(
        entry.split("**")[1] for entry in contacts.text.replace("\n> ", " ").split("\n") if "May fire" in entry
    )
    if rules == "pool":
        await time(red, "datalink form", flagship=one, members=two)
        await time(red, "datalink join", ship="Red 2", flagship=one)
        await time(red, "datalink alternate", ship=two)
        await time(red, "pool allocate", ship=one, points=3, net=True, repeat=True)
        for command, options in (("pool status", {}), ("pool clear", {"ship": one}), ("datalink status", {})):
            await time(red, command, **options)
        await time(red, "datalink leave", ship=two)
        await time(red, "datalink disband", flagship=one)
        await game.do(red, "orders write", ship=two, toward="0, 90", velocity=8)
        await game.ref("turn next")
        await time(red, "orders resume")
        await game.ref("battle set", pace="sealed")
        for player in (red, game.blue):
            await game.do(player, "ready")
        await time(ref, "turn reopen")
        return
    await time(red, "scan", mode="active")
    for command in ("contacts", "map", "fleet show", "fleet template", "help", "rules", "turn status", "ready"):
        await time(red, command)
    await time(red, "odds", range=30)
    await time(red, "emissions", ship=one, active=True)
    await time(red, "move", ship=one, order="P1+2")
    await time(red, "orders write", ship=two, toward="0, 90", velocity=8)
    await time(red, "orders show")
    await time(red, "orders clear")
    await time(red, "fire", ship=one, target=label, weapon="missile")
    await time(red, "launch", ship=one, kind="missile", course=12, velocity=18)
    await time(red, "fleet import", file=("fleet.csv", b"name,mass\nSpare,30\n"))
    await time(red, "fleet copy", ship="Spare")
    await time(ref, "fleet deploy", side="Red", x=0, y=0)
    await time(ref, "ship add", side="Blue", name="Late", mass=20, x=0, y=50)
    await time(ref, "ship set", ship="Late", mass=30)
    await time(ref, "ship place", ship="Late", x=5, y=50)
    await time(ref, "ship damage", ship="Late", rows_lost=1)
    for command in ("ship show", "ship destroy", "ship repair", "ship remove"):
        await time(ref, command, ship="Late")
    await time(ref, "referee explain", ship=one, target=enemy)
    await time(ref, "referee hide", side="Red", target=enemy)
    await time(ref, "referee withdraw", number=1)
    await time(ref, "referee plant", side="Red", x=3, y=3)
    await time(ref, "referee announce", text="A flare")
    await time(ref, "battle set", advance="ready")
    await time(ref, "battle zone", name="Belt", x=0, y=20, radius=8, penalty=2)
    await time(ref, "turn deadline", when="24h")
    for command in ("turn preview", "turn next", "turn undo", "referee view", "referee inbox", "referee log"):
        await time(ref, command)
    await time(ref, "referee adjust", modifier=1, reason="flare")
    await time(ref, "side add", name="Green")
    guest = game.server.add_member("guest")
    await time(ref, "side join", side="Red", player=guest)
    await time(ref, "side captain", ship=one, player=guest)
    await time(ref, "side leave", player=guest)
    await time(ref, "campaign referee", user=guest)
    for command in ("battle export", "campaign settings", "campaign check", "campaign export", "campaign delete"):
        await time(ref, command)
    archive = ("campaign.zip", (await game.ref("campaign export")).files["campaign.zip"])
    await time(ref, "campaign restore", where=game.server.guild.create_text_channel("copy"), file=archive)
    await time(ref, "battle end")
    await game.confirm("battle end")
    await time(ref, "battle reveal")


async def _times(seed, each):
    times = defaultdict(list)
    ships = fleets(seed, each)
    for rules in ("signature", "pool"):
        async with battle(ships, seed, rules=rules) as game:

            async def time(member, command, game=game, **options):
                times[command].append(await timed(game, member, command, **options))

            await _tour(game, time, rules)
            where = game.server.guild.create_text_channel("next")
            await time(game.referee, "campaign create", where=where, name="Next")
            await time(game.referee, "battle create", where=where, name="Next", scenario=scenario(ships))
            await time(game.referee, "battle start", where=where)
            tree = game.server.bot.tree.walk_commands()
            every = {command.qualified_name for command in tree if isinstance(command, discord.app_commands.Command)}
    assert every == set(times), every - set(times)
    return {command: median(seconds) for command, seconds in times.items()}


async def _requests_in_a_turn(seed):
    """Two sides of five ships: each scans once, moves every ship and is ready, and the referee opens the turn."""
    async with battle(fleets(seed, 5), seed) as game:
        before = len(game.env.http_requests)
        for player, side in ((game.red, "Red"), (game.blue, "Blue")):
            await game.do(player, "scan", mode="active")
            for number in range(5):
                await game.do(player, "move", ship=f"{side} {number}", order="P1")
            await game.do(player, "ready")
        await game.ref("turn next")
        paths = [request.path for request in game.env.http_requests[before:]]
    limited = [path for path in paths if not path.startswith(("/interactions", "/webhooks"))]
    return len(paths), len(limited)


async def measure(seed):
    await _times(seed, 5)  # loads what is imported on first use
    small, large = await _times(seed, 5), await _times(seed, 200)
    for command in sorted(large, key=large.get, reverse=True):
        yield Row(f"`/{command}`, 400 ships beside 10", large[command], small[command])
    total, limited = await _requests_in_a_turn(seed)
    yield Row("Requests in a turn", total, unit="requests")
    yield Row("Of those, under the limit of 50 a second", limited, unit="requests")
