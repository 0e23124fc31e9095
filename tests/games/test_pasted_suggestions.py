"""Discord sends a suggestion's name in place of its value when it is pasted, or typed in another channel."""

import pytest

from tests.games.helpers import grant, unarmed
from tests.support.game import ship
from tests.support.tree import COMMANDS, PLAYER_COMMANDS, suggesting

SHARES = 5  # the simulated server slows down in a long game
# For the options that a command requires. The rest get their first choice or suggestion.
TYPED = {
    "order": "+1",
    "toward": "3",
    "when": "24h",
    "reason": "dust",
    "text": "Hello",
    "name": "Belt",
    "points": 1,
    "side": "Red",
    "result": "bogey",
}


async def required(game, member, command):
    options = {}
    for option in (option for option in COMMANDS[command].parameters if option.required):
        name = option.display_name
        if option.choices:
            options[name] = option.choices[0].value
        elif name in TYPED:
            options[name] = TYPED[name]
        elif option.autocomplete:
            offered = await game.offers(member, command, name)
            options[name] = "T" if name == "target" and "T" in offered else next(iter(offered), "Eye")
        else:
            samples = {"user": game.red, "attachment": ("fleet.csv", b"name,mass\nNew,10\n"), "string": "Eye"}
            options[name] = samples.get(option.type.name, 1)
    return options


@pytest.mark.parametrize("share", range(SHARES))
async def test_every_suggestion_is_accepted_by_its_name_as_by_its_value(game, share):
    await game.start([ship("Red", "Eye", pool=100), unarmed("Blue", "T", 0, 30)], rules="pool")
    await grant(game, "T", "hard_lock")
    accepted = set()
    last = ("ship", "turn", "battle", "fleet buy")  # these may end or change what the others need
    for command, option in sorted(suggesting(COMMANDS)[share::SHARES], key=lambda pair: pair[0].startswith(last)):
        member = game.red if command in PLAYER_COMMANDS else game.referee
        choices = await member.autocomplete(game.public, command, option, "")
        differing = [choice for choice in choices if choice["name"] != choice["value"]]
        others = await required(game, member, command) if differing else {}
        for choice in differing:
            pasted = await game.ask(member, command, **others | {option: choice["name"]})
            if pasted.refused:
                picked = await game.ask(member, command, **others | {option: choice["value"]})
                assert pasted.text == picked.text, (command, option)
            else:
                accepted.add(option)
    assert accepted


async def test_a_pasted_battle_still_gets_suggestions_and_a_pasted_contact_can_be_hidden(game):
    await game.start([ship("Red", "Eye"), unarmed("Blue", "T", 0, 30)])
    label = await grant(game, "T", "solution")
    assert await game.offers(game.red, "contacts", "contact", battle="Test (running)") == [label]
    assert "Blue/T" in await game.ref("referee hide", side="Red", target=f"{label} · firing solution")


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ("signature", {"firing solution": "solution", "solution + true mass": "true_mass"}),
        ("pool", {"soft lock": "soft_lock", "compensated lock": "compensated"}),
    ],
)
async def test_a_result_is_granted_in_the_words_that_show_it(game, rules, shown):
    await game.start([ship("Red", "Eye"), unarmed("Blue", "T", 0, 300)], rules=rules)
    for words, result in shown.items():
        assert f"`{result}`" in await game.ref("referee grant", side="Red", target="T", result=words)
