"""The aftermath (B17): recovery, prizes, survivors and advancements."""

import re
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from battles.rules import plunder
from battles.rules.battle import Out, Plunder, Quarter, Side, Terms
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.muster import stood_down
from campaigns.rules.characters import Character
from engine.core.names import named
from engine.core.state import Refusal
from engine.core.words import count, listing
from shipyard.rules.catalogue import Modification, ModificationKind, Prices, describe
from shipyard.rules.crew import Crew
from shipyard.rules.plans import keeping_afloat
from shipyard.rules.ship import Fate, Ship, Sight
from voyages.rules.convoy import take_to_the_boats
from world.rules.goods import Tariff

KEEP, PRIZE, SCUTTLE, RANSOM = "keep", "prize", "scuttle", "ransom"
PICKED_UP, BOATS, FLOTSAM = "picked-up", "boats", "flotsam"
_FREED = {KEEP: "let go", RANSOM: "ransomed, and let go"}


class Disposal(NamedTuple):
    """Something that may become of a ship or, if she is lost, of her people."""

    kind: str
    to: Vessel | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.to.id}" if self.to else self.kind


class Settlement(NamedTuple):
    """Every ship and launched boat as she will be, and her story. `berths` is where PCs must go.

    `peopled` are the ships that the fighting left with anyone alive. Of each ship that is
    plundered, `spoils` has the coin taken and the heads ransomed. `manning` is the part of a
    prize's story that a recap leaves out.
    """

    ships: dict[UUID, Ship]
    stories: dict[UUID, str]
    berths: dict[UUID, UUID | None]
    peopled: set[UUID]
    spoils: dict[UUID, tuple[int, int]]
    manning: dict[UUID, str]


def lost(vessel: Vessel) -> bool:
    """Nothing stops a sinking, not even the end of the battle."""
    ship = vessel.ship
    return vessel.status.out is Out.SUNK or not (ship.hits or ship.fit.hull.is_fort)


def sinking(vessel: Vessel) -> bool:
    return lost(vessel) and vessel.status.out is not Out.SUNK


def given_up(vessel: Vessel) -> bool:
    return vessel.status.out in (Out.STRUCK, Out.TAKEN, Out.SILENCED)


def yielded(scene: Scene, vessel: Vessel) -> bool:
    """A side that holds the water gets back whatever it gave up."""
    return given_up(vessel) and vessel.side is not scene.battle.holder


def lost_characters(scene: Scene, vessel: Vessel) -> list[Character]:
    """Her PCs who drowned, and any left in the water with her hands, each marked as lost.

    By weight of metal no roll loses a PC, so those in the water regain their own ship's people.
    """
    found = [scene.latest(pc) for pc in scene.characters if pc.ship == vessel.id]
    # One who was in the water as she went down has had a save against drowning already.
    abandoned = vessel.side is not scene.battle.holder and not scene.by_weight
    if abandoned and vessel.status.out is not Out.SUNK:
        left = scene.battle.swimming
        found = [replace(pc, lost="left in the water") if pc.id in left else pc for pc in found]
    return [pc for pc in found if pc.lost]


def _captors(scene: Scene, prize: Vessel) -> list[Vessel]:
    if lost(prize) or not yielded(scene, prize):
        return []
    able = [
        each
        for each in scene.present
        if each.side is not prize.side
        and each.status.out not in (Out.WITHDRAWN, Out.SUNK)
        and not yielded(scene, each)
    ]
    return sorted(able, key=lambda each: (lost(each), given_up(each)))


def plunderers(scene: Scene, prize: Vessel) -> list[Vessel]:
    """The party's ships that may strip her."""
    captors = _captors(scene, prize) if scene.battle.plunder else []
    return [each for each in captors if each.ship.party]


