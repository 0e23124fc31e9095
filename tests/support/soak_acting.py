"""A campaign of a soak, which is played on one working copy by actions alone."""

from bot.engine.campaign.upkeep import run
from bot.model.actions.campaigns import Answer
from bot.model.campaign import Caller
from bot.render.referee import questions

HOST = 1  # the referee or, with none, the organiser


class Acting:
    """A subclass gives it a `copy`."""

    @property
    def world(self):
        return self.copy.world

    def take(self, event):
        self.copy.take(event)

    def answer(self, action, receipt):
        questions.question(self.world, action, receipt, is_confirmed=False)

    def act(self, user_id, action):
        """Returns the receipt. An order of the computer's that is refused is raised, though the bot would go on."""
        for index, step in enumerate(run(self.world, Caller(user_id), action)):
            if step.fault:
                raise step.fault
            if not index:
                receipt = step.receipt
                self.answer(action, receipt)
            for event in step.events:
                self.take(event)
        return receipt

    def organise(self, action, proposer=HOST):
        """With no referee, everyone who is asked agrees."""
        self.act(proposer, action)
        while self.world.campaign.proposals:
            [asked] = self.world.campaign.proposals
            number = asked.offer if asked.invited else asked.number
            person = asked.invited or self.world.campaign.side_by_id(asked.awaited[0]).players[0]
            self.act(person, Answer(number=number, agrees=True))
