"""One campaign's rows in memory, for tests that need the bot's working copy and no database."""

from bot.model.history import History
from bot.service.recording import Recording
from bot.service.working_copy import WorkingCopy
from bot.store.records import Documents


class Ledger:
    """It is read as the store's `Shelf` is."""

    def __init__(self, documents, history=None):
        self.documents, self._past = documents, history or History({}, [], [], [])

    def open(self):
        return WorkingCopy(Recording(self))

    def commit(self, copy):
        """Returns the messages that are owed. The copy can be played on afterwards."""
        changes, past, new = copy.changes, self._past, copy.as_documents()
        self.documents = Documents(new.campaign, new.reserves, self.documents.battles | new.battles)
        for number, turn in changes.undone:
            past.turns = [kept for kept in past.turns if kept.battle != number or kept.turn < turn - 1]
            past.rolls = [batch for batch in past.rolls if batch.battle != number or batch.turn < turn]
        past.turns += changes.turns
        past.rolls += changes.rolls
        past.log += changes.log
        copy.changes = copy.recording.changes = type(changes)()
        return changes.messages

    def header(self):
        return self.documents.campaign, self.documents.reserves

    def battle(self, number):
        return self.documents.battles[number]

    def turn(self, battle, turn):
        return next((kept.data for kept in self._past.turns if kept[:2] == (battle, turn)), None)

    def rolls(self, battle):
        return [batch for batch in self._past.rolls if batch.battle == battle]

    def log(self, battle):
        return [logged for logged in self._past.log if logged.battle == battle]

    def audit(self, _battle):
        return []

    def history(self):
        past = self._past
        return History(dict(self.documents.battles), list(past.turns), list(past.rolls), [], list(past.log))
