"""Laying a battle out for the rules, and saving what they leave."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from battles.models import BattleRow
from battles.rules import turn
from battles.rules.battle import Phase
from battles.rules.fight import Fight, Scene, Vessel
from battles.tables import fighting_tables
from campaigns.journal import Act
from campaigns.models import CharacterRow
from campaigns.rules.state import Refusal
from shipyard.models import ShipRow

BATTLE = "battle"


@contextmanager
def laid_out(act: Act, battle_id: UUID, label: str) -> Iterator[Fight]:
    """The battle, saved again on the way out. What is said goes under its present phase."""
    battle = act.get(BattleRow, battle_id)
    if battle.over:
        raise Refusal("This battle is over.")
    act.begin(f"{label} ({battle.heading})" if battle.fighting else label, battle.id)
    ships = act.all(ShipRow, battle=battle.id, fate="")
    characters = act.all(CharacterRow, ship__in=[ship.id for ship in ships])
    tables = fighting_tables(act.options)
    fight = Fight(battle, ships, characters, act.options.track_stores, tables, act.table)
    yield fight
    close(act, battle.heading)
    save(act, fight)


@contextmanager
def in_play(act: Act, battle_id: UUID, label: str) -> Iterator[Fight]:
    """A step of the fighting. If the app plays the enemy, it then takes whatever falls to it."""
    with laid_out(act, battle_id, label) as fight:
        heading = fight.battle.heading
        if not fight.battle.fighting:
            raise Refusal("The fighting is over. Only the aftermath is left.")
        turn.settle(fight)
        yield fight
        close(act, heading)
        fight.hurried = False
        for phase in (Phase.POSITIONING, Phase.ARTILLERY):
            if fight.battle.auto_enemy and fight.battle.phase is phase:
                heading = fight.battle.heading
                turn.play_enemy(fight)
                close(act, heading)


def close(act: Act, heading: str) -> None:
    if act.table.lines:
        act.record(heading, kind=BATTLE)


def save(act: Act, scene: Scene) -> None:
    act.put(scene.saved(), *(each.ship for each in scene.vessels))


def require_post(act: Act, scene: Scene, vessel: Vessel) -> None:
    if not act.viewer.commands(scene.aboard(vessel)):
        raise Refusal(f"No character of yours is aboard {vessel.name}.")
