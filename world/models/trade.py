"""The tables of trade and of life aboard."""

from django.core.exceptions import ValidationError

from engine.core.words import number
from tables.models import TableRow
from tables.models.kinds import row_kind
from tables.models.rows import exact, whole
from world.models.tables import DATA

# The least and the most of a rate, by its key or else by its last word.
LIMITS = {
    "export-percent": (1, 100),
    "want-percent": (100, 1000),
    "move-percent": (1, 1000),
    "drift-percent": (0, 50),
    "haggle-percent": (0, 20),
    "glut-percent": (0, 90),
    "shortage-percent": (0, 1000),
    "losses-percent": (1, 100),
    "percent": (0, 100),
    "days": (1, 3650),
}


class GoodRow(TableRow):
    about = "What markets deal in. Each port has its own exports and wants."

    price = whole(1, 1_000_000, "Dollars a ton, before a port's own trade and its distance.")
    tons = whole(1, 100_000, "What a town that exports it has for sale. Fewer tons move more.")
    feeds = whole(0, 1000, "Man-days in a ton, once the provisions are gone.", default=0)

    class Meta(TableRow.Meta):
        verbose_name = "good"


class HarbourRow(TableRow):
    about = "The market, the yard and the hands for hire in a port of each size."
    fixed = True

    market_percent = whole(1, 10_000, "Its market, as a percent of the tons in the Goods table.")
    builds = whole(0, 100_000, "The largest hull that its yard builds, in tons of cargo.")
    steps_masts = whole(0, 100_000, "The largest hull that it can give a mast, in tons of cargo.")
    mends_percent = whole(0, 100, "It repairs a ship up to this percent of her Hits.")
    hands = whole(0, 100_000, "Hands for hire. They come back as prices recover.")

    class Meta(TableRow.Meta):
        verbose_name = "port size"


class RateRow(TableRow):
    about = "The figures of prices, plunder and a crew's mood."
    shown = ("amount", "note")
    fixed = True

    amount = exact("0", 1_000_000, "In the unit that the note gives.")

    class Meta(TableRow.Meta):
        verbose_name = "rate"

    def vet(self) -> None:
        limits = LIMITS.get(self.key) or LIMITS.get(self.key.rpartition("-")[2])
        if limits and not limits[0] <= self.amount <= limits[1]:
            allowed = f"from {limits[0]:,} to {limits[1]:,}"
            raise ValidationError(
                {"amount": f"Give a figure {allowed}, not {number(self.amount)}."}
            )


GOODS = row_kind("goods", GoodRow, DATA)
HARBOURS = row_kind("harbours", HarbourRow, DATA)
RATES = row_kind("rates", RateRow, DATA)
