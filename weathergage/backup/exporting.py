"""Writing a campaign to a file, with its secrets and without any way in."""

from collections.abc import Iterator
from typing import IO, Any

import msgspec
from django.db import models

from campaigns.models import Campaign, Entry, Mention, OpenAction, Record
from engine.core.state import Refusal
from engine.models.entities import entity_rows
from engine.transactions import consistent_read
from weathergage.backup import archive, tables
from weathergage.backup.databases import BATCH
from weathergage.backup.inspection import PartCounter
from world.models import Picture
from world.spare_pictures import orphans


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

    yield archive.CampaignPart(
        campaign.name, campaign.options, campaign.revision, campaign.head, campaign.created
    )
    for member in campaign.members.order_by("-is_owner", "-is_gm", "pk"):
        yield archive.MemberPart(member.uid, member.name, member.is_gm)
    named: set[str] = set()
    for row in entity_rows().values():
        for saved, gone, state in rows(row, "format", "gone", "state"):
            named |= tables.keys_in(state)
            yield archive.EntityPart(row._meta.label_lower, saved, gone, msgspec.Raw(state))
    yield from tables.needed(campaign.options, named)
    inflater = archive.Inflater()
    for number, label, author, made, images in rows(Entry, *archive.EntryPart.__struct_fields__):
        # Only to hold it to an import's limit.
        inflater.inflate(images)
        yield archive.EntryPart(number, label, author, made, bytes(images))
    for model, part in (
        (Record, archive.RecordPart),
        (Mention, archive.MentionPart),
        (OpenAction, archive.OpenActionPart),
    ):
        for cells in rows(model, *part.__struct_fields__):
            yield part(*cells)
    pictures = Picture.objects.filter(campaign=campaign).exclude(uid__in=orphans(campaign))
    columns = pictures.order_by("pk").values_list("uid", "content_type", "content")
    for uid, content_type, content in columns.iterator(1):
        yield archive.PicturePart(uid, content_type, len(content))
        yield bytes(content)
