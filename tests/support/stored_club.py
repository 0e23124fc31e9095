"""How the campaigns of `club-2.sqlite3` play on. Release 0.2.0 wrote it, and took these steps for `club-2.json`."""

import csv
import hashlib
import io
import re
import zipfile


def _dice_in(post):
    """A checksum for each table of dice in a reveal."""
    with zipfile.ZipFile(io.BytesIO(post.files["reveal.zip"])) as record:
        tables = {name: record.read(name).decode("utf-8-sig") for name in ("rolls.csv", "combat.csv")}
    faces = {
        name: [
            (row["turn"], row.get("die") or row["faces"], row["result"]) for row in csv.DictReader(io.StringIO(text))
        ]
        for name, text in tables.items()
    }
    return {name: [len(rows), hashlib.sha256(repr(rows).encode()).hexdigest()[:16]] for name, rows in faces.items()}


async def _funds(game):
    shown = [(await game.do(player, "fleet show")).text for player in (game.referee, game.blue)]
    return [re.search(r"(?i)funds\D*([\d,]+)", text)[1] for text in shown]


async def club_plays_on(game):
    """The campaign with no referee: the organiser plays Red."""
    red, blue, facts = game.referee, game.blue, {"funds": await _funds(game)}
    for _ in range(2):
        for player, gunner in ((red, "Lance"), (blue, "Maul")):
            label = (await game.labels(player, battle="Second"))[0]
            await game.do(player, "fire", ship=gunner, target=label)
            await game.do(player, "ready", battle="Second")
    await game.press(blue, (await game.do(blue, "concede", battle="Second")).messages[0], "Confirm")
    for battle in ("First", "Second"):
        for player in (red, blue):
            await game.do(player, "battle reveal", battle=battle)
        facts[battle] = _dice_in(game.posts()[-1])
    standings = (await game.do(red, "standings")).text
    rows = {side: next(line for line in standings.splitlines() if side in line) for side in ("Red", "Blue")}
    facts["standings"] = {side: re.findall(r"\d+", line.partition(side)[2]) for side, line in rows.items()}
    return facts | {"funds at the end": await _funds(game)}


async def renamed_play_on(game, where):
    """The refereed campaign, whose Red became Crimson, and whose Blue then became Red. Gold was removed."""
    await game.confirm("battle reveal", where=where, battle="Old")
    reveal = game.server.posts(where)[-1]
    await game.ref("turn undo", where=where, battle="New")
    await game.ref("turn next", where=where, battle="New")
    again = [[row[key] for key in ("side", "observer", "target", "die")] for row in game.rolls() if row["target_side"]]
    return reveal, {"Old": _dice_in(reveal), "New": again}
