"""A deleted campaign is closed to everyone, and can be brought back for thirty days."""

from datetime import timedelta

from django.utils import timezone

from campaigns import links
from campaigns.models import Campaign, Link
from tests.support.cast import words
from tests.weathergage.backup.files import exported, row_counts
from weathergage.backup import housekeeping


def test_a_deleted_campaign_is_closed_until_its_gm_brings_it_back(played, gm, player, stranger):
    invitation = links.path_of(Link.objects.get(kind=Link.Kind.INVITATION))
    gm.do("delete_campaign")
    assert gm.get("campaign").status_code == player.get("campaign").status_code == 404
    assert stranger.get(invitation).status_code == 404
    assert "Bring back The Spanish Main" in words(gm.client.get("/"))
    assert player.post("bring_back").status_code == 404

    gm.post("bring_back")
    assert "Anne Bonny" in player.read("campaigns:company")
    assert stranger.get(invitation).status_code == 200


def test_a_campaign_is_erased_after_thirty_days_and_no_sooner(transactional_db, played, rival):
    others = exported(rival.campaign)
    deleted = Campaign.objects.filter(pk=played.pk)
    deleted.update(deleted=timezone.now() - timedelta(days=29, hours=23))
    housekeeping.run_once()
    assert deleted.exists()

    deleted.update(deleted=timezone.now() - timedelta(days=30, hours=1))
    housekeeping.run_once()
    for model in row_counts():
        if hasattr(model, "campaign"):
            assert not model.objects.filter(campaign_id=played.pk).exists()
    assert not deleted.exists() and exported(rival.campaign) == others
