"""The pictures of maps that are no longer in a campaign."""

from uuid import UUID

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from campaigns.models import Campaign
from engine.models import Touch
from engine.models.history import StepState
from engine.transactions import locked
from world.models import ChartRow, Picture


def orphans(campaign: Campaign) -> list[UUID]:
    """Those that neither Undo nor Redo can bring back."""
    removed = ChartRow.objects.filter(campaign=campaign, gone=True)
    live = (StepState.IN_FORCE, StepState.UNDONE)
    named = Touch.objects.filter(
        campaign=campaign, state__in=live, entity__in=removed.values("uid")
    )
    forgotten = removed.exclude(uid__in=named.values("entity")).values_list("state", "format")
    return [ChartRow.load(state, saved).picture for state, saved in forgotten]


def free_orphans(campaign: Campaign) -> None:
    if Picture.objects.filter(campaign=campaign, uid__in=orphans(campaign)).exists():
        with locked(campaign):
            Picture.objects.filter(campaign=campaign, uid__in=orphans(campaign)).delete()


def spare(campaign: Campaign) -> QuerySet[Picture]:
    """Those that are kept only so that Undo or Redo can show their maps again."""
    in_use = [chart.picture for chart in ChartRow.all(campaign)]
    return Picture.objects.filter(campaign=campaign).exclude(uid__in=in_use)


def spare_bytes(campaign: Campaign) -> int:
    return spare(campaign).aggregate(size=Sum(Length("content")))["size"] or 0


def free_spare(campaign: Campaign) -> int:
    """Delete them, and return how many there were. Their maps come back as blank paper."""
    with locked(campaign):
        return spare(campaign).delete()[0]
