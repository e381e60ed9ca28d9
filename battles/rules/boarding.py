"""Ramming, boarding, the Skirmish and crew against crew (B13-B15)."""

from collections.abc import Mapping

from msgspec.structs import replace

from battles.rules import ending, hazards, losses, nerve
from battles.rules.battle import Duty, Melee, Move, Out, Phase, Side
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.news import GRAPPLE, MAN_OVERBOARD, OUT_OF_ACTION, RAM
from campaigns.rules.characters import Attribute, Character
from campaigns.rules.checks import check
from campaigns.rules.news import DEED
from engine.core.dice import Dice
from engine.core.state import Refusal
from engine.core.words import count
from tables.rules.effects import Effect, Takes, Vocabulary, Word

VOLLEY_DICE = 3
MAX_SWAY = 2
# A side's losses are a share of no more of its hands than its opponents can face (B15).
MAX_EACH_FACES = 2
BELOW_DECK = "1d10"

SKIRMISH_EFFECTS: Vocabulary = {
    "friends": Word("so many of the party's crew are killed", (Takes.DICE,)),
    "foes": Word("so many of the enemy's crew are killed", (Takes.DICE,)),
    "sway": Word("added to crew against crew, 2 at most either way in all", (Takes.NUMBER,)),
    "pc-harm": hazards.HARM,
    "pc-overboard": Word(
        "the PC makes a Luck save with that attribute or is in the water for 1d3 rounds",
        hazards.HAZARDS["pc-overboard"].takes,
    ),
}
CREW_EFFECTS: Vocabulary = {
    "own": Word("this percentage of the party's fit crew is lost", (Takes.NUMBER,), least=0),
    "enemy": Word("this percentage of the enemy's fit crew is lost", (Takes.NUMBER,), least=0),
    "win": Word("the party wins the melee"),
    "lose": Word("the enemy wins the melee"),
}

Pair = tuple[Vessel, Vessel]


def approaching(scene: Scene, move: Move) -> Pair | None:
    """The ship that is about to ram or board, and her target, if both are still in."""
    closing = scene.now.closing
    if closing and closing.move is move:
        ship, target = scene.still_in(closing.ship), scene.still_in(closing.target)
        if ship and target and not ship.ship.stranded:
            return ship, target
    return None


def alongside(scene: Scene) -> Pair | None:
    """A rammer and her target, either of whose crews may board."""
    pair = scene.now.alongside
    ship, target = (
        (scene.still_in(pair.ship), scene.still_in(pair.target)) if pair else (None, None)
    )
    return (ship, target) if ship and target else None


def grappled(scene: Scene) -> Pair | None:
    """The party's ship and the enemy's, while their crews fight."""
    melee = scene.now.melee
    ours = scene.still_in(melee.ours) if melee else None
    theirs = scene.still_in(melee.theirs) if melee else None
    return (ours, theirs) if ours and theirs else None


