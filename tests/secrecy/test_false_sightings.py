"""A war's false contacts come at a rate that depends on nothing hidden, and look like real ones."""

from collections import Counter
from copy import deepcopy

import pytest

from bot.engine.campaign.war.seats import theatre_of
from bot.engine.war import sensors
from bot.render.player.war import panels
from bot.rules.dice import fixed_seed
from bot.rules.war.sensors import FALSE_CONTACT_ODDS, FALSE_SHIPS
from tests.support.war import Sandtable, warship

# Red listens from Vega to Rigel and Mira. It owns Sol, where it would count any enemy.
EAR = warship("Red", "Ear", "Vega", sensors="enhanced")
UNHEARD = {"mass": 10, "stealth": 2, "points": 50}
SEEDS = [fixed_seed(number) for number in range(240)]
HIDDEN = {
    "a large fleet, out of hearing": [warship("Blue", f"Foe {n}", "Deneb", mass=200) for n in range(9)],
    "ships in hearing, and too quiet to be heard": [
        warship("Blue", name, name, **UNHEARD) for name in ("Rigel", "Mira")
    ],
    "an enemy that hears Red": [warship("Blue", "Owl", "Rigel", sensors="superior", **UNHEARD)],
}


def listen(table, seed):
    """Returns Red's sightings from one roll of the sensors with these dice."""
    table.war.seed, table.war.staffs["Red"].sightings = seed, {}
    sensors.listen(theatre_of(table.world))
    return table.war.staffs["Red"].sightings


def sightings_beside(enemies):
    table = Sandtable([EAR, *enemies])
    return [listen(table, seed) for seed in SEEDS]


def test_the_same_false_contacts_come_whatever_is_hidden():
    alone = sightings_beside([])
    # Only some of those that are rolled for are heard.
    assert 0.25 < sum(map(len, alone)) / (2 * len(SEEDS) / FALSE_CONTACT_ODDS) < 1.25
    for hidden, enemies in HIDDEN.items():
        assert sightings_beside(enemies) == alone, hidden


@pytest.mark.parametrize("hidden", HIDDEN)
def test_that_catches_a_rate_that_depends_on(hidden, monkeypatch):
    listen_to_all = sensors.listen

    def leaky(theatre):
        is_near = any(force.system != "Altair" for force in theatre.picture("Blue").forces)
        with monkeypatch.context() as planted:
            planted.setattr("bot.rules.war.sensors.FALSE_CONTACT_ODDS", FALSE_CONTACT_ODDS + is_near)
            listen_to_all(theatre)

    monkeypatch.setattr(sensors, "listen", leaky)
    assert sightings_beside(HIDDEN[hidden]) != sightings_beside([])


def shown(table):
    picture = table.picture("Red")
    return [repr(panel(picture)) for panel in (panels.report_again, panels.contacts, panels.advice)]


def as_it_ages(table, seed):
    """All that Red is shown of a sighting, until it has left the map. Red goes home, where it hears no more of it."""
    table = deepcopy(table)
    listen(table, seed)
    table.war.seed, pages = SEEDS[0], [shown(table)]
    table.move("Red", "Alpha", "Sol")
    for _ in range(3):
        table.close()
        pages.append(shown(table))
    return pages


def seed_for(table, ships):
    """With which Red's only sighting is at Rigel, and has this count."""
    wanted = {"Rigel": ships}
    dice = map(fixed_seed, range(5000))
    return next(seed for seed in dice if {name: one.ships for name, one in listen(table, seed).items()} == wanted)


@pytest.mark.parametrize("ships", [None, 1, FALSE_SHIPS], ids=["a bogey", "one ship", "the most ships"])
def test_a_false_contact_is_shown_exactly_as_a_real_one_for_as_long_as_it_lasts(ships):
    count, ear = ships or 1, EAR | {"sensors": "superior"}
    foes = [warship("Blue", f"Foe {n}", "Rigel", mass=150 // count, points=10) for n in range(count)]
    real, false = Sandtable([ear, *foes]), Sandtable([ear])
    heard, imagined = seed_for(real, ships), seed_for(false, ships)
    assert not real.war.fooled and false.war.fooled["Red"] == ["Rigel"]
    pages = as_it_ages(false, imagined)
    assert pages == as_it_ages(real, heard)
    assert "📡 **Rigel**" in pages[-2][1] and "📡 **Rigel**" not in pages[-1][1]


def test_a_false_contact_may_be_a_bogey_or_any_small_count_and_is_never_more():
    table = Sandtable([EAR | {"sensors": "superior"}])
    found = [one for number in range(900) for one in listen(table, fixed_seed(number)).values()]
    assert Counter(one.ships for one in found).keys() == {None, *range(1, FALSE_SHIPS + 1)}
    assert not any(one.sides or one.sizes or one.classes for one in found)
