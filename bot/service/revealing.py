"""Posts the truth about a battle that has ended."""

import asyncio

from bot.engine.campaign.battles import to_reveal
from bot.engine.campaign.sides import catch_up
from bot.engine.campaign.world import World
from bot.engine.events import Reveal
from bot.formats.zips import pack, unpack
from bot.model.battle import Battle
from bot.model.documents import BATTLE
from bot.model.history import Packed
from bot.render.referee.reveal import replay_turns
from bot.service.transactions import Session, Transactions


def _with_present_names(turns: list[Packed], battle: Battle) -> list[Packed]:
    states = (catch_up(BATTLE.validate_json(unpack(turn.data)), battle) for turn in turns)
    return [turn._replace(data=pack(BATTLE.dump_json(state))) for turn, state in zip(turns, states, strict=True)]


async def reveal(transactions: Transactions, session: Session, name: str | None) -> None:
    store, campaign_id = transactions.store, session.campaign_id
    ended = await transactions.run(session, lambda world: to_reveal(world, name), look_back=True)
    number = ended.board.number
    turns = await store.turns(campaign_id, number, replay_turns(ended.board.turn))
    event = Reveal(
        ended,
        await asyncio.to_thread(_with_present_names, turns, ended) if ended.board.renames else turns,
        await store.rolls(campaign_id, number),
        [row for row in await store.audit(campaign_id) if row.battle == number],
    )

    def post(world: World) -> None:
        to_reveal(world, name).board.revealed = True
        world.emit(event)

    await transactions.run(session, post, slow=True, look_back=True)


async def reveal_finished_game(transactions: Transactions, session: Session) -> None:
    """A practice or a duel is revealed as it ends."""
    campaign = transactions.directory.campaigns.get(session.campaign_id)
    if campaign and campaign.game and any(entry.outcome and not entry.revealed for entry in campaign.battles):
        await reveal(transactions, session, None)
