"""Star scenes of a war in full swing, on generated maps and on the largest."""

import random
from dataclasses import replace

from bot.render.maps.stars.scene import ForceMark, SightingMark, Star, StarScene
from bot.rules.war.generator import generate
from bot.rules.war.numbers import SIDE_NAMES
from bot.rules.war.reach import reach

FORCE_NAMES = "First Fleet", "Raiders", "Scout 1", "Scout 2", "Home Guard", "Éclair", "Picket", "Reserve"


def public_scene(sides, seed=0, turn=5):
    rng, systems = random.Random(f"{seed} {turn}"), generate(SIDE_NAMES[:sides], str(seed)).systems
    lanes = {name: system.lanes for name, system in systems.items()}
    distances = [reach(name, lanes) for name, system in systems.items() if system.home]
    stars = []
    for name, one in systems.items():
        nearest = min(range(sides), key=lambda team: distances[team][name] + 1.5 * rng.random() * (not one.home))
        owner = nearest if one.home or rng.random() < 0.7 else None
        battle = None if one.home else rng.choices([None, "fought", "running"], [12, 1, 1])[0]
        stars.append(Star(name, one.x, one.y, one.income, owner, bool(one.home), one.key, one.nebula, battle))
    pairs = [(name, far) for name in lanes for far in lanes[name] if name < far]
    scores = [rng.randrange(12) for _ in range(sides)]
    return StarScene(f"The war, turn {turn} of 12", list(SIDE_NAMES[:sides]), scores, stars, pairs)


def with_forces(scene, each, seed=0):
    """The referee's map, with so many forces for each side."""
    rng, forces = random.Random(seed), []
    for team in range(len(scene.teams)):
        places = [star.name for star in scene.stars if star.owner == team or (star.owner is None and star.battle)]
        for name in FORCE_NAMES[:each]:
            way = [rng.choice(places)]
            for _ in range(rng.choice((0, 1, 2, 3))):
                onward = [far for lane in scene.lanes if way[-1] in lane for far in lane if far not in way]
                way += rng.sample(onward, min(1, len(onward)))
            forces.append(ForceMark(way[0], team, name, rng.randint(1, 12), way[1:], rng.random() < 0.2))
    return replace(scene, forces=forces)


def seen_by(truth, team, seed=0):
    rng, sightings = random.Random(seed), []
    others = [other for other in range(len(truth.teams)) if other != team]
    for star in rng.sample(truth.stars, min(6, len(truth.stars) // 3)):
        ships, side = rng.choice([(None, None), (rng.randint(1, 12), None), (rng.randint(1, 12), rng.choice(others))])
        sightings.append(SightingMark(star.name, ships, side, rng.choice((0, 0, 1, 2))))
    return replace(truth, forces=[one for one in truth.forces if one.team == team], sightings=sightings, viewer=team)


def war_frames(sides, turns):
    """Every force is somewhere new in each frame, and a fifth of the systems may change hands."""
    rng, stars = random.Random(sides), public_scene(sides).stars
    for turn in range(turns):
        scene = public_scene(sides, turn=turn)
        pairs = zip(stars, scene.stars, strict=True)
        stars = [new if rng.random() < 0.2 else replace(old, battle=new.battle) for old, new in pairs]
        truth = with_forces(replace(scene, stars=stars), 4, turn)
        yield [truth, *(seen_by(truth, team, turn + team) for team in range(sides))]


def largest_scene(seed=0):
    """300 systems on a rough grid. The seed changes all but the map."""
    layout, rng, stars = random.Random(0), random.Random(seed), []
    for n in range(300):
        x, y = n % 17 + layout.uniform(-0.2, 0.2), n // 17 + layout.uniform(-0.2, 0.2)
        owner = n // 50 if n % 50 == 0 else rng.choice([None, *range(6)])
        stars.append(Star(f"Gliese {n}", x, y, 10 * (n % 4), owner, n % 50 == 0, n % 50 == 23, n % 13 == 0))
    pairs = [(n, n + 17) for n in range(283)] + [(n, n + 1) for n in range(299) if n % 17 < 16 and n % 3]
    lanes = [(stars[one].name, stars[other].name) for one, other in pairs]
    return with_forces(StarScene("The long war", list(SIDE_NAMES), [0] * 6, stars, lanes), 8, seed)
