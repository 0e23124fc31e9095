"""`/campaign check` tells nothing of other campaigns."""

import re

from tests.support.game import ship


async def test_the_order_of_tested_dms_does_not_show_a_check_in_another_campaign(game):
    await game.start([ship("Red", "Lantern"), ship("Blue", "Marten", y=400)])
    annex = game.server.guild.create_text_channel("annex")
    await game.env.settle()
    await game.ref("campaign create", where=annex, name="Annex")
    await game.ref("side add", where=annex, name="Green")
    await game.ref("side join", where=annex, side="Green", player=game.red)
    await game.ref("campaign check", where=annex)
    tested = re.findall(r"DMs to \*\*(.+?)\*\*", (await game.ref("campaign check")).text)
    assert tested[0] == "referee" and len(tested) == 3
