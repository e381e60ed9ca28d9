"""A day at sea: the card at dawn, the rolls, the run, and the rations at its end."""

from msgspec.structs import replace

from engine.core.roller import Roller
from engine.core.words import count
from shipyard.rules.port import set_to_rights
from shipyard.rules.ship import LOW_FOOD_DAYS, Ship
from voyages.rules import encounters, life, speed, stores, watch, weather
from voyages.rules.navigation import navigate
from voyages.rules.news import RUN, WIND
from voyages.rules.posts import days_roll, helpless
from voyages.rules.running import lying_to, make_way
from voyages.rules.tracks import marked
from voyages.rules.voyage import (
    HOURS,
    Characters,
    Day,
    Halt,
    Loss,
    Mark,
    OnEncounter,
    Ships,
    Stage,
    Voyage,
    World,
)
from world.rules.wind import discard, encounters_on

MAX_DAYS = 365
_WAITS_FOR = {
    OnEncounter.APPLY: {*encounters.NEWCOMERS},
    OnEncounter.SAILS: {*encounters.NEWCOMERS, "sail"},
}
HALTS = {
    Halt.NO_ROUTE: "She is at the end of her plotted route, and needs a new course.",
    Halt.NO_LAND: "The reckoning has run out, and she needs a new course.",
    Halt.OTHER_LAND: "Land lies across her course, and she needs a new one.",
    Halt.UNCHARTED: "She lies off an uncharted coast, and needs a new course.",
}


def hindrance(voyage: Voyage, ships: Ships, characters: Characters) -> str:
    """Why she cannot sail now, if she cannot. The buttons and the actions both go by this."""
    if voyage.stage is Stage.ENDED:
        return "This voyage has ended."
    if not ships:
        return "There is no ship in this voyage."
    for ship in ships:
        if ship.busy_reason:
            return ship.busy_reason
        if ship.voyage not in (None, voyage.id):
            return f"{ship.name} is already at sea."
        if not ship.hits:
            return f"{ship.name} is foundering, and must be abandoned."
        if reason := helpless(ship, characters):
            return reason
    if voyage.stage is Stage.PLOTTING and not voyage.route:
        return "The route has no length yet. Plot at least one leg."
    if voyage.encounters:
        return "An encounter waits for the GM."
    return HALTS.get(voyage.halt, "")


def ended(voyage: Voyage, place: str = "", loss: Loss = Loss.NONE) -> Voyage:
    over = replace(voyage, stage=Stage.ENDED, ending=place, route=(), encounters=(), owed_roll="")
    return replace(over, loss=loss, halt=Halt.NONE, landfall=None, coasting=None, search=None)


def sail(
    voyage: Voyage,
    ships: Ships,
    world: World,
    roller: Roller,
    hours: float = HOURS,
    on_encounter: OnEncounter = OnEncounter.STOP,
) -> tuple[Voyage, Ships]:
    """Sail some hours, or the rest of the day. A card's encounter stops the day at dawn, and a
    sighting at its hour.
    """
    if voyage.choices:
        voyage = replace(voyage, choices=())
    if not voyage.mid_day:
        voyage, ships = _dawn(voyage, ships, world, roller, on_encounter)
        if voyage.encounters:
            return voyage, ships
    unsettled = voyage.true
    voyage = settle_reckoning(voyage, ships, world, roller)
    if voyage.true != unsettled:
        voyage = watch.looked_round(voyage, unsettled, world, roller)
    before = voyage.day
    if not before.storm and all(ship.hits for ship in ships):
        if not lying_to(voyage):
            voyage = _roll_for_the_day(voyage, ships, world, roller)
        ways = speed.ways(voyage, ships, world.characters)
        bound_for = voyage.next_port
        voyage = make_way(voyage, ships, ways, min(before.hour + hours, HOURS), world, roller)
        if bound_for and not (voyage.next_port and voyage.next_port.point == bound_for.point):
            ships = tuple(_in_port(ship, roller) for ship in ships)
        voyage = _run_logged(voyage, before, roller)
        if not voyage.day.over and voyage.stage is Stage.AT_SEA:
            return voyage, ships
    return dusk(voyage, ships, world, roller)


def _run_logged(voyage: Voyage, before: Day, roller: Roller) -> Voyage:
    """A run that a sighting cuts short is logged with the rest, in case that stays secret."""
    today = voyage.day
    hour, miles = began = before.unlogged or (before.hour, before.miles)
    unlogged = began if voyage.encounters and not today.over else None
    if roller.recording and not unlogged and (spent := today.hour - hour):
        made = count(round(today.miles - miles, 1), "mile")
        roller.say(f"Logged {made} in {count(round(spent, 1), 'hour')}.", RUN)
    same = unlogged == today.unlogged
    return voyage if same else replace(voyage, today=replace(today, unlogged=unlogged))


def _in_port(ship: Ship, roller: Roller) -> Ship:
    mended = set_to_rights(ship)
    if mended != ship:
        roller.say(f"{ship.name}'s Save, rigging and rudder are put right.")
    return mended


