"""What an import did, written where the admin shows each row's history."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType

from tables.models import TableRow


@dataclass(frozen=True)
class Author:
    """Who made an import, and how: "importing hulls.csv"."""

    user: User
    means: str

    def record(self, edits: Iterable[tuple[TableRow, bool, str]]) -> None:
        """Each edit is a row, whether it is new, and what became of it."""
        LogEntry.objects.bulk_create(
            LogEntry(
                user=self.user,
                content_type=ContentType.objects.get_for_model(row),
                object_id=str(row.pk),
                object_repr=str(row),
                action_flag=ADDITION if new else CHANGE,
                change_message=f"{'Added' if new else 'Changed'} by {self.means}: {what}.",
            )
            for row, new, what in edits
        )
