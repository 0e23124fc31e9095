"""With no referee, a battle is a draft until its sides agree to start it. A draft binds no one, and makes no ship."""

from dataclasses import replace

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.computer import orders_for
from bot.engine.battle.referee.terms import lay_bases
from bot.engine.battle.table import picture_of
from bot.engine.campaign import orders, set_up
from bot.engine.campaign.records import Records
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.campaign import BattleEntry, Seat
from bot.model.scenario import Scenario
from bot.picture import pricing
from bot.picture.deployment import astray, require_hulls, require_paid_for, require_velocity
from bot.picture.fleet import built
from bot.picture.pricing import Findings


def require_room(world: World) -> None:
    own = world.campaign.side_of(world.caller.user_id)
    drafts = [e for e in world.campaign.battles if e.status == "setup" and e.drafted_by == (own.id if own else "")]
    if len(drafts) >= limits.DRAFTS:
        raise Illegal("too_many_drafts", names=[entry.name for entry in drafts])


def priced(world: World, scenario: Scenario) -> tuple[Scenario, Findings]:
    """A player's own scenario, with each ship's price and caps written in, so that the sides agree to the truth."""
    ships = [built(entry, entry.fields["side"]) for entry in scenario.ships]
    findings = pricing.check(ships, pricing.strictness(world.campaign, []), "scenario")
    if not findings.were_applied:
        return scenario, findings
    entries = []
    for entry, ship in zip(scenario.ships, ships, strict=True):
        held = {key: getattr(ship.design, key) for key in ("points", "tech_level", "complexity", "pool")}
        entries.append(replace(entry, fields=entry.fields | held))
    return replace(scenario, ships=entries), findings


def draft(world: World, battle: Battle, scenario: Scenario) -> None:
    """Keeps the scenario for the start. It is checked in an empty campaign, so no refusal tells of a side's ships."""
    board, entry, policy = battle.board, world.campaign.entry(battle.board.number), world.campaign.policy
    if scenario.seed is not None:
        raise Illegal("no_seed_without_a_referee")
    last_turn = board.settings.last_turn or policy.last_turn
    board.settings = board.settings.model_copy(update={**policy.fixed_settings, "last_turn": last_turn})
    own = world.campaign.side_of(world.caller.user_id)
    entry.drafted_by = own.id if own else ""
    if not policy.is_one_battle:  # the terms of a duel are in its challenge
        note_author(world, entry)
    empty = replace(world, recorder=Records(), reserves={}, captains={}, battles={board.number: battle}).trial()
    tried = empty.battle(board.number)
    set_up.muster(empty, tried, scenario)
    require_hulls(tried.board, tried.ships)
    board.objectives = tried.board.objectives
    if scenario.ships:
        battle.scenario = replace(scenario, zones=[], objectives=[], notes=[])
        board.given, entry.placed = list(tried.forces), empty.campaign.entry(board.number).placed
    lay_bases(board)


def note_author(world: World, entry: BattleEntry) -> None:
    own = world.campaign.side_of(world.caller.user_id)
    entry.shaped_by = sorted({*entry.shaped_by, own.id if own else ""})


def is_by_others(world: World, entry: BattleEntry) -> bool:
    """Whether anyone outside the caller's side has had a hand in its terms. Only the organiser can be on no side."""
    own, is_organiser = world.campaign.side_of(world.caller.user_id), world.caller.user_id == world.campaign.organiser
    return any(not (own and own.id == author) if author else not is_organiser for author in entry.shaped_by)


def require_seated(world: World, battle: Battle) -> None:
    """Refuses a start for any reason that is public, such as a side with no player."""
    campaign, board = world.campaign, battle.board
    entrants = [side for side in campaign.sides if board.admits(side.id)]
    if len(entrants) < 2:
        raise Illegal("needs_two_sides", battle=board.name)
    if empty := [side.name for side in entrants if not side.players and not side.computer]:
        raise Illegal("seats_are_empty", sides=empty)
    # The older ships would be renamed in mid-battle, and an objective's new name would tell of a reserve's names.
    placed = {fold(name) for name in campaign.entry(board.number).placed}
    for other in (entry for entry in campaign.battles if entry.status == "running"):
        if placed & {fold(name) for name in other.placed}:
            raise Illegal("scenario_is_being_played", battle=other.name)
    if sum(entry.status == "running" for entry in campaign.battles) >= limits.OPEN_BATTLES:
        raise Illegal("too_many_running")


def require_deployed(world: World, battle: Battle, side: str) -> None:
    """Only the side itself may be told of this refusal, as its deployment is a secret."""
    picture = picture_of(battle, side)
    if side in battle.board.given or picture.force.from_scenario:
        return
    if not picture.force.afloat or astray(picture):
        raise Illegal("deploy_first", battle=battle.board.name)
    if ships := pricing.unchecked(world.campaign, battle.board, picture.force.afloat):
        raise Illegal("deployed_before_prices", names=[ship.name for ship in ships])
    for ship in picture.force.afloat:
        require_velocity(battle.board, ship, ship.motion.velocity)
    require_paid_for(world.fleet(Seat(side)), world.campaign.budget, picture.force.afloat)


def make_ships(world: World, battle: Battle) -> None:
    """A draft's scenario ships are made at the start, even if the campaign has gained a referee in the meantime."""
    if scenario := battle.scenario:
        battle.scenario, world.campaign.entry(battle.board.number).placed = None, []
        set_up.muster(world, battle, scenario)


def deploy_every_side(world: World, battle: Battle) -> None:
    """As the battle starts, the computer deploys. The start is refused if any side is left with no fleet."""
    board = battle.board
    for side in (side for side in world.campaign.sides if board.admits(side.id)):
        seat = Seat(side.id)
        if side.computer and side.id not in board.given:
            fleet, world.caller = world.fleet(seat), world.caller._replace(battle=board.name)
            for order in orders_for(fleet, fleet.picture(board.name), side.computer):
                orders.submit(world, seat, order)
        try:
            require_deployed(world, battle, side.id)
        except Illegal:
            if side.computer:
                raise Illegal("computer_has_no_fleet", side=side.name) from None
            raise Illegal("side_has_not_deployed", side=side.name) from None
