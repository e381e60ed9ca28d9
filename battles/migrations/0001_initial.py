import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BattleRow",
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
                ("over", models.BooleanField()),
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
                "verbose_name": "battle",
                "abstract": False,
                "indexes": [
                    models.Index(fields=["campaign", "over", "gone", "id"], name="battle_over"),
                    models.Index(fields=["campaign", "id"], name="battle_newest"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="battlerow_uid")
                ],
            },
        ),
        migrations.CreateModel(
            name="FirearmRow",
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
                "verbose_name": "firearm",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="firearmrow_uid")
                ],
            },
        ),
    ]
