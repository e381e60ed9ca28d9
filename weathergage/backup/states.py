"""Reading states from a file: their types, and then the limits that forms would have held to."""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec

from battles.rules.battle import Battle
from battles.rules.chase.state import HEADINGS, MAX_ROUNDS, Chase, Orders
from battles.rules.figures import Figures, limits_of
from campaigns.forms.story import LONGEST_CHAPTER
from campaigns.rules.calendar import LONGEST_MONTH, MAX_MONTHS, Calendar, Month
from campaigns.rules.chapters import Chapter
from campaigns.rules.characters import TRAIT_DICE, UNSKILLED, Character
from engine.core.cards import DECK
from engine.core.dice import Dice, dice
from engine.core.lines import Line
from engine.core.state import Entity
from engine.models import EntityRow
from engine.models.entities import rows_by_saved_name
from shipyard.models import CannonRow, HullRow
from shipyard.rules.catalogue import MODIFICATION_EFFECTS, Cannon, Hull, Modification
from shipyard.rules.company import Company
from shipyard.rules.crew import Crew
from shipyard.rules.fit import Battery, Fit
from shipyard.rules.mood import DAYS_A_WEEK
from shipyard.rules.motions import Motion
from shipyard.rules.ship import Lot
from tables.house import check_entry
from tables.models import TableRow
from tables.models.rows import vet_effects
from tables.rules.effects import MAX_EFFECTS, Takes
from tables.rules.house import HouseEntry
from voyages.rules.encounters import ENCOUNTER_EFFECTS
from voyages.rules.prep import Prep
from weathergage.backup.archive import Damaged, Newer
from world.queries.charts import own_chart_id
from world.rules.belts import MAX_CORNERS, Belt
from world.rules.charts import BUILT_IN, EARTH, GRID
from world.rules.factions import Npc
from world.rules.locations import Location
from world.rules.markets import Dealt, Ruling, RulingKind, Visit
from world.rules.places import Place
from world.rules.traffic import MAX_CALLS, Itinerary, Repeat

LARGEST = 10**15
MAX_PLACES = 40
MAX_GUNS = 10_000
MAX_PEOPLE = 1_000_000
MAX_BONUS = 1000
MAX_HAGGLED = 40


def row_named(kind: str) -> type[EntityRow[Any]]:
    if kind not in rows_by_saved_name():
        raise Newer
    return rows_by_saved_name()[kind]


def load(kind: str, state: bytes, saved_format: int) -> Entity:
    row = row_named(kind)
    if saved_format > len(row.upgrades):
        raise Newer
    entity: Entity = row.load(state, saved_format)
    check(entity)
    for name, value in row.columns(entity).items():
        most = getattr(row._meta.get_field(name), "max_length", None)
        require(not (most and isinstance(value, str) and len(value) > most), f"a {name} too long")
    return entity


def check(value: object) -> None:
    """Refuse a value, or anything inside it, that play could not have produced."""
    if isinstance(value, str):
        require("\0" not in value, "a text with a NUL in it")
    elif isinstance(value, int | float):
        require(abs(value) <= LARGEST and math.isfinite(value), "a number out of all bounds")
    elif isinstance(value, Decimal):
        sane = value.is_finite() and abs(value.adjusted()) <= MAX_PLACES
        require(sane and abs(value) <= LARGEST, "a number out of all bounds")
    elif isinstance(value, Fit):
        _check_fit(value)
    elif isinstance(value, msgspec.Struct):
        _check_struct(value)
    elif isinstance(value, dict):
        check(tuple(value.items()))
    elif isinstance(value, tuple | list | frozenset):
        for each in value:
            check(each)


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Damaged(f"it has {fault}")


def _check_struct(value: msgspec.Struct) -> None:
    check(msgspec.structs.astuple(value))
    if (limit := _LIMITS.get(type(value))) and not limit(value):
        raise Damaged(f"it has an impossible {type(value).__name__.lower()}")


# A ship's fit is most of her state, and the same in most of her snapshots.
_check_fit = lru_cache(maxsize=64)(_check_struct)


def _fits_table(model: type[TableRow], listed: Hull | Cannon) -> bool:
    """A ship's copy of a row has the limits of the table that it came from."""
    model(**msgspec.structs.asdict(listed)).clean_fields()
    return True


def _known_chart(location: Location) -> bool:
    """Raises a ValueError for a key that could name no chart."""
    own_chart_id(location.chart or GRID)
    return bool(location.chart) or location.point is None


def _known_effects(modification: Modification) -> bool:
    return all(
        effect.word in MODIFICATION_EFFECTS
        and len(effect.values) == len(MODIFICATION_EFFECTS[effect.word].takes)
        and (not effect.values or abs(effect.number) <= MAX_BONUS)
        for effect in modification.effects
    )


