"""Drop the old journal, now that the engine holds it."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_flags"), ("weathergage", "0001_steps_and_events")]

    operations = [
        *map(migrations.DeleteModel, ("Entry", "Mention", "OpenAction", "Record", "Replay")),
        migrations.RemoveField("campaign", "head"),
    ]
