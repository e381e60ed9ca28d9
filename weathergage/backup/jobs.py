"""Importing a campaign in a worker process, which has to set Django up for itself."""

from pathlib import Path

import django

from engine.core.state import Refusal


def import_file(path: Path, user_id: int) -> tuple[int, list[str]]:
    """Returns the new campaign's id, and what became of its tables."""
    django.setup()
    from django.contrib.auth.models import User

    from weathergage.backup.importing import import_campaign

    user = User.objects.get(pk=user_id)
    try:
        with path.open("rb") as file:
            imported = import_campaign(file, user, admin=user.is_superuser)
    except Refusal as refusal:
        # Its subclasses take other arguments, so they would not survive pickling.
        raise Refusal(str(refusal)) from None
    return imported.gm.campaign_id, imported.notices
