"""The picture of a battle or a chase: one sea, with all that anyone on deck could see of it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.utils.text import capfirst
from msgspec.structs import replace

from battles.display.drawing import BUILDS, Drawing, Look, drawn
from battles.rules import aftermath, boarding
from battles.rules.battle import Aim, Broadside, Move, Out, Side
from battles.rules.chase import rounds
from battles.rules.chase.sides import chase_of, runner
from battles.rules.chase.state import Colours, Glimpse, Intent
from battles.rules.fight import Scene, Vessel
from battles.rules.news import HEADLINES, WEATHER_GAGE
from campaigns.viewer import Viewer
from engine.core.lines import Weight, for_players
from engine.core.state import State
from engine.core.words import count, listing
from engine.history import Paragraph
from shipyard.rules.catalogue import Hull
from shipyard.rules.ship import Condition
from world.queries.gazetteer import gazetteer
from world.rules.factions import Flag
from world.rules.geometry import compass

# Of one step's attacks, only the last so many are played.
MAX_FLASHES = 6
MAX_PIPS = 20
FARTHEST = 5
FAR_OFF_ABREAST = 4
_DAMAGE = {Condition.SOUND: 0, Condition.SCARRED: 1, Condition.HOLED: 2, Condition.BADLY_HOLED: 3}
_MISSES = {
    Aim.HULL: "No harm done",
    Aim.RIGGING: "Every spar holds",
    Aim.DECK: "Over their heads",
}
_BUILT_LIKE = {"caravel": "galleon", "carrack": "galleon"}
_BY_MASTS = ("boat", "sloop", "brig", "galleon", "clipper")
# The most ships of a side that are drawn in one rank, two ranks, and so on.
_RANKS = (2, 6, 15, 28)
_BROADSIDES = msgspec.json.Decoder(list[Broadside])


class Burst(NamedTuple):
    """Something that happens at a ship, on that `beat` of the step: `fire`, `miss` or an aim."""

    key: str
    kind: str
    beat: int


class Sail(State, frozen=True, kw_only=True):
    """`tags` are CSS classes, and words too. A `shadow` is too far off to be more than a shape."""

    key: int
    name: str
    drawing: Drawing
    scale: float
    flag: Flag | None = None
    tags: tuple[str, ...] = ()
    condition: str = ""
    hits: tuple[int, int] | None = None
    away: bool = False
    shadow: bool = False
    ashore: bool = False
    bursts: tuple[Burst, ...] = ()

    @property
    def states(self) -> str:
        flags = {
            "away": self.away,
            "shadow": self.shadow,
            "ashore": self.ashore,
            "listing": self.condition == Condition.BADLY_HOLED and not self.ashore,
        }
        tags = (f"now-{tag}" for tag in self.tags)
        return " ".join([*tags, *(name for name, on in flags.items() if on)])


class Headline(NamedTuple):
    key: str
    kicker: str
    text: str
    beat: int


class Picture(State, frozen=True, kw_only=True):
    """Each side's `ranks` run from the horizon forward. `gap` is how far apart the sides lie."""

    ranks: dict[Side, list[list[Sail]]]
    windward: Side | None
    headlines: list[Headline]
    gap: int
    distance: str = ""
    wind: str = ""
    grappled: bool = False
    chase: bool = False

    @property
    def depth(self) -> int:
        return max(map(len, self.ranks.values()))

    @property
    def summary(self) -> str:
        """The whole of it in words."""

        def told(sail: Sail) -> str:
            states = listing(filter(None, [sail.condition, *sail.tags]))
            return f"{sail.name} ({states})" if states else sail.name

        sides = [
            f"{side.label.capitalize()}{', with the weather gage' * (side is self.windward)}: "
            f"{listing(told(sail) for rank in ranks[::-1] for sail in rank) or 'no ship'}."
            for side, ranks in self.ranks.items()
        ]
        return " ".join([*sides, *(f"{each}." for each in (self.distance, self.wind) if each)])


