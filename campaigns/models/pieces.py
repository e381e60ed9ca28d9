"""Rows that hold a piece of the game as typed state."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar
from uuid import UUID

import msgspec
from django.apps import apps
from django.db import models

from campaigns.models.people import NAME_LENGTH, Campaign
from campaigns.models.prepared import select
from campaigns.rules.characters import Character
from campaigns.rules.party import Party
from campaigns.rules.state import Piece

P = TypeVar("P", bound=Piece)

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


SHEAF = 20


@dataclass(frozen=True)
class Sheaf(Generic[P]):
    """A page of pieces, newest first. `older` is the `skip` that gives the next, if any."""

    pieces: list[P]
    older: int


class Holder(Generic[P]):
    """Stands between a model and `Generic`, from which a migration cannot inherit directly."""


class PieceRow(Holder[P], models.Model):
    """The `state` is the truth; a subclass's own columns copy its fields, for lookup.

    `version` is the campaign's revision when the row last changed. A row whose making was undone,
    or that was removed, is `gone`.
    """

    holds: ClassVar[type[Piece]]
    # Item n turns a state of format n into format n + 1. A new field with a default needs none.
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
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
        piece: P = _decoder(cls.holds).decode(state)
        return piece

    @classmethod
    def columns(cls, piece: P) -> dict[str, Any]:
        """Every column that follows from the state."""
        return {name: getattr(piece, name) for name in _lookup_columns(cls)} | {
            "uid": piece.id,
            "state": msgspec.json.encode(piece).decode(),
            "format": len(cls.upgrades),
        }

    @classmethod
    def read(cls, campaign: Campaign, *where: models.Q, **lookups: Any) -> list[tuple[P, int]]:
        """The campaign's pieces that match, oldest first, each with its version."""
        held = models.Q(*where, campaign_id=campaign.pk, gone=False, **lookups)
        found = sorted(select(cls, ("pk", "state", "format", "version"), held))
        return [(cls.load(state, saved), version) for _, state, saved, version in found]

    @classmethod
    def all(cls, campaign: Campaign, *where: models.Q, **lookups: Any) -> list[P]:
        return [piece for piece, _ in cls.read(campaign, *where, **lookups)]

    @classmethod
    def newest(cls, campaign: Campaign, skip: int, **lookups: Any) -> Sheaf[P]:
        held = models.Q(campaign_id=campaign.pk, gone=False, **lookups)
        page = [pk for (pk,) in select(cls, ("pk",), held, ("-pk",), skip + SHEAF + 1)[skip:]]
        older = skip + SHEAF if len(page) > SHEAF else 0
        return Sheaf(cls.all(campaign, pk__in=page[:SHEAF])[::-1], older)

    @classmethod
    def find(cls, campaign: Campaign, uid: UUID) -> P | None:
        return next(iter(cls.all(campaign, uid=uid)), None)


@cache
def _decoder(kind: type[Piece]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


@cache
def _lookup_columns(row: type[PieceRow[Any]]) -> list[str]:
    own = {field.name for field in row._meta.fields} - {f.name for f in PieceRow._meta.fields}
    return ["name", *sorted(own - {"id"})]


@cache
def piece_rows() -> dict[type[Piece], type[PieceRow[Any]]]:
    """The model that stores each kind of piece."""
    return {model.holds: model for model in apps.get_models() if issubclass(model, PieceRow)}


class CharacterRow(PieceRow[Character]):
    holds = Character

    ship = models.UUIDField(null=True)

    class Meta(PieceRow.Meta):
        verbose_name = "character"


class PartyRow(PieceRow[Party]):
    holds = Party

    class Meta(PieceRow.Meta):
        verbose_name = "party"
        verbose_name_plural = "parties"
