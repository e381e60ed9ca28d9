"""A campaign's ships, and plans for them."""

from django.db import models

from engine.models import EntityRow
from shipyard.models.upgrades import party_and_location
from shipyard.rules.motions import Motion
from shipyard.rules.plans import Design, Proposal
from shipyard.rules.ship import Ship


class ShipRow(EntityRow[Ship]):
    holds = Ship
    saved_as = "ship"
    upgrades = (party_and_location,)
    known_to_players = {"seen": True}
    journal_group = "Ships"
    url_name = "shipyard:ship"

    party = models.UUIDField(null=True)
    seen = models.BooleanField()
    fate = models.CharField(max_length=80, blank=True)
    party_date = models.DateField(null=True)
    voyage = models.UUIDField(null=True)
    battle = models.UUIDField(null=True)
    faction = models.UUIDField(null=True)
    captain_id = models.UUIDField(null=True)
    itinerary = models.UUIDField(null=True)

    class Meta(EntityRow.Meta):
        verbose_name = "ship"
        indexes = [
            models.Index(fields=["campaign", "fate", "battle"], name="ship_afloat"),
            models.Index(fields=["campaign", "party_date"], name="ship_party_date"),
            models.Index(fields=["campaign", "id"], name="ship_newest"),
        ]


class DesignRow(EntityRow[Design]):
    holds = Design
    saved_as = "design"

    class Meta(EntityRow.Meta):
        verbose_name = "design"


class ProposalRow(EntityRow[Proposal]):
    holds = Proposal
    saved_as = "proposal"

    ship = models.UUIDField()

    class Meta(EntityRow.Meta):
        verbose_name = "proposal"


class MotionRow(EntityRow[Motion]):
    holds = Motion
    saved_as = "motion"

    ship = models.UUIDField()

    class Meta(EntityRow.Meta):
        verbose_name = "motion"
