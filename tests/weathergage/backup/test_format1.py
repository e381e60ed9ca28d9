"""What 1.0.0 saved becomes steps, events, parties and locations."""

import base64
import json
import sqlite3
import zipfile
import zlib
from contextlib import closing

import pytest

from battles.models import BattleRow
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY
from engine.actions import undo
from engine.actions.undo import Verb
from engine.models import Step
from engine.models.entities import entity_rows
from shipyard.models import ShipRow
from shipyard.models.upgrades import party_and_location
from tests.support.remote import Remote
from tests.support.server import ROOT
from tests.weathergage.backup.files import first, imported, packed, parts_of
from voyages.models import VoyageRow
from world.display.locations import where
from world.rules.locations import Location, Where

SAVED = ROOT / "tests/fixtures/1.0.0"


@pytest.fixture
def parts(db):
    """Less its open question, which Undo would offer first."""
    found = parts_of((SAVED / "campaign.weathergage").read_bytes())
    return [part for part in found if part.get("part") != "open action"]


def everything(gm):
    return {each.id: each for row in entity_rows().values() for each in row.all(gm.campaign)}


def undo_as_it_used_to(parts):
    campaign = first(parts, "campaign")
    packed_images = first(parts, "entry", number=campaign["head"])["images"]
    for _, uid, _, before, _ in json.loads(zlib.decompress(base64.b64decode(packed_images))):
        [piece] = (p for p in parts if p.get("part") == "piece" and p["state"]["id"] == uid)
        piece.update(gone=before is None, state=before or piece["state"])
    campaign["head"] -= 1


def test_what_had_been_undone_is_redone_a_step_at_a_time(parts):
    whole, _ = imported(packed(parts))
    for _ in range(12):
        undo_as_it_used_to(parts)
    gm, _ = imported(packed(parts))
    assert everything(gm) != everything(whole)
    for _ in range(12):
        gm.redo()
    assert (everything(gm), gm.steps.forward) == (everything(whole), None)
    assert "The governor is a traitor" in gm.read("journal")


def test_an_old_day_is_undone_by_itself_and_old_history_is_found_by_whom_it_concerned(parts):
    gm, _ = imported(packed(parts))
    [voyage], battles = VoyageRow.all(gm.campaign, stage="at sea"), BattleRow.all(gm.campaign)
    [posts] = voyage.convoy
    assert "Logged" in gm.read("shipyard:ship", posts.ship).partition("Lately")[2]
    [mate] = CharacterRow.all(gm.campaign, name="The mate")
    assert "The mate sails her" in gm.read("journal", about=mate.id)
    gm.undo(voyage.id)
    assert VoyageRow.find(gm.campaign, voyage.id).miles <= voyage.miles
    assert VoyageRow.find(gm.campaign, voyage.id) != voyage
    assert BattleRow.all(gm.campaign) == battles
    assert {ship.party for ship in ShipRow.all(gm.campaign)} == {FIRST_PARTY, None}


@pytest.mark.parametrize(
    ("place", "voyage", "kind", "shown"),
    [
        ("", None, Where.NO_CHART, ""),
        ("Skull Cove", None, Where.PLACE, "Skull Cove"),
        ("An anchorage", None, Where.ANCHORED, "An anchorage"),
        ("Parted company at sea", None, Where.OPEN_SEA, "At sea"),
        ("At sea, bound for Panama", "a voyage", Where.VOYAGE, "At sea, bound for Panama"),
        ("At sea", "a voyage", Where.VOYAGE, "At sea"),
    ],
)
def test_a_sentence_about_where_she_was_becomes_a_location(place, voyage, kind, shown):
    saved = party_and_location({"place": place, "voyage": voyage})["location"]
    location = Location(Where(saved["kind"]), saved.get("name", ""))
    assert (location.kind, where(location)) == (kind, shown)


def test_people_stay_signed_in_and_redo_is_still_offered(make_site, tmp_path):
    with zipfile.ZipFile(SAVED / "site.zip") as backup:
        backup.extractall(tmp_path / "old")
    with closing(sqlite3.connect(tmp_path / "old/weathergage.sqlite3")) as old, old:
        # Its last entry is a note, so this is all that undoing it did.
        old.execute("UPDATE campaigns_campaign SET head = head - 1")
        old.execute("UPDATE django_session SET expire_date = '9000-01-01'")
        keys = [key for (key,) in old.execute("SELECT session_key FROM django_session")]
    with zipfile.ZipFile(tmp_path / "undone.zip", "w") as backup:
        for file in (tmp_path / "old").iterdir():
            backup.write(file, file.name)
    site = make_site()
    site.say("restore", tmp_path / "undone.zip")
    site.start()
    pages = [Remote(site, cookies={"sessionid": key}).get("/c/1/") for key in keys]
    assert [page.status_code for page in pages] == [200, 200]
    assert sorted('title="Redo: Note by GM"' in page.text for page in pages) == [False, True]


def test_an_old_payment_does_not_rely_on_the_flagship(parts):
    gm, _ = imported(packed(parts))
    [party] = PartyRow.all(gm.campaign)
    last = gm.steps_of(party.flagship).back
    steps = Step.objects.filter(pk__in=undo.select(gm.campaign, Verb.UNDO, last.key).steps)
    assert steps and not steps.filter(label__startswith="Launch")
