"""The nations, ports and winds of the built-in charts, which every campaign starts from."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from uuid import UUID, uuid5

from django.core.exceptions import ValidationError
from django.db import models

from engine.core.state import NOBODY
from engine.core.words import listing
from tables.models import TableRow
from tables.models.kinds import row_kind
from tables.models.rows import beside, exact, whole
from world.atlas import find_sea
from world.rules.belts import Belt, read_corners
from world.rules.charts import WORLD
from world.rules.factions import Colour, Faction, Flag, Pattern
from world.rules.geometry import QUARTER_CHOICES, Surface, northing
from world.rules.places import Place, Size, check_position, read_goods
from world.rules.wind import Strength

DATA = Path(__file__).parent.parent / "data"


def _word(words: Iterable[str], help_text: str, **more: Any) -> "models.CharField[str, str]":
    choices = [(str(word), str(word)) for word in words]
    return models.CharField(max_length=10, choices=choices, help_text=help_text, **more)


def _strength(help_text: str, default: Strength) -> "models.IntegerField[int, int]":
    choices = [(each.value, each.label) for each in Strength]
    return models.IntegerField(choices=choices, default=default.value, help_text=help_text)


class WorldRow(TableRow):
    """A campaign sees it as an entity, until its GM saves one with the same id over it."""

    stamped = True

    class Meta(TableRow.Meta):
        abstract = True

    @classmethod
    def id_for(cls, key: str) -> UUID:
        return uuid5(NOBODY, f"{cls._meta.verbose_name} {key}")

    @property
    def saved_key(self) -> str:
        return str(self.id_for(self.key))


class NationRow(WorldRow):
    pattern = _word(Pattern, "The design of its flag.", default=Pattern.PLAIN.value)
    ground = _word(Colour, "The flag's main colour.", default=Colour.RED.value)
    device = _word(Colour, "The colour of the design.", default=Colour.WHITE.value)
    third = _word(Colour, "Used by bands, pales and a canton.", default=Colour.BLUE.value)

    class Meta(WorldRow.Meta):
        verbose_name = "nation"

    def in_use(self) -> bool:
        return PortRow.objects.filter(nation=self.key).exists() or super().in_use()

    def entity(self) -> Faction:
        colours = map(Colour, (self.ground, self.device, self.third))
        return Faction(self.id_for(self.key), self.name, flag=Flag(Pattern(self.pattern), *colours))


class PortRow(WorldRow):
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
        keys = list(NationRow.objects.values_list("key", flat=True))
        if self.nation and self.nation not in keys:
            offered = listing(keys[:30], "or")
            raise ValidationError(
                {"nation": f"No nation has the key “{self.nation}”. Use {offered}."}
            )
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
    first_month = whole(1, 12, "The month in which it sets in.", default=1)
    last_month = whole(1, 12, "The last month that it blows, perhaps in the next year.", default=12)
    source = models.IntegerField(
        choices=QUARTER_CHOICES,
        help_text="The quarter that it prevails from.",
    )
    least = _strength("No card takes it below this.", Strength.BECALMED)
    most = _strength("No card takes it above this.", Strength.STRONG)
    corners = models.CharField(
        max_length=1200,
        help_text="Two for a box, the western first, or more for any shape: 10N 80W; 30N 20W. "
        "Where belts overlap, the smaller wins.",
    )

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
            corners=read_corners(self.corners, Surface(globe=True)),
            source=int(self.source),
            least=Strength(int(self.least)),
            most=Strength(int(self.most)),
            first=int(self.first_month),
            last=int(self.last_month),
        )


NATIONS = row_kind("nations", NationRow, DATA)
PORTS = row_kind("ports", PortRow, DATA)
WINDS = row_kind("winds", WindRow, DATA)
