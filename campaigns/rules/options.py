"""A campaign's options."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from msgspec.structs import replace

from campaigns.rules.calendar import Calendar
from engine.core.state import State
from engine.core.words import number

DOLLARS_PER_GP = 3
# The kind of roll table that a region may name.
ENCOUNTERS = "encounters"


class Currency(StrEnum):
    """What prices are shown and typed in. Money itself is always whole dollars."""

    DOLLARS = "$"
    GOLD = "gp"

    def show(self, dollars: int | Decimal) -> str:
        if self is Currency.GOLD:
            return f"{number(Fraction(dollars) / DOLLARS_PER_GP)} gp"
        return f"-${-dollars:,}" if dollars < 0 else f"${dollars:,}"


class Gunnery(StrEnum):
    """How an attack is resolved."""

    BOOK = "by the book"
    METAL = "by weight of metal"
    GUNS = "gun by gun"

    @classmethod
    def of(cls, gun_by_gun: bool, weight_of_metal: bool) -> "Gunnery":
        """From the two switches that options and battles are saved with."""
        return cls.GUNS if gun_by_gun else cls.METAL if weight_of_metal else cls.BOOK


class Options(State, frozen=True, kw_only=True):
    """`roll_tables` maps a kind of roll table to the key of the one to use, if not the default.

    `own_tables` came with this campaign's file under 1.0.0, and are offered to it though retired.
    With `by_region`, the built-in regions bring their own encounters (W6).
    An `own_world` has none of the built-in charts, ports, nations, winds or regions.
    With `wind_belts` the prevailing wind goes by place and season (W5). Without, the GM sets it.
    Prices drift by the `secret`, which no screen shows. With `players_act`, a party's players do
    its business in port unasked (C3).
    """

    berths_round_up: bool = False
    gun_by_gun: bool = False
    weight_of_metal: bool = False
    track_stores: bool = True
    currency: Currency = Currency.DOLLARS
    ask_dice: bool = False
    ask_pcs_only: bool = False
    first_day: date = date(1715, 3, 1)
    calendar: Calendar = Calendar()
    wind_belts: bool = False
    markets: bool = False
    life_aboard: bool = False
    players_act: bool = False
    by_region: bool = False
    own_world: bool = False
    secret: int = 0
    roll_tables: dict[str, str] = {}
    own_tables: tuple[str, ...] = ()

    def rolling_on(self, chosen: Mapping[str, str]) -> "Options":
        """With these roll tables, by kind. One of encounters takes the built-in regions' place."""
        tables = {kind: key for kind, key in {**self.roll_tables, **chosen}.items() if key != kind}
        by_region = self.by_region and ENCOUNTERS not in chosen
        return replace(self, roll_tables=tables, by_region=by_region)

    @property
    def gunnery(self) -> Gunnery:
        return Gunnery.of(self.gun_by_gun, self.weight_of_metal)

    @property
    def trade_or_life(self) -> bool:
        """Either brings purses, common stores, and a port that players can open."""
        return self.markets or self.life_aboard

    @property
    def parties_act(self) -> bool:
        """`players_act` counts only where there is a port for players to open."""
        return self.players_act and self.trade_or_life


# The defaults are what a campaign from 1.0.0 has always played by.
AS_PRINTED = Options()
FULL_CAMPAIGN = Options(
    weight_of_metal=True, wind_belts=True, markets=True, life_aboard=True, by_region=True
)
