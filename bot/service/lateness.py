"""An order belongs to the turn that its player was looking at, and does not land on the next."""

from dataclasses import dataclass, field

from bot.basics.errors import Refusal
from bot.engine.campaign.lookup import running_battle
from bot.engine.campaign.orders import picture_for
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions.battles import OpenTurn
from bot.model.board import Board
from bot.model.fleet_orders import BuyRepairs
from bot.model.orders import Order, Ready
from bot.model.war.actions import CallWarTurn, FollowPlan, HandOver, ReadyForWar, WarOrder
from bot.model.war.board import WarBoard

LONGEST_JOURNEY = 4  # seconds. Discord gives up on a command after three.
TYPING_TIME = 10


@dataclass(slots=True)
class Timing:
    typed_at: float
    button_turn: int | None = None
    # By battle, the turn that the player was last shown, or that they are waiting for.
    turns_seen: dict[int, int] = field(default_factory=dict)
    overtaken: set[int] = field(default_factory=set)  # battles whose turn changed while the command waited

    def _is_late(self, board: Board | WarBoard) -> bool:
        """Whether the command was typed before the battle's turn began."""
        # A gap longer than a command can take to arrive only shows that the host's clock differs from Discord's.
        return board.number in self.overtaken or 0.001 < board.opened_at - self.typed_at < LONGEST_JOURNEY

    def check(self, world: World, action: Action) -> None:
        world.campaign.require(world.campaign.giver_of(action, world.caller), world.caller)
        if isinstance(action, OpenTurn) and self._is_late(board := running_battle(world).board):
            raise Refusal(f"Turn {board.turn} opened just as you typed that, so I have not opened another.")
        if isinstance(action, CallWarTurn) and world.campaign.at_war and self._is_late(war := world.war.board):
            raise Refusal(f"Turn {war.turn} opened just as you typed that, so I have not opened another.")
        if isinstance(action, WarOrder | BuyRepairs) and not isinstance(action, HandOver) and world.campaign.at_war:
            ends_turn = isinstance(action, ReadyForWar | FollowPlan) and action.ready
            self._check_order(world.war.board, world.now, ends_turn=ends_turn)
        elif isinstance(action, Order) and (
            picture := picture_for(world, world.campaign.seat_of(world.caller), action)
        ):
            self._check_order(picture.board, world.now, ends_turn=isinstance(action, Ready) and action.ready)

    def _check_order(self, board: Board | WarBoard, now: float, *, ends_turn: bool) -> None:
        turn = board.turn
        if self.button_turn is not None:
            if self.button_turn != turn and board.status == "running":
                raise Refusal(
                    f"That button is from turn {self.button_turn}, and it is turn {turn}. Use the latest report."
                )
            return
        if self._is_late(board):
            raise Refusal(
                f"Turn {turn} opened just as you typed that, so nothing was changed. Read its report, and type it "
                "again if you still mean it."
            )
        # Where turns open unattended, a player may still be typing /ready for the last one.
        unattended = isinstance(board, WarBoard) or board.opened_itself or board.settings.advance == "ready"
        first = 0 if isinstance(board, WarBoard) else 1
        just_opened = unattended and turn > first and 0 <= now - board.opened_at < TYPING_TIME
        if ends_turn and just_opened and self.turns_seen.get(board.number, 0) < turn:
            last = f"turn {turn - 1}" if turn > 1 else "choosing fleets"
            raise Refusal(
                f"Turn {turn} opened a moment ago, so I took that as meant for {last}, and nothing was "
                f"changed. Type `/ready` again when your side has finished turn {turn}."
            )
