"""Rows that hold a piece of the game as typed state."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar
from uuid import UUID

import msgspec
from django.apps import apps
from django.db import models

from engine.core.names import NAME_LENGTH

if TYPE_CHECKING:
    from campaigns.models.people import Campaign
from engine.core.state import Entity
from engine.prepared import select

P = TypeVar("P", bound=Entity)

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


PAGE_SIZE = 20


@dataclass(frozen=True)
class EntityPage(Generic[P]):
    """A page of pieces, newest first. `older` is the `skip` that gives the next, if any."""

    entities: list[P]
    older: int


class Holder(Generic[P]):
    """Stands between a model and `Generic`, from which a migration cannot inherit directly."""


class EntityRow(Holder[P], models.Model):
    """The `state` is the truth; a subclass's own columns copy its fields, for lookup.

    `version` is the campaign's revision when the row last changed. A row whose making was undone,
    or that was removed, is `gone`.
    """

    holds: ClassVar[type[Entity]]
    # Item n turns a state of format n into format n + 1. A new field with a default needs none.
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()

    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="+", db_index=False
    )
    uid = models.UUIDField()
    name = models.CharField(max_length=2 * NAME_LENGTH)
    state = models.TextField()
    format = models.PositiveSmallIntegerField(default=0)
    version = models.PositiveBigIntegerField()
    gone = models.BooleanField(default=False)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="%(class)s_uid")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def load(cls, state: str | bytes, saved_format: int) -> P:
        """The one reader of saved states, whether live, in an undo image or in an export."""
        if saved_format < len(cls.upgrades):
            fields = msgspec.json.decode(state)
            for upgrade in cls.upgrades[saved_format:]:
                fields = upgrade(fields)
            state = msgspec.json.encode(fields)
        entity: P = _decoder(cls.holds).decode(state)
        return entity

    @classmethod
    def columns(cls, entity: P) -> dict[str, Any]:
        """Every column that follows from the state."""
        return {name: getattr(entity, name) for name in _lookup_columns(cls)} | {
            "uid": entity.id,
            "state": msgspec.json.encode(entity).decode(),
            "format": len(cls.upgrades),
        }

    @classmethod
    def read(cls, campaign: "Campaign", *where: models.Q, **lookups: Any) -> list[tuple[P, int]]:
        """The campaign's pieces that match, oldest first, each with its version."""
        held = models.Q(*where, campaign_id=campaign.pk, gone=False, **lookups)
        found = sorted(select(cls, ("pk", "state", "format", "version"), held))
        return [(cls.load(state, saved), version) for _, state, saved, version in found]

    @classmethod
    def all(cls, campaign: "Campaign", *where: models.Q, **lookups: Any) -> list[P]:
        return [entity for entity, _ in cls.read(campaign, *where, **lookups)]

    @classmethod
    def newest(cls, campaign: "Campaign", skip: int, **lookups: Any) -> EntityPage[P]:
        held = models.Q(campaign_id=campaign.pk, gone=False, **lookups)
        page = [pk for (pk,) in select(cls, ("pk",), held, ("-pk",), skip + PAGE_SIZE + 1)[skip:]]
        older = skip + PAGE_SIZE if len(page) > PAGE_SIZE else 0
        return EntityPage(cls.all(campaign, pk__in=page[:PAGE_SIZE])[::-1], older)

    @classmethod
    def find(cls, campaign: "Campaign", uid: UUID) -> P | None:
        return next(iter(cls.all(campaign, uid=uid)), None)


@cache
def _decoder(kind: type[Entity]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


@cache
def _lookup_columns(row: type[EntityRow[Any]]) -> list[str]:
    own = {field.name for field in row._meta.fields} - {f.name for f in EntityRow._meta.fields}
    return ["name", *sorted(own - {"id"})]


@cache
def entity_rows() -> dict[type[Entity], type[EntityRow[Any]]]:
    """The model that stores each kind of piece."""
    return {model.holds: model for model in apps.get_models() if issubclass(model, EntityRow)}
