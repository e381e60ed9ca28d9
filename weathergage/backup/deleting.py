"""Deleting a campaign, which can be taken back for a while."""

from datetime import timedelta

from django.utils import timezone

from campaigns.actions.people import require_owner
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from engine.transactions import locked

GRACE = timedelta(days=30)


def delete(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        require_owner(viewer, "delete it")
        Campaign.objects.filter(pk=campaign.pk, deleted=None).update(deleted=timezone.now())


def bring_back(campaign: Campaign) -> None:
    with locked(campaign):
        Campaign.objects.filter(pk=campaign.pk).update(deleted=None)


def purge() -> None:
    """Erase the campaigns whose time to be brought back has run out."""
    Campaign.objects.filter(deleted__lt=timezone.now() - GRACE).delete()
