"""What is kept from one request to the next is never older than the database."""

from contextlib import suppress

import pytest
from django.db import transaction
from django.template import engines
from markupsafe import Markup
from msgspec.structs import replace

from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY
from engine.actions import snapshots
from engine.reading import consistent_read
from engine.transactions import locked
from shipyard.models import ShipRow
from tables.in_play import tables_of
from tests.support import staging
from tests.support.factories import place
from world.models import PlaceRow
from world.queries.gazetteer import gazetteer


def read(gm, row, **lookups):
    with consistent_read():
        return row.all(gm.campaign, **lookups)


def rename_party(gm, name):
    place(gm.campaign, replace(PartyRow.find(gm.campaign, FIRST_PARTY), name=name))


def test_only_the_model_that_changed_is_read_again(gm, django_assert_num_queries):
    staging.launch(gm)
    for row in (ShipRow, PartyRow):
        read(gm, row)
    rename_party(gm, "The Brethren")
    with consistent_read():
        campaign = gm.campaign
        with django_assert_num_queries(0):
            assert len(ShipRow.all(campaign)) == 1
        with django_assert_num_queries(1):
            assert [each.name for each in PartyRow.all(campaign)] == ["The Brethren"]


def test_an_old_copy_of_the_campaign_still_reads_the_present_rows(gm):
    with consistent_read():
        old = gm.campaign
        PartyRow.all(old)
    rename_party(gm, "The Brethren")
    with consistent_read():
        assert PartyRow.all(old)[0].name == "The Brethren"


def test_a_write_through_an_old_copy_brings_back_no_old_stamp(gm):
    rename_party(gm, "First")
    old, [party] = gm.campaign, read(gm, PartyRow)
    rename_party(gm, "Second")
    snapshots.save(old, [snapshots.Change(CharacterRow, party.id, None, None)])
    assert read(gm, PartyRow)[0].name == "Second"


def test_nothing_is_kept_of_a_write_that_was_rolled_back(gm):
    with suppress(ZeroDivisionError), transaction.atomic():
        rename_party(gm, "Never")
        assert read(gm, PartyRow)[0].name == "Never"
        raise ZeroDivisionError
    rename_party(gm, "Instead")
    assert read(gm, PartyRow)[0].name == "Instead"


def test_what_is_read_under_the_lock_is_up_to_date_and_seen_by_no_one_else(gm):
    gm.do("voyages:add_place", name="Skull Rock", latitude="20", longitude="-60")
    [rock] = read(gm, PlaceRow)
    assert rock.id in gazetteer(gm.campaign).places
    with suppress(ZeroDivisionError), locked(gm.campaign) as campaign:
        snapshots.save(campaign, [snapshots.Change(PlaceRow, rock.id, rock, None)])
        assert rock.id not in gazetteer(campaign).places
        with consistent_read():
            assert PlaceRow.all(gm.campaign) == []
        raise ZeroDivisionError
    assert rock.id in gazetteer(gm.campaign).places
    assert read(gm, PlaceRow) == [rock]


def test_lookups_that_differ_are_kept_apart(gm):
    first, second = staging.launch(gm), staging.launch(gm)
    for wanted in ([first], [second], [first, second], []):
        assert [each.id for each in read(gm, ShipRow, uid__in=wanted)] == wanted


def test_a_change_to_the_world_leaves_the_tables_as_they_were_read(gm, django_assert_num_queries):
    before = gazetteer(gm.campaign)
    gm.do("voyages:add_place", name="Skull Rock", latitude="20", longitude="-60")
    campaign = gm.campaign
    with django_assert_num_queries(0):
        tables_of(campaign)
    assert len(gazetteer(campaign).places) == len(before.places) + 1


@pytest.mark.parametrize(
    ("first", "second", "drawn"),
    [(Markup("<i>"), "<i>", "&lt;i&gt;"), (1, 1.0, "1.0"), (1, True, "True")],
)
def test_a_remembered_macro_tells_apart_values_that_are_equal(first, second, drawn):
    row = engines["jinja2"].env.globals["figure_row"]
    row([("Hits", first)])
    assert f"<b>{drawn}</b>" in row([("Hits", second)])


def test_a_remembered_macro_draws_each_generator_afresh():
    row = engines["jinja2"].env.globals["figure_row"]
    for hits in range(20):
        assert f"<b>{hits}</b>" in row(("Hits", it) for it in [hits])
