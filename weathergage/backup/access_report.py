"""Who has access to a database's site, so that a restore can report who regains it.

A backup may be of any version, so each table is read as its first release had it.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import DatabaseError, connections, models
from django.utils import timezone

from campaigns.access import SEATS
from campaigns.models import Campaign, Link, Member, Webhook
from engine.core.words import count, listing, printable

DEVICE = "signed-in device"
# How sessions are stored. Django's own decoding takes no key but the present site's.
SESSION_SALT = "django.contrib.sessions.SessionStore"
SESSION_USER = "_auth_user_id"

# Each grant of access, by a key that identifies it: who has it and what it is, in words.
Grants = dict[Hashable, tuple[str, str]]


def read(alias: str, key: str, *, sessions: bool = True) -> Grants | None:
    """Every grant of access, or None if the database is too damaged to say."""
    try:
        reader = _Reader(alias)
        reader.add_links()
        reader.add_webhooks()
        if sessions:
            reader.add_devices(key)
    except (DatabaseError, sqlite3.Error, ValueError, TypeError):
        return None
    return reader.grants


def regained(restored: Grants | None, present: Grants | None) -> list[str]:
    """A heading, and a line for each person whom the backup gives more than they have now."""
    if restored is None:
        return ["The backup's members could not be read. Check each campaign's list of players."]
    gains: dict[str, Counter[str]] = defaultdict(Counter)
    for grant, (who, what) in restored.items():
        if grant not in (present or ()):
            gains[who][what] += 1
    if not gains:
        return ["Nobody regains access."]
    lines = [f"  {who}: {_in_words(grants)}." for who, grants in gains.items()]
    heading = (
        "These regain access. Shut out again any who should not have it:"
        if present is not None
        else "There was no readable site to compare it with, so check all whom the backup lets in:"
    )
    return [heading, *map(printable, lines)]


def _in_words(grants: Counter[str]) -> str:
    return listing(count(n, what) if what == DEVICE else what for what, n in grants.items())


class _Reader:
    def __init__(self, alias: str) -> None:
        self.alias = alias
        self.grants: Grants = {}
        # Keyed as links and sessions refer to them.
        self.accounts: dict[str, tuple[Hashable, str]] = {}
        self.members: dict[int, str] = {}
        self.seats: dict[str, str] = {}
        self.campaigns: dict[int, str] = dict(self._rows(Campaign, "pk", "name", deleted=None))
        self.has_admin = False
        self._add_accounts()
        self._add_members()

    def _rows(self, model: type[models.Model], *columns: str, **where: object) -> Iterator[Any]:
        rows = model._base_manager.using(self.alias).filter(**where).order_by("pk")
        return iter(rows.values_list(*columns))

    def _add_accounts(self) -> None:
        columns = ("pk", "date_joined", "username", "password", "is_superuser")
        for pk, joined, name, password, admin in self._rows(User, *columns, is_active=True):
            account, who = (pk, joined), f"The account {name}"
            self.accounts[str(pk)] = (account, password), who
            self.grants["account", account] = who, "signing in"
            self.grants["password", account, password] = who, "the password that it had then"
            if admin:
                self.grants["admin", account] = who, "an admin's rights"
                self.has_admin = True

    def _add_members(self) -> None:
        columns = ("pk", "campaign_id", "uid", "name", "is_gm", "seat_key")
        for pk, campaign, uid, name, is_gm, seat_key in self._rows(Member, *columns):
            if campaign in self.campaigns:
                member, who = (campaign, uid), f"{name}, in {self.campaigns[campaign]}"
                self.members[pk] = self.seats[str(seat_key)] = who
                self.grants["member", member] = who, "a seat"
                if is_gm:
                    self.grants["gm", member] = who, "a GM's rights"

    def add_links(self) -> None:
        columns = ("digest", "kind", "campaign_id", "member_id", "user_id")
        live = self._rows(Link, *columns, expires__gt=timezone.now())
        for digest, kind, campaign, member, user in live:
            if member in self.members:
                self.grants[digest] = self.members[member], "a link"
            elif str(user) in self.accounts:
                self.grants[digest] = self.accounts[str(user)][1], "a sign-in link"
            elif kind == Link.Kind.INVITATION and campaign in self.campaigns:
                who = f"Whoever has the invitation to {self.campaigns[campaign]}"
                self.grants[digest] = who, "joining"
            elif kind == Link.Kind.STORY and campaign in self.campaigns:
                who = f"Whoever has the link to the story of {self.campaigns[campaign]}"
                self.grants[digest] = who, "reading it"
            elif kind == Link.Kind.FIRST_ACCOUNT and not self.has_admin:
                self.grants[digest] = "Whoever has the site's first link", "making its admin"

    def add_webhooks(self) -> None:
        if Webhook._meta.db_table not in connections[self.alias].introspection.table_names():
            return
        for campaign, address in self._rows(Webhook, "pk", "address", fault=""):
            if campaign in self.campaigns:
                who = f"The Discord channel of {self.campaigns[campaign]}"
                self.grants[campaign, address] = who, "its posts"

    def add_devices(self, key: str) -> None:
        """A new password or seat key signs a device out, so each is part of the grant's key."""
        live = self._rows(Session, "session_key", "session_data", expire_date__gt=timezone.now())
        for device, signed in live:
            try:
                session = signing.loads(signed, key=key, salt=SESSION_SALT)
            except signing.BadSignature:
                continue
            if account := self.accounts.get(session.get(SESSION_USER)):
                self.grants[device, account[0]] = account[1], DEVICE
            for seat_key in session.get(SEATS, {}).values():
                if seat_key in self.seats:
                    self.grants[device, seat_key] = self.seats[seat_key], DEVICE
