"""A chart's places, to and from CSV and XLSX."""

from collections.abc import Mapping
from decimal import Decimal
from uuid import UUID

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from engine.core.names import fold, named
from engine.core.state import NOBODY, Refusal
from engine.core.words import some_of
from tables.spreadsheets import files
from tables.spreadsheets.columns import YES_OR_NO, chosen
from tables.spreadsheets.sheets import Spreadsheet, refuse_faults
from world.forms.cards import NotesForm, PlaceForm
from world.queries.gazetteer import Gazetteer
from world.rules.charts import EARTH
from world.rules.notes import Note
from world.rules.places import ImportedPlace, Kind, Place, Size, check_position, read_goods
from world.rules.positions import as_typed, read_point

_COLUMNS = ("name", "kind", "latitude", "longitude", "faction", "size", "exports", "wants")
COLUMNS = (*_COLUMNS, "secret", "player note", "gm note")
_OTHER_HEADINGS = {
    "place": "name",
    "type": "kind",
    "nation": "faction",
    "hidden": "secret",
    "player notes": "player note",
    "gm notes": "gm note",
    "note": "note",
    "notes": "note",
}
_OTHER_KINDS = {
    Kind.PORT: ("town", "city", "harbour", "harbor"),
    Kind.ANCHORAGE: ("cove", "bay", "road"),
    Kind.ISLAND: ("isle", "cay", "key", "atoll"),
    Kind.WRECK: ("shipwreck",),
    Kind.HAZARD: ("reef", "shoal", "rock", "rocks"),
}
_OTHER_SIZES = {"small": Size.VILLAGE, "medium": Size.TOWN, "large": Size.CITY}
_PEOPLES = {
    "spanish": "Spain",
    "british": "Britain",
    "english": "Britain",
    "england": "Britain",
    "french": "France",
    "dutch": "Dutch Republic",
    "portuguese": "Portugal",
    "pirate": "pirates",
}
_ON_EARTH = {"lat": "latitude", "lon": "longitude", "long": "longitude", "lng": "longitude"}
_ON_A_MAP = {"y": "latitude", "x": "longitude"}


def headings(paper: str) -> dict[str, str]:
    """Each heading that a file may have, and the column that it means."""
    place = _ON_EARTH if paper == EARTH else _ON_A_MAP
    own = {each: each for each in COLUMNS if paper == EARTH or each not in place.values()}
    return own | place | _OTHER_HEADINGS


def read_places(
    sheet: Spreadsheet, world: Gazetteer, paper: str, secret: bool
) -> list[ImportedPlace]:
    """Every row, or a refusal that names each bad one. New places are `secret` unless they say."""
    meant = [headings(paper)[heading] for heading in sheet.columns]
    # A plain column of notes may hold secrets, unless the file has another for those.
    plain = "player note" if "gm note" in meant else "gm note"
    meant = [plain if column == "note" else column for column in meant]
    if "name" not in meant:
        raise Refusal("The file has no column headed name.")
    for column in meant:
        if meant.count(column) > 1:
            raise Refusal(f"Two columns give the {column}.")
    drafts, faults, rows = [], [], dict[str, int]()
    for number, row in sheet.rows.items():
        try:
            draft = _draft(dict(zip(meant, row, strict=True)), world, paper, secret)
        except Refusal as refusal:
            faults.append(f"Row {number}: {refusal}")
            continue
        if (first := rows.setdefault(fold(draft.place.name), number)) != number:
            faults.append(f"Row {number}: {draft.place.name} is in row {first} too.")
        drafts.append(draft)
    refuse_faults(faults)
    return drafts


def _draft(cells: dict[str, str], world: Gazetteer, paper: str, secret: bool) -> ImportedPlace:
    """A column that the file lacks leaves a place as it is."""
    fields = PlaceForm.base_fields | {
        "player note": NotesForm.base_fields["players"],
        "gm note": NotesForm.base_fields["gm"],
    }

    def text(column: str) -> str:
        try:
            return str(fields[column].clean(cells.get(column, "")))
        except ValidationError as error:
            empty = error.error_list[0].code == "required"
            raise Refusal(
                f"The {column} is empty." if empty else f"{column}: {error.messages[0]}"
            ) from None

    name = text("name")
    before = world.place(paper, name)
    place = before or Place(NOBODY, name, chart=paper, point=(0, 0), secret=secret)
    changes: dict[str, object] = {}
    position = cells.get("latitude", ""), cells.get("longitude", "")
    if any(position) or not before:
        if not all(position):
            both = "a latitude and a longitude" if paper == EARTH else "an x and a y"
            raise Refusal(f"{name} needs {both}.")
        surface = world.surface(paper)
        assert surface
        changes["point"] = point = read_point(*position, surface)
        check_position(name, point, world.sea_at(paper, point))
    words: dict[str, dict[str, object]] = {
        "kind": {str(kind): kind for kind in Kind},
        "size": {size.label: size for size in Size},
        "secret": {word: YES_OR_NO[word] for word in ("yes", "no")},
    }
    more: dict[str, Mapping[str, object]] = {
        "kind": {word: kind for kind, others in _OTHER_KINDS.items() for word in others},
        "size": {str(size.value): size for size in Size} | _OTHER_SIZES,
        "secret": YES_OR_NO,
    }
    for column, meanings in words.items():
        if cell := cells.get(column):
            try:
                changes[column] = chosen(cell, {**meanings, **more.get(column, {})}, meanings)
            except ValidationError as error:
                raise Refusal(f"{column}: {error.messages[0]}") from None
    changes |= {each: read_goods(text(each)) for each in ("exports", "wants") if each in cells}
    if "faction" in cells:
        changes["faction"] = _faction(cells["faction"], world)
    return ImportedPlace(replace(place, **changes), text("player note"), text("gm note"))


def _faction(name: str, world: Gazetteer) -> UUID | None:
    if not name:
        return None
    factions = world.factions.values()
    for each in (name, _PEOPLES.get(fold(name), name)):
        if found := named(factions, each) or named(factions, f"the {each}"):
            return found.id
    known = some_of([each.name for each in factions], 8)
    raise Refusal(f"No faction is named “{name[:40]}”. Add it first. There are {known}.")


def write_places(
    world: Gazetteer, chart: str, notes: Mapping[UUID, Note], file_format: str
) -> bytes:
    surface = world.sea(chart).surface
    names = {} if surface.globe else {column: each for each, column in _ON_A_MAP.items()}
    rows: list[list[files.Cell]] = [[names.get(column, column) for column in COLUMNS]]
    for place in world.places_on(chart):
        faction, note = world.faction(place.faction), notes.get(place.id)
        rows.append(
            [
                place.name,
                str(place.kind),
                *map(Decimal, as_typed(place.point, surface)),
                faction.name if faction else "",
                place.size.label,
                ", ".join(place.exports),
                ", ".join(place.wants),
                "yes" if place.secret else "no",
                *((note.players, note.gm) if note else ("", "")),
            ]
        )
    return files.write("Places", rows, file_format)
