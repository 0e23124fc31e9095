"""An order belongs to the turn that its player was looking at, and does not land on the next."""

from bot.basics.errors import Refusal
from bot.model.board import Board
from bot.service.transactions import Session

LONGEST_JOURNEY = 4  # seconds. Discord gives up on a command after three.
TYPING_TIME = 10


def is_late(session: Session, board: Board, typed_at: float) -> bool:
    """Whether a command was typed before the battle's turn began."""
    # A gap longer than a command can take to arrive only shows that the host's clock differs from Discord's.
    return board.number in session.overtaken or 0.001 < board.opened_at - typed_at < LONGEST_JOURNEY


class Lateness:
    def __init__(self) -> None:
        # By campaign, player and battle: the turn that their last command showed them, or that they are waiting for.
        self._turns_seen: dict[tuple[int, int, int], int] = {}

    def note_seen(self, campaign_id: int, user_id: int, board: Board, turn: int) -> None:
        self._turns_seen[campaign_id, user_id, board.number] = turn

    def check(
        self, session: Session, board: Board, button_turn: int | None, typed_at: float, now: float, *, ends_turn: bool
    ) -> None:
        turn, who = board.turn, (session.campaign_id, session.command.caller.user_id)
        if button_turn is not None and button_turn != turn and board.status == "running":
            raise Refusal(f"That button is from turn {button_turn}, and it is turn {turn}. Use the latest report.")
        if button_turn is None and is_late(session, board, typed_at):
            raise Refusal(
                f"Turn {turn} opened just as you typed that, so nothing was changed. Read its report, and type it "
                "again if you still mean it."
            )
        # Where turns open unattended, a player may still be typing /ready for the last one.
        unattended = board.opened_itself or board.settings.advance == "ready"
        just_opened = unattended and turn > 1 and 0 <= now - board.opened_at < TYPING_TIME
        if ends_turn and button_turn is None and just_opened and self._turns_seen.get((*who, board.number), 0) < turn:
            self.note_seen(*who, board, turn)
            raise Refusal(
                f"Turn {turn} opened a moment ago, so I took that as meant for turn {turn - 1}, and nothing was "
                f"changed. Type `/ready` again when your side has finished turn {turn}."
            )
        self.note_seen(*who, board, turn + ends_turn)
