"""Move each campaign's journal into the engine's steps and events."""

import zlib
from typing import Any

from django.db import migrations

from weathergage.backup.format1 import Journal
from weathergage.backup.history_rows import HistoryWriter


def move_journals(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias

    def rows(model: str, **where: object) -> Any:
        return apps.get_model(model).objects.using(alias).filter(**where)

    for pk, head, revision in rows("campaigns.Campaign").values_list("pk", "head", "revision"):
        journal, writer = Journal(head, revision), HistoryWriter(apps, pk, alias)
        entries = rows("campaigns.Entry", campaign_id=pk).order_by("number")
        for *cells, images in entries.values_list(*ENTRY).iterator(200):
            writer.add(journal.step(*cells, zlib.decompress(images)))  # type: ignore[call-arg]
        records = rows("campaigns.Record", campaign_id=pk).order_by("number", "id")
        for cells in records.values_list(*RECORD).iterator(200):
            writer.add(journal.event(*cells))
        writer.flush()
        waiting = rows("campaigns.OpenAction", campaign_id=pk).order_by("pk")
        for state in waiting.values_list("progress", flat=True):
            rows("engine.PendingActionRow").create(campaign_id=pk, state=state)
        rows("campaigns.Campaign", pk=pk).update(
            has_pending=waiting.exists(),
            has_redo=entries.filter(number__gt=head).exists(),
            last_rolls="",
        )


ENTRY = ("number", "label", "author", "made", "images")
RECORD = ("number", "kind", "subject", "title", "made", "lines", "data")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_flags"), ("engine", "0001_initial")]

    operations = [migrations.RunPython(move_journals)]
