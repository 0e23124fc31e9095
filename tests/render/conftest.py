import pytest

from bot.render.maps.canvas import Canvas


@pytest.fixture
def text_sizes(monkeypatch):
    """Of all that is written during the test."""
    sizes, write = [], Canvas.text

    def record(canvas, left, middle, text, size, ink):
        sizes.append(size)
        write(canvas, left, middle, text, size, ink)

    monkeypatch.setattr(Canvas, "text", record)
    return sizes
