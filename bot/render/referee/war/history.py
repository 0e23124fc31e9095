"""`history.md`: a finished war told turn by turn, in Markdown that a club can paste into a forum."""

from collections.abc import Iterator
from itertools import groupby

from bot.basics.text import bold, esc, grouped, listing, name_list
from bot.formats.war_record import WarPast
from bot.model.war.board import WarBoard
from bot.render.message import lines
from bot.render.player.war import public
from bot.render.referee.war import engagements, prose, reckoning
from bot.render.referee.war.chronicle import (
    Chapter,
    Chase,
    Chronicle,
    Count,
    Engagement,
    Transfer,
    chronicle,
    points_of,
)

_MOST_IN_FULL = 2  # battles of one turn, besides the war's largest
_MOST_CLAIMS = 6  # of unowned systems that are named in one turn
_MOST_CLAUSES = 3  # sides whose captures share a sentence
_ORDINALS = "first", "second", "third"


def history(past: WarPast) -> str:
    story = chronicle(past)
    parts = [
        f"# {esc(story.board.name)}",
        _setting(story.board),
        "## The sides",
        lines(_side(story, side) for side in story.board.sides),
        *_chapters(story),
        *reckoning.turning_points(story),
        *reckoning.result(story, past.entries()),
    ]
    # Only a name can hold an ampersand. Discord shows it as typed, but a forum would read it as the start of an entity.
    return "\n\n".join(filter(None, parts)).replace("&", "\\&") + "\n"


def _setting(board: WarBoard) -> str:
    keys = [system.name for system in board.systems.values() if system.key]
    fact = (
        f"A Full Thrust campaign for {prose.some(len(board.sides), 'side')}, set for "
        f"{prose.some(board.terms.turns, 'turn')} among {prose.some(len(board.systems), 'star system')}."
    )
    prize = f"the key {'systems' if keys[1:] else 'system'}: {name_list(sorted(keys))}"
    stakes = f"The prize was {prize}. Nothing else scored, and only at three counts." if keys else None
    return prose.sentences([fact, stakes, "The fleets moved in secret, and this is what really happened."])


def _side(story: Chronicle, side: str) -> str:
    board, ships = story.board, story.fleets[side]
    who = bold(board.name_of(side)) + (", played by the computer," if side in story.computers else "")
    if not ships:
        return f"- {who} had its home at {esc(board.home_of(side))}, and no fleet on the map."
    largest = f", led by {prose.ship(max(ships))}" if ships[1:] else ""
    return f"- {who} had its home at {esc(board.home_of(side))}, and began with {prose.strength(ships)}{largest}."


def _is_quiet(chapter: Chapter) -> bool:
    return not (chapter.battles or chapter.chases or chapter.gifts or chapter.captures or chapter.count)


def _chapters(story: Chronicle) -> Iterator[str]:
    board, counts, largest = story.board, list[Count](), reckoning.largest(story)
    played = [one for one in story.chapters if one.turn < board.turn or not _is_quiet(one)]
    for is_quiet, group in groupby(played, _is_quiet):
        run = list(group)
        if is_quiet:
            first, last = run[0].turn, run[-1].turn
            yield f"## Turns {first} {'to' if run[2:] else 'and'} {last}" if run[1:] else f"## Turn {first}"
            yield _lull(run)
        for chapter in () if is_quiet else run:
            news = [*_battles(story, chapter, largest), _chases(board, chapter.chases), _gifts(board, chapter.gifts)]
            yield _title(board, chapter, counts)
            yield from (*news, _captures(board, chapter))
            if chapter.count:
                yield _count(board, chapter, chapter.count, counts)
                counts.append(chapter.count)


def _lull(run: list[Chapter]) -> str:
    if any(chapter.has_moves for chapter in run):
        return "Fleets were under way, but no battle was fought and no system changed hands."
    return "No fleet moved."


def _weight(battle: Engagement) -> tuple[int, int]:
    return points_of(battle.lost), battle.points


def _title(board: WarBoard, chapter: Chapter, counts: list[Count]) -> str:
    if chapter.turn > board.terms.turns:
        return "## The last battles" if chapter.battles else "## The end"
    title, battle = f"## Turn {chapter.turn}", max(chapter.battles, key=_weight, default=None)
    if leader := chapter.count and reckoning.new_leader(chapter.count, counts):
        return f"{title}: {esc(board.name_of(leader))} takes the lead"
    if battle and battle.lost:
        return f"{title}: {_headline(board, battle, chapter)}"
    return f"{title}: The {_ORDINALS[len(counts)]} count" if chapter.count else title


def _headline(board: WarBoard, battle: Engagement, chapter: Chapter) -> str:
    where = esc(battle.system.name)
    if battle.holder is None or battle.ending == "stopped":
        return f"Fighting at {where}"
    victor, name = battle.party(battle.holder), esc(board.name_of(battle.holder))
    if any(one.system.name == battle.system.name and one.side == battle.holder for one in chapter.captures):
        return f"{name} {'storms' if battle.owner else 'wins'} {where}"
    if victor.ambushed:
        return f"Ambush at {where}"
    return f"{name} holds {where}" if battle.owner == battle.holder else f"Fighting at {where}"


