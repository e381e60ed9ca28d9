"""Setting up, the GM's rulings, bad input and the cost of a page."""

import re

import pytest
from django.test import RequestFactory
from msgspec.structs import replace

from battles import demo
from battles.display.summaries import in_progress
from battles.models import BattleRow
from battles.rules.battle import Out, Phase, Side
from battles.views.shared_screen import shared_screen
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY
from engine.frame import frame as frame_of
from engine.http import render
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from tests.battles.support import Fray, foe, friend, hand
from tests.support.factories import place
from tests.support.routes import forms_in


def test_a_new_gm_gets_from_nothing_to_a_broadside(gm):
    gm.do("campaigns:make_character", name="Anne")
    [setup] = [f for f in forms_in(gm.get("battles:list").text) if f.action.endswith("/start/")]
    gm.do("battles:start", **setup.values | {"hull": "small-brig", "many": 2})
    [battle], (ours, *theirs) = BattleRow.all(gm.campaign), ShipRow.all(gm.campaign)
    assert [(ship.party, ship.seen, ship.known) for ship in theirs] == [(None, True, False)] * 2
    assert PartyRow.find(gm.campaign, FIRST_PARTY).flagship == ours.id
    assert CharacterRow.all(gm.campaign)[0].ship == ours.id
    gm.do("battles:play_out", battle.id)
    assert f"{ours.name} fires her" in gm.read("battles:report", battle.id)


def test_a_battle_that_cannot_be_is_refused(gm):
    fray, spare = Fray(gm), place(gm.campaign, friend(name="Tern"))

    def refusal(**form):
        return " ".join(gm.refused("battles:start", **form).values())

    assert "Petrel is in a battle" in refusal(ours=fray.petrel.id, hull="sloop")
    assert "for the enemy" in refusal(ours=spare.id)
    assert "twice" in refusal(ours=spare.id, ships=spare.id)
    assert "cannot fight for the enemy" in refusal(own_hull="sloop", ships=spare.id)
    assert "not 51" in refusal(ours=spare.id, own_hull="sloop", hull="sloop", many=49)
    assert "not offered" in refusal(ours=spare.id, hull="ironclad")


def test_fifty_ships_fight_and_no_more(gm):
    gm.do("battles:start", own_hull="sloop", hull="sloop", many=49)
    [battle] = BattleRow.all(gm.campaign)
    assert len({ship.name for ship in ShipRow.all(gm.campaign)}) == 50
    assert "50 ships at most" in str(
        gm.refused("battles:reinforce", battle.id, side="party", hull="sloop")
    )


def test_players_declare_at_once_but_only_for_their_own_and_in_time(gm, player):
    fray = Fray(gm, pcs=[hand(player=player.member.uid, rerolls=0), hand("Bart")])
    (anne, bart), seen = fray.pcs, gm.campaign.revision
    fray.do("declare", bart.id, on_turn=1, duty="lookout")
    assert "Still to choose: Anne" in fray.read()

    def refusal(pc, duty):
        return fray.refused("declare", pc.id, by=player, on_turn=1, duty=duty)

    assert refusal(anne, "lookout") == "Bart is already the lookout."
    assert refusal(anne, "aim") == "Anne has no Reroll die left."
    assert refusal(bart, "cover") == "Bart is not your character."
    assert refusal(anne, "mutiny") == "Choose one of those shown."
    player.do(
        "battles:declare",
        fray.id,
        anne.id,
        on_turn=1,
        duty="cover",
        place="aft",
        base_revision=seen,
    )
    assert "Anne: ✓ Take Cover · aft" in fray.read()
    fray.next()
    assert "too late" in refusal(anne, "board")


