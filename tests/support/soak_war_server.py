"""A war of the soak again, by commands and buttons on the simulated server. It must go as it did with no Discord."""

import re
from unittest.mock import patch

from bot.delivery.addressing import PUBLIC, SIDE
from bot.formats.war_verify import verify_war
from bot.model.actions import campaigns
from bot.model.fleet_orders import BuyRepairs, BuyShips
from bot.model.orders import Concede, Ready
from bot.model.war import actions
from bot.service import retention
from tests.support.game import full_text
from tests.support.quick_server import logged_errors, quick_server, scenes_for_images
from tests.support.soak_acting import HOST
from tests.support.soak_server import Onlooker, timeless
from tests.support.soak_war_games import LAG, NAME, RESTART, WarTable

# The command for each action, and the fields that are its options.
_COMMANDS = {
    campaigns.AddSide: ("side add", {"name": "side"}),
    campaigns.RenameSide: ("side rename", {"side": "side", "name": "name"}),
    campaigns.SetComputer: ("side computer", {"side": "side", "level": "level"}),
    campaigns.ExportCampaign: ("campaign export", {}),
    actions.MoveForce: ("force move", {"force": "force", "to": "to"}),
    actions.SetForce: ("force set", {name: name for name in ("force", "stance", "active", "command")}),
    actions.FormForce: ("force form", {"name": "name", "ships": "ships"}),
    actions.UndoWarTurn: ("turn undo", {}),
    actions.GiveSystem: ("war give", {"system": "system", "side": "side"}),
    actions.PlaceForce: ("war place", {"side": "side", "force": "force", "system": "system"}),
    actions.EndWar: ("war end", {}),
    BuyShips: ("fleet buy", {"design": "design", "count": "count"}),
    BuyRepairs: ("fleet repair", {"ship": "ship"}),
    Concede: ("concede", {}),
}
_BUTTONS = {
    actions.JoinWar: "Join",
    actions.LeaveWar: "Leave",
    actions.StartWar: "Start",
    actions.HandOver: "Hand over the battle",
}


class _Replay(Onlooker):
    def __init__(self, server, connection, plan):
        people = {person: server.add_member(f"admiral-{person}") for person in plan.people}
        super().__init__(server, {HOST: server.referee, **people})
        self.connection, self.plan, self.exported = connection, plan, {}

    @property
    def campaign(self):
        return max(self.server.bot.directory.campaigns.items())[1]

    async def type(self, member, name, /, **options):
        given = {option: value for option, value in options.items() if value is not None}
        return await self.confirmed(member, await self.game.do(member, name, **given))

    async def press(self, member, said, label):
        return await self.confirmed(member, await self.game.press(member, said.messages[0], label))

    async def _restore(self):
        """The export has gone to whoever asked for it, as a reply or a message."""
        self.look()
        posts = sorted((id_, post) for seen in self.seen.values() for id_, post in seen.items())
        sent = [post.files["campaign.zip"] for _, post in posts if "campaign.zip" in post.files]
        archive = self.exported.get("campaign.zip") or sent[-1]
        if self.campaign.referees:
            await self.command("campaign delete")
        else:  # It would take every side's consent, which has no bearing on the war.
            await retention.delete(self.server.bot.transactions, max(self.server.bot.directory.campaigns))
        await self.command("campaign restore", file=("campaign.zip", archive))

    async def do(self, person, action):
        member = self.players.get(person)
        match action:
            case str():
                assert action == RESTART
                await self.server.restart()
            case actions.RingWar():
                [(at,)] = self.connection.execute("SELECT wake_at FROM battles WHERE wake_at IS NOT NULL").fetchall()
                await self.server.run_clock_to(at + LAG)
            case actions.OpenWar(terms=terms) | actions.PostWar(terms=terms):
                await self.type(member, "war open", **dict(terms) | {"every": f"{terms.every // 60} minutes"})
            case campaigns.JoinSide(side=side, player=player):
                await self.type(member, "side join", side=side, player=self.players[player])
            case campaigns.Answer():
                await self.press_latest(member, "Accept" if self.campaign.proposals[0].invited else "Agree")
            case campaigns.Restore():
                await self._restore()
            case campaigns.ReportAgain():
                pass  # The restore has done that.
            case actions.FollowPlan():
                panel = await self.press(member, await self.type(member, "war status"), "Plan")
                if "Accept plan" in panel.messages[0].buttons:
                    await self.press(member, panel, "Accept plan")
            case actions.CancelRepairs():
                await self.type(member, "fleet repair", cancel=True)
            case actions.ReadyForWar():
                await self.press(member, await self.type(member, "war status"), "Ready")
            case actions.CallWarTurn():
                await self.type(member, "turn next", battle="war")
            case Ready():
                post = next(post for post in reversed(self.server.visible_to(member)) if "Fire" in post.buttons)
                said = await self.confirmed(member, await self.game.press(member, post, "Ready"))
                if "Fire and ready" in said.messages[0].buttons:
                    await self.press(member, said, "Fire and ready")
            case _ if type(action) in _BUTTONS:
                await self.press_latest(member, _BUTTONS[type(action)])
            case _:
                name, fields = _COMMANDS[type(action)]
                said = await self.type(member, name, **{one: getattr(action, field) for one, field in fields.items()})
                self.exported = said.files

    def compare(self, table):
        """Each person has been sent every message that was checked for their side or the public, in order."""

        def as_checked(post):
            text = full_text(post) + post.files.get("history.md", b"").decode()
            return timeless(re.sub("admiral-([0-9]+)", r"<@\1>", text))  # A mention is sent as the person's name.

        for person in self.plan.people:
            posts = [as_checked(post) for _, post in sorted(self.seen[person].items())]
            for audience in (PUBLIC, SIDE + table.world.campaign.side_of(person).id):
                at = 0
                for text in (timeless(text) for to, text in table.witness.texts if to == audience):
                    at = next((index for index in range(at, len(posts)) if text in posts[index]), None)
                    assert at is not None, f"{person} was not sent this, for {audience}:\n{text}"


async def play_war_on_the_server(plan, folder, **often):
    table, record = WarTable(plan).play(**often), folder / "war-record.zip"
    with (
        patch("bot.rules.dice.fresh_seed", lambda: plan.dice_seed),
        patch("cogs.wars._NAMES", NAME.split()[1:2]),
        scenes_for_images(),
        logged_errors() as errors,
    ):
        async with quick_server(folder / "bogey.db") as (server, connection):
            replay = _Replay(server, connection, plan)
            if plan.kind != "game":
                await replay.command("campaign create", name=NAME, referee=plan.kind == "refereed")
            for person, action in table.script:
                await replay.do(person, action)
            replay.look()
    assert not errors, errors[0]
    replay.compare(table)
    replay.verify(min(plan.people), record)
    assert verify_war([record.read_bytes()]).header.turns == table.verdict.header.turns, "The two wars differ"
    return table
