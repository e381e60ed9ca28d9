import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0005_flags"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingActionRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("state", models.TextField()),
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
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "In Force"), (1, "Undone"), (2, "Superseded")], default=0
                    ),
                ),
                ("undone_at", models.PositiveBigIntegerField(default=0)),
                ("play", models.BooleanField(default=True)),
                ("label", models.TextField()),
                ("author", models.CharField(max_length=80)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("idempotency_key", models.CharField(blank=True, max_length=32)),
                ("snapshots", models.BinaryField()),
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
            name="Replay",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("action", models.TextField()),
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="engine.step",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("undone", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=20)),
                ("weight", models.PositiveSmallIntegerField(default=0)),
                ("subject", models.UUIDField(null=True)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("player_search", models.TextField(blank=True)),
                ("gm_search", models.TextField(blank=True)),
                ("title", models.TextField()),
                ("player_lines", models.TextField(blank=True)),
                ("gm_lines", models.TextField()),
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
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="events",
                        to="engine.step",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Touch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity", models.UUIDField()),
                ("changed", models.BooleanField()),
                ("offered", models.BooleanField()),
                (
                    "state",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "In Force"), (1, "Undone"), (2, "Superseded")], default=0
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="touches",
                        to="engine.step",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Concern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity", models.UUIDField()),
                ("public", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="concerns",
                        to="engine.event",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "entity", "event"], name="concern_entity")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["campaign", "state", "id"], name="step_state"),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["campaign", "state", "undone_at"], name="step_undone"),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["campaign", "idempotency_key"], name="step_key"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "id"], name="event_newest"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "subject", "id"], name="event_subject"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "kind", "id"], name="event_kind"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                fields=["campaign", "subject", "kind", "id"], name="event_subject_kind"
            ),
        ),
        migrations.AddIndex(
            model_name="touch",
            index=models.Index(fields=["campaign", "state", "entity", "step"], name="touch_entity"),
        ),
    ]
