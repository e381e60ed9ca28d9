"""What the GM has lined up, and what an encounter can be made of. It is all secret."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from campaigns.viewer import Viewer
from engine.core.words import count
from shipyard import tables
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship
from tables.display import totals
from tables.rules.effects import Effect
from tables.rules.roll_tables import RollResult
from voyages.models import ENCOUNTERS
from voyages.queries.waters import afloat_named, lined_up
from voyages.rules.encounters import ENCOUNTER_EFFECTS
from voyages.rules.newcomers import new_place, new_ship
from voyages.rules.prep import Prep
from world.models import RegionRow
from world.queries.charts import harbour_at, lying_at, miles_between
from world.queries.gazetteer import gazetteer
from world.queries.markets import tariff
from world.rules.charts import EARTH


class Coming(NamedTuple):
    """`due` is a ship that lies in port, and could play it now."""

    prep: Prep
    when: str
    due: UUID | None = None


class Makings(NamedTuple):
    """`rows` are by table. The rest are names to choose from."""

    rows: dict[str, list[tuple[str, str]]]
    ships: list[str]
    places: list[str]
    goods: list[str]


def coming(viewer: Viewer, fleet: Iterable[Ship], today: datetime.date) -> list[Coming]:
    """What is due comes first, then the next ones, those with dates, and those at places."""
    prep, fleet = lined_up(viewer.campaign) if viewer.is_gm else {}, list(fleet)
    found = [_coming(viewer, each, fleet, today) for each in prep.values()]
    return sorted(
        found, key=lambda it: (not it.due, bool(it.prep.place), it.prep.date or datetime.date.min)
    )


def _coming(viewer: Viewer, prep: Prep, fleet: list[Ship], today: datetime.date) -> Coming:
    world, in_port = gazetteer(viewer.campaign), [ship for ship in fleet if ship.in_port]
    if prep.date:
        days = (prep.date - today).days
        when = f"{viewer.day(prep.date)}: {'due now' if days <= 0 else 'in ' + count(days, 'day')}"
        return Coming(prep, when, in_port[0].id if days <= 0 and in_port else None)
    if not prep.place:
        return Coming(prep, "The next one")
    if (place := world.places.get(prep.place)) is None:
        return Coming(prep, "At a place that is off the chart")
    for ship in in_port:
        if harbour_at(world, ship.location) == place:
            return Coming(prep, f"At {place.name}, where {ship.name} lies", ship.id)
    there = lying_at(world, place)
    apart = (
        miles_between(viewer.campaign, it.location, there) for it in fleet if it.location.point
    )
    miles = min((each for each in apart if each is not None), default=None)
    return Coming(
        prep, f"At {place.name}" + (f": {count(round(miles), 'mile')} off" if miles else "")
    )


def makings(viewer: Viewer, first: str = "") -> Makings:
    """The table with the name `first` leads."""
    regions = viewer.tables.rows[RegionRow].values() if viewer.options.own_world else ()
    earthly = {each.encounters for each in regions} - {ENCOUNTERS.key}
    offered = [
        it
        for it in viewer.tables.of_kind(ENCOUNTERS).values()
        if it.name == first or not (it.retired or it.key in earthly)
    ]
    rows = {
        table.name: [(f"{table.key} {it.low}", f"{totals(it)}. {it.title}") for it in table.results]
        for table in sorted(offered, key=lambda table: table.name != first)
    }
    ships = ShipRow.listed(viewer.campaign, "name", party=None, fate="")
    hulls = [hull.name for hull in tables.hulls(viewer.tables).values() if not hull.is_fort]
    places = [each.name for each in gazetteer(viewer.campaign).places.values() if each.secret]
    goods = [good.name for good in tariff(viewer.campaign).goods.values()]
    return Makings(rows, [*sorted(name for (name,) in ships), *hulls], sorted(places), goods)


def suggested_effects(viewer: Viewer) -> list[str]:
    found = makings(viewer)
    named = {"ship": found.ships, "place": found.places, "cargo 2d6": found.goods}
    plain = ["storm", "sail merchant", "sail pirate", "sail warship"]
    return [*plain, *(f"{word} {name}" for word, names in named.items() for name in names)]


def meanings(viewer: Viewer, row: RollResult) -> list[str]:
    """What its effects would do in this campaign, as it now stands."""
    return [_meaning(viewer, effect) for effect in row.effects]


def _meaning(viewer: Viewer, effect: Effect) -> str:
    if effect.word == "ship":
        if ship := afloat_named(viewer.campaign, effect.values[0]):
            return f"your {ship.fit.hull.name}, {ship.name}, is sighted"
        offered = tables.hulls(viewer.tables).values(), tables.loadouts(viewer.tables).values()
        name, hull, loadout = new_ship(effect.values[0], *offered)
        what = f"a new {hull.name if hull else 'ship'}{f' named {name}' if name else ''}"
        return f"{what}{f' ({loadout.name.lower()})' if loadout else ''} is sighted"
    if effect.word == "place":
        (name, kind), world = new_place(effect.values[0]), gazetteer(viewer.campaign)
        known = next(filter(None, (world.place(it, name) for it in (*world.charts, EARTH))), None)
        if known:
            return f"{known.name} is {'revealed' if known.secret else 'on the chart already'}"
        return f"a new {kind} named {name} is charted where she truly is"
    return effect.meaning(ENCOUNTER_EFFECTS)


def as_typed(row: RollResult) -> dict[str, str]:
    """The boxes of the form that would give this row."""
    typed, others = dict.fromkeys(("ship", "place", "cargo", "tons"), ""), []
    for effect in row.effects:
        if effect.word in typed and not typed[effect.word]:
            typed[effect.word] = effect.values[-1]
            typed["tons"] = effect.values[0] if effect.word == "cargo" else typed["tons"]
        else:
            others.append(str(effect))
    return typed | {"title": row.title, "text": row.text, "effects": "; ".join(others)}


def place_choices(viewer: Viewer) -> list[tuple[UUID, str]]:
    places = gazetteer(viewer.campaign).places.values()
    return [(it.id, it.name) for it in sorted(places, key=lambda it: (it.chart == EARTH, it.name))]
