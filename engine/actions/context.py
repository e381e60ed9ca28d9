"""An action in progress: what it has read, what it would save, and what it has to say."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast
from uuid import UUID, uuid5

from msgspec.structs import replace

from engine.actions.snapshots import Change
from engine.core.lines import Line, LineKind
from engine.core.names import fold
from engine.core.roller import Roller
from engine.core.state import NOBODY, Actor, Entity, Refusal, Stale, State
from engine.models import BaseCampaign, EntityRow
from engine.models.entities import entity_rows, matches
from engine.viewer import BaseViewer

E = TypeVar("E", bound=Entity)

STORY = "story"
CANCEL = "no"


class Cancelled(Exception):
    """The GM was asked whether to go on, and said no."""


class EventDraft(State, frozen=True):
    """An event that is not saved yet. An `aside` concerns only its subject."""

    kind: str
    subject: UUID | None
    title: str
    lines: list[Line]
    data: object
    aside: bool


class BaseContext:
    """An action's only way into the campaign. Nothing is saved until the action returns.

    An action may run several times, once after each answer, so it writes nothing by itself. In a
    `dry_run`, which only finds its price, every question gets its default answer.
    """

    def __init__(
        self,
        viewer: BaseViewer,
        campaign: BaseCampaign,
        roller: Roller,
        base_revision: int | None = None,
        *,
        dry_run: bool = False,
    ) -> None:
        self.viewer = viewer
        self.campaign = campaign
        self.roller = roller
        self.label = ""
        self.subject: UUID | None = None
        self.secret = False
        self.events: list[EventDraft] = []
        self.ledger: list[tuple[str, int]] = []
        self.remarks: list[str] = []
        self.typed_sum = False
        self.asking_gm = False
        self.notices: dict[UUID, str] = {}
        self.read: dict[UUID, Entity] = {}
        # Touches that come from no row: whether each counts as a change.
        self.other_touches: dict[UUID, bool] = {}
        self._written: dict[UUID, Entity | None] = {}
        self._peeked: dict[UUID, tuple[Entity, int]] = {}
        self._base_revision = base_revision
        self._dry_run = dry_run

    def begin(self, label: str, subject: UUID | None = None, *, secret: bool = False) -> None:
        """Name the action, for Undo and as its event's title, and say whose log it belongs in.

        Players read the label too, unless the whole action is `secret`.
        """
        self.label, self.subject, self.secret = label, subject, secret

    def all(self, row: type[EntityRow[E]], **lookups: Any) -> list[E]:
        """The entities that match, with this action's own changes. The action now relies on them.

        So its form is stale if one has changed, and Undo knows what the action depends on.
        """
        return self._current(row, self._track(row.read(self.campaign, **lookups)), lookups)

    def peek(self, row: type[EntityRow[E]], **lookups: Any) -> list[E]:
        """Like `all`, without tracking. For a detail that may change, or be undone, harmlessly."""
        saved = row.read(self.campaign, **lookups)
        self._peeked.update((each[0].id, each) for each in saved)
        return self._current(row, [entity for entity, _ in saved], lookups)

    def get(self, row: type[EntityRow[E]], uid: UUID) -> E:
        peeked = self._peeked.get(uid)
        if peeked and isinstance(peeked[0], row.holds) and self.latest(uid) is None:
            self._track([peeked])
        known = self.latest(uid)
        found = [cast(E, known)] if isinstance(known, row.holds) else self.all(row, uid=uid)
        if not found:
            raise missing(row)
        return found[0]

    def rely_on(self, row: type[EntityRow[E]], uid: UUID) -> E:
        """Like `get`, for an entity that the user's form did not show, so is never stale."""
        base_revision, self._base_revision = self._base_revision, None
        try:
            return self.get(row, uid)
        finally:
            self._base_revision = base_revision

    def rely_on_id(self, uid: UUID) -> None:
        """Depend on an entity without loading it."""
        self.other_touches.setdefault(uid, False)

    def reserve(self, name: str) -> None:
        """Take or give up a name that must be unique, so that no Undo or Redo can make a twin."""
        self.other_touches[uuid5(NOBODY, fold(name))] = True

    def put(self, *entities: Entity) -> None:
        """Save these, whether new or changed. A changed one must come from `all` or `get`."""
        for entity in entities:
            self._written[entity.id] = entity
            if isinstance(entity, Actor):
                self.roller.update(entity)

    def remove(self, entity: Entity) -> None:
        self._written[entity.id] = None

    def latest(self, uid: UUID) -> Entity | None:
        """An entity that this action has read or put. Rules change actors through the roller."""
        entity = self._written.get(uid, self.read.get(uid))
        return self.roller.latest(entity) if isinstance(entity, Actor) else entity

    def changes(self) -> list[Change]:
        """Every entity that would end up different."""
        changes = []
        for uid in {**self._written, **self.roller.actors}:
            before, after = self.read.get(uid), self.latest(uid)
            if before and after:
                after = after.replacing(before)
            if after != before and (entity := after or before):
                changes.append(Change(entity_rows()[type(entity)], uid, before, after))
        return changes

    def say(
        self,
        text: str,
        kind: LineKind | None = None,
        *,
        secret: bool = False,
        player_text: str = "",
    ) -> None:
        self.roller.say(text, kind, secret=secret, player_text=player_text)

    def notify(self, member: UUID | None, text: str) -> None:
        """Tell another member of this, on whichever screen they have open."""
        if member and member != self.viewer.member.uid:
            self.notices[member] = text

    def ask_gm(self, question: str, options: Mapping[str, str], default: str = CANCEL) -> str:
        """Stop for the GM to pick one of `options` (key: label) or cancel. Players see nothing."""
        if self._dry_run:
            return next(iter(options))
        secret, self.secret, self.asking_gm = self.secret, True, True
        pick = self.roller.choose(question, {**options, CANCEL: "Cancel"}, default, secret=True)
        if pick == CANCEL:
            raise Cancelled
        self.secret, self.asking_gm = secret, False
        return pick

    def confirm(self, question: str, accept: str) -> None:
        """Go on only if the GM presses `accept`."""
        self.ask_gm(question, {"yes": accept})

    def take_typed_sum(self) -> None:
        """A sum that the user typed is its own quote, if the options have not changed under it."""
        if self._base_revision is not None and self.campaign.options_version > self._base_revision:
            raise Stale
        self.typed_sum = True

    def record(
        self, title: str, *, kind: str = STORY, subject: UUID | None = None, data: object = None
    ) -> None:
        """Make an event of the lines said since the last one, if there are any.

        Players get the title only if they get a line. Lines left over at the end of the action
        become an event by themselves.
        """
        lines = self.roller.take_lines()
        if self.secret:
            lines = [replace(line, secret=True, player_text="") for line in lines]
        if lines:
            self.events.append(EventDraft(kind, subject or self.subject, title, lines, data, False))

    def record_aside(
        self, title: str, lines: Iterable[Line], *, kind: str, subject: UUID, data: object = None
    ) -> None:
        """Add an event to another log. Its lines are public, even if the action is secret."""
        self.events.append(EventDraft(kind, subject, title, list(lines), data, True))

    @property
    def lines(self) -> list[Line]:
        """All that the action has said so far."""
        recorded = (line for event in self.events if not event.aside for line in event.lines)
        return [*recorded, *self.roller.lines]

    def _track(self, saved: Sequence[tuple[E, int]]) -> list[E]:
        for entity, version in saved:
            if self._base_revision is not None and version > self._base_revision:
                raise Stale
            self.read.setdefault(entity.id, entity)
        return [entity for entity, _ in saved]

    def _current(self, row: type[EntityRow[E]], saved: list[E], lookups: dict[str, Any]) -> list[E]:
        changed = {uid: self.latest(uid) for uid in (*self._written, *self.roller.actors)}
        found = {entity.id: entity for entity in saved} | changed
        return [
            cast(E, entity)
            for entity in found.values()
            if isinstance(entity, row.holds) and matches(entity, lookups)
        ]


def missing(row: type[EntityRow[Any]]) -> Refusal:
    """The one refusal for an entity that does not exist, or that the viewer must not know of."""
    return Refusal(f"That {row._meta.verbose_name} is not in this campaign, or not any more.")
