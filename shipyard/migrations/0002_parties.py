"""A ship's row names her party, and the latest date that she has had as a party's."""

from typing import Any
from uuid import UUID

from django.db import migrations, models


def name_the_party(apps: Any, editor: Any) -> None:
    ships = apps.get_model("shipyard", "ShipRow").objects.using(editor.connection.alias)
    ships.filter(ours=True).update(party=UUID(int=1), party_date=models.F("date"))


class Migration(migrations.Migration):
    dependencies = [("shipyard", "0001_initial")]

    operations = [
        migrations.RemoveIndex("shiprow", "ship_date"),
        migrations.RenameField("shiprow", "party", "ours"),
        migrations.AddField("shiprow", "party", models.UUIDField(null=True)),
        migrations.AddField("shiprow", "party_date", models.DateField(null=True)),
        migrations.RunPython(name_the_party),
        migrations.RemoveField("shiprow", "ours"),
        migrations.RemoveField("shiprow", "date"),
        migrations.AddIndex(
            "shiprow", models.Index(fields=["campaign", "party_date"], name="ship_party_date")
        ),
    ]