def fates(scene: Scene, vessel: Vessel) -> list[Disposal]:
    """What may become of her, the likeliest first."""
    if not lost(vessel):
        prizes = [Disposal(PRIZE, captor) for captor in _captors(scene, vessel)]
        ransom = [Disposal(RANSOM)] if plunderers(scene, vessel) else []
        return [*prizes, Disposal(KEEP), *ransom, Disposal(SCUTTLE)] if prizes else [Disposal(KEEP)]
    fled = vessel.status.out is Out.WITHDRAWN
    near = [v for v in scene.present if not lost(v) and (v.status.out is Out.WITHDRAWN) == fled]

    def friendly(other: Vessel) -> bool:
        return (other.side is vessel.side) != bool(_captors(scene, other))

    friends = [Disposal(PICKED_UP, each) for each in near if friendly(each)]
    foes = [Disposal(PICKED_UP, each) for each in near if not friendly(each)]
    adrift = [Disposal(BOATS), Disposal(FLOTSAM)] if vessel.ship.boats else [Disposal(FLOTSAM)]
    return friends + adrift + foes


def terms_for(scene: Scene) -> dict[UUID, Terms]:
    """The GM's terms where they still hold, and otherwise the likeliest."""
    found = {}
    spare = {
        v.id: stood_down(v, v.side is scene.battle.holder).crew.hands - v.ship.fit.full_crew
        for v in scene.present
    }
    for vessel in scene.present:
        open_to = fates(scene, vessel)
        terms = scene.battle.terms.get(vessel.id)
        if terms is None or fate_of(terms, open_to) is None:
            kind, to = open_to[0]
            hands = max(min(vessel.ship.fit.full_crew, spare[to.id]), 0) if to else 0
            terms = Terms(kind, to.id if to else None, hands if kind == PRIZE else 0)
        terms = with_plunder(scene, vessel, terms)
        if terms.to:
            spare[terms.to] -= terms.prize_crew
        found[vessel.id] = terms
    return found


def with_plunder(scene: Scene, vessel: Vessel, terms: Terms) -> Terms:
    """With a plunder if, and only if, a ship is there to take it."""
    takers = [each.id for each in plunderers(scene, vessel)]
    if terms.plunder and terms.plunder.taker in takers:
        return terms
    return replace(terms, plunder=Plunder(takers[0]) if takers else None)


def fate_of(terms: Terms, open_to: list[Disposal]) -> Disposal | None:
    wanted = (terms.fate, terms.to)
    return next((f for f in open_to if (f.kind, f.to.id if f.to else None) == wanted), None)


def settlement(scene: Scene, terms: dict[UUID, Terms]) -> Settlement:
    """Prizes change hands first, so that survivors can go aboard them."""
    holder = scene.battle.holder
    ships = {v.id: stood_down(v, v.side is holder or not v.ship.seen) for v in scene.vessels}
    sides = {each.id: each.side for each in scene.present}
    gone = {pc.id for vessel in scene.present for pc in lost_characters(scene, vessel)}
    peopled = {pc.ship for pc in scene.characters if pc.ship and pc.id not in gone}
    done = Settlement(
        ships, {}, {}, peopled | {pk for pk in ships if ships[pk].aboard.heads}, {}, {}
    )
    for vessel in scene.present:
        given = terms[vessel.id]
        story, signed = _plunder(done, vessel, given) if given.plunder else ([], Crew())
        if given.fate == PRIZE and given.to:
            _take_prize(done, vessel, given, given.to)
            sides[vessel.id] = vessel.side.other
        elif given.fate == SCUTTLE:
            adrift = "take to the boats" if vessel.ship.boats else "are set adrift on what floats"
            adrift = "are taken off" if story and not done.ships[vessel.id].crew.heads else adrift
            _to_the_boats(done, vessel, "is scuttled", f"her people {adrift}")
        elif given.fate == KEEP and given_up(vessel) and not yielded(scene, vessel):
            done.stories[vessel.id] = f"{vessel.name} is retaken, since her side holds the water."
        elif given.plunder:
            done.stories[vessel.id] = f"{vessel.name} is {_FREED[given.fate]}."
        if given.plunder:
            berth = done.ships[vessel.id if given.fate == PRIZE else given.plunder.taker]
            done.ships[berth.id] = replace(berth, crew=berth.crew + signed)
            done.stories[vessel.id] = " ".join([done.stories[vessel.id], *story])
    for vessel in scene.present:
        given = terms[vessel.id]
        if given.fate == PICKED_UP and given.to:
            _pick_up(done, vessel, given.to, sides)
        elif given.fate == BOATS:
            _to_the_boats(done, vessel, "is sunk", "her survivors take to the boats")
        elif given.fate == FLOTSAM:
            _founder(done, vessel, "is sunk", "her survivors cling to flotsam")
    return done


