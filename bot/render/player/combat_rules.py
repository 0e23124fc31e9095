"""The rules of a fight, with a battle's settings."""

from collections.abc import Callable

from bot.model.board import Board
from bot.model.ship import MOST_SCREENS
from bot.model.ship_parts import ENDURANCE
from bot.model.weapons import ARCS, CRAFT, WEAPONS
from bot.render.columns import columns
from bot.render.player import meetings, public, weapon_rules
from bot.rules import refit
from bot.rules.combat import damage, defence, flight, score
from bot.rules.space import BAND_WIDTH

RULING = "*Ruling:*"
UNSET = "rolled if every ship has a hull at the start, else referee"
_BY_REFEREE = "In this battle the referee settles fire. These rules are for `combat = rolled`."
_UNDECIDED = "These rules apply if every ship has a hull at the start, or `combat` is set to `rolled`."


def _fire(board: Board) -> list[str]:
    needs = {
        "signature": [
            "A ship needs its own firing solution, and a working fire control for each target.",
        ],
        "pool": [
            "A ship or its net needs a bogey or better this turn, and no fire control.",
            f"{RULING} each band that the lock adds or takes off is {BAND_WIDTH} MU of range, down to 0. A lost fire "
            "control takes 2 from the pool. A compensated lock also shows screens and hull rows lost.",
        ],
    }
    bow = "facing" if board.settings.movement == "vector" else "course"
    aft = "Only a ship that used no thrust in its last move" if board.settings.aft_fire else "Nothing"
    return [
        "`/fire` gives an order, which you may change until the turn closes. Each weapon acts once a turn.",
        *needs[board.rules],
        "",
        "__Arcs__",
        f"Six of 60°, clockwise: {', '.join(ARCS)}. F is centred on the ship's {bow}. {aft} fires into A.",
        f"{RULING} a target on a line is in both arcs.",
        "",
        "__As the turn closes__",
        "1. All fire at once, so a ship that dies still fires",
        "2. Thresholds, then damage control",
        "3. Salvos, bolts and fighters launch, and fighters fly",
        "4. Ships move, and emissions switch",
        "5. Fighters close in, salvos take targets, dogfights",
        "6. Defence",
        "7. Missiles, bolts and fighters strike, with thresholds",
        "8. Sensors, and your report",
        f"{RULING} this order is Bogey's own.",
    ]


def _damage(_board: Board) -> list[str]:
    return [
        "__Armour__",
        "- Ordinary damage goes to the outermost layer.",
        "- A re-roll goes one layer deeper for each re-roll in its chain. Past the last layer is the hull.",
        "- Semi-piercing: half, rounded up, to the outermost layer, and the rest one deeper.",
        "- Piercing: each hit takes one box of each layer, and the rest goes to the hull.",
        f"{RULING} what a layer cannot take spills inward. Depth counts the layers that had boxes when the phase "
        "began. Piercing hits land first, then semi-piercing, then the rest. A salvo is halved as a whole.",
        "",
        "__Hull and thresholds__",
        "A ship dies with its last hull box. When a phase finishes a row, each working system rolls a die. "
        "Several rows at once make one harder check.",
        *columns(
            [
                ["rows", "lost on"],
                *(
                    [f"{before + 1}{f'–{now}' * (now > before + 1)}", f"{damage.threshold(before, now)}+"]
                    for before, now in ((0, 1), (1, 2), (2, 3), (0, 2), (1, 3), (0, 3))
                ),
            ]
        ),
        "At risk: each weapon that is not spent, fire control, ADFC, screen generator, magazine and hangar; the drive, "
        "FTL, ECM and cloak; and better sensors, which fall to basic. What a magazine, rack or hangar held is lost "
        "for good.",
        f"A drive's first loss halves its thrust, and the second stops it. {RULING} the half is rounded down.",
        "",
        "__Damage control__",
        f"A ship has a party for each {damage.MASS_FOR_A_PARTY} mass or part, or {damage.MASS_FOR_A_CIVILIAN_PARTY} "
        f"if civilian, and loses them evenly with its hull. Up to {damage.MOST_ON_A_JOB} work on a job, and fix it on "
        "a die no higher than their number. A drive comes back a stage at a time. Hull and armour are not repaired.",
        f"{RULING} they go to the drive, a first fire control, screens, sensors, then the weapons that hit hardest, "
        "unless `/repair` names a job. `/rules topic:repairs` has what is repaired between battles.",
    ]


