"""What each button of a battle says that it does."""

from battles.rules.battle import Duty, Move
from battles.rules.muster import Signal
from campaigns.rules.characters import Attribute, Skill

ACTIONS: dict[Duty, tuple[Attribute | None, Skill | None, str]] = {
    Duty.PILOT: (Attribute.INT, Skill.SAILING, "You make the Positioning test."),
    Duty.ASSIST: (Attribute.INT, Skill.SAILING, "Advantage on Positioning; -3 if you botch it."),
    Duty.LOOKOUT: (Attribute.PERC, Skill.DETECTION, "+2 on Positioning, and one warning to give."),
    Duty.AIM: (None, None, "Spend a Reroll die on an Effect against the enemy."),
    Duty.DEFEND: (None, None, "Spend a Reroll die on an Effect against your ship."),
    Duty.COVER: (None, None, "Advantage against Effects, and three-quarters cover."),
    Duty.BOARD: (None, None, "Be among the first across, if the ships grapple."),
    Duty.REPAIR: (Attribute.CON, Skill.ATHLETICS, "Make the Save 1 better. One PC a ship."),
    Duty.RIGGING: (Attribute.CON, Skill.ATHLETICS, "Win back the lost speed class."),
    Duty.RUDDER: (Attribute.CON, Skill.ATHLETICS, "End the disadvantage on Positioning."),
    Duty.PATCH: (None, None, "1d6 of the fallen live, but fight no more today."),
    Duty.HEAL: (Attribute.INT, Skill.APOTHECARY, "Spend a kit use: 1d6 fallen fight on."),
    Duty.RALLY: (Attribute.CHA, Skill.LEADERSHIP, "2d6 broken crew check morale to return."),
    Duty.RESCUE: (None, None, "Haul 1d6 out of the water, PCs first."),
}

MOVES = {
    Move.BOARD: ("Close and board", "After the guns, grapple and fight hand to hand."),
    Move.RAM: ("Ram", "After the guns: 1d4 Hits, or 1d6+1 with a ram. She takes some too."),
    Move.WITHDRAW: ("Withdraw", "Leave before the guns. It takes a Luck check, unless by Gambit."),
    Move.STAND_OFF: ("Stand off", "Let the chance pass, and fight on with the guns."),
    Move.HALVE: ("Close the range", "To {yards} yards."),
    Move.KEEP: ("Keep the range", "At {yards} yards."),
    Move.DOUBLE: ("Open the range", "To {yards} yards."),
    Move.THIRD_ATTACK: ("A third attack", "Fire first, and three times."),
    Move.SUPPRESS: ("Suppress", "Every foe but this one has a single attack."),
    Move.INITIATIVE: ("Keep the initiative", "She cannot fire, but her side goes first."),
    Move.PREPARE_BOARD: ("Prepare to board", "Win next turn's Positioning too, and grapple."),
    Move.PREPARE_RAM: ("Prepare to ram", "Win next turn's Positioning too, and ram."),
    Move.PREPARE_WITHDRAW: (
        "Prepare to withdraw",
        "Be very favourable next turn too, and pass a group Luck check.",
    ),
}

SIGNALS = {
    Signal.REVEAL: "Reveal her",
    Signal.SHOW: "Show her figures",
    Signal.VEIL: "Hide her figures",
    Signal.LEAD: "Take the lead",
    Signal.HOLD: "Hold fire",
    Signal.FIRE: "Open fire",
    Signal.STRIKE: "Strike",
    Signal.FLEE: "Flee",
    Signal.RETURN: "Back into the fight",
    Signal.REMOVE: "Remove",
}
