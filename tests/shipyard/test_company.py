"""Purses and articles (T6), mood in port (C1), and proposals (C3)."""

import uuid
from decimal import Decimal

import pytest

from campaigns.models import PartyRow
from campaigns.rules.party import FIRST_PARTY, Party, share_key
from shipyard.models import MotionRow
from shipyard.rules import port
from shipyard.rules.company import Company, Mood
from shipyard.rules.crew import Crew
from tests.support.cast import Person
from tests.support.factories import CharacterFactory, MemberFactory, ShipFactory, place
from tests.support.routes import forms_in
from tests.support.trade import aboard, chest, deal, move_to, quay, refusal, sheet_of, terms
from tests.world.support import add_place, found, in_port, moved, newest_voyage, now


def share_out(gm, dollars, **weights):
    """By the form as it is drawn, but for these rows' weights, by key."""
    form = next(f for f in forms_in(gm.get("shipyard:chest").text) if "divide" in f.action)
    typed = {f"share.{key}.weight": weight for key, weight in weights.items()}
    del form.values["quote"]
    gm.do("shipyard:divide_loot", **form.values | typed | {"dollars": dollars})


def mood(gm, ship):
    return now(gm, ship).company.mood


def test_shares_go_into_purses_by_articles_that_are_remembered(gm, player, trader):
    nan, cook, boy = (aboard(player, trader, name) for name in ("Nan", "Cook", "Boy"))
    share_out(gm, 1000, **{share_key(nan): 3, share_key(cook): "1.5", share_key(boy): 0})
    share_out(gm, 2000)
    # Of 18.5 shares, the hands have 14.
    assert [sheet_of(gm, each).purse for each in (nan, cook, boy)] == [162 + 324, 81 + 162, 0]
    assert chest(gm) == 50_000 - 486 - 243 - 14 * (54 + 108)
    assert "Nan 3 $486 Cook 1.5 $243 Boy 0 $0" in player.read("shipyard:chest")
    gm.undo()
    assert (sheet_of(gm, nan).purse, mood(gm, trader)) == (162, Mood.WILLING)


def test_as_printed_a_share_out_leaves_no_articles(gm, rich):
    other = {"share.other1.name": "Governor", "share.other1.heads": 1, "share.other1.weight": 3}
    gm.do("shipyard:divide_loot", dollars=100, **other)
    assert PartyRow.find(gm.campaign, FIRST_PARTY).articles == ()


def test_a_player_cannot_reach_a_rivals_chest_through_a_character_there(gm, player, trader):
    gm.set_options(players_act=True)
    aboard(player, trader)
    rivals = place(gm.campaign, Party(uuid.uuid4(), "Rivals", chest=5000))
    spare = place(gm.campaign, CharacterFactory(name="Spare", party=rivals.id))
    assert "another party" in refusal(
        player, "campaigns:make_character", name="Mole", party=rivals.id
    )
    assert "another party" in refusal(
        player, "campaigns:give_character", spare.id, player=player.member.uid
    )


def test_a_share_too_small_to_matter_cheers_no_one(gm, trader):
    share_out(gm, 14 * 15 - 1)
    assert mood(gm, trader) is Mood.STEADY and "too little to cheer" in gm.read("journal")
    share_out(gm, 14 * 15)
    assert mood(gm, trader) is Mood.WILLING


def test_a_purse_is_its_own_players_to_spend(gm, player, trader):
    nan, other = aboard(player, trader, purse=100), Person(MemberFactory(campaign=gm.campaign))

    def no(person, way, dollars):
        return refusal(person, "shipyard:use_purse", nan.id, way=way, dollars=dollars)

    assert no(other, "spend", 1) == "Nan is not your character."
    assert no(player, "spend", 101) == "Nan's purse holds only $100."
    assert "for the GM" in no(player, "gain", 1) and "for the GM" in no(player, "from-chest", 1)
    assert "$1 more than the chest holds" in no(gm, "from-chest", 50_001)
    player.do("shipyard:use_purse", nan.id, way="spend", dollars=30, purpose="A hat")
    player.do("shipyard:use_purse", nan.id, way="to-chest", dollars=50)
    gm.do("shipyard:use_purse", nan.id, way="from-chest", dollars=5)
    assert (sheet_of(gm, nan).purse, chest(gm)) == (25, 50_045)
    gm.do("campaigns:remove_character", nan.id)
    assert "with $25 in their purse" in gm.pending_action.question.prompt


def test_wages_two_months_overdue_lower_the_mood_and_back_pay_restores_one_step(gm, trader):
    gm.do("shipyard:lie_in_port", trader.id, days=59)
    assert mood(gm, trader) is Mood.STEADY
    assert "Unpaid, they fall a step in 1 day" in gm.read("shipyard:ship", trader.id)
    gm.do("shipyard:lie_in_port", trader.id, days=1)
    assert "Sullen, 30 April 1715: 60 days without wages" in gm.read("shipyard:ship", trader.id)
    gm.do("shipyard:pay_wages", trader.id)
    gm.do("shipyard:lie_in_port", trader.id, days=1)
    gm.do("shipyard:pay_wages", trader.id)
    assert [step.reason for step in now(gm, trader).company.steps][1:] == ["their back pay"]
    assert mood(gm, trader) is Mood.STEADY


