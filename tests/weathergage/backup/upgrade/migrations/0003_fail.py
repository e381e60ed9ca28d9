import os

from django.db import migrations


def fail(apps, editor):
    rows = apps.get_model("upgrade", "New").objects.using(editor.connection.alias)
    match os.environ.get("FAILURE"):
        case "exception":
            raise ValueError("A row makes no sense")
        case "query":
            rows.update(name=None)
        case "foreign key":
            rows.update(campaign_id=999)
        case "power cut":
            os._exit(1)


class Migration(migrations.Migration):
    dependencies = [("upgrade", "0002_move")]

    operations = [migrations.RunPython(fail)]
