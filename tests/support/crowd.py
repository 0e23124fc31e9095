"""A crowd that types random commands at a running battle or war, and the things that must hold whatever it types."""

import re
from unittest.mock import patch

import discord
from discord import AppCommandOptionType as Type

from bot.basics.names import fold
from bot.formats.zips import unpack
from bot.model.documents import BATTLE, RESERVES, ROSTER, WAR, WAR_STATE
from bot.model.war.header import is_war_number
from cogs import additions
from tests.support.game import scenario
from tests.support.options import Offered, Vocabulary, plausible_options
from tests.support.quick_server import contents
from tests.support.tree import COMMANDS, PLAYER_COMMANDS, WAR_COMMANDS, action_of, controls_of
from tests.support.twin_worlds import GUESSES

LARGEST = 2**53 - 1  # Discord's own bound on a number
ODD_TEXTS = [
    *(" ", "/", "Red/", ",", ";;", "0", "-1", "1e999", "nan", "9" * 400, "x" * 61, "é" * 6000, "*_" * 3000, "🚀" * 60),
    *("\u200b", "\u202eLantern", "a\nb", "\x00", "İß", "٣", "²", "ﷺ" * 30, "@everyone", "<@1>", "```", "=1+1", "{0}%s"),
]
ODD_NUMBERS = [0, -1, 13, 101, 10**6, LARGEST, -LARGEST]
ODD_FRACTIONS = [0.5, 1e-300, -0.0, 12.0001, 99999.999]
# What breaks up the battle is rare, or most commands would have nothing to act on.
WEIGHTS = {"battle create": 0.4, "side leave": 0.3, "side join": 0.5, "turn undo": 0.6, "campaign create": 0.3}
WEIGHTS |= {"turn next": 4, "scan": 4, "fire": 3, "move": 3, "referee grant": 3, "referee hide": 2, "battle start": 2}


