import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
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
                ("progress", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="last_rolls",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="member",
            name="is_owner",
            field=models.BooleanField(default=False, verbose_name="owner"),
        ),
        migrations.AddField(
            model_name="member",
            name="notice",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="member",
            name="noticed",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
