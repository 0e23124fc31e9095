"""The generated twins never delete their campaign, so its last message has a pair of worlds of its own."""

from tests.support.game import ship


async def last_words(game, enemies):
    game.public = game.server.guild.create_text_channel(f"table-{len(enemies)}")
    await game.env.settle()
    await game.start([ship("Red", "Lantern"), *enemies])
    before = len(game.posts())
    await game.confirm("campaign delete")
    return [post.text for post in game.posts()[before:]]


async def test_the_news_of_a_deletion_is_the_same_whatever_the_enemy_had(game):
    plain = await last_words(game, [ship("Blue", "Marten", y=400)])
    assert plain == await last_words(game, [ship("Blue", name, y=900, mass=200) for name in ("Wraith", "Nightjar")])
    assert len(plain) == 1 and "has deleted the campaign" in plain[0]
