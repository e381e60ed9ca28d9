"""The ships and places that an encounter brings into the campaign (W6)."""

from uuid import uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.core.state import Refusal
from shipyard import tables
from shipyard.actions.common import ready_made
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship, Sight
from tables.rules.roll_tables import RollResult
from voyages.actions.common import chart_openly, discover
from voyages.actions.places import check_room
from voyages.queries.waters import afloat_named
from voyages.rules.encounters import likely_hulls, named_by, sighted
from voyages.rules.newcomers import NewShip, new_place, new_ship
from voyages.rules.news import UPSHOT
from world.actions.common import rely_on_chart
from world.queries.gazetteer import gazetteer
from world.rules.charts import BUILT_IN, paper_of
from world.rules.geometry import Surface
from world.rules.locations import Location
from world.rules.places import Place


def strangers(
    ctx: ActionContext, row: RollResult, ours: Ship, here: Location, *, far_off: bool = False
) -> tuple[list[Ship], bool]:
    """The ships that a row sights, and whether they are all new. The caller puts them."""
    found, all_new = list[Ship](), True
    for typed in named_by(row, "ship") or [""]:
        if typed and (known := afloat_named(ctx.campaign, typed)):
            ship, all_new = _summoned(ctx, known, here, far_off), False
        else:
            wanted = new_ship(
                typed, tables.hulls(ctx.tables).values(), tables.loadouts(ctx.tables).values()
            )
            ship = _made(ctx, wanted, row, ours, here, far_off, found)
        if all(ship.id != each.id for each in found):
            ctx.roller.say(f"She is {ship.name}, a {ship.fit.hull.name}.", UPSHOT, secret=far_off)
            found.append(replace(ship, date=ours.date))
    return found, all_new


def _summoned(ctx: ActionContext, known: Ship, here: Location, far_off: bool) -> Ship:
    ship = ctx.rely_on(ShipRow, known.id)
    if ship.battle or ship.voyage:
        where = "in a battle" if ship.battle else "on a voyage of her own"
        raise Refusal(f"{ship.name} is {where}, so she cannot be met here.")
    if not (ship.seen or far_off):
        ship = replace(ship, sight=Sight.SEEN)
    return ship if ship.itinerary or ship.fit.hull.is_fort else replace(ship, location=here)


def _made(
    ctx: ActionContext,
    wanted: NewShip,
    row: RollResult,
    ours: Ship,
    here: Location,
    far_off: bool,
    sisters: list[Ship],
) -> Ship:
    kind = sighted(row)
    if (hull := wanted.hull) is None:
        hulls = likely_hulls(kind, ours.fit.hull, tables.hulls(ctx.tables.known).values())
        if not hulls:
            raise Refusal("The ship tables offer no hull for the stranger.")
        hull = hulls[(ctx.roller.roll("Her hull", "1d6", secret=True) - 1) % len(hulls)]
    usual = kind if kind in tables.loadouts(ctx.tables) else ""
    loadout, sight = (
        wanted.loadout.key if wanted.loadout else usual,
        Sight.HIDDEN if far_off else Sight.SEEN,
    )
    return replace(
        ready_made(ctx, hull.key, loadout, wanted.name, sight, sisters, here), location=here
    )


def find_places(ctx: ActionContext, row: RollResult, here: Location) -> None:
    """A secret place goes on the players' chart. One that the campaign lacks is just here."""
    for name, kind in dict(map(new_place, named_by(row, "place"))).items():
        known = gazetteer(ctx.campaign).place(here.chart, name) if here.chart else None
        if known and known.secret:
            discover(ctx, known.id)
        elif here.point and not known:
            check_room(ctx, 1)
            # A ship that has sailed round the world counts her longitude on past 180.
            point = Surface(globe=here.chart in BUILT_IN).beside(here.point, (0, 0))
            place = Place(uuid4(), name, chart=paper_of(here.chart), point=point, kind=kind)
            rely_on_chart(ctx, place.chart)
            ctx.reserve(f"{place.chart} {name}")
            chart_openly(ctx, place)
