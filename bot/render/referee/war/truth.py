"""The true map of a war, and the rolls behind what each side heard."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, esc, listing, name_list
from bot.formats.rolls import to_csv
from bot.formats.war_rolls import COLUMNS, roll_rows
from bot.model.war.truth import Meeting, War
from bot.picture.war.picture import WarPicture
from bot.render.maps.stars.scene import StarScene
from bot.render.message import Message, lines
from bot.render.player.war import forces, public, scenes


def truth_scene(war: War, pictures: Sequence[WarPicture]) -> StarScene:
    scene = scenes.public_scene(war.board)
    scene.title = f"Truth · {scenes.stage(war.board)}"
    scene.forces = [mark for picture in pictures for mark in scenes.force_marks(picture)]
    return scene


def _meeting(war: War, meeting: Meeting) -> str:
    name_of = war.board.name_of

    def party(side: str) -> str:
        more = ", with surprise" * (side in meeting.surprises) + (
            f", lost {meeting.lost[side]}" if meeting.is_over else ""
        )
        return f"{esc(name_of(side))} ({meeting.points[side]} points{more})"

    holder = f"{esc(name_of(meeting.holder))} holds it" if meeting.holder else "No side stayed"
    end = holder if meeting.is_over else "It is running"
    return f"⚔️ {bold(meeting.name)}: {listing(list(map(party, meeting.points)))}. {end}."


def _side(war: War, picture: WarPicture) -> list[str]:
    false = war.fooled.get(picture.side)
    return [
        f"{bold(picture.side_name)}: {counted(picture.funds, 'point')} to spend"
        + (f" · a false contact at {name_list(false)}" if false else ""),
        *(forces.line(picture, force) for force in picture.forces),
        *forces.pending(picture),
    ]


def digest(war: War, pictures: Sequence[WarPicture], occasion: str = "the truth") -> Message:
    board = war.board
    text = lines(
        [_meeting(war, meeting) for meeting in war.meetings if meeting.turn == board.turn],
        public.captures(board),
        public.count(board),
        "",
        (row for picture in pictures for row in _side(war, picture)),
        "",
        public.scores(board),
        public.waiting(board),
        public.deadline(board),
    )
    message = Message(text, public.heading(board, occasion), secret=True, star_map=truth_scene(war, pictures))
    if board.turn:
        message.filename, message.file = "war-rolls.csv", to_csv([COLUMNS, *roll_rows(war, board.names)])
    return message
