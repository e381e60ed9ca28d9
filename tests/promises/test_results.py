"""Results follow the rules."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from battles.display import cards, odds
from battles.models import BattleRow
from battles.rules import boarding
from battles.rules.battle import Phase
from battles.rules.squadrons import Squadron
from battles.tables import fighting_tables
from campaigns.display import company as display
from campaigns.models import CharacterRow
from campaigns.rules.traits import trait_roll
from engine.actions import runner
from engine.frame import frame as frame_of
from shipyard.models import CannonRow
from shipyard.rules.crew import Crew
from tests.battles.support import Fray, foe, friend, hand
from tests.battles.test_boarding import grappled, hands
from tests.battles.test_endings import terms
from tests.support.cast import notices
from tests.support.dice import ScriptedRoller, seeded_roller
from tests.support.factories import CharacterFactory, ShipFactory, default_catalogue, place
from tests.voyages.support import Trip, saved, saved_ship
from voyages.models import VoyageRow
from voyages.rules.encounters import likely_hulls
from voyages.rules.voyage import OnEncounter, Posts


def sheet_of(gm, character):
    return CharacterRow.find(gm.campaign, character.id)


def always(monkeypatch, *faces):
    """The app's dice come up in turn: 0 is a die's lowest face, and 1 its highest."""
    waiting = [min(face, 0.999) for face in faces]
    monkeypatch.setattr(
        runner, "chance", lambda: waiting.pop(0) if len(waiting) > 1 else waiting[0]
    )


def test_a_drowned_pc_is_lost_until_the_gm_says_otherwise(gm, monkeypatch):
    fray = Fray(gm, [friend(hits_lost=7), friend(name="Tern")], pcs=[hand(rerolls=0)])
    [anne], tern = fray.pcs, fray.ours[1]
    always(monkeypatch, 1)
    while not sheet_of(gm, anne).lost:
        gm.do("battles:skip", fray.id)
    fray.do("end")
    assert "Anne is lost: drowned" in fray.read()
    fray.do("settle")
    assert "Lost: drowned" in gm.read("campaigns:character", anne.id)
    assert sheet_of(gm, anne).ship is None
    assert "is lost" in gm.refused("shipyard:embark", tern.id, aboard=anne.id)[""]
    gm.do("campaigns:bring_back_character", anne.id)
    gm.do("shipyard:embark", tern.id, aboard=anne.id)


@pytest.mark.parametrize(("holder", "lost"), [("enemy", "left in the water"), ("party", "")])
def test_a_pc_overboard_shares_the_fate_of_the_hands_in_the_water(gm, holder, lost):
    fray = Fray(gm, pcs=[hand()])
    [anne] = fray.pcs
    place(gm.campaign, replace(fray.battle, swimming=(anne.id,)))
    fray.do("end", holder=holder)
    fray.do("settle")
    after = sheet_of(gm, anne)
    assert (after.lost, after.ship) == (lost, None if lost else fray.petrel.id)


def test_two_pcs_are_a_tiny_sloops_full_crew_and_no_absent_hands_help(gm):
    ship = ShipFactory(hull="tiny-sloop", guns={}, berths=0, crew=Crew(), provisions=Decimal(99))
    pcs = [CharacterFactory(ship=ship.id) for _ in range(2)]
    convoy = (Posts(ship.id, pcs[0].id, pcs[1].id, pcs[0].id),)
    trip = Trip((0, 1000), ships=[ship], characters=pcs, convoy=convoy)
    trip.sail(roller=(roller := seeded_roller()), on_encounter=OnEncounter.LOG)
    log = " ".join(map(str, roller.lines))
    assert pcs[0].name in log and "short" not in log.lower() and "crew" not in log.lower()
    assert "Short of sailors" not in gm.read("voyages:voyage", trip.save(gm.campaign))


def test_a_few_boarders_kill_no_more_than_they_can_face():
    fight = grappled(1, 1, ours=[friend(crew=Crew(38))], theirs=[foe(crew=Crew(440))])
    ours, theirs = hands(fight)
    boarding.crew_against_crew(fight, 0)
    assert theirs - hands(fight)[1] == -(-2 * ours // 10) == 7


def test_a_prize_with_nobody_alive_has_no_prisoners_and_no_recruits(gm):
    fray = Fray(gm, theirs=[foe(crew=Crew()), foe(name="Shrike")])
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    fray.do("end", holder="party")
    assert f"recruit-{fray.vixen.id}" not in gm.get("battles:battle", fray.id).text
    fray.do("settle")
    assert "Vixen is Petrel's prize" in fray.read() and "prisoners" not in fray.read()


def test_a_prize_crew_that_strips_her_captor_is_asked_about_and_its_gunners_are_told_of(gm):
    fray = Fray(gm, ours=[friend(crew=Crew(10, 21))])
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    sheet = terms(fray.vixen, f"prize:{fray.petrel.id}", prize_crew=31)
    gm.do("battles:settle", fray.id, **sheet)
    assert "leaves Petrel with 0 hands, and she needs 10" in gm.pending_action.question.prompt
    gm.undo()
    fray.do("settle", **sheet, draft="on")
    page = fray.read()
    assert "leaves Petrel with 0 hands" in page and "who will all serve as sailors" in page


def test_a_laden_merchant_is_slower_and_roomier_than_a_sloop():
    hulls = default_catalogue().hulls
    ours = hulls["medium-sloop"]
    found = likely_hulls("merchant", ours, hulls.values())
    assert found and all(each.speed < ours.speed and each.cargo > ours.cargo for each in found)


def test_luck_takes_an_attributes_modifier_from_a_sheet(gm):
    anne = place(gm.campaign, CharacterFactory(name="Anne", dexterity=18))
    gm.set_options(ask_dice=True)
    gm.do("campaigns:roll_character", anne.id, what="luck-dexterity")
    gm.answer(13)
    assert sheet_of(gm, anne).luck == 9 and "Anne's Luck (Dex)" in gm.read("journal")


def test_a_trait_may_be_a_d12_plus_one(gm):
    gm.do("campaigns:make_character", name="Anne", boating=13)
    [anne] = CharacterRow.all(gm.campaign)
    assert "d12+1" in gm.read("campaigns:character", anne.id)
    assert trait_roll(ScriptedRoller(7, 1), "Boating", anne, anne.boating).total == 8


def test_a_benny_is_spent_on_a_success_until_play_moves_on(gm, player, monkeypatch):
    anne = place(gm.campaign, CharacterFactory(name="Anne", boating=10, player=player.member.uid))
    always(monkeypatch, 0.45, 0, 0.85, 0)
    player.do("campaigns:roll_character", anne.id, what="boating")
    [roll] = frame_of(player.viewer, None).last_rolls
    assert roll.outcome == "5, success" and "Spend a Benny" in player.read("campaign")
    told = notices(player.do("campaigns:spend_benny", roll=roll.key))
    assert told == {"": "A Benny is spent. Anne's Boating: 9, 1 raise."}
    assert "9: 1 raise" in gm.read("journal")
    assert (sheet_of(gm, anne).bennies, gm.in_force) == (2, 1)
    assert "too late" in player.refused("campaigns:spend_benny", roll=roll.key)[""]
    [again] = frame_of(player.viewer, None).last_rolls
    gm.do("campaigns:refresh_pools")
    assert "too late" in player.refused("campaigns:spend_benny", roll=again.key)[""]


def test_a_benny_changes_the_days_run_and_a_helpers_failure_does_not_halt_it(
    gm, player, monkeypatch
):
    ship = ShipFactory()
    anne = CharacterFactory(name="Anne", ship=ship.id, boating=10, player=player.member.uid)
    helm = CharacterFactory(name="Bart", ship=ship.id, boating=4)
    convoy = (Posts(ship.id, anne.id, helm.id),)
    voyage = Trip((0, 9000), ships=[ship], characters=[anne, helm], convoy=convoy).save(gm.campaign)
    always(monkeypatch, 0.45)
    gm.do("voyages:sail", voyage)
    assert gm.pending_action is None and "Bart" in gm.read("voyages:log", voyage)
    before = saved(gm, voyage).day
    [roll] = frame_of(player.viewer, None).last_rolls
    always(monkeypatch, 0.8, 0.45)
    player.do("campaigns:spend_benny", roll=roll.key)
    after = saved(gm, voyage).day
    assert (after.number, after.card) == (1, before.card) and after.miles > before.miles


def test_a_late_benny_leaves_every_other_roll_as_it_fell():
    def play(roller):
        if roller.roll("Navigation", "d6") < 4:
            roller.roll("Miles off course", "d10")
        return roller.roll("Boating", "d100"), roller.offer("Again?", "Spend a Benny")

    first = ScriptedRoller(1, 9, 77, "yes")
    assert play(first) == (77, True)
    changed = [replace(first.answers[0], faces=((6,),)), *first.answers[1:]]
    assert play(seeded_roller(answers=changed, replaying=True)) == (77, True)


def test_no_benny_reaches_back_past_the_last_day_or_a_change_of_options(gm, player):
    ship = ShipFactory()
    anne = CharacterFactory(ship=ship.id, player=player.member.uid)
    convoy = (Posts(ship.id, navigator=anne.id),)
    trip = Trip((0, 9000), ships=[ship], characters=[anne], convoy=convoy)
    trip.sail(roller=seeded_roller(), on_encounter=OnEncounter.LOG)
    trip.change(owed_roll="after the battle")
    voyage = trip.save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=3, on_encounter="log")
    assert anne.name in gm.read("voyages:log", voyage)
    assert frame_of(player.viewer, None).last_rolls == []
    gm.undo()
    gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")
    assert frame_of(player.viewer, None).last_rolls
    gm.set_options(track_stores=False)
    assert frame_of(player.viewer, None).last_rolls == []


def test_a_helpers_answer_from_the_first_version_is_honoured():
    bart, first = CharacterFactory(name="Bart"), ScriptedRoller(1, 2, "yes", 5, 1)
    trait_roll(first, "Bart helps", bart, 6)
    assert trait_roll(
        seeded_roller(answers=first.answers), "Bart helps", bart, 6, helping=True
    ).success


def test_characters_go_down_with_a_ship_that_has_no_boat(gm):
    ship = ShipFactory(name="Wren", hits_lost=7)
    anne = CharacterFactory(name="Anne", ship=ship.id)
    voyage = Trip((0, 9000), ships=[ship], characters=[anne]).save(gm.campaign)
    gm.do("voyages:abandon", voyage, ship.id)
    assert "Anne is lost with her" in gm.read("journal")
    assert sheet_of(gm, anne).lost == "went down with Wren"


def test_the_sheet_and_the_question_agree_on_the_bennies_left(gm):
    anne = place(gm.campaign, CharacterFactory(name="Anne"))
    gm.set_options(ask_dice=True)
    gm.do("campaigns:roll_character", anne.id, what="boating")
    for answer in ((1, 2), ("yes",), (1, 2)):
        gm.answer(*answer)
    assert "Anne has 2 Bennies" in gm.pending_action.question.prompt
    assert [card.sheet.bennies for card in display.characters(gm.viewer)] == [2]


def test_a_spell_strikes_as_the_tables_short_32(gm):
    CannonRow.objects.filter(key="short-32").update(damage="5d4")
    gm.set_options(gun_by_gun=True)
    fray = Fray(gm)
    fray.skip_to(Phase.ARTILLERY)
    gm.set_options(ask_dice=True)
    gm.do("battles:cast", fray.id, ship=fray.petrel.id, target=fray.vixen.id)
    assert [(each.count, each.sides) for each in gm.pending_action.question.dice] == [(5, 4)]


def test_hungry_days_go_on_from_one_voyage_to_the_next(gm):
    ship = ShipFactory(provisions=Decimal(0))
    first = Trip((0, 9000), ships=[ship]).save(gm.campaign)
    gm.do("voyages:sail_on", first, days=2, on_encounter="log")
    gm.do("voyages:end", first)
    gm.do("voyages:plan", ships=ship.id, chart="grid", prevailing=90, shift=0, strength=3)
    [second] = VoyageRow.all(gm.campaign, stage="plotting")
    gm.do("voyages:add_legs", second.id, legs="W 3000")
    gm.do("voyages:weigh_anchor", second.id)
    gm.do("voyages:sail", second.id)
    assert saved_ship(gm, ship).hungry_days == 3


def test_a_new_crew_does_not_inherit_a_dead_ones_hunger(gm):
    ship = ShipFactory(provisions=Decimal(0), crew=Crew(1))
    voyage = Trip((0, 90_000), ships=[ship]).save(gm.campaign)
    while saved_ship(gm, ship).crew.heads:
        gm.do("voyages:sail_on", voyage, days=9, on_encounter="log")
    assert saved_ship(gm, ship).hungry_days == 0


def test_an_aftermath_is_not_made_stale_by_another_voyage(gm):
    voyage = Trip((0, 9000)).save(gm.campaign)
    fray = Fray(gm)
    fray.do("end")
    seen = gm.campaign.revision
    gm.do("voyages:sail", voyage)
    fray.do("settle", base_revision=seen)
    assert fray.battle.over


def test_the_odds_at_setup_are_those_of_the_first_turn(gm, monkeypatch):
    pcs = [place(gm.campaign, CharacterFactory()).id for _ in range(2)]
    monkeypatch.setattr(odds, "forecast", lambda play, wager: wager)
    sides = Squadron((), "medium-sloop", "privateer", 1), Squadron((), "small-brig", "pirate", 1)
    at_setup = odds.of_setup(gm.viewer, *sides, pcs)
    form = {"own_hull": "medium-sloop", "own_loadout": "privateer", "bring": pcs}
    gm.do("battles:start", **form, hull="small-brig", loadout="pirate", many=1)
    [battle] = BattleRow.all(gm.campaign)
    assert len(at_setup.characters) == 2
    assert odds.of_battle(gm.viewer, cards.scene_of(gm.viewer, battle)) == at_setup


def test_one_figure_gives_the_food_that_is_left(gm):
    ship = ShipFactory(crew=Crew(10, 47), provisions=Decimal(33), half_rations=True)
    trip = Trip((0, 9000), ships=[ship], half_rations=True)
    page = gm.read("voyages:voyage", trip.save(gm.campaign))
    assert "Food for 1.1 days" in page and "1.1 days of food" in page and "is gone" not in page
    assert "1.1 Days of food" in gm.read("shipyard:ship", ship.id)


def test_a_trait_roll_is_not_offered_advantage(gm):
    anne = place(gm.campaign, CharacterFactory())
    refusal = gm.refused("campaigns:roll_character", anne.id, what="boating", advantage="on")
    assert "takes no advantage" in refusal["advantage"]


def test_the_first_date_is_fixed_once_the_party_has_a_ship(gm):
    assert 'name="first_day"' in gm.get("campaigns:options").text
    place(gm.campaign, ShipFactory())
    assert 'name="first_day"' not in gm.get("campaigns:options").text
    form = {
        "name": "Main",
        "ask_dice": 0,
        "gunnery": "by the book",
        "berths_round_up": 0,
        "currency": "gp",
    }
    assert "first_day" in gm.refused("campaigns:set_options", **form, first_day="1660-05-01")
    gm.do("campaigns:set_options", **form)


def test_a_modifier_of_nothing_is_not_advantage(gm):
    fray = Fray(gm)
    assert "0 would change nothing" in fray.refused("add_modifier", side="party", value=0)


def test_the_enemys_own_advantage_gives_its_reason(gm, player):
    fray = Fray(gm)
    gm.set_options(ask_dice=True)
    slant = next(
        row.low
        for row in fighting_tables(gm.viewer.tables, gm.viewer.options).enemy_actions.rows
        if any(effect.word == "advantage" for effect in row.effects)
    )
    fray.next(slant)
    assert "a fair slant of wind" in fray.read() and "the GM's call" not in fray.read()
    assert "She has advantage" in fray.read(player)
