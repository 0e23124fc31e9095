import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
from PIL import Image

from bot.render.maps import draw, plot
from bot.render.maps.canvas import Canvas
from bot.render.maps.draw import alt_text, draw_map, map_views
from bot.render.maps.fire import draw_fire
from bot.render.maps.geometry import Box, clip_segment, cross
from bot.render.maps.lettering import can_draw, glyph
from bot.render.maps.palette import Ink, Livery, liveries, tone
from bot.render.maps.placement import Request, place_labels
from bot.render.maps.scene import Area, FireKind, FireLine, Marker, Scene, Shape, SightLine
from bot.render.maps.stand_ins import key_to
from bot.render.maps.symbols import Symbol, symbol_stamp
from bot.render.maps.viewport import Viewport

SHAPES = get_args(Shape)
TEAMS = ["Blue", "Red", "NAC", "ESU", "Kra'Vak", "Green", "Phalon", "Sa'Vasku"]
LANTERN = Marker(0, 0, "Lantern", "ship", 0, 3, 10)


def scene_of(*markers, **rest):
    return Scene("Turn 1", TEAMS, list(markers), **rest)


def scattered(count, span, lines=0):
    rng = random.Random(count)
    markers = []
    for number in range(count):
        x, y, shape = rng.uniform(-span, span), rng.uniform(-span, span), rng.choice(SHAPES)
        team = rng.randrange(8) if shape in (*SHAPES[:4], "false_contact") else None
        states = [rng.random() < 0.2 for _ in range(3)]
        trail = [(x - 9, y + 2), (x - 4, y)]
        markers.append(Marker(x, y, f"Ship {number}", shape, team, rng.randint(1, 12), 12, *states, trail))
    pairs = (rng.sample(markers, 2) for _ in range(lines))
    sights = [SightLine((a.x, a.y), (b.x, b.y), rng.randrange(8), rng.random() < 0.5) for a, b in pairs]
    fire = [FireLine(rng.choice(get_args(FireKind)), line.start, line.end, line.team) for line in sights]
    return scene_of(*markers, lines=sights, fire=fire, rings=(0, 0))


def formation(count, gap):
    return scene_of(*(replace(LANTERN, x=n * gap, label=f"Ship {n}") for n in range(count)))


def vast_zones():
    kinds = [{"penalty": 2}, {}, {"side": "Red"}]
    return [
        Area(name="Veil", x=x, y=0, radius=radius, **kind)
        for kind in kinds
        for x, radius in ((0, 1e6), (1e6, 1e6), (-1e6, 0), (3, 0))
    ]


SCENES = {
    "empty": Scene("", []),
    "one ship": scene_of(LANTERN, rings=(0, 0)),
    "tight": formation(6, 1),
    "one spot": formation(40, 0),
    "approach": scene_of(*formation(5, 1).markers, Marker(300, 0, "K7", "bogey")),
    "sixty": scattered(60, 100),
    "referee": scattered(500, 150, lines=3000),
    "far": scattered(20, 10_000),
    "farthest": scattered(21, 1_000_000, lines=10),
    "close-up": replace(scattered(22, 1e6, 10), centre=(0, 0), radius=0.01, zones=vast_zones(), rings=(1e6, 0)),
    "zones alone": scene_of(zones=vast_zones()),
    "long names": Scene("Ω\n" * 900, ["W" * 30], [replace(LANTERN, label="Ж\u0301\x00艦🚀" * 900)]),
}
each_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


@pytest.fixture
def words_on(words_written):
    def words(scene):
        words_written.clear()
        draw_map(scene)
        return list(words_written)

    return words


@each_scene
def test_a_map_is_a_png_of_bounded_size(scene):
    png = draw_map(scene)
    image = Image.open(BytesIO(png))
    image.load()
    assert image.format == "PNG" and image.width == 1200 and image.height <= 2100
    assert len(png) < 300_000


@each_scene
def test_no_text_is_under_12_px_on_a_phone(scene, text_sizes):
    width = Image.open(BytesIO(draw_map(scene))).width
    assert min(text_sizes) * 390 / width >= 12


def test_ships_that_overlap_get_a_closer_view_that_parts_them():
    whole, closer = map_views(SCENES["approach"])
    assert len(whole.markers_inside(SCENES["approach"])) == 6
    places = [closer.pixel(*marker.at) for marker in closer.markers_inside(SCENES["approach"])]
    assert len(places) == 5
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 50


def test_the_frame_holds_the_place_where_last_turns_fire_fell():
    scene = scene_of(LANTERN, Marker(5, 5, "K7", "bogey"), fire=[FireLine("fire", (0, 0), (5, 20))])
    view, _ = map_views(scene)
    assert view.box.holds(view.pixel(5, 20))


def test_there_is_no_closer_view_where_it_would_not_help():
    chosen = replace(SCENES["approach"], centre=(0, 0), radius=400)
    assert [map_views(scene)[1] for scene in (formation(5, 6), SCENES["one spot"], chosen)] == [None] * 3


