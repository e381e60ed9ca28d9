from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("voyages", "0002_move_charts")]

    operations = [migrations.RenameField("voyagerow", "party", "public")]
