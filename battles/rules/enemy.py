"""The enemy's action: a d6 for each ship (B4)."""

from battles.rules import losses
from battles.rules.battle import Edge, Side
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.losses import BROKEN, DEAD, FIT
from engine.core.words import count
from shipyard.rules.fit import WORST_SAVE
from tables.rules.effects import Effect, Takes, Vocabulary, Word

ENEMY_EFFECTS: Vocabulary = {
    "revive": Word("so many broken or dead are fit again", (Takes.DICE,)),
    "save": Word("her Save is back to its starting value"),
    "advantage": Word("advantage on the coming Positioning test"),
    "steady": Word("next turn she may reroll one Effect, for or against her"),
    "gambit": Word("next turn the victor of Positioning may ram, board or withdraw at once"),
}


def rolling(scene: Scene) -> list[Vessel]:
    """By weight of metal, it takes a named captain to do what PCs do."""
    return [each for each in scene.side(Side.ENEMY) if each.ship.captain or not scene.by_weight]


def enemy_actions(fight: Fight) -> None:
    actions = fight.tables.enemy_actions
    for vessel in rolling(fight):
        row = actions.at(fight.dice_of(Side.ENEMY).roll(f"{vessel.name}'s action", actions.dice))
        fight.say(f"{vessel.name}: {row.title}. {row.text}".strip())
        for effect in row.effects:
            _apply(fight, vessel, effect)


def _apply(fight: Fight, vessel: Vessel, effect: Effect) -> None:
    match effect.word:
        case "revive":
            if vessel.ship.broken.hands or vessel.status.dead.hands:
                many = max(fight.roll(vessel, "only dazed", effect.dice), 0)
                back = losses.shift(vessel, many, BROKEN, FIT)
                back += losses.shift(vessel, many - back, DEAD, FIT)
                fight.tell(vessel, f"{vessel.name} has {count(back, 'hand')} back.")
        case "save":
            losses.mend(fight, vessel, WORST_SAVE)
        case "advantage":
            edge = Edge(Side.ENEMY, "a fair slant of wind", public=True)
            if edge not in fight.battle.edges:
                fight.update_battle(edges=(*fight.battle.edges, edge))
        case "steady":
            vessel.update_status(steady_next=True)
        case "gambit":
            fight.update_turn(gambit_next=True)
