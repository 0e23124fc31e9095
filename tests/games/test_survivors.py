from tests.support.game import ship


async def test_the_reveal_lists_only_ships_as_survivors_and_losses(game):
    decoys = [ship("Red", name, kind="decoy") for name in ("Lure", "Bait")]
    await game.start([ship("Red", "Eye"), *decoys, ship("Blue", "T", 0, 300)])
    await game.ref("ship destroy", ship="Bait")
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    [fates] = [post.text for post in game.posts() if "replay.gif" in post.files]
    assert "Eye" in fates and "Lure" not in fates and "Bait" not in fates
