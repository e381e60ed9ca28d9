"""A battle with its ships and characters, laid out for the rules to read and work on.

The states in it stay frozen. A rule swaps changed copies in, and whoever laid it out saves them.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from battles.rules.battle import Battle, Broadside, Duty, Out, Phase, Side, Status
from battles.rules.figures import Figures
from battles.rules.weapons import Weapon, weapons_of
from campaigns.rules.characters import Character
from campaigns.rules.options import Gunnery
from engine.core.dice import Dice
from engine.core.lines import LineKind, Modifier
from engine.core.roller import Roller
from engine.core.state import Refusal, State
from shipyard.rules.fit import Fit
from shipyard.rules.ship import Ship
from tables.rules.roll_tables import RollTable


class BattleTables(State, frozen=True):
    enemy_actions: RollTable
    effects: RollTable
    skirmish: RollTable
    crews: RollTable
    advancements: RollTable
    rigging: RollTable
    deck: RollTable
    fort: RollTable


class Vessel:
    """A ship and her status. `secret` is whether her figures are kept from players."""

    __slots__ = ("_armed", "_weapons", "id", "name", "secret", "ship", "side", "status")

    def __init__(self, ship: Ship, status: Status) -> None:
        if status.sinks_on and ship.hits and status.out is not Out.SUNK:
            # Only a correction by the GM gives a sinking ship Hits again.
            status = replace(status, sinks_on=0)
        self.ship, self.status = ship, status
        self.id, self.name, self.side, self.secret = ship.id, ship.name, status.side, not ship.known
        self._armed: Fit | None = None
        self._weapons: tuple[Weapon, ...] = ()

    def update_ship(self, **figures: Any) -> None:
        self.ship = replace(self.ship, **figures)

    def update_status(self, **figures: Any) -> None:
        self.status = replace(self.status, **figures)

    def weapons(self, gunnery: Gunnery) -> tuple[Weapon, ...]:
        if self._armed is not self.ship.fit:
            self._armed, self._weapons = self.ship.fit, weapons_of(self.ship.fit, gunnery)
        return self._weapons

    @property
    def longest(self) -> int:
        """The long range of her longest gun."""
        return max([each.cannon.long_range for each in self.ship.fit.batteries], default=0)


class Scene:
    """How things stand. A hidden ship is among `vessels` but not `present`, and takes no part."""

    def __init__(
        self,
        battle: Battle,
        ships: Iterable[Ship],
        characters: Iterable[Character],
        track_stores: bool,
    ) -> None:
        self.battle, self.now, self.track_stores = battle, battle.now, track_stores
        self.gunnery, self.plays_both = battle.gunnery, False
        self.by_weight = self.gunnery is Gunnery.METAL
        self.characters = list(characters)
        by_id = {ship.id: ship for ship in ships}
        self.line_up([Vessel(by_id[s.ship], s) for s in battle.ships if s.ship in by_id])

    def line_up(self, vessels: list[Vessel]) -> None:
        self.vessels = vessels
        self.present = [each for each in vessels if each.ship.seen]
        self.by_id = {each.id: each for each in self.present}
        self._sides = {side: [v for v in self.present if v.side is side] for side in Side}
        ours = {each.id for each in self._sides[Side.PARTY]}
        self.pcs = [each for each in self.characters if each.ship in ours and not each.lost]

    @property
    def figures(self) -> Figures:
        if self.battle.figures is None:
            raise Refusal("This battle began under 1.0.0, which had no such rule.")
        return self.battle.figures

    def latest(self, who: Character) -> Character:
        return who

    def side(self, side: Side) -> list[Vessel]:
        """The side's ships that are still in."""
        return [each for each in self._sides[side] if not each.status.out]

    @property
    def contested(self) -> bool:
        """Whether both sides have a ship in."""
        return bool(self.side(Side.PARTY) and self.side(Side.ENEMY))

    def lead(self, side: Side) -> Vessel:
        """The first ship still in, passing over any that are sinking."""
        ships = self.side(side)
        for each in ships:
            if not each.status.sinks_on:
                return each
        return ships[0]

    def still_in(self, ship_id: UUID | None) -> Vessel | None:
        found = self.by_id.get(ship_id) if ship_id else None
        return found if found and not found.status.out else None

    def aboard(self, vessel: Vessel) -> list[Character]:
        """Her PCs, less any in the water."""
        swimming = self.battle.swimming
        return [
            self.latest(pc) for pc in self.pcs if pc.ship == vessel.id and pc.id not in swimming
        ]

    def able(self, vessel: Vessel) -> list[Character]:
        """Her PCs who are on their feet."""
        return [pc for pc in self.aboard(vessel) if not pc.down]

    def duty(self, pc: Character) -> Duty | None:
        order = self.now.orders.get(pc.id)
        return order.duty if order else None

    def doing(self, vessel: Vessel, duty: Duty) -> list[Character]:
        return [pc for pc in self.able(vessel) if self.duty(pc) is duty] if self.pcs else []

    def spirit(self, vessel: Vessel) -> Modifier:
        """What her crew's mood adds to their rolls (C1)."""
        mood = vessel.ship.company.mood
        return mood.label, mood if self.battle.life_aboard else 0

    def expect(self, phase: Phase) -> None:
        if self.battle.phase is not phase:
            now = "The battle is over" if self.battle.over else f"This is {self.battle.phase.label}"
            raise Refusal(f"That belongs to {phase.label}. {now}.")

    def update_battle(self, **figures: Any) -> None:
        self.battle = replace(self.battle, **figures)

    def update_turn(self, **figures: Any) -> None:
        """Change what is true for this turn."""
        self.now = replace(self.now, **figures)

    def saved(self) -> Battle:
        return replace(self.battle, now=self.now, ships=tuple(v.status for v in self.vessels))


