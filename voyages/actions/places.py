"""Adding, changing, hiding and removing places (W1). Ships and routes follow a place that moves."""

import math
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import TypeVar
from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.names import fold, same_name
from engine.core.state import Entity, Refusal
from engine.core.words import count, listing, some_of
from engine.models import EntityRow
from engine.viewer import For
from shipyard.actions.common import out_of_battle, ready_made
from shipyard.models import ShipRow
from shipyard.rules.loadouts import unused_name
from shipyard.rules.ship import Sight
from voyages.actions.common import save, show_forts, with_ships
from voyages.actions.traffic import laid
from voyages.models import VoyageRow
from voyages.queries.known_charts import chart_is_known
from voyages.queries.waters import traffic_afloat
from voyages.rules.news import DISCOVERY
from voyages.rules.routes import waypoint_at, with_route, with_start
from voyages.rules.voyage import UNDER_WAY, Stage, Voyage, Waypoint
from world.actions.common import check_faction, for_editing, rely_on_chart
from world.actions.notes import put_note
from world.models import ItineraryRow, NoteRow, PlaceRow, PortRow
from world.queries.charts import lying_at, place_at
from world.queries.gazetteer import gazetteer, site_rows
from world.queries.markets import neighbours, tariff
from world.rules.notes import note_id
from world.rules.places import ImportedPlace, Place, check_position
from world.rules.sources import with_likely_trade
from world.rules.traffic import Itinerary

MAX_PLACES = 2000
MAX_FORMER_NAMES = 8
NEIGHBOURS = 8
# A position that has been shown and sent back may be out by this much.
AS_TYPED = 0.001
GARRISON = "warship"

E = TypeVar("E", bound=Entity)


@action("voyages.add_place", For.GM, concurrent=True)
def add_place(ctx: ActionContext, place: Place) -> UUID:
    place = replace(place, id=uuid4())
    ctx.begin(f"Add {place.name}", place.id, secret=True)
    check_room(ctx, 1)
    _put(ctx, None, place)
    ctx.say(f"{place.name} is on the chart{', in secret' if place.secret else ''}.")
    _warn_of_goods(ctx, [place])
    return place.id


def _warn_of_goods(ctx: ActionContext, places: Iterable[Place]) -> None:
    """A name that is not in the table is only words on a card, and may be a slip."""
    if not ctx.options.markets:
        return
    goods = {fold(each.name): each.name for each in tariff(ctx.campaign).goods.values()}
    named = {fold(name): name for place in places for name in (*place.exports, *place.wants)}
    strange = [name for key, name in named.items() if key not in goods]
    if strange:
        near = [it for name in strange[:5] for it in get_close_matches(fold(name), goods, 1, 0.8)]
        meant = f" Did you mean {listing(goods[each] for each in near)}?" if near else ""
        ctx.say(f"No market deals in {some_of(strange)}, which the Goods table lacks.{meant}")


@action("voyages.change_place", For.GM)
def change_place(ctx: ActionContext, place_id: UUID, wanted: Place) -> None:
    before = _open(ctx, place_id, "Change {}")
    after = replace(wanted, secret=before.secret)
    if not _put(ctx, before, after):
        raise Refusal(f"Nothing changes: {before.name} is as before.")
    moved = after.point != before.point
    ctx.say(f"{after.name} is {'moved' if moved else 'changed'}.")
    _warn_of_goods(ctx, [after])


@action("voyages.stock_market", For.GM)
def stock_market(ctx: ActionContext, place_id: UUID) -> None:
    """Draw exports and wants that suit its size and its neighbours, in place of any that it has."""
    before = _open(ctx, place_id, "Give {} a market")
    others = neighbours(ctx.campaign, before)[:NEIGHBOURS]
    after = with_likely_trade(before, others, tariff(ctx.campaign), ctx.roller.chance)
    if not after.exports:
        raise Refusal("The Goods table offers nothing.")
    ctx.put(after)
    ctx.say(f"{after.name} exports {listing(after.exports)}, and wants {listing(after.wants)}.")


@action("voyages.import_places", For.GM, concurrent=True)
def import_places(ctx: ActionContext, drafts: list[ImportedPlace]) -> None:
    """A name that is on the chart already changes that place. It is one step, for Undo."""
    world = gazetteer(ctx.campaign)
    ctx.begin(f"Import {count(len(drafts), 'place')}", secret=True)
    # These are read at one go, so that each row does not make queries of its own.
    ctx.all(PlaceRow)
    notes = {note.id: note for note in ctx.all(NoteRow)}
    held = [world.place(each.place.chart, each.place.name) for each in drafts]
    check_room(ctx, held.count(None))
    changed, overwritten, visitors = [], 0, _Visitors(ctx)
    for draft, before in zip(drafts, held, strict=True):
        place = replace(draft.place, id=before.id if before else uuid4())
        note = notes.get(note_id(place.id))
        was = (note.players, note.gm) if note else ("", "")
        texts = (draft.players or was[0], draft.gm or was[1])
        overwritten += any(old not in ("", new) for old, new in zip(was, texts, strict=True))
        if texts != was:
            put_note(ctx, place.id, place.name, *texts)
        if (_put(ctx, before, place, visitors) or texts != was) and before:
            changed.append(place.name)
    if not (changed or None in held):
        raise Refusal(
            "Nothing changes: every place in that file is on the chart as it says.", "file"
        )
    if changed:
        lost = f" Undo does not bring back the {count(overwritten, 'note')} that it replaces."
        question = f"That file changes {some_of(changed)}.{lost if overwritten else ''} Go on?"
        ctx.confirm(question, "Import it")
    ctx.say(f"{count(held.count(None), 'place')} added, and {len(changed):,} changed.")
    _warn_of_goods(ctx, (each.place for each in drafts))


