import random
import weakref
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from bot.render.maps import replay
from bot.render.maps.gif import Animation
from bot.render.maps.replay import draw_replay
from bot.render.maps.scene import Marker, Scene

EXTENT = (-100, -70, 100, 70)


def turn(number, sides=2, objects=4):
    rng = random.Random(number)
    teams = [f"Side {side}" for side in range(sides)]
    markers = [
        Marker(rng.uniform(-100, 100), rng.uniform(-70, 70), f"Ship {n}", "ship", n % sides, 3, 9)
        for n in range(objects)
    ]
    beliefs = [Scene(f"{team}, turn {number}", teams, markers[side::sides]) for side, team in enumerate(teams)]
    return [Scene(f"The truth, turn {number}", teams, markers), *beliefs]


def opened(gif):
    return Image.open(BytesIO(gif))


@pytest.mark.parametrize("sides", range(1, 9))
def test_a_replay_loops_and_holds_its_last_frame(sides):
    image = opened(draw_replay((turn(number, sides) for number in range(3)), EXTENT))
    assert (image.format, image.info["loop"]) == ("GIF", 0)
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(image)] == [1500, 1500, 5000]


def test_a_later_frame_keeps_nothing_of_an_earlier_one():
    image = opened(draw_replay([turn(1), turn(2), turn(3)], EXTENT))
    image.seek(2)
    assert image.convert("RGB").tobytes() == opened(draw_replay([turn(3)], EXTENT)).convert("RGB").tobytes()


def test_the_same_frames_give_the_same_bytes():
    assert draw_replay([turn(1), turn(2)], EXTENT) == draw_replay(iter([turn(1), turn(2)]), EXTENT)


@pytest.mark.parametrize("extent", [(5, 5, 5, 5), (-1e6, 0, 1e6, 0), (0, -1e6, 0, 1e6)])
def test_any_extent_gives_a_picture_of_bounded_size(extent):
    assert max(opened(draw_replay([turn(1)], extent)).size) <= 2100


@pytest.mark.parametrize("sides", [2, 8])
def test_no_text_is_under_12_px_on_a_phone(sides, text_sizes):
    width = opened(draw_replay([turn(1, sides, objects=40)], EXTENT)).width
    assert min(text_sizes) * 390 / width >= 12


def test_a_close_fight_is_framed_alike_however_far_the_battle_ranged():
    fight = [Scene("Truth", ["A", "B"], [Marker(0, 0, "One", "ship", 0), Marker(9, 9, "Two", "ship", 1)])] * 3
    assert draw_replay([fight], EXTENT) == draw_replay([fight], (-900, -900, 900, 900))


def test_a_crowd_gets_a_closer_view_and_a_fight_in_the_open_does_not(words_written):
    def truth(gap):
        ships = [Marker(n * gap, 0, f"Ship {n}", "ship", 0) for n in range(4)]
        return Scene("Truth", ["A", "B"], [*ships, Marker(0, 120, "Foe", "ship", 1)])

    draw_replay([[truth(20)]], EXTENT)
    assert "Closer view of the box" not in words_written
    draw_replay([[truth(1)]], EXTENT)
    assert "Closer view of the box" in words_written


def test_frames_are_let_go_as_they_are_written(monkeypatch):
    images, alive = [], []
    add_within = Animation.add_within

    def watch(animation, most_bytes, image):
        images.append(weakref.ref(image))
        alive.append(sum(reference() is not None for reference in images))
        return add_within(animation, most_bytes, image)

    monkeypatch.setattr(Animation, "add_within", watch)
    draw_replay(map(turn, range(8)), EXTENT)
    assert len(alive) == 8
    assert max(alive) == 2


def test_the_largest_battle_keeps_to_its_share_of_an_attachment(monkeypatch):
    # The last turns of a full replay, with the head start spent, at a tenth of the drawing.
    share = 6 * replay._BYTES_PER_FRAME
    monkeypatch.setattr(replay, "MOST_FRAMES", 6)
    monkeypatch.setattr(replay, "_MOST_BYTES", share)
    gif = draw_replay((turn(number, sides=8, objects=500) for number in range(6)), EXTENT)
    assert len(gif) <= share
    assert opened(gif).n_frames == 6


def test_every_frame_has_a_share_of_an_attachment():
    assert replay.MOST_FRAMES * replay._BYTES_PER_FRAME <= replay._MOST_BYTES < 8 * 1024 * 1024


def test_no_frames_or_too_many_are_refused(monkeypatch):
    monkeypatch.setattr(replay, "MOST_FRAMES", 2)
    with pytest.raises(ValueError, match="at least one"):
        draw_replay([], EXTENT)
    with pytest.raises(ValueError, match="at most 2"):
        draw_replay(map(turn, range(3)), EXTENT)
