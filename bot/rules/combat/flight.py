"""The distances that missiles and fighters fly, in MU."""

BLAST = 6  # around its point: a salvo takes the nearest enemy ship, and a bolt hits everything
SPEED = 24
LAUNCH_SPEED = 12
SEARCH_RANGE = 18  # a group finds its target this far from where it looked
ATTACK_RANGE = 6
ESCORT_RANGE = 6  # of a ship that lends its point defence
GROUP_MASS = 6
