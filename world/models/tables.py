"""The nations, ports, winds and regions that every campaign starts from."""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any
from uuid import UUID, uuid5

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.rules.options import ENCOUNTERS
from engine.core.state import NOBODY, Entity
from tables.models import RollTableRow, TableRow
from tables.models.kinds import row_kind
from tables.models.rows import beside, exact, whole
from world.atlas import find_sea
from world.rules.belts import Belt, read_corners
from world.rules.charts import WORLD
from world.rules.factions import Colour, Faction, Flag, Pattern
from world.rules.geometry import GLOBE, QUARTER_CHOICES, northing
from world.rules.places import Place, Size, check_position, read_goods
from world.rules.wind import Strength

DATA = Path(__file__).parent.parent / "data"


def _word(words: Iterable[str], help_text: str, **more: Any) -> "models.CharField[str, str]":
    choices = [(str(word), str(word)) for word in words]
    return models.CharField(max_length=10, choices=choices, help_text=help_text, **more)


def _strength(help_text: str, default: Strength) -> "models.IntegerField[int, int]":
    choices = [(each.value, each.label) for each in Strength]
    return models.IntegerField(choices=choices, default=default.value, help_text=help_text)


def _corners(what: str) -> "models.CharField[str, str]":
    return models.CharField(
        max_length=1200,
        help_text="Two for a box, the western first, or more for any shape: 10N 80W; 30N 20W. "
        f"Where {what} overlap, the smaller wins.",
    )


class WorldRow(TableRow):
    """A campaign sees it as an entity, until its GM saves one with the same id over it."""

    charted = True

    class Meta(TableRow.Meta):
        abstract = True

    @classmethod
    def id_for(cls, key: str) -> UUID:
        return uuid5(NOBODY, f"{cls._meta.verbose_name} {key}")

    def entity(self) -> Entity:
        raise NotImplementedError

    @cached_property
    def as_entity(self) -> Entity:
        """Its entity, made once for all the campaigns that share this row."""
        return self.entity()

    @property
    def saved_key(self) -> str:
        return str(self.id_for(self.key))


class NationRow(WorldRow):
    about = "The factions that every campaign starts with, and their flags."

    pattern = _word(Pattern, "The design of its flag.", default=Pattern.PLAIN.value)
    ground = _word(Colour, "The flag's main colour.", default=Colour.RED.value)
    device = _word(Colour, "The colour of the design.", default=Colour.WHITE.value)
    third = _word(Colour, "Used by bands, pales and a canton.", default=Colour.BLUE.value)

    class Meta(WorldRow.Meta):
        verbose_name = "nation"

    def entity(self) -> Faction:
        colours = map(Colour, (self.ground, self.device, self.third))
        return Faction(self.id_for(self.key), self.name, flag=Flag(Pattern(self.pattern), *colours))


class PortRow(WorldRow):
    about = "The ports of the built-in charts: where each is, whose, how large, and its trade."
    shown = ("nation", "size", "exports", "wants")
    references = {"nation": NationRow}

    latitude = exact("-60", 70, "Degrees north; below 0, south.")
    longitude = exact("-180", 180, "Degrees east; below 0, west.")
    nation = models.SlugField(max_length=80, blank=True, help_text="The key of the nation there.")
    size = models.IntegerField(
        choices=[(each.value, each.label) for each in Size],
        default=Size.TOWN.value,
        help_text="A larger port has a deeper market, a better yard and more hands.",
    )
    exports = models.CharField(max_length=200, blank=True, help_text="Goods, divided by commas.")
    wants = models.CharField(max_length=200, blank=True, help_text="Goods, divided by commas.")

    class Meta(WorldRow.Meta):
        verbose_name = "port"

    @property
    def saved_texts(self) -> list[str]:
        """Ships and routes know a port by its name."""
        return [*super().saved_texts, json.dumps(self.name, ensure_ascii=False)]

    def vet(self) -> None:
        with beside("latitude"):
            check_position(self.name, self.entity().point, find_sea(WORLD))

    def entity(self) -> Place:
        return Place(
            self.id_for(self.key),
            self.name,
            point=(float(self.longitude), round(northing(float(self.latitude)), 3)),
            faction=NationRow.id_for(self.nation) if self.nation else None,
            size=Size(int(self.size)),
            exports=read_goods(self.exports),
            wants=read_goods(self.wants),
            about=self.note,
        )


class WindRow(WorldRow):
    about = "The prevailing winds of the built-in charts, by region and month."
    shown = ("first_month", "last_month", "source", "least", "most")

    first_month = whole(1, 12, "The month in which it sets in.", default=1)
    last_month = whole(1, 12, "The last month that it blows, perhaps in the next year.", default=12)
    source = models.IntegerField(
        choices=QUARTER_CHOICES,
        help_text="The quarter that it prevails from.",
    )
    least = _strength("No card takes it below this.", Strength.BECALMED)
    most = _strength("No card takes it above this.", Strength.STRONG)
    corners = _corners("belts")

    class Meta(WorldRow.Meta):
        verbose_name = "wind belt"

    def vet(self) -> None:
        if self.least > self.most:
            raise ValidationError({"least": "That is stronger than its most."})
        if self.corners:
            with beside("corners"):
                self.entity()

    def entity(self) -> Belt:
        return Belt(
            self.id_for(self.key),
            self.name,
            corners=read_corners(self.corners, GLOBE),
            source=int(self.source),
            least=Strength(int(self.least)),
            most=Strength(int(self.most)),
            first=int(self.first_month),
            last=int(self.last_month),
        )


class RegionRow(WorldRow):
    about = "The waters of the built-in charts that have encounters of their own."
    shown = ("encounters",)
    references = {"encounters": RollTableRow}

    encounters = models.SlugField(max_length=80, help_text="The key of the table rolled there.")
    corners = _corners("regions")

    class Meta(WorldRow.Meta):
        verbose_name = "encounter region"

    def may_name(self, column: str) -> list[Any]:
        return [table for table in super().may_name(column) if table.kind == ENCOUNTERS]

    def vet(self) -> None:
        if self.corners:
            with beside("corners"):
                self.entity()

    def entity(self) -> Belt:
        corners = read_corners(self.corners, GLOBE)
        uid, table = self.id_for(self.key), self.encounters
        return Belt(uid, self.name, corners=corners, source=0, encounters=table, windless=True)


NATIONS = row_kind("nations", NationRow, DATA)
PORTS = row_kind("ports", PortRow, DATA)
WINDS = row_kind("winds", WindRow, DATA)
REGIONS = row_kind("regions", RegionRow, DATA)
