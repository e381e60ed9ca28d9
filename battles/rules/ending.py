"""When a battle ends, and who holds the water (B1)."""

from battles.rules.battle import Out, Phase, Side, Turn
from battles.rules.fight import Fight, Vessel
from battles.rules.hazards import sink
from battles.rules.news import VERDICT
from engine.core.words import count, listing

_MAX_NAMED = 3
# Those that sank are told of in the aftermath.
_FATES = {
    Out.STRUCK: ("strikes her colours", "strike their colours"),
    Out.TAKEN: ("is boarded and taken", "are boarded and taken"),
    Out.WITHDRAWN: ("gets away", "get away"),
    Out.SILENCED: ("is silenced", "are silenced"),
}


def decide(fight: Fight) -> bool:
    """End the battle if a side has no ship in, and say whether it has ended.

    By weight of metal, nobody waits for a sinking ship unless a boarding is in hand.
    """
    if not fight.battle.fighting:
        return True
    if fight.by_weight and not (fight.now.closing or fight.now.alongside or fight.now.melee):
        for vessel in fight.present:
            if vessel.status.sinks_on and not vessel.status.out:
                sink(fight, vessel)
    ours, theirs = fight.side(Side.PARTY), fight.side(Side.ENEMY)
    if ours and theirs:
        return False
    if ours or theirs:
        end(fight, Side.PARTY if ours else Side.ENEMY)
    else:
        party, enemy = _standing(fight, Side.PARTY), _standing(fight, Side.ENEMY)
        end(fight, None if party == enemy else Side.PARTY if party > enemy else Side.ENEMY)
    return True


def _standing(fight: Fight, side: Side) -> tuple[bool, int]:
    """When both sides go out at once: sinking loses to striking, then more fit crew wins."""
    ships = [each for each in fight.present if each.side is side]
    afloat = [each for each in ships if each.ship.hits]
    return bool(afloat), sum(each.ship.crew.hands for each in afloat or ships)


def end(fight: Fight, holder: Side | None) -> None:
    verdict = f"{holder.label.capitalize()} holds the water." if holder else "It is a draw."
    if fight.roller.recording:
        for out in Out:
            if ships := [each for each in fight.present if each.status.out is out]:
                verdict += f" {out.title()}: {_named(ships)}."
    fight.update_battle(phase=Phase.AFTERMATH, holder=holder, verdict=verdict, terms={}, edges=())
    fight.now = Turn()
    fight.say(verdict, VERDICT, *fight.present)
    if fight.roller.recording:
        fight.roller.retell(_tale(fight, holder))


def _tale(fight: Fight, holder: Side | None) -> str:
    ours, theirs = ([it for it in fight.present if it.side is side] for side in Side)
    if not (ours and theirs):
        return fight.battle.verdict
    foes = _named(theirs) + (f", a {theirs[0].ship.fit.hull.name}," if len(theirs) == 1 else "")
    s, turns = "s" * (len(ours) == 1), count(fight.battle.turn, "turn")
    if not fight.battle.fought:
        how = f"{_named(ours)} meet{s} {foes} and no shot is fired."
    else:
        result = {Side.PARTY: f"win{s}", Side.ENEMY: f"lose{s}", None: "neither side wins"}[holder]
        how = f"{_named(ours)} fight{s} {foes} for {turns}, and {result}."
    for out, (one, many) in _FATES.items():
        if ships := [each for each in fight.present if each.status.out is out]:
            how += f" {_named(ships)} {one if len(ships) == 1 else many}."
    if dead := sum(each.status.dead.heads for each in ours if not each.secret):
        how += (
            f" {count(dead, 'hand')} {'is' if dead == 1 else 'are'} killed aboard {_named(ours)}."
        )
    return how


def _named(ships: list[Vessel]) -> str:
    return listing(v.name for v in ships) if len(ships) <= _MAX_NAMED else f"{len(ships)} ships"
