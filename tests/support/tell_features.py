"""What a side's reports show of one bogey, up to the look that solves or unmasks it."""

import math

UNKNOWN = -1


def nearest(origin, things):
    return min(things, key=lambda thing: math.hypot(thing.x - origin.x, thing.y - origin.y))


def degrees_between(heading, origin, target):
    """How far to starboard of a heading the target lies, from -180 to 180."""
    return (math.degrees(math.atan2(target.x - origin.x, target.y - origin.y)) - heading + 180) % 360 - 180


class Track:
    def __init__(self, is_false, shown, contact):
        self.is_false, self.shown, self.first = is_false, shown, contact
        self.sightings, self.last_turn, self.settled = {}, shown.turn, False

    def follow(self, turn, contact):
        if contact.solved:
            self.settle(turn)
        elif not self.settled:
            self.last_turn = turn
            if contact.fresh:
                self.sightings[turn] = contact

    def settle(self, turn):
        """A solution and an unmasking count alike, as by then the side has no need to guess."""
        if not self.settled:
            self.last_turn, self.settled = turn, True

    def features(self):
        first, ship = self.first, nearest(self.first, self.shown.ships)
        seen = list(self.sightings.values())
        path = [(turn, contact) for turn, contact in self.sightings.items() if not contact.merged]
        course = speed = UNKNOWN
        if path[1:]:
            (began, start), (ended, end) = path[0], path[-1]
            speed = math.hypot(end.x - start.x, end.y - start.y) / (ended - began)
            course = abs(degrees_between(degrees_between(0, start, end), start, ship))
        return {
            "range": math.hypot(first.x - ship.x, first.y - ship.y),
            "bearing": abs(degrees_between(ship.course * 30, ship, first)),
            "course": course,
            "speed": speed,
            "counted at once": first.count is not None,
            "share of turns counted": sum(contact.count is not None for contact in seen) / len(seen),
            "objects": max(contact.count or 0 for contact in seen),
            "merged": any(contact.merged for contact in seen),
            "good look": self.settled,
            "turns seen": len(seen),
            "lifetime": self.last_turn - self.shown.turn,
        }

    def circumstances(self):
        """What else its side knew as it appeared."""
        first, shown = self.first, self.shown
        others = [contact for contact in shown.contacts if contact.label != first.label]
        return {
            "turn": shown.turn,
            "other contacts": len(others),
            "to the next contact": min((math.hypot(c.x - first.x, c.y - first.y) for c in others), default=UNKNOWN),
            "to a solved contact": min(
                (math.hypot(c.x - first.x, c.y - first.y) for c in others if c.solved), default=UNKNOWN
            ),
            "speed from the enemy's zone": min(
                (math.dist(zone, (first.x, first.y)) / shown.turn for zone in shown.enemy_zones), default=UNKNOWN
            ),
        }
