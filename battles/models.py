"""A campaign's battles, and the tables that they use."""

from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import models

from battles.rules.battle import Battle
from battles.rules.blackpowder import Firearm
from battles.rules.boarding import CREW_EFFECTS, SKIRMISH_EFFECTS
from battles.rules.effects import ARTILLERY_EFFECTS
from battles.rules.enemy import ENEMY_EFFECTS
from battles.rules.figures import limits_of
from engine.core.words import number
from engine.models import EntityRow
from shipyard.rules.catalogue import MODIFICATION_EFFECTS
from tables.models import TableRow
from tables.models.kinds import roll_kind, row_kind
from tables.models.rows import exact

DATA = Path(__file__).parent / "data"

ENEMY_ACTIONS = roll_kind("enemy-actions", "Enemy actions", "B4", "1d6", ENEMY_EFFECTS, DATA)
EFFECTS = roll_kind(
    "artillery-effects", "Artillery Effects", "B12", "1d20", ARTILLERY_EFFECTS, DATA
)
SKIRMISH = roll_kind("skirmish", "Skirmish", "B14", "1d20", SKIRMISH_EFFECTS, DATA, fixed_dice=True)
CREWS = roll_kind(
    "crew-against-crew", "Crew against crew", "B15", "2d6", CREW_EFFECTS, DATA, fixed_dice=True
)
ADVANCEMENTS = roll_kind(
    "advancements", "Crew advancements", "B17", "1d10", MODIFICATION_EFFECTS, DATA
)
RIGGING = roll_kind("rigging-effects", "Effects aloft", "B20", "1d6", ARTILLERY_EFFECTS, DATA)
DECK = roll_kind("deck-effects", "Effects on deck", "B20", "1d6", ARTILLERY_EFFECTS, DATA)
FORT = roll_kind("fort-effects", "Effects on a fort", "B21", "1d10", ARTILLERY_EFFECTS, DATA)
INJURIES = roll_kind("injuries", "Injuries", "P1", "1d8", {}, DATA)


class FigureRow(TableRow):
    about = "The figures of gunnery by weight of metal, of morale and of the chase."
    shown = ("amount", "note")
    fixed = True

    amount = exact("0", 10_000, "In the unit that the note gives.")

    class Meta(TableRow.Meta):
        verbose_name = "battle figure"

    def vet(self) -> None:
        least, most = limits_of(self.key)
        if not least <= self.amount <= most:
            allowed = f"from {least:,} to {most:,}, not {number(self.amount)}"
            raise ValidationError({"amount": f"Give a figure {allowed}."})
        if self.amount % 1 and not self.key.endswith("percent"):
            raise ValidationError({"amount": f"Give a whole number, not {number(self.amount)}."})


FIGURES = row_kind("battle-figures", FigureRow, DATA)


class BattleRow(EntityRow[Battle]):
    holds = Battle
    saved_as = "battle"
    journal_group = "Battles"
    url_name = "battles:battle"

    over = models.BooleanField()

    class Meta(EntityRow.Meta):
        verbose_name = "battle"
        indexes = [
            models.Index(fields=["campaign", "over", "gone", "id"], name="battle_over"),
            models.Index(fields=["campaign", "id"], name="battle_newest"),
        ]


class FirearmRow(EntityRow[Firearm]):
    holds = Firearm
    saved_as = "firearm"

    class Meta(EntityRow.Meta):
        verbose_name = "firearm"