def _battles(story: Chronicle, chapter: Chapter, largest: Engagement | None) -> Iterator[str]:
    """The costliest is told in full, and so is the next if it was more than a skirmish."""
    board, ranked = story.board, sorted(chapter.battles, key=_weight, reverse=True)
    earlier = [battle for battle in story.battles if battle.turn < chapter.turn]
    main = [
        battle
        for rank, battle in enumerate(ranked)
        if not rank or battle is largest or (rank < _MOST_IN_FULL and battle.lost[1:])
    ]
    for battle in main:
        yield engagements.in_full(board, battle, earlier) + " It was the largest battle of the war." * (
            battle is largest
        )
    if others := [engagements.in_brief(board, battle) for battle in ranked if battle not in main]:
        yield prose.sentences([f"Meanwhile, {others[0]}", *map(prose.opening, others[1:])])


def _chases(board: WarBoard, chases: list[Chase]) -> str:
    """The one that drew off the most ships is told, and the sides of the others are named."""
    if not chases:
        return ""
    chase = max(chases, key=lambda one: one.sent)
    seen = "a bogey" if chase.seen is None else prose.some(chase.seen, "ship")
    others = [side for side in board.sides if side != chase.side and any(one.side == side for one in chases)]
    return (
        f"**A false alarm.** {esc(board.name_of(chase.side))} ordered {prose.some(chase.sent, 'ship')} to "
        f"{esc(chase.system)}, where its sensors showed {seen}. Nothing was there."
    ) + (f" {public.sides(board, others)} flew at false contacts too." if others else "")


def _gifts(board: WarBoard, gifts: list[Transfer]) -> str:
    return prose.sentences(
        f"The referee gave {prose.place(one.system)} to {esc(board.name_of(one.side))}."
        if one.side
        else f"The referee took {prose.place(one.system)} from {esc(board.name_of(one.former or ''))}."
        for one in gifts
    )


def _prizes(taken: list[Transfer], *, marks_keys: bool) -> str:
    keys = [one.system.name for one in taken if one.system.key and marks_keys]
    others = [esc(one.system.name) for one in taken if one.system.name not in keys]
    return listing([*others, *([f"the key {'systems' if keys[1:] else 'system'} {name_list(keys)}"] if keys else [])])


def _deeds(board: WarBoard, own: list[Transfer], *, marks_keys: bool) -> str:
    """What one side took."""
    by_former = grouped(own, lambda one: one.former)
    prizes = {former: _prizes(taken, marks_keys=marks_keys) for former, taken in by_former.items()}
    took = [f"{prize} from {esc(board.name_of(former))}" for former, prize in prizes.items() if former]
    done = ([f"took {', and '.join(took)}"] if took else []) + ([f"claimed {prizes[None]}"] if None in prizes else [])
    return f"{esc(board.name_of(own[0].side or ''))} {' and '.join(done)}"


def _captures(board: WarBoard, chapter: Chapter) -> str:
    if not chapter.captures:
        return ""
    claims = [one for one in chapter.captures if not one.former and not one.system.key]
    unnamed = claims if len(claims) > _MOST_CLAIMS else []
    named = [one for one in chapter.captures if one not in unnamed]
    are_keys = len(named) > 1 and all(one.system.key for one in named)
    told = [_deeds(board, own, marks_keys=not are_keys) for own in grouped(named, lambda one: one.side).values()]
    rush = f"{prose.spelled(len(unnamed))} {'other ' * bool(told)}unowned systems were claimed"
    at_the_end = "When the shooting stopped" if chapter.battles else "At the very end"
    when = at_the_end if chapter.turn > board.terms.turns else "As the turn closed"
    if not told:
        return f"{when}, {rush}."
    deeds = ". ".join(told) if len(told) > _MOST_CLAUSES and not are_keys else prose.clauses(told)
    keys = f"{prose.some(len(named), 'key system')} fell: " * are_keys
    return prose.sentences([f"{when}, {keys}{deeds}.", f"{prose.opening(rush)}." if unnamed else None])


def _count(board: WarBoard, chapter: Chapter, count: Count, earlier: list[Count]) -> str:
    is_last = chapter.turn > board.terms.turns
    title = f"**The {'last' if is_last else _ORDINALS[len(earlier)]} count.**"
    scorers = grouped((side for side in board.sides if count.gains[side]), count.gains.__getitem__)
    gains = [
        f"{public.sides(board, scorers[gain])} {'' if rank else 'scored '}{gain}{' each' * bool(scorers[gain][1:])}"
        for rank, gain in enumerate(sorted(scorers, reverse=True))
    ]
    scored = f"{prose.clauses(gains)}." if gains else "No side owned a key system."
    return prose.sentences([title, scored, None if is_last else _lead(board, count, earlier)])


def _lead(board: WarBoard, count: Count, earlier: list[Count]) -> str | None:
    if not (leaders := count.leaders):
        return None
    names, best = public.sides(board, leaders), count.scores[leaders[0]]
    if len(leaders) == len(board.sides):
        return "The war was all square."
    if not earlier:
        return f"So {names} shared the lead." if leaders[1:] else f"That put {names} ahead."
    if leaders[1:]:
        return f"That left {names} level at the top, on {best}."
    second = max(score for side, score in count.scores.items() if side not in leaders)
    return f"{names} {'now led' if reckoning.new_leader(count, earlier) else 'still led'}, by {best} to {second}."
