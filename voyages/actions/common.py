"""Steps that actions on a voyage share."""

from collections.abc import Iterable
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.core.state import Refusal
from engine.core.words import listing
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship, Sight
from voyages.actions.traffic import look_round_the_harbour
from voyages.models import PlayedRow, VoyageRow
from voyages.queries.waters import forts_at, lined_up, sea_for, world_for
from voyages.rules.convoy import mustered
from voyages.rules.log import LOG, coming_in, reading
from voyages.rules.news import ARRIVAL, DISCOVERY
from voyages.rules.prep import Played, played_id
from voyages.rules.voyage import Encounter, Ships, Stage, Voyage, World
from world.actions.common import rely_on_chart
from world.models import PlaceRow
from world.queries.gazetteer import gazetteer
from world.rules.charts import Sea
from world.rules.locations import Where
from world.rules.places import Place


def open_voyage(ctx: ActionContext, voyage_id: UUID, label: str) -> Voyage:
    """Begin an action on a voyage that has not ended. `{}` in the label is its name."""
    voyage = ctx.get(VoyageRow, voyage_id)
    if voyage.stage is Stage.ENDED:
        raise Refusal("This voyage has ended.")
    ctx.begin(label.replace("{}", voyage.name), voyage.id, secret=not voyage.public)
    return voyage


def with_ships(ctx: ActionContext, voyage: Voyage) -> tuple[Voyage, Ships]:
    """Its ships as they now are, and the voyage less any that are gone."""
    return mustered(voyage, ctx.all(ShipRow, uid__in=[posts.ship for posts in voyage.convoy]))


def at_sea(
    ctx: ActionContext, voyage_id: UUID, label: str, *, watching: bool = False
) -> tuple[Voyage, Ships, World]:
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, label))
    if voyage.stage is not Stage.AT_SEA:
        raise Refusal("She has not weighed anchor yet.")
    if not ships:
        raise Refusal("There is no ship in this voyage.")
    return voyage, ships, world_of(ctx, voyage, watching=watching)


def world_of(ctx: ActionContext, voyage: Voyage, *, watching: bool = False) -> World:
    aboard = ctx.all(CharacterRow, ship__in=[posts.ship for posts in voyage.convoy])
    rely_on_chart(ctx, voyage.chart)
    return world_for(ctx.campaign, voyage, aboard, watching=watching)


def sea_of_voyage(ctx: ActionContext, voyage: Voyage) -> Sea:
    rely_on_chart(ctx, voyage.chart)
    return sea_for(ctx.campaign, voyage)


def made_known(ctx: ActionContext, place: Place, purpose: str) -> None:
    """Reveal a secret place whose name players are about to read, if the GM agrees."""
    now = ctx.latest(place.id) or place
    if isinstance(now, Place) and now.secret:
        ctx.confirm(f"{place.name} is secret. Reveal it, {purpose}?", f"Reveal {place.name}")
        discover(ctx, place.id)


def discover(ctx: ActionContext, place_id: UUID) -> None:
    chart_openly(ctx, replace(ctx.rely_on(PlaceRow, place_id), secret=False))


def chart_openly(ctx: ActionContext, place: Place) -> None:
    ctx.put(place)
    ctx.roller.say(f"{place.name} is on the chart.", DISCOVERY, place)
    ctx.roller.retell(f"{place.name} is discovered.")
    show_forts(ctx, place)


def show_forts(ctx: ActionContext, place: Place) -> None:
    """Players who find a place see its fort, if the GM agrees (B21)."""
    for fort in forts_at(ctx.campaign, place):
        if fort.seen or fort.battle:
            continue
        options = {"show": "They see it too", "hide": "It stays hidden"}
        if ctx.ask_gm(f"{fort.name} guards {place.name}.", options, "show") == "show":
            ctx.put(replace(ctx.rely_on(ShipRow, fort.id), sight=Sight.SEEN))
            ctx.say(f"{fort.name} guards it.")


def require_not_in_battle(ships: Iterable[Ship]) -> None:
    for ship in ships:
        if ship.busy_reason:
            raise Refusal(ship.busy_reason)


