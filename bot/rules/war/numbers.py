"""The numbers of a war, in one place for the engine, the computer and `/rules`."""

POINTS = 1000  # that each side starts with, unless the terms say otherwise
TURNS = 12
SIDES = 4
SIDE_NAMES = "Red", "Blue", "Green", "Gold", "Violet", "Silver"

HOME_INCOME, KEY_INCOME, OTHER_INCOME = 60, 0, 30
CAPTURE_POINTS = 100  # A side with less in a system cannot take it, and keeps its distance in a battle there.
COUNT_WEIGHTS = 1, 2, 3  # what a key system scores at each of the three counts
MOST_FORCES = 8  # that a side can make by splitting
SIGHTING_TURNS = 2  # for which an old sighting stays on the map

# The computer replaces a commander who has kept a battle waiting for the first share of a turn's interval in all, and
# every commander once the second has gone by.
SHARE_FOR_A_COMMANDER, SHARE_FOR_A_BATTLE = 1 / 3, 3 / 4
MISSED_TURNS = 2  # in a row, after which the computer plays a side