@action("voyages.show_place", For.GM)
def show_place(ctx: ActionContext, place_id: UUID, secret: bool) -> None:
    place = _open(ctx, place_id, "Hide {}" if secret else "Reveal {}")
    if place.secret == secret:
        raise Refusal(f"{place.name} is {'secret' if secret else 'known'} already.")
    ctx.secret = secret or not chart_is_known(ctx.campaign, place.chart)
    _put(ctx, place, replace(place, secret=secret))
    ctx.say(f"{place.name} is {'hidden' if secret else 'on the chart'}.", DISCOVERY)
    if not ctx.secret:
        show_forts(ctx, place)


@action("voyages.remove_place", For.GM)
def remove_place(ctx: ActionContext, place_id: UUID) -> None:
    place = _open(ctx, place_id, "Remove {}")
    visitors = _Visitors(ctx)
    voyages, traffic = visitors.of(place, VoyageRow), visitors.of(place, ItineraryRow)
    if names := [each.name for each in (*voyages, *traffic)]:
        ctx.confirm(
            f"{place.name} is on the route of {some_of(names)}. Remove it, and leave a plain "
            "waypoint there?",
            f"Remove {place.name}",
        )
    for voyage in voyages:
        _reroute(ctx, voyage, place, None)
    for itinerary in traffic:
        ctx.put(_calling(itinerary, place, name=""))
    ctx.reserve(f"{place.chart} {place.name}")
    ctx.put(replace(place, removed=True))
    ctx.say(f"{place.name} is off the chart.")


@action("voyages.put_ship", For.GM)
def put_ship(ctx: ActionContext, place_id: UUID, ship_id: UUID) -> None:
    """The GM's word that a ship lies at a place. No time passes."""
    place, ship = _open(ctx, place_id, ""), out_of_battle(ctx, ship_id)
    if ship.voyage or ship.itinerary:
        raise Refusal(f"{ship.name} is at sea. End her voyage or her itinerary first.", "ship")
    ctx.begin(f"{ship.name} lies at {place.name}", ship.id, secret=not ship.party)
    ctx.rely_on_id(place.id)
    ctx.say(f"{ctx.label}.")
    ctx.put(replace(ship, location=lying_at(gazetteer(ctx.campaign), place)))


@action("voyages.fortify", For.GM)
def fortify(ctx: ActionContext, place_id: UUID, hull: str) -> None:
    """A fort with every gun served, under the flag of the place and as well known (B21)."""
    place, world = _open(ctx, place_id, "Fortify {}"), gazetteer(ctx.campaign)
    here = lying_at(world, place)
    fort = ready_made(
        ctx, hull, GARRISON, sight=Sight.HIDDEN if place.secret else Sight.SEEN, near=here
    )
    if not fort.fit.hull.is_fort:
        raise Refusal(f"A {fort.fit.hull.name} is not a fort.", "hull")
    taken = [each.name for each in ctx.peek(ShipRow, fate="")]
    name = unused_name(f"{place.name[:60]} {fort.fit.hull.name[:15]}", taken)
    ctx.roller.take_lines()
    ctx.rely_on_id(place.id)
    ctx.say(f"{name} guards {place.name}, with {count(fort.fit.rating, 'gun')}.")
    ctx.put(replace(fort, name=name, location=here, faction=place.faction))


def _open(ctx: ActionContext, place_id: UUID, label: str) -> Place:
    place = for_editing(ctx, PlaceRow, gazetteer(ctx.campaign).places, place_id)
    ctx.begin(label.replace("{}", place.name), place.id, secret=True)
    return place


def check_room(ctx: ActionContext, more: int) -> None:
    world = gazetteer(ctx.campaign)
    built_in = {each.id for each in site_rows(ctx.tables, PortRow)}
    if (total := len(world.places.keys() - built_in) + more) > MAX_PLACES:
        raise Refusal(f"A campaign holds {MAX_PLACES:,} places of its own at most, not {total:,}.")


