"""`war-rolls.csv`: the rolls behind what each side of a war heard."""

from collections.abc import Iterator, Mapping

from bot.basics.text import cell
from bot.formats.rolls import terms_text
from bot.model.war.truth import War
from bot.rules.sensors.tables import total_of

COLUMNS = "turn", "side", "system", "die", "modifier", "total", "result", "working"
RollRow = tuple[object, ...]


def roll_rows(war: War, names: Mapping[str, str]) -> Iterator[RollRow]:
    """Those of the last close, under the turn that it opened."""
    for roll in war.rolls:
        modifier, working = total_of(roll.working), terms_text(roll.working)
        side = cell(names[roll.side])
        yield war.board.turn, side, cell(roll.system), roll.die, modifier, roll.die + modifier, roll.result, working
