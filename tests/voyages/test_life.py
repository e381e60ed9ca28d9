"""Life at sea: mood and mutiny (C1), duties (C2), common stores, calls, and the best runs."""

import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.rules.characters import SeaDuty, Skill
from campaigns.rules.party import FIRST_PARTY
from shipyard.rules.company import Company, Mood
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot
from tests.support.dice import ScriptedRoller, seeded_roller
from tests.support.factories import CharacterFactory, ShipFactory, default_tariff
from tests.support.routes import forms_in
from tests.support.trade import MERCHANT, aboard, chest, deal, move_to, refusal, sheet_of
from tests.voyages.support import SUCCESS, Trip, encounter, saved
from tests.world.support import found, in_port, moved, newest_voyage, now, sail_to, until_stopped
from voyages.display.counsel import counsel
from voyages.rules import encounters
from voyages.rules.stores import pooled
from voyages.rules.voyage import OnEncounter
from world.actions.factions import set_standing
from world.models import NationRow
from world.rules.factions import Standing
from world.rules.lookout import Lookout
from world.rules.places import Place

LIFE = {"life": default_tariff().rates}


def trip(duty=SeaDuty.NONE, about=LIFE, pc=None, **figures):
    ship = ShipFactory(**figures)
    who = CharacterFactory(name="Nan", ship=ship.id, duty=duty, **pc or {})
    return Trip((270, 10**5), ships=[ship], characters=[who], about=about)


def seventh_day(mood=Mood.STEADY):
    return Company(mood, days_sailed=6)


def company_after(days, voyage):
    for _ in range(days):
        voyage.sail(roller=seeded_roller(1), on_encounter=OnEncounter.LOG)
        voyage.change(drawn=())
    return voyage.ships[0].company


@pytest.mark.parametrize(
    ("about", "total"), [(LIFE, "4, -1 sullen = 3: failure"), ({}, "4: success")]
)
def test_mood_tells_on_the_hands_rolls_and_only_with_life_aboard(about, total):
    voyage = trip(about=about, company=Company(Mood.SULLEN))
    voyage.sail("5s", 4, 4, 1, 4, 1)
    assert voyage.roller.log.count(total) >= 2


def test_a_long_cruise_and_half_rations_go_no_lower_than_sullen_and_good_spirits_fade():
    voyage = trip(provisions=Decimal(10**5), company=Company(Mood.DEVOTED))
    voyage.change(half_rations=True)
    reasons = [step.reason for step in company_after(59, voyage).steps]
    assert reasons == ["21 days on half rations", "42 days on half rations", "45 days from port"]
    assert company_after(70, voyage).mood is Mood.SULLEN


@pytest.mark.parametrize(("owed", "aggrieved"), [(29, False), (30, True)])
def test_wages_wait_for_port_unless_she_sailed_owing_a_month(owed, aggrieved):
    voyage = trip(provisions=Decimal(10**5), company=Company(days_unpaid=owed))
    after = company_after(40, voyage)
    assert (after.days_unpaid, after.aggrieved) == (owed + 40, aggrieved)


@pytest.mark.parametrize(("face", "caught"), [(11, 0), (10, 100), (5, 200)])
def test_a_fisher_rolls_on_the_seventh_day_and_not_before(face, caught):
    voyage = trip(SeaDuty.FISH, company=Company(days_sailed=5))
    voyage.sail("5s", *SUCCESS)
    voyage.sail("6s", *SUCCESS, face)
    assert voyage.ships[0].provisions == 58 * 60 + caught


@pytest.mark.parametrize(("lost", "script", "hits"), [(3, [11], 5), (3, [12], 4), (2, [], 5)])
def test_a_carpenter_mends_a_hit_but_never_above_three_quarters(lost, script, hits):
    skilled = {"skills": (Skill.ATHLETICS,)}
    voyage = trip(SeaDuty.CARPENTER, pc=skilled, hits_lost=lost, company=seventh_day())
    voyage.sail("5s", *SUCCESS, *script)
    assert voyage.ships[0].hits == hits and not any("Reroll" in it for it in voyage.roller.prompts)


@pytest.mark.parametrize(
    ("was", "script", "becomes"),
    [(-1, [10], 0), (0, [10], 0), (0, [5], 1), (-1, [11], -1), (1, [], 1)],
)
def test_keeping_up_spirits(was, script, becomes):
    voyage = trip(SeaDuty.SPIRITS, company=seventh_day(Mood(was)))
    voyage.sail("5s", *SUCCESS, *script)
    assert voyage.ships[0].company.mood == becomes