def _missiles(board: Board) -> list[str]:
    control = " and one working fire control" if board.rules == "signature" else ""
    return [
        f"`/fire` aims these at a point in arc. It needs any fresh contact{control}. Unless you give `aim`, the point "
        "is where the contact will be, by what your side knows.",
        *weapon_rules.aimed(),
        "__Salvos__",
        "A launcher fires one a turn from its magazine, and a rack fires once. After the move a salvo takes the "
        f"nearest enemy ship within {flight.BLAST} MU of the point, seen or not, or is wasted.",
        "One die says how many missiles lock on. Each that the defence leaves does one die of damage, "
        "semi-piercing. Screens do nothing.",
        f"A heavy missile is one shot and flies alike. One kill stops it; else it does "
        f"{WEAPONS['heavy-missile'].at_range(0)} dice.",
        f"{RULING} a decoy counts as a ship, and a ship launches one decoy a battle.",
        "",
        "__Plasma bolts__",
        f"One every other turn. Each ship within {flight.BLAST} MU of the point, **yours too**, takes N dice of "
        "ordinary damage. "
        "Each kill by the defence takes away a die, and the level of screens comes off each die. "
        "A fighter group there loses the dice's total in craft.",
    ]


def _defence(board: Board) -> list[str]:
    detection = [
        f"{RULING} a ship must first detect each attacker, with one hit. It deals out as many dice as its own pool "
        f"holds as a turn opens, {defence.MOST_EACH} at most to each. That spends no points."
    ]
    return [
        "__Point defence__",
        "Each weapon rolls one die. One that defends cannot fire in the turn that then opens.",
        "",
        *weapon_rules.defences(),
        f"{RULING} defence is automatic, and ignores arcs. A ship deals its weapons out over its attackers: every PDS, "
        f"then one scattergun each, then others until each faces {defence.MOST_EACH}. A ship that is not attacked "
        f"lends its PDS or pulsers to one friend within {flight.ESCORT_RANGE} MU for each `adfc`, nearest first.",
        *(detection if board.rules == "pool" else []),
        "",
        "__Screens__",
        f"Each level is one generator. {MOST_SCREENS} work at most, and more are spares. They weaken beams, grasers, "
        "pulsers, fighters and bolts.",
        f"A `shroud`, ordered with `/emissions`, counts as screens {MOST_SCREENS}, but the ship fires nothing, "
        "not even in defence.",
    ]


def _fighters(_board: Board) -> list[str]:
    return [
        f"A group has {CRAFT} craft, {ENDURANCE} endurance and one hangar. It flies {flight.SPEED} MU in any "
        f"direction, or {flight.LAUNCH_SPEED} as it launches. Its carrier uses no thrust in a move in which it "
        "launches or lands, and lands half its hangars' worth a turn at most, rounded up.",
        f"{RULING} a group that lands is rearmed, and may launch on the second turn after.",
        "",
        "__Missions__",
        "A group keeps its mission until `/fighters` gives it another.",
        "- `attack`: it flies to where the contact will be, by what your side knows. If its quarry is then within "
        f"{flight.SEARCH_RANGE} MU, it closes to {flight.ATTACK_RANGE}, for 1 endurance if it had to move, and "
        "attacks. Else it reports that it is still on its way or, if it is that near to the place, that it found "
        "nothing.",
        "- `escort`: it stays with a ship, and takes one attacking group into a dogfight.",
        "- `go`: it flies to a point and waits.",
        "- `land`: it flies to its carrier, or the nearest free hangar.",
        "",
        "__Fighting__",
        "- An attack costs 1 endurance. After the defence, each craft rolls a beam die.",
        f"- A dogfight costs 1, and both groups roll at once, a die for each craft: "
        f"{weapon_rules.kills(defence.DOGFIGHT)}. A group in one attacks no ship.",
        f"- At 0 endurance a group attacks nothing and turns for home. In its own defence it scores "
        f"{weapon_rules.kills(defence.EXHAUSTED)}.",
        f"- A ship's weapon that fires at a group kills one craft if its first die is a 6. {RULING} its other dice are "
        "rolled all the same, as the firer may not know what it is firing at.",
    ]


