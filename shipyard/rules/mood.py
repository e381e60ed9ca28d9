"""What raises a crew's mood and what lowers it (C1). Only a party's ships have one."""

import math
from typing import Any

from msgspec.structs import replace

from engine.core.roller import Roller
from engine.core.words import count
from shipyard.rules.company import Mood, MoodStep
from shipyard.rules.news import DESERTION, MOOD
from shipyard.rules.ship import Ship
from world.rules.goods import Rates

STEPS_KEPT = 6
DAYS_A_WEEK = 7


def counted(ship: Ship, **counts: Any) -> Ship:
    return replace(ship, company=replace(ship.company, **counts))


def with_mood(ship: Ship, mood: Mood, reason: str, roller: Roller) -> Ship:
    was = ship.company
    if mood is was.mood or not (ship.party and ship.aboard.hands):
        return ship
    step = MoodStep(ship.date, mood > was.mood, mood, reason)
    roller.say(f"{ship.name}'s crew are now {mood.label}: {reason}.", MOOD, ship)
    return counted(ship, mood=mood, steps=(*was.steps, step)[-STEPS_KEPT:], simmers=0)


def cheered(ship: Ship, reason: str, roller: Roller, best: Mood = Mood.DEVOTED) -> Ship:
    mood = ship.company.mood
    return with_mood(ship, Mood(mood + 1), reason, roller) if mood < best else ship


def soured(ship: Ship, reason: str, roller: Roller, worst: Mood = Mood.MUTINOUS) -> Ship:
    mood = ship.company.mood
    return with_mood(ship, Mood(mood - 1), reason, roller) if mood > worst else ship


def unpaid_for(ship: Ship, days: int, rates: Rates, roller: Roller) -> Ship:
    """So many more days have gone onto her wages."""
    was, spell = ship.company.days_unpaid, int(rates.overdue_days)
    ship = counted(ship, days_unpaid=was + days)
    for spells in range(was // spell + 1, (was + days) // spell + 1)[: len(Mood)]:
        overdue = f"{count(spells * spell, 'day')} without wages"
        ship = soured(counted(ship, aggrieved=True), overdue, roller)
    return ship


def paid(ship: Ship, roller: Roller) -> Ship:
    """Back pay wins back a step, but no one is grateful for what was owed."""
    if ship.company.aggrieved:
        ship = cheered(ship, "their back pay", roller, Mood.STEADY)
    return counted(ship, days_unpaid=0, aggrieved=False)


def after_a_day(ship: Ship, hungry_days: int, half: bool, rates: Rates, roller: Roller) -> Ship:
    """At sea. A long cruise or short commons alone never bring them to mutiny."""
    was = ship.company
    out, short = was.days_out + 1, was.days_on_half + 1 if half else 0
    ship = counted(
        ship,
        days_out=out,
        days_sailed=was.days_sailed + 1,
        days_on_half=short,
        simmers=max(was.simmers - 1, 0),
    )
    if hungry_days and hungry_days % int(rates.hunger_days) == 0:
        ship = soured(ship, f"{count(hungry_days, 'day')} without food", roller)
    if short and short % int(rates.half_ration_days) == 0:
        ship = soured(ship, f"{count(short, 'day')} on half rations", roller, Mood.SULLEN)
    if out % int(rates.cruise_days) == 0:
        ship = soured(ship, f"{count(out, 'day')} from port", roller, Mood.SULLEN)
    elif was.steps and (ship.date - ship.company.steps[-1].date).days >= rates.cruise_days:
        ship = soured(ship, "the good times are a while ago", roller, Mood.STEADY)
    if waits_for_port(ship, rates, was.days_out):
        return counted(ship, days_unpaid=ship.company.days_unpaid + 1)
    return unpaid_for(ship, 1, rates, roller)


def waits_for_port(ship: Ship, rates: Rates, days_out: int) -> bool:
    """At sea, hands wait for their wages unless she sailed with them half overdue."""
    return 2 * (ship.company.days_unpaid - days_out) < rates.overdue_days


def bereaved(ship: Ship, dead: int, rates: Rates, roller: Roller) -> Ship:
    """So many hands have just died."""
    dead += ship.company.dead
    if dead and 100 * dead >= rates.losses_percent * (dead + ship.aboard.hands):
        return soured(counted(ship, dead=0), f"{count(dead, 'shipmate')} dead", roller)
    return counted(ship, dead=dead)


def in_a_new_port(ship: Ship) -> Ship:
    return counted(ship, days_out=0, days_in=0, dead=0, rested=False)


def in_from_sea(ship: Ship, rates: Rates, roller: Roller) -> Ship:
    return _told(ship, _deserted(in_a_new_port(ship), rates), roller)


def after_days_in_port(
    ship: Ship, days: int, rates: Rates, roller: Roller, *, paying: bool = False
) -> Ship:
    """A week at a time, so that one long stay is the same as many short ones."""
    later = ship
    while days:
        spell = min(days, DAYS_A_WEEK - later.company.days_in)
        days, days_in = days - spell, (later.company.days_in + spell) % DAYS_A_WEEK
        later = unpaid_for(counted(later, days_in=days_in), 0 if paying else spell, rates, roller)
        later = later if days_in or not ship.in_harbour else _deserted(later, rates)
    return _told(ship, later, roller)


def _deserted(ship: Ship, rates: Rates) -> Ship:
    """Never to the last hand."""
    hands = ship.crew.hands
    running = min(math.ceil(hands * -ship.company.mood * rates.desertion_percent / 100), hands - 1)
    return replace(ship, crew=ship.crew - ship.crew.share(running)) if running > 0 else ship


def _told(before: Ship, ship: Ship, roller: Roller) -> Ship:
    if (gone := before.crew - ship.crew).hands:
        told = f"{ship.name}'s crew are {ship.company.mood.label}, and some desert: {gone}."
        roller.say(told, DESERTION, ship)
    return ship


def leave_price(ship: Ship, rates: Rates) -> int:
    return math.ceil(ship.crew.hands * rates.leave_price)


def no_leave(ship: Ship) -> str:
    """Why shore leave would do no good, if it would not."""
    if ship.voyage or not ship.in_harbour:
        return "Shore leave has to wait until she has ended a voyage in port."
    if not ship.crew.hands:
        return "She has no hands to give leave to."
    if ship.company.aggrieved and ship.unpaid:
        return "They want their back pay first."
    if ship.company.rested:
        return "They have had their leave in this port."
    if ship.company.mood >= Mood.WILLING:
        return f"They are {ship.company.mood.label}, and leave can do no more."
    return ""
