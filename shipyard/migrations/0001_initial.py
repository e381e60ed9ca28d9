from decimal import Decimal

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CannonRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        help_text="Identifies the row for good, so that ships and campaigns follow a renaming.",
                        max_length=80,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("book", "book"),
                            ("core", "core"),
                            ("ruling", "ruling"),
                            ("house", "house"),
                        ],
                        default="house",
                        help_text="book: printed in a source. core: from a source's parent game. ruling: a reading of an unclear source. house: made up where the sources have nothing.",
                        max_length=6,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Shown in the Rules pages.", max_length=400
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Whatever already uses it keeps it.",
                    ),
                ),
                (
                    "ge",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="Gun equivalents: sets its tons, price and gunners.",
                        max_digits=12,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0.25")),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="GE",
                    ),
                ),
                (
                    "pounds",
                    models.IntegerField(
                        help_text="Weight of one round of shot.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "ap",
                    models.IntegerField(
                        help_text="Armor that it ignores, gun by gun.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="AP",
                    ),
                ),
                (
                    "damage",
                    models.CharField(
                        help_text="Dice, such as 2d8-1. Used gun by gun.", max_length=20
                    ),
                ),
                (
                    "short_range",
                    models.IntegerField(
                        help_text="Yards within which it shoots at no penalty.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "medium_range",
                    models.IntegerField(
                        help_text="Yards within which it shoots at -2.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "long_range",
                    models.IntegerField(
                        help_text="Yards within which it shoots at -4. Decides superior range.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
            ],
            options={
                "verbose_name": "cannon",
                "verbose_name_plural": "cannon",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="HullRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        help_text="Identifies the row for good, so that ships and campaigns follow a renaming.",
                        max_length=80,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("book", "book"),
                            ("core", "core"),
                            ("ruling", "ruling"),
                            ("house", "house"),
                        ],
                        default="house",
                        help_text="book: printed in a source. core: from a source's parent game. ruling: a reading of an unclear source. house: made up where the sources have nothing.",
                        max_length=6,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Shown in the Rules pages.", max_length=400
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Whatever already uses it keeps it.",
                    ),
                ),
                (
                    "family",
                    models.CharField(help_text="Groups hulls in the picker.", max_length=40),
                ),
                (
                    "price",
                    models.IntegerField(
                        help_text="Base price in dollars, without guns.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                    ),
                ),
                (
                    "cargo",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="Tons that the hold takes, guns and berths included.",
                        max_digits=12,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                    ),
                ),
                (
                    "full_crew",
                    models.IntegerField(
                        help_text="Sailors needed to work her with no penalty.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                    ),
                ),
                (
                    "max_guns",
                    models.IntegerField(
                        help_text="Gun equivalents that she can mount.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "speed",
                    models.IntegerField(
                        help_text="Miles an hour under sail; 0 with no sail.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "rowed",
                    models.IntegerField(
                        default=0,
                        help_text="Miles an hour under oars; 0 with none.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "rowers",
                    models.IntegerField(
                        default=0,
                        help_text="Hands needed at the oars.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                    ),
                ),
                (
                    "seats",
                    models.IntegerField(
                        default=0,
                        help_text="People that an open boat holds; 0 for a ship.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                    ),
                ),
                (
                    "weight",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        help_text="Tons that a boat takes as another ship's cargo.",
                        max_digits=12,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "masts",
                    models.IntegerField(
                        help_text="Each mast lost takes its share of her speed.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(8),
                        ],
                    ),
                ),
                (
                    "handling",
                    models.IntegerField(
                        help_text="Added to the captain's Boating roll and to Positioning.",
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "armor",
                    models.IntegerField(
                        help_text="Used gun by gun. Above 0 it is Heavy Armor at personal scale.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(50),
                        ],
                    ),
                ),
                (
                    "toughness",
                    models.IntegerField(
                        help_text="What damage must pass, gun by gun.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "wounds",
                    models.IntegerField(
                        help_text="As printed. Battles use Hits.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "hits",
                    models.IntegerField(
                        help_text="Hits that sink her. By default, her Wounds.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "save_on",
                    models.IntegerField(
                        help_text="She saves on this or more, on a d6.",
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(6),
                        ],
                    ),
                ),
                (
                    "min_crew",
                    models.IntegerField(
                        help_text="She surrenders when a loss leaves fewer fit crew than this.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                    ),
                ),
                (
                    "speed_class",
                    models.IntegerField(
                        choices=[
                            (0, "very slow"),
                            (1, "slow"),
                            (2, "moderate"),
                            (3, "fast"),
                            (4, "very fast"),
                        ],
                        help_text="The faster class has +2 to Positioning.",
                    ),
                ),
            ],
            options={
                "verbose_name": "hull",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LoadoutRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        help_text="Identifies the row for good, so that ships and campaigns follow a renaming.",
                        max_length=80,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("book", "book"),
                            ("core", "core"),
                            ("ruling", "ruling"),
                            ("house", "house"),
                        ],
                        default="house",
                        help_text="book: printed in a source. core: from a source's parent game. ruling: a reading of an unclear source. house: made up where the sources have nothing.",
                        max_length=6,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Shown in the Rules pages.", max_length=400
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Whatever already uses it keeps it.",
                    ),
                ),
                (
                    "roll",
                    models.IntegerField(
                        help_text="The face of a d6 that gives this loadout.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ],
                    ),
                ),
                (
                    "guns_percent",
                    models.IntegerField(
                        help_text="Percent of the hull's Maximum Guns that is mounted.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "main_gun",
                    models.SlugField(
                        help_text="The key of the cannon mostly carried.", max_length=80
                    ),
                ),
                (
                    "heavy_gun",
                    models.SlugField(help_text="The key of the heavier cannon.", max_length=80),
                ),
                (
                    "heavy_percent",
                    models.IntegerField(
                        help_text="Percent of the gun equivalents that go to the heavier cannon.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "chasers",
                    models.IntegerField(
                        help_text="Main guns at the bow, where there is room.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(8),
                        ],
                    ),
                ),
                (
                    "gunners_percent",
                    models.IntegerField(
                        help_text="Percent of full service.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "marines_percent",
                    models.IntegerField(
                        help_text="Marines, as a percent of sailors and gunners.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "days",
                    models.IntegerField(
                        help_text="Days of provisions.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "broadsides",
                    models.IntegerField(
                        help_text="Broadsides of shot.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "cargo_percent",
                    models.IntegerField(
                        help_text="Percent of the remaining hold that is filled with cargo.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "cargo_name",
                    models.CharField(blank=True, help_text="What that cargo is.", max_length=80),
                ),
            ],
            options={
                "verbose_name": "loadout",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ModificationRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        help_text="Identifies the row for good, so that ships and campaigns follow a renaming.",
                        max_length=80,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("book", "book"),
                            ("core", "core"),
                            ("ruling", "ruling"),
                            ("house", "house"),
                        ],
                        default="house",
                        help_text="book: printed in a source. core: from a source's parent game. ruling: a reading of an unclear source. house: made up where the sources have nothing.",
                        max_length=6,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Shown in the Rules pages.", max_length=400
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Whatever already uses it keeps it.",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("customization", "customization"),
                            ("fitting", "fitting"),
                            ("edge", "edge"),
                            ("hindrance", "hindrance"),
                        ],
                        help_text="Groups modifications in the designer.",
                        max_length=20,
                    ),
                ),
                (
                    "price_percent",
                    models.IntegerField(
                        help_text="Percent of the hull's base price; below 0 it lowers it.",
                        validators=[
                            django.core.validators.MinValueValidator(-90),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "effects",
                    models.CharField(
                        help_text="What it does, divided by semicolons.", max_length=200
                    ),
                ),
            ],
            options={
                "verbose_name": "modification",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PriceRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        help_text="Identifies the row for good, so that ships and campaigns follow a renaming.",
                        max_length=80,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("book", "book"),
                            ("core", "core"),
                            ("ruling", "ruling"),
                            ("house", "house"),
                        ],
                        default="house",
                        help_text="book: printed in a source. core: from a source's parent game. ruling: a reading of an unclear source. house: made up where the sources have nothing.",
                        max_length=6,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Shown in the Rules pages.", max_length=400
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Whatever already uses it keeps it.",
                    ),
                ),
                (
                    "amount",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="In the unit that the note gives.",
                        max_digits=12,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
            ],
            options={
                "verbose_name": "price",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DesignRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField()),
                ("name", models.CharField(max_length=160)),
                ("state", models.TextField()),
                ("format", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveBigIntegerField()),
                ("gone", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "design",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="designrow_uid")
                ],
            },
        ),
        migrations.CreateModel(
            name="ProposalRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField()),
                ("name", models.CharField(max_length=160)),
                ("state", models.TextField()),
                ("format", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveBigIntegerField()),
                ("gone", models.BooleanField(default=False)),
                ("ship", models.UUIDField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "proposal",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="proposalrow_uid")
                ],
            },
        ),
        migrations.CreateModel(
            name="ShipRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField()),
                ("name", models.CharField(max_length=160)),
                ("state", models.TextField()),
                ("format", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveBigIntegerField()),
                ("gone", models.BooleanField(default=False)),
                ("party", models.BooleanField()),
                ("seen", models.BooleanField()),
                ("fate", models.CharField(blank=True, max_length=80)),
                ("date", models.DateField()),
                ("voyage", models.UUIDField(null=True)),
                ("battle", models.UUIDField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "ship",
                "abstract": False,
                "indexes": [
                    models.Index(fields=["campaign", "fate", "battle"], name="ship_afloat"),
                    models.Index(fields=["campaign", "party", "date"], name="ship_date"),
                    models.Index(fields=["campaign", "id"], name="ship_newest"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="shiprow_uid")
                ],
            },
        ),
    ]
