"""Artillery Effects, and the four sources of a reroll (B12)."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from battles.rules import losses
from battles.rules.battle import Aim, Duty
from battles.rules.fight import Fight, Vessel
from battles.rules.hazards import HAZARDS, endanger
from campaigns.rules.characters import Character
from campaigns.rules.checks import spend_reroll_die
from engine.core.words import count, listing, number
from shipyard.rules.cargo import part_of
from shipyard.rules.news import DAMAGE
from tables.rules.effects import Effect, Takes, Vocabulary, Word
from tables.rules.roll_tables import RollResult, RollTable

ARTILLERY_EFFECTS: Vocabulary = {
    "dead": Word("{} crew are killed", (Takes.DICE,)),
    "overboard": Word("{} crew go overboard", (Takes.DICE,)),
    "morale": Word("{} crew check morale or are broken", (Takes.DICE,)),
    "slain": Word("{}% of her fit crew is killed", (Takes.NUMBER,), least=0),
    "cowed": Word("{}% of her fit crew is broken", (Takes.NUMBER,), least=0),
    "hits": Word("Hits fall by a further {}", (Takes.DICE,)),
    "positioning": Word("{} to her next Positioning test", (Takes.NUMBER,)),
    "provisions": Word("{}% of the provisions is lost", (Takes.NUMBER,), least=0),
    "cargo": Word("{}% of the cargo is lost", (Takes.NUMBER,), least=0),
    "boat": Word("a stowed boat is lost"),
    "gun": Word("a gun of her largest battery is lost"),
    "mast": Word("a mast is lost, and a speed class with it"),
    "rigging": Word("one speed class less until repaired"),
    "aloft": Word("her rigging is cut or, if it is already, a mast is lost"),
    "rudder": Word("disadvantage on Positioning until repaired"),
    "fire": Word("she is on fire"),
    **HAZARDS,
}

# How much the app minds each, in men lost; for a word with dice, how much for each pip.
_PER_PIP = {"dead": 1, "overboard": 1, "morale": 0.3, "hits": 10, "pc-harm": 0.3, "all-harm": 0.6}
_PER_PIP |= {"slain": 1, "cowed": 0.6}
_FLAT = {"aloft": 5, "positioning": 2, "gun": 2, "mast": 6, "rigging": 4, "rudder": 6, "fire": 10}

# One hand in so many.
WORST_LOSS = 10
_STEADY = "Steady Now"
_DUTIES = {Duty.AIM: "Take Aim", Duty.DEFEND: "Defensive Actions"}


class _Reroll(NamedTuple):
    """Each `source` can be used once in an attack."""

    source: str
    owner: Vessel
    pc: Character | None = None


def roll_effect(fight: Fight, attacker: Vessel, target: Vessel, aim: Aim = Aim.HULL) -> str:
    """Roll on the table for that aim, do what it says, and return the row's title."""
    tables = fight.tables
    effects = tables.fort if target.ship.fit.hull.is_fort else tables.effects
    if aim is not Aim.HULL:
        effects = tables.rigging if aim is Aim.RIGGING else tables.deck
    used: set[str] = set()
    while True:
        aimer = next(iter(fight.doing(attacker, Duty.AIM)), None)
        roller = fight.dice_of(attacker.side)
        row = effects.at(roller.roll(f"Effect on {target.name}", effects.dice, by=aimer))
        for reroll in _rerolls(fight, attacker, target):
            if reroll.source not in used and _takes(fight, reroll, row, effects, target):
                used.add(reroll.source)
                _spend(fight, reroll, row)
                break
        else:
            break
    fight.say(f"{row.title}. {row.text}".strip())
    for effect in row.effects:
        _apply(fight, target, effect, row)
    return row.title


def _rerolls(fight: Fight, attacker: Vessel, target: Vessel) -> list[_Reroll]:
    """The attacker's first."""
    found = []
    for vessel, duty in ((attacker, Duty.AIM), (target, Duty.DEFEND)):
        if vessel is attacker and vessel.status.rerolls:
            found.append(_Reroll(_source_of_rerolls(vessel), vessel))
        if vessel.status.steady:
            found.append(_Reroll(_STEADY, vessel))
        if fight.pcs:
            pcs = fight.doing(vessel, duty)
            found += [_Reroll(_DUTIES[duty], vessel, pc) for pc in pcs if pc.rerolls]
    return found


def _source_of_rerolls(vessel: Vessel) -> str:
    fitted = vessel.ship.fit.modifications
    names = [each.name for each in fitted if any(e.word == "reroll" for e in each.effects)]
    return listing(names) or "the GM's leave"


def _takes(
    fight: Fight, reroll: _Reroll, row: RollResult, effects: RollTable, target: Vessel
) -> bool:
    source, owner, pc = reroll
    harm, usual = severity(row), _usual(effects)
    worth_it = harm > 1.5 * usual if owner is target else harm < usual / 2
    if pc is None and (fight.hurried or fight.plays(owner.side)):
        return worth_it
    holder = f"{pc.name} has {count(pc.rerolls, 'Reroll die', 'Reroll dice')}" if pc else owner.name
    before, after = f"The Effect on {target.name} is {row.title}", f"{source}: {holder}."
    # An action that 1.0.0 left open holds its answer under the effects' codes.
    saved = f"{before} ({'; '.join(map(str, row.effects)) or 'nothing more'}). {after}"
    return fight.roller.offer(
        saved if fight.roller.expects(saved) else f"{before}: {_in_words(row)}. Reroll it? {after}",
        "Spend a Reroll die" if pc else "Reroll the Effect",
        default=worth_it,
        by=pc or next((each for each in fight.aboard(owner) if each.player), None),
        secret=owner.secret and not pc,
    )


