from django.db import migrations, models


def copy_names(apps, editor):
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(editor.connection.alias)
    old = apps.get_model("upgrade", "Old").objects.using(editor.connection.alias)
    for pk, name in campaigns.values_list("pk", "name"):
        old.create(campaign_id=pk, name=name)
    campaigns.update(name="Upgraded")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_move_tables")]

    operations = [
        *(
            migrations.CreateModel(
                name,
                [
                    ("id", models.BigAutoField(primary_key=True)),
                    ("campaign", models.ForeignKey("campaigns.Campaign", models.CASCADE)),
                    ("name", models.TextField()),
                ],
            )
            for name in ("Old", "New")
        ),
        migrations.RunPython(copy_names),
    ]
