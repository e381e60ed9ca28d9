"""Django's database sessions, read by a prepared query, and renewed by use once a day."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.db.models import Q
from django.utils import timezone

from engine.prepared import select


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        now = timezone.now()
        live = Q(session_key=self.session_key, expire_date__gt=now)
        for data, expires in select(self.model, ("session_data", "expire_date"), live):
            if expires < now + timedelta(days=-1, seconds=settings.SESSION_COOKIE_AGE):
                self.modified = True
            return self.decode(data)
        return super().load()
