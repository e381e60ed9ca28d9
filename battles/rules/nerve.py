"""A crew's will to fight on: the summons (K4), and the check at the end of a turn (B19)."""

from typing import NamedTuple

from battles.rules import losses, metal
from battles.rules.battle import Out, Tally, Temper
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.news import RUNNING, SUMMONS
from campaigns.rules.characters import CREW, Character
from campaigns.rules.checks import BEST_TARGET, attribute_modifier, chance_of
from engine.core.lines import Modifier

# Odds of so many to one are a step each.
_ODDS = (1.5, 2, 3, 4)
# A crew whose morale is better than this is not worth a roll at the end of a turn.
SHAKEN = 13
# Of a crew that PCs keep at it after it would have struck, one in so many breaks.
WAVERERS = 4


class Plight(NamedTuple):
    """How a ship stands. Shares run from 0 to 1, and `pounds` and `hands` are her whole side's."""

    temper: Temper
    captain: bool
    pcs: bool
    pounds: float
    hands: float
    holed: float
    fallen: float
    crippled: bool


def force(scene: Scene, ships: list[Vessel]) -> tuple[float, int]:
    """A side's weight of metal, and its fit hands."""
    pounds, hands = 0.0, 0
    for each in ships:
        pounds, hands = pounds + metal.weight(scene, each), hands + each.ship.crew.hands
    return pounds, hands


def plight(scene: Scene, vessel: Vessel) -> Plight:
    ship = vessel.ship
    fallen = (vessel.status.dead + ship.broken + ship.overboard + ship.incapacitated).hands
    return Plight(
        vessel.status.temper,
        ship.captain is not None,
        bool(scene.pcs and scene.aboard(vessel)),
        *force(scene, scene.side(vessel.side)),
        ship.hits_lost / ship.fit.hits,
        fallen / (fallen + ship.crew.hands or 1),
        ship.masts_lost > 0,
    )


def weighing(scene: Scene, it: Plight, foes: tuple[float, float]) -> list[Modifier]:
    """What counts for and against a crew in this plight, against the `force` of its foes."""
    figures = scene.figures
    guns, men = steps(it.pounds, foes[0]), steps(it.hands, foes[1])
    tired = max(scene.battle.turn - figures.fresh_turns, 0)
    kind = {Temper.TRADER: -figures.trader_nerve, Temper.WARSHIP: figures.warship_nerve}
    return [
        ("discipline", figures.fresh_nerve),
        (f"a {it.temper}", kind.get(it.temper, 0)),
        ("her captain", figures.captain_nerve * it.captain),
        ("outgunned" if guns < 0 else "the heavier guns", figures.guns_nerve * guns),
        ("outmanned" if men < 0 else "more men", figures.men_nerve * men),
        ("hurt", -int(100 * (it.holed + it.fallen) / figures.hurt_percent) - it.crippled),
        (
            "a long fight",
            -figures.turn_nerve * (min(tired, figures.fresh_turns) if it.pcs else tired),
        ),
    ]


def steps(ours: float, theirs: float) -> int:
    """The odds, from -4 to 4."""
    if ours == theirs:
        return 0
    more, fewer = max(ours, theirs), min(ours, theirs)
    return sum([more >= odds * fewer for odds in _ODDS]) * (1 if ours > theirs else -1)


def spokesman(scene: Scene, vessel: Vessel) -> Character | None:
    return max(scene.able(vessel), key=lambda pc: pc.charisma, default=None)


def pressure(scene: Scene, vessel: Vessel, foe: Vessel) -> list[Modifier]:
    """What a summons from this ship adds to the foe's own plight."""
    pc = spokesman(scene, vessel) if scene.pcs else None
    voice = [(f"{pc.name}'s Cha", -max(attribute_modifier(pc.charisma), 0))] if pc else []
    return [*voice, ("false colours", foe.status.resolve)]


def daunted(scene: Scene, it: Plight, foes: tuple[float, float]) -> Modifier:
    """A trader who is summoned counts the odds in men twice, since boarders are what she fears."""
    men = min(steps(it.hands, foes[1]), 0) if it.temper is Temper.TRADER else 0
    return "fear of boarders", scene.figures.men_nerve * men


def summoned(scene: Scene, vessel: Vessel, foe: Vessel) -> list[Modifier]:
    it, foes = plight(scene, foe), force(scene, scene.side(vessel.side))
    return [*weighing(scene, it, foes), daunted(scene, it, foes), *pressure(scene, vessel, foe)]


def morale(scene: Scene, vessel: Vessel) -> list[Modifier]:
    return weighing(scene, plight(scene, vessel), force(scene, scene.side(vessel.side.other)))


def target_of(modifiers: list[Modifier]) -> int:
    return min(CREW.will + sum([value for _, value in modifiers]), BEST_TARGET)


def chance_to_strike(scene: Scene, vessel: Vessel, foe: Vessel) -> float:
    terms = [*summoned(scene, vessel, foe), *losses.spirit(scene, foe)]
    return 1 - chance_of(target_of(terms), foe.status.captain_in_sight)


def unheeded(foe: Vessel) -> str:
    """Why a summons to her would be wasted breath, if it would."""
    if not foe.ship.hits:
        return f"{foe.name} is sinking."
    return f"{foe.name} has refused, and is no worse hurt since." if foe.status.defiant else ""


def summon(fight: Fight, vessel: Vessel, foe: Vessel) -> None:
    fight.say(f"{vessel.name} calls on {foe.name} to strike.", SUMMONS, vessel, foe)
    terms = summoned(fight, vessel, foe)
    if losses.morale_holds(fight, foe, "morale, to answer the summons", terms) or not _yields(
        fight, foe
    ):
        foe.update_status(defiant=True)
        fight.say(f"{foe.name} will not strike.", SUMMONS, foe)


def check_nerves(fight: Fight) -> None:
    """Those who fired last check first. A failure turns her to run, and a second ends it."""
    for ship_id in reversed(fight.now.order):
        vessel = fight.still_in(ship_id)
        if not (vessel and fight.contested) or (not fight.yields_for_pcs and fight.aboard(vessel)):
            continue
        terms = morale(fight, vessel)
        if target_of(terms) > SHAKEN or losses.morale_holds(fight, vessel, "morale", terms):
            continue
        ship = vessel.ship
        if not (vessel.status.running or ship.stranded):
            vessel.update_status(running=True)
            fight.say(f"{vessel.name} has had enough, and turns to run.", RUNNING, vessel)
        elif ship.stranded or Tally.of(ship).hurt_since(vessel.status.before):
            _yields(fight, vessel)
        else:
            vessel.update_status(out=Out.WITHDRAWN)
            fight.say(f"{vessel.name} sheers off unhurt, and withdraws.", RUNNING, vessel)


def _yields(fight: Fight, vessel: Vessel) -> bool:
    """Her crew would strike. PCs aboard have the last word, and for any other ship the GM."""
    pcs = fight.aboard(vessel)
    if not (fight.yields_for_pcs or (not pcs and (fight.hurried or fight.plays(vessel.side)))):
        cost = f", and one in {WAVERERS} will break" if pcs else ""
        pick = fight.roller.choose(
            f"{vessel.name}'s crew would strike.",
            {"strike": "Strike her colours", "fight": f"Fight on{cost}"},
            "fight" if pcs else "strike",
            by=next((pc for pc in pcs if pc.player), None),
            secret=not pcs,
        )
        if pick == "fight":
            if pcs:
                losses.lose(fight, vessel, -(-vessel.ship.crew.hands // WAVERERS), losses.BROKEN)
            return bool(vessel.status.out)
    losses.strike(fight, vessel)
    return True