@pytest.mark.parametrize(("face", "dead"), [(11, 4), (10, 3), (5, 2)])
def test_a_surgeon_saves_some_from_a_fever_and_heavy_losses_are_mourned(face, dead):
    voyage = trip(SeaDuty.SURGEON, crew=Crew(12))
    voyage.sail("5s", *SUCCESS)
    roller = ScriptedRoller(4, face)
    _, [ship] = encounters.apply(
        encounter("Fever"), voyage.voyage, voyage.ships, voyage.world, roller
    )
    assert (ship.crew.hands, ship.company.mood) == (12 - dead, -1 if dead >= 3 else 0)


@pytest.mark.parametrize(("duty", "sees"), [(SeaDuty.LOOKOUT, True), (SeaDuty.FISH, False)])
def test_a_lookout_sights_what_is_18_miles_off(duty, sees):
    sea = trip().world.sea
    cay = Place(FIRST_PARTY, "Cay", point=(-50.0, 18.0), secret=True)
    voyage = trip(duty, LIFE | {"lookout": Lookout(sea.surface, (cay,), ())})
    voyage.sail("5s", *SUCCESS)
    assert bool(voyage.voyage.encounters) == sees


@given(
    st.lists(st.tuples(st.integers(0, 60), st.decimals(0, 4000, places=1)), min_size=2, max_size=5)
)
def test_common_stores_make_and_lose_no_food_and_leave_all_about_as_many_days(convoy):
    ships = tuple(ShipFactory(guns={}, crew=Crew(n), provisions=food) for n, food in convoy)
    shared = pooled(replace(trip().voyage, common_stores=True), ships)
    assert sum(it.provisions for it in shared) == sum(it.provisions for it in ships)
    days = [it.provisions / it.crew.heads for it in shared if it.crew.heads]
    assert min(it.provisions for it in shared) >= 0
    assert not days or max(days) - min(days) <= len(ships) or max(days) > 200


def test_a_convoy_eats_from_common_stores_unless_the_gm_says_not(gm, trader):
    hungry = in_port(gm, "Port Royal", **MERCHANT | {"provisions": Decimal(0)})
    gm.do("voyages:sail_here", found(gm, "Cartagena").id, ships=[trader.id, hungry.id])
    voyage = newest_voyage(gm)
    gm.do("voyages:common_stores", voyage.id)
    gm.do("voyages:weigh_anchor", voyage.id)
    assert now(gm, hungry).provisions == 0
    gm.undo(), gm.undo()
    gm.do("voyages:weigh_anchor", voyage.id)
    assert [now(gm, each).provisions for each in (trader, hungry)] == [375, 375]


def test_a_player_takes_a_duty_in_place_of_a_post_and_keeps_it_on_the_next_voyage(
    gm, player, trader
):
    nan, bob = aboard(player, trader), aboard(gm, trader, "Bob", boating=4)
    voyage = sail_to(gm, trader, "Cartagena")
    assert "Nan: Captain" in player.read("voyages:voyage", voyage.id)
    assert "not your character" in refusal(player, "voyages:take_duty", bob.id, duty="fish")
    player.do("voyages:take_duty", nan.id, duty="fish")
    assert "Nan: Fish rolls in 7 days" in player.read("voyages:voyage", voyage.id)
    assert saved(gm, voyage.id).convoy[0].captain is None
    taken = {"character": nan.id, "post": "navigator"}
    assert "has a navigator already" in refusal(player, "voyages:take_post", voyage.id, **taken)
    player.do("voyages:take_post", voyage.id, **taken | {"post": "captain"})
    assert (saved(gm, voyage.id).convoy[0].captain, sheet_of(gm, nan).duty) == (nan.id, "")
    gm.do("voyages:end", voyage.id)
    player.do("voyages:take_duty", nan.id, duty="drill")
    assert sail_to(gm, trader, "Havana").convoy[0].captain == bob.id


def test_duties_add_no_click_to_a_day(gm, player, full):
    ship = in_port(gm, "Port Royal", hits_lost=4, company=seventh_day(Mood.SULLEN))
    for duty in (SeaDuty.FISH, SeaDuty.CARPENTER, SeaDuty.SPIRITS):
        aboard(player, ship, duty=duty, skills=tuple(Skill), constitution=3, charisma=3)
    voyage = sail_to(gm, ship, "Bridgetown")
    gm.do("voyages:weigh_anchor", voyage.id)
    gm.do("voyages:sail", voyage.id)
    assert not gm.pending_action and gm.read("voyages:log", voyage.id).count("Nan ") >= 3


@pytest.mark.parametrize(
    ("about", "fish", "food"), [({"tariff": default_tariff()}, 11, 94), ({}, 20, 0)]
)
def test_with_markets_a_hungry_crew_eats_the_salt_fish_and_not_the_silk(about, fish, food):
    cargo = (Lot("Silk", Decimal(5)), Lot("Salt fish", Decimal(20)))
    voyage = trip(about=about, provisions=Decimal(0), crew=Crew(14), cargo=cargo)
    company_after(1, voyage)
    ship = voyage.ships[0]
    assert ([lot.tons for lot in ship.cargo], ship.provisions) == ([5, fish], food)