def _plunder(done: Settlement, vessel: Vessel, terms: Terms) -> tuple[list[str], Crew]:
    """Strip her. Returns the story, and the hands who sign on, who have yet to be given a ship."""
    taking = terms.plunder
    assert taking
    prize, captor, goods = plunder.stripped(done.ships[vessel.id], done.ships[taking.taker], taking)
    prize, signed = plunder.signed_on(prize, taking.signing)
    coin, rest = prize.coin if taking.coin or terms.fate == PRIZE else 0, prize.crew.heads
    if taking.quarter is Quarter.HELD:
        held = captor.crew + Crew(passengers=rest)
        captor = replace(captor, crew=held, prisoners=captor.prisoners + rest)
    done.ships[captor.id] = captor
    freed = taking.quarter is Quarter.RANSOMED and terms.fate in _FREED
    crew = prize.crew if freed or taking.quarter is Quarter.STAY else Crew()
    done.ships[prize.id] = replace(prize, coin=prize.coin - coin, crew=crew)
    done.spoils[prize.id] = coin, rest if taking.quarter is Quarter.RANSOMED else 0
    people = plunder.people_story(signed.hands, rest, taking.quarter, captor)
    return [*filter(None, [goods]), *people], signed


def _founder(
    done: Settlement, vessel: Vessel, how: str, people: str, berth: UUID | None = None
) -> None:
    ship = done.ships[vessel.id]
    done.ships[vessel.id] = replace(ship, fate=Fate.SUNK, hits_lost=ship.fit.hits)
    ending = f"and {people}" if vessel.id in done.peopled else "with no one left alive"
    done.stories[vessel.id] = f"{vessel.name} {how}, {ending}."
    done.berths[vessel.id] = berth


def _to_the_boats(done: Settlement, vessel: Vessel, how: str, people: str) -> None:
    """The party's stowed boats become ships, so that play can go on in them."""
    ship = done.ships[vessel.id]
    if not (ship.party and ship.boats and vessel.id in done.peopled):
        _founder(done, vessel, how, people)
        return
    boats = take_to_the_boats(ship)
    for boat in boats:
        done.ships[boat.id] = replace(boat, voyage=ship.voyage)
    done.ships[vessel.id] = replace(ship, crew=Crew(), boats=())
    _founder(done, vessel, how, people, boats[0].id)


def _take_prize(done: Settlement, vessel: Vessel, terms: Terms, captor_id: UUID) -> None:
    prize, captor = done.ships[vessel.id], done.ships[captor_id]
    if terms.prize_crew > captor.crew.hands:
        has = count(captor.crew.hands, "hand")
        reason = f"{captor.name} has {has} left to send, not {terms.prize_crew}."
        raise Refusal(reason, f"prize_crew-{vessel.id}")
    sent = captor.crew.spared(terms.prize_crew)
    theirs = prize.crew if terms.recruit else Crew(passengers=prize.crew.heads)
    if not terms.recruit:
        prize = _without_advancements(prize)
    done.ships[captor_id] = replace(captor, crew=captor.crew - sent)
    done.ships[vessel.id] = replace(
        prize,
        crew=theirs + Crew(sailors=sent.hands),
        prisoners=0 if terms.recruit else prize.crew.heads,
        party=captor.party,
        sight=Sight.KNOWN if prize.party or captor.known else prize.sight,
        date=captor.date,
        unpaid=0,
    )
    if not prize.fit.hull.is_fort:
        done.ships[vessel.id] = replace(
            done.ships[vessel.id],
            voyage=captor.voyage,
            location=captor.location,
            half_rations=captor.half_rations,
        )
    story = [f"{vessel.name} is {captor.name}'s prize."]
    if prize.crew.heads:
        people = "sign on with their captors" if terms.recruit else "are prisoners aboard her"
        story.append(f"Her people {people}.")
    if sent.hands and captor.known:
        rated = ", who will all serve as sailors" if sent.hands > sent.sailors else ""
        done.manning[vessel.id] = f"Her prize crew is {sent}{rated}."
        story.append(done.manning[vessel.id])
    done.stories[vessel.id] = " ".join(story)
    if prize.party:
        done.berths[vessel.id] = vessel.id


