"""A campaign's voyages and prep, and the roll tables of the sea."""

from pathlib import Path
from typing import Any

from django.db import models

from campaigns.rules import options
from engine.models import EntityRow
from tables.models.kinds import roll_kind
from voyages.rules.encounters import ENCOUNTER_EFFECTS
from voyages.rules.navigation import DEVIATION_EFFECTS
from voyages.rules.prep import Played, Prep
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


class PrepRow(EntityRow[Prep]):
    holds = Prep
    saved_as = "prep"
    undoable = False

    class Meta(EntityRow.Meta):
        verbose_name = "prep"
        verbose_name_plural = "prep"


class PlayedRow(EntityRow[Played]):
    holds = Played
    saved_as = "played"

    prep = models.UUIDField()

    class Meta(EntityRow.Meta):
        verbose_name = "played prep"
        verbose_name_plural = "played prep"


REGIONAL = {
    "encounters-main": "Encounters on the Main",
    "encounters-atlantic": "Encounters in the Atlantic",
    "encounters-cape": "Encounters off the Cape",
    "encounters-indies": "Encounters in the Indies",
}
ENCOUNTERS = roll_kind(
    options.ENCOUNTERS,
    "Encounters at sea",
    "V14",
    "1d20",
    ENCOUNTER_EFFECTS,
    DATA,
    others=REGIONAL,
    secret=True,
)
DEVIATION = roll_kind(
    "deviation", "Deviation", "V11", "1d5", DEVIATION_EFFECTS, DATA, fixed_dice=True
)