def write_log(ctx: ActionContext, voyage: Voyage, ships: Ships) -> None:
    """Enter what has been said under today's date."""
    if ctx.roller.lines:
        known = tuple(ship for ship in ships if ship.known or not voyage.public)
        lead = (known[0].date, known[0].name) if known else (ctx.options.first_day, "")
        today = reading(voyage, *lead)
        # The rule that brings her in does not know her name.
        ctx.roller.lines = [
            replace(it, tale=coming_in(voyage, known)) if it.kind == ARRIVAL.name and known else it
            for it in ctx.roller.lines
        ]
        date = ctx.viewer.day(today.date)
        when = f"day {today.day}, {date}" if today.day else date
        ctx.record(f"{voyage.name}: {when}", kind=LOG, subject=voyage.id, data=today)


def made_public(ctx: ActionContext, voyage: Voyage, ships: Ships) -> Voyage:
    """The party's ships sail on no secret voyage."""
    if voyage.public or not (ours := [ship.name for ship in ships if ship.party]):
        return voyage
    ctx.confirm(
        f"With {listing(ours)} in it, players will see this voyage, its name and its route. Go on?",
        "Reveal the voyage",
    )
    for stop in filter(None, (voyage.start, *voyage.route)):
        if place := gazetteer(ctx.campaign).place(voyage.chart, stop.name):
            made_known(ctx, place, "since it is on the route")
    return replace(voyage, public=True)


def confirm_revealing(ctx: ActionContext, ships: Iterable[Ship]) -> None:
    """Players read the rolls and the speed of every ship that sails with theirs."""
    if unknown := [ship.name for ship in ships if not ship.known]:
        ctx.confirm(
            f"To sail with the party, {listing(unknown)} must be shown to the players, figures "
            "and all. Go on?",
            f"Reveal {listing(unknown) if len(unknown) == 1 else 'them'}",
        )


def mark_played(ctx: ActionContext, prep: UUID) -> None:
    ctx.put(Played(played_id(prep), "Prep", prep=prep))


def line_up_again(ctx: ActionContext, met: Encounter) -> bool:
    """Prep that is set aside unheard is not used up."""
    if met.revealed or not met.prep:
        return False
    for played in ctx.all(PlayedRow, uid=played_id(met.prep)):
        ctx.remove(played)
    return True


def save(ctx: ActionContext, voyage: Voyage, ships: Ships) -> None:
    """Write the log, and put the voyage and its ships, each saying where she is.

    A plan changes no ship, and so reveals none.
    """
    at_rest = voyage.location(Where.PLACE if voyage.ending else Where.ANCHORED, voyage.ending)
    if voyage.public and voyage.ending and ships:
        look_round_the_harbour(ctx, at_rest, ships[0].date)
    write_log(ctx, voyage, ships)
    ctx.put(voyage)
    for met in voyage.encounters:
        if met.sighting:
            ctx.rely_on_id(met.sighting.id)
        # If she has made port meanwhile, it is still to be played there.
        if met.prep and met.prep in lined_up(ctx.campaign) and voyage.stage is Stage.AT_SEA:
            mark_played(ctx, met.prep)
    if voyage.stage is Stage.ENDED and isinstance(before := ctx.read.get(voyage.id), Voyage):
        for met in before.encounters:
            line_up_again(ctx, met)
    if voyage.stage is Stage.PLOTTING:
        return
    under_way = voyage.location(Where.VOYAGE, voyage.destination)
    if voyage.calling and ctx.options.trade_or_life:
        under_way = replace(under_way, call=voyage.calling)
    for ship, posts in zip(ships, voyage.convoy, strict=True):
        if voyage.public and not ship.known:
            ship = replace(ship, sight=Sight.KNOWN)
        ship = replace(
            ship,
            voyage=voyage.id,
            location=under_way,
            half_rations=voyage.half_rations,
            hungry_days=posts.hungry_days if ship.aboard.heads else 0,
        )
        ctx.put(ship.parted(at_rest) if voyage.stage is Stage.ENDED else ship)
