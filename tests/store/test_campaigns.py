from tests.support.game import ship

SHIPS = [ship("Red", "Unmistakable"), ship("Blue", "Marten", y=20)]


async def test_deleting_a_campaign_leaves_no_row_and_no_byte(game):
    await game.start(SHIPS)
    await game.do(game.red, "scan", ship="Unmistakable")
    await game.ref("turn next")
    database = game.server.bot.database

    def on_disk():
        return b"".join(file.read_bytes() for file in (database.path, database.path.with_suffix(".db-wal")))

    assert b"Unmistakable" in on_disk()
    await game.confirm("campaign delete")
    tables = await database.read("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    assert [name for (name,) in tables if await database.read(f"SELECT 1 FROM {name}")] == ["meta"]
    assert b"Unmistakable" not in on_disk() and b"Rim War" not in on_disk()
