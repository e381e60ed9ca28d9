"""Ready-made ships: any loadout on any hull, legal, manned and stored (S15)."""

import math
from collections.abc import Collection, Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from campaigns.rules.options import Options
from engine.core.dice import Chance
from engine.core.names import fold
from engine.core.roller import Roller
from engine.core.state import Refusal
from shipyard.rules.budgets import free_tons, overloads
from shipyard.rules.catalogue import Catalogue, Hull, Loadout
from shipyard.rules.crew import Crew
from shipyard.rules.fit import Fit, Mount
from shipyard.rules.plans import Plan, berthed, build, plan_of, provisioned, with_shot
from shipyard.rules.ship import Lot, Ship

# A name holds 80 characters, and a copy's needs room for its number.
LONGEST_STEM = 75
BOAT_SHARE = Fraction(1, 10)
_FIRST_NAMES = """Amber Bold Crimson Fair Gilded Grey Iron Merry Northern Restless Royal Salt Silver
    Swift Wandering Widow's"""
_LAST_NAMES = """Adder Albatross Cormorant Dolphin Fortune Gannet Hart Kestrel Lantern Marlin
    Mermaid Osprey Petrel Promise Rose Tern Venture Vixen"""


def roll_loadout(roller: Roller, loadouts: Sequence[Loadout]) -> Loadout:
    """The loadout for a d6, or the nearest to it if an admin has left that face without one."""
    if not loadouts:
        raise Refusal("The ship tables offer no loadouts.")
    face = roller.roll("Loadout", "1d6", secret=True)
    return min(loadouts, key=lambda loadout: abs(loadout.roll - face))


def outfit(hull: Hull, loadout: Loadout, catalogue: Catalogue, options: Options) -> Ship:
    """Follow the recipe, cutting guns, marines and stores back together until she is legal."""
    bare = build(Plan(hull=hull.key), catalogue)
    # Weighed with her stores, so that she stays legal if the GM starts to track them.
    weighed = replace(options, track_stores=True)
    for tenths in range(10, -1, -1):
        ship = _outfitted(bare, loadout, catalogue, Fraction(tenths, 10))
        if not overloads(ship, weighed):
            break
    ship = replace(ship, boats=_boat_for(hull, free_tons(ship, weighed), catalogue))
    tons = math.floor(free_tons(ship, weighed) * loadout.cargo_percent / 100)
    cargo = (Lot(loadout.cargo_name or "Trade goods", Decimal(tons)),) if tons > 0 else ()
    return build(replace(plan_of(ship), cargo=cargo), catalogue)


def _boat_for(hull: Hull, free: Fraction, catalogue: Catalogue) -> tuple[Hull, ...]:
    """The roomiest that fits, with a sail if possible, and if possible in a tenth of her hold."""
    fitting = [boat for boat in catalogue.hulls.values() if 0 < boat.weight <= free]
    if hull.is_boat or hull.is_fort or not fitting:
        return ()
    modest = [boat for boat in fitting if boat.weight <= Fraction(hull.cargo) * BOAT_SHARE]
    if not modest:
        return (min(fitting, key=lambda boat: boat.weight),)
    return (max(modest, key=lambda boat: (boat.speed > 0, boat.seats)),)


def _outfitted(bare: Ship, loadout: Loadout, catalogue: Catalogue, scale: Fraction) -> Ship:
    hull = bare.fit.hull
    fit = _armed(bare.fit, loadout, catalogue, hull.max_guns * scale * loadout.guns_percent / 100)
    gunners = math.ceil(fit.gunners_needed * loadout.gunners_percent / 100)
    marines = math.floor((hull.full_crew + gunners) * scale * loadout.marines_percent / 100)
    ship = berthed(replace(bare, fit=fit, crew=Crew(hull.full_crew, gunners, marines)))
    ship = provisioned(ship, max(math.floor(loadout.days * scale), 1))
    return with_shot(ship, max(math.floor(loadout.broadsides * scale), 1))


def _armed(fit: Fit, loadout: Loadout, catalogue: Catalogue, room: Fraction) -> Fit:
    by_size = sorted(catalogue.cannon.values(), key=lambda each: (each.ge, -each.long_range))
    if not by_size:
        return fit
    main = catalogue.cannon.get(loadout.main_gun, by_size[0])
    heavy = catalogue.cannon.get(loadout.heavy_gun, main)

    def pairs(ge: Decimal, share: Fraction) -> int:
        return 2 * math.floor(share / (2 * Fraction(ge)))

    fit = fit.with_guns(heavy, Mount.BROADSIDE, pairs(heavy.ge, room * loadout.heavy_percent / 100))
    # Chasers take no more than a quarter of the guns.
    chasers = min(
        loadout.chasers, math.floor(min(room / 4, room - Fraction(fit.ge)) / Fraction(main.ge))
    )
    fit = fit.with_guns(main, Mount.BOW, chasers)
    fit = fit.with_guns(main, Mount.BROADSIDE, pairs(main.ge, room - Fraction(fit.ge)))
    if not fit.batteries and room >= by_size[0].ge:
        fit = fit.with_guns(by_size[0], Mount.BOW, 1)
    return fit


def fresh_name(chance: Chance, taken: Collection[str], hull: Hull) -> str:
    first, last = (
        names[int(chance() * len(names))] for names in (_FIRST_NAMES.split(), _LAST_NAMES.split())
    )
    return unused_name(f"{last} {hull.name[:60]}" if hull.is_fort else f"{first} {last}", taken)


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name itself, or else the first of `name 2`, `name 3` and so on that is free."""
    stem, _, last = name.rpartition(" ")
    stem = stem if stem and last.isdecimal() else name
    number, folded = 1, set(map(fold, taken))
    while fold(name) in folded:
        number += 1
        name = f"{stem[:LONGEST_STEM]} {number}"
    return name
