"""A ship as built: hull, guns, berths and modifications, and the figures that follow (S1-S13)."""

import math
from collections import Counter
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from engine.core.state import State
from shipyard.rules.catalogue import Cannon, Hull, Modification, SpeedClass

GUNNERS_PER_GE = Decimal("2.5")
BEST_SAVE = 2
WORST_SAVE = 6


class Mount(StrEnum):
    BROADSIDE = "broadside"
    BOW = "bow"
    STERN = "stern"


class Battery(State, frozen=True):
    """The guns of one type on one mount."""

    cannon: Cannon
    mount: Mount
    count: int

    @property
    def key(self) -> str:
        return f"{self.cannon.key}.{self.mount}"

    @property
    def firing(self) -> int:
        """One side of a broadside, rounded up, or all of the chasers (S6, B11)."""
        return (self.count + 1) // 2 if self.mount is Mount.BROADSIDE else self.count


class Fit(State, frozen=True, dict=True):
    """Damage and stores are the `Ship`'s. A fit seldom changes, so its figures are cached."""

    hull: Hull
    batteries: tuple[Battery, ...] = ()
    berths: int = 0
    modifications: tuple[Modification, ...] = ()

    @cached_property
    def bonus(self) -> Counter[str]:
        """The modifications' effects, summed by word; one with no number counts 1."""
        bonus: Counter[str] = Counter()
        for modification in self.modifications:
            for effect in modification.effects:
                bonus[effect.word] += effect.number if effect.values else 1
        return bonus

    @cached_property
    def speed(self) -> int:
        """Under sail, in mph."""
        return max(self.hull.speed + self.bonus["mph"], 1) if self.hull.speed else 0

    @cached_property
    def speed_class(self) -> SpeedClass:
        return self.hull.speed_class.shifted(self.bonus["speed-class"])

    @cached_property
    def handling(self) -> int:
        return self.hull.handling + self.bonus["handling"]

    @cached_property
    def armor(self) -> int:
        return max(self.hull.armor + self.bonus["armor"], 0)

    @cached_property
    def toughness(self) -> int:
        return max(self.hull.toughness + self.bonus["toughness"], 0)

    @cached_property
    def hits(self) -> int:
        return max(self.hull.hits + self.bonus["hits"], 1)

    @cached_property
    def save(self) -> int:
        return min(max(self.hull.save_on - self.bonus["save"], BEST_SAVE), WORST_SAVE)

    @cached_property
    def cargo(self) -> Fraction:
        return Fraction(self.hull.cargo) * max(100 + self.bonus["cargo"], 0) / 100

    @cached_property
    def full_crew(self) -> int:
        return self._crewed(self.hull.full_crew)

    @cached_property
    def min_crew(self) -> int:
        return self._crewed(self.hull.min_crew)

    def _crewed(self, hands: int) -> int:
        return max(math.ceil(hands * (100 + self.bonus["crew"]) / 100), 1)

    @cached_property
    def bunks(self) -> int:
        """Berths, or a boat's seats, that modifications add at no cost to the hold."""
        room = self.hull.seats or self.hull.full_crew + self.berths
        return room * self.bonus["bunks"] // 100

    @cached_property
    def ge(self) -> Decimal:
        return sum((each.cannon.ge * each.count for each in self.batteries), Decimal(0))

    @cached_property
    def rating(self) -> int:
        return sum(each.count for each in self.batteries)

    @cached_property
    def broadside(self) -> tuple[Battery, ...]:
        return tuple(each for each in self.batteries if each.mount is Mount.BROADSIDE)

    @cached_property
    def broadside_guns(self) -> int:
        return sum(each.firing for each in self.broadside)

    @cached_property
    def broadside_pounds(self) -> int:
        return sum(each.firing * each.cannon.pounds for each in self.broadside)

    @cached_property
    def salvo_pounds(self) -> int:
        """The shot that one broadside uses, or one round of the chasers on a ship with no other."""
        return self.broadside_pounds or sum(b.count * b.cannon.pounds for b in self.batteries)

    @cached_property
    def gunners_needed(self) -> int:
        return math.ceil(self.ge * GUNNERS_PER_GE)

    def with_guns(self, cannon: Cannon, mount: Mount, more: int) -> "Fit":
        """Add guns to a battery, or with a negative number take them from it."""
        key = Battery(cannon, mount, 0).key
        batteries = {each.key: each for each in self.batteries}
        held = batteries.get(key, Battery(cannon, mount, 0))
        batteries[key] = replace(held, count=held.count + more)
        return replace(self, batteries=tuple(b for b in batteries.values() if b.count > 0))