def picture(viewer: Viewer, scene: Scene, events: Sequence[Paragraph]) -> Picture:
    """The GM's is the players' too. `events` are the battle's latest, newest first."""
    told = [each for each in events if for_players(each.lines)]
    step = [each for each in told[::-1] if each.step == told[0].step]
    fired = [(each.id, shot) for each in step for shot in _broadsides(each)][-MAX_FLASHES:]
    headlines = _headlines(scene, step, fired)
    if scene.battle.chasing:
        return _of_chase(scene, headlines)
    pair = boarding.grappled(scene) or boarding.alongside(scene)
    sails: dict[Side, list[Sail]] = {side: [] for side in Side}
    # Those who are at grips lie nearest the middle, and those who are out lie farthest.
    for key, vessel in sorted(enumerate(scene.present), key=lambda it: it[1] not in (pair or ())):
        sails[vessel.side].append(_in_battle(viewer, scene, key, vessel, fired))
    battle, yards = scene.battle, scene.battle.gun_by_gun and scene.battle.fighting
    return Picture(
        ranks=_in_ranks(sails),
        windward=battle.windward if battle.fighting else None,
        headlines=headlines,
        gap=0 if pair else 1 + (yards and 2 * battle.range > battle.opening),
        distance=f"{battle.range} yards" if yards else "",
        grappled=bool(pair),
    )


def _broadsides(event: Paragraph) -> list[Broadside]:
    """Other events of a battle have no such data, or data of their own."""
    with suppress(msgspec.MsgspecError):
        return _BROADSIDES.decode(event.raw)
    return []


def _headlines(
    scene: Scene, step: list[Paragraph], fired: list[tuple[int, Broadside]]
) -> list[Headline]:
    """One for each attack, and then the weightiest news, if that outdoes them."""
    found = []
    for beat, (event, shot) in enumerate(fired):
        if (ship := scene.by_id.get(shot.ship)) and (target := scene.by_id.get(shot.target)):
            at = f"on {target.name}" if shot.aim is Aim.HULL else f"at {target.name}'s {shot.aim}"
            text = shot.effect or _MISSES[shot.aim]
            found.append(Headline(f"{event}-{beat}", f"{ship.name} fires {at}", text, beat))
    news = [
        (line.weight, event.id, at, line.text, line.kind)
        for event in step
        for at, line in enumerate(for_players(event.lines))
        if line.kind in HEADLINES and (line.weight is Weight.MAJOR or not found)
    ]
    if news:
        _, event, _, text, kind = max(news)
        first, _, rest = text.removesuffix(".").partition(": ")
        kicker, text = (first, capfirst(rest)) if rest else ("", first)
        if kind == WEATHER_GAGE.name:
            kicker, text = rest, first
        found.append(Headline(f"{event}", kicker, text, len(fired)))
    return found


def _in_ranks(sails: dict[Side, list[Sail]], abreast: int = 0) -> dict[Side, list[list[Sail]]]:
    longest = max(map(len, sails.values()))
    depth = 1 + sum(longest > max(most, abreast) for most in _RANKS)

    # The largest ship in sight fills her place, whatever she is.
    largest = max((each.scale for line in sails.values() for each in line), default=1)

    def ranks(line: list[Sail]) -> list[list[Sail]]:
        line = [replace(each, scale=round(each.scale / largest, 2)) for each in line]
        deep = min(depth, len(line))
        return [line[rank::deep] for rank in reversed(range(deep))]

    return {side: ranks(line) for side, line in sails.items()}


def _shape(hull: Hull) -> tuple[Look, float]:
    """A sound ship of this hull, and how large to draw her."""
    scale = round(min(0.42 + 0.075 * math.log(1 + float(hull.cargo)), 1), 2)
    if hull.is_fort:
        return Look("fort", False, 1 + (hull.hits > 8) + (hull.hits > 14), 0), 1
    family, masts = hull.family.casefold(), min(hull.masts, 5)
    build = _BUILT_LIKE.get(family, family)
    build = build if build in BUILDS else _BY_MASTS[min(masts, 4)]
    return Look(build, hull.fore_and_aft, masts, masts), scale


def _as_she_is(vessel: Vessel) -> tuple[Drawing, float]:
    ship, (look, scale) = vessel.ship, _shape(vessel.ship.fit.hull)
    look = look._replace(
        standing=min(ship.masts, look.masts),
        damage=_DAMAGE.get(ship.condition, 4),
        tattered=ship.rigging_cut,
        furled=vessel.status.out in (Out.STRUCK, Out.TAKEN),
    )
    return drawn(look), scale