def test_a_step_out_of_its_phase_or_turn_is_refused(gm, player):
    fray = Fray(gm, pcs=[hand(player=player.member.uid)])
    shot = {"weapon": "long-8.broadside", "target": fray.vixen.id}
    assert "belongs to Artillery" in fray.refused("fire", fray.petrel.id, **shot)
    for step in ("ram", "board", "skirmish", "crews"):
        assert "belongs to Boarding" in fray.refused(step)
    fray.skip_to(Phase.POSITIONING)
    assert "not open" in fray.refused("manoeuvre", move="withdraw")
    place(gm.campaign, replace(fray.vixen, rigging_cut=True))
    fray.skip_to(Phase.ARTILLERY)
    assert "not Vixen's attack" in fray.refused("fire", fray.vixen.id, **shot)
    assert "No character of yours" in fray.refused("fire", fray.vixen.id, by=player, **shot)
    assert "not aboard" in fray.refused("fire", fray.petrel.id, **shot | {"weapon": "long-32.bow"})
    assert "Only the GM" in fray.refused("fire", fray.petrel.id, by=player, modifier=3, **shot)
    assert "own side" in fray.refused("cast", ship=fray.petrel.id, target=fray.petrel.id)
    player.do("battles:fire", fray.id, fray.petrel.id, **shot)
    assert fray.petrel.shot == 3976


def test_next_phase_sent_twice_happens_once(gm):
    fray, seen = Fray(gm), gm.campaign.revision
    fray.do("next_phase", base_revision=seen)
    assert fray.refused("next_phase", base_revision=seen) == "That was sent twice, and done once."
    assert fray.battle.phase is Phase.POSITIONING


def test_a_turn_is_four_clicks_or_one_which_never_asks(gm):
    fray = Fray(gm, pcs=[hand(), hand("Bart")])
    for _ in range(4):
        gm.do("battles:next_phase", fray.id)
    assert (fray.battle.turn, fray.battle.phase, gm.pending_action) == (2, Phase.ACTIONS, None)
    gm.set_options(ask_dice=True)
    fray.do("declare", fray.pcs[0].id, on_turn=2, duty="aim")
    fray.do("play_out")
    assert fray.battle.turn == 3
    gm.undo()
    assert (fray.battle.turn, fray.battle.phase) == (2, Phase.ACTIONS)


def test_the_app_plays_the_enemy_and_leaves_the_party_its_dice(gm):
    gm.set_options(ask_dice=True)
    fray = Fray(gm, auto_enemy="on")
    fray.next()
    gm.do("battles:position", fray.id)
    assert gm.pending_action.question.prompt.startswith("Petrel's Positioning")
    gm.answer(20)
    while gm.pending_action:
        assert gm.pending_action.question.prompt.startswith(("Petrel: Save", "Who fires first"))
        gm.answer(6)
    assert "Petrel fires next" in fray.read()
    assert fray.vixen.shot < fray.petrel.shot == 4000


def test_the_helmsman_can_be_removed_mid_battle(gm):
    fray = Fray(gm, pcs=[hand(intelligence=17)])
    fray.next()
    assert "Anne's Int 17" in fray.read()
    gm.do("campaigns:remove_character", fray.pcs[0].id)
    assert "Captain's Int 14" in fray.read()
    fray.do("play_out")
    assert "Anne: At the Helm" in gm.read("battles:report", fray.id)


def test_corrections_to_a_ship_start_and_stop_her_sinking(gm):
    fray = Fray(gm)
    place(gm.campaign, replace(fray.vixen, hits_lost=7))
    fray.next()
    assert "Sinks at the end of turn" in fray.read()
    place(gm.campaign, replace(fray.vixen, hits_lost=1))
    assert "Sinks at" not in fray.read()
    place(gm.campaign, replace(fray.vixen, fate="sold"))
    assert "no ship left" in fray.read()
    fray.next()
    assert fray.battle.holder is Side.PARTY


def test_the_gm_corrects_the_battles_own_figures(gm):
    fray = Fray(gm, pcs=[hand()])
    assert "Correct Petrel" in gm.read("battles:adjust", fray.id)
    assert "and she has 60" in fray.refused("correct_ship", fray.petrel.id, dead=61)
    fray.do("correct_ship", fray.petrel.id, dead=6, broken=12, on_fire="on", note="A miscount.")
    fray.do("correct", name="<b>Bold</b> Señora", gambit="on", swimming=fray.pcs[0].id)
    assert (fray.petrel.crew, fray.petrel.broken) == (Crew(7, 35), Crew(2, 10))
    shown = fray.read()
    for pending in ("On fire", "Gambit, this turn", "Anne is overboard", "A miscount.", "<b>Bold"):
        assert pending in shown


