"""Weight of metal, aim, and what comes with them (B19, B20)."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from msgspec.structs import replace

from battles.models import FigureRow
from battles.rules import (
    artillery,
    boarding,
    duties,
    enemy,
    manoeuvres,
    metal,
    nerve,
    positioning,
    tactics,
    turn,
)
from battles.rules.aftermath import lost_characters
from battles.rules.battle import Aim, Approach, Duty, Melee, Move, Out, Phase, Side
from campaigns.rules.characters import Skill
from shipyard.rules.crew import Crew
from tests.battles.support import Fray, at_the_guns, foe, friend, hand, laid, post, shoot
from tests.support.dice import seeded_roller
from world.rules.factions import Npc


def guns(*script, **setup):
    return at_the_guns(*script, weight_of_metal=True, **setup)


def vixen(fight):
    return fight.vessels[1].ship


def test_an_attack_fires_the_whole_broadside_or_the_chasers():
    fight = guns()
    ready = artillery.weapons(fight, fight.vessels[0])
    assert [(each.name, each.pounds) for each in ready] == [("broadside", 96), ("chasers", 32)]


@pytest.mark.parametrize(
    ("pounds", "bonus", "hits"),
    [
        *((9, 4, 1), (10, 3, 1), (19, 3, 1), (20, 2, 1), (39, 2, 1), (40, 1, 1), (59, 1, 1)),
        *((60, 0, 1), (119, 0, 1), (120, -1, 1), (239, -1, 1), (240, -2, 2)),
    ],
)
def test_the_bands_against_a_hull_of_twenty_guns(pounds, bonus, hits):
    fight = guns()
    weapon = replace(artillery.weapons(fight, fight.vessels[0])[0], pounds=pounds)
    assert metal.blow(fight.figures, friend(), weapon, foe().fit.hull)[1:] == (bonus, hits)


@pytest.mark.parametrize("edge", [-1, 0, 1])
@pytest.mark.parametrize(
    "armed", [{"long-4.bow": 1}, {"long-8.broadside": 10}, {"short-32.broadside": 10}]
)
def test_the_chance_that_is_shown_is_the_chance_of_the_die(armed, edge):
    told = 0
    for face in range(1, 7):
        fight = guns(face, 1, ours=[friend(guns=armed)])
        attack = artillery.firing(fight)
        weapon = artillery.weapons(fight, attack.vessel)[0]
        artillery.attack(fight, attack, weapon, attack.targets[0], edge)
        told += vixen(fight).hits_lost > 0
    bonus = metal.blow(fight.figures, fight.vessels[0].ship, weapon, foe().fit.hull).bonus
    assert told / 6 == metal.chance_to_tell(5, bonus, edge) > 0


def test_a_crushing_broadside_costs_two_hits_and_all_its_shot():
    fight = guns(6, 1, ours=[friend(hull="huge-brig", guns={"long-32.broadside": 16})])
    shoot(fight)
    assert (vixen(fight).hits_lost, fight.vessels[0].ship.shot) == (2, 4000 - 256)


def test_short_guns_are_idle_while_their_side_is_losing_positioning():
    fight = guns(first=Side.ENEMY)
    assert artillery.weapons(fight, fight.vessels[0])[0].listed == "3 × Long 8, 2 × Long 4"
    fight.update_turn(victor=None)
    assert artillery.weapons(fight, fight.vessels[0])[0].pounds == 96


def test_too_few_gunners_lighten_a_broadside_and_cost_no_attack():
    fight = guns(ours=[friend(crew=Crew(10, 10))])
    petrel = fight.vessels[0]
    assert (petrel.status.attacks, metal.weight(fight, petrel)) == (2, pytest.approx(96 * 0.4))


def test_fire_at_the_rigging_slows_her_and_then_dismasts_her():
    fight = guns(1, 2, 1, 2)
    shoot(fight, aim=Aim.RIGGING)
    assert (vixen(fight).rigging_cut, vixen(fight).masts) == (True, 1)
    shoot(fight, aim=Aim.RIGGING)
    assert (vixen(fight).masts, vixen(fight).hits_lost) == (0, 0)
    assert artillery.aims(fight, fight.vessels[1]) == [Aim.HULL, Aim.DECK]


def test_fire_at_the_deck_kills_a_share_of_her_hands():
    fight = guns(1, 2)
    shoot(fight, aim=Aim.DECK)
    assert (vixen(fight).crew.hands, vixen(fight).hits_lost) == (55, 0)


def test_by_the_book_there_is_no_aim(gm):
    fray = Fray(gm)
    fray.skip_to(Phase.ARTILLERY)
    ship = fray.battle.now.order[0]
    mark = ({fray.petrel.id, fray.vixen.id} - {ship}).pop()
    why = fray.refused("fire", ship, weapon="long-8.broadside", target=mark, aim="deck")
    assert "cannot aim at" in why


def test_no_one_roll_wipes_out_a_small_crew():
    fight = guns(1, 8, 6, theirs=[foe(crew=Crew(12))])
    shoot(fight)
    assert vixen(fight).crew.hands == 10


def test_only_a_named_captain_rolls_for_an_action():
    named = foe(name="Adder", captain=Npc(hand().id, "Teach"))
    fight = laid(theirs=[foe(), named], weight_of_metal=True)
    assert [each.name for each in enemy.rolling(fight)] == ["Adder"]
    assert len(enemy.rolling(laid(theirs=[foe(), named]))) == 2


@pytest.mark.parametrize(("weighed", "target"), [(True, 14), (False, 8)])
def test_no_pc_is_worse_at_the_helm_than_nobody(weighed, target):
    fight = laid(pcs=[hand(intelligence=8)], weight_of_metal=weighed)
    post(fight, Anne=Duty.PILOT)
    assert positioning.stance(fight, Side.PARTY).target == target


def test_each_action_shows_its_chance_and_the_helm_says_who_would_do_better(gm, player):
    pcs = [hand(player=player.member.uid, perception=13), hand("Bart", intelligence=16)]
    page = Fray(gm, pcs=pcs).read(player)
    assert "Int (Sailing) 10: 50%. Bart would do better: 80%" in page
    assert "Perc (Detection) 13: 65%" in page


def test_a_gunner_lays_the_guns_for_one_attack():
    fight = guns(10, 5, 1, 5, pcs=[hand()])
    post(fight, Anne=Duty.AIM)
    duties.resolve_duties(fight)
    fight.roller.update(replace(fight.pcs[0], rerolls=0))
    shoot(fight)
    shoot(fight)
    assert (vixen(fight).hits_lost, fight.roller.script) == (1, [])


def test_the_last_hit_ends_the_fight_and_no_roll_kills_a_pc():
    anne = hand(hit_points=9, full_hit_points=9, rerolls=0)
    fight = guns(1, 1, 20, 6, 6, first=Side.ENEMY, ours=[friend(hits_lost=6)], pcs=[anne])
    shoot(fight)
    assert (fight.battle.phase, fight.vessels[0].status.out) == (Phase.AFTERMATH, Out.SUNK)
    assert fight.latest(fight.pcs[0]).down
    assert lost_characters(fight, fight.vessels[0]) == []


def test_the_faster_ship_can_prepare_from_any_favourable_position():
    def moves(**enemy):
        fight = laid(12, 20, theirs=[foe(**enemy)], weight_of_metal=True, phase=Phase.POSITIONING)
        manoeuvres.roll_positioning(fight)
        return {each.move for each in manoeuvres.choices(fight)}

    assert {Move.PREPARE_BOARD, Move.PREPARE_WITHDRAW} <= moves(rigging_cut=True)
    assert moves() == set()


@pytest.mark.parametrize(
    ("ours", "theirs", "aim"),
    [
        ({}, {}, Aim.HULL),
        ({}, {"hits_lost": 5}, Aim.DECK),
        ({}, {"guns": {"long-4.bow": 2}}, Aim.RIGGING),
        ({"hull": "small-brig", "guns": {"long-4.bow": 2}}, {}, Aim.RIGGING),
    ],
)
def test_the_apps_captain_spares_a_prize_and_slows_whoever_must_be_slowed(ours, theirs, aim):
    fight = guns(ours=[friend(**ours)], theirs=[foe(**theirs)])
    assert tactics.best_aim(fight, *fight.vessels) is aim


def test_a_shaken_crew_turns_to_run_and_then_strikes():
    fight = guns(20, 20, 20, 20, theirs=[foe(hits_lost=0)])
    fight.hurried = True
    fight.vessels[1].update_ship(hits_lost=6)
    turn.end_turn(fight)
    assert (fight.vessels[1].status.running, fight.battle.fighting) == (True, True)
    fight.update_turn(order=tuple(fight.by_id))
    turn.end_turn(fight)
    assert (fight.vessels[1].status.out, fight.battle.holder) == (Out.STRUCK, Side.PARTY)


def test_the_masters_int_is_never_written_on_a_pcs_sheet():
    anne = hand(intelligence=7, skills=(Skill.SAILING,))
    fight = laid(20, "yes", 14, 20, pcs=[anne], weight_of_metal=True)
    post(fight, Anne=Duty.PILOT)
    positioning.contest(fight)
    after = fight.latest(fight.pcs[0])
    assert (fight.now.victor, after.intelligence, after.rerolls) == (Side.PARTY, 7, 0)


def test_playing_out_a_turn_never_strikes_for_pcs():
    for seed in range(40):
        fight = laid(pcs=[hand()], roller=seeded_roller(seed), weight_of_metal=True)
        fight.hand_over()
        while fight.battle.fighting:
            turn.finish_phase(fight)
        assert not any(line.text == "Petrel strikes her colours." for line in fight.roller.lines)


def test_a_pc_who_is_down_neither_boards_nor_speaks_for_the_ship():
    fight = laid(1, 1, 1, 1, 1, 1, pcs=[hand(full_hit_points=8)], phase=Phase.BOARDING)
    post(fight, Anne=Duty.BOARD)
    fight.update_turn(closing=Approach(Move.BOARD, *fight.by_id))
    boarding.board(fight)
    assert (fight.now.melee.boarders, boarding.bystanders(fight)) == ({}, [])
    assert nerve.spokesman(fight, fight.vessels[0]) is None


def test_a_turn_takes_the_gm_four_clicks_whatever_befalls(gm):
    gm.set_options(weight_of_metal=True)
    for _ in range(3):
        fray, clicks = Fray(gm), 0
        while fray.battle.fighting:
            fray.next()
            clicks += 1
        assert clicks <= 4 * fray.battle.turn


@pytest.mark.parametrize(
    ("key", "amount", "message"),
    [
        ("hurt-percent", "0", "from 1 to 1,000, not 0"),
        ("turn-nerve", "0", "from 1 to 20"),
        ("round-hours", "7", "from 1 to 6"),
        ("gage", "1.5", "a whole number"),
    ],
)
def test_a_figure_that_would_break_play_is_refused(db, key, amount, message):
    row = FigureRow.objects.get(key=key)
    row.amount = Decimal(amount)
    with pytest.raises(ValidationError, match=message):
        row.full_clean()


def test_an_edit_to_the_figures_changes_new_battles_only(gm):
    before = Fray(gm)
    FigureRow.objects.filter(key="gage").update(amount=5)
    assert (before.battle.figures.gage, Fray(gm).battle.figures.gage) == (2, 5)


@pytest.mark.parametrize(("marines", "victor"), [(119, None), (120, Side.PARTY)])
def test_three_to_one_counts_for_more_in_a_melee(marines, victor):
    ours = [friend(crew=Crew(10, 50, marines))]
    fight = laid(3, 3, ours=ours, weight_of_metal=True, phase=Phase.BOARDING)
    fight.update_turn(melee=Melee(*fight.by_id))
    boarding.crew_against_crew(fight, boarding.odds_modifier(*fight.vessels))
    assert fight.now.melee.upper_hand is victor