def _without_advancements(ship: Ship) -> Ship:
    """What a crew has learned is no use to a ship that holds them prisoner."""
    fitted = [m for m in ship.fit.modifications if m.kind is not ModificationKind.ADVANCEMENT]
    return keeping_afloat(ship, replace(ship, fit=replace(ship.fit, modifications=tuple(fitted))))


def _pick_up(done: Settlement, vessel: Vessel, rescuer_id: UUID, sides: dict[UUID, Side]) -> None:
    ship, rescuer = done.ships[vessel.id], done.ships[rescuer_id]
    if rescuer.fate:
        raise Refusal(f"{rescuer.name} is to be scuttled, and cannot.", f"fate-{vessel.id}")
    friend = sides[rescuer_id] is vessel.side
    saved = ship.crew if friend else Crew(passengers=ship.crew.heads)
    prisoners = rescuer.prisoners + (ship.prisoners if friend else saved.heads)
    done.ships[rescuer_id] = replace(rescuer, crew=rescuer.crew + saved, prisoners=prisoners)
    done.ships[vessel.id] = replace(ship, crew=Crew())
    how = "go aboard" if friend else "are in irons aboard"
    _founder(done, vessel, "is sunk", f"her survivors {how} {rescuer.name}", rescuer_id)


def takings(
    done: Settlement, terms: dict[UUID, Terms], prices: Prices, tariff: Tariff
) -> list[tuple[UUID, str, int]]:
    """The ledger's lines: whose chest, what for, and the sum."""
    lines = []
    for uid, (coin, heads) in done.spoils.items():
        ship, given = done.ships[uid], terms[uid]
        party = done.ships[given.plunder.taker].party if given.plunder else None
        ransom = plunder.ship_ransom(ship, prices, tariff) if given.fate == RANSOM else 0
        sums = {
            f"Coin from {ship.name}": coin,
            f"Ransom of {ship.name}": ransom,
            f"Ransom of {ship.name}'s people": plunder.people_ransom(heads, tariff),
        }
        lines += [(party, what, dollars) for what, dollars in sums.items() if party and dollars]
    return lines


def short_handed(scene: Scene, done: Settlement, terms: dict[UUID, Terms]) -> dict[UUID, str]:
    """A warning for each captor whose prize crews leave her without her own Full Crew."""
    found = {}
    for captor in {each.to for each in terms.values() if each.to and each.prize_crew}:
        ship = done.ships[captor]
        pcs = sum(pc.ship == captor for pc in scene.pcs)
        if not ship.fate and ship.crew.hands + pcs < ship.fit.full_crew:
            found[captor] = (
                f"Her prize crew leaves {ship.name} with {count(ship.crew.hands, 'hand')}, and "
                f"she needs {ship.fit.full_crew} to work her."
            )
    return found


def advance(fight: Fight, vessel: Vessel, ship: Ship) -> Ship:
    """Roll a crew advancement. One that she has already gives the next that she has not."""
    results = fight.tables.advancements
    start = results.rows.index(results.at(fight.roll(vessel, "advancement", results.dice)))
    held = {each.key for each in ship.fit.modifications}
    for row in results.rows[start:] + results.rows[:start]:
        key = "crew-" + re.sub(r"\W+", "-", row.title.lower())
        if key not in held and not named(ship.fit.modifications, row.title):
            kind = ModificationKind.ADVANCEMENT
            gained = Modification(key, row.title, row.origin, row.text, kind, 0, row.effects)
            does = listing(map(describe, row.effects))
            fight.tell(vessel, f"{ship.name}'s crew gains {row.title}: {does or row.text}.")
            fit = replace(ship.fit, modifications=(*ship.fit.modifications, gained))
            return replace(ship, fit=fit)
    fight.tell(vessel, f"{ship.name}'s crew has nothing left to learn.")
    return ship