def ram(fight: Fight) -> None:
    """Both ships take Hits, with no save."""
    fight.expect(Phase.BOARDING)
    pair = approaching(fight, Move.RAM)
    if not pair:
        raise Refusal("No ship is placed to ram.")
    rammer, target = pair
    beak = rammer.ship.fit.bonus["ram"] > 0
    fight.say(f"{rammer.name} rams {target.name}.", RAM, rammer, target)
    hits = fight.roll(rammer, "ramming", "1d6+1" if beak else "1d4")
    losses.hole(fight, target, hits)
    losses.hole(fight, rammer, hits // 2 if beak else hits - 1)
    fight.update_turn(closing=None, alongside=fight.now.closing)


def board(fight: Fight, more_dice: Mapping[Side, int] | None = None) -> None:
    """The volley, then the boarders. `more_dice` are the GM's additions to each side's losses."""
    fight.expect(Phase.BOARDING)
    pair = approaching(fight, Move.BOARD) or alongside(fight)
    if not pair:
        raise Refusal("No ship is placed to board.")
    ours, theirs = pair if pair[0].side is Side.PARTY else pair[::-1]
    fight.say(
        f"{pair[0].name} and {pair[1].name} grapple under a volley of small arms.", GRAPPLE, *pair
    )
    melee = Melee(ours.id, theirs.id, defending=pair[0] is theirs)
    fight.update_turn(closing=None, alongside=None, melee=melee)
    for vessel in (ours, theirs):
        volley = Dice(VOLLEY_DICE + (more_dice or {}).get(vessel.side, 0), 6)
        losses.lose(fight, vessel, fight.roll(vessel, "lost to the volley", volley), losses.DEAD)
    if _goes_on(fight):
        for pc in fight.doing(ours, Duty.BOARD):
            join(fight, pc)


def bystanders(scene: Scene) -> list[Character]:
    """The PCs who are aboard the grappled ship and have not joined the fight."""
    pair, melee = grappled(scene), scene.now.melee
    return [p for p in scene.able(pair[0]) if p.id not in melee.boarders] if pair and melee else []


def join(fight: Fight, pc: Character) -> None:
    """A PC crosses to the enemy's deck, unless the enemy came to theirs and they wait there."""
    melee, _, foe = _melee(fight)
    if all(each.id != pc.id for each in bystanders(fight)):
        raise Refusal(f"{pc.name} is in the fight already, or is not aboard the grappled ship.")
    prompt = f"{pc.name}'s Dex, to board"
    stays = melee.defending and fight.duty(pc) is not Duty.BOARD
    if stays or check(fight.dice_of(Side.PARTY), prompt, pc, Attribute.DEX).success:
        fight.say(f"{pc.name} {'stands to repel boarders' if stays else 'is across'}.", None, pc)
        deed = "stands to repel boarders" if stays else f"boards {foe.name}"
        fight.roller.retell(f"{pc.name} {deed}.", DEED)
        _in_melee(fight, boarders=melee.boarders | {pc.id: melee.round})
    else:
        _duck(fight, pc, melee.round)


def _duck(fight: Fight, pc: Character, from_round: int) -> None:
    rounds = max(fight.dice_of(Side.PARTY).roll("Rounds in the water", "1d3", by=pc), 0)
    fight.say(f"{pc.name} is in the water for {count(rounds, 'round')}.", MAN_OVERBOARD, pc)
    _in_melee(fight, boarders=_melee(fight)[0].boarders | {pc.id: from_round + rounds})


def skirmisher(scene: Scene) -> Character | None:
    """The next PC in rotation who is not in the water."""
    pair, melee = grappled(scene), scene.now.melee
    if not (pair and melee):
        return None
    rota, aboard = list(melee.boarders), {pc.id: pc for pc in scene.able(pair[0])}
    start = rota.index(melee.last) + 1 if melee.last in rota else 0
    ready = [pk for pk in rota[start:] + rota[:start] if melee.boarders[pk] <= melee.round]
    return next((aboard[pk] for pk in ready if pk in aboard), None)


def skirmish(fight: Fight, below: bool) -> None:
    """One round of the PCs' fight."""
    melee, ours, theirs = _melee(fight)
    pc, results = skirmisher(fight), fight.tables.skirmish
    if pc is None:
        fight.say(f"Round {melee.round} passes with no PC in the fight.")
        _in_melee(fight, round=melee.round + 1)
        return
    prompt = f"Round {melee.round}: {pc.name}'s Skirmish, {'below' if below else 'above'} deck"
    dice = BELOW_DECK if below else results.dice
    row = results.at(fight.dice_of(Side.PARTY).roll(prompt, dice, by=pc))
    fight.say(f"{row.title}. {row.text}".strip())
    _in_melee(fight, round=melee.round + 1, last=pc.id)
    sway = melee.sway + sum(each.number for each in row.effects if each.word == "sway")
    _in_melee(fight, sway=_capped(sway))
    for effect in row.effects:
        if effect.word.startswith("pc-") and not hazards.saves(fight, pc, effect):
            if effect.word == "pc-harm":
                hazards.harm(fight, pc, effect)
            else:
                _duck(fight, pc, melee.round + 1)
    for effect in row.effects:
        if effect.word in ("friends", "foes"):
            vessel = ours if effect.word == "friends" else theirs
            losses.lose(fight, vessel, fight.roll(vessel, "dead", effect.dice), losses.DEAD)
    _goes_on(fight)


def _capped(sway: int) -> int:
    return min(max(sway, -MAX_SWAY), MAX_SWAY)


def odds_modifier(ours: Vessel, theirs: Vessel) -> int:
    """For crew against crew: 1 for half as many again, and 2 for double."""
    return _capped(nerve.steps(ours.ship.crew.hands, theirs.ship.crew.hands))


def crew_against_crew(fight: Fight, modifier: int) -> None:
    """One roll, from the party's side. Short of a deadlock it names a victor, for the GM's word."""
    melee, ours, theirs = _melee(fight)
    if melee.upper_hand:
        raise Refusal("The crews have fought it out. Name the victor.")
    drill = ours.ship.fit.bonus["melee"] - theirs.ship.fit.bonus["melee"]
    modifiers = [("odds", modifier), ("Skirmish", melee.sway), ("drill", drill), fight.spirit(ours)]
    if fight.by_weight:
        # The GM's modifier covers the first two steps of the odds.
        steps = nerve.steps(ours.ship.crew.hands, theirs.ship.crew.hands)
        modifiers.append(("sheer numbers", steps - _capped(steps)))
    results, roller = fight.tables.crews, fight.dice_of(Side.PARTY)
    secret = ours.secret or theirs.secret
    row = results.at(roller.roll("Crew against crew", results.dice, modifiers, secret=secret))
    fight.say(f"{row.title}. {row.text}".strip())
    won, lost = Effect("win") in row.effects, Effect("lose") in row.effects
    victor = None if won == lost else Side.PARTY if won else Side.ENEMY
    hands = ours.ship.crew.hands, theirs.ship.crew.hands
    for effect in row.effects:
        if effect.word in ("own", "enemy"):
            vessel = ours if effect.word == "own" else theirs
            own, opposed = hands if vessel is ours else hands[::-1]
            fallen = -(-min(own, MAX_EACH_FACES * opposed) * effect.number // 100)
            losses.lose(fight, vessel, fallen, losses.DEAD, may_strike=victor is None)
    _in_melee(fight, upper_hand=victor)
    _goes_on(fight)


def carry(fight: Fight, victor: Side) -> None:
    """The melee is decided, and the loser's ship is taken."""
    _, ours, theirs = _melee(fight)
    winner, loser = (ours, theirs) if victor is Side.PARTY else (theirs, ours)
    loser.update_status(out=Out.TAKEN)
    fight.say(
        f"{winner.name}'s people carry the deck. {loser.name} is taken.",
        OUT_OF_ACTION,
        winner,
        loser,
    )
    _goes_on(fight)


def _melee(fight: Fight) -> tuple[Melee, Vessel, Vessel]:
    fight.expect(Phase.BOARDING)
    pair = grappled(fight)
    if not (pair and fight.now.melee):
        raise Refusal("No ships are grappled.")
    return fight.now.melee, *pair


def _in_melee(fight: Fight, **figures: object) -> None:
    assert fight.now.melee is not None
    fight.update_turn(melee=replace(fight.now.melee, **figures))


def _goes_on(fight: Fight) -> bool:
    if grappled(fight):
        return True
    fight.update_turn(melee=None)
    ending.decide(fight)
    return False
