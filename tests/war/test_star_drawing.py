import random
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.basics import limits
from bot.render.maps.canvas import Canvas
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH, can_draw
from bot.render.maps.palette import Ink, tone
from bot.render.maps.stars import animation, draw
from bot.render.maps.stars.animation import MOST_FRAMES, draw_war
from bot.render.maps.stars.budget import Detail
from bot.render.maps.stars.draw import draw_star_map, star_alt_text
from bot.render.maps.stars.framing import frame_of
from bot.render.maps.stars.labels import Name, Stack
from bot.render.maps.stars.legend import star_legend
from bot.render.maps.stars.plot import draw_plot
from bot.render.maps.stars.scene import ForceMark, SightingMark, Star, StarScene
from bot.render.maps.stars.sides import lettered_liveries
from bot.render.maps.stars.stand_ins import star_key_to
from bot.rules.war.numbers import SIDE_NAMES
from tests.support.star_scenes import largest_scene, public_scene, seen_by, war_frames, with_forces

STARS = [Star("Sol", 0, 0, 60, 0, home=True), Star("Vega", 5, 3, 30), Star("Rigel", 9, 0, 30, 1)]
SMALL = StarScene("Turn 1", ["Red", "Blue"], [3, 14], STARS, [("Sol", "Vega"), ("Vega", "Rigel")], viewer=0)
FLEET = ForceMark("Sol", 0, "First Fleet", 5)


def with_vega(**changes):
    return replace(SMALL, stars=[STARS[0], replace(STARS[1], **changes), STARS[2]])


def at_spots(*spots):
    stars = [Star(f"S{number}", x, y, 30, number % 2) for number, (x, y) in enumerate(spots)]
    return replace(SMALL, stars=stars, lanes=[("S0", "S1")], forces=[ForceMark("S0", 0, "Fleet", 1, ["S1"])])


def tangle():
    """Every one of 300 systems, with the longest names, has a lane to every other."""
    rng = random.Random(1)
    stars = [Star(f"{'W' * 20} {n}", rng.random(), rng.random(), n, n % 2, nebula=n % 3 == 0) for n in range(300)]
    lanes = list(combinations((star.name for star in stars), 2))
    return replace(SMALL, stars=stars, lanes=lanes, sightings=[SightingMark(star.name, 120, 1, 2) for star in stars])


def plot_of(scene):
    return draw_plot(scene, frame_of(scene), Detail(), str)


@pytest.fixture
def written(monkeypatch):
    texts, write = [], Canvas.text

    def record(canvas, left, middle, text, size, ink):
        texts.append(text)
        write(canvas, left, middle, text, size, ink)

    monkeypatch.setattr(Canvas, "text", record)
    return texts


AWKWARD = {
    "empty": lambda: StarScene("", [], [], [], []),
    "a row": lambda: at_spots((0, 0), (1, 0), (2, 0)),
    "a column": lambda: at_spots((0, 0), (0, 1), (0, 2)),
    "far and near": lambda: at_spots((0, 0), (1e-9, 0), (1e6, -1e6)),
    "a close look at a speck": lambda: replace(at_spots((0, 0), (5e-324, 0), (1e6, 1e6)), centre="S0"),
    "a close look with no lanes": lambda: replace(SMALL, lanes=[], centre="Vega"),
    "long words": lambda: replace(SMALL, title="W" * 300, teams=["W" * 30, "🚀"], scores=[1800, 0]),
    "largest": largest_scene,
    "tangle": tangle,
}


@pytest.mark.parametrize("name", AWKWARD)
def test_any_scene_is_a_small_png_with_a_short_description(name):
    scene = AWKWARD[name]()
    png = draw_star_map(scene)
    image = Image.open(BytesIO(png))
    assert (image.format, image.width) == ("PNG", WIDTH)
    assert image.height < 2 * WIDTH
    assert len(png) < 300_000
    assert len(star_alt_text(scene)) <= 1024


