import json
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.basics.errors import Illegal
from bot.model.ship import Ship
from bot.rules.movement import plot
from bot.rules.order_text import read_cinematic, read_vector

DATA = Path(__file__).parents[3] / "shared" / "data"


def ship(**fields):
    return Ship.from_fields(side="Red", name="a", mass=50, **fields)


def cases(movement):
    path = DATA / f"moves-{movement}.json"
    if not path.exists():
        pytest.skip("the outside test data is absent")
    return json.loads(path.read_text())["cases"]


def written(turn, change):
    return (f"{'S' if turn > 0 else 'P'}{abs(turn)}" if turn else "") + (f"{change:+d}" if change else "")


def test_cinematic_moves_agree_with_another_program():
    for case in cases("cinematic"):
        start = ship(course=case["course"], velocity=case["velocity"], thrust=case["thrust"])
        move = plot(start, written(case["turn"], case["accel"]), "cinematic")
        expected = [case[key] for key in ("x", "y", "end_course", "end_velocity")]
        assert list(astuple(move.end)[:4]) == pytest.approx(expected, abs=1e-5), case


def test_vector_moves_agree_with_another_program():
    for case in cases("vector"):
        start = ship(course=case["course_clock"], **{key: case[key] for key in ("facing", "velocity", "thrust")})
        move = plot(start, case["orders"], "vector").end
        expected = [case[key] for key in ("x", "y", "end_velocity", "end_facing")]
        assert [move.x, move.y, move.velocity, move.facing] == pytest.approx(expected, abs=1e-5), case
        if move.velocity:
            assert abs((move.course * 30 - case["end_course_deg_cw_from_12"] + 180) % 360 - 180) < 1e-4, case


@pytest.mark.parametrize(
    ("course", "velocity", "order", "expected"),
    [
        (3, 10, "P3", (4.330, 7.5, 12, 10)),
        (7, 6, "S1+5", (-7.696, -7.330, 8, 11)),
        (12, 8, "P2+4", (-8.196, 8.196, 10, 12)),
        (3, 7, "hold", (7, 0, 3, 7)),
    ],
)
def test_cinematic_examples(course, velocity, order, expected):
    move = plot(ship(course=course, velocity=velocity, thrust=6), order, "cinematic")
    assert astuple(move.end)[:4] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("order", "expected"),
    [("TP3,MD6", (-6, 10, 12, 9)), ("TP2,MD6", (-5.196, 13, 14, 10)), ("MD6,TP2", (0, 16, 16, 10))],
)
def test_vector_examples(order, expected):
    move = plot(ship(velocity=10, thrust=6), order, "vector").end
    assert (move.x, move.y, move.velocity, move.facing) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("movement", "fields", "legal", "illegal", "reason"),
    [
        ("cinematic", {}, "P2+2", "P2+3", "needs_thrust"),
        ("cinematic", {"thrust": 5}, "S2", "S3", "turn_too_sharp"),
        ("cinematic", {"thrust": 1}, "S1", "S1+1", "needs_thrust"),
        ("cinematic", {"thrust": 0}, "hold", "S1", "needs_thrust"),
        ("cinematic", {"advanced_drive": True}, "P4", "P5", "needs_thrust"),
        ("cinematic", {"thrust_left": 2}, "P1+1", "P2", "turn_too_sharp"),
        ("cinematic", {"velocity": 2}, "-2", "-3", "negative_velocity"),
        ("cinematic", {"velocity": 8}, "8P2+2: 10", "7P2+2: 10", "wrong_start_velocity"),
        ("cinematic", {"velocity": 8}, "8: 8", "8P2+2: 11", "wrong_end_velocity"),
        ("cinematic", {}, "P1", "P1 S1", "unreadable_move"),
        ("cinematic", {}, "+4", "MD4", "unreadable_move"),
        ("vector", {}, "MD4,TP6,PS1", "MD5", "burn_too_long"),
        ("vector", {}, "MD2,TS1,MD2", "MD3,TS1,MD2", "burn_too_long"),
        ("vector", {"thrust": 5}, "PR2", "TP1,PR2", "needs_thrusters"),
        ("vector", {"thrust": 8}, "TP1,PP1", "TP1,TS1", "one_rotation_one_push"),
        ("vector", {"thrust": 8}, "PP4", "PP1,PR1", "one_rotation_one_push"),
        ("vector", {"thrust": 1}, "MD1", "TP1", "needs_thrusters"),
        ("vector", {}, "tp2 md4", "P2+2", "unreadable_move"),
    ],
)
def test_the_edge_of_what_is_legal(movement, fields, legal, illegal, reason):
    assert plot(ship(**fields), legal, movement).end.velocity >= 0
    with pytest.raises(Illegal, match=f"^{reason}$"):
        plot(ship(**fields), illegal, movement)


SPELLINGS = ["{s}{n}{c}", "{s}{n} {c}", "{c},{s}{n}", "{n}{s}{c}", "{v}{s}{n}{c}: {w}", " {v} {s} {n}, {c} = {w}."]


@given(
    st.sampled_from(SPELLINGS),
    st.sampled_from(["P", "p", "port", "S", "s", "Starboard", "stbd"]),
    st.integers(1, 6),
    st.integers(-9, 9),
    st.sampled_from("-−–"),
)
def test_every_spelling_gives_the_same_order(spelling, side, points, change, minus):
    typed = spelling.format(s=side, n=points, c=f"{change:+d}".replace("-", minus), v=10, w=10 + change)
    assert read_cinematic(typed)[:2] == (-points if side[0] in "Pp" else points, change)


@given(
    st.lists(st.tuples(st.sampled_from(["MD", "TP", "TS", "PP", "PS", "PR"]), st.integers(1, 12)), max_size=5),
    st.sampled_from([",", ", ", " ", "", ";"]),
)
def test_vector_steps_keep_their_sequence(steps, gap):
    assert read_vector(gap.join(f"{code.lower()}{amount}" for code, amount in steps)) == steps


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
@given(st.text(max_size=120) | st.text("PSMDTR0123456789+-:, ²٣", max_size=8))
def test_an_order_is_refused_or_means_what_its_standard_spelling_does(movement, typed):
    start = ship(velocity=8, thrust=8)
    with suppress(Illegal):
        move = plot(start, typed, movement)
        try:
            assert plot(start, move.order, movement) == move
        except Illegal:
            pytest.fail(f"{move.order} was refused")
