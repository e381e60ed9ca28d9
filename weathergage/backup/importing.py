"""Making a new campaign from a file, all or nothing."""

import zlib
from collections import defaultdict
from dataclasses import dataclass
from typing import IO

import msgspec
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from msgspec.structs import asdict, replace
from PIL import Image, UnidentifiedImageError

from campaigns.models import Campaign, Entry, Member, Mention, OpenAction, Record
from weathergage.backup import archive, states, tables
from weathergage.backup.databases import BATCH
from weathergage.backup.inspection import inspect
from world.models import Picture

# What reading a value of the wrong shape can raise.
MISREADINGS = (
    ValueError,
    TypeError,
    LookupError,
    ArithmeticError,
    RecursionError,
    IntegrityError,
    zlib.error,
)
MAX_WAITING = 4 * archive.MB


@dataclass(frozen=True)
class Imported:
    """`gm` is the importer's seat, and `notices` say what became of the tables."""

    gm: Member
    notices: list[str]


def import_campaign(file: IO[bytes], owner: User | None, *, admin: bool) -> Imported:
    """The `owner` takes the first GM's seat. Only an `admin` can add rows that others are offered.

    The file is read twice, so that the site's write lock is held only for the writing.
    """
    try:
        saved = inspect(file)
        with transaction.atomic():
            return _save(file, saved, owner, admin)
    except ValidationError as error:
        raise archive.Damaged(f"a table's figure is wrong. {error.messages[0]}") from None
    except (UnidentifiedImageError, Image.DecompressionBombError):
        raise archive.Damaged("it has a picture that cannot be shown") from None
    except MISREADINGS as error:
        raise archive.Damaged(error) from None


def _save(
    file: IO[bytes], saved: archive.CampaignPart, owner: User | None, admin: bool
) -> Imported:
    campaign = Campaign.objects.create(
        name=saved.name, revision=saved.revision, head=saved.head, created=saved.created
    )
    notices, chosen = [], {}
    batches = _Batches()
    for part, content in archive.read(file):
        if isinstance(part, archive.TableRowPart):
            notices.append(tables.add_row(part, offered=admin))
        elif isinstance(part, archive.RollTablePart):
            chosen[part.kind], notice = tables.add_roll_table(part)
            notices.append(notice)
        elif not isinstance(part, archive.CampaignPart):
            batches.add(
                _row(campaign, part, content), len(msgspec.json.encode(part)) + len(content)
            )
    batches.save()
    tables_used = {kind: key for kind, key in chosen.items() if kind != key}
    options = replace(
        saved.options, roll_tables=tables_used, own_tables=tuple(tables_used.values())
    )
    campaign.saved_options = msgspec.json.encode(options).decode()
    campaign.save(update_fields=["saved_options"])
    gm = campaign.members.filter(is_gm=True).earliest("pk")
    gm.user, gm.is_owner = owner, True
    gm.save(update_fields=["user", "is_owner"])
    return Imported(gm, [notice for notice in notices if notice])


def _row(campaign: Campaign, part: archive.Part, content: bytes) -> models.Model:
    fields = asdict(part) | {"campaign_id": campaign.pk}
    match part:
        case archive.EntityPart():
            row = states.row_named(part.model)
            columns = row.columns(row.load(bytes(part.state), part.format))
            return row(campaign=campaign, version=campaign.revision, gone=part.gone, **columns)
        case archive.PicturePart():
            del fields["size"]
            return Picture(**fields, content=content)
    return _PLAIN[type(part)](**fields)


_PLAIN: dict[type[archive.Part], type[models.Model]] = {
    archive.MemberPart: Member,
    archive.EntryPart: Entry,
    archive.RecordPart: Record,
    archive.MentionPart: Mention,
    archive.OpenActionPart: OpenAction,
}


class _Batches:
    """Saves rows a few hundred at a time, in order, holding only a few megabytes."""

    def __init__(self) -> None:
        self._rows: dict[type[models.Model], list[models.Model]] = defaultdict(list)
        self._bytes = 0

    def add(self, row: models.Model, size: int) -> None:
        self._rows[type(row)].append(row)
        self._bytes += size
        if len(self._rows[type(row)]) >= BATCH or self._bytes >= MAX_WAITING:
            self.save()

    def save(self) -> None:
        for model, rows in self._rows.items():
            model._default_manager.bulk_create(rows)
        self._rows.clear()
        self._bytes = 0