class Crowd:
    def __init__(self, stage, world, errors):
        self.stage, self.server, self.game, self.errors = stage, stage.server, stage.game, errors
        self.world, self.with_controls, self.archive = world, [], b""
        self.pressed = set()  # the actions of the controls
        self.accepted = set()  # commands
        onlooker = self.server.add_member("onlooker")
        admin = self.server.add_member("admin", discord.Permissions(administrator=True))
        self.people = [*stage.people.values(), onlooker, admin]

    def _weight(self, command):
        if command in WAR_COMMANDS:
            is_at_war = any(one.at_war for one in self.server.bot.directory.campaigns.values())
            return 6 if is_at_war and command not in ("war end", "war open") else 0.5
        if command.startswith(("pool", "datalink")):
            return 2 if self.world.rules == "pool" else 0.2
        return WEIGHTS.get(command, 1)

    def _person(self, rng, command):
        if rng.random() < 0.2:
            return rng.choice(self.people)
        return self.stage.people[rng.choice(["Red", "Red", "Blue"]) if command in PLAYER_COMMANDS else "referee"]

    def _channel(self, rng, person):
        return self.server.public if rng.random() < 0.7 else rng.choice(self.server.channels_of(person))

    def _nonsense(self, rng, option, texts):
        match option.type:
            case Type.string if not option.choices:
                return rng.choice(texts if rng.random() < 0.4 else ODD_TEXTS)
            case Type.integer if not option.choices:
                # Discord's app does not send a number outside an option's own bounds.
                least = -LARGEST if option.min_value is None else option.min_value
                return max(least, min(rng.choice(ODD_NUMBERS), option.max_value or LARGEST))
            case Type.number:
                return rng.choice(ODD_NUMBERS + ODD_FRACTIONS)
            case Type.attachment:
                return f"odd.{rng.choice(['csv', 'toml', 'json', 'xlsx', 'zip'])}", rng.choice(texts).encode()
        return None

    async def _options(self, rng, person, where, command, texts):
        options, is_odd = plausible_options(rng, command, Vocabulary([], GUESSES)), rng.random() < 0.3
        for option in COMMANDS[command].parameters:
            name = option.display_name
            if is_odd and rng.random() < (0.5 if name in options else 0.1):
                odd = self._nonsense(rng, option, texts)
                options |= {} if odd is None else {name: odd}
            elif name in options and option.type is Type.attachment and command not in PLAYER_COMMANDS:
                plan = scenario(self.world.ships[: rng.randint(1, 9)], self.world.rules)
                options[name] = ("archive.zip", self.archive) if command == "campaign restore" else plan
            if isinstance(options.get(name), Offered):
                whose = {"side": options["side"]} if name == "force" and "side" in options else {}
                offers = await self.game.offers(person, command, name, where=where, **whose) or ["Z9"]
                options[name] = rng.choice(offers)
            elif name in options and options[name] is None:
                channels = self.server.channels_of(person)
                options[name] = rng.choice(self.people if option.type is Type.user else channels)
        return options

    async def type(self, rng, texts, commands=COMMANDS):
        [command] = rng.choices(list(commands), [self._weight(name) for name in commands])
        person = self._person(rng, command)
        where = self._channel(rng, person)
        options = await self._options(rng, person, where, command, texts)
        answer, said = await self._checked(f"/{command} {options!r:.600}", person.slash(where, command, **options))
        if answer.modal:
            said = await self._send_back(rng, person, answer, texts)
        self.accepted |= set() if said.refused else {command}
        self.with_controls += [(person, seen) for seen in said.messages if controls_of(seen)]
        if command == "campaign export" and said.files:
            self.archive = next(iter(said.files.values()))

    async def suggest(self, rng, texts):
        command = rng.choice([name for name, one in COMMANDS.items() if any(p.autocomplete for p in one.parameters)])
        typed = {
            p.display_name: rng.choice([*texts, *ODD_TEXTS]) for p in COMMANDS[command].parameters if p.autocomplete
        }
        option, person = rng.choice(list(typed)), self._person(rng, command)
        text, before = typed.pop(option), contents(self.stage.connection)
        offers = await person.autocomplete(self.server.public, command, option, text, **typed)
        assert not self.errors, (command, option, text, *self.errors)
        assert len(offers) <= 25 and all(0 < len(one["name"]) <= 100 and len(one["value"]) <= 100 for one in offers)
        assert contents(self.stage.connection) == before

    async def press(self, rng, texts):
        person = self._person(rng, "scan")
        posts = [(person, post) for post in self.server.visible_to(person) if controls_of(post)]
        posts = self.with_controls[-1:] if rng.random() < 0.05 else posts
        if not posts:
            return
        person, post = rng.choice(posts[-3:])
        if post.place == "reply" and post.message.channel.id not in [c.id for c in self.server.channels_of(person)]:
            return
        self.with_controls.clear()  # a press may replace a panel, and its old controls with it
        await self._follow(rng, person, post, texts, 3)

    async def browse(self, rng, texts, command, presses=6):
        """The command opens a panel."""
        person = self._person(rng, command)
        _, said = await self._checked(f"/{command}", person.slash(self.server.public, command))
        await self._follow(rng, person, said.messages[-1], texts, presses)

    async def _follow(self, rng, person, post, texts, presses):
        """Goes from each reply to the next by its controls, and fills in any form that opens."""
        for _ in range(presses):
            if not controls_of(post):
                return
            control, actor = rng.choice(controls_of(post)), person if post.message.guild else person.user
            if isinstance(control, discord.SelectMenu):
                pressing = actor.select(post.message, [rng.choice(control.options).value], custom_id=control.custom_id)
            else:
                pressing = actor.click(post.message, custom_id=control.custom_id)
            self.pressed.add(action := action_of(control.custom_id).rstrip("1234"))
            answer, said = await self._checked(f"[{action}]", pressing)
            if answer.modal:
                said = await self._send_back(rng, actor, answer, texts)
            post = said.messages[-1]

    async def _send_back(self, rng, actor, opened, texts):
        def value(field):
            if options := field.get("options"):
                return [rng.choice(options)["value"]]
            text, odd = field.get("value", ""), rng.choice([*texts, *ODD_TEXTS])
            garbled = rng.choice([odd, f"{text}\n{odd}", re.sub("[0-9]+", lambda _: odd, text, count=1)])
            return garbled[: field["max_length"]] if rng.random() < 0.25 else text

        fields = {label["component"]["custom_id"]: value(label["component"]) for label in opened.modal["components"]}
        return (await self._checked(f"A form with {fields!r:.600}", actor.submit_modal(opened, fields)))[1]

    async def wait(self, seconds):
        await self.server.env.advance_time(seconds)
        assert not self.errors, self.errors

    async def _checked(self, what, acting):
        before, after, attend = contents(self.stage.connection), [], additions.attend

        async def attending(request):
            """With no referee, even a refusal goes on to note that the player is there."""
            after.append(contents(self.stage.connection))
            await attend(request)

        with patch.object(additions, "attend", attending):
            answer = await acting
        assert not self.errors, "\n".join([what, *self.errors])
        said = self.game.said(answer)
        assert said.messages or answer.modal, what
        assert not said.refused or after == [before], (what, said)
        return answer, said

    def check_the_store(self):
        read = self.stage.connection.execute
        for campaign_id, roster, reserves in read("SELECT id, state, reserves FROM campaigns").fetchall():
            campaign = ROSTER.validate_json(roster).campaign
            assert campaign == self.server.bot.directory.campaigns[campaign_id]
            players = [player for side in campaign.sides for player in side.players]
            assert (campaign.referees or campaign.organiser or campaign.game) and len(set(players)) == len(players)
            rows = read("SELECT number, state FROM battles WHERE campaign_id = ?", (campaign_id,)).fetchall()
            battles = [BATTLE.validate_json(state) for number, state in rows if not is_war_number(number)]
            ships = [ship for reserve in RESERVES.validate_json(reserves).values() for ship in reserve.ships]
            ships += [ship for battle in battles if battle.board.status != "ended" for ship in battle.ships]
            assert len({ship.id for ship in ships}) == len(ships), "a ship is in one place"
            assert len({(ship.side, fold(ship.name)) for ship in ships}) == len(ships), "a side uses a name once"
            for battle in battles:
                _check_battle(battle)
            if campaign.at_war:
                _check_war(WAR.validate_json(dict(rows)[campaign.war.number]), campaign, ships)
        for number, kept in read("SELECT battle, data FROM turns ORDER BY rowid DESC LIMIT 1").fetchall():
            if is_war_number(number):
                WAR_STATE.validate_json(unpack(kept))
            else:
                _check_battle(BATTLE.validate_json(unpack(kept)))


