"""A side learns nothing of a proposal that does not concern it, even by proposing the same thing."""

import pytest

from tests.support.game import ship
from tests.support.quick_server import scenes_for_images
from tests.support.twin_games import judge
from tests.support.twin_worlds import Step, World

SHIPS = [ship(side, "Flagship", x=500 * n, hull=9) for n, side in enumerate(("Red", "Blue", "Green"))]
START = [Step(side, "battle start") for side in ("Red", "Blue", "Green")]


@pytest.mark.parametrize(("command", "options"), [("side computer", {}), ("side rename", {"name": "Violet"})])
async def test_a_side_may_propose_what_two_others_are_deciding(stage, command, options):
    options = options | {"side": "Green"}
    reds = [Step("Red", command, options), Step("Red", "turn status"), Step("Green", "decline", how="answer")]
    quiet, busy = (
        World("signature", {}, SHIPS, [*START, *blues, *reds], host="organiser")
        for blues in ([], [Step("Blue", command, options, secret=True)])
    )
    with scenes_for_images():
        first, second = await stage.play(quiet), await stage.play(busy)
    verdict = judge(quiet, first, second)
    assert verdict.valid and not verdict.errors and f"/{command}" in verdict.used
    assert second.watch.events["proposals made, between others"] == 1
    assert verdict.difference is None, verdict.difference
