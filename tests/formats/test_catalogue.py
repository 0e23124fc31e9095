import pytest

from bot.basics import limits
from bot.basics.names import fold
from bot.catalogue import navies
from bot.render.message import OPTION_LENGTH
from bot.rules.shipbuilding.legality import faults
from bot.rules.shipbuilding.navies import suggest_fleet
from bot.rules.shipbuilding.pool_caps import lowerings
from bot.rules.shipbuilding.prices import price

NAVIES = navies()
CLASSES = [one for navy in NAVIES for one in navy.classes]
each_navy = pytest.mark.parametrize("navy", NAVIES, ids=lambda navy: navy.name)


@pytest.mark.parametrize("one", CLASSES, ids=lambda one: one.name)
def test_a_class_is_legal_and_worth_its_price_and_its_role_fits_a_menu(one):
    assert faults(one.design) == [] and lowerings(one.design) == []
    assert one.price == one.design.value == price(one.design)
    assert 0 < len(one.role) <= OPTION_LENGTH


@each_navy
def test_a_navy_shares_out_all_its_points_and_has_a_picket_and_a_jammer(navy):
    assert sum(one.share for one in navy.classes) == 100
    assert any(one.design.sensors == "superior" and one.price < 100 for one in navy.classes)
    assert any(one.design.ecm == "area" for one in navy.classes)


def test_no_two_classes_share_a_name():
    """`/fleet buy` finds a class by its name alone."""
    assert len({fold(one.name) for one in CLASSES}) == len(CLASSES)


@each_navy
def test_a_suggested_fleet_fills_the_limit_mostly_with_warships(navy):
    for points in [*range(100, 1000, 25), *range(1000, 8001, 500)]:
        fleet = suggest_fleet(navy, points)
        assert points - max(30, 0.02 * points) <= sum(one.price for one in fleet) <= points, points
        assert sum(one.price for one in fleet if one.design.apparent_mass) <= points / 4, points


@each_navy
def test_a_large_fleet_keeps_to_the_navys_shares(navy):
    fleet = suggest_fleet(navy, 8000)
    assert fleet == suggest_fleet(navy, 8000) == sorted(fleet, key=lambda one: -one.price)
    for one in navy.classes:
        assert abs(fleet.count(one) * one.price - 80 * one.share) <= 2 * one.price


@each_navy
def test_too_few_points_buy_nothing_and_a_fortune_stays_within_a_sides_limits(navy):
    assert suggest_fleet(navy, 10) == suggest_fleet(navy, 0) == suggest_fleet(navy, -5) == []
    fleet = suggest_fleet(navy, 1_000_000)
    assert 80 <= len(fleet) <= limits.OBJECTS_PER_SIDE / 2
    assert sum(len(one.design.mounts) for one in fleet) <= limits.WEAPONS_PER_SIDE
