"""The GM's word on any figure of a voyage."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, listing
from engine.viewer import For
from voyages.actions.common import at_sea, open_voyage, save, with_ships
from voyages.queries.waters import sailing_date, winds_for
from voyages.rules.navigation import off_course, set_aside
from voyages.rules.routes import check_water, put_to_sea
from voyages.rules.tracks import extended
from voyages.rules.voyage import Correction, Mark, Offset, Voyage
from voyages.rules.weather import prevailing_for
from world.rules.charts import Sea
from world.rules.geometry import Point
from world.rules.wind import Wind, quarter


@action("voyages.set_wind", For.GM, overrules=True)
def set_wind(ctx: ActionContext, voyage_id: UUID, wind: Wind, note: str = "") -> None:
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, "Set the wind"))
    if wind == voyage.wind:
        raise Refusal("Nothing changes: the wind is as before.")
    ctx.say(f"The GM sets the wind: {wind}, prevailing {quarter(wind.prevailing)}. {note}".strip())
    date = sailing_date(ctx.campaign, voyage, ships)
    now = prevailing_for(voyage, winds_for(ctx.campaign, voyage.chart), date)
    save(ctx, replace(voyage, wind=wind, region=now.region if now else "", own_wind=None), ships)


@action("voyages.rename_voyage", For.GM)
def rename_voyage(ctx: ActionContext, voyage_id: UUID, name: str) -> None:
    ctx.put(replace(open_voyage(ctx, voyage_id, "Rename {}"), name=name, named=True))


@action("voyages.correct_voyage", For.GM, overrules=True)
def correct_voyage(ctx: ActionContext, voyage_id: UUID, to: Correction, note: str) -> None:
    """A change to the error or the true position is secret, and so is its note."""
    before, ships, world = at_sea(ctx, voyage_id, "Correct {}")
    figures = {name: getattr(to, name) for name in ("miles", "since_roll", "calm", "error")}
    after = replace(before, **{name: new for name, new in figures.items() if new is not None})
    after = replace(
        after, banked=to.banked, blind=to.blind, drawn=() if to.shuffle else after.drawn
    )
    if after.since_roll != before.since_roll:
        after = replace(after, since_fix=max(after.since_fix, after.since_roll))
    if to.hour is not None:
        if not after.mid_day:
            raise Refusal("No day is under way, so there is no hour to change.", "hour")
        after = replace(after, today=replace(after.day, hour=to.hour))
    if not after.coasting:
        after = set_aside(after, after.error - before.error, world.sea, ctx.roller)
    if to.reckoned:
        point = world.sea.surface.ahead(after.reckoned, *to.reckoned)
        if not world.sea.holds(point):
            raise Refusal("That point is off the edge of the chart.", "reckoned_miles")
        track = extended(after.track, point, Mark.JUMP)
        after = put_to_sea(replace(after, reckoned=point, track=track))
    if to.true:
        if after.coasting:
            raise Refusal("She is following a known coast. Move her reckoning too.", "true_miles")
        point = _afloat(after.true, to.true, world.sea)
        after = replace(after, true=point, true_track=extended(after.true_track, point, Mark.JUMP))
    if to.reckoned or to.true:
        after = replace(after, calling="")
    told = changes(_public(before, world.sea), _public(after, world.sea))
    kept = changes(_secret(before, world.sea), _secret(after, world.sea))
    if not (told or kept):
        raise Refusal("Nothing changes: every figure is as before.")
    private = bool(kept or to.true) or to.error is not None
    if told:
        ctx.say(f"The GM changes {listing(told)}. {'' if private else note}".strip())
    if kept:
        ctx.say(f"The GM changes {listing(kept)}. {note}".strip(), secret=True)
    elif private and note:
        ctx.say(note, secret=True)
    save(ctx, after, ships)


def _afloat(start: Point, move: Offset, sea: Sea) -> Point:
    point = sea.surface.ahead(start, *move)
    check_water(point, sea, "true_miles")
    return point


def _public(voyage: Voyage, sea: Sea) -> dict[str, object]:
    return {
        "the miles logged": voyage.miles,
        "the miles since the last navigation roll": voyage.since_roll,
        "the hour": voyage.today and voyage.today.hour,
        "the days of dead calm": voyage.calm,
        "a banked reckoning": voyage.banked,
        "an uncharted departure": voyage.blind,
        "the cards drawn": len(voyage.drawn),
        "the reckoned position": sea.surface.describe(voyage.reckoned),
    }


def _secret(voyage: Voyage, sea: Sea) -> dict[str, object]:
    return {
        "the error": off_course(voyage.error),
        "the true position": sea.surface.describe(voyage.true),
    }
