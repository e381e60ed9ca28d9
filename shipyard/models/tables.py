"""The ship tables, which an admin edits and every campaign shares."""

from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.models import TableRow
from campaigns.tables import row_kind
from shipyard.rules.catalogue import ModificationKind, SpeedClass
from shipyard.rules.fit import BEST_SAVE, WORST_SAVE

DATA = Path(__file__).parent.parent / "data"


def _whole(least: int, most: int, help_text: str, **more: Any) -> "models.IntegerField[int, int]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.IntegerField(validators=limits, help_text=help_text, **more)


def _exact(
    least: str, most: int, help_text: str, **more: Any
) -> "models.DecimalField[Decimal, Decimal]":
    limits = [MinValueValidator(Decimal(least)), MaxValueValidator(most)]
    return models.DecimalField(
        max_digits=12, decimal_places=2, validators=limits, help_text=help_text, **more
    )


class HullRow(TableRow):
    family = models.CharField(max_length=40, help_text="Groups hulls in the picker.")
    price = _whole(0, 100_000_000, "Base price in dollars, without guns.")
    cargo = _exact("0", 100_000, "Tons that the hold takes, guns and berths included.")
    full_crew = _whole(1, 5000, "Sailors needed to work her with no penalty.")
    max_guns = _whole(0, 500, "Gun equivalents that she can mount.")
    speed = _whole(0, 100, "Miles an hour under sail; 0 with no sail.")
    rowed = _whole(0, 100, "Miles an hour under oars; 0 with none.", default=0)
    rowers = _whole(0, 5000, "Hands needed at the oars.", default=0)
    seats = _whole(0, 5000, "People that an open boat holds; 0 for a ship.", default=0)
    weight = _exact("0", 10_000, "Tons that a boat takes as another ship's cargo.", default=0)
    masts = _whole(0, 8, "Each mast lost takes its share of her speed.")
    handling = _whole(-10, 10, "Added to the captain's Boating roll and to Positioning.")
    armor = _whole(0, 50, "Used gun by gun. Above 0 it is Heavy Armor at personal scale.")
    toughness = _whole(0, 100, "What damage must pass, gun by gun.")
    wounds = _whole(1, 100, "As printed. Battles use Hits.")
    hits = _whole(1, 100, "Hits that sink her. By default, her Wounds.")
    save_on = _whole(BEST_SAVE, WORST_SAVE, "She saves on this or more, on a d6.")
    min_crew = _whole(1, 5000, "She surrenders when a loss leaves fewer fit crew than this.")
    speed_class = models.IntegerField(
        choices=[(each.value, each.label) for each in SpeedClass],
        help_text="The faster class has +2 to Positioning.",
    )

    class Meta(TableRow.Meta):
        verbose_name = "hull"


class CannonRow(TableRow):
    ge = _exact(
        "0.25", 100, "Gun equivalents: sets its tons, price and gunners.", verbose_name="GE"
    )
    pounds = _whole(1, 1000, "Weight of one round of shot.")
    ap = _whole(0, 50, "Armor that it ignores, gun by gun.", verbose_name="AP")
    damage = models.CharField(max_length=20, help_text="Dice, such as 2d8-1. Used gun by gun.")
    short_range = _whole(1, 10_000, "Yards within which it shoots at no penalty.")
    medium_range = _whole(1, 10_000, "Yards within which it shoots at -2.")
    long_range = _whole(1, 10_000, "Yards within which it shoots at -4. Decides superior range.")

    class Meta(TableRow.Meta):
        verbose_name = "cannon"
        verbose_name_plural = "cannon"


class ModificationRow(TableRow):
    kind = models.CharField(
        max_length=20,
        choices=[(k.value, k.value) for k in ModificationKind if k != ModificationKind.ADVANCEMENT],
        help_text="Groups modifications in the designer.",
    )
    price_percent = _whole(-90, 1000, "Percent of the hull's base price; below 0 it lowers it.")
    effects = models.CharField(max_length=200, help_text="What it does, divided by semicolons.")

    class Meta(TableRow.Meta):
        verbose_name = "modification"


class LoadoutRow(TableRow):
    roll = _whole(1, 6, "The face of a d6 that gives this loadout.")
    guns_percent = _whole(0, 100, "Percent of the hull's Maximum Guns that is mounted.")
    main_gun = models.SlugField(max_length=80, help_text="The key of the cannon mostly carried.")
    heavy_gun = models.SlugField(max_length=80, help_text="The key of the heavier cannon.")
    heavy_percent = _whole(0, 100, "Percent of the gun equivalents that go to the heavier cannon.")
    chasers = _whole(0, 8, "Main guns at the bow, where there is room.")
    gunners_percent = _whole(0, 100, "Percent of full service.")
    marines_percent = _whole(0, 500, "Marines, as a percent of sailors and gunners.")
    days = _whole(1, 1000, "Days of provisions.")
    broadsides = _whole(1, 1000, "Broadsides of shot.")
    cargo_percent = _whole(0, 100, "Percent of the remaining hold that is filled with cargo.")
    cargo_name = models.CharField(max_length=80, blank=True, help_text="What that cargo is.")

    class Meta(TableRow.Meta):
        verbose_name = "loadout"


class PriceRow(TableRow):
    amount = _exact("0", 1_000_000, "In the unit that the note gives.")

    class Meta(TableRow.Meta):
        verbose_name = "price"


HULLS = row_kind("hulls", HullRow, DATA)
CANNON = row_kind("cannon", CannonRow, DATA)
MODIFICATIONS = row_kind("modifications", ModificationRow, DATA)
LOADOUTS = row_kind("loadouts", LoadoutRow, DATA)
PRICES = row_kind("prices", PriceRow, DATA)
