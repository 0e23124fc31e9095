"""A map stays readable where ships and fighters crowd together."""

from io import BytesIO

from PIL import Image

from bot.render.maps.draw import draw_map
from bot.render.maps.plot import draw_plot
from bot.render.maps.scene import Marker, Scene
from bot.render.maps.viewport import Viewport


def middle_of(*markers):
    view = Viewport.showing((-10, -10, 10, 10), 800, 800)
    canvas, _ = draw_plot(Scene("Melee", ["Blue"], list(markers)), view, is_tiny=False)
    x, y = map(round, view.pixel(0, 0))
    return Image.open(BytesIO(canvas.png())).convert("RGB").crop((x - 12, y - 12, x + 12, y + 12)).tobytes()


def test_a_contact_does_not_cover_an_own_ship():
    own, contact = Marker(0, 0, "Huron", "ship", 0, bow=12), Marker(0, 0, "K7", "identified")
    assert middle_of(own, contact) == middle_of(own) != middle_of(contact)


def test_a_contact_does_not_cover_own_fighters():
    own, contact = Marker(0, 0, "Huron flight 1", "fighters", 0), Marker(0, 0, "K7", "identified")
    assert middle_of(own, contact) == middle_of(own) != middle_of(contact)


def test_fighters_are_named_in_full_or_counted(words_written):
    groups = [Marker(0, 0, f"Bastion flight {n} ×6", "fighters", 0) for n in range(1, 15)]
    draw_map(Scene("Melee", ["Blue"], [*groups, Marker(20, 9, "Bastion flight 15 ×4", "fighters", 0)]))
    assert {"14 fighter groups", "Bastion 15 ×4"} <= set(words_written)