def starve(gm, ship):
    """Until they rise."""
    gm.do("shipyard:lie_in_port", ship.id, days=58)
    voyage = sail_to(gm, moved(gm, ship, provisions=Decimal(0)), "Bridgetown")
    gm.do("voyages:weigh_anchor", voyage.id)
    while not saved(gm, voyage.id).encounters:
        gm.do("voyages:sail_on", voyage.id, on_encounter="log")
    return saved(gm, voyage.id)


def test_a_crew_starved_and_unpaid_comes_to_mutiny_and_is_brought_round_again(gm, player, trader):
    voyage = starve(gm, trader)
    assert (voyage.day.number, now(gm, trader).company.mood) == (4, Mood.MUTINOUS)
    told = "60 days without wages and 3 days without food, and they want food and their wages."
    assert told in gm.read("voyages:voyage", voyage.id)
    assert "Mutiny" not in player.read("voyages:voyage", voyage.id)
    assert "encounter waits" in refusal(gm, "voyages:sail", voyage.id)
    assert "how the mutiny ends" in refusal(gm, "voyages:encounter", voyage.id, 0, verb="dismiss")
    gm.do("voyages:mutiny", voyage.id, ship=trader.id, outcome="talked")
    assert "Pay $427 in wages" in gm.read("voyages:voyage", voyage.id)
    gm.do("voyages:end", voyage.id, place="Santo Domingo")
    # One in ten of a sullen crew, rounded up.
    assert now(gm, trader).crew.hands == 12
    gm.do("shipyard:buy_stores", trader.id, days=30)
    gm.do("shipyard:pay_wages", trader.id)
    gm.do("shipyard:give_leave", trader.id)
    steps = [(step.mood.label, step.reason) for step in now(gm, trader).company.steps]
    assert steps == [
        ("sullen", "60 days without wages"),
        ("mutinous", "3 days without food"),
        ("sullen", "they were talked round"),
        ("steady", "their back pay"),
        ("willing", "shore leave"),
    ]
    assert all(reason in player.read("shipyard:ship", trader.id) for _, reason in steps)
    assert chest(gm) == 50_000 - 360 - 427 - 24


def test_mutineers_who_have_had_their_way_do_not_take_the_ship(gm, trader):
    moved(gm, trader, company=Company(Mood.MUTINOUS, aggrieved=True), unpaid=900)
    voyage = sail_to(gm, trader, "Cartagena")
    gm.do("voyages:weigh_anchor", voyage.id)
    gm.do("voyages:sail_on", voyage.id, days=1, on_encounter="log")
    assert "They take the ship" in gm.read("voyages:voyage", voyage.id)
    gm.do("shipyard:pay_wages", trader.id)
    page = gm.read("voyages:voyage", voyage.id)
    assert "had their way" in page and "They take the ship" not in page


def test_a_mutiny_may_be_put_down_put_off_or_lost(gm, player, trader):
    nan, voyage = aboard(player, trader, duty=SeaDuty.LOOKOUT), starve(gm, trader)
    gm.do("voyages:mutiny", voyage.id, ship=trader.id, outcome="put-down")
    assert (now(gm, trader).crew, now(gm, trader).prisoners) == (Crew(12, passengers=2), 2)
    gm.undo()
    gm.do("voyages:mutiny", voyage.id, ship=trader.id, outcome="simmers")
    moved(gm, trader, provisions=Decimal(900))
    while not saved(gm, voyage.id).encounters:
        gm.do("voyages:sail_on", voyage.id, on_encounter="log")
    assert saved(gm, voyage.id).day.number == 11
    gm.do("voyages:mutiny", voyage.id, ship=trader.id, outcome="seized")
    assert (now(gm, trader).party, sheet_of(gm, nan).ship) == (None, None)
    assert saved(gm, voyage.id).stage == "ended"


@pytest.fixture
def calling(gm, trader):
    voyage = sail_to(gm, trader, "Montego Bay")
    gm.do("voyages:add_port", voyage.id, port="Grand Cayman")
    gm.do("voyages:weigh_anchor", voyage.id)
    while not (saved(gm, voyage.id).calling or saved(gm, voyage.id).halt):
        gm.do("voyages:sail_on", voyage.id, on_encounter="log")
    return voyage


def test_a_voyage_ended_during_a_call_ends_in_that_port(gm, trader, calling):
    gm.do("voyages:end", calling.id)
    assert now(gm, trader).location.harbour == "Montego Bay"


