"""Rows that each hold one entity as typed state."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar
from uuid import UUID

import msgspec
from django.apps import apps
from django.db import models

from engine.core.names import NAME_LENGTH
from engine.core.state import Entity
from engine.models.campaigns import BaseCampaign, InCampaign
from engine.models.stamps import cached_if_current

if TYPE_CHECKING:
    from engine.viewer import BaseViewer

E = TypeVar("E", bound=Entity)
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

PAGE_SIZE = 20


@dataclass(frozen=True)
class EntityPage(Generic[E]):
    """A page of entities, newest first. `older` is the `skip` that gives the next, if any."""

    entities: Sequence[E]
    older: int


class Holder(Generic[E]):
    """Stands between a model and `Generic`, from which a migration cannot inherit directly."""


class EntityRow(Holder[E], InCampaign):
    """The `state` is the truth; a subclass's own columns copy its fields, for lookup.

    `version` is the campaign's revision when the row last changed. A row that was removed, or
    whose creation was undone, is `gone`.
    """

    holds: ClassVar[type[Entity]]
    # Its name in snapshots and campaign files. It never changes, so the class is free to move.
    saved_as: ClassVar[str]
    # Item n turns a state of format n into format n + 1. A new field with a default needs none.
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    # The lookups that an entity must match for players to know that it exists.
    known_to_players: ClassVar[dict[str, Any]] = {}
    # The heading under which the journal offers these as filters, if it does.
    journal_group: ClassVar[str] = ""
    # The URL name of an entity's own page, if it has one.
    url_name: ClassVar[str] = ""
    # Undo passes by one that is not, even when a step of play has saved it.
    undoable: ClassVar[bool] = True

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
    def load(cls, state: str | bytes, saved_format: int) -> E:
        """The one reader of saved states, whether live, in a snapshot or in a campaign file."""
        if saved_format < len(cls.upgrades):
            fields = msgspec.json.decode(state)
            for upgrade in cls.upgrades[saved_format:]:
                fields = upgrade(fields)
            state = msgspec.json.encode(fields)
        entity: E = _decoder(cls.holds).decode(state)
        return entity

    @classmethod
    def columns(cls, entity: E) -> dict[str, Any]:
        """Every column that follows from the state."""
        return {name: getattr(entity, name) for name in _lookup_columns(cls)} | {
            "uid": entity.id,
            "state": msgspec.json.encode(entity).decode(),
            "format": len(cls.upgrades),
        }

    @classmethod
    def known_to(cls, viewer: "BaseViewer") -> dict[str, Any]:
        """Lookups for the rows that the viewer knows to exist."""
        return {} if viewer.is_gm else cls.known_to_players

    @classmethod
    def rows(cls, campaign: BaseCampaign, **lookups: Any) -> models.QuerySet[Any]:
        return cls._default_manager.filter(**_in_campaign(campaign, lookups), gone=False)

    @classmethod
    def read(
        cls, campaign: BaseCampaign, *where: models.Q, **lookups: Any
    ) -> Sequence[tuple[E, int]]:
        """The campaign's entities that match, oldest first, each with its version.

        It is kept, so no lookup may reach into another model.
        """

        def query() -> Sequence[tuple[E, int]]:
            # Asked to sort by id, SQLite would pass over the index that fits the lookups.
            found = sorted(_states(cls).filter(*where, **_in_campaign(campaign, lookups)))
            return [(_loaded(cls, state, saved), version) for _, state, saved, version in found]

        return cached_if_current(campaign, cls, ("read", where, _hashable(lookups)), query)

    @classmethod
    def all(cls, campaign: BaseCampaign, *where: models.Q, **lookups: Any) -> list[E]:
        return [entity for entity, _ in cls.read(campaign, *where, **lookups)]

    @classmethod
    def listed(cls, campaign: BaseCampaign, *columns: str, **lookups: Any) -> Sequence[Any]:
        """Only these columns of each that matches, oldest first. No state is decoded."""

        def query() -> Sequence[Any]:
            found = cls.rows(campaign, **lookups).values_list("id", *columns)
            return [row[1:] for row in sorted(found)]

        return cached_if_current(campaign, cls, (columns, _hashable(lookups)), query)

    @classmethod
    def newest(cls, campaign: BaseCampaign, skip: int, **lookups: Any) -> EntityPage[E]:
        def query() -> EntityPage[E]:
            found = cls._default_manager.filter(**_in_campaign(campaign, lookups | {"gone": False}))
            rows = found.order_by("-id").values_list("state", "format")
            page = list(rows[skip : skip + PAGE_SIZE + 1])
            older = skip + PAGE_SIZE if len(page) > PAGE_SIZE else 0
            return EntityPage([_loaded(cls, *row) for row in page[:PAGE_SIZE]], older)

        return cached_if_current(campaign, cls, ("newest", skip, _hashable(lookups)), query)

    @classmethod
    def find(cls, campaign: BaseCampaign, uid: UUID) -> E | None:
        return next(iter(cls.all(campaign, uid=uid)), None)


def _in_campaign(campaign: BaseCampaign, lookups: dict[str, Any]) -> dict[str, Any]:
    """Django writes `flag=False` as `NOT flag`, for which SQLite uses no index."""
    return {"campaign_id": campaign.pk} | {
        name: models.Value(value) if type(value) is bool and "__" not in name else value
        for name, value in lookups.items()
    }


def _hashable(lookups: dict[str, Any]) -> Hashable:
    return frozenset(
        (name, frozenset(value) if name.endswith("__in") else value)
        for name, value in lookups.items()
    )


@lru_cache(maxsize=1024)
def _loaded(row: type[EntityRow[Any]], state: str, saved_format: int) -> Any:
    """A change to one ship has the whole fleet read again, and the rest need no decoding."""
    return row.load(state, saved_format)


@cache
def _states(row: type[EntityRow[Any]]) -> models.QuerySet[Any, Any]:
    """The part of every read that never varies. It is only ever filtered, so holds no results."""
    return row._default_manager.filter(gone=False).values_list("pk", "state", "format", "version")


def matches(entity: Entity, lookups: dict[str, Any]) -> bool:
    """Whether its row would match these lookups, of the kinds `exact`, `in` and `isnull`."""
    for lookup, wanted in lookups.items():
        column, _, kind = lookup.partition("__")
        if not _LOOKUPS[kind](getattr(entity, "id" if column == "uid" else column), wanted):
            return False
    return True


_LOOKUPS: dict[str, Callable[[Any, Any], bool]] = {
    "": lambda value, wanted: value == wanted,
    "in": lambda value, wanted: value in wanted,
    "isnull": lambda value, wanted: (value is None) == wanted,
}


@cache
def entity_rows() -> dict[type[Entity], type[EntityRow[Any]]]:
    """The model that stores each kind of entity."""
    return {model.holds: model for model in apps.get_models() if issubclass(model, EntityRow)}


@cache
def rows_by_saved_name() -> dict[str, type[EntityRow[Any]]]:
    return {row.saved_as: row for row in entity_rows().values()}


@cache
def _decoder(kind: type[Entity]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


@cache
def _lookup_columns(row: type[EntityRow[Any]]) -> list[str]:
    shared = {field.name for field in EntityRow._meta.fields}
    return ["name", *sorted({field.name for field in row._meta.fields} - shared - {"id"})]
