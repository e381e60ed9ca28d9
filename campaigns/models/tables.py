"""The tables that an admin edits, and roll tables in particular."""

from django.db import models

from campaigns.models.people import NAME_LENGTH
from campaigns.rules.state import Origin

ORIGINS = [(origin.value, origin.value) for origin in Origin]
ORIGIN_HELP = (
    "book: printed in a source. core: from a source's parent game. ruling: a reading of an "
    "unclear source. house: made up where the sources have nothing."
)


class TableRow(models.Model):
    """A named row of a table that every campaign on the site shares."""

    key = models.SlugField(
        max_length=NAME_LENGTH,
        unique=True,
        help_text="Identifies the row for good, so that ships and campaigns follow a renaming.",
    )
    name = models.CharField(max_length=NAME_LENGTH)
    origin = models.CharField(
        max_length=6, choices=ORIGINS, default=Origin.HOUSE.value, help_text=ORIGIN_HELP
    )
    note = models.CharField(max_length=400, blank=True, help_text="Shown wherever the row is.")
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Whatever already uses it keeps it."
    )

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class RollTable(TableRow):
    kind = models.CharField(max_length=30, help_text="Which rule rolls on this table.")
    dice = models.CharField(max_length=20, help_text="What is rolled, such as 1d20 or 2d6.")


class RollRow(models.Model):
    table = models.ForeignKey(RollTable, models.CASCADE, related_name="rows")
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
        ordering = ["table_id", "low"]

    def __str__(self) -> str:
        return self.title
