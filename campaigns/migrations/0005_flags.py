from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_move_tables")]

    operations = [
        migrations.AddField("campaign", "has_pending", models.BooleanField(default=False)),
        migrations.AddField("campaign", "has_redo", models.BooleanField(default=False)),
    ]
