"""What is made out of a stranger as she nears, and false colours on either side (K1)."""

from battles.rules.battle import Side
from battles.rules.chase.sides import chase_of, company, runner, update_chase, update_runner
from battles.rules.chase.state import Colours, Glimpse
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.news import CHASE, RUSE
from campaigns.rules.characters import CREW, Attribute, Character, Skill
from campaigns.rules.checks import check, target_for
from campaigns.rules.news import DEED
from engine.core.state import Refusal
from engine.core.words import count, some_of

_MASTS = ("", "one", "two", "three", "four")


def called(scene: Scene, side: Side) -> str:
    """At the start of a sentence."""
    lead = company(scene, side)[0]
    return lead.name if side is Side.PARTY or chase_of(scene).within_hail else "The stranger"


def looks(vessel: Vessel, glimpse: Glimpse, many: int = 1) -> str:
    """All that a lookout can say of her, or of so `many` like her."""
    ship, hull = vessel.ship, vessel.ship.fit.hull
    masts = _MASTS[hull.masts] if hull.masts < len(_MASTS) else hull.masts
    kind = f"{'fore-and-aft' if hull.fore_and_aft else 'square-rigged'} {masts}-master"
    kind = hull.name if glimpse >= Glimpse.SIZE or not hull.masts else kind
    guns = f" of {count(ship.fit.rating, 'gun')}" if glimpse >= Glimpse.GUNS else ""
    return (f"a {kind}" if many == 1 else count(many, kind)) + guns


def report(scene: Scene, glimpse: Glimpse) -> str:
    alike: dict[str, list[Vessel]] = {}
    for each in company(scene, Side.ENEMY):
        alike.setdefault(looks(each, glimpse), []).append(each)
    return some_of([looks(ships[0], glimpse, len(ships)) for ships in alike.values()], 3)


def lookout(scene: Scene) -> Character:
    """The party's sharpest eyes."""
    aboard = [pc for each in company(scene, Side.PARTY) for pc in scene.able(each)]
    return max([*aboard, CREW], key=lambda who: target_for(who, Attribute.PERC, Skill.DETECTION))


def make_out(fight: Fight) -> None:
    """Learn whatever the distance now allows."""
    chase, figures = chase_of(fight), fight.figures
    within = (figures.size_miles, figures.colours_miles, figures.guns_miles, 0)
    glimpse = Glimpse(1 + sum(chase.miles <= miles for miles in within))
    if glimpse <= chase.glimpse:
        return
    update_chase(fight, glimpse=glimpse)
    if report(fight, glimpse) != report(fight, chase.glimpse):
        fight.say(f"The masthead makes out {report(fight, glimpse)}.", CHASE)
    if chase.glimpse < Glimpse.COLOURS <= glimpse:
        _study_her_colours(fight)


def _study_her_colours(fight: Fight) -> None:
    """It is rolled whether or not they are false, so that being asked gives nothing away."""
    fight.say(f"She shows {flown(fight)}.", CHASE)
    who, roller = lookout(fight), fight.dice_of(Side.PARTY)
    prompt = f"{who.name}'s Perc (Detection), on her colours"
    if not check(roller, prompt, who, Attribute.PERC, Skill.DETECTION).success:
        fight.say(f"{who.name} can see nothing amiss.")
    elif runner(fight, Side.ENEMY).colours is Colours.FALSE:
        update_runner(fight, Side.ENEMY, colours=Colours.UNMASKED)
        fight.say(f"{who.name} sees through her: those are false colours!", RUSE, who)
        fight.roller.retell(f"{who.name} sees through the stranger's false colours.", DEED)
    else:
        fight.say(f"{who.name} is sure that she is what she seems.")


def flown(scene: Scene) -> str:
    """The stranger's colours, as far as the party can tell."""
    it = runner(scene, Side.ENEMY)
    own, false = (f"the colours of {e.called}" if e else "no colours" for e in (it.own, it.false))
    if it.colours is Colours.FALSE and not chase_of(scene).within_hail:
        return false
    return own if it.colours is Colours.TRUE else f"{own}, after false ones"


def no_change(scene: Scene, side: Side) -> str:
    """Why this side cannot change its colours now, if it cannot."""
    if side is Side.PARTY and runner(scene, side).colours is not Colours.TRUE:
        return "False colours have been tried already."
    if chase_of(scene).glimpse >= Glimpse.COLOURS:
        return "It is too late: the ships are near enough to have seen each other's colours."
    return ""


def change(fight: Fight, side: Side) -> None:
    """The stranger's are secret, so the GM may change them back."""
    if reason := no_change(fight, side):
        raise Refusal(reason)
    false = runner(fight, side).colours is Colours.TRUE
    update_runner(fight, side, colours=Colours.FALSE if false else Colours.TRUE)
    told = f"{called(fight, side)} hoists {'false' if false else 'her true'} colours."
    fight.roller.say(told, RUSE, secret=side is Side.ENEMY)


def try_the_ruse(fight: Fight) -> None:
    """The stranger's lookout has a try at the party's false colours before each round."""
    if runner(fight, Side.PARTY).colours is Colours.FALSE:
        prompt, roller = "The stranger's Perc, on the party's colours", fight.dice_of(Side.ENEMY)
        if check(roller, prompt, CREW, Attribute.PERC, secret=True).success:
            update_runner(fight, Side.PARTY, colours=Colours.UNMASKED)
            fight.say("The stranger is not fooled by the party's colours.", RUSE)
        else:
            fight.say("The stranger takes the party for a friend.", RUSE)
