"""The topics of /help. Only those in FOR_REFEREES speak of a referee."""

from bot.render.player import glossary
from bot.render.player.war import guidance

TOPICS = {
    "start": """1. `/practice` starts a battle against the computer, now. It teaches as you play.
2. `/duel opponent:@someone` challenges a friend. With `points`, you each buy or design a fleet.
3. `/war open` starts a war of hidden fleets on a star map, alone or with friends.
4. `/campaign create` starts a series of battles, with a channel for each side. It needs Manage Server.

`/games` lists yours, and chooses the one that your commands go to.""",
    "war": guidance.HELP,
    "play": """Each turn's report has buttons for a whole turn: **Move**, **Fire**, **Ready**. Or type:
- `/scan` listens; `mode:active` sees more, but is loud
- `/contacts` and `/map` show what your side knows
- `/odds` gives the chances before you choose
- `/move`, `/emissions` and `/orders write` take effect as the next turn opens
- `/fire` shoots at a contact
- `/ready` ends your side's turn

Every reply is private. `/turn mentions on:False` stops me mentioning you.""",
    "moving": f"""**Move** or `/move` gives ships a goal, or one move. They steer for a goal until it is reached, \
lost or replaced. With no order, a ship keeps its course and velocity.
{glossary.explained("moving")}""",
    "sensors": f"""There are three ways to look:
- **Scan**, or `/scan`, is passive: the enemy cannot hear it. Under the signature rules your ships have already \
listened as the turn opened, so it only shows what they found. Under the pool rules it spends sensor points on a sweep
- **Active scan**, or `/scan mode:active`, is a single look that sees more, but is loud. In a practice, a duel or any \
other battle in sealed pace, it is made as the next turn opens
- *Active sensors on*, under **More**, or `/emissions ship:all active:True`, keeps ships active and loud from next \
turn until you switch it off

{glossary.explained("sensors")}""",
    "guns": f"""A gun can fire at a target that is in its range and arcs, if its ship has a firing solution or a \
lock. `/rules topic:weapons` has each weapon's dice, and 🎯 marks fire that is planned or ordered.
{glossary.explained("guns")}""",
    "damage": f"""Damage goes to armour first, and then to the hull. A ship is destroyed with its last hull box. \
`/rules topic:damage` has the details.
{glossary.explained("damage")}""",
    "fighting": """Where I roll the fighting, all fire lands at once as the turn closes, before anyone moves.
- `/fire` offers a plan for the whole side. With a `target`, all that bears fires at it
- `/fire weapon:missile` with a `target` spends missiles, which a plan never does
- `/fighters` sends groups to attack or escort, and `/launch` puts out a decoy
- `/odds` with a `ship` and a `target` gives the damage to expect
- `/fleet show` with a `ship` draws its sheet, and `/repair` says what to fix first
- `/withdraw` takes a ship out by FTL, and `/concede` gives up the battle""",
    "squadrons": """An order's `ship` may be `all`, a list with commas, or a squadron. All of them obey it, or none.
- `/move ship:all order:toward K7` steers by a goal, as do `away from K7` and `stop`
- `/squadron form` names several ships
- `/orders sheet` is a form with a line for each ship: `Huron: P2+4; fire K7; active`
- `/orders write` gives a course to fly for many turns""",
    "rulesets": """Each battle uses one of two sets of sensor rules. `/rules` says which, and shows its tables.
- **Signature**: every ship listens for every enemy each turn, by itself. Large, near and loud ships are easy to find. \
A ship needs its own firing solution to fire its guns, and that usually takes active sensors. Some bogeys are false
- **Pool**: each ship has sensor points to spend each turn, on a sweep or at one contact. More hits give a better \
lock, and a better lock makes the range count as shorter. Ships can share points and locks in a datalink

Movement, weapons and damage are the same in both. `/duel` and `/battle create` take `rules` to choose.""",
    "pools": """- `/scan` sweeps with all the points that are left. In sealed pace that happens by itself
- `/pool allocate` commits some, on a sweep or at one `target`
- `/pool status` shows what is left, and `/pool clear` withdraws what is filed
- `/datalink form` lets ships share points and locks""",
    "fleets": """Ships belong to a game, so first start a war, a campaign, or a `/duel` with `points`.
- `/fleet buy` has ready-made ships, and can suggest a whole fleet
- `/design edit` draws up a ship of your own. `/rules topic:prices` has the price of each part
- `/fleet import` reads the ship builder's JSON, a spreadsheet or TOML
- `/fleet template` gives a spreadsheet to fill in
- `/fleet copy` adds more ships of a design
- `/fleet deploy` sets up in secret before the start
- `/fleet show` lists your ships
- `/fleet set` corrects a ship that has not fought, and `/fleet remove` takes it away or back to the reserve""",
    "standings": """- `/standings` shows each side's battles and wins and, for revealed battles, its points
- `/battle create` takes `sides` and `points`: who takes part, and the most that each may deploy
- `/campaign settings` can set a `budget`, and an `income` after each battle. Ships are paid for from it
- `/fleet repair` buys back hull, armour and fighters between battles""",
    "setup": """A battle of your own, in a campaign:
1. `/battle create name:Ambush`, or with an `example` or a `scenario` file to have it all done
2. `/side add` each side, and `/side join` its players. `/side computer` hands one to me
3. `/battle zone` with a `side`, for where each may deploy
4. The players `/fleet buy` their ships and `/fleet deploy` them
5. `/battle set` changes the settings, and `/battle objective` adds a way to win
6. `/battle start`

To fix a mistake, see `/side rename`, `/side remove` and `/battle discard`.""",
    "zones": """A zone is a circle on the table, which everyone sees.
- `/battle zone name:Red base x:0 y:-45 radius:12 side:Red` is where a side deploys
- `/battle zone name:The Belt x:0 y:0 radius:10 penalty:2` is clutter, under the signature rules
- With neither `side` nor `penalty` it is a landmark, to steer for or to make an objective

The same `name` changes a zone, and `remove:True` takes it away.""",
    "deadlines": """A deadline opens the next turn by itself, whether or not every side is ready.
- `/turn deadline when:24h` sets one for this turn
- `/turn deadline when:20:00 every:daily timezone:Europe/London` sets one that repeats
- `/turn deadline when:off` removes it. Between people whose terms need consent, it goes back to the usual time for \
a turn; for a break, agree on `when:14 days`
- `/turn status` shows it in your own time zone, and who is ready

A side that is not ready gets one reminder. If it misses the deadline, the orders that it has given stand.""",
    "undo": """`/turn undo` takes the battle back to just before this turn opened, with the orders that were filed then.
- Everything done since is lost, and the undo is announced to every side
- The dice do not change: the same orders give the same results
- A deadline is paused until a turn opens or another is set

Changing your own mind needs no undo. Until the turn closes, a new move replaces the old, and `/ready ready:False` \
takes back **Ready**.""",
    "consent": """In a practice, a duel, or a campaign that its creator only organises, no one sees the truth.
- Orders are sealed. A turn opens when every side is ready, or at the `/turn deadline`
- A decided battle ends itself
- A turn has a week, unless you agree on another deadline
- `/battle create` drafts a battle, and `/battle start` asks each side in it, which presses **Agree**
- `/turn next`, `/turn undo` and `/battle end` ask that battle's sides; money and exports ask every side
- `/side computer` hands over your own side for a holiday, and `/side join` offers a stand-in a seat
- A side that has been away for 14 days is not asked, and `/turn forfeit` makes it concede a battle
- In a war there is no forfeit or undo. The computer plays a side that has missed two turns""",
    "ships": """A referee can put ships straight on the table:
- `/ship add side:Red name:Huron mass:60 x:0 y:-40`. With no `x` and `y` it waits in the side's reserve
- `/ship arm` gives it a `hull` and `weapons`. If every ship has a hull at the start, I roll the fighting
- `/ship place` moves it, `/ship set` changes it, and `/ship remove` takes it away

Players buy and design their own ships: see `/help topic:fleets`.""",
    "referee": """- `/turn next` opens a turn; `/turn preview`, `undo` and `deadline` help
- `/ship damage`, `destroy` and `repair` enter the outcome of fire that I do not roll
- `/referee view` shows the truth, and `explain` why a ship is or is not seen
- `/referee grant`, `hide`, `plant`, `adjust` and `announce` overrule the dice; `withdraw` takes one back
- `/battle end`, then `/battle reveal` shows everyone the truth
- `/campaign check` finds delivery problems; `/campaign export` saves it all

The rolls reach you by DM, or wait in `/referee inbox`. In a side's channel, you play for that side.""",
    "export": """A referee can save a campaign or a battle. Both files hold every side's secrets, so with no referee \
each side must agree.
- `/campaign export` gives the whole campaign as a zip file, and `/campaign restore` makes a new campaign from it, \
which you then referee
- `/battle export` gives the battle as it stands, as a scenario file that `/battle create` takes as its `scenario`

After a battle, `/battle reveal` gives everyone its record, with every roll.""",
}
FOR_REFEREES = ("ships", "referee", "export")
ALIASES: dict[str, str] = {
    **{name: term.topic for name, term in glossary.BY_NAME.items()},
    **dict.fromkeys(("scan", "active scan", "active sensors", "active sensors on", "active", "passive"), "sensors"),
    **dict.fromkeys(("rule set", "rule sets", "signature", "signature rules", "pool rules"), "rulesets"),
    **dict.fromkeys(("backup", "restore"), "export"),
    **dict.fromkeys(("force", "forces", "stance", "star map", "key", "key system", "surprise", "lane"), "war"),
    **dict.fromkeys(("design", "designs", "buy", "shipyard"), "fleets"),
    "weapons": "guns",
    "no referee": "consent",
    "no-referee": "consent",
    "agree": "consent",
    "orders": "squadrons",
    "sheet": "squadrons",
    "order sheet": "squadrons",
    "goals": "squadrons",
    "buttons": "play",
    "report": "play",
    "many ships": "squadrons",
    "combat": "fighting",
    "fire": "fighting",
    "ship add": "ships",
    "battle zone": "zones",
    "set up": "setup",
}
