"""The end of a war's history: its turning points, what it cost each side, and who won."""

from collections import Counter
from collections.abc import Callable, Iterator

from bot.basics.text import bold, esc, grouped, listing
from bot.model.history import LogEntry
from bot.model.war.actions import CallWarTurn, UndoWarTurn
from bot.model.war.board import WarBoard
from bot.render.message import lines
from bot.render.player.war import public
from bot.render.referee.war import prose
from bot.render.referee.war.chronicle import Chronicle, Count, Engagement, points_of


def new_leader(count: Count, earlier: list[Count]) -> str | None:
    """The side that leads alone, if it did not before."""
    before = earlier[-1].leaders if earlier else []
    return count.leaders[0] if len(count.leaders) == 1 and count.leaders != before else None


def _foremost(battles: list[Engagement], measure: Callable[[Engagement], int]) -> Engagement | None:
    """There is none if there was only one battle, or a tie."""
    ranked = sorted(battles, key=measure, reverse=True)
    return ranked[0] if ranked[1:] and measure(ranked[0]) > measure(ranked[1]) else None


def largest(story: Chronicle) -> Engagement | None:
    return _foremost(story.battles, lambda battle: battle.points)


def _dated(board: WarBoard, battle: Engagement) -> str:
    when = "after the last turn" if battle.turn > board.terms.turns else f"on turn {battle.turn}"
    return f"the {esc(battle.name)}, {when}"


def _toll(battle: Engagement) -> str:
    return f"{prose.some(len(battle.lost), 'ship')} worth {prose.points(battle.lost)}"


def _leads(story: Chronicle) -> Iterator[str]:
    board, earlier, changes = story.board, list[Count](), []
    for chapter in story.chapters:
        if chapter.count is None:
            continue
        if leader := new_leader(chapter.count, earlier):
            when = "at the last count" if chapter.turn > board.terms.turns else f"on turn {chapter.turn}"
            passed = earlier[-1].leaders if earlier and leader not in earlier[-1].leaders else []
            deed = f"overtook {public.sides(board, passed)}" if passed else "went ahead"
            changes.append(f"{esc(board.name_of(leader))} {deed} {when}")
        earlier.append(chapter.count)
    if changes:
        is_unbroken = earlier[1:] and all(count.leaders == earlier[0].leaders for count in earlier)
        was_close = len(earlier[0].leaders) > 1
        lead = "No side led alone until " * was_close + prose.clauses(changes)
        yield f"**The lead.** {lead}{', and was never caught' if is_unbroken else ''}."


def _great_battles(story: Chronicle) -> Iterator[str]:
    board, battles, great = story.board, story.battles, largest(story)
    if great:
        ships = prose.some(sum(len(party.ships) for party in great.parties), "ship")
        toll = f"It cost {_toll(great)}." if great.lost else "Not one was lost."
        yield f"**The largest battle** was {_dated(board, great)}, with {ships} worth {great.points:,} points. {toll}"
    if (costliest := _foremost(battles, lambda battle: points_of(battle.lost))) and costliest is not great:
        yield f"**The costliest battle** was {_dated(board, costliest)}, which claimed {_toll(costliest)}."
    fought = Counter(battle.system.name for battle in battles).most_common(2)
    if fought and fought[0][1] > max([2, *(count for _, count in fought[1:])]):
        yield f"**The most disputed system** was {esc(fought[0][0])}, with {prose.some(fought[0][1], 'battle')}."


def _sensors(story: Chronicle) -> Iterator[str]:
    board = story.board
    ambushes = [one for one in story.battles if any(party.ambushed for party in one.parties)]
    won = sum(
        any(party.ambushed and party.side == one.holder for party in one.parties)
        for one in ambushes
        if one.ending != "stopped"
    )
    if ambushes[1:]:
        every = "every time" if ambushes[2:] else "both"
        share = every if won == len(ambushes) else f"{prose.spelled(won)} of them" if won else "none of them"
        yield f"**Ambushes** opened {prose.some(len(ambushes), 'battle')}, and the side that sprang one won {share}."
    elif ambushes:
        yield f"**The only ambush** opened {_dated(board, ambushes[0])}{', and it worked' * won}."
    fooled = Counter(chase.side for chapter in story.chapters for chase in chapter.chases)
    if fooled:
        by_count = grouped((side for side, _ in fooled.most_common()), fooled.__getitem__)
        told = [
            f"{public.sides(board, sides)} {prose.times(count)}{' each' * bool(sides[1:])}"
            for count, sides in by_count.items()
        ]
        yield f"**False contacts** drew off {prose.clauses(told)}."


def turning_points(story: Chronicle) -> list[str]:
    points = [*_leads(story), *_great_battles(story), *_sensors(story)]
    return ["## Turning points", lines(f"- {point}" for point in points)] if points else []


def _table(story: Chronicle) -> str:
    board, battles = story.board, story.battles

    def row(side: str) -> str:
        own = [party for battle in battles for party in battle.parties if party.side == side]
        won = sum(battle.holder == side and battle.ending != "stopped" for battle in battles)
        lost, left = [ship for party in own for ship in party.lost], story.survivors[side]
        fleets = (f"{len(ships)} ({prose.points(ships)})" if ships else "0" for ships in (lost, left))
        cells = esc(board.name_of(side)), board.scores[side], len(board.owned_by(side)), f"{won} of {len(own)}", *fleets
        return f"| {' | '.join(map(str, cells))} |"

    ranked = sorted(
        board.sides, key=lambda side: (side not in board.winners, -board.scores[side], -len(board.owned_by(side)))
    )
    head = "| Side | Score | Systems | Battles won | Ships lost in battle | Ships left |"
    return lines(head, "|---|--:|--:|--:|--:|--:|", map(row, ranked))


def _referee(entries: list[LogEntry]) -> str:
    given = [one.action for one in entries if one.action.giver == "referee" and not isinstance(one.action, CallWarTurn)]
    undos = sum(isinstance(action, UndoWarTurn) for action in given)
    deeds = {
        f"made {prose.some(len(given) - undos, 'ruling')} on ships, funds or the map": len(given) - undos,
        f"took a turn back {prose.times(undos)}": undos,
    }
    told = listing([deed for deed, count in deeds.items() if count])
    return prose.sentences([told and f"The referee {told}.", "What was undone is not told here." if undos else None])


def _verdict(story: Chronicle) -> str:
    board = story.board
    if board.decided_by == "agreement":
        when = "during its last battles" if board.out_of_time else f"on turn {board.turn}"
        return f"**The war was called off {when if board.turn else 'before its first turn'}, with no winner.**"
    best, names = board.scores[board.winners[0]], public.sides(board, board.winners)
    if board.decided_by == "draw":
        return f"**The war ended in a draw.** {names} were level on score, on systems and on points of ships."
    rest = [side for side in board.sides if side not in board.winners]
    second = max(board.scores[side] for side in rest)
    rivals = public.sides(board, [side for side in rest if board.scores[side] == second])
    how = {
        "score": f"by {best} to {second} over {rivals}",
        "systems": f"level with {rivals} on a score of {best}, but with more systems",
        "ships": f"level with {rivals} on a score of {best}, and ahead on the last tie-break: the points of its ships",
    }
    return f"🏆 {bold(f'{board.name_of(board.winners[0])} won the war')}, {how[board.decided_by or 'score']}."


def result(story: Chronicle, entries: list[LogEntry]) -> list[str]:
    return ["## The result", _table(story) if story.chapters else "", _referee(entries), _verdict(story)]
