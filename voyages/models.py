"""A campaign's voyages, and the two roll tables of the sea."""

from pathlib import Path

from django.db import models

from engine.models.entities import EntityRow
from tables.models.kinds import roll_kind
from voyages.rules.encounters import ENCOUNTER_EFFECTS
from voyages.rules.navigation import DEVIATION_EFFECTS
from voyages.rules.voyage import Voyage

DATA = Path(__file__).parent / "data"


class VoyageRow(EntityRow[Voyage]):
    holds = Voyage

    party = models.BooleanField()
    stage = models.CharField(max_length=10)
    chart = models.CharField(max_length=36)

    class Meta(EntityRow.Meta):
        verbose_name = "voyage"
        indexes = [
            models.Index(fields=["campaign", "stage", "gone", "id"], name="voyage_stage"),
            models.Index(fields=["campaign", "id"], name="voyage_newest"),
            models.Index(fields=["campaign", "chart"], name="voyage_chart"),
        ]


ENCOUNTERS = roll_kind("encounters", "Encounters at sea", "V14", "1d20", ENCOUNTER_EFFECTS, DATA)
DEVIATION = roll_kind("deviation", "Deviation", "V11", "1d5", DEVIATION_EFFECTS, DATA)