def _in_battle(
    viewer: Viewer, scene: Scene, key: int, vessel: Vessel, fired: list[tuple[int, Broadside]]
) -> Sail:
    ship, status, now = vessel.ship, vessel.status, scene.now
    leaving = any(
        it and it.move is Move.WITHDRAW and it.ship == ship.id
        for it in (now.prepared, now.preparing)
    )
    running = leaving or (status.running and (ship.known or scene.by_weight))
    tags = {
        str(status.out): status.out,
        "sinking": aftermath.sinking(vessel),
        "grappled": vessel in (boarding.grappled(scene) or ()),
        "afire": status.on_fire and scene.battle.fighting and not status.out,
        "dismasted": ship.masts_lost and not (ship.masts or status.out),
        "running": running and not status.out and scene.battle.fighting,
    }
    drawing, scale = _as_she_is(vessel)
    faction = ship.faction and gazetteer(viewer.campaign).known.faction(ship.faction)
    return Sail(
        key=key,
        name=ship.name,
        drawing=drawing,
        scale=scale,
        flag=faction.flag if faction else None,
        tags=tuple(tag for tag, on in tags.items() if on),
        condition=ship.condition if ship.hits else "",
        hits=(ship.hits, ship.fit.hits) if ship.known and ship.fit.hits <= MAX_PIPS else None,
        away=bool(tags["running"]) or status.out is Out.WITHDRAWN,
        ashore=ship.fit.hull.is_fort,
        bursts=tuple(_bursts(ship.id, fired)),
    )


def _bursts(ship: UUID, fired: list[tuple[int, Broadside]]) -> list[Burst]:
    return [
        Burst(f"{event}-{beat}-{kind}", kind, beat)
        for beat, (event, shot) in enumerate(fired)
        for who, kind in ((shot.ship, "fire"), (shot.target, shot.aim if shot.effect else "miss"))
        if who == ship
    ]


def _of_chase(scene: Scene, headlines: list[Headline]) -> Picture:
    chase = chase_of(scene)
    sails: dict[Side, list[Sail]] = {side: [] for side in Side}
    for key, vessel in enumerate(scene.vessels):
        sails[vessel.side].append(_in_chase(scene, key, vessel))
    where = f"{count(chase.miles, 'mile')} off, bearing {compass(chase.bearing)}"
    return Picture(
        ranks=_in_ranks(sails, abreast=FAR_OFF_ABREAST * (not chase.within_hail)),
        windward=rounds.to_windward(scene),
        headlines=headlines,
        gap=1 + min(math.ceil(chase.miles / 3), FARTHEST - 1),
        distance="Within hail" if chase.within_hail else where,
        wind=f"Wind: {chase.wind}" if chase.wind.strength else "Becalmed",
        chase=True,
    )


def _in_chase(scene: Scene, key: int, vessel: Vessel) -> Sail:
    chase, it, ship = chase_of(scene), runner(scene, vessel.side), vessel.ship
    ours, gone = vessel.side is Side.PARTY, bool(vessel.status.out)
    glimpse = Glimpse.NAME if ours else min(chase.glimpse, Glimpse.SIZE) if gone else chase.glimpse
    drawing, scale = _as_she_is(vessel)
    if glimpse < Glimpse.SIZE:
        look, _ = _shape(ship.fit.hull)
        build, standing = _BY_MASTS[min(look.masts, 2)], min(ship.masts, look.masts)
        drawing, scale = drawn(look._replace(build=build, standing=standing)), 0.8
    # The stranger's orders are secret until she has sailed by them.
    orders = (ours and it.orders) or it.last
    running = bool(orders and orders.intent is Intent.FLEE) and not chase.within_hail
    ensign = it.false if it.colours is Colours.FALSE and not chase.within_hail else it.own
    tags = {"withdrawn": gone, "running": running and not gone}
    seen = ship.fit.hull.name if glimpse >= Glimpse.SIZE else "A sail"
    return Sail(
        key=key,
        name=ship.name if glimpse is Glimpse.NAME else seen,
        drawing=drawing,
        scale=scale,
        flag=ensign.flag if ensign and glimpse >= Glimpse.COLOURS else None,
        tags=tuple(tag for tag, on in tags.items() if on),
        away=running or gone,
        shadow=glimpse < Glimpse.COLOURS,
    )