@pytest.mark.parametrize(
    ("feeling", "left"), [(Mood.STEADY, 14), (Mood.SULLEN, 12), (Mood.MUTINOUS, 11)]
)
def test_unhappy_hands_desert_during_a_week_in_port(gm, trader, feeling, left):
    moved(gm, trader, company=Company(feeling))
    gm.do("shipyard:lie_in_port", trader.id, days=7)
    assert now(gm, trader).crew == Crew(left)


@pytest.mark.parametrize("spells", [[28], [7] * 4, [6, 6, 6, 6, 4]])
def test_desertion_goes_by_the_week_however_the_days_are_passed(gm, trader, spells):
    moved(gm, trader, company=Company(Mood.SULLEN), crew=Crew(30))
    for days in spells:
        gm.do("shipyard:lie_in_port", trader.id, days=days)
    assert now(gm, trader).crew == Crew(18)


def test_shore_leave_takes_days_and_money_and_is_once_in_each_port(gm, trader):
    gm.do("shipyard:set_mood", trader.id, mood=-1, reason="A flogging")
    gm.do("shipyard:give_leave", trader.id)
    assert (mood(gm, trader), chest(gm), now(gm, trader).date.day) == (Mood.STEADY, 50_000 - 28, 4)
    assert "had their leave" in refusal(gm, "shipyard:give_leave", trader.id)
    move_to(gm, trader, "Nassau")
    gm.do("shipyard:give_leave", trader.id)
    assert mood(gm, trader) is Mood.WILLING


@pytest.mark.parametrize(
    ("how", "sailors", "dollars"), [("ransom", 14, 120), ("land", 14, 0), ("sign", 17, 0)]
)
def test_prisoners_are_ransomed_landed_or_signed_on(gm, trader, how, sailors, dollars):
    moved(gm, trader, crew=Crew(14, passengers=6), prisoners=4)
    assert "holds 4 prisoners" in refusal(
        gm, "shipyard:release_prisoners", trader.id, many=5, how=how
    )
    gm.do("shipyard:release_prisoners", trader.id, many=3, how=how)
    assert (now(gm, trader).crew, now(gm, trader).prisoners) == (Crew(sailors, passengers=3), 1)
    assert chest(gm) == 50_000 + dollars


def test_mutineers_in_irons_are_counted_with_life_aboard_alone(gm, trader):
    gm.set_options(markets=False)
    moved(gm, trader, crew=Crew(12, passengers=2), prisoners=2)
    assert "(2 prisoners)" in gm.read("shipyard:port", trader.id)


def test_a_proposed_purchase_is_made_at_the_total_that_the_gm_is_shown(gm, player, trader):
    form = terms(gm, trader, "rum", 40, "buy")
    assert "Only those who play" in refusal(player, "shipyard:propose_deal", trader.id, **form)
    aboard(player, trader)
    player.do("shipyard:propose_deal", trader.id, **form)
    assert "proposed already" in refusal(player, "shipyard:propose_deal", trader.id, **form)
    cost, [motion] = quay(gm, trader).stalls["rum"].cost(40), MotionRow.all(gm.campaign)
    shown = f"Anne proposes to buy 40 t of Rum at Port Royal, for ${cost:,}"
    assert shown in gm.read("voyages:counsel", trader.id) and chest(gm) == 50_000
    gm.at = None
    assert "form showed" in refusal(gm, "shipyard:carry_purchase", motion.id, quote=1 - cost)
    gm.do("shipyard:carry_purchase", motion.id, quote=-cost)
    assert (chest(gm), now(gm, trader).cargo[0].tons) == (50_000 - cost, 40)
    assert "The GM agrees to buy 40 t of Rum" in player.read("campaign")


def test_proposed_stores_are_bought_and_another_players_proposal_is_not_yours_to_withdraw(
    gm, player, trader
):
    aboard(player, trader)
    player.do("shipyard:propose_stores", trader.id, days=60)
    [motion], other = MotionRow.all(gm.campaign), Person(MemberFactory(campaign=gm.campaign))
    assert "not yours" in refusal(other, "shipyard:drop_motion", motion.id)
    gm.do("shipyard:carry_purchase", motion.id)
    assert (now(gm, trader).provisions, chest(gm)) == (Decimal(840), 50_000 - 90)