def settle_reckoning(voyage: Voyage, ships: Ships, world: World, roller: Roller) -> Voyage:
    """Make the roll that a storm or a battle left owing."""
    if not voyage.owed_roll:
        return voyage
    if encounters.on_known_coast(voyage):
        roller.say("With the coast alongside, the reckoning needs no roll.")
        return replace(voyage, owed_roll="")
    return navigate(voyage, ships, voyage.owed_roll, world, roller)


def _dawn(
    voyage: Voyage, ships: Ships, world: World, roller: Roller, on_encounter: OnEncounter
) -> tuple[Voyage, Ships]:
    now = weather.prevailing_for(voyage, world.winds, ships[0].date)
    voyage = weather.entered(voyage, now, roller)
    card = roller.draw("Wind card", voyage.drawn)
    voyage = replace(
        voyage,
        today=Day(
            voyage.today.number + 1 if voyage.today else 1, ships[0].date, card, voyage.overrun
        ),
        overrun=0.0,
        wind=voyage.wind.after(card),
        drawn=discard(voyage.drawn, card),
        calm=max(voyage.calm - 1, 0),
    )
    voyage = weather.within_limits(voyage, now)
    if roller.recording:
        roller.say(f"{voyage.blowing}.", WIND)
        if not voyage.drawn:
            roller.say("The deck is shuffled.")
    voyage, ships = _meet(voyage, ships, world, roller, on_encounter)
    if risen := life.mutinies(ships, world):
        voyage = replace(voyage, encounters=(*voyage.encounters, *risen))
    return voyage, stores.pooled(voyage, ships)


def _meet(
    voyage: Voyage, ships: Ships, world: World, roller: Roller, on_encounter: OnEncounter
) -> tuple[Voyage, Ships]:
    """The day's encounters. Prep always waits for the GM, as does a new ship or place."""
    rolls = encounters_on(voyage.day.card)
    if world.prep:
        lined_up = [each for each in world.prep.values() if each.is_next][:rolls]
        rolls -= len(lined_up)
        lined_up += [each for each in world.prep.values() if each.is_due(voyage.day.date)]
        prepared = (encounters.from_prep(each, roller) for each in lined_up)
        voyage = replace(voyage, encounters=(*voyage.encounters, *prepared))
    for _ in range(rolls):
        met = encounters.roll_encounter(voyage, world, roller)
        words = {each.word for each in met.row.effects}
        if on_encounter is OnEncounter.STOP or words & _WAITS_FOR.get(on_encounter, set()):
            voyage = replace(voyage, encounters=(*voyage.encounters, met))
        elif on_encounter is not OnEncounter.LOG:
            voyage, ships = encounters.apply(met, voyage, ships, world, roller)
        elif met.row.text:
            roller.say(met.row.text, secret=True)
    return voyage, ships


def _roll_for_the_day(voyage: Voyage, ships: Ships, world: World, roller: Roller) -> Voyage:
    """Each ship rolls once a day, if she has a wind and a sail to set in it."""
    raises = dict(voyage.day.raises)
    for ship, posts in zip(ships, voyage.convoy, strict=True):
        wind = voyage.blowing.strength or speed.mage_aboard(posts, world.characters)
        if wind and ship.fit.speed and ship.id not in raises:
            roll = days_roll(voyage, ship, posts, world, roller)
            raises[ship.id] = roll.raises if roll.success else speed.FAILURE
    return replace(voyage, today=replace(voyage.day, raises=raises))


def dusk(voyage: Voyage, ships: Ships, world: World, roller: Roller) -> tuple[Voyage, Ships]:
    """Everyone eats, the date moves on, and a dismasted ship finishes her jury rig (V9)."""
    fed, convoy = [], []
    for ship, posts in zip(ships, voyage.convoy, strict=True):
        ship = ship.after(1)
        if world.track_stores:
            ship = stores.broached(ship, voyage.half_rations, world.tariff, roller)
            ship, posts = stores.feed(ship, posts, voyage.half_rations, roller)
        ship = life.after_the_day(voyage, ship, posts, world, roller)
        dismasted = ship.masts_lost > 0 and not ship.masts
        # No rig is set up in a storm.
        if dismasted != posts.jury_rigged and not (dismasted and voyage.day.storm):
            posts = replace(posts, jury_rigged=dismasted)
            if dismasted:
                roller.say(f"{ship.name} sets a jury rig.")
        fed.append(ship)
        convoy.append(posts)
    voyage = replace(voyage, convoy=tuple(convoy), today=replace(voyage.day, hour=float(HOURS)))
    return marked(voyage, roller, Mark.DAY), tuple(fed)


def reason_to_stop(voyage: Voyage, before: Ships, after: Ships, world: World) -> str:
    """What ends a run of days, besides a hindrance."""
    if voyage.day.news:
        return voyage.day.news
    moods = zip(before, after, strict=True)
    if world.life and any(new.company.mood < min(old.company.mood, 0) for old, new in moods):
        return "the crew's mood"
    if not world.track_stores:
        return ""
    had, has = (stores.days_of_food(ships, voyage.half_rations) for ships in (before, after))
    if had is not None and has is not None and (has <= LOW_FOOD_DAYS < had or has == 0 < had):
        return "low stores"
    starving = any(posts.hungry_days == stores.FIRST_DEADLY_DAY for posts in voyage.convoy)
    return "starvation" if starving else ""
