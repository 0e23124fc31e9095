import pytest

from bot.render.maps.canvas import Canvas


def _record(monkeypatch, choose):
    recorded, write = [], Canvas.text

    def record(canvas, left, middle, text, size, ink):
        recorded.append(choose(text, size))
        write(canvas, left, middle, text, size, ink)

    monkeypatch.setattr(Canvas, "text", record)
    return recorded


@pytest.fixture
def text_sizes(monkeypatch):
    """Of all that is written during the test."""
    return _record(monkeypatch, lambda text, size: size)


@pytest.fixture
def words_written(monkeypatch):
    return _record(monkeypatch, lambda text, size: text)
