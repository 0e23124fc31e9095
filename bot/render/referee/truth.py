"""The whole table, for referees."""

from collections.abc import Sequence

from bot.basics.text import bold, clip, counted, esc, number, point
from bot.engine.battle import declared_fire
from bot.engine.battle.contacts import objects_behind
from bot.engine.battle.referee.explain import Explanation
from bot.engine.battle.referee.overrides import Override, standing
from bot.engine.battle.table import picture_of
from bot.formats.rolls import working_text
from bot.model.battle import Adjustment, Battle
from bot.model.history import AuditRow
from bot.model.ship import Ship
from bot.model.values import NameOf
from bot.render.maps.scene import Marker, Scene, SightLine
from bot.render.message import Message, heading, lines
from bot.render.player import contacts, public, ships
from bot.render.player.scenes import areas, ordered_fire, past_fire, ship_markers, title_of
from bot.render.referee import notices
from bot.render.terms import full_name
from bot.rules.sensors.signature import MAX_RANGE
from bot.rules.space import band, range_between

MANY = 12  # past this many objects, each gets one line


def truth_scene(battle: Battle) -> Scene:
    board = battle.board
    teams = board.names_of(dict.fromkeys([*board.sides, *battle.forces]))
    markers = [marker for side in battle.forces for marker in ship_markers(picture_of(battle, side), teams)]
    scene = Scene(title_of(board, "Truth"), teams, markers, areas(board))
    for side, tracks in battle.tracks.items():
        picture, team = picture_of(battle, side), teams.index(board.name_of(side))
        stand_ins = {ship.id: ship for ship in tracks.stand_ins(board.turn)}
        shots = past_fire(picture, team)
        shots += [line for ship in picture.force.afloat for line in ordered_fire(picture, ship, team)]
        scene.fire += shots
        for contact, nearest in contacts.by_urgency(picture):
            label = contact.label
            if stand_in := stand_ins.get(tracks.objects[label]):
                markers.append(
                    Marker(stand_in.x, stand_in.y, f"{label} (false)", "false_contact", team, stale=not contact.fresh)
                )
            elif contact.fresh and contact.result != "blip" and not (shots and board.rolled):
                shooters = picture.shooters(contact)
                if watcher := min(shooters, key=lambda ship: range_between(ship, contact), default=nearest):
                    scene.lines.append(SightLine((watcher.x, watcher.y), (contact.x, contact.y), team, bool(shooters)))
    return scene


def _adjustment(battle: Battle, adjustment: Adjustment) -> str:
    objects, name_of = battle.by_id(), battle.board.name_of
    observer, target = objects.get(adjustment.observer or ""), objects.get(adjustment.target or "")
    who = full_name(observer, name_of) if observer else esc(name_of(adjustment.side or "") or "everyone")
    scope = f" on {full_name(target, name_of)}" if target else ""
    scope += f", {adjustment.mode} only" if adjustment.mode else ""
    scope += f", through turn {adjustment.last_turn}" if adjustment.last_turn else ""
    return f"- {adjustment.amount:+d} for {who}{scope}: {esc(adjustment.reason)}"


def adjustments(battle: Battle) -> list[str]:
    return [_adjustment(battle, adjustment) for adjustment in battle.adjustments]


def override(one: Override) -> str:
    name_of = one.battle.board.name_of
    side, target, grant = bold(name_of(one.side)), "a removed object", one.grant
    if isinstance(one.target, Ship):
        target = f"**{full_name(one.target, name_of)}**"
    elif one.target:
        target = bold(f"the false contact at {point(one.target.x, one.target.y)}")
    when = f"as turn {one.first_turn} opens" if one.waiting else f"now, on turn {one.first_turn}"
    if grant.result != "nothing":
        return f"{side} gets `{grant.result}` on {target} {when}"
    turns = (
        f"turns {one.first_turn} to {one.first_turn + grant.turns - 1}" if grant.turns > 1 else f"turn {one.first_turn}"
    )
    return f"{target} is hidden from {side} for {turns}"


def overrides(battle: Battle) -> list[str]:
    listed = [f"{index}. {override(one)}" for index, one in enumerate(standing(battle), 1)]
    return ["", "__Your overrides__", *listed, "`/referee withdraw` takes one back by its number."] if listed else []


def view(battle: Battle) -> Message:
    objects, text = battle.by_id(), [public.status(battle.board)]
    shots, name_of = declared_fire.declared(battle), battle.board.name_of
    for side, force in battle.forces.items():
        picture = picture_of(battle, side)
        joiner = "\n> " if len(objects) <= MANY else " · "
        text += ["", f"__{esc(name_of(side))}__", *(ships.summary(ship, picture, joiner) for ship in force.ships)]
        text += [
            f"👁️ {bold(label)} is {notices.truth_of(objects_behind(battle, side, label, objects), name_of)}: "
            f"{contacts.level(contact)}"
            for label, contact in force.contacts.items()
        ]
    return Message(
        lines(
            text,
            ["", "__Fire this turn__", *notices.fire(shots, name_of)] if shots else None,
            ["", "__Your modifiers__", *adjustments(battle)] if battle.adjustments else None,
            overrides(battle),
        ),
        heading(battle.board, "truth"),
        truth_scene(battle),
        secret=True,
    )


def explanation(found: Explanation, name_of: NameOf) -> Message:
    observer, target = found.observer, found.target
    distance = range_between(observer, target)
    text = [f"Range {number(distance, 2)} MU, band {band(distance)}."]
    if not observer.can_look:
        text.append(f"{bold(observer.name)} has no working sensors, so it makes no attempts.")
    elif not found.rolls:
        text.append(f"No roll is made beyond {MAX_RANGE} MU.")
    for roll in found.rolls:
        working = [f"- {esc(term)}" for term in working_text(roll).split("; ")]
        if roll.cost and roll.source:
            payer = f"The {'net' if roll.flagship else 'pool'} of {bold((roll.flagship or observer).name)}"
            text += ["", f"{payer}, looking from {esc(roll.source.name)}:", *working]
            text.append(f"The first die costs **{roll.cost}**, and the pool has {counted(roll.points, 'point')} left.")
        else:
            made, [die] = "" if roll.kind == "passive" or observer.is_active else ", if it went active", roll.faces
            text += ["", f"__{roll.kind.capitalize()}{made}__", *working]
            text.append(
                f"Die {die}, modifier {roll.total - die:+d}, total {roll.total}: **{roll.result.replace('_', ' ')}**"
            )
    side, contact = bold(name_of(observer.side)), found.contact
    held = (
        f"{side} holds it as {bold(contact.label)}: {contacts.level(contact)}."
        if contact
        else f"{side} has no contact on it."
    )
    may_fire = f" {esc(observer.name)} may fire at it." if contact and contact.lock_of(observer) else ""
    return Message(
        lines(text, "", "You have hidden it from this side." if found.hidden else None, held + may_fire),
        f"{full_name(observer, name_of)} on {full_name(target, name_of)}",
        secret=True,
    )


def audit_log(rows: Sequence[AuditRow]) -> Message:
    text = [
        f"<t:{row.at}:f> {f'<@{row.user_id}>' if row.user_id else 'The clock'}: "
        f"{esc(clip(f'{row.command} {row.options}'.strip(), 300))}"
        for row in reversed(rows)
    ]
    return Message(lines(text), "Audit log, newest first", secret=True)
