import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("campaigns", "0004_move_tables")]

    # The tables exist already: the migrations above renamed them.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="RollTableRow",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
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
                                help_text="Which rule rolls on this table.", max_length=30
                            ),
                        ),
                        (
                            "dice",
                            models.CharField(
                                help_text="What is rolled, such as 1d20 or 2d6.", max_length=20
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "roll table",
                        "ordering": ["pk"],
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="RollResultRow",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "low",
                            models.SmallIntegerField(
                                help_text="The lowest total that gives this row."
                            ),
                        ),
                        (
                            "high",
                            models.SmallIntegerField(
                                help_text="The highest total that gives this row."
                            ),
                        ),
                        ("title", models.CharField(max_length=80)),
                        (
                            "text",
                            models.CharField(
                                blank=True, help_text="What the table is told.", max_length=600
                            ),
                        ),
                        (
                            "effects",
                            models.CharField(
                                blank=True,
                                help_text="What the app does, divided by semicolons.",
                                max_length=200,
                            ),
                        ),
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
                            "table",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="rows",
                                to="tables.rolltablerow",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "roll row",
                        "ordering": ["table_id", "low"],
                    },
                ),
            ]
        )
    ]