def test_a_proposed_route_is_plotted_and_a_purchase_lapses_when_she_leaves(gm, player, trader):
    aboard(player, trader)
    secret = add_place(gm, "Gallows Cay", 16, -78, secret="on")
    nowhere = [
        refusal(player, "shipyard:propose_route", trader.id, place=uid)
        for uid in (secret.id, PartyRow.find(gm.campaign, FIRST_PARTY).id)
    ]
    assert nowhere[0] == nowhere[1]
    player.do("shipyard:propose_deal", trader.id, **terms(gm, trader, "rum", 1, "buy"))
    player.do("shipyard:propose_route", trader.id, place=found(gm, "Cartagena").id)
    gm.do("voyages:carry_route", MotionRow.all(gm.campaign)[-1].id)
    assert newest_voyage(gm).name == "Port Royal to Cartagena"
    move_to(gm, trader, "Havana")
    assert not MotionRow.all(gm.campaign) and "has lapsed" in player.read("campaign")


def test_days_that_a_ship_only_catches_up_cost_her_no_mood_and_no_hands(gm, player, trader):
    aboard(player, trader)
    gm.set_options(players_act=True)
    gm.do("shipyard:lie_in_port", in_port(gm, "Havana", name="Tern").id, days=400, paying="on")
    deal(player, trader, "cloth", 1)
    after = now(gm, trader)
    assert (after.crew, after.company.mood) == (trader.crew, Mood.STEADY)
    assert after.unpaid == 400 * trader.crew.hands


def test_a_long_wait_in_port_is_quoted_and_paid_as_it_goes(gm, trader):
    opening = chest(gm)
    gm.refused("shipyard:lie_in_port", trader.id, days=150, paying="on", quote=0)
    gm.do("shipyard:lie_in_port", trader.id, days=150, paying="on", quote=-1050)
    after = now(gm, trader)
    assert (after.crew, after.company.mood, after.unpaid) == (trader.crew, Mood.STEADY, 0)
    assert chest(gm) == opening - 1050


def test_shore_leave_does_not_mend_a_grievance_over_pay(gm, trader):
    gm.do("shipyard:lie_in_port", trader.id, days=60)
    assert "back pay first" in refusal(gm, "shipyard:give_leave", trader.id)
    assert "needs her wages paid and a happier crew" in gm.read("campaign").replace(",", " and")


def sent_as_drawn(person, ship, ending):
    [form] = (
        it for it in forms_in(person.get("shipyard:port", ship.id).text) if ending in it.action
    )
    return person.client.post(form.action, form.values, headers={"HX-Request": "true"})


def test_one_press_repairs_stores_and_pays_for_the_total_that_it_shows(gm, trader):
    moved(gm, trader, hits_lost=2, provisions=Decimal(0), unpaid=140)
    assert sent_as_drawn(gm, trader, "/ready/").status_code == 200
    after = now(gm, trader)
    assert (after.hits_lost, after.unpaid, after.provisions) == (0, 0, 30 * 14)
    assert "Make her ready" not in gm.read("shipyard:port", trader.id)
    gm.undo(trader.id)
    assert (now(gm, trader).hits_lost, chest(gm)) == (2, 50_000)


def test_one_press_signs_on_the_hands_that_she_lacks(gm, trader):
    moved(gm, trader, crew=Crew(sailors=9))
    assert "Sign on 5 sailors" in gm.read("shipyard:port", trader.id)


def test_a_prize_that_is_sold_gives_up_her_hands_and_her_prisoners_ransom(gm, trader):
    crew = Crew(sailors=6, gunners=10, passengers=4)
    prize = in_port(gm, "Port Royal", name="Prize", crew=crew, prisoners=4)
    page = gm.read("shipyard:port", prize.id)
    assert "Petrel takes aboard 5 sailors and 7 gunners" in page
    assert "Ransom of 4 prisoners: +$160" in page
    assert sent_as_drawn(gm, prize, "/sell/").status_code == 200
    assert now(gm, trader).crew == trader.crew + Crew(5, 7)


def test_a_prize_crew_goes_back_to_the_guns_that_it_left():
    captor = ShipFactory(crew=Crew(sailors=8), guns={"long-8.broadside": 2})
    assert port.taken_aboard(captor, Crew(sailors=9)) == Crew(sailors=4, gunners=5)


def test_making_ready_charges_what_it_shows_for_a_ship_with_days_to_catch_up(gm, trader):
    moved(gm, trader, masts_lost=1)
    gm.do("shipyard:lie_in_port", in_port(gm, "Port Royal", name="Tern").id, days=10)
    assert sent_as_drawn(gm, trader, "/ready/").status_code == 200
    assert (now(gm, trader).masts_lost, now(gm, trader).unpaid) == (0, 0)


def test_a_sullen_crew_deserts_though_it_is_paid_and_whichever_ship_waits_first(gm, trader):
    gm.do("shipyard:lie_in_port", in_port(gm, "Havana", name="Tern").id, days=150)
    gm.do("shipyard:lie_in_port", trader.id, days=60)
    assert now(gm, trader).company.mood is Mood.SULLEN
    gm.do("shipyard:set_mood", trader.id, mood=-2)
    gm.do("shipyard:lie_in_port", trader.id, days=7, paying="on")
    assert now(gm, trader).crew.hands == 12
