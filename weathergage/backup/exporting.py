"""Writing a campaign to a file, with its secrets and without any way in."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

import msgspec
from django.db import models

from campaigns.models import Campaign
from engine.core.state import Refusal
from engine.history import LINES
from engine.models import Concern, Event, PendingActionRow, Step, Touch
from engine.models.entities import entity_rows
from engine.reading import consistent_read
from tables.in_play import tables_of
from weathergage.backup import archive, tables
from weathergage.backup.inspection import PartCounter
from world.models import Picture
from world.spare_pictures import orphans

BATCH = 500


def export_campaign(campaign: Campaign, file: IO[bytes]) -> None:
    with consistent_read():
        archive.write(file, _counted(_parts(Campaign.objects.get(pk=campaign.pk))))


def _counted(parts: Iterator[archive.Part | bytes]) -> Iterator[archive.Part | bytes]:
    """No file is written that an import would refuse for its size."""
    tally = PartCounter()
    for part in parts:
        if not isinstance(part, bytes) and (excess := tally.add(part)):
            raise Refusal(f"This campaign is too big for a file: {excess}. A backup will hold it.")
        yield part


def _parts(campaign: Campaign) -> Iterator[archive.Part | bytes]:
    def rows(model: type[models.Model], *columns: str) -> Iterator[Any]:
        found = model._default_manager.filter(campaign_id=campaign.pk).order_by("pk")
        return found.values_list(*columns).iterator(BATCH)

    yield archive.CampaignPart(campaign.name, campaign.options, campaign.revision, campaign.created)
    for member in campaign.members.order_by("-is_owner", "-is_gm", "pk"):
        yield archive.MemberPart(member.uid, member.name, member.is_gm)
    named: set[str] = set()
    for row in entity_rows().values():
        for saved, gone, state in rows(row, "format", "gone", "state"):
            named |= tables.keys_in(state)
            yield archive.EntityPart(row.saved_as, saved, gone, msgspec.Raw(state))
    yield from tables.needed(tables_of(campaign), campaign.options, named)
    yield from history_of(campaign)
    for (state,) in rows(PendingActionRow, "state"):
        yield archive.PendingActionPart(state)
    pictures = Picture.objects.filter(campaign=campaign).exclude(uid__in=orphans(campaign))
    columns = pictures.order_by("pk").values_list("uid", "content_type", "content")
    for uid, content_type, content in columns.iterator(1):
        yield archive.PicturePart(uid, content_type, len(content))
        yield bytes(content)


def history_of(campaign: Campaign) -> Iterator[archive.Part]:
    inflater, numbers = archive.Inflater(), dict[int, int]()
    steps = Step.objects.filter(campaign=campaign)
    columns = archive.StepPart.__struct_fields__[:-2]
    touched = ("entity", "changed", "offered")
    for pk, (*cells, packed), touches in _with(steps, (*columns, "snapshots"), Touch, touched):
        # Only to hold it to an import's limit.
        inflater.inflate(packed)
        numbers[pk] = len(numbers) + 1
        yield archive.StepPart(*cells, bytes(packed), touches)  # type: ignore[call-arg]
    events = Event.objects.filter(campaign=campaign)
    columns = ("step_id", "kind", "subject", "title", "made", "gm_lines", "data")
    for _, cells, concerns in _with(events, columns, Concern, ("entity", "public")):
        step, kind, subject, title, made, lines, data = cells
        said = LINES.decode(lines)
        yield archive.EventPart(
            numbers[step], kind, subject, title, made, said, data, dict(concerns)
        )


def _with(
    parents: models.QuerySet[Any],
    columns: tuple[str, ...],
    child: type[models.Model],
    child_columns: tuple[str, ...],
) -> Iterator[tuple[int, Any, list[Any]]]:
    """Each row's id and cells in order, with the cells of the rows that point to it."""
    key = f"{parents.model._meta.model_name}_id"
    rest = parents.order_by("id").values_list("id", *columns).iterator(BATCH)
    while batch := list(islice(rest, BATCH)):
        children = defaultdict(list)
        found = child._default_manager.filter(**{f"{key}__in": [row[0] for row in batch]})
        for pk, *cells in found.order_by(key, "entity").values_list(key, *child_columns):
            children[pk].append(tuple(cells))
        yield from ((pk, cells, children[pk]) for pk, *cells in batch)
