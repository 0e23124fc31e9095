"""The work of a reveal is bounded, and holds up no other command."""

import threading
from collections import Counter

import pytest

from bot.formats.reveal import Past
from bot.render.maps import plot
from bot.render.maps.gif import Animation
from bot.render.referee import reveal
from bot.service.recording import Recording
from tests.support.game import ship


@pytest.fixture
def calls_of(monkeypatch):
    """Starts a list of the arguments of each call to a function, which goes on working."""

    def watch(owner, name, note=lambda *arguments: arguments):
        calls, real = [], getattr(owner, name)

        def watched(*arguments):
            calls.append(note(*arguments))
            return real(*arguments)

        monkeypatch.setattr(owner, name, watched)
        return calls

    return watch


async def fight_and_end(game, each, turns):
    """The ships are too far apart to share a bogey, and so large that all are seen."""
    sides = ("Red", 0), ("Blue", 1)
    ships = [
        ship(side, f"{side} {n}", 7 * (n % 8), 7 * (n // 8) + 60 * row, mass=1000)
        for side, row in sides
        for n in range(each)
    ]
    await game.start(ships)
    for _ in range(turns - 1):
        await game.ref("turn next")
    await game.confirm("battle end")


async def test_even_the_smallest_reveal_is_kept_out_of_the_event_loop(game, calls_of):
    await fight_and_end(game, each=1, turns=1)
    threads = calls_of(Past, "states", lambda *_: threading.current_thread())
    await game.confirm("battle reveal")
    assert threads and threading.current_thread() not in threads


async def test_a_long_battle_has_no_more_frames_and_reads_few_turns_more_than_twice(game, calls_of, monkeypatch):
    """Each turn is read for the account and for its hash, and once more if it has a frame."""
    monkeypatch.setattr(reveal, "MOST_FRAMES", 4)
    await fight_and_end(game, each=1, turns=12)
    frames, read = calls_of(Animation, "add_within"), calls_of(Recording, "earlier", lambda _, _battle, turn: turn)
    await game.confirm("battle reveal")
    times = Counter(filter(None, read))
    assert len(frames) == 4
    assert set(times) == set(range(1, 12)) and sum(times.values()) <= 2 * 11 + len(frames)


async def test_sixty_ships_a_side_take_one_drawing_of_a_turn_and_few_searches_for_a_label(game, calls_of):
    await fight_and_end(game, each=60, turns=2)
    frames = calls_of(Animation, "add_within")
    labels = calls_of(plot, "place_labels", lambda requests, *_: len(requests))
    await game.confirm("battle reveal")
    assert len(frames) == 2
    # The truth names some of its 120 ships, and the sides' small panels name none of their 60 contacts.
    assert 0 < sum(labels) <= 120 * len(frames)
