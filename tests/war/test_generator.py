import cmath
import math
from collections import Counter
from itertools import combinations

import pytest

from bot.render.maps.geometry import cross
from bot.rules.space import distance_to_segment
from bot.rules.war.generator import generate
from bot.rules.war.numbers import HOME_INCOME, KEY_INCOME, OTHER_INCOME, SIDE_NAMES
from bot.rules.war.star_names import STAR_NAMES

SEEDS = 100


@pytest.fixture(scope="module", params=range(2, 7))
def maps(request):
    return [generate(SIDE_NAMES[: request.param], f"seed {number}") for number in range(SEEDS)]


def spot(system):
    return system.x, system.y


def homes_of(file):
    return [system for system in file.systems.values() if system.home]


def lanes_of(file):
    return [(one, file.systems[name]) for one in file.systems.values() for name in one.lanes if one.name < name]


def distances(file, start, through_homes=False):
    found, edge = {}, {start.name}
    for steps in range(len(file.systems)):
        found |= dict.fromkeys(edge, steps)
        leading_on = [name for name in edge if through_homes or not steps or not file.systems[name].home]
        edge = {far for name in leading_on for far in file.systems[name].lanes} - found.keys()
    return found


def shape_of(file):
    """The same for two maps that differ only in names and positions, so it never counts too many."""
    marks = {name: (bool(system.home), system.key) for name, system in file.systems.items()}
    for _ in range(4):
        marks = {name: hash((marks[name], *sorted(marks[far] for far in file.systems[name].lanes))) for name in marks}
    return tuple(sorted(marks.values()))


def test_every_seat_is_alike(maps):
    for file in maps:
        turn = cmath.rect(1, -math.tau / len(file.sides))
        spots = {name: complex(*spot(system)) for name, system in file.systems.items()}
        turned = {name: min(spots, key=lambda other: abs(spots[other] - spots[name] * turn)) for name in spots}
        for name, system in file.systems.items():
            twin = file.systems[turned[name]]
            assert abs(spots[twin.name] - spots[name] * turn) < 0.02
            assert (twin.income, twin.key, twin.nebula) == (system.income, system.key, system.nebula)
            assert bool(twin.home) == bool(system.home)
            assert twin.lanes == sorted(turned[far] for far in system.lanes)


def test_each_side_has_a_home_a_key_a_nebula_and_about_five_systems(maps):
    for file in maps:
        sides, systems = len(file.sides), file.systems.values()
        assert file.sides == list(SIDE_NAMES[:sides])
        assert file.owners == {home.name: home.home for home in homes_of(file)}
        assert len(systems) in (5 * sides + 1, 6 * sides + 1)
        assert Counter((bool(one.home), one.key, one.income) for one in systems) == {
            (True, False, HOME_INCOME): sides,
            (False, True, KEY_INCOME): sides + 1,
            (False, False, OTHER_INCOME): len(systems) - 2 * sides - 1,
        }
        assert sum(one.nebula for one in systems) == sides
        assert [one.key for one in systems if spot(one) == (0, 0)] == [True]


def test_lanes_run_both_ways_never_cross_and_leave_no_dead_end(maps):
    for file in maps:
        for system in file.systems.values():
            assert len(system.lanes) >= 2
            assert all(system.name in file.systems[far].lanes for far in system.lanes)
        lines = [(spot(one), spot(other)) for one, other in lanes_of(file)]
        assert not any(cross(*pair) for pair in combinations(lines, 2))


def test_homes_are_four_lanes_apart_and_bar_no_way(maps):
    for file in maps:
        for home in homes_of(file):
            assert distances(file, home).keys() == file.systems.keys()
            steps = distances(file, home, through_homes=True)
            assert min(steps[other.name] for other in homes_of(file) if other is not home) >= 4
            assert not any(file.systems[far].key for far in home.lanes)
        assert distances(file, next(one for one in file.systems.values() if one.key)).keys() == file.systems.keys()


def test_a_key_lies_between_each_pair_of_neighbours_and_nearer_one(maps):
    for file in maps:
        homes = homes_of(file)
        keys = [one for one in file.systems.values() if one.key and spot(one) != (0, 0)]
        for side, pair in enumerate(zip(homes, [*homes[1:], homes[0]], strict=True)):
            (key,) = (one for one in keys if math.atan2(one.x, one.y) % math.tau * len(homes) // math.tau == side)
            steps = distances(file, key)
            near, far = sorted(steps[home.name] for home in pair)
            assert near < far
            assert [near, far] == sorted(steps[home.name] for home in homes)[:2]


def test_there_is_room_for_a_phone(maps):
    for file in maps:
        systems = list(file.systems.values())
        width = 2 * max(math.hypot(*spot(one)) for one in systems)
        assert min(math.dist(spot(one), spot(other)) for one, other in combinations(systems, 2)) > width / 7.5
        for one, other in lanes_of(file):
            thirds = [third for third in systems if third is not one and third is not other]
            assert min(distance_to_segment(*spot(third), spot(one), spot(other)) for third in thirds) > width / 11


def test_different_seeds_give_different_graphs(maps):
    counts = Counter(map(shape_of, maps))
    assert len(counts) >= 25
    assert max(counts.values()) <= SEEDS / 5


def test_names_are_short_and_start_differently():
    assert len({name[:3].casefold() for name in STAR_NAMES}) == len(STAR_NAMES)
    assert max(map(len, STAR_NAMES)) <= 6


def test_a_seed_gives_one_map_with_rounded_coordinates(maps):
    assert generate(maps[0].sides, "seed 0") == maps[0] != maps[1]
    assert all(round(part, 2) == part for file in maps for one in file.systems.values() for part in spot(one))


@pytest.mark.parametrize("sides", [1, 7])
def test_other_numbers_of_sides_are_an_error(sides):
    with pytest.raises(ValueError, match="2 to 6 sides"):
        generate([f"Side {number}" for number in range(sides)], "seed")
