"""The summons (K4), and forts (B21)."""

import pytest

from battles.rules import aftermath, artillery, manoeuvres, nerve
from battles.rules.battle import Move, Out, Phase, Side
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from tests.battles.support import Fray, at_the_guns, foe, friend, hand, laid, shoot
from world.models import NationRow, PortRow
from world.rules.factions import Npc


def trader(**figures):
    return foe(hull="small-brig", guns={"long-8.broadside": 8}, crew=Crew(14, 10), **figures)


def fort(**figures):
    return foe(name="The Mole", hull="battery", guns={"long-8.broadside": 8}, **figures)


def terms(fight):
    return {why: value for why, value in nerve.morale(fight, fight.vessels[1]) if value}


def test_a_summons_weighs_guns_men_hurt_and_what_she_is():
    fight = laid(theirs=[trader(hits_lost=3)], weight_of_metal=True)
    assert terms(fight) == {
        "discipline": 8,
        "a trader": -1,
        "outgunned": -3,
        "outmanned": -2,
        "hurt": -3,
    }
    # Summoned, a trader counts the odds in men again: 10 + 8 - 9 - 2.
    assert nerve.chance_to_strike(fight, *fight.vessels) == pytest.approx(0.65**2)
    named = foe(captain=Npc(hand().id, "Teach"))
    fight = laid(theirs=[named], weight_of_metal=True, turn=5)
    assert terms(fight) == {"discipline": 8, "a warship": 2, "her captain": 2, "a long fight": -4}


def at_her_attack(gm, **setup):
    gm.set_options(weight_of_metal=True, ask_dice=True)
    fray = Fray(gm, **setup)
    fray.skip_to(Phase.POSITIONING)
    return fray


def test_a_player_summons_her_and_the_gm_has_the_last_word(gm, player):
    pcs = [hand(player=player.member.uid, charisma=16)]
    fray = at_her_attack(gm, theirs=[trader(modifications=("extended-range",))], pcs=pcs)
    fray.do("position", typed=(12, 20))
    fray.do("manoeuvre", move="third-attack")
    assert "36% that she strikes" in fray.read()
    player.do("battles:fire", fray.id, fray.petrel.id, summons="on", target=fray.vixen.id)
    gm.answer("11 20")
    assert "would strike" not in fray.read(player)
    gm.answer("strike")
    assert (fray.battle.ships[1].out, fray.battle.holder) == (Out.STRUCK, Side.PARTY)


def test_one_who_refuses_will_not_listen_again_until_she_is_hurt():
    fight = at_the_guns(1, 1, 1, 1, ours=[friend(), friend(name="Tern")], weight_of_metal=True)
    vixen = fight.vessels[2]
    artillery.summon(fight, artillery.firing(fight), vixen)
    assert artillery.firing(fight).vessel.name == "Tern"
    assert nerve.unheeded(vixen) == "Vixen has refused, and is no worse hurt since."
    shoot(fight)
    assert nerve.unheeded(vixen) == ""


def test_pcs_may_fight_on_and_a_quarter_of_the_hands_break():
    fight = at_the_guns(20, 20, "fight", first=Side.ENEMY, pcs=[hand()], weight_of_metal=True)
    artillery.summon(fight, artillery.firing(fight), fight.vessels[0])
    assert (fight.vessels[0].ship.broken.hands, fight.battle.fighting) == (15, True)


def test_a_summons_out_of_turn_is_refused(gm):
    fray = at_her_attack(gm)

    def call(ship, target):
        return fray.refused("fire", ship.id, summons="on", target=target.id)

    assert call(fray.petrel, fray.vixen) == "That belongs to Artillery. This is Positioning."
    fray.do("position", typed=(12, 20))
    assert call(fray.vixen, fray.petrel) == "It is not Vixen's attack."
    assert call(fray.petrel, fray.petrel) == "Petrel is on Petrel's own side."
    fray.do("fire", fray.petrel.id, weapon="broadside", target=fray.vixen.id, typed=(6,))
    assert "in place of all her others" in call(fray.petrel, fray.vixen)
    assert "that belongs to the chase" in fray.refused("hail", side="party")


def test_by_the_book_a_summons_is_the_gms_alone(gm, player):
    gm.set_options(ask_dice=True)
    fray = Fray(gm, pcs=[hand(player=player.member.uid)])
    fray.skip_to(Phase.POSITIONING)
    fray.do("position", typed=(12, 20))
    assert "to strike" in fray.read() and "to strike" not in fray.read(player)
    call = {"summons": "on", "target": fray.vixen.id}
    assert "the GM's to make" in fray.refused("fire", fray.petrel.id, by=player, **call)
    fray.do("fire", fray.petrel.id, **call, typed=("20 20", "strike"))
    assert fray.battle.holder is Side.PARTY


@pytest.mark.parametrize("weighed", [False, True])
def test_a_fort_is_silenced_and_taken_where_it_stands(weighed):
    mole = fort(hits_lost=5, place="Havana")
    fight = at_the_guns(1, 1, ours=[friend(place="Nassau")], theirs=[mole], weight_of_metal=weighed)
    shoot(fight)
    assert (fight.vessels[1].status.out, fight.battle.holder) == (Out.SILENCED, Side.PARTY)
    taken = aftermath.settlement(fight, aftermath.terms_for(fight)).ships[mole.id]
    assert (taken.fate, bool(taken.party), taken.location.place) == ("", True, "Havana")


def test_a_fort_can_be_stormed_and_can_do_nothing_but_fire():
    def moves(*faces):
        fight = laid(*faces, theirs=[fort()], phase=Phase.POSITIONING)
        manoeuvres.roll_positioning(fight)
        return {each.move for each in manoeuvres.choices(fight)}

    assert moves(1, 20) == {Move.THIRD_ATTACK, Move.PREPARE_BOARD, Move.PREPARE_WITHDRAW}
    assert moves(20, 1) == set()


def test_a_fort_told_to_ram_to_flee_or_to_run_is_refused(gm):
    fray = Fray(gm, theirs=[fort()])
    fray.skip_to(Phase.BOARDING)
    ours, mole = fray.petrel.id, fray.vixen.id
    why = fray.refused("lay_alongside", move="ram", ship=mole, target=ours)
    assert why == "The Mole is a fort, and cannot move to ram."
    assert "not rammed" in fray.refused("lay_alongside", move="ram", ship=ours, target=mole)
    assert "cannot be given that order" in fray.refused("signal", mole, signal="flees")
    why = gm.refused("battles:start", own_hull="cog", hull="fort", chase="on")[""]
    assert "is a fort, and can neither run nor give chase" in why


def test_a_port_is_given_a_fort_under_its_own_flag(gm, player):
    havana = PortRow.id_for("havana")
    assert "is not a fort" in gm.refused("voyages:fortify", havana, hull="cog")["hull"]
    gm.do("voyages:fortify", havana, hull="castle")
    [castle] = ShipRow.all(gm.campaign)
    assert (castle.faction, castle.location.place) == (NationRow.id_for("spain"), "Havana")
    assert "Guarded by Havana Castle" in player.read("voyages:card", havana)
    gm.undo()
    assert ShipRow.all(gm.campaign) == []
