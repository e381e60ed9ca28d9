"""The steps of a chase."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from battles.actions.common import open_battle
from battles.rules import muster
from battles.rules.battle import Side
from battles.rules.chase import captain, colours, orders, rounds
from battles.rules.chase.sides import aboard, chase_of, company, runner, update_chase, update_runner
from battles.rules.chase.state import Intent, Jettison
from battles.rules.fight import Fight
from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal, Stale
from engine.core.words import count
from engine.viewer import For
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship
from voyages.actions.battles import battle_over, chase_over
from voyages.queries.waters import forts_at
from world.queries.gazetteer import gazetteer
from world.rules.geometry import compass
from world.rules.wind import Strength, Wind


@contextmanager
def _in_chase(ctx: ActionContext, battle_id: UUID, label: str) -> Iterator[Fight]:
    """If this step ends the chase, its hours and miles go to the voyage."""
    with open_battle(ctx, battle_id, label, chasing=True) as fight:
        yield fight
        made = haven.name if (haven := chase_of(fight).haven) and haven.reached else ""
        if made and fight.battle.fighting:
            _man_the_forts(ctx, fight, made)
    battle = fight.battle
    if battle.voyage and not battle.chasing:
        chase_over(ctx, battle.voyage, chase_of(fight).legs, made)
    if battle.over:
        ships = [ctx.latest(each.id) for each in fight.vessels]
        battle_over(ctx, [ship for ship in ships if isinstance(ship, Ship)], "chase")


def _man_the_forts(ctx: ActionContext, fight: Fight, name: str) -> None:
    """Those that players know of and that can fire, unless they are under the stranger's flag."""
    ours, theirs = (fight.lead(side).ship for side in Side)
    place = gazetteer(ctx.campaign).place(ours.location.chart, name)
    for fort in forts_at(ctx.campaign, place) if place else ():
        hers = fort.faction and fort.faction == theirs.faction
        if fort.seen and fort.hits and not (fort.battle or hers):
            muster.enlist(fight, ctx.rely_on(ShipRow, fort.id), Side.PARTY)
            ctx.say(f"{fort.name} runs out its guns, for the party.")


def _require_command(ctx: ActionContext, fight: Fight, side: Side) -> None:
    if not ctx.viewer.commands(aboard(fight, side)):
        raise Refusal("No character of yours is aboard that ship.")


@action("battles.give_chase_orders", For.MEMBERS, concurrent=True)
def give_orders(
    ctx: ActionContext, battle_id: UUID, side: Side, on_round: int, changes: dict[str, Any]
) -> None:
    """Several players may give orders at once, so each changes only what it names.

    A `mark` is a ship's place in the other side's line.
    """
    with _in_chase(ctx, battle_id, "Orders for the chase") as fight:
        _require_command(ctx, fight, side)
        ctx.secret = side is Side.ENEMY
        if chase_of(fight).round != on_round:
            raise Stale("That round has been sailed. This is how things stand now.")
        before = runner(fight, side).orders
        given = before or replace(captain.orders(fight, side), heading=None)
        if changes.keys() & {"heading", "haven", "intent"}:
            given = replace(given, haven=False)
        if changes.keys() & {"heading", "haven"}:
            given = replace(given, intent=Intent.FLEE, heading=None)
        if "mark" in changes:
            others = company(fight, side.other)
            if changes["mark"] >= len(others):
                raise Refusal("There is no such ship to follow.", "mark")
            changes = changes | {"mark": others[changes["mark"]].id}
        orders.give(fight, side, replace(given, **changes))
        if runner(fight, side).orders == before:
            raise Refusal("Those are her orders already.")
        update_runner(fight, side, by=ctx.viewer.member.name)


@action("battles.jettison", For.MEMBERS)
def jettison(ctx: ActionContext, battle_id: UUID, side: Side, what: Jettison) -> None:
    with _in_chase(ctx, battle_id, "Lighten ship") as fight:
        _require_command(ctx, fight, side)
        orders.jettison(fight, side, what)


@action("battles.change_colours", For.MEMBERS)
def change_colours(ctx: ActionContext, battle_id: UUID, side: Side) -> None:
    with _in_chase(ctx, battle_id, "Change colours") as fight:
        _require_command(ctx, fight, side)
        orders.under_way(fight)
        colours.change(fight, side)


@action("battles.run_round", For.GM)
def run_round(ctx: ActionContext, battle_id: UUID) -> None:
    with _in_chase(ctx, battle_id, "Sail the round") as fight:
        rounds.run(fight)


@action("battles.hail", For.MEMBERS)
def summon(ctx: ActionContext, battle_id: UUID, side: Side) -> None:
    with _in_chase(ctx, battle_id, "The summons") as fight:
        _require_command(ctx, fight, side)
        rounds.summon(fight, side)


@action("battles.join_battle", For.GM, overrules=True)
def join_battle(ctx: ActionContext, battle_id: UUID) -> None:
    with _in_chase(ctx, battle_id, "Beat to quarters") as fight:
        if not chase_of(fight).within_hail:
            # To skip the chase is one click, with any dice.
            fight.roll_for_all()
        rounds.join_battle(fight)


@action("battles.part_company", For.GM, overrules=True)
def part_company(ctx: ActionContext, battle_id: UUID) -> None:
    with _in_chase(ctx, battle_id, "Let them part") as fight:
        rounds.part(fight, "The ships go their ways.")


@action("battles.correct_chase", For.GM, overrules=True)
def correct_chase(
    ctx: ActionContext, battle_id: UUID, bearing: int, miles: float, source: int, strength: Strength
) -> None:
    with _in_chase(ctx, battle_id, "Correct the chase") as fight:
        orders.under_way(fight)
        wind = Wind(source, 0, strength)
        if source != chase_of(fight).wind.source:
            # A heading that was given may now lie in the wind's eye.
            for side in Side:
                given = runner(fight, side).orders
                update_runner(fight, side, orders=given and replace(given, heading=None))
        update_chase(fight, bearing=bearing, miles=miles, wind=wind)
        ctx.say(
            f"The GM puts her {count(miles, 'mile')} off, bearing {compass(bearing)}. Wind: {wind}."
        )
        colours.make_out(fight)