@pytest.mark.parametrize("seed", range(10))
def test_a_label_is_nearest_to_its_own_marker_or_has_a_leader_that_crosses_no_other(seed):
    rng = random.Random(seed)
    spots = [(rng.uniform(400, 800), rng.uniform(300, 600)) for _ in range(12)]
    requests = [Request(150, 44, [spot], 28) for spot in spots]
    places = place_labels(requests, Box(0, 0, 1200, 900), [Box.around(spot, 28, 28) for spot in spots])
    assert sum(map(bool, places)) >= 10
    for spot, place in zip(spots, places, strict=True):
        if place and not place.leader:
            assert min(spots, key=lambda other: math.dist(other, place.box.nearest(other))) == spot
    assert not any(cross(*pair) for pair in combinations([one.leader for one in places if one and one.leader], 2))


def test_kinds_of_fire_differ_without_colour():
    def stroke(kind):
        canvas = Canvas(300, 100)
        draw_fire(canvas, (20, 50), (250, 50), kind, Ink.WHITE, 20)
        return canvas.image.point(bool).tobytes()

    assert len(set(map(stroke, get_args(FireKind)))) == len(get_args(FireKind))


@each_scene
def test_labels_touch_no_label_or_marker(scene, monkeypatch):
    calls = []

    def record(requests, bounds, obstacles, arrows):
        calls.append((place_labels(requests, bounds, obstacles, arrows), bounds, obstacles))
        return calls[-1][0]

    monkeypatch.setattr(plot, "place_labels", record)
    draw_map(scene)
    places, bounds, obstacles = calls[-1]
    boxes = [place.box for place in places if place]
    assert boxes or not scene.markers
    assert all(bounds.holds(box[:2]) and bounds.holds(box[2:]) for box in boxes)
    assert not any(Box.overlaps(*pair) for pair in combinations(boxes, 2))
    assert not any(box.overlaps(obstacle) for box in boxes for obstacle in obstacles)


@each_scene
def test_alt_text_fits_discord(scene):
    assert 0 < len(alt_text(scene)) <= 1024


def test_alt_text_leads_with_contacts_and_counts_the_rest():
    text = alt_text(scene_of(*formation(40, 1).markers, Marker(30, -4, "K7", "bogey", stale=True)))
    assert "1 contact and 40 objects of Blue. K7: bogey at (30, -4), stale. " in text
    assert "Ship 0: Blue ship at (0, 0), course 3, velocity 10." in text
    assert text.endswith(f"And {40 - text.count('Blue ship')} more.")


def test_threads_draw_the_same_bytes():
    scenes = [SCENES["sixty"], SCENES["approach"]] * 3
    expected = [draw_map(scene) for scene in scenes]
    glyph.cache_clear()
    symbol_stamp.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_map, scenes)) == expected


def test_labels_on_one_spot_get_leaders_until_there_is_no_room():
    spot = (300, 200)
    places = place_labels([Request(120, 40, [spot], 20)] * 30, Box(0, 0, 600, 400), [Box.around(spot, 20, 20)] * 30)
    assert all(place.leader for place in places[:6])
    assert places[-1] is None


def test_a_label_keeps_off_an_arrow():
    arrow = ((300, 150), (500, 150))
    (place,) = place_labels([Request(120, 40, [arrow[0]], 20)], Box(0, 0, 600, 300), [], [arrow])
    assert clip_segment(*arrow, place.box) is None


@pytest.mark.parametrize("name", ["tight", "approach"])
def test_a_small_formation_is_named_ship_by_ship(name, words_on):
    assert {marker.label for marker in SCENES[name].markers} <= set(words_on(SCENES[name]))


def test_a_large_formation_shares_a_label(words_on):
    assert "Ship 0 +39" in words_on(SCENES["one spot"])


def test_fighter_groups_on_one_spot_share_a_label(words_on):
    groups = [Marker(0, 0, f"Indefatigable the Second flight {n} ×6", "fighters", 0) for n in (1, 2, 3)]
    words = words_on(scene_of(LANTERN, *groups))
    assert "3 fighter groups" in words and "Lantern" in words


def test_a_long_name_with_no_room_is_cut_short_before_it_is_left_out(words_on):
    walls = [Marker(x, y, "", "bogey") for x in (-9, 9) for y in range(-22, 23)]
    words = words_on(scene_of(Marker(0, 0, "Indefatigable the Second", "ship", 0), *walls, centre=(0, 0), radius=20))
    assert any(word.startswith("Indef") for word in words)


def test_the_map_says_what_it_leaves_out(words_on):
    words = " ".join(words_on(SCENES["referee"]))
    assert "not labelled" in words
    assert "left out" in words


def test_a_centred_map_points_to_what_is_outside(words_on):
    words = words_on(scene_of(LANTERN, Marker(300, 400, "K7", "bogey"), centre=(0, 0), radius=20))
    assert {"K7", "1 off the map"} <= set(words)
    assert "bogey" not in words


def test_labels_take_no_numbers_from_the_axes(words_on):
    below = [Marker(x, -400, "A long contact", "bogey") for x in (-300, 0, 300)]
    bare, busy = (words_on(scene_of(*markers, centre=(0, 0), radius=20)) for markers in ([], below))
    numbers = [[word for word in words if word.lstrip("−").isdecimal()] for words in (bare, busy)]
    assert numbers[0] == numbers[1] and numbers[0].count("−10") == 2
    assert busy.count("A long contact") == 3


