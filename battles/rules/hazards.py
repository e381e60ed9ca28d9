"""Danger to PCs. The save and the damage are rolled and reported."""

from msgspec.structs import replace

from battles.rules.battle import Duty, Out, Side
from battles.rules.fight import Fight, Vessel
from battles.rules.news import MAN_OVERBOARD
from campaigns.rules.characters import Attribute, Character
from campaigns.rules.checks import luck_check, take_harm
from shipyard.rules.news import CASUALTIES, CHARACTER_LOST, SHIP_LOST
from tables.rules.effects import Effect, Takes, Vocabulary, Word

_ATTRIBUTES = tuple(each.name.lower() for each in Attribute)
HARM = Word("a PC makes a Luck save with that attribute or takes damage", (_ATTRIBUTES, Takes.DICE))
HALF_DROWNED = Effect("pc-harm", ("con", "2d6"))
HAZARDS: Vocabulary = {
    "pc-harm": HARM,
    "pc-overboard": Word("a PC makes a Luck save with that attribute or falls in", (_ATTRIBUTES,)),
    "all-harm": Word("every PC aboard makes that Luck save or takes damage", HARM.takes),
    "observable": Word("a Lookout may warn a PC of it"),
}


def endanger(fight: Fight, vessel: Vessel, effect: Effect, observable: bool) -> None:
    """An Effect's hazard, to one PC aboard at random or to all of them."""
    pcs = fight.aboard(vessel)
    if len(pcs) > 1 and effect.word != "all-harm":
        names = ", ".join(f"{face} {pc.name}" for face, pc in enumerate(pcs, 1))
        face = fight.dice_of(Side.PARTY).roll(f"Who is in the way ({names})", f"1d{len(pcs)}")
        pcs = [pcs[(face - 1) % len(pcs)]]
    for pc in pcs:
        helped = fight.duty(pc) is Duty.COVER or (observable and _warned(fight, pc))
        if saves(fight, pc, effect, helped):
            continue
        if effect.word == "pc-overboard":
            fight.update_battle(swimming=(*fight.battle.swimming, pc.id))
            fight.say(f"{pc.name} is overboard, until rescued.", MAN_OVERBOARD, pc)
        else:
            harm(fight, pc, effect)


def saves(fight: Fight, pc: Character, effect: Effect, advantage: bool = False) -> bool:
    attribute = Attribute[effect.values[0].upper()]
    prompt = f"{pc.name}'s Luck ({attribute.short}) save"
    saved = luck_check(
        fight.dice_of(Side.PARTY), prompt, pc, attribute, advantage=advantage
    ).success
    if saved:
        fight.say(f"{pc.name} comes to no harm.", None, pc)
    return saved


def harm(fight: Fight, pc: Character, effect: Effect) -> None:
    damage = fight.dice_of(Side.PARTY).roll(f"Damage to {pc.name}", effect.dice, by=pc)
    take_harm(fight.roller, pc, max(damage, 0), CASUALTIES)


def _warned(fight: Fight, pc: Character) -> bool:
    lookout = next((each for each in fight.pcs if each.id == fight.now.warner), None)
    if lookout is None or lookout.id in fight.battle.swimming:
        return False
    prompt = f"{lookout.name} sees it coming at {pc.name}, and has one warning to give this turn."
    if not fight.roller.offer(prompt, f"Warn {pc.name}", default=True, by=lookout):
        return False
    fight.update_turn(warner=None)
    fight.say(f"{lookout.name} shouts a warning.", None, lookout)
    return True


def sink(fight: Fight, vessel: Vessel) -> None:
    """Each PC aboard saves or drowns (B16). By weight of metal, a failure only hurts."""
    vessel.update_status(out=Out.SUNK, on_fire=False)
    fight.say(f"{vessel.name} goes down.", SHIP_LOST, vessel)
    for pc in fight.pcs:
        if pc.ship != vessel.id:
            continue
        best = max(Attribute.STR, Attribute.WILL, key=pc.score)
        prompt = f"{pc.name}'s Luck ({best.short}) against drowning"
        if luck_check(fight.dice_of(Side.PARTY), prompt, pc, best).success:
            fight.say(f"{pc.name} comes up for air.", MAN_OVERBOARD, pc)
        elif fight.by_weight:
            fight.say(f"{pc.name} is dragged under, and comes up half drowned.", MAN_OVERBOARD, pc)
            harm(fight, pc, HALF_DROWNED)
        else:
            fight.say(f"{pc.name} drowns.", CHARACTER_LOST, pc)
            fight.roller.update(replace(fight.latest(pc), lost="drowned"))
