"""Beginning a chase: where the stranger lies, the wind, and the flags that each side carries."""

import math
from operator import itemgetter
from uuid import UUID

from msgspec.structs import replace

from battles.actions.common import record_event, save
from battles.rules import muster
from battles.rules.battle import Battle, Phase, Temper
from battles.rules.chase import rounds
from battles.rules.chase.haven import REACH
from battles.rules.chase.state import MAX_ROUNDS, Chase, Colours, Ensign, Glimpse, Haven, Runner
from battles.rules.fight import Fight
from battles.tables import fighting_tables
from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.core.state import Refusal
from shipyard.queries import hostile
from shipyard.rules.ship import Ship
from voyages.actions.encounters import Meeting
from voyages.models import VoyageRow
from voyages.queries.waters import forts_at
from voyages.rules.voyage import HOURS, Voyage
from world.models import NationRow
from world.queries.gazetteer import Gazetteer, gazetteer
from world.queries.markets import nearest_markets
from world.rules.charts import GRID, paper_of
from world.rules.factions import Faction
from world.rules.locations import SIGHT
from world.rules.wind import Wind, quarter

PIRATES = NationRow.id_for("pirates")


def begin_chase(ctx: ActionContext, battle: Battle, met: Meeting, *, named: bool) -> UUID:
    assert battle.figures
    for ship in (*met.ours, *met.theirs):
        if ship.fit.hull.is_fort:
            raise Refusal(f"{ship.name} is a fort, and can neither run nor give chase.")
    world = gazetteer(ctx.campaign).known
    local, lead = _local_power(ctx, world, met.ours[0]), met.theirs[0]
    raider = muster.temper_of(battle.figures, lead) is Temper.RAIDER
    if met.rolled:
        flag = world.faction(PIRATES) if raider else local
        lead = replace(lead, faction=flag.id if flag else None)
    own = world.faction(lead.faction)
    disguised = raider and local and local != own and not met.told
    bearing, miles = rounds.first_sight(ctx.roller, met.bearing)
    chase = Chase(
        wind=Wind(),
        bearing=bearing,
        miles=miles,
        named=named,
        glimpse=Glimpse.COLOURS if met.told else Glimpse.RIG,
        ours=Runner(false=_ensign(local)),
        theirs=Runner(
            colours=Colours.FALSE if disguised else Colours.TRUE,
            own=_ensign(own),
            false=_ensign(local),
        ),
    )
    battle = replace(
        battle,
        name=battle.name if named else f"A sail to the {quarter(bearing)}",
        phase=Phase.CHASE,
        chase=_on_her_voyage(ctx, battle, chase, met.ours[0]),
    )
    scene = muster.drawn_up(battle, met.ours, [lead, *met.theirs[1:]])
    ships = [each.ship for each in scene.vessels]
    aboard = ctx.peek(CharacterRow, ship__in=[ship.id for ship in met.ours])
    tables = fighting_tables(ctx.tables, ctx.options)
    fight = Fight(scene.saved(), ships, aboard, ctx.options.track_stores, tables, ctx.roller)
    ctx.begin(f"Sight {battle.name[0].lower()}{battle.name[1:]}", battle.id)
    rounds.sail_ho(fight)
    record_event(ctx, "Sail ho")
    save(ctx, fight)
    return battle.id


def _on_her_voyage(ctx: ActionContext, battle: Battle, chase: Chase, ours: Ship) -> Chase:
    """The day's wind, her officers, any haven, and as many rounds as the day has left."""
    if not (battle.voyage and battle.figures):
        return chase
    voyage = ctx.rely_on(VoyageRow, battle.voyage)
    hours = HOURS - voyage.day.hour if voyage.mid_day else HOURS
    return replace(
        chase,
        wind=voyage.blowing,
        fair=voyage.day.fair if voyage.mid_day else 0,
        posts=voyage.convoy,
        haven=_nearest_haven(ctx, voyage, ours),
        rounds=min(math.ceil(hours / battle.figures.round_hours), MAX_ROUNDS),
    )


def _nearest_haven(ctx: ActionContext, voyage: Voyage, ours: Ship) -> Haven | None:
    """It goes by her reckoning, and by what players know, since they are shown it."""
    if voyage.chart == GRID or not voyage.today:
        return None
    world, here = gazetteer(ctx.campaign).known, voyage.reckoned
    sea = world.sea(voyage.chart)
    places = (it for it in world.places_on(voyage.chart) if not it.port.offshore)
    near = [(sea.surface.miles_apart(here, it.point), it) for it in places]
    for _, place in sorted((it for it in near if it[0] <= REACH), key=itemgetter(0)):
        point = sea.surface.beside(sea.anchorage(place.port).point, here)
        land = sea.coasts and sea.coasts.first_met(here, point)
        beyond_land = land and sea.surface.miles(land.point, point) > SIGHT
        if not (beyond_land or hostile(world, place, ours.party)):
            forts = [it.name for it in forts_at(ctx.campaign, place) if it.seen and it.hits]
            astray = sea.surface.miles(here, voyage.true) > SIGHT
            return Haven(
                place.name, *sea.surface.course(here, point), next(iter(forts), ""), astray
            )
    return None


def _local_power(ctx: ActionContext, world: Gazetteer, ship: Ship) -> Faction | None:
    """Whose flag would raise no eyebrows in these waters. Off any chart, anyone's."""
    at = ship.location
    ports = nearest_markets(world, paper_of(at.chart), at.point) if at.point else []
    near = (world.faction(port.faction) for port in ports)
    anyone = [each for each in world.factions.values() if each.id != PIRATES]
    found = next((each for each in near if each in anyone), None)
    return found or (anyone[int(ctx.roller.chance() * len(anyone))] if anyone else None)


def _ensign(faction: Faction | None) -> Ensign | None:
    return Ensign(faction.called, faction.flag) if faction else None
