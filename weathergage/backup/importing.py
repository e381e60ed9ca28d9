"""Making a new campaign from a file, all or nothing."""

import zlib
from dataclasses import dataclass
from datetime import timedelta
from typing import IO
from uuid import uuid4

import msgspec
from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec.structs import asdict, replace
from PIL import Image, UnidentifiedImageError

from campaigns.models import Campaign, Member
from engine.actions import pending
from engine.models import Step
from engine.models.history import StepState
from weathergage.backup import archive, deleting, reading, states, tables
from weathergage.backup.history_rows import HistoryWriter
from weathergage.backup.inspection import inspect
from world.models import Picture

# What reading a value of the wrong shape can raise.
MISREADINGS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    IntegrityError,
    zlib.error,
)
BATCH = 100


@dataclass(frozen=True)
class Imported:
    """`gm` is the importer's seat, and `notices` say what became of the tables."""

    gm: Member
    notices: list[str]


def import_campaign(file: IO[bytes], owner: User | None, *, admin: bool) -> Imported:
    """The `owner` takes the first GM's seat. Only an `admin` can add rows that others are offered.

    The file is checked whole, and then saved in many short transactions, so that other campaigns
    play on. Until the last of them it has no members, and is marked to be erased tomorrow.
    """
    try:
        saved = inspect(file)
        campaign = Campaign.objects.create(
            name=saved.name,
            revision=saved.revision,
            created=saved.created,
            deleted=timezone.now() - deleting.GRACE + timedelta(days=1),
        )
        try:
            return _finish(campaign, saved, _save_bulk(campaign, file), owner, admin)
        except BaseException:
            campaign.delete()
            raise
    except ValidationError as error:
        raise archive.Damaged(f"a table's figure is wrong. {error.messages[0]}") from None
    except (UnidentifiedImageError, Image.DecompressionBombError):
        raise archive.Damaged("it has a picture that cannot be shown") from None
    except MISREADINGS as error:
        raise archive.Damaged(error) from None


def _save_bulk(campaign: Campaign, file: IO[bytes]) -> list[archive.Part]:
    """Save whatever grows with play, and return the other parts."""
    history, entities, rest = HistoryWriter(apps, campaign.pk), list[archive.EntityPart](), []
    for part, content in reading.read(file):
        if isinstance(part, archive.StepPart | archive.EventPart):
            history.add(part)
        elif isinstance(part, archive.EntityPart):
            entities.append(part)
            if len(entities) == BATCH:
                _save_entities(campaign, entities)
        elif isinstance(part, archive.PicturePart):
            with transaction.atomic():
                Picture.objects.create(
                    campaign=campaign, uid=part.uid, content_type=part.content_type, content=content
                )
        else:
            rest.append(part)
    history.flush()
    _save_entities(campaign, entities)
    return rest


def _save_entities(campaign: Campaign, parts: list[archive.EntityPart]) -> None:
    for kind in dict.fromkeys(part.kind for part in parts):
        row = states.row_named(kind)
        row._default_manager.bulk_create(
            row(
                campaign=campaign,
                version=campaign.revision,
                gone=part.gone,
                **row.columns(row.load(bytes(part.state), part.format)),
            )
            for part in parts
            if part.kind == kind
        )
    parts.clear()


@transaction.atomic
def _finish(
    campaign: Campaign,
    saved: archive.CampaignPart,
    parts: list[archive.Part],
    owner: User | None,
    admin: bool,
) -> Imported:
    notices, chosen = [], dict(saved.options.roll_tables)
    for part in parts:
        match part:
            case archive.TableRowPart():
                notices.append(tables.add_row(part, offered=admin))
            case archive.RollTablePart():
                key, notice = tables.add_roll_table(campaign, part)
                # Format 1 gave no keys, and had only the tables in use.
                if part.key in ("", chosen.get(part.kind, part.kind)):
                    chosen[part.kind] = key
                notices.append(notice)
            case archive.MemberPart():
                Member.objects.create(campaign=campaign, **asdict(part))
            case archive.PendingActionPart():
                # Its address was of the campaign's old id.
                pending.save(campaign, replace(pending.DECODER.decode(part.state), next_url=""))
    used = {kind: key for kind, key in chosen.items() if kind != key}
    options = replace(saved.options, roll_tables=used, own_tables=())
    campaign.change(
        saved_options=msgspec.json.encode(options).decode(),
        has_redo=Step.objects.filter(campaign=campaign, state=StepState.UNDONE).exists(),
        deleted=None,
        stamp=uuid4(),
    )
    gm = campaign.members.filter(is_gm=True).earliest("pk")
    gm.user, gm.is_owner = owner, True
    gm.save(update_fields=["user", "is_owner"])
    return Imported(gm, [notice for notice in notices if notice])
