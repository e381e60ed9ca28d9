"""No GET changes the database, apart from renewing the visitor's own session."""

from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns import links
from campaigns.models import Link
from shipyard.models import HullRow
from tests.support.routes import forms_in, pages_of, routes

OUTSIDE = {"object_id": 1, "id": 1, "content_type_id": 1, "app_label": "shipyard", "url": "x/"}
READS = ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK", "BEGIN", "DECLARE")


def writes_of(client, paths):
    """Each statement but a read, with the address that made it."""
    found = []

    def note(execute, sql, *more):
        if not sql.lstrip("(").startswith(READS):
            found.append((path, sql))
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        for path in paths:
            assert client.get(path).status_code < 500, path
    return found


def every_row():
    return [list(model._base_manager.order_by("pk").values_list()) for model in apps.get_models()]


@pytest.fixture
def every_address(staged, gm, player):
    made = [
        links.issue(Link.Kind.FIRST_ACCOUNT),
        links.issue(Link.Kind.ACCOUNT, user=gm.member.user),
        links.issue(Link.Kind.SEAT, member=player.member, campaign=gm.campaign),
        links.issue(Link.Kind.INVITATION, campaign=gm.campaign),
    ]
    ids = staged | {name: [value] for name, value in OUTSIDE.items()} | {"file_format": ["csv"]}
    ids["token"] = [links.path_of(link).split("/")[2] for link in made]
    return [path for route in routes() for path in route.paths(ids)[:4]]


def test_no_address_writes_when_it_is_fetched_by_anyone(every_address, gm, player, admin_client):
    assert len(every_address) > 400
    for client in (gm.client, player.client, Client()):
        assert writes_of(client, every_address) == []
    # The admin's preview of a restore works by doing it and taking it back.
    HullRow.objects.update(price=7)
    before = every_row()
    assert {path.split("/")[-2] for path, _ in writes_of(admin_client, every_address)} == {
        "restore"
    }
    assert every_row() == before


def test_asking_the_price_of_any_form_does_nothing(staged, gm):
    forms = {
        form.action: form
        for page in pages_of(staged)
        if "html" in (response := gm.client.get(page))["Content-Type"]
        for form in forms_in(response.text)
    }
    typed = {"dollars": 90, "purpose": "Typed", "provisions": 10, "shot": 10}
    asked = [
        f"{gm.url('quote')}?{urlencode(form.values | typed | {'command': action})}"
        for action, form in forms.items()
    ]
    assert sum("the chest: <b>" in gm.client.get(path).text for path in asked) >= 4
    assert writes_of(gm.client, asked) == []


def test_playing_renews_the_visitors_own_session_once_a_day(gm, player):
    soon = timezone.now() + timedelta(days=3)
    Session.objects.update(expire_date=soon)
    assert player.get("campaign").cookies["sessionid"]["max-age"] == 400 * 24 * 3600
    renewed = Session.objects.filter(expire_date__gt=soon + timedelta(days=390))
    assert [each.pk for each in renewed] == [player.client.session.session_key]
    assert writes_of(player.client, [player.url("campaign")]) == []
