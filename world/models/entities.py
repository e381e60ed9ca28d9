"""A campaign's own world: its maps, places, factions, people, winds, traffic, markets and notes."""

from django.db import models

from campaigns.models import Campaign
from engine.models import EntityRow
from world.rules.belts import Belt
from world.rules.charts import Chart
from world.rules.factions import Faction, Npc
from world.rules.markets import Market
from world.rules.notes import Note
from world.rules.places import Place
from world.rules.traffic import Itinerary


class Picture(models.Model):
    """Kept in the database, so that one backup holds everything and any host can serve it.

    A picture never changes. A chart refers to it by `uid`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    uid = models.UUIDField()
    content_type = models.CharField(max_length=40)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="picture_uid")]

    def __str__(self) -> str:
        return f"picture {self.uid}"


class ChartRow(EntityRow[Chart]):
    holds = Chart
    saved_as = "chart"

    class Meta(EntityRow.Meta):
        verbose_name = "chart"


class PlaceRow(EntityRow[Place]):
    holds = Place
    saved_as = "place"
    known_to_players = {"secret": False}

    class Meta(EntityRow.Meta):
        verbose_name = "place"


class FactionRow(EntityRow[Faction]):
    holds = Faction
    saved_as = "faction"
    known_to_players = {"secret": False}

    class Meta(EntityRow.Meta):
        verbose_name = "faction"


class NpcRow(EntityRow[Npc]):
    holds = Npc
    saved_as = "npc"
    known_to_players = {"secret": False}

    class Meta(EntityRow.Meta):
        verbose_name = "person"
        verbose_name_plural = "people"


class BeltRow(EntityRow[Belt]):
    holds = Belt
    saved_as = "belt"

    class Meta(EntityRow.Meta):
        verbose_name = "region"


class ItineraryRow(EntityRow[Itinerary]):
    holds = Itinerary
    saved_as = "itinerary"

    class Meta(EntityRow.Meta):
        verbose_name = "itinerary"
        verbose_name_plural = "itineraries"


class MarketRow(EntityRow[Market]):
    holds = Market
    saved_as = "market"

    class Meta(EntityRow.Meta):
        verbose_name = "market"


class NoteRow(EntityRow[Note]):
    holds = Note
    saved_as = "note"
    undoable = False

    subject = models.UUIDField()
    player_search = models.TextField(blank=True)
    gm_search = models.TextField(blank=True)

    class Meta(EntityRow.Meta):
        verbose_name = "note"
