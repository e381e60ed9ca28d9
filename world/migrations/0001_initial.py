import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("campaigns", "0004_move_tables"), ("voyages", "0002_move_charts")]

    # The tables exist already: the migrations above renamed them.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="ChartRow",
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
                    name="Picture",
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
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("campaign", "uid"), name="picture_uid")
                        ],
                    },
                ),
            ]
        )
    ]
