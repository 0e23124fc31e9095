"""Contact labels, which say nothing of the object behind them."""

import math

from bot.rules.dice import Dice

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O read as digits


def label(dice: Dice, side: str, index: int) -> str:
    """A side's label number `index`. All the short ones are dealt, shuffled, before any longer one."""
    lowest = 1
    while index >= (size := len(_LETTERS) * 9 * lowest):
        index -= size
        lowest *= 10
    stride = dice.below(size, "label stride", side, lowest)
    while math.gcd(stride, size) != 1:
        stride += 1
    number, letter = divmod((index * stride + dice.below(size, "label start", side, lowest)) % size, len(_LETTERS))
    return f"{_LETTERS[letter]}{lowest + number}"