def _put(
    ctx: ActionContext, before: Place | None, after: Place, visitors: "_Visitors | None" = None
) -> bool:
    """Save a place, with all that must follow it. False if it is as it was."""
    world, visitors = gazetteer(ctx.campaign), visitors or _Visitors(ctx)
    if before:
        if math.dist(before.point, after.point) < AS_TYPED:
            after = replace(after, point=before.point)
        renamed = fold(before.name) != fold(after.name)
        former = (*before.former_names, before.name) if renamed else before.former_names
        after = replace(after, id=before.id, chart=before.chart, about=before.about)
        after = replace(after, former_names=former[-MAX_FORMER_NAMES:])
    if after == before:
        return False
    if world.surface(after.chart) is None:
        raise Refusal("That map is not in this campaign, or not any more.")
    if not (before and before.faction == after.faction):
        check_faction(ctx, after.faction)
    twin = world.place(after.chart, after.name)
    if twin and twin.id != after.id and not (before and before.name == after.name):
        raise Refusal(f"There is a place named {twin.name} already.", "name")
    check_position(after.name, after.point, world.sea_at(after.chart, after.point))
    for name in {after.name, before.name if before else after.name}:
        ctx.reserve(f"{after.chart} {name}")
    rely_on_chart(ctx, after.chart)
    if before and after.secret and not before.secret:
        _check_unvisited(visitors, before)
    ctx.put(after)
    if before and before.port != after.port:
        _follow(ctx, before, after, visitors)
    return True


def _check_unvisited(visitors: "_Visitors", place: Place) -> None:
    """Players would go on reading its name."""
    for voyage in visitors.of(place, VoyageRow):
        if voyage.public:
            raise Refusal(f"{place.name} is on the route of {voyage.name}, so it cannot be hidden.")
    for ship in visitors.of(place, ShipRow):
        if ship.party:
            raise Refusal(f"{ship.name} lies at {place.name}, so it cannot be hidden.")


def _follow(ctx: ActionContext, before: Place, after: Place, visitors: "_Visitors") -> None:
    world, moved = gazetteer(ctx.campaign), after.point != before.point
    for ship in visitors.of(before, ShipRow):
        ctx.put(replace(ship, location=lying_at(world, after)))
    for voyage in visitors.of(before, VoyageRow):
        ctx.say(f"The route of {voyage.name} follows {after.name}.")
        _reroute(ctx, voyage, before, after)
    for itinerary in visitors.of(before, ItineraryRow):
        if not moved:
            ctx.put(_calling(itinerary, before, name=after.name))
            continue
        followed = _calling(itinerary, before, name=after.name, point=after.point)
        ships = tuple(ctx.peek(ShipRow, itinerary=itinerary.id))
        try:
            ctx.put(laid(ctx, followed, ships))
        except Refusal as refusal:
            raise Refusal(f"{itinerary.name} calls there. {refusal}") from None


def _calling(itinerary: Itinerary, place: Place, **changes: object) -> Itinerary:
    """With these changes to each of its calls at that place."""
    return itinerary.with_calls(
        lambda call: replace(call, **changes) if same_name(call.name, place.name) else call
    )


class _Visitors:
    """Whoever lies at each place or is bound there, read once however many places change."""

    def __init__(self, ctx: ActionContext) -> None:
        self.ctx = ctx

    @cached_property
    def _ids(self) -> dict[tuple[type, UUID], dict[UUID, None]]:
        ctx, world = self.ctx, gazetteer(self.ctx.campaign)
        at: list[tuple[Entity, Place | None]] = [
            (ship, place_at(world, ship.location))
            for ship in ctx.peek(ShipRow, fate="", voyage=None, itinerary=None)
        ]
        for voyage in ctx.peek(VoyageRow, stage__in=UNDER_WAY):
            at += [(voyage, world.place(voyage.chart, stop.name)) for stop in _stops(voyage)]
        for each in map(world.traffic.__getitem__, traffic_afloat(ctx.campaign)):
            at += [(each, world.place(each.chart, call.name)) for call in each.calls]
        found: dict[tuple[type, UUID], dict[UUID, None]] = defaultdict(dict)
        for visitor, place in at:
            if place:
                found[type(visitor), place.id][visitor.id] = None
        return found

    def of(self, place: Place, row: type[EntityRow[E]]) -> list[E]:
        return [self.ctx.rely_on(row, uid) for uid in self._ids[row.holds, place.id]]


def _stops(voyage: Voyage) -> list[Waypoint]:
    """The points that she has yet to leave."""
    start = [voyage.start] if voyage.start and voyage.stage is Stage.PLOTTING else []
    return [*start, *voyage.route]


def _reroute(ctx: ActionContext, voyage: Voyage, before: Place, after: Place | None) -> None:
    ctx.record(ctx.label)
    sea = gazetteer(ctx.campaign).sea(voyage.chart)
    if after and not sea.holds(after.point):
        raise Refusal(f"That would take {after.name} off the chart of {voyage.name}.", "latitude")

    def followed(stop: Waypoint) -> Waypoint:
        if not same_name(stop.name, before.name):
            return stop
        new = waypoint_at(sea.anchorage(after.port)) if after else Waypoint(stop.point)
        return replace(stop, point=new.point, name=new.name, offshore=new.offshore)

    stops = [followed(stop) for stop in _stops(voyage)]
    if voyage.stage is Stage.PLOTTING:
        voyage = with_start(replace(voyage, route=tuple(stops[1:])), stops[0], sea)
    else:
        voyage = with_route(voyage, [stop for stop in stops if not stop.search], sea)
    save(ctx, *with_ships(ctx, voyage))
