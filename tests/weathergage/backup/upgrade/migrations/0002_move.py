from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("upgrade", "0001_copy")]

    operations = [
        migrations.RunSQL("UPDATE upgrade_old SET id = id + 10"),
        migrations.RunSQL(
            "INSERT INTO upgrade_new (campaign_id, name) SELECT campaign_id, name FROM upgrade_old"
        ),
        migrations.AddField("New", "size", models.IntegerField(default=1, db_index=True)),
        migrations.DeleteModel("Old"),
    ]
