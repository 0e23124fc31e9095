"""What the maps of a fight show, read from the scenes that commands hand to the painter."""

import math

import pytest

from bot.render.maps import draw
from tests.support.game import ship

EYES = {"sensors": "superior", "active": True, "hull": 40, "fire_controls": 2}
GUNS = ["6x beam-2 FP/F/FS", "beam-1", "fighters"]
DUEL = [ship("Red", "Huron", weapons=GUNS, **EYES), ship("Blue", "Marten", 2, 10, course=6, weapons=GUNS, **EYES)]
ROLLED = {"combat": "rolled"}


@pytest.fixture
def scene_of(game, monkeypatch):
    drawn = []
    monkeypatch.setattr("bot.delivery.packing.draw_map", lambda scene: drawn.append(scene) or b"map")

    async def look(member, command="map", **options):
        await game.do(member, command, **options)
        return drawn[-1]

    return look


def fire(scene, kind):
    return [(line.start, line.end) for line in scene.fire if line.kind == kind]


def marker(scene, label):
    return next(one for one in scene.markers if one.label.startswith(label))


async def accept_plan(game, member):
    await game.press(member, (await game.do(member, "fire")).messages[0], "Accept plan")


async def test_the_frame_is_on_the_fight_and_not_on_stragglers_or_zones(game, scene_of):
    zones = [{"name": "Home", "x": 0, "y": -40, "radius": 45, "side": "Red"}]
    await game.start([*DUEL, ship("Red", "Tender", 0, -80)], zones=zones)
    await game.ref("turn next")
    for scene in (await scene_of(game.red), await scene_of(game.referee, "referee view")):
        view, _ = draw.map_views(scene)
        assert view.width / view.scale < 40
        assert {(one.x, one.y) for one in view.markers_inside(scene)} == {(0, 0), (2, 10)}
        assert not scene.zones
    assert [zone.name for zone in (await scene_of(game.red, centre="Home")).zones] == ["Home"]


async def test_a_stale_contact_does_not_set_the_frame(game, scene_of):
    await game.start([*DUEL, ship("Blue", "Stoat", 30, -10, **EYES)])
    assert len(draw.map_views(scene := await scene_of(game.red))[0].markers_inside(scene)) == 3
    await game.ref("referee hide", side="Red", target="Stoat", turns=3)
    await game.ref("turn next")
    scene = await scene_of(game.red)
    [stale] = [one for one in scene.markers if one.stale]
    assert stale not in draw.map_views(scene)[0].markers_inside(scene)


async def test_a_pool_turn_opens_framed_on_the_locks_of_the_last(game, scene_of):
    await game.start(DUEL, rules="pool", zones=[{"name": "Gate", "x": 0, "y": -80, "radius": 5}])
    await game.do(game.red, "scan")
    await game.ref("turn next")
    scene = await scene_of(game.red)
    view, _ = draw.map_views(scene)
    assert [one.stale for one in view.markers_inside(scene)] == [True, False]
    assert view.width / view.scale < 40


async def test_fire_is_drawn_as_possible_then_ordered_then_past(game, scene_of):
    await game.start(DUEL, settings=ROLLED)
    shot = [((0, 0), (2, 10))]
    assert fire(await scene_of(game.red), "possible") == shot
    await accept_plan(game, game.red)
    scene = await scene_of(game.red)
    assert (fire(scene, "possible"), fire(scene, "ordered")) == ([], shot)
    assert fire(await scene_of(game.referee, "referee view"), "ordered") == shot
    assert not fire(await scene_of(game.blue), "ordered")
    await game.ref("turn next")
    assert fire(await scene_of(game.red), "fire") == shot

    scene = await scene_of(game.blue)
    assert fire(scene, "incoming") == [((2, 10), (2, 4))] and not fire(scene, "fire")
    assert 0 < marker(scene, "Marten").hull < 1
    truth = await scene_of(game.referee, "referee view")
    assert [(line.kind, truth.teams[line.team]) for line in truth.fire] == [("fire", "Red")]
    await accept_plan(game, game.red)
    assert [line.kind for line in (await scene_of(game.red)).fire] == ["ordered"]


async def test_an_attack_is_marked_on_the_ship_that_took_it_and_not_on_the_one_that_follows(game, scene_of):
    astern = ship("Blue", "Stoat", 2, 14, course=6, velocity=4, hull=40)
    await game.start([DUEL[0], DUEL[1] | {"velocity": 4}, astern], settings=ROLLED)
    await accept_plan(game, game.red)
    await game.ref("turn next")
    scene = await scene_of(game.blue)
    assert (marker(scene, "Marten").at, marker(scene, "Stoat").at) == ((2, 6), (2, 10))
    assert fire(scene, "incoming") == [((2, 6), (2, 0))]