def _in_words(row: RollResult) -> str:
    return "; ".join(each.meaning(ARTILLERY_EFFECTS) for each in row.effects) or "nothing more"


def _spend(fight: Fight, reroll: _Reroll, row: RollResult) -> None:
    source, owner, pc = reroll
    if pc:
        spend_reroll_die(fight.roller, pc)
    elif source == _STEADY:
        owner.update_status(steady=False)
    else:
        owner.update_status(rerolls=owner.status.rerolls - 1)
    text = f"{owner.name} has {row.title} rolled again"
    fight.tell(owner, f"{text}, by {source}.", f"{text}.")


def severity(row: RollResult) -> float:
    total = 0.0
    for effect in row.effects:
        if effect.word in _PER_PIP:
            kind = effect.dice
            total += _PER_PIP[effect.word] * (kind.count * (kind.sides + 1) / 2 + kind.bonus)
        else:
            total += _FLAT.get(effect.word, 0)
    return total


@lru_cache(maxsize=16)
def _usual(effects: RollTable) -> float:
    return sum(map(severity, effects.rows)) / len(effects.rows)


def _apply(fight: Fight, vessel: Vessel, effect: Effect, row: RollResult) -> None:
    match effect.word:
        case "dead" | "overboard":
            losses.lose(fight, vessel, _hands(fight, vessel, effect.word, effect), effect.word)
        case "slain" | "cowed":
            many = -(-vessel.ship.crew.hands * effect.number // 100)
            losses.lose(
                fight, vessel, many, losses.DEAD if effect.word == "slain" else losses.BROKEN
            )
        case "aloft":
            _shoot_away(fight, vessel)
        case "morale":
            shaken = _hands(fight, vessel, "crew shaken", effect)
            if not losses.morale_holds(fight, vessel):
                losses.lose(fight, vessel, shaken, losses.BROKEN)
        case "hits":
            losses.hole(fight, vessel, fight.roll(vessel, "more Hits", effect.dice))
        case "positioning":
            vessel.update_status(handicap=vessel.status.handicap + effect.number)
        case "rigging":
            vessel.update_ship(rigging_cut=True)
        case "rudder":
            vessel.update_ship(rudder_jammed=True)
        case "fire":
            vessel.update_status(on_fire=True)
        case "mast":
            vessel.update_ship(masts_lost=vessel.ship.masts_lost + (vessel.ship.masts > 0))
        case "provisions" if not fight.track_stores:
            pass
        case "provisions" | "cargo" | "boat" | "gun":
            if lost := _spoil(vessel, effect):
                fight.tell(vessel, f"{vessel.name} loses {lost}.", kind=DAMAGE)
        case "pc-harm" | "pc-overboard" | "all-harm":
            endanger(fight, vessel, effect, Effect("observable") in row.effects)


def _hands(fight: Fight, vessel: Vessel, what: str, effect: Effect) -> int:
    """By weight of metal, no one roll wipes out a small crew."""
    many = fight.roll(vessel, what, effect.dice)
    return min(many, -(-vessel.ship.crew.hands // WORST_LOSS)) if fight.by_weight else many


def _shoot_away(fight: Fight, vessel: Vessel) -> None:
    ship = vessel.ship
    if not ship.rigging_cut:
        vessel.update_ship(rigging_cut=True)
        fight.say(f"{ship.name}'s rigging is cut: she is a speed class slower.", DAMAGE, vessel)
    elif ship.masts:
        vessel.update_ship(masts_lost=ship.masts_lost + 1)
        fight.say(f"{ship.name} loses a mast.", DAMAGE, vessel)
    vessel.update_status(defiant=False)


def _spoil(vessel: Vessel, effect: Effect) -> str:
    """Take stores or gear from her, and say what; nothing, if she has none."""
    ship = vessel.ship

    def share(amount: Decimal) -> Decimal:
        return round(amount * min(effect.number, 100) / 100, 2)

    match effect.word:
        case "provisions" if ship.provisions:
            vessel.update_ship(provisions=ship.provisions - share(ship.provisions))
            return f"{number(share(ship.provisions))} man-days of provisions"
        case "cargo" if ship.cargo:
            lots = [part_of(lot, lot.tons - share(lot.tons)) for lot in ship.cargo]
            vessel.update_ship(cargo=tuple(lot for lot in lots if lot.tons))
            return f"{number(sum(share(lot.tons) for lot in ship.cargo))} t of cargo"
        case "boat" if ship.boats:
            vessel.update_ship(boats=ship.boats[:-1])
            return f"her {ship.boats[-1].name}"
        case "gun" if ship.fit.batteries:
            battery = max(ship.fit.batteries, key=lambda each: each.count)
            vessel.update_ship(fit=ship.fit.with_guns(battery.cannon, battery.mount, -1))
            return f"a {battery.cannon.name}"
    return ""