class Fight(Scene):
    """A scene in play.

    When `hurried`, only a PC's own Reroll dice are offered; the app settles every other choice.
    """

    def __init__(
        self,
        battle: Battle,
        ships: Iterable[Ship],
        characters: Iterable[Character],
        track_stores: bool,
        tables: BattleTables,
        roller: Roller,
    ) -> None:
        super().__init__(battle, ships, characters, track_stores)
        self.tables, self.roller = tables, roller
        self.hurried = self.yields_for_pcs = False
        self.broadsides: list[Broadside] = []
        self._asks_dice = roller.asks_dice

    def hand_over(self, *, forecast: bool = False) -> None:
        """From here on the app rolls and chooses for all. Only a `forecast` strikes for PCs."""
        self.yields_for_pcs = forecast
        self.hurried = self.plays_both = True
        self.roller.asks_choices = False
        self.roll_for_all()

    def roll_for_all(self) -> None:
        self._asks_dice = self.roller.asks_dice = False

    def plays(self, side: Side) -> bool:
        """Whether the app plays this side."""
        return self.plays_both or (self.battle.auto_enemy and side is Side.ENEMY)

    def latest(self, who: Character) -> Character:
        return self.roller.latest(who)

    def dice_of(self, side: Side) -> Roller:
        """The table, set to ask for this side's dice unless the app plays it."""
        if self._asks_dice:
            self.roller.asks_dice = not self.plays(side)
        return self.roller

    def roll(self, vessel: Vessel, what: str, dice: str | Dice) -> int:
        """A roll of a ship's own, which is as secret as her figures."""
        roller = self.dice_of(vessel.side)
        return roller.roll(f"{vessel.name}: {what}", dice, secret=vessel.secret)

    def say(self, text: str, kind: LineKind | None = None, *about: Vessel | Character) -> None:
        if self.roller.recording:
            self.roller.say(
                text, kind, *(it.ship if isinstance(it, Vessel) else it for it in about)
            )

    def tell(
        self, vessel: Vessel, text: str, player_text: str = "", kind: LineKind | None = None
    ) -> None:
        """Say something that gives a ship's figures. If secret, players get `player_text`."""
        instead = player_text if vessel.secret else ""
        self.roller.say(text, kind, vessel.ship, secret=vessel.secret, player_text=instead)
