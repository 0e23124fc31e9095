"""Uses commands, suggestions, buttons, menus and forms on the simulated server, and keeps the time that each took."""

from collections import defaultdict

import discord

from benchmarks.harness import stopwatch, timed_answer
from tests.support.taps import boxes
from tests.support.tree import action_of, controls_of


class Tourist:
    def __init__(self, game):
        self.game, self.times = game, defaultdict(list)

    async def _time(self, name, act, *, refused=False):
        seconds, answer = await timed_answer(self.game, act, refused=refused)
        self.times[name].append(seconds)
        return answer if answer.modal else self.game.said(answer).messages[0]

    async def type(self, member, command, /, where=None, **options):
        """Returns the reply, or the answer that opened a form."""
        return await self._time(f"/{command}", member.slash(where or self.game.public, command, **options))

    async def suggest(self, member, command, option, **filled):
        seconds, _ = await stopwatch(member.autocomplete(self.game.public, command, option, "", **filled))
        self.times[f"/{command} {option}:"].append(seconds)

    async def tap(self, member, seen, action, starting="", nth=0):
        """Presses a button, or takes a menu's first option whose label starts so."""
        actor = member.user if seen.message.guild is None else member
        control = [one for one in controls_of(seen) if action_of(one.custom_id).rstrip("12") == action][nth]
        if isinstance(control, discord.Button):
            return await self._time(f"[{action}]", actor.click(seen.message, custom_id=control.custom_id))
        value = [option.value for option in control.options if option.label.startswith(starting)][:1]
        return await self._time(f"[{action}]", actor.select(seen.message, value, custom_id=control.custom_id))

    async def send_back(self, member, opened, order_for, *, refused=False):
        """With a new line for every ship."""
        names = {box: [line.partition(":")[0] for line in text.splitlines()] for box, text in boxes(opened).items()}
        written = {box: "\n".join(f"{name}: {order_for(name)}" for name in own) for box, own in names.items()}
        return await self._time("[orders]", member.submit_modal(opened, written), refused=refused)
