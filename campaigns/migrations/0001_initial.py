import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("saved_options", models.TextField(default="{}")),
                ("options_version", models.PositiveBigIntegerField(default=0)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("head", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="RollTable",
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
                    models.CharField(help_text="Which rule rolls on this table.", max_length=30),
                ),
                (
                    "dice",
                    models.CharField(
                        help_text="What is rolled, such as 1d20 or 2d6.", max_length=20
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(max_length=80)),
                ("is_gm", models.BooleanField(default=False, verbose_name="GM")),
                ("seat_key", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("first account", "First Account"),
                            ("account", "Account"),
                            ("seat", "Seat"),
                            ("invitation", "Invitation"),
                        ],
                        max_length=20,
                    ),
                ),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("subject", models.UUIDField()),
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
        ),
        migrations.CreateModel(
            name="OpenAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("progress", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PartyRow",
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
                "verbose_name": "party",
                "verbose_name_plural": "parties",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField()),
                ("content_type", models.CharField(max_length=40)),
                ("content", models.BinaryField()),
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
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=20)),
                ("subject", models.UUIDField(null=True)),
                ("title", models.TextField()),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("lines", models.TextField()),
                ("told", models.TextField(blank=True)),
                ("data", models.TextField(blank=True)),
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
        ),
        migrations.CreateModel(
            name="RollRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "low",
                    models.SmallIntegerField(help_text="The lowest total that gives this row."),
                ),
                (
                    "high",
                    models.SmallIntegerField(help_text="The highest total that gives this row."),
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
                        to="campaigns.rolltable",
                    ),
                ),
            ],
            options={
                "ordering": ["table_id", "low"],
            },
        ),
        migrations.CreateModel(
            name="CharacterRow",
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
                ("ship", models.UUIDField(null=True)),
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
                "verbose_name": "character",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="characterrow_uid")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("label", models.TextField()),
                ("author", models.CharField(max_length=80)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("receipt", models.CharField(blank=True, max_length=32)),
                ("images", models.BinaryField()),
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
                "verbose_name_plural": "entries",
                "indexes": [models.Index(fields=["campaign", "receipt"], name="entry_receipt")],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="entry_number")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_each"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["campaign", "subject", "number"], name="mention_subject"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["campaign", "number"], name="mention_entry"),
        ),
        migrations.AddConstraint(
            model_name="partyrow",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="partyrow_uid"),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="picture_uid"),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["campaign", "number", "id"], name="record_journal"),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(
                fields=["campaign", "subject", "number", "id"], name="record_subject"
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["campaign", "kind", "number", "id"], name="record_kind"),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(
                fields=["campaign", "subject", "kind", "number", "id"], name="record_log"
            ),
        ),
    ]