def objectives(board: Board) -> list[str]:
    return ["__Objectives__", *public.objectives(board)] if board.objectives else []


_DAMAGE_SHARES = (
    f"- {score.DAMAGED}%: it has hull damage",
    f"- {score.CRIPPLED}%: it has lost {score.CRIPPLING_ROWS} rows, or all its thrust, fire controls or reusable "
    "weapons",
)


def _winning(board: Board) -> list[str]:
    if board.system:
        return [*meetings.winning(board), *_DAMAGE_SHARES, "", *meetings.LEAVING]
    last_turn = board.settings.last_turn
    return [
        *(objectives(board) or ["There are no objectives."]),
        "",
        "The battle is decided when an objective is met or only one side has ships in it"
        + (f", or when **turn {last_turn}** closes." if last_turn else ". There is no last turn."),
        "The first objective that is met wins; else the last side left; else the higher score. Equal scores, mutual "
        "destruction and objectives met together are a draw.",
        "",
        "__Score__",
        "It is secret until the end. Each ship gives a share of its points, rounded down, to the enemy that did it "
        "most damage, or equally to its enemies if none did any.",
        *_DAMAGE_SHARES,
        f"- {score.GONE}%: it is destroyed, or has withdrawn",
        "",
        "__Leaving__",
        "`/withdraw` needs a working FTL drive. Next turn the ship uses no thrust, fires only in defence, and is as "
        "loud as if active. As that turn closes it is gone, to its reserve. `/concede` gives up the battle.",
    ]


def _between_battles(_board: Board) -> list[str]:
    return [
        "As a battle ends, every ship that survived it has its systems repaired and its magazines filled, for nothing.",
        "`/fleet repair` buys the rest, from the side's funds if the campaign has a budget:",
        f"- all of a ship's hull and armour cost {refit.BOXES_SHARE}% of its points, shared equally among the boxes",
        f"- a group of {CRAFT} fighters costs {refit.GROUP_SHARE}% of its carrier's points",
        "Each ship's price is rounded up. An import or a copy costs the ship's points, and a lost ship stays paid for.",
    ]


def _secrets(_board: Board) -> list[str]:
    return [
        "- When you fire, you learn your dice, and their damage to the target as you know it: “up to 7” while its "
        "screens are unknown.",
        "- When you are attacked, you learn the kind of weapon, its bearing and the damage. You learn the firer's "
        "label only if you had a solution or a pool result on it.",
        "- With a solution or a hard lock on a ship, you learn that it died or jumped, and the dice of your salvos and "
        "bolts against it. Without, a miss and an unseen hit read the same.",
        "- Your fighters tell you whether they found their target, their dice and their losses.",
        "Only sensors show what damage an enemy has.",
    ]


def _omissions(_board: Board) -> list[str]:
    return [
        "Bogey does not play initiative, core systems, boarding, the hazard of an FTL jump, the effects of stealth and "
        "ECM on weapons, fighters' facing, evasion and interception, or point defence fired at ships.",
        "A *ruling* is Bogey's decision where the book is silent, or assumes an open table and turns taken in order.",
    ]


def _if_rolled(topic: Callable[[Board], list[str]]) -> Callable[[Board], list[str]]:
    notes = {"rolled": [], "referee": [_BY_REFEREE, ""], None: [_UNDECIDED, ""]}
    return lambda board: [*notes[board.settings.combat], *topic(board)]


_ROLLED: dict[str, Callable[[Board], list[str]]] = {
    "fire": _fire,
    "weapons": lambda _: weapon_rules.weapons(),
    "damage": _damage,
    "missiles": _missiles,
    "defence": _defence,
    "fighters": _fighters,
    "winning": _winning,
    "repairs": _between_battles,
    "reports": _secrets,
    "omissions": _omissions,
}
TOPICS = {name: _if_rolled(topic) for name, topic in _ROLLED.items()}
