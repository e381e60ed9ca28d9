"""A prepared query gives what the ORM gives, whatever values it is run with."""

import pytest
from django.db.models import F, Q

from campaigns.models import Campaign, Member, Mention, Record
from engine.prepared import Among, select, update
from shipyard.models import HullRow, ShipRow
from tables.models import RollResultRow
from tests.support.factories import CampaignFactory


def conditions(uids, words, number):
    return [
        (ShipRow, Q(uid=uids[0])),
        (ShipRow, Q(uid=str(uids[0]))),
        (ShipRow, Q(uid__in=uids) | Q(voyage=None, battle=None, party=number > 20)),
        (ShipRow, ~Q(uid__in=uids) & Q(fate__gt="")),
        (ShipRow, Q(uid__in=[])),
        (ShipRow, Q(uid__in=[]) | Q(name__icontains=words)),
        (Record, Q(title__icontains=words) & ~Q(told="") & Q(number__lte=number)),
        (Record, Q(number__lt=number) | Q(pk__in=[number, number, 70])),
        (Member, Q(campaign__name__icontains=words) | Q(is_gm=number > 20)),
        (RollResultRow, Q(table__key__in=["skirmish", words], low__gte=number // 5)),
        (Record, Q(number__lt=10**30, kind="story")),
        (HullRow, Q(price__gte=number * 1000)),
    ]


def test_the_rows_are_the_orms_own(staged):
    ships, found = staged["ship_id"], 0
    for values in ((ships[:2], "turn", 40), (ships[2:4], "MAIN", 10), (ships[:5], "%_'\\", 60)):
        for model, where in conditions(*values):
            columns = tuple(field.attname for field in model._meta.fields)
            expected = model.objects.filter(where).order_by("-pk").values_list(*columns)[:25]
            assert select(model, columns, where, ("-pk",), 25) == list(expected), where
            found += len(expected)
    assert found > 100


@pytest.mark.parametrize("place", [0, 3])
def test_a_subquery_takes_its_own_values(staged, place):
    about = Q(subject=staged["ship_id"][place])
    where = Q(number__gt=1) & Q(number__in=Among(Mention, "number", about)) & ~Q(kind="ledger")
    numbers = Mention.objects.filter(about).values("number")
    expected = Record.objects.filter(number__gt=1, number__in=numbers).exclude(kind="ledger")
    assert sorted(select(Record, ("pk",), where)) == sorted(expected.values_list("pk")) != []


def test_an_id_too_large_for_any_row_is_not_found(gm):
    assert gm.client.get(f"/c/{10**30}/").status_code == 404


def test_an_update_changes_only_the_rows_that_match_each_time_it_is_used(campaign):
    other = CampaignFactory(name="Other")
    for name in ("First", "Second"):
        raised = F("revision") + 1
        assert update(Campaign, Q(pk=campaign.pk), name=name, revision=raised, deleted=None) == 1
    assert update(Campaign, Q(pk=other.pk + 1), name="Nobody") == 0
    found = Campaign.objects.order_by("pk").values_list("name", "revision")
    assert list(found) == [("Second", campaign.revision + 2), ("Other", other.revision)]