async def test_a_kill_leaves_a_wreck_for_one_turn(game, scene_of):
    await game.start([DUEL[0], DUEL[1] | {"hull": 4}, ship("Blue", "Stoat", 0, 400, hull=9)], settings=ROLLED)
    await accept_plan(game, game.red)
    await game.ref("turn next")
    for wrecks in ([(2, 10)], []):
        for member in (game.red, game.blue):
            assert [one.at for one in (await scene_of(member)).markers if one.destroyed] == wrecks
        await game.ref("turn next")
    assert marker(await scene_of(game.blue, centre="Marten"), "Marten").destroyed


async def test_a_known_decoy_is_drawn_as_one_and_does_not_widen_the_frame(game, scene_of):
    await game.start([*DUEL, ship("Blue", "Lure", 0, -30, kind="decoy", mass=1)])
    await game.ref("referee grant", side="Red", target="Lure", result="everything")
    await game.ref("turn next")
    scene = await scene_of(game.red)
    [decoy] = [one for one in scene.markers if one.shape == "decoy"]
    assert decoy not in draw.map_views(scene)[0].markers_inside(scene)


async def test_the_map_after_the_last_turn_does_not_name_another(game, scene_of):
    await game.start(DUEL, settings=ROLLED | {"last_turn": 1})
    await game.ref("turn next")
    assert "· after turn 1 ·" in (await scene_of(game.red)).title


async def test_an_ended_battle_shows_no_fire_that_was_never_made(game, scene_of):
    await game.start(DUEL, settings=ROLLED)
    await accept_plan(game, game.red)
    await game.confirm("battle end")
    assert not (await scene_of(game.red)).fire


async def test_a_name_that_the_font_lacks_has_its_key_in_the_message(game, scene_of):
    await game.start([DUEL[0] | {"name": "雪風"}, DUEL[1]])
    assert "On the map: [1] 雪風" in await game.do(game.red, "map")


async def test_the_arcs_view_shows_a_contact_that_is_astern(game, scene_of):
    await game.start([DUEL[0] | {"course": 6}, DUEL[1] | {"y": 22}], settings=ROLLED)
    scene = await scene_of(game.red, ship="Huron")
    assert len(draw.map_views(scene)[0].markers_inside(scene)) == 2


async def test_an_ordered_move_shows_where_the_ship_will_face(game, scene_of):
    await game.start([DUEL[0] | {"velocity": 8}, DUEL[1]], settings=ROLLED)
    await game.do(game.red, "move", ship="Huron", order="S2")
    huron = marker(await scene_of(game.red), "Huron")
    assert (huron.bow, huron.bow_ahead) == (12, 2)
    assert huron.ahead == pytest.approx((2 + math.sqrt(12), 2 + math.sqrt(12)))


async def test_a_fighter_group_shows_its_craft_and_where_its_mission_takes_it(game, scene_of):
    await game.start(DUEL, settings=ROLLED)
    await game.do(game.red, "fighters", group="Huron", mission="go", target="-100,0")
    await game.ref("turn next")
    group = marker(await scene_of(game.red), "Huron flight 1 ×6")
    assert (group.at, group.ahead) == ((-12, 0), (-36, 0))


async def test_one_ships_arcs_show_how_far_it_reaches_in_each(game, scene_of):
    friend = ship("Red", "Tender", 1, 1, hull=9)
    await game.start([DUEL[0] | {"course": 3}, DUEL[1] | {"x": 10, "y": 2}, friend], settings=ROLLED)
    scene = await scene_of(game.red, ship="Huron")
    assert [one.label for one in scene.markers if one.team is not None] == ["Huron"]
    arcs = scene.arcs
    assert arcs.reaches == {"F": [12, 24], "FS": [12, 24], "AS": [12], "A": [], "AP": [12], "FP": [12, 24]}
    assert arcs.rim("F", 24)[6] == (24, 0) and arcs.rim("FS", 24)[-1] == (0, -24)
    said, [label] = await game.do(game.red, "map", ship="Huron"), await game.labels(game.red)
    assert f"can fire at **{label}**" in said and "6× beam-2 FP/F/FS: 24 MU" in said
    assert "no ship called" in await game.refuse(game.red, "map", ship="Marten")


async def test_an_objective_is_drawn_at_the_distance_that_meets_it(game, scene_of):
    await game.start(DUEL, zones=[{"name": "The Belt", "x": 40, "y": 9, "radius": 5}])
    await game.ref("battle objective", side="Red", goal="reach", zone="The Belt", within=15)
    scene = await scene_of(game.blue, centre="Belt")
    assert scene.centre == (40, 9)
    assert [(zone.name, zone.radius) for zone in scene.zones] == [("Red's goal", 15), ("The Belt", 5)]


@pytest.mark.parametrize(("result", "shape"), [("solution", "identified"), ("bogey", "named"), ("count", "named")])
async def test_a_named_contact_keeps_its_star(game, scene_of, result, shape):
    await game.start([ship("Red", "Huron"), ship("Blue", "Marten", 0, 400)])
    for granted in ("everything", result):
        await game.ref("referee grant", side="Red", target="Marten", result=granted)
        await game.ref("turn next")
    [contact] = [one for one in (await scene_of(game.red)).markers if one.team is None]
    assert "Marten" in contact.label and contact.shape == shape
