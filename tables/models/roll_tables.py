"""Roll tables, as they are stored."""

from functools import cached_property

from django.core.exceptions import ValidationError
from django.db import models

from engine.core.names import NAME_LENGTH
from engine.models.campaigns import all_campaigns
from tables.models.kinds import ROLL_KINDS, ROW_KINDS, RollKind
from tables.models.rows import ORIGIN_HELP, ORIGINS, TableRow, vet_effects
from tables.models.stamping import Stamping
from tables.rules.house import ROLLS
from tables.rules.origin import Origin


class RollTableRow(TableRow):
    about = "Encounters, Artillery Effects and the rest. Edit one, or copy it."

    kind = models.CharField(max_length=30, help_text="Which rule rolls on this table.")
    dice = models.CharField(max_length=20, help_text="What is rolled, such as 1d20 or 2d6.")

    class Meta(TableRow.Meta):
        verbose_name = "roll table"

    @property
    def roll_kind(self) -> RollKind:
        return ROLL_KINDS[self.kind]

    @property
    def shipped(self) -> bool:
        """Whether it comes with the app."""
        return self.key in (self.kind, *self.roll_kind.others)

    @cached_property
    def results(self) -> list["RollResultRow"]:
        """Lowest first. A campaign's own table is given them, since it is not in the database."""
        return list(self.rows.all())

    def vet(self) -> None:
        if self.retired and self.key == self.kind:
            raise ValidationError({"retired": "New campaigns start with this table, so it stays."})

    def taken_keys(self) -> set[str]:
        """The `tables` command knows every table by its key, whatever its sort."""
        return {*ROW_KINDS, ROLLS, *super().taken_keys()}

    def in_use(self) -> bool:
        chosen = all_campaigns().filter(saved_options__contains=f'"{self.key}"')
        return chosen.exists() or super().in_use()


class RollResultRow(Stamping):
    table = models.ForeignKey(RollTableRow, models.CASCADE, related_name="rows")
    low = models.SmallIntegerField(help_text="The lowest total that gives this row.")
    high = models.SmallIntegerField(help_text="The highest total that gives this row.")
    title = models.CharField(max_length=NAME_LENGTH)
    text = models.CharField(max_length=600, blank=True, help_text="What the table is told.")
    effects = models.CharField(
        max_length=200, blank=True, help_text="What the app does, divided by semicolons."
    )
    origin = models.CharField(
        max_length=6, choices=ORIGINS, default=Origin.HOUSE.value, help_text=ORIGIN_HELP
    )

    class Meta:
        verbose_name = "roll row"
        ordering = ["table_id", "low"]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        vet_effects(self.effects, self.table.roll_kind.vocabulary)
