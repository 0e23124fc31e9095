"""Actions on a real database, worded and addressed as the bot would, with no Discord."""

from contextlib import asynccontextmanager

from bot.basics.errors import Refusal, Unconfirmed
from bot.model.actions.campaigns import Found
from bot.model.campaign import Caller
from bot.service import jobs
from bot.service.jobs import Command, Job
from bot.service.working_copy import documents_of
from bot.store.campaigns import CampaignStore
from bot.store.database import Database


class Desk:
    def __init__(self, database):
        self.database, self.store, self.now = database, CampaignStore(database), 1_800_000_000.0
        self.id, self.campaign, self.sent = 0, None, []

    async def found(self, campaign, user_id, action=None):
        job = Job(self.database.path, 0, Command(Caller(user_id)), self.now, 0, documents_of(campaign))
        result = jobs.act(job, action or Found())
        self.id, self.campaign, self.sent = await self.store.create(result.changes), result.campaign, []

    async def act(self, user_id, action, side=None, battle=None):
        """Confirms any question, and returns the reply. A refusal is raised."""
        command = Command(Caller(user_id, side=side, battle=battle), type(action).__name__)
        job = Job(self.database.path, self.id, command, self.now, 0)
        try:
            result = jobs.act(job, action)
        except Unconfirmed as question:
            command.confirmed = question.args
            result = jobs.act(job, action)
        assert not result.deleted, "the campaign was deleted"
        await self.store.commit(self.id, result.changes)
        self.campaign = result.campaign
        self.sent += result.changes.messages
        return result.reply

    async def try_to(self, user_id, action, **where):
        """The reply, or the words of the refusal."""
        try:
            return await self.act(user_id, action, **where)
        except Refusal as refusal:
            return str(refusal)

    def look(self, view, user_id=0):
        return jobs.look(Job(self.database.path, self.id, Command(Caller(user_id)), self.now, 0), view)


@asynccontextmanager
async def desk_at(path):
    async with Database(path) as database:
        await database.execute("PRAGMA synchronous = OFF")
        yield Desk(database)
