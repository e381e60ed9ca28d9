import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChartRow",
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
                "verbose_name": "chart",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="chartrow_uid")
                ],
            },
        ),
        migrations.CreateModel(
            name="VoyageRow",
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
                ("stage", models.CharField(max_length=10)),
                ("chart", models.CharField(max_length=36)),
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
                "verbose_name": "voyage",
                "abstract": False,
                "indexes": [
                    models.Index(fields=["campaign", "stage", "gone", "id"], name="voyage_stage"),
                    models.Index(fields=["campaign", "id"], name="voyage_newest"),
                    models.Index(fields=["campaign", "chart"], name="voyage_chart"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="voyagerow_uid")
                ],
            },
        ),
    ]
