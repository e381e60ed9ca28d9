"""A campaign's ships, and plans for them."""

from django.db import models

from engine.models.entities import EntityRow
from shipyard.rules.plans import Design, Proposal
from shipyard.rules.ship import Ship


class ShipRow(EntityRow[Ship]):
    holds = Ship

    party = models.BooleanField()
    seen = models.BooleanField()
    fate = models.CharField(max_length=80, blank=True)
    date = models.DateField()
    voyage = models.UUIDField(null=True)
    battle = models.UUIDField(null=True)

    class Meta(EntityRow.Meta):
        verbose_name = "ship"
        indexes = [
            models.Index(fields=["campaign", "fate", "battle"], name="ship_afloat"),
            models.Index(fields=["campaign", "party", "date"], name="ship_date"),
            models.Index(fields=["campaign", "id"], name="ship_newest"),
        ]


class DesignRow(EntityRow[Design]):
    holds = Design

    class Meta(EntityRow.Meta):
        verbose_name = "design"


class ProposalRow(EntityRow[Proposal]):
    holds = Proposal

    ship = models.UUIDField()

    class Meta(EntityRow.Meta):
        verbose_name = "proposal"