def test_things_that_lie_the_same_way_share_an_arrow_and_its_label(words_on):
    outside = [Marker(x, 400, f"K{x}", "bogey") for x in (1, 5, 9)]
    assert "K1 +2" in words_on(scene_of(LANTERN, *outside, centre=(0, 0), radius=20, zones=[Area("Gate", 0, 99, 5)]))


def test_a_zone_that_only_grazes_the_map_is_named(words_on):
    scene = scene_of(LANTERN, centre=(0, 0), radius=20)
    view, _ = map_views(scene)
    scene.zones = [Area("The Shoals", -view.width / 2 / view.scale - 9, 0, 10)]
    assert "The Shoals" in words_on(scene)


def test_words_that_the_font_lacks_are_numbered_and_have_a_key(words_on):
    markers = [Marker(0, 30, "K7 長征", "identified"), replace(LANTERN, label="雪風 2"), Marker(9, 9, "نجم", "ship", 0)]
    scene = Scene("青 · turn 1", ["青"], markers)
    assert {"[1] · turn 1", "[1]", "[2] 2", "[3]", "K7 [4]"} <= set(words_on(scene))
    assert key_to(scene) == "On the map: [1] 青 · [2] 雪風 · [3] نجم · [4] 長征"
    assert key_to(scene_of(replace(LANTERN, label="Ωρίων Жук"))) == ""


def test_the_legend_holds_only_what_is_shown(words_on):
    zone = Area(name="Shoals", x=20, y=0, radius=9, penalty=2)
    words = set(words_on(scene_of(LANTERN, Marker(30, 9, "K7", "bogey", stale=True), zones=[zone])))
    assert {"Blue", "bogey", "stale", "clutter", "Shoals −2"} <= words
    assert not {"Red", "decoy", "destroyed", "landmark", "track", "may fire"} & words


def test_rings_are_whole_bands_apart(words_on):
    assert {"12", "24", "36", "rings 12 MU apart"} <= set(words_on(SCENES["one ship"]))


def test_a_map_too_large_gives_up_detail_and_says_so(words_on, monkeypatch):
    monkeypatch.setattr(draw, "MOST_BYTES", 70_000)
    assert len(draw_map(SCENES["sixty"])) <= 70_000
    assert "positions only" in words_on(SCENES["sixty"])


def test_course_12_is_up_and_course_3_is_right():
    view = Viewport.showing((-10, -10, 10, 10), 800, 600)
    assert view.pixel(0, 5)[1] < view.pixel(0, 0)[1]
    assert view.pixel(5, 0)[0] > view.pixel(0, 0)[0]


def test_an_arrow_ends_where_the_ship_will_be():
    view = Viewport.showing((-20, -20, 20, 20), 1500, 900)
    canvas, _ = plot.draw_plot(scene_of(LANTERN), view, is_tiny=False)
    arrow = canvas.image.point(lambda index: index == tone(Ink.BLUE, 7)).getbbox()
    assert math.isclose(arrow[2], view.pixel(10, 0)[0], abs_tol=2)


@pytest.mark.parametrize(("x", "is_tinted"), [(-5, False), (5, True)])
def test_the_edge_of_a_vast_zone_is_in_its_place(x, is_tinted):
    view = Viewport.showing((-20, -20, 20, 20), 1500, 900)
    zone = Area(name="Veil", x=1e6, y=0, radius=1e6, penalty=1)
    canvas, _ = plot.draw_plot(scene_of(zones=[zone]), view, is_tiny=False)
    assert (canvas.image.getpixel(view.pixel(x, 5)) == tone(Ink.DUST, 1)) == is_tinted


def test_shapes_states_and_sides_differ_without_colour():
    white = Livery(Ink.WHITE)
    symbols = [Symbol(shape, white) for shape in SHAPES]
    symbols += [Symbol("ship", white, bow, ghost=ghost) for bow in range(1, 13) for ghost in (False, True)]
    symbols += [Symbol("bogey", white, **{state: True}) for state in ("stale", "destroyed", "active")]
    symbols += [Symbol("ship", replace(livery, ink=Ink.WHITE)) for livery in liveries(TEAMS)]
    assert len({symbol_stamp(symbol, 18).tones.tobytes() for symbol in symbols}) == len(symbols)


def test_a_side_named_for_a_colour_gets_it():
    inks = [livery.ink for livery in liveries(["Fred", "The Reds", "GREEN fleet", "Blue"])]
    assert inks == [Ink.YELLOW, Ink.RED, Ink.GREEN, Ink.BLUE]
    assert len({livery.ink for livery in liveries(TEAMS)}) == 8


def test_sides_with_one_initial_are_numbered():
    assert [livery.badge for livery in liveries(["Red One", "Red Two"])] == ["1", "2"]


@pytest.mark.parametrize("char", "éÅłőșệΩάЖїё−…↑")
def test_the_font_has_accents_greek_and_cyrillic(char):
    assert can_draw(char)
