"""The ship tables, which an admin edits and every campaign starts from."""

from pathlib import Path
from typing import NoReturn

from django.core.exceptions import ValidationError
from django.db import models

from engine.core.dice import dice
from engine.core.state import Refusal
from engine.core.words import number
from shipyard.rules.catalogue import MODIFICATION_EFFECTS, ModificationKind, SpeedClass
from shipyard.rules.fit import BEST_SAVE, WORST_SAVE
from tables.models import TableRow
from tables.models.kinds import row_kind
from tables.models.rows import beside, exact, vet_effects, whole

DATA = Path(__file__).parent.parent / "data"
MAX_DAMAGE_DICE = 20
MAX_REPAIR_DAYS = 30


def _refuse(column: str, message: str) -> NoReturn:
    raise ValidationError({column: message})


class HullRow(TableRow):
    about = "What a ship is before she is armed: price, hold, crew, speed and strength."
    shown = ("family", "price", "cargo", "full_crew", "max_guns", "speed", "handling", "hits")

    family = models.CharField(max_length=40, help_text="Groups hulls in the picker.")
    price = whole(0, 100_000_000, "Base price in dollars, without guns.")
    cargo = exact("0", 100_000, "Tons that the hold takes, guns and berths included.")
    full_crew = whole(1, 5000, "Sailors needed to work her with no penalty.")
    max_guns = whole(0, 500, "Gun equivalents that she can mount.")
    speed = whole(0, 100, "Miles an hour under sail; 0 with no sail.")
    rowed = whole(0, 100, "Miles an hour under oars; 0 with none.", default=0)
    rowers = whole(0, 5000, "Hands needed at the oars.", default=0)
    seats = whole(0, 5000, "People that an open boat holds; 0 for a ship.", default=0)
    weight = exact("0", 10_000, "Tons that a boat takes as another ship's cargo.", default=0)
    masts = whole(0, 8, "Each mast lost takes its share of her speed.")
    handling = whole(-10, 10, "Added to the captain's Boating roll and to Positioning.")
    armor = whole(0, 50, "Used gun by gun. Above 0 it is Heavy Armor at personal scale.")
    toughness = whole(0, 100, "What damage must pass, gun by gun.")
    wounds = whole(1, 100, "As printed. Battles use Hits.")
    hits = whole(1, 100, "Hits that sink her. By default, her Wounds.")
    save_on = whole(BEST_SAVE, WORST_SAVE, "She saves on this or more, on a d6.")
    min_crew = whole(1, 5000, "She surrenders when a loss leaves fewer fit crew than this.")
    speed_class = models.IntegerField(
        choices=[(each.value, each.label) for each in SpeedClass],
        help_text="The faster class has +2 to Positioning.",
    )

    class Meta(TableRow.Meta):
        verbose_name = "hull"

    def vet(self) -> None:
        for first, second, why in (
            ("speed", "masts", "A hull has both a speed under sail and masts, or neither"),
            ("rowed", "rowers", "A hull has both a rowed speed and rowers, or neither"),
            ("seats", "weight", "A boat has both seats and a weight; a ship has neither"),
        ):
            if bool(getattr(self, first)) != bool(getattr(self, second)):
                given, lacking = (first, second) if getattr(self, first) else (second, first)
                _refuse(lacking, f"{why}, and {given} is {number(getattr(self, given))}.")
        if self.min_crew > self.full_crew:
            _refuse(
                "min_crew", f"{self.min_crew:,} is more than her Full Crew, {self.full_crew:,}."
            )
        if 0 < self.seats < (hands := max(self.full_crew, self.rowers)):
            _refuse("seats", f"{self.seats:,} is too few for the {hands:,} hands that work her.")