@pytest.mark.parametrize("sides", range(2, 7))
def test_on_generated_maps_every_label_has_a_place_of_its_own(sides):
    sizes = []
    for seed in range(8):
        truth = with_forces(public_scene(sides, seed), 4, seed)
        for scene in (truth, seen_by(with_forces(truth, 8, seed), seed % sides, seed)):
            labels, frame = plot_of(scene).labels, frame_of(scene)
            marked = {mark.system for mark in (*scene.forces, *scene.sightings)}
            marked |= {star.name for star in scene.stars if star.battle}
            assert {label.system for label, _ in labels if isinstance(label, Stack)} == marked
            assert {label.system for label, _ in labels if isinstance(label, Name)} == frame.spots.keys()
            assert not any(one.overlaps(other) for (_, one), (_, other) in combinations(labels, 2))
            symbols = [Box.around(spot, frame.radius * 0.6, frame.radius * 0.6) for spot in frame.spots.values()]
            assert not any(box.overlaps(symbol) for _, box in labels for symbol in symbols)
            sizes += [label.size for label, _ in labels if isinstance(label, Name)]
    assert sizes.count(SMALLEST_TEXT) > 0.97 * len(sizes)


def test_every_fact_changes_the_map_itself_even_without_colour():
    scenes = [
        SMALL,
        *(with_vega(owner=owner, **kind) for owner in (0, 1) for kind in ({}, {"key": True}, {"home": True})),
        *(with_vega(**change) for change in ({"key": True}, {"nebula": True}, {"income": 45})),
        *(with_vega(battle=battle) for battle in ("fought", "running")),
        *(
            replace(SMALL, forces=[replace(FLEET, **change)])
            for change in ({}, {"ships": 6}, {"team": 1}, {"active": True}, {"route": ["Vega"]})
        ),
        *(
            replace(SMALL, sightings=[SightingMark("Vega", *facts)])
            for facts in ((), (4,), (5,), (4, 0), (4, 1), (4, 1, 1), (4, 1, 2))
        ),
    ]
    strengths = [(index - 1) % 8 + 1 if index else 0 for index in range(256)]
    assert len({plot_of(scene).canvas.image.point(strengths).tobytes() for scene in scenes}) == len(scenes)


def test_a_side_named_after_a_colour_is_drawn_in_it():
    teams = list(reversed(SIDE_NAMES))
    inks = Ink.GREY, Ink.VIOLET, Ink.YELLOW, Ink.GREEN, Ink.BLUE, Ink.RED
    scene = replace(public_scene(6), teams=teams)
    image, frame = plot_of(scene).canvas.image, frame_of(scene)
    for star in scene.stars:
        if star.home:
            _, commonest = max(image.crop(Box.around(frame.spots[star.name], 28, 28)).getcolors())
            assert commonest == tone(inks[star.owner])


@pytest.mark.parametrize(
    ("teams", "badges"),
    [
        (SIDE_NAMES, "R B Gr Go V S"),
        (["Side 1", "Side 2", "Side 3"], "Si Sd Se"),
        (["帝国", "Alpha", "42", "éclair"], "B A C É"),
    ],
)
def test_each_side_has_letters_of_its_own(teams, badges):
    assert [side.badge for side in lettered_liveries(teams)] == badges.split()


def test_the_legend_has_only_what_is_on_the_map():
    def added_by(scene):
        return {entry.text for entry in star_legend([scene], scene.stars)} - {"system pays 30", "home pays 60"}

    assert added_by(SMALL) == set()
    assert added_by(with_vega(nebula=True, battle="running")) == {"nebula", "battle running"}
    assert added_by(replace(SMALL, forces=[replace(FLEET, route=["Vega"])])) == {"own ships", "next move"}
    assert added_by(replace(SMALL, sightings=[SightingMark("Vega", age=1)])) == {"bogey", "turns ago"}


def test_scores_forces_sightings_and_odd_incomes_are_written(written):
    forces = [replace(FLEET, route=["Vega", "Rigel"]), ForceMark("Sol", 0, "Scouts", 2)]
    draw_star_map(replace(with_vega(income=45), forces=forces, sightings=[SightingMark("Rigel", 7, 1, 2)]))
    expected = {"Turn 1", "Red (you)", "14", "▲5+2", "First Fleet", "Sol → Rigel", "B7 −2t"}
    assert expected | {"system pays 45", "+30"} <= set(map(str.strip, written))


def test_long_names_that_differ_at_the_end_stay_apart(written):
    draw_star_map(replace(SMALL, stars=[Star(f"Alpha Centauri Prime {end}", ord(end), 0, 0) for end in "AB"], lanes=[]))
    assert {"Prime A", "Prime B"} <= set(written)


