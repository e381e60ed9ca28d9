"""Hand roll tables over to the `tables` app, and pictures to `world`."""

from typing import Any

from django.db import migrations

MOVED = {
    ("campaigns", "rolltable"): ("tables", "rolltablerow"),
    ("campaigns", "rollrow"): ("tables", "rollresultrow"),
    ("campaigns", "picture"): ("world", "picture"),
    ("voyages", "chartrow"): ("world", "chartrow"),
}


def move_content_types(apps: Any, editor: Any) -> None:
    """So that each roll table keeps its history in the admin, and its editors their rights."""
    types, permissions = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("contenttypes.ContentType", "auth.Permission")
    )
    for (app, model), (new_app, new_model) in MOVED.items():
        for each in permissions.filter(content_type__app_label=app, content_type__model=model):
            each.codename = each.codename.replace(model, new_model)
            each.save()
        types.filter(app_label=app, model=model).update(app_label=new_app, model=new_model)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("campaigns", "0003_founders_own"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.AlterModelTable("RollTable", "tables_rolltablerow"),
        migrations.AlterModelTable("RollRow", "tables_rollresultrow"),
        migrations.AlterModelTable("Picture", "world_picture"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("RollRow"),
                migrations.DeleteModel("RollTable"),
                migrations.DeleteModel("Picture"),
            ]
        ),
        migrations.RunPython(move_content_types),
    ]
