"""Where goods come from: how far each is carried, and a likely trade for a new port (T1)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from engine.core.dice import Chance
from world.rules.geometry import MILES_PER_DEGREE, Point, Surface, latitude
from world.rules.goods import Good, Tariff
from world.rules.places import Place, Size

EARTH_RADIUS = math.degrees(MILES_PER_DEGREE)
# Another port's trade makes a good this many times as likely to be drawn.
PARTNERED = 8

Spot = tuple[float, float, float]


class Sources:
    """The ports of one chart that export each good. Miles are as the crow flies."""

    def __init__(self, places: Iterable[Place], tariff: Tariff, surface: Surface) -> None:
        self._surface = surface
        self._spots: dict[str, list[Spot]] = defaultdict(list)
        for place in places:
            for good in tariff.listed(place.exports):
                self._spots[good.key].append(self._spot(place.point))

    def miles_from(self, point: Point) -> dict[str, float]:
        """To the nearest for each good that has any."""
        chord = partial(math.dist, self._spot(point))
        return {good: self._arc(min(map(chord, spots))) for good, spots in self._spots.items()}

    def _spot(self, point: Point) -> Spot:
        if not self._surface.globe:
            return point[0], point[1], 0.0
        east, north = math.radians(point[0]), math.radians(latitude(point[1]))
        return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)

    def _arc(self, chord: float) -> float:
        if self._surface.globe:
            return 2 * EARTH_RADIUS * math.asin(min(chord / 2, 1))
        return chord * self._surface.scale


def with_likely_trade(
    place: Place, neighbours: list[Place], tariff: Tariff, chance: Chance
) -> Place:
    """It wants what its neighbours export, and exports what they want. A village deals cheap."""
    exported = Counter(good for each in neighbours for good in tariff.listed(each.exports))
    wanted = Counter(good for each in neighbours for good in tariff.listed(each.wants))
    by_price = sorted(tariff.goods.values(), key=lambda good: good.price)
    fitting = by_price[: max(len(by_price) * (2 + place.size) // (2 + Size.CAPITAL), 6)]

    def draw(partners: Counter[Good], rivals: Counter[Good]) -> tuple[str, ...]:
        def lot(good: Good) -> float:
            return float(chance() ** ((1 + rivals[good]) / (PARTNERED if partners[good] else 1)))

        drawn = sorted(fitting, key=lot, reverse=True)[: 2 if place.size is Size.VILLAGE else 3]
        for good in drawn:
            fitting.remove(good)
        return tuple(good.name for good in drawn)

    return replace(place, exports=draw(wanted, exported), wants=draw(exported, wanted))