def test_names_that_the_font_lacks_are_numbered_and_have_a_key(written):
    scene = replace(with_vega(name="织女*"), teams=["帝国", "Синие"], lanes=[], forces=[replace(FLEET, name="أسطول")])
    draw_star_map(scene)
    assert all(map(can_draw, "".join(written)))
    assert {"[1] (you)", "Синие", "[2]*", "[3]"} <= set(written)
    assert star_key_to(scene) == "On the map: [1] 帝国 · [2] 织女 · [3] أسطول"
    assert star_key_to(SMALL) == ""


def test_the_key_to_the_largest_map_fits_a_message():
    stars = [replace(star, name=chr(0x4E00 + number) * 24) for number, star in enumerate(largest_scene().stars)]
    assert 900 < len(star_key_to(replace(SMALL, stars=stars, lanes=[]))) < 1010


def test_the_largest_map_drops_detail_and_a_close_look_has_it_all(written):
    scene = largest_scene()
    draw_star_map(scene)
    assert any("left out" in text for text in written)
    for centre in ("Gliese 0", "Gliese 123", "Gliese 299"):
        plot = plot_of(replace(scene, centre=centre))
        named = {label.system for label, _ in plot.labels if isinstance(label, Name)}
        assert plot.is_whole
        assert {name for lane in scene.lanes if centre in lane for name in lane} <= named
        assert len(named) < 40


def test_a_map_that_would_be_too_large_is_drawn_plainer(monkeypatch, written):
    scene = with_forces(public_scene(6), 4)
    monkeypatch.setattr(draw, "MOST_BYTES", len(draw_star_map(scene)) - 1)
    assert not any("left out" in text for text in written)
    assert len(draw_star_map(scene)) <= draw.MOST_BYTES
    assert any("left out" in text for text in written)


def test_the_description_tells_what_the_picture_shows():
    scene = with_vega(key=True, battle="running")
    scene = replace(scene, forces=[replace(FLEET, route=["Vega"])], sightings=[SightingMark("Rigel", 2, 1, 1)])
    assert star_alt_text(scene) == (
        "Star map: Turn 1. It shows 3 systems. Scores: Red 3 and Blue 14. Battle running at Vega. "
        "First Fleet: 5 ships of Red at Sol, bound for Vega. 2 ships of Blue seen at Rigel, 1 turn ago. "
        "Vega: key, no owner. Sol: home, Red. Rigel: Blue."
    )


@pytest.mark.parametrize("sides", [2, 3, 6])
def test_an_animation_has_the_truth_and_each_sides_belief(sides, written):
    gif = Image.open(BytesIO(draw_war(war_frames(sides, 3))))
    assert (gif.format, gif.n_frames, gif.width) == ("GIF", 3, WIDTH)
    assert [text for text in written if "believed" in text] == [f"{side} believed" for side in SIDE_NAMES[:sides]] * 3


def test_a_frame_keeps_nothing_of_the_one_before():
    first, second = war_frames(4, 2)
    both, alone = (Image.open(BytesIO(draw_war(frames))) for frames in ([first, second], [second]))
    both.seek(1)
    assert ImageChops.difference(both.convert("RGB"), alone.convert("RGB")).getbbox() is None


def test_the_longest_war_fits_an_attachment_and_shows_forces_to_the_end(written):
    gif = draw_war(war_frames(6, MOST_FRAMES))
    assert len(gif) < limits.ATTACHMENT_BYTES
    assert Image.open(BytesIO(gif)).n_frames == 62
    assert "own ships" in written[-30:]


def test_the_largest_map_stays_within_each_frames_share(monkeypatch):
    share = 3 * limits.ATTACHMENT_BYTES // MOST_FRAMES
    monkeypatch.setattr(animation, "_MOST_BYTES", share)
    truths = map(largest_scene, range(3))
    gif = draw_war([truth, *(seen_by(truth, team) for team in range(6))] for truth in truths)
    assert len(gif) <= share


@pytest.mark.parametrize("count", [0, MOST_FRAMES + 1])
def test_no_frames_or_too_many_are_an_error(count):
    with pytest.raises(ValueError, match="1 to 62 frames"):
        draw_war([[SMALL] * 3] * count)
