"""Django's database sessions, read by a prepared query, since every request starts with it."""

from typing import Any

from django.contrib.sessions.backends import db
from django.db.models import Q
from django.utils import timezone

from campaigns.models.prepared import select


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        live = Q(session_key=self.session_key, expire_date__gt=timezone.now())
        for (data,) in select(self.model, ("session_data",), live):
            return self.decode(data)
        return super().load()