def test_a_call_is_over_once_the_gm_moves_her(gm, trader, calling):
    away = {"reckoned_heading": 0, "reckoned_miles": 40, "true_heading": 0, "true_miles": 40}
    gm.do("voyages:correct", calling.id, **away)
    assert now(gm, trader).location.harbour == ""


def test_a_voyage_ended_at_sea_gives_players_no_port_to_deal_in(gm, player, trader):
    gm.set_options(players_act=True)
    aboard(player, moved(gm, trader, crew=Crew(14, passengers=2), prisoners=2))
    voyage = sail_to(gm, trader, "Cartagena")
    gm.do("voyages:weigh_anchor", voyage.id)
    gm.do("voyages:sail_on", voyage.id, days=2, on_encounter="log")
    gm.do("voyages:end", voyage.id)
    assert "not in a port" in refusal(player, "shipyard:muster", trader.id, way="hire", sailors=1)
    assert "not in a port" in refusal(
        gm, "shipyard:release_prisoners", trader.id, many=2, how="ransom"
    )
    assert "in port" in refusal(gm, "shipyard:give_leave", trader.id)


def test_prisoners_taken_off_a_wreck_are_prisoners_still(gm, trader):
    held = in_port(gm, "Port Royal", name="Gaol", crew=Crew(8, passengers=3), prisoners=3)
    gm.do("voyages:sail_here", found(gm, "Nassau").id, ships=[trader.id, held.id])
    voyage = newest_voyage(gm)
    gm.do("voyages:weigh_anchor", voyage.id)
    gm.do("voyages:abandon", voyage.id, held.id, people=trader.id)
    assert now(gm, trader).prisoners == 3


def test_she_lies_over_at_a_port_of_call_and_can_trade_there(gm, trader, calling):
    assert "She lies at Montego Bay" in gm.read("voyages:voyage", calling.id)
    assert deal(gm, trader, "hides", 5) < 0
    until_stopped(gm, calling)
    assert "Montego Bay" in gm.read("voyages:chart_prices", good="hides")


@pytest.mark.parametrize(("lies_over", "calling"), [(True, "Matanzas"), (False, "")])
def test_only_where_ports_have_business_does_a_call_take_the_rest_of_the_day(lies_over, calling):
    about = {"lies_over": lies_over}
    voyage = Trip("Matanzas", "Cayo Hueso", start="Havana", chart="caribbean", about=about)
    roller = seeded_roller(3)
    while len(voyage.voyage.route) > 1:
        voyage.sail(roller=roller, on_encounter=OnEncounter.LOG)
    assert voyage.voyage.calling == calling
    assert (voyage.voyage.true == voyage.world.sea.port("Matanzas").point) == lies_over


def runs(gm, ship):
    return counsel(gm.viewer, now(gm, ship)).runs


def test_runs_are_ranked_by_what_the_party_knows_and_nothing_else(gm, trader):
    before = runs(gm, trader)
    assert [it.daily for it in before] == sorted((it.daily for it in before), reverse=True)
    assert all(it.seen is None and it.daily == round(it.profit / it.days) > 0 for it in before)
    gm.do("shipyard:rule_price", found(gm, "Nassau").id, good="sugar", word="fetches", price=400)
    assert runs(gm, trader) == before
    move_to(gm, trader, "Nassau"), move_to(gm, trader, "Port Royal")
    best = runs(gm, trader)[0]
    assert (best.name, best.seen, max(best.goods, key=best.goods.get)) == (
        "Nassau",
        trader.date,
        "sugar",
    )
    set_standing(gm.viewer, NationRow.id_for("pirates"), FIRST_PARTY, Standing.HOSTILE)
    assert "Nassau" not in [it.name for it in runs(gm, trader)]


def test_a_runs_profit_is_after_wages_and_stores_and_its_cargo_is_one_press(gm, trader):
    best = runs(gm, trader)[0]
    moved(gm, trader, crew=Crew(14, marines=2))
    crowded = next(it for it in runs(gm, trader) if it.name == best.name)
    assert best.profit - crowded.profit == 3 * best.days
    page = gm.get("voyages:counsel", trader.id).text
    form, gm.at = next(it for it in forms_in(page) if it.action.endswith("/deal/")), None
    gm.do("shipyard:deal", trader.id, **form.values)
    assert chest(gm) == 50_000 - crowded.cost
    assert {lot.name.lower(): lot.tons for lot in now(gm, trader).cargo} == crowded.goods
    laden = runs(gm, trader)[0]
    assert (laden.name, laden.cargo) == (best.name, "what is aboard")


def test_plunder_aboard_is_ranked_by_where_it_sells_better_than_here(gm, trader):
    moved(gm, trader, cargo=(Lot("Cacao", Decimal(278)),))
    assert re.match("Willemstad|Vera Cruz|Campeche", runs(gm, trader)[0].name)
