"""Someone who types and presses all manner of things in a twin war, and a record of all that they are shown."""

from discord import AppCommandOptionType as Type

from bot.delivery.controls import tag
from bot.model.war.header import FIRST_MEETING_NUMBER, FIRST_WAR_NUMBER
from tests.support.options import Offered, Vocabulary, plausible_options
from tests.support.tree import COMMANDS, NEW_GAMES, PLAYER_BUTTONS, WAR_SURFACE, action_of, suggesting
from tests.support.twin_war_map import FIELDS, SIDES

# The other sides have these in some wars, and in others they are nonsense.
FORCE_NAMES = ["Wolves", "Lance", "Picket", "Echo", "Sabre", "Shade"]
SHIP_NAMES = ["Wraith", "Asp", "Corsair", "Dirge", "Fang", "Gale", "Harrow", "Ibis", "Jay", "Orca", "Pike", "Rook"]
BATTLE_NAMES = [f"{ordinal}Battle of {system}" for system in FIELDS for ordinal in ("", "Second ")]
GUESSES = [*FORCE_NAMES, *SHIP_NAMES, *FIELDS, "Blue/Wraith", "Blue", "Van", "Alpha"]
_FOUNDING = {*NEW_GAMES, "campaign create", "campaign restore"}
# All that a watcher tries, the referee's commands too: how, the command or button, and the option that is suggested.
USES = {
    **{f"/{name}": ("type", name, None) for name in COMMANDS if name not in _FOUNDING},
    **{f"/{name} {option}:": ("suggest", name, option) for name, option in suggesting(COMMANDS)},
    **{f"[{action}]": ("press", action, None) for action in sorted(PLAYER_BUTTONS)},
}
_LOOKS = ["/map", "/contacts", "/fleet show", "/standings", "/turn status", "/help", "/rules", "/games", "/side funds"]
_OF_A_WAR = [*WAR_SURFACE, *_LOOKS, *["[warorder]"] * 4, "/fleet buy", "/fleet repair", "/turn status battle:"]
_OPENERS = {"warfollow": "warplan", "warobey": "warplan", "warturn": "warforces"}


def any_use(rng):
    return rng.choice(_OF_A_WAR if rng.random() < 0.6 else list(USES))


async def confirmed(screen, person, answer):
    """The answer to its Confirm, if it has one."""
    asked = [one for one in answer.controls if action_of(one.fields["custom_id"]) == "confirm"]
    return await screen.use(person, asked[0]) if asked else answer


class Watcher:
    def __init__(self, stage, screen, places):
        self.stage, self.screen, self.person, self.places = stage, screen, screen.watched, places
        self.step = 0  # the number of the step that is being played
        self.seen, self.tried, self.accepted, self.errors = [], set(), set(), []

    def look(self, after):
        self.seen += [(self.step, place, after, *shown) for place, *shown in self.screen.news()]

    async def _note(self, use, answer):
        self.tried.add(use)
        self.look(use)
        answer = await confirmed(self.screen, self.person, answer)
        if answer.text is None and not answer.form:
            self.errors.append(f"{use} was not answered")
        elif answer.form or not answer.text.startswith("⚠️"):
            self.accepted.add(use)
            self.seen += [(self.step, use, answer.form)] if answer.form else []
        self.look(use)
        return answer

    async def offers(self, where, command, option, typed="", filled=()):
        use, filled = f"/{command} {option}:", {key: to for key, to in dict(filled).items() if isinstance(to, str)}
        filled.pop(option, None)
        offers = await self.screen.offers(self.person, where, command, option, typed, filled)
        self.seen.append((self.step, use + typed, offers))
        self.tried.add(use)
        self.accepted |= {use} if offers else set()
        return [offer["value"] for offer in offers]

    async def type(self, command, /, where=None, **options):
        where = where or self.places[0]
        for option, value in options.items():
            if isinstance(value, Offered):
                offers = await self.offers(where, command, option, filled=options) or ["Z9"]
                options[option] = offers[value.index % len(offers)]
        return await self._note(f"/{command}", await self.screen.type(self.person, where, command, options))

    def controls(self, action):
        """A second menu of one kind has a number after its action."""
        return [one for one in self.screen.controls if action_of(one.fields["custom_id"]).rstrip("1234") == action]

    async def press(self, action, rng=None):
        """The latest such control or, with `rng`, now and then an old one. Returns None if there is none."""
        if action in _OPENERS:
            await self.press(_OPENERS[action])
        if not (found := self.controls(action)):
            return None
        control = (
            rng.choice(found if rng.random() < 0.1 else found[-(action == "warorder") * 2 - 1 :]) if rng else found[-1]
        )
        options = control.fields.get("options")
        chosen = (rng.choice(options) if rng else options[0])["value"] if options else None
        return await self._note(f"[{action}]", await self.screen.use(self.person, control, chosen))

    async def forge(self, rng, action, campaign):
        """A button that was never sent: of any side, and for the war or for any of its battles."""
        number = rng.choice([FIRST_WAR_NUMBER, FIRST_MEETING_NUMBER + rng.randrange(3)])
        scope = f"{tag(campaign.name)}:{tag(rng.choice([*SIDES, 'Red']))}:{number}:{campaign.war.turn}"
        answer = await self.screen.answer(self.person, f"bogey:{action}:{scope}:{campaign.guild_id}")
        await self._note(f"[{action}], forged", answer)
        self.tried.add(f"[{action}]")

    async def use(self, rng, use, campaign):
        (how, name, option), where = USES[use], rng.choice(self.places)
        if how == "press":
            if rng.random() < 0.15 or await self.press(name, rng) is None:
                await self.forge(rng, name, campaign)
            return
        options = self._options(rng, name)
        if how == "suggest":
            where = self.places[0] if name in _FOUNDING else where  # Discord does not offer all of those in a DM.
            await self.offers(where, name, option, rng.choice(["", "", "", "a", rng.choice(GUESSES)[:3]]), options)
        elif name == "war open" and not (campaign.policy.has_channels and campaign.includes(self.person.id)):
            await self.type(name, where, every="never")  # Unless it is refused, it opens a second war beside this one.
        else:
            await self.type(name, self.places[0] if name == "war open" else where, **options)

    def _options(self, rng, command):
        options = plausible_options(rng, command, Vocabulary([], GUESSES))
        for option in COMMANDS[command].parameters:
            name = option.display_name
            if name == "battle" and rng.random() < 0.4:
                options[name] = rng.choice(["war", *BATTLE_NAMES])
            elif name in ("side", "ship", "force") and name in options and rng.random() < 0.3:
                options[name] = rng.choice(SIDES if name == "side" else GUESSES)
            elif option.type is Type.user and name in options:
                options[name] = self.stage.people[rng.choice(["Blue", "Gold", "neighbour"])]
        return {name: value for name, value in options.items() if value is not None}
