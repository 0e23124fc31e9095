"""What a fighting turn of six a side asks of the players, the referee and Discord."""

from benchmarks.fleets import clouds
from benchmarks.harness import Row, battle
from benchmarks.tourist import Tourist

TURNS = 3


async def _as_one(tour, player, report):
    reply = await tour.tap(player, report, "goal", "Toward")
    await tour.tap(player, reply, "volley" if "Fire and ready" in reply.buttons else "ready")


async def _by_sheet(tour, player, report):
    plan = await tour.game.do(player, "fire")  # not counted: a player reads who may fire in the report
    opened = await tour.tap(player, report, "sheet")
    reply = await tour.send_back(player, opened, lambda ship: "toward 0,0; fire" if ship in plan else "toward 0,0")
    assert "is ready" in (await tour.tap(player, reply, "ready")).text


async def _turn(game, rules, give_orders):
    """One player's taps, the referee's DMs, and the requests that count toward the limit of 50 a second."""
    dms, requests = len(game.dms()), len(game.env.http_requests)
    for side, player in (("Blue", game.blue), ("Red", game.red)):
        tour = Tourist(game)
        *_, report = (post for post in game.posts(side) if "Order sheet" in post.buttons)
        await give_orders(tour, player, await tour.tap(player, report, "scan") if rules == "pool" else report)
    paths = [request.path for request in game.env.http_requests[requests:]]
    limited = sum(not path.startswith(("/interactions", "/webhooks")) for path in paths)
    return sum(map(len, tour.times.values())), len(game.dms()) - dms, limited


async def measure(seed):
    """The most in any turn. The referee types nothing and rolls nothing."""
    for rules in ("signature", "pool"):
        turns = []
        for how, give_orders, goal in (("as one", _as_one, 3), ("with an order for each ship", _by_sheet, 4)):
            async with battle(clouds(seed, 6), seed, {"advance": "ready"}, rules=rules) as game:
                turns += [await _turn(game, rules, give_orders) for _ in range(TURNS)]
                assert f"turn {TURNS + 1}" in await game.do(game.red, "turn status")
                assert any("combat.csv" in dm.files for dm in game.dms()), "nothing fired"
            taps = max(taps for taps, _, _ in turns[-TURNS:])
            yield Row(f"A player's turn, {rules} rules, {how}", taps, unit="taps", goal=f"≤ {goal}")
        _, dms, requests = map(max, zip(*turns, strict=True))
        yield Row("The referee's DMs", dms, unit="a turn", goal=f"≤ {3 if rules == 'pool' else 1}")
        yield Row("Requests under the limit of 50 a second", requests, unit="a turn", goal="≤ 8")