def test_the_gm_adds_and_drops_a_modifier(gm):
    fray = Fray(gm)
    fray.do("add_modifier", side="party", value=-3, reason="lee shore")
    fray.do("add_modifier", side="party")
    fray.skip_to(Phase.POSITIONING)
    assert "Lee shore -3 Advantage: GM's call" in fray.read()
    fray.do("drop_modifier", 0)
    assert "Lee shore" not in fray.read()


def test_ships_join_lead_flee_return_and_are_removed(gm):
    fray, tern = Fray(gm), place(gm.campaign, friend(name="Tern"))
    assert "Tern" in gm.read("battles:reinforcements", fray.id)
    fray.do("reinforce", side="party", ships=tern.id)
    fray.do("signal", tern.id, signal="takes the lead")
    fray.do("signal", fray.petrel.id, signal="is removed from the battle")
    assert ([s.ship for s in fray.battle.ships], fray.petrel.battle) == (
        [tern.id, fray.vixen.id],
        None,
    )
    fray.do("signal", fray.vixen.id, signal="flees")
    assert (fray.battle.phase, fray.battle.ships[1].out) == (Phase.AFTERMATH, Out.WITHDRAWN)
    fray.do("signal", fray.vixen.id, signal="returns to the fight")
    for ship in (tern, fray.vixen):
        fray.do("signal", ship.id, signal="holds her fire")
    for _ in range(5 * 4):
        fray.do("skip")
    assert "Call it a draw" in fray.read()
    fray.do("end")
    fray.do("settle")
    assert "It is a draw" in gm.read("battles:list")
    assert in_progress(gm.viewer) == []
    assert fray.refused("next_phase") == "This battle is over."


def test_the_gm_can_lay_a_ship_alongside(gm):
    fray = Fray(gm)
    fray.skip_to(Phase.BOARDING)
    fray.do("lay_alongside", move="board", ship=fray.vixen.id, target=fray.petrel.id)
    fray.next()
    assert Out.TAKEN in [each.out for each in fray.battle.ships]


@pytest.mark.parametrize("phase", list(Phase)[1:6])
def test_every_phase_is_ten_queries_at_most_and_fits_the_shared_screen(
    gm, phase, django_assert_max_num_queries
):
    fray = Fray(gm, [friend(), friend()], [foe(), foe()], [hand(), hand("Bart")])
    fray.do("end") if phase is Phase.AFTERMATH else fray.skip_to(phase)
    for page in (("battles:battle", fray.id), ("battles:list",)):
        with django_assert_max_num_queries(10):
            assert gm.get(*page).status_code == 200
    viewer = gm.viewer.as_player()
    screen = shared_screen(viewer, fray.id)
    frame = {"viewer": viewer, "url": viewer.url, "frame": frame_of(viewer, None), "partial": True}
    frame["gist"] = []
    shown = render(RequestFactory().get("/"), screen.template, screen.context | frame)
    assert "The enemy: Vixen (sound) and Vixen (sound)." in shown.text
    assert not re.search(r"<form|<a\s|<details", shown.text)


@pytest.mark.parametrize("hands", [60, 0])
def test_the_demos_battle_is_left_at_the_start_of_a_turn(gm, hands):
    ours, theirs = friend(), foe(crew=Crew(hands or 5), hits_lost=0 if hands else 6, save_lost=1)
    place(gm.campaign, ours, theirs)
    battle = BattleRow.find(gm.campaign, demo.give_battle(gm.viewer, ours.id, theirs.id))
    assert (battle.phase, battle.turn, gm.pending_action) == (
        Phase.ACTIONS,
        2 if hands else 1,
        None,
    )
    assert [each.name for each in in_progress(gm.viewer)] == ["Petrel against Vixen"]


def test_a_post_for_one_is_the_default_of_one_silent_pc_alone(gm):
    fray = Fray(gm, pcs=[hand(), hand("Bart")])
    assert fray.read().count("otherwise Lookout") == 1
