"""The rows that hold a side's name."""

from bot.store.database import Database


async def readdress(database: Database, campaign: int, old: str, new: str | None) -> None:
    """Gives one audience's messages to another or, given none, drops them."""
    async with database.transaction() as sql:
        where, values = (
            "WHERE campaign_id = :campaign AND audience = :old",
            {"campaign": campaign, "old": old, "new": new},
        )
        await sql.execute_fetchall(
            f"{'UPDATE outbox SET audience = :new' if new else 'DELETE FROM outbox'} {where}", values
        )
