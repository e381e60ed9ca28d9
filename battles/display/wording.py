"""What each button of a battle says that it does."""

from battles.rules.battle import Aim, Duty, Move
from battles.rules.muster import Signal

ACTIONS = {
    Duty.PILOT: "You make the Positioning test.",
    Duty.ASSIST: "Advantage on Positioning; -3 if you botch it.",
    Duty.LOOKOUT: "+2 on Positioning, and one warning to give.",
    Duty.AIM: "Spend a Reroll die on an Effect against the enemy.",
    Duty.DEFEND: "Spend a Reroll die on an Effect against your ship.",
    Duty.COVER: "Advantage against Effects, and three-quarters cover.",
    Duty.BOARD: "Be among the first across, if the ships grapple.",
    Duty.REPAIR: "Make the Save 1 better. One PC a ship.",
    Duty.RIGGING: "Win back the lost speed class.",
    Duty.RUDDER: "End the disadvantage on Positioning.",
    Duty.PATCH: "1d6 of the fallen live, but fight no more today.",
    Duty.HEAL: "Spend a kit use: 1d6 fallen fight on.",
    Duty.RALLY: "2d6 broken crew check morale to return.",
    Duty.RESCUE: "Haul 1d6 out of the water, PCs first.",
}

LAYING = "+1 to her first attack. You may also spend a Reroll die on an Effect."
PATCHING = "Restore 1 Hit lost in this battle. One PC a ship."

AIMS = {
    Aim.HULL: "A Hit and an Effect. The quickest, but it may sink her.",
    Aim.RIGGING: "Slow her, then bring down a mast. The faster ship can board, or get away.",
    Aim.DECK: "Thin her crew, and spare the prize.",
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
        "Do as well again next turn, and pass a group Luck check.",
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
