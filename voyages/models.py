"""A campaign's voyages, and the two roll tables of the sea."""

from pathlib import Path
from typing import Any

from django.db import models

from engine.models import EntityRow
from tables.models.kinds import roll_kind
from voyages.rules.encounters import ENCOUNTER_EFFECTS
from voyages.rules.navigation import DEVIATION_EFFECTS
from voyages.rules.voyage import Voyage

DATA = Path(__file__).parent / "data"


def _public_and_loss(voyage: dict[str, Any]) -> dict[str, Any]:
    """Format 0 called a public voyage the party's, and had a sentence for every ending."""
    losses = {"Lost at sea": "at sea", "Lost in battle": "in battle", "An anchorage": ""}
    if (ending := voyage.get("ending")) in losses:
        voyage |= {"ending": "", "loss": losses[ending]}
    return voyage | {"public": voyage.get("party", True)}


class VoyageRow(EntityRow[Voyage]):
    holds = Voyage
    saved_as = "voyage"
    upgrades = (_public_and_loss,)
    known_to_players = {"public": True}
    journal_group = "Voyages"
    url_name = "voyages:voyage"

    public = models.BooleanField()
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
