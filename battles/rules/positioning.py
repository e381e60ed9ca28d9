"""The Positioning test (B5): one roll a side, by its lead ship."""

from typing import NamedTuple

from battles.rules.battle import Duty, Side
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.news import WEATHER_GAGE
from campaigns.rules.characters import Attribute, Character, Skill
from campaigns.rules.checks import BEST_TARGET, Check, chance_of, check
from campaigns.rules.news import DEED
from engine.core.lines import Modifier

FASTER = 2


class Stance(NamedTuple):
    """All that goes into one side's test. The two lists give reasons for either."""

    lead: Vessel
    pilot: Character
    intelligence: int
    modifiers: list[Modifier]
    advantage: list[str]
    disadvantage: list[str]

    @property
    def target(self) -> int:
        skill = Skill.SAILING in self.pilot.skills
        bonus = skill + sum(value for _, value in self.modifiers)
        return min(self.intelligence + bonus, BEST_TARGET)

    @property
    def chance(self) -> float:
        return chance_of(self.target, bool(self.advantage) - bool(self.disadvantage))


def helm_score(scene: Scene, vessel: Vessel, pilot: Character) -> int:
    """By weight of metal the master is at their elbow, so no PC's Int is worse than nobody's."""
    return max(pilot.intelligence, vessel.ship.skipper.intelligence if scene.by_weight else 0)


def stance(scene: Scene, side: Side) -> Stance:
    lead = scene.lead(side)
    ship, fit = lead.ship, lead.ship.fit
    modifiers = [
        ("faster", FASTER if ship.speed_class > scene.lead(side.other).ship.speed_class else 0),
        ("Handling", fit.handling),
        ("ship and crew", fit.bonus["positioning"]),
        ("last turn's damage", lead.status.handicap),
    ]
    advantage = []
    for edge in scene.battle.edges:
        if edge.side is side:
            # Players may read the enemy's sum, but not the GM's reasons.
            reason = edge.reason if side is Side.PARTY or edge.public else "the GM's call"
            if edge.value:
                modifiers.append((reason, edge.value))
            else:
                advantage.append(reason)
    pilot = next(iter(scene.doing(lead, Duty.PILOT)), ship.skipper)
    return Stance(
        lead,
        pilot,
        helm_score(scene, lead, pilot),
        [each for each in modifiers if each[1]],
        advantage,
        ["jammed rudder"] if ship.rudder_jammed else [],
    )


def contest(fight: Fight) -> None:
    """Roll for both sides, and note the victor, if any."""
    ours, theirs = _test(fight, Side.PARTY), _test(fight, Side.ENEMY)
    if rank(ours) == rank(theirs):
        fight.say("Neither side gains the weather gage: positioning is neutral.", WEATHER_GAGE)
        fight.update_battle(windward=None)
        return
    victor, best = (Side.PARTY, ours) if rank(ours) > rank(theirs) else (Side.ENEMY, theirs)
    fight.update_turn(victor=victor, very=best.great)
    fight.update_battle(windward=victor)
    if fight.roller.recording:
        how = "very favourable" if best.great else "favourable"
        fight.say(
            f"{fight.lead(victor).name} gains the weather gage: {how} positioning.",
            WEATHER_GAGE,
            fight.lead(victor),
        )


def spend_edges(fight: Fight) -> None:
    """What was for the next test only is used up."""
    if fight.battle.edges:
        fight.update_battle(edges=tuple(edge for edge in fight.battle.edges if edge.lasting))
    for vessel in fight.present:
        if vessel.status.handicap:
            vessel.update_status(handicap=0)


def _test(fight: Fight, side: Side) -> Check:
    lead, pilot, score, modifiers, advantage, disadvantage = stance(fight, side)
    result = check(
        fight.dice_of(side),
        f"{lead.name}'s Positioning ({pilot.name})",
        pilot,
        Attribute.INT,
        Skill.SAILING,
        modifiers,
        advantage=bool(advantage),
        disadvantage=bool(disadvantage),
        secret=lead.secret,
        score=score,
    )
    if result.great and fight.roller.recording and any(pc.id == pilot.id for pc in fight.pcs):
        fight.roller.retell(f"{pilot.name} handles {lead.name} superbly under fire.", DEED)
    return result


def rank(result: Check) -> tuple[int, int]:
    return (1 + result.great, result.margin) if result.success else (0, 0)
