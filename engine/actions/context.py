"""An action in progress: what it has read, what it would write, and what it has to tell."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast
from uuid import UUID

import msgspec
from django.db.models import Q

from campaigns.models import Campaign, Record
from campaigns.rules.characters import Character
from campaigns.viewer import Viewer
from engine.actions.snapshots import Change
from engine.core.lines import Line, told
from engine.core.roller import Roller
from engine.core.state import Entity, Refusal
from engine.models.entities import EntityRow, entity_rows

P = TypeVar("P", bound=Entity)

STORY = "story"


class Stale(Refusal):
    """The form was drawn before something that it depends on changed."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message or "Play had moved on, so nothing was changed. This is how things stand now."
        )


class Cancelled(Exception):
    """The GM was asked whether to go on, and said no."""


class ActionContext:
    """An action's only reach into the campaign. Nothing is saved until the action returns.

    An action may run several times, once after each answer, so it writes nothing by itself.
    """

    def __init__(
        self, viewer: Viewer, campaign: Campaign, roller: Roller, seen: int | None
    ) -> None:
        self.viewer = viewer
        self.campaign = campaign
        self.options = campaign.options
        self.roller = roller
        self.label = ""
        self.subject: UUID | None = None
        self.secret = False
        self.records: list[Record] = []
        self.lines: list[Line] = []
        self.ledger: list[tuple[str, int]] = []
        self.typed_sum = False
        self.notices: dict[UUID, str] = {}
        self.read: dict[UUID, Entity] = {}
        self._written: dict[UUID, Entity | None] = {}
        self._base_revision = seen

    def begin(self, label: str, subject: UUID | None = None, *, secret: bool = False) -> None:
        """Name the action, for Undo and as its record's title, and say whose log it belongs in.

        Players read the label too, unless the whole action is `secret`.
        """
        self.label, self.subject, self.secret = label, subject, secret

    def all(self, row: type[EntityRow[P]], *where: Q, **lookups: Any) -> list[P]:
        """The saved pieces that match, as this action has left them so far."""
        entities = []
        for entity, version in row.read(self.campaign, *where, **lookups):
            if self._base_revision is not None and version > self._base_revision:
                raise Stale
            self.read.setdefault(entity.id, entity)
            entities.append(self._latest(entity.id))
        return [cast(P, entity) for entity in entities if entity is not None]

    def peek(self, row: type[EntityRow[P]], **lookups: Any) -> list[P]:
        """Like `all`, for pieces whose other changes do not make this action's form stale."""
        saved = row.all(self.campaign, **lookups)
        known = self.read.keys() | self._written.keys()
        entities = [self._latest(each.id) if each.id in known else each for each in saved]
        return [cast(P, entity) for entity in entities if entity is not None]

    def get(self, row: type[EntityRow[P]], uid: UUID) -> P:
        known = self._latest(uid)
        found = [cast(P, known)] if isinstance(known, row.holds) else self.all(row, uid=uid)
        if not found:
            raise missing(row)
        return found[0]

    def put(self, *entities: Entity) -> None:
        """Save these, whether new or changed. A changed one must have been read by this action."""
        for entity in entities:
            self._written[entity.id] = entity
            if isinstance(entity, Character):
                self.roller.update(entity)

    def remove(self, entity: Entity) -> None:
        self._written[entity.id] = None

    def say(self, text: str, *, secret: bool = False, player_text: str = "") -> None:
        self.roller.say(text, secret=secret, player_text=player_text)

    def notify(self, member: UUID | None, text: str) -> None:
        """Tell another member of this, on whichever screen they have open."""
        if member and member != self.viewer.member.uid:
            self.notices[member] = text

    def confirm(self, question: str, accept: str) -> None:
        """Ask the GM, unseen by players, and go on only if they press `accept`."""
        secret, self.secret = self.secret, True
        if (
            self.roller.choose(question, {"yes": accept, "no": "Cancel"}, "no", secret=True)
            != "yes"
        ):
            raise Cancelled
        self.secret = secret

    def take_typed_sum(self) -> None:
        """A sum that the user typed is its own quote, if it was read in the currency shown."""
        if self._base_revision is not None and self.campaign.options_version > self._base_revision:
            raise Stale
        self.typed_sum = True

    def record(
        self,
        title: str,
        *,
        kind: str = STORY,
        subject: UUID | None = None,
        data: object = None,
        lines: Iterable[Line] | None = None,
        public: bool = False,
    ) -> None:
        """Close a paragraph of history, with `lines` or else those said since the last one.

        Players get the title only if they get a line. Lines left over at the end of the action
        become a record by themselves. A `public` record is told even if the action is secret.
        """
        said = self.roller.take_lines() if lines is None else list(lines)
        if self.secret and not public:
            said = [msgspec.structs.replace(line, secret=True, player_text="") for line in said]
        for_players = told(said)
        if lines is None:
            self.lines += said
        self.records.append(
            Record(
                campaign_id=self.campaign.pk,
                kind=kind,
                subject=subject or self.subject,
                title=title,
                lines=_encoded(said),
                told=_encoded(for_players) if for_players else "",
                data="" if data is None else _encoded(data),
            )
        )

    def changes(self) -> list[Change]:
        """Every piece that would end up different, characters' spent Bennies included."""
        changes = []
        for uid in {**self._written, **self.roller.characters}:
            before, after = self.read.get(uid), self._latest(uid)
            if after != before and (entity := after or before):
                changes.append(Change(entity_rows()[type(entity)], uid, before, after))
        return changes

    def _latest(self, uid: UUID) -> Entity | None:
        """The table holds the last word on a character, since rules spend their pools there."""
        entity = self._written.get(uid, self.read.get(uid))
        return self.roller.latest(entity) if isinstance(entity, Character) else entity


def missing(row: type[EntityRow[Any]]) -> Refusal:
    """The one refusal for a piece that does not exist, or that the viewer must not know of."""
    return Refusal(f"That {row._meta.verbose_name} is not in this campaign, or not any more.")


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()
