"""Everything that has a card and that the viewer knows of, by id and by name."""

import re
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from markupsafe import Markup

from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from engine import history
from engine.core.names import fold
from engine.models.stamps import cached_if_current
from shipyard.models import ShipRow
from voyages.queries.known_charts import charts_for
from world.display.markdown import as_html
from world.models import NoteRow
from world.queries.gazetteer import seen_by
from world.rules.charts import EARTH
from world.rules.notes import Note

MAX_FOUND = 30
SNIPPET = 160


class Entry(NamedTuple):
    id: UUID
    name: str
    what: str
    secret: bool = False


class Found(NamedTuple):
    """`snippet` is from its notes, and is `kept` from players if it is from the GM's part."""

    entry: Entry
    snippet: str = ""
    kept: bool = False


class Directory:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def charts(self) -> dict[str, str]:
        return charts_for(self.viewer)

    @cached_property
    def entries(self) -> dict[UUID, Entry]:
        """Of two with one name, a link goes to the earlier."""
        viewer, world = self.viewer, seen_by(self.viewer)
        places = sorted(world.places.values(), key=lambda place: place.chart == EARTH)
        ships = ShipRow.listed(
            viewer.campaign, "uid", "name", "fate", "seen", **ShipRow.known_to(viewer)
        )
        characters = CharacterRow.listed(viewer.campaign, "uid", "name")
        found = [
            *(
                Entry(each.id, each.name, each.kind, each.secret)
                for each in places
                if each.chart == EARTH or each.chart in self.charts
            ),
            *(Entry(it.id, it.name, "faction", it.secret) for it in world.factions.values()),
            *(
                Entry(it.id, it.name, it.role or "person", it.secret)
                for it in world.people.values()
            ),
            *(Entry(uid, name, "character") for uid, name in characters),
            *(
                Entry(uid, name, f"ship, {fate}" if fate else "ship", not seen)
                for uid, name, fate, seen in sorted(ships, key=lambda ship: ship[2])
            ),
        ]
        return {each.id: each for each in found}

    @cached_property
    def _by_name(self) -> dict[str, UUID]:
        """A link outlasts a change of its place's name."""
        renamed = seen_by(self.viewer).by_former_name.items()
        former = {name: place.id for (_, name), place in renamed if place.id in self.entries}
        return former | {fold(each.name): each.id for each in reversed(self.entries.values())}

    def html(self, text: str) -> Markup:
        def address_of(name: str) -> str | None:
            uid = self._by_name.get(fold(name)) or self._by_name.get(fold(f"the {name}"))
            return self.viewer.url("voyages:card", uid) if uid else None

        return as_html(text, address_of)

    def search(self, text: str) -> list[Found]:
        """Whatever has every word in its name, and then in its notes."""
        words = fold(text).split()
        by_note = {each.entry.id: each for each in self.in_notes(text)}
        names = ((fold(each.name), each.id) for each in self.entries.values())
        named = {
            uid: by_note.get(uid, Found(self.entries[uid]))
            for name, uid in sorted(names, key=lambda each: (each[0] != fold(text), each))
            if all(word.rstrip(".") in name for word in words)
        }
        return list((named | by_note).values())[:MAX_FOUND]

    def in_notes(self, text: str) -> list[Found]:
        words = fold(text).split()
        rows = history.search(self.viewer, NoteRow.rows(self.viewer.campaign), text)
        known = [uid for uid in rows.values_list("subject", flat=True) if uid in self.entries]
        first = sorted(known, key=lambda uid: self.entries[uid].name)[:MAX_FOUND]
        notes = NoteRow.all(self.viewer.campaign, subject__in=first) if first else []
        found = (self._found(note, words) for note in notes)
        return sorted(found, key=lambda each: each.entry.name)

    def mentions(self, name: str, uid: UUID) -> list[Entry]:
        """Whatever has a note that links to this."""
        asked = ("mentions", name, self.viewer.is_gm)
        linking = cached_if_current(
            self.viewer.campaign, NoteRow, asked, lambda: self._linking(name)
        )
        known = (each for each in linking if each != uid and each in self.entries)
        return [self.entries[each] for each in known][:MAX_FOUND]

    def _linking(self, name: str) -> list[UUID]:
        link = re.compile(rf"\[\[ ?{re.escape(fold(name))} ?(\||\]\])")
        rows = history.search(self.viewer, NoteRow.rows(self.viewer.campaign), f"[[ {name}")
        columns = ("player_search", "gm_search") if self.viewer.is_gm else ("player_search",)
        return [
            subject
            for subject, *texts in rows.order_by("name", "subject").values_list("subject", *columns)
            if any(map(link.search, texts))
        ]

    def _found(self, note: Note, words: list[str]) -> Found:
        parts = [(note.players, False), *([(note.gm, True)] if self.viewer.is_gm else [])]
        lines = [(line, kept) for text, kept in parts for line in re.split(r"\n|(?<=\.) ", text)]
        line, kept = max(lines, key=lambda each: sum(word in fold(each[0]) for word in words))
        plain = as_html(line, lambda _: None).striptags()
        snippet = plain if len(plain) <= SNIPPET else f"{plain[:SNIPPET]}…"
        return Found(self.entries[note.subject], snippet, kept)