class CannonRow(TableRow):
    about = "Each type of gun: its size, shot, damage and ranges. Its price goes by its GE."

    ge = exact("0.25", 100, "Gun equivalents: sets its tons, price and gunners.", verbose_name="GE")
    pounds = whole(1, 1000, "Weight of one round of shot.")
    ap = whole(0, 50, "Armor that it ignores, gun by gun.", verbose_name="AP")
    damage = models.CharField(max_length=20, help_text="Dice, such as 2d8-1. Used gun by gun.")
    short_range = whole(1, 10_000, "Yards within which it shoots at no penalty.")
    medium_range = whole(1, 10_000, "Yards within which it shoots at -2.")
    long_range = whole(1, 10_000, "Yards within which it shoots at -4. Decides superior range.")

    class Meta(TableRow.Meta):
        verbose_name = "cannon"
        verbose_name_plural = "cannon"

    def vet(self) -> None:
        if self.damage:
            with beside("damage"):
                rolled = dice(self.damage)
                if not 1 <= rolled.count <= MAX_DAMAGE_DICE or rolled.sides < 2:
                    raise Refusal(
                        f"Damage is 1 to {MAX_DAMAGE_DICE} dice of 2 sides or more, not {rolled}."
                    )
            # Damage always aces, so it needs no mark for that.
            self.damage = str(rolled).replace("!", "")
        for near, far in (("short", "medium"), ("medium", "long")):
            least, yards = getattr(self, f"{near}_range"), getattr(self, f"{far}_range")
            if yards < least:
                _refuse(f"{far}_range", f"{yards:,} is less than its {near} range, {least:,}.")


class ModificationRow(TableRow):
    about = "Customizations, the ram, Edges and Hindrances, with their effects."
    vocabulary = MODIFICATION_EFFECTS

    kind = models.CharField(
        max_length=20,
        choices=[(k.value, k.value) for k in ModificationKind if k != ModificationKind.ADVANCEMENT],
        help_text="Groups modifications in the designer.",
    )
    price_percent = whole(-90, 1000, "Percent of the hull's base price; below 0 it lowers it.")
    effects = models.CharField(max_length=200, help_text="What it does, divided by semicolons.")

    class Meta(TableRow.Meta):
        verbose_name = "modification"

    def vet(self) -> None:
        vet_effects(self.effects, self.vocabulary)


class LoadoutRow(TableRow):
    about = "Recipes that arm, man and store any hull as a ready-made ship."
    shown = ("roll", "guns_percent", "main_gun", "heavy_gun", "gunners_percent", "days")
    references = {"main_gun": CannonRow, "heavy_gun": CannonRow}

    roll = whole(1, 6, "The face of a d6 that gives this loadout.")
    guns_percent = whole(0, 100, "Percent of the hull's Maximum Guns that is mounted.")
    main_gun = models.SlugField(max_length=80, help_text="The key of the cannon mostly carried.")
    heavy_gun = models.SlugField(max_length=80, help_text="The key of the heavier cannon.")
    heavy_percent = whole(0, 100, "Percent of the gun equivalents that go to the heavier cannon.")
    chasers = whole(0, 8, "Main guns at the bow, where there is room.")
    gunners_percent = whole(0, 100, "Percent of full service.")
    marines_percent = whole(0, 500, "Marines, as a percent of sailors and gunners.")
    days = whole(1, 1000, "Days of provisions.")
    broadsides = whole(1, 1000, "Broadsides of shot.")
    cargo_percent = whole(0, 100, "Percent of the remaining hold that is filled with cargo.")
    cargo_name = models.CharField(max_length=80, blank=True, help_text="What that cargo is.")

    class Meta(TableRow.Meta):
        verbose_name = "loadout"


class PriceRow(TableRow):
    about = "What guns, yard work, stores, wages and repairs cost."
    shown = ("amount", "note")
    fixed = True

    amount = exact("0", 1_000_000, "In the unit that the note gives.")

    class Meta(TableRow.Meta):
        verbose_name = "price"

    def vet(self) -> None:
        most = {"percent": 100, "days": MAX_REPAIR_DAYS}.get(unit := self.key.split("-")[-1])
        if most and self.amount > most:
            _refuse("amount", f"{number(self.amount)} is over the most allowed, {most} {unit}.")


HULLS = row_kind("hulls", HullRow, DATA)
CANNON = row_kind("cannon", CannonRow, DATA)
MODIFICATIONS = row_kind("modifications", ModificationRow, DATA)
LOADOUTS = row_kind("loadouts", LoadoutRow, DATA)
PRICES = row_kind("prices", PriceRow, DATA)
