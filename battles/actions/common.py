"""Laying a battle out for the rules, and saving what they leave."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from battles.models import BattleRow
from battles.rules import turn
from battles.rules.battle import Phase
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.news import BATTLE
from battles.tables import fighting_tables
from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.core.state import Refusal
from shipyard.models import ShipRow


@contextmanager
def open_battle(
    ctx: ActionContext, battle_id: UUID, label: str, *, chasing: bool = False
) -> Iterator[Fight]:
    """The battle, saved again on the way out. What is said goes under its present phase."""
    battle = ctx.get(BattleRow, battle_id)
    if battle.over:
        raise Refusal("This battle is over.")
    if battle.chasing != chasing:
        now = "The chase is still on" if battle.chasing else "The chase is over"
        raise Refusal(f"{now}, and that belongs to the {'chase' if chasing else 'battle'}.")
    ctx.begin(f"{label} ({battle.heading})" if battle.fighting else label, battle.id)
    ships = ctx.all(ShipRow, battle=battle.id, fate="")
    characters = ctx.all(CharacterRow, ship__in=[ship.id for ship in ships])
    tables = fighting_tables(ctx.tables, ctx.options)
    fight = Fight(battle, ships, characters, ctx.options.track_stores, tables, ctx.roller)
    yield fight
    record_event(ctx, battle.heading, fight)
    save(ctx, fight)


@contextmanager
def in_play(ctx: ActionContext, battle_id: UUID, label: str) -> Iterator[Fight]:
    """A step of the fighting. If the app plays the enemy, it then takes whatever falls to it."""
    with open_battle(ctx, battle_id, label) as fight:
        heading = fight.battle.heading
        if not fight.battle.fighting:
            raise Refusal("The fighting is over. Only the aftermath is left.")
        turn.settle(fight)
        yield fight
        record_event(ctx, heading, fight)
        fight.hurried = False
        for phase in (Phase.POSITIONING, Phase.ARTILLERY):
            if fight.battle.auto_enemy and fight.battle.phase is phase:
                heading = fight.battle.heading
                turn.play_enemy(fight)
                record_event(ctx, heading, fight)


def record_event(ctx: ActionContext, heading: str, fight: Fight | None = None) -> None:
    """Make an event of what has been said, with the attacks that the picture will draw from it."""
    ctx.record(heading, kind=BATTLE, data=(fight.broadsides or None) if fight else None)
    if fight:
        fight.broadsides = []


def save(ctx: ActionContext, scene: Scene) -> None:
    ctx.put(scene.saved(), *(each.ship for each in scene.vessels))


def require_post(ctx: ActionContext, scene: Scene, vessel: Vessel) -> None:
    if not ctx.viewer.commands(scene.aboard(vessel)):
        raise Refusal(f"No character of yours is aboard {vessel.name}.")


def require_foe(vessel: Vessel, foe: Vessel) -> None:
    if foe.side is vessel.side:
        raise Refusal(f"{foe.name} is on {vessel.name}'s own side.", "target")
