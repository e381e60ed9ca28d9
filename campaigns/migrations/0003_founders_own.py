"""Give each campaign its owner and its own tables, and end the access of shut accounts."""

import json
import uuid
from typing import Any

from django.db import migrations


def name_owners(apps: Any, editor: Any) -> None:
    """The longest-standing GM: the founder, unless they have left or their account is shut."""
    members = apps.get_model("campaigns", "Member").objects.using(editor.connection.alias)
    owners: dict[int, int] = {}
    gms = members.filter(is_gm=True).order_by("pk")
    for gm in [*gms.exclude(user__is_active=False), *gms]:
        owners.setdefault(gm.campaign_id, gm.pk)
    for pk in owners.values():
        members.filter(pk=pk).update(is_owner=True)


def sign_out_shut_accounts(apps: Any, editor: Any) -> None:
    members, links = (
        apps.get_model("campaigns", name).objects.using(editor.connection.alias)
        for name in ("Member", "Link")
    )
    for pk in members.filter(user__is_active=False).values_list("pk", flat=True):
        members.filter(pk=pk).update(seat_key=uuid.uuid4())
        links.filter(member_id=pk).delete()


def keep_imported_tables(apps: Any, editor: Any) -> None:
    campaigns, tables = (
        apps.get_model("campaigns", name).objects.using(editor.connection.alias)
        for name in ("Campaign", "RollTable")
    )
    imported = set(tables.filter(name__endswith=" (imported)").values_list("key", flat=True))
    for pk, saved in campaigns.values_list("pk", "saved_options"):
        options = json.loads(saved)
        if own := [key for key in options.get("roll_tables", {}).values() if key in imported]:
            campaigns.filter(pk=pk).update(saved_options=json.dumps(options | {"own_tables": own}))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_owners_notices_last_rolls")]

    operations = [
        migrations.RunPython(name_owners, migrations.RunPython.noop),
        migrations.RunPython(sign_out_shut_accounts, migrations.RunPython.noop),
        migrations.RunPython(keep_imported_tables, migrations.RunPython.noop),
    ]
