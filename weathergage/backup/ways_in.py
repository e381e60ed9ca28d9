"""Who a database lets in, so that a restore can say whom it lets back.

A backup may be of any version, so only columns that 1.0.0 has are read.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import DatabaseError, models
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone

from campaigns.access import SEATS
from campaigns.models import Campaign, Link, Member
from engine.core.words import count, listing, printable

DEVICE = "signed-in device"

# What tells a way in from every other, and then whose it is and what it is, in words.
Ways = dict[Hashable, tuple[str, str]]


def read(database: Database, key: str, *, sessions: bool = True) -> Ways | None:
    """Every way in, or None if the database is too damaged to say."""
    try:
        site = _Site(database)
        site.add_links()
        if sessions:
            site.add_devices(key)
    except (DatabaseError, sqlite3.Error, ValueError, TypeError):
        return None
    return site.ways


def regained(restored: Ways | None, present: Ways | None) -> list[str]:
    """A heading, and a line for each person whom the backup gives more than they have now."""
    if restored is None:
        return ["The backup's members could not be read. Check each campaign's list of players."]
    gains: dict[str, Counter[str]] = defaultdict(Counter)
    for way, (who, what) in restored.items():
        if way not in (present or ()):
            gains[who][what] += 1
    if not gains:
        return ["Nobody regains access."]
    lines = [f"  {who}: {_in_words(ways)}." for who, ways in gains.items()]
    heading = (
        "These regain access. Shut out again any who should not have it:"
        if present is not None
        else "There was no readable site to compare it with, so check all whom the backup lets in:"
    )
    return [heading, *map(printable, lines)]


def _in_words(ways: Counter[str]) -> str:
    return listing(count(n, what) if what == DEVICE else what for what, n in ways.items())


class _Site:
    def __init__(self, database: Database) -> None:
        self.alias = database.alias
        self.ways: Ways = {}
        # Each by what a link or a session calls it.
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
            self.ways["account", account] = who, "signing in"
            self.ways["password", account, password] = who, "the password that it had then"
            if admin:
                self.ways["admin", account] = who, "an admin's rights"
                self.has_admin = True

    def _add_members(self) -> None:
        columns = ("pk", "campaign_id", "uid", "name", "is_gm", "seat_key")
        for pk, campaign, uid, name, is_gm, seat_key in self._rows(Member, *columns):
            if campaign in self.campaigns:
                member, who = (campaign, uid), f"{name}, in {self.campaigns[campaign]}"
                self.members[pk] = self.seats[str(seat_key)] = who
                self.ways["member", member] = who, "a seat"
                if is_gm:
                    self.ways["gm", member] = who, "a GM's rights"

    def add_links(self) -> None:
        columns = ("digest", "kind", "campaign_id", "member_id", "user_id")
        live = self._rows(Link, *columns, expires__gt=timezone.now())
        for digest, kind, campaign, member, user in live:
            if member in self.members:
                self.ways[digest] = self.members[member], "a link"
            elif str(user) in self.accounts:
                self.ways[digest] = self.accounts[str(user)][1], "a sign-in link"
            elif kind == Link.Kind.INVITATION and campaign in self.campaigns:
                who = f"Whoever has the invitation to {self.campaigns[campaign]}"
                self.ways[digest] = who, "joining"
            elif kind == Link.Kind.FIRST_ACCOUNT and not self.has_admin:
                self.ways[digest] = "Whoever has the site's first link", "making its admin"

    def add_devices(self, key: str) -> None:
        """A new password or seat key signs a device out, so each is part of the way in."""
        salt = SessionStore().key_salt
        live = self._rows(Session, "session_key", "session_data", expire_date__gt=timezone.now())
        for device, signed in live:
            try:
                session = signing.loads(signed, key=key, salt=salt)
            except signing.BadSignature:
                continue
            if account := self.accounts.get(session.get(SESSION_KEY)):
                self.ways[device, account[0]] = account[1], DEVICE
            for seat_key in session.get(SEATS, {}).values():
                if seat_key in self.seats:
                    self.ways[device, seat_key] = self.seats[seat_key], DEVICE
