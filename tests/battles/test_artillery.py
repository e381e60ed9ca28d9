"""Phase 3: attacks, Effects and rerolls, under both gunnery rules (B8-B12, B16, B18)."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from battles.rules import aftermath, artillery, effects, muster, turn
from battles.rules.battle import Duty, Out, Phase, Side
from battles.rules.positioning import stance
from battles.rules.weapons import weapons_of
from engine.core.state import Refusal
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot
from tables.rules.effects import Effect
from tests.battles.support import at_the_guns, foe, friend, hand, laid, post, shoot
from tests.support.dice import seeded_roller
from tests.support.factories import default_catalogue

SHORT_32 = default_catalogue().cannon["short-32"]
SHORT_GUNS = {"long-8.broadside": 4}


def test_a_failed_save_is_a_hit_and_each_gun_uses_a_round():
    fight = at_the_guns(4, 1)
    shoot(fight)
    petrel, vixen = fight.vessels
    assert (vixen.ship.hits, petrel.ship.shot) == (6, 4000 - 2 * 32)


def test_a_save_wears_once_a_turn_at_its_end():
    fight = at_the_guns(3, 3, theirs=[foe(hull="huge-brig")])
    shoot(fight)
    shoot(fight)
    vixen = fight.vessels[1]
    assert vixen.ship.save == 3
    turn.end_turn(fight)
    assert (vixen.ship.save, vixen.ship.hits, fight.vessels[0].ship.save) == (4, 13, 5)


def test_no_gun_fires_without_a_round():
    fight = at_the_guns(6, ours=[friend(shot=35)])
    ready = artillery.weapons(fight, fight.vessels[0])
    assert [w.listed for w in ready] == ["1 × Short 32", "2 × Long 16", "3 × Long 8", "2 × Long 4"]
    shoot(fight)
    assert artillery.firing(fight).vessel.name == "Vixen"


@pytest.mark.parametrize(("gunners", "attacks", "targets"), [(50, 2, 2), (25, 2, 1), (24, 1, 0)])
def test_too_few_gunners_means_one_target_and_then_an_attack_fewer(gunners, attacks, targets):
    fight = at_the_guns(6, ours=[friend(crew=Crew(10, gunners))], theirs=[foe(), foe()])
    assert fight.vessels[0].status.attacks == attacks
    shoot(fight)
    after = artillery.firing(fight)
    assert (len(after.targets) if after.vessel.name == "Petrel" else 0) == targets


def test_superior_range_gives_two_free_attacks_first_with_the_guns_that_outrange():
    fight = at_the_guns(6, 6, first=Side.ENEMY, turn=1, theirs=[foe(guns=SHORT_GUNS)])
    for _ in range(2):
        attack = artillery.firing(fight)
        assert (attack.vessel.name, attack.free) == ("Petrel", True)
        ready = artillery.weapons(fight, attack.vessel, attack.targets[0])
        assert [each.listed for each in ready] == ["2 × Long 16"]
        shoot(fight)
    assert artillery.firing(fight).vessel.name == "Vixen"
    assert fight.vessels[0].status.attacks == 2


@pytest.mark.parametrize(("number", "fitted"), [(2, ()), (1, ("extended-range",))])
def test_no_free_attacks_after_turn_one_or_against_extended_range(number, fitted):
    fight = at_the_guns(turn=number, theirs=[foe(guns=SHORT_GUNS, modifications=fitted)])
    assert not artillery.firing(fight).free


@pytest.mark.parametrize("fate", ["sunk by B", "removed"])
def test_losing_a_ship_does_not_upset_the_order_of_fire(fate):
    a, b = foe(name="A", hits_lost=6, guns={}), friend(name="B", hull="tiny-sloop")
    fight = at_the_guns(ours=[b], theirs=[a, foe(name="C")], first=Side.ENEMY)
    fight.update_turn(order=(a.id, b.id, fight.vessels[2].id))
    if fate == "removed":
        muster.obey(fight, fight.vessels[1], muster.Signal.REMOVE)
    fight.roller.script = [6, 6] if fate == "removed" else [6, 1, 1, 1]
    shoot(fight)
    assert artillery.firing(fight).vessel.name == "B"
    shoot(fight)
    assert artillery.firing(fight).vessel.name == "C"
    turn.end_turn(fight)
    fight.update_turn(victor=Side.ENEMY)
    artillery.open_fire(fight)
    assert artillery.firing(fight).vessel.name == "C"


def figures(vessel):
    ship, status = vessel.ship, vessel.status
    return {
        "hits": ship.hits,
        "dead": status.dead.hands,
        "overboard": ship.overboard.hands,
        "broken": ship.broken.hands,
        "handicap": status.handicap,
        "boats": len(ship.boats),
        "provisions": ship.provisions,
        "cargo": ship.cargo[0].tons,
        "guns": ship.fit.rating,
        "speed": ship.speed_class,
        "masts": ship.masts,
        "rudder": ship.rudder_jammed,
        "fire": status.on_fire,
    }


@pytest.mark.parametrize(
    ("script", "changed"),
    [
        ((1,), {}),
        ((2, 4), {"dead": 4}),
        ((3,), {"handicap": -2}),
        ((4, 2), {"boats": 0, "dead": 2}),
        ((5,), {"provisions": 3240}),
        ((6,), {"cargo": Decimal("22.5")}),
        ((7, 6), {"overboard": 6}),
        ((8, 6), {"dead": 6}),
        ((9, 3, 4, 11, 12), {"broken": 7}),
        ((9, 3, 4, 11, 10), {}),
        ((10, 4), {"dead": 4}),
        ((11, 1), {"guns": 15, "dead": 1}),
        ((12,), {"speed": 3}),
        ((13, 5), {"overboard": 5}),
        ((14, 6, 5), {"dead": 11}),
        ((15,), {"rudder": True}),
        ((16, 1, 2, 3, 20, 20), {"dead": 1, "broken": 6}),
        ((17, 6), {"dead": 6, "fire": True}),
        ((18,), {"hits": 5}),
        ((19, 6, 5), {"masts": 0, "speed": 0, "dead": 6, "overboard": 5}),
        ((20, 6, 6, 6, 1, 1, 20, 20), {"hits": 5, "dead": 18, "broken": 2}),
    ],
)
def test_each_effect_does_what_its_row_says_and_no_more(script, changed):
    boat = default_catalogue().hulls["longboat"]
    fight = at_the_guns(1, *script, theirs=[foe(boats=(boat,), cargo=(Lot("Rum", Decimal(25)),))])
    before = figures(fight.vessels[1])
    shoot(fight)
    assert figures(fight.vessels[1]) == before | {"hits": 6} | changed
    assert fight.roller.script == []


def test_morale_takes_the_ships_modifier_and_the_captains_absence():
    fight = at_the_guns(1, 9, 1, 1, 9, theirs=[foe(modifications=("ill-omened",))])
    fight.vessels[1].update_status(captain_in_sight=False)
    shoot(fight)
    assert fight.vessels[1].ship.broken.hands == 2


@pytest.mark.parametrize(("pcs", "struck"), [((), True), (("Anne",), False)])
def test_pcs_count_towards_the_minimum_crew_but_passengers_do_not(pcs, struck):
    ship = friend(crew=Crew(sailors=6, passengers=30))
    fight = at_the_guns(1, 2, 2, first=Side.ENEMY, ours=[ship], pcs=map(hand, pcs))
    shoot(fight)
    assert fight.vessels[0].ship.crew == Crew(sailors=4, passengers=30)
    assert (fight.vessels[0].status.out is Out.STRUCK) == struck


def test_a_ship_that_starts_short_handed_strikes_only_on_a_loss():
    fight = at_the_guns(1, 1, 1, 8, 6, theirs=[foe(crew=Crew(sailors=2))])
    shoot(fight)
    assert fight.battle.fighting
    shoot(fight)
    assert (fight.vessels[1].status.dead.hands, fight.battle.holder) == (2, Side.PARTY)


def under_fire(*script, **duties):
    fight = at_the_guns(1, *script, first=Side.ENEMY, pcs=[hand(), hand("Bart", dexterity=15)])
    post(fight, **duties)
    if duties.get("Anne") is Duty.LOOKOUT:
        fight.update_turn(warner=fight.pcs[0].id)
    shoot(fight)
    assert fight.roller.script == []
    return fight


def test_a_hazard_names_a_pc_and_reports_the_damage():
    assert "Bart takes 9 damage" in under_fire(10, 1, 2, 13, 4, 5).roller.log
    assert "Bart comes to no harm" in under_fire(10, 1, 2, 12).roller.log
    fight = under_fire(13, 1, 1, 11)
    assert fight.battle.swimming == (fight.pcs[0].id,)


def test_cover_or_a_lookouts_one_warning_gives_advantage():
    assert "no harm" in under_fire(10, 1, 2, 20, 1, Bart=Duty.COVER).roller.log
    assert under_fire(10, 1, 2, "yes", 20, 1, Anne=Duty.LOOKOUT).now.warner is None
    assert under_fire(10, 1, 2, "no", 1, Anne=Duty.LOOKOUT).now.warner
    unseen = under_fire(20, 1, 1, 1, 1, 1, 1, 1, 1, 1, Anne=Duty.LOOKOUT)
    assert unseen.now.warner
    assert unseen.roller.log.count("no harm") == 2


def test_defensive_actions_reroll_once_an_attack():
    fight = under_fire(18, "yes", 15, Anne=Duty.DEFEND, Bart=Duty.DEFEND)
    assert (fight.vessels[0].ship.hits, fight.vessels[0].ship.rudder_jammed) == (6, True)
    assert [fight.latest(pc).rerolls for pc in fight.pcs] == [0, 1]


def test_each_source_of_a_reroll_is_offered_to_its_owner():
    ours = [friend(modifications=("high-power-artillery",))]
    fight = at_the_guns(1, 1, "yes", 3, "yes", 18, "yes", 12, 1, 1, ours=ours, pcs=[hand()])
    post(fight, Anne=Duty.AIM)
    fight.vessels[1].update_status(steady=True)
    shoot(fight)
    shoot(fight)
    offers = [prompt for prompt in fight.roller.prompts if prompt.startswith("The Effect")]
    sources = ["High Power Artillery: Petrel", "Take Aim: Anne", "Steady Now: Vixen"]
    assert all(source in offer for source, offer in zip(sources, offers, strict=True))
    assert (fight.vessels[1].ship.hits, fight.vessels[1].ship.rigging_cut) == (5, True)


def test_a_spell_is_one_more_attack_once_a_turn():
    fight = at_the_guns(1, 1)
    petrel, vixen = fight.vessels
    artillery.cast(fight, petrel, vixen, "Fireball", SHORT_32)
    assert (vixen.ship.hits, petrel.status.attacks, petrel.ship.shot) == (6, 2, 4000)
    with pytest.raises(Refusal, match="one spell"):
        artillery.cast(fight, petrel, vixen, "", SHORT_32)


@pytest.mark.parametrize(("face", "hits", "burning"), [(2, 6, True), (4, 7, True), (5, 7, False)])
def test_a_fire_is_rolled_at_the_end_of_the_turn(face, hits, burning):
    fight = at_the_guns(face)
    fight.vessels[0].update_status(on_fire=True)
    turn.end_turn(fight)
    assert (fight.vessels[0].ship.hits, fight.vessels[0].status.on_fire) == (hits, burning)


def test_a_sinking_ship_is_silent_and_her_pcs_save_as_she_goes_down():
    pcs = [hand(will=17), hand("Bart")]
    fight = at_the_guns(1, 1, 1, 6, first=Side.ENEMY, ours=[friend(hits_lost=6)], pcs=pcs)
    shoot(fight)
    shoot(fight)
    assert artillery.firing(fight) is None
    turn.end_turn(fight)
    assert fight.battle.phase is Phase.ACTIONS
    fight.roller.script = [13, 11]
    turn.end_turn(fight)
    assert "Anne comes up for air" in fight.roller.log
    assert "Bart drowns" in fight.roller.log
    assert fight.battle.holder is Side.ENEMY


def test_the_example_sloops_divisions():
    assert [[gun.name for gun in each.guns] for each in weapons_of(friend().fit, True)] == [
        ["Short 32", "Long 8", "Long 8", "Long 4"],
        ["Short 32", "Long 8", "Long 4"],
        ["Long 16", "Long 16"],
    ]


def test_gun_by_gun_each_gun_in_range_rolls_and_the_attack_has_one_effect():
    short_32, long_8, long_4 = (6, 4, 1, 12, 1, 1), (6, 2, 1, 5, 5), (6, 1, 1)
    fight = at_the_guns(*short_32, *long_8, *long_4, 1, gun_by_gun=True, range=60)
    shoot(fight, weapon=1)
    # 14 against 6 is two Hits; 10 against 6 + (2 - 1) is none; 7 - 2 - 2 misses.
    assert (fight.vessels[1].ship.hits, fight.roller.script) == (5, [])
    assert fight.vessels[0].ship.shot == 4000 - 44
    fight.update_battle(range=161)
    assert [each.key for each in artillery.weapons(fight, fight.vessels[0])] == ["chasers"]


def test_gun_by_gun_drill_adds_to_shooting_and_a_spell_is_a_short_32():
    ship = friend(guns={"long-8.bow": 1}, modifications=("ram",))
    drilled = replace(ship.fit.modifications[0], effects=(Effect("shooting", ("1",)),))
    ship = replace(ship, fit=replace(ship.fit, modifications=(drilled,)))
    fight = at_the_guns(5, 1, 6, 1, 4, 1, 9, 9, 1, ours=[ship], gun_by_gun=True, range=20)
    shoot(fight)
    assert fight.vessels[1].ship.hits == 6
    artillery.cast(fight, *fight.vessels, "", SHORT_32)
    assert fight.vessels[1].ship.hits == 3


def test_untracked_stores_are_neither_fired_nor_spoiled():
    fight = at_the_guns(1, 5)
    fight.track_stores = False
    shoot(fight)
    assert (fight.vessels[0].ship.shot, fight.vessels[1].ship.provisions) == (4000, 3600)


def test_a_dismasted_sloop_has_no_edge_in_speed_over_a_brig():
    fight = laid(ours=[friend(masts_lost=1)], theirs=[foe(hull="small-brig")])
    assert [stance(fight, side).modifiers for side in Side] == [[], [("faster", 2)]]


def test_a_reroll_is_named_for_what_gives_it():
    drill = laid(2)
    ship = aftermath.advance(drill, drill.vessels[0], friend())
    fight = at_the_guns(1, 1, "yes", 3, ours=[ship])
    shoot(fight)
    assert "Petrel has Clean through rolled again, by Gun Drill." in fight.roller.log


def test_a_reroll_is_offered_in_words_and_an_answer_that_the_first_version_saved_stands():
    def offered(*script, saved=()):
        fight = laid(*script, pcs=[hand()])
        fight.roller = seeded_roller(answers=saved) if saved else fight.roller
        post(fight, Anne=Duty.AIM)
        effects.roll_effect(fight, *fight.vessels)
        return fight

    roll, offer = offered(1, "no", 1, 1, 1).roller.answers[:2]
    row = offered(1, "no", 1, 1, 1).tables.effects.at(1)
    codes = "; ".join(map(str, row.effects)) or "nothing more"
    assert "Reroll it?" in offer.prompt
    old = f"The Effect on Vixen is {row.title} ({codes}). Take Aim: Anne has 1 Reroll die."
    again = offered(saved=(roll, replace(offer, prompt=old, pick="yes")))
    assert again.roller.answers[1].prompt == old and again.latest(again.pcs[0]).rerolls == 0