def _check_war(war, campaign, ships):
    board = war.board
    assert (board.status, board.turn) == (campaign.war.status, campaign.war.turn)
    assert sorted(board.running) == sorted(entry.system for entry in campaign.meetings)
    for side, staff in war.staffs.items():
        afloat = {ship.id: ship for ship in ships if ship.side == side and not ship.destroyed and not ship.expendable}
        listed = [id_ for force in staff.forces for id_ in force.ships if id_ in afloat]
        assert len(set(listed)) == len(listed), "a ship is in one force at most"
        assert all(afloat[id_].last_battle for id_ in listed), "a ship on the map cannot be sold"
        assert len({fold(force.name) for force in staff.forces}) == len(staff.forces), "a side uses a name once"
        assert all(board.systems[force.system].home in (None, side) for force in staff.forces)


def _check_battle(battle):
    for side, force in battle.forces.items():
        assert force.contacts.keys() == battle.tracks[side].objects.keys(), "something lies behind every contact"
        assert all(ship.side == side for ship in force.ships)
        assert all(pool.points >= 0 for pool in (*(ship.pool for ship in force.ships), *force.nets))
        members = [id_ for net in force.live_nets for id_ in (*net.members, *net.joining)]
        assert len(set(members)) == len(members), "a ship is in one net at most"
