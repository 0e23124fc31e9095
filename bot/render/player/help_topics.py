"""The topics of /help. Only those in FOR_REFEREES speak of a referee."""

TOPICS = {
    "start": """1. `/practice` starts a battle against the computer, now. It teaches as you play.
2. `/duel opponent:@someone` challenges a friend. With `points`, you each pick a fleet.
3. `/campaign create` starts a series of battles, with a channel for each side. It needs Manage Server.

`/games` lists yours, and chooses the one that your commands go to.""",
    "play": """Each turn's report has buttons for a whole turn: **Move**, **Fire**, **Ready**. Or type:
- `/scan` listens; `mode:active` sees more, but is loud
- `/contacts` and `/map` show what your side knows
- `/odds` gives the chances before you choose
- `/move`, `/emissions` and `/orders write` take effect as the next turn opens
- `/fire` shoots at a contact
- `/ready` ends your side's turn

Every reply is private. `/turn mentions on:False` stops me mentioning you.""",
    "fighting": """Where I roll the fighting, all fire lands at once as the turn closes, before anyone moves.
- `/fire` offers a plan for the whole side. With a `target`, all that bears fires at it
- `/fire weapon:missile` with a `target` spends missiles, which a plan never does
- `/fighters` sends groups to attack or escort, and `/launch` puts out a decoy
- `/odds` with a `ship` and a `target` gives the damage to expect
- `/fleet show` with a `ship` draws its sheet, and `/repair` says what to mend first
- `/withdraw` takes a ship out by FTL, and `/concede` gives up the battle""",
    "squadrons": """An order's `ship` may be `all`, a list with commas, or a squadron. All of them obey it, or none.
- `/move ship:all order:toward K7` steers by a goal, as do `away from K7` and `stop`
- `/squadron form` names several ships
- `/orders sheet` is a form with a line for each ship: `Huron: P2+4; fire K7; active`
- `/orders write` gives a course to fly for many turns""",
    "pools": """- `/scan` sweeps with all the points that are left. In sealed pace that happens by itself
- `/pool allocate` commits some, on a sweep or at one `target`
- `/pool status` shows what is left, and `/pool clear` withdraws what is filed
- `/datalink form` lets ships share points and locks""",
    "fleets": """- `/fleet import` reads the ship builder's JSON, a spreadsheet or TOML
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
4. The players `/fleet import` their ships and `/fleet deploy` them
5. `/battle set` changes the settings, and `/battle objective` adds a way to win
6. `/battle start`

A slip can be mended: see `/side rename`, `/side remove` and `/battle discard`.""",
    "zones": """A zone is a circle on the table, which everyone sees.
- `/battle zone name:Red base x:0 y:-45 radius:12 side:Red` is where a side deploys
- `/battle zone name:The Belt x:0 y:0 radius:10 penalty:2` is clutter, under the signature rules
- With neither `side` nor `penalty` it is a landmark, to steer for or to make an objective

The same `name` changes a zone, and `remove:True` takes it away.""",
    "consent": """In a practice, a duel, or a campaign that its creator only organises, no one sees the truth.
- Orders are sealed. A turn opens when every side is ready, or at the `/turn deadline`
- A decided battle ends itself
- `/turn next`, `/turn undo`, `/battle set` and `/battle end` ask the other sides, who press **Agree**
- `/turn forfeit` makes a side concede that has not been ready for 14 days""",
    "ships": """A referee can put ships straight on the table:
- `/ship add side:Red name:Huron mass:60 x:0 y:-40`. With no `x` and `y` it waits in the side's reserve
- `/ship arm` gives it a `hull` and `weapons`. If every ship has a hull at the start, I roll the fighting
- `/ship place` moves it, `/ship set` changes it, and `/ship remove` takes it away""",
    "referee": """- `/turn next` opens a turn; `/turn preview`, `undo` and `deadline` help
- `/ship damage`, `destroy` and `repair` enter the outcome of fire that I do not roll
- `/referee view` shows the truth, and `explain` why a ship is or is not seen
- `/referee grant`, `hide`, `plant`, `adjust` and `announce` overrule the dice; `withdraw` takes one back
- `/battle end`, then `/battle reveal` shows everyone the truth
- `/campaign check` finds delivery problems; `/campaign export` saves it all

The rolls reach you by DM, or wait in `/referee inbox`. In a side's channel, you play for that side.""",
}
FOR_REFEREES = ("ships", "referee")
ALIASES = {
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
