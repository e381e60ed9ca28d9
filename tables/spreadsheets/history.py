"""Each row's history, which the admin shows."""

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
    method: str

    def record(self, edits: Iterable[tuple[TableRow, bool, str]]) -> None:
        """Each edit is a row, whether it is new, and what became of it."""
        LogEntry.objects.bulk_create(
            log_entry(self.user, row, ADDITION, f"Added by {self.method}: {what}.")
            if new
            else log_entry(self.user, row, CHANGE, f"Changed by {self.method}: {what}.")
            for row, new, what in edits
        )


def log_entry(user: User, row: TableRow, action: int, message: str = "") -> LogEntry:
    """An unsaved line of a row's history."""
    return LogEntry(
        user_id=user.pk,
        content_type_id=ContentType.objects.get_for_model(row).pk,
        object_id=str(row.pk),
        object_repr=str(row),
        action_flag=action,
        change_message=message,
    )
