"""The tables of trade: goods (T1), what a port of each size can do (T4), and the rates."""

import math
from functools import cached_property

from engine.core.names import fold
from engine.core.state import State
from world.rules.places import Kind, Place, Size

# What a port's merchants keep even at the best of prices.
MARGIN = 1.01


class Good(State, frozen=True):
    """`price` is dollars a ton. A town that exports or wants it deals in so many `tons`.

    A ton of it `feeds` a hungry crew for so many man-days.
    """

    key: str
    name: str
    price: int
    tons: int
    feeds: int


class Harbour(State, frozen=True):
    """A port of one size. Its yard `builds` and `steps_masts` for hulls up to so many tons."""

    market_percent: int
    builds: int
    steps_masts: int
    mends_percent: int
    hands: int


class Rates(State, frozen=True, rename="kebab"):
    """The rows of the Rates table, whose notes say what each means."""

    export_percent: float
    want_percent: float
    distance_percent: float
    thin_percent: float
    move_percent: float
    recovery_days: float
    drift_percent: float
    haggle_percent: float
    glut_percent: float
    shortage_percent: float
    coin_percent: float
    ship_ransom_percent: float
    prisoner_ransom: float
    hunger_days: float
    half_ration_days: float
    overdue_days: float
    cruise_days: float
    losses_percent: float
    desertion_percent: float
    leave_days: float
    leave_price: float
    fair_share: float

    @property
    def spread(self) -> float:
        """Buying over selling. No drift or haggling can close it, so no port pays its own back."""
        drift, haggle = self.drift_percent / 100, 2 * self.haggle_percent / 100
        return MARGIN * (1 + drift) / (1 - drift) * (1 + haggle) / (1 - haggle)

    def ransom(self, heads: int, share: float = 1) -> int:
        return math.floor(heads * self.prisoner_ransom * share)

    def left_after(self, days: int) -> float:
        """The share of a deal's effect that a market still feels."""
        return float(0.1 ** (max(days, 0) / self.recovery_days))


class Tariff(State, frozen=True, dict=True):
    goods: dict[str, Good]
    harbours: dict[Size, Harbour]
    rates: Rates

    @cached_property
    def _by_name(self) -> dict[str, Good]:
        """Ports and lots know a good by name. Its key finds it after an admin has renamed it."""
        goods = self.goods.values()
        return {it.key.replace("-", " "): it for it in goods} | {fold(it.name): it for it in goods}

    def good(self, name: str) -> Good | None:
        return self._by_name.get(fold(name))

    def listed(self, names: tuple[str, ...]) -> list[Good]:
        """Those of these that are in the table."""
        return list(dict.fromkeys(filter(None, map(self.good, names))))

    def harbour(self, place: Place) -> Harbour:
        """A bare anchorage or a wreck can do no more than a village."""
        return self.harbours[place.size if has_market(place) else Size.VILLAGE]


def has_market(place: Place) -> bool:
    return place.kind is Kind.PORT or bool(place.exports or place.wants)