def _on_paper(thing: Place | Belt) -> bool:
    return thing.chart == EARTH or own_chart_id(thing.chart) is not None


def _can_blow(belt: Belt) -> bool:
    seasons = 1 <= min(belt.first, belt.last) <= max(belt.first, belt.last) <= belt.months
    shaped = 2 <= len(belt.corners) <= MAX_CORNERS and belt.source in range(0, 360, 45)
    return seasons and shaped and belt.months <= MAX_MONTHS and _on_paper(belt)


def _can_be_kept(it: Itinerary) -> bool:
    """Her times run forward from nought, and a round that repeats takes at least a day."""
    times = [mark[0] for mark in it.marks]
    calls = [time for call in it.calls for time in (call.arrives, call.leaves)]
    return (
        (it.chart in BUILT_IN or own_chart_id(it.chart) is not None)
        and 2 <= len(it.calls) <= MAX_CALLS + 1
        and times[:1] == calls[:1] == [0]
        and all(early <= late for each in (times, calls) for early, late in pairwise(each))
        and (it.period == 0 if it.repeat is Repeat.NEVER else it.period >= 1)
        and it.run > 0
        and (it.former is None or len(it.former.calls) == len(it.calls))
    )


def _can_be_played(it: Prep) -> bool:
    """A name is held only to being there, since it may have a comma that typing would divide."""
    for effect in it.row.effects:
        pairs = zip(effect.values, ENCOUNTER_EFFECTS[effect.word].takes, strict=True)
        values = ["x" if takes is Takes.NAME and value else value for value, takes in pairs]
        vet_effects(" ".join([effect.word, *values]), ENCOUNTER_EFFECTS)
    return len(it.row.effects) <= MAX_EFFECTS


def _has_dice(it: Character | Npc) -> bool:
    return {it.boating, it.navigation} <= {UNSKILLED, *TRAIT_DICE}


def _in_limits(figures: Figures) -> bool:
    limits = {key: (limits_of(key), value) for key, value in msgspec.to_builtins(figures).items()}
    return all(least <= value <= most for (least, most), value in limits.values())


def _can_be_sailed(it: Chase) -> bool:
    headings = [it.bearing, it.wind.source, *(leg[0] for leg in it.legs)]
    on_time = 1 <= it.round <= it.rounds <= MAX_ROUNDS
    near = not it.haven or (0 <= it.haven.miles <= 1000 and abs(it.haven.bearing) <= 360)
    return on_time and near and it.miles >= 0 and all(each in HEADINGS for each in headings)


def _can_be_fought(it: Battle) -> bool:
    needs_figures = it.weight_of_metal or it.chase
    return not (needs_figures and it.figures is None) and not (it.chasing and it.chase is None)


_LIMITS: dict[type, Callable[[Any], object]] = {
    Dice: lambda it: dice(str(it)) == it,
    Line: lambda it: it.card in ("", *DECK),
    Character: _has_dice,
    Npc: _has_dice,
    Calendar: lambda it: len(it.months) <= MAX_MONTHS,
    Month: lambda it: 1 <= it.days <= LONGEST_MONTH,
    HouseEntry: check_entry,
    Chapter: lambda it: sum(map(len, it.lines)) <= LONGEST_CHAPTER,
    Prep: _can_be_played,
    Place: _on_paper,
    Belt: _can_blow,
    Itinerary: _can_be_kept,
    Hull: lambda it: _fits_table(HullRow, it),
    Cannon: lambda it: _fits_table(CannonRow, it) and dice(it.damage),
    Modification: _known_effects,
    Location: _known_chart,
    Battle: _can_be_fought,
    Figures: _in_limits,
    Chase: _can_be_sailed,
    Orders: lambda it: it.heading is None or it.heading in HEADINGS,
    Company: lambda it: 0 <= it.days_in < DAYS_A_WEEK,
    Lot: lambda it: it.cost >= 0,
    Dealt: lambda it: min(it.bought, it.sold) >= 0,
    Visit: lambda it: 0 <= it.percent <= MAX_HAGGLED,
    Ruling: lambda it: it.price > 0 or it.word in (RulingKind.GLUT, RulingKind.SHORTAGE),
    Motion: lambda it: all(tons > 0 for tons in it.goods.values()),
    Battery: lambda it: 0 <= it.count <= MAX_GUNS,
    Fit: lambda it: 0 <= it.berths <= MAX_PEOPLE,
    Crew: lambda it: all(0 <= many <= MAX_PEOPLE for many in msgspec.structs.astuple(it)),
}
