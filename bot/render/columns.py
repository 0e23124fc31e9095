"""Tables, for which Discord has no markup."""

from collections.abc import Iterable, Sequence


def columns(rows: Iterable[Sequence[object]]) -> list[str]:
    """A code block, with the first column to the left and the rest to the right. A phone shows about 32 characters."""
    cells = [[str(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return [
        "```",
        *(" ".join([name.ljust(first), *map(str.rjust, rest, widths)]).rstrip() for name, *rest in cells),
        "```",
    ]
