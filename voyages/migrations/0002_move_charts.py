"""Hand charts over to the `world` app."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("voyages", "0001_initial")]

    operations = [
        migrations.AlterModelTable("ChartRow", "world_chartrow"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("ChartRow")]),
    ]
