"""Callings and hit points (B22), and real dice for the PCs only."""

import itertools

import pytest
from msgspec.structs import replace

from battles.forecasts import callings_in_turn, company
from battles.rules import duties, hazards
from battles.rules.battle import Duty, Phase
from campaigns.models import CharacterRow
from campaigns.rules.characters import Rank, Skill
from campaigns.rules.traits import trait_chance, trait_roll
from shipyard.rules.crew import Crew
from tables.rules.effects import Effect
from tests.battles.support import Fray, friend, hand, laid, post
from tests.support.dice import seeded_roller


def test_a_calling_fills_the_sheet_and_typed_figures_win(player):
    form = {"calling": "surgeon", "charisma": 7, "skills": "Sailing", "full_hit_points": 12}
    player.do("campaigns:make_character", name="Anne", **form)
    [anne] = CharacterRow.all(player.campaign)
    assert (anne.intelligence, anne.kit_uses, anne.charisma, anne.hit_points) == (12, 3, 7, 12)
    assert anne.skills == (Skill.APOTHECARY, Skill.SAILING)
    assert "12/12 Hit points" in player.read("campaigns:character", anne.id)


def test_each_calling_turns_to_what_it_is_good_at():
    ship = friend(broken=Crew(2), save_lost=1)
    pcs = [replace(pc, ship=None) for pc in company(callings_in_turn(6))]
    fight = laid(ours=[ship], pcs=pcs, weight_of_metal=True)
    fight.vessels[0].update_status(dead=Crew(1))
    chosen = [duties.fallback(fight, pc, fight.vessels[0]).duty for pc in fight.pcs]
    assert chosen == [Duty.RALLY, Duty.PILOT, Duty.AIM, Duty.HEAL, Duty.REPAIR, Duty.LOOKOUT]


def test_harm_comes_off_hit_points_and_a_shipmate_gets_them_up_again():
    pcs = [hand(hit_points=5, full_hit_points=9), hand("Bart")]
    fight = laid(4, 4, 4, 4, 3, pcs=pcs)
    for pc in fight.pcs:
        hazards.harm(fight, pc, Effect("pc-harm", ("dex", "2d6")))
    anne, bart = map(fight.latest, fight.pcs)
    assert (anne.hit_points, anne.down, bart.down) == (0, True, False)
    assert duties.obstacle(fight, anne, fight.vessels[0], Duty.PILOT) == (
        "Anne is down, with no hit points."
    )
    post(fight, Bart=Duty.PATCH)
    duties.resolve_duties(fight)
    assert fight.latest(anne).hit_points == 3


@pytest.mark.parametrize(("die", "bonus"), list(itertools.product((0, 6, 13), (-4, 0, 3))))
@pytest.mark.parametrize("rank", [Rank.WILD_CARD, Rank.EXTRA])
def test_the_chance_of_a_trait_roll_is_what_the_dice_give(die, bonus, rank):
    who, roller, terms = hand(rank=rank, bennies=0), seeded_roller(recording=False), [("", bonus)]
    rolled = sum(trait_roll(roller, "", who, die, terms).success for _ in range(4000)) / 4000
    assert trait_chance(who, die, terms) == pytest.approx(rolled, abs=0.025)


def test_with_real_dice_for_the_pcs_only_the_app_rolls_the_rest(gm):
    form = {
        "name": "X",
        "ask_dice": 2,
        "gunnery": "by weight of metal",
        "berths_round_up": 0,
        "currency": "$",
    }
    gm.do("campaigns:set_options", **form)
    page = gm.get("campaigns:options").text
    assert "selected>Real dice for the PCs only<" in page and "selected>Weight of metal<" in page
    fray = Fray(gm, pcs=[hand(rerolls=0)])
    gm.do("battles:next_phase", fray.id)
    assert gm.pending_action.question.prompt == "Anne's Perc (Detection)"
    gm.answer(20)
    fray.do("position")
    assert fray.battle.phase >= Phase.POSITIONING and "Vixen's Positioning" in fray.read()
