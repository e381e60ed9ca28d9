"""What a beaten merchant carries and what becomes of it (T5), and life aboard in a battle."""

import json
import re
from decimal import Decimal
from html import unescape

import pytest
from msgspec.structs import replace

from battles.rules import losses, muster
from battles.rules.battle import Battle, Side
from battles.rules.life import beat_to_quarters
from battles.rules.positioning import stance
from campaigns.rules.characters import SeaDuty
from campaigns.rules.party import FIRST_PARTY
from shipyard.models import ShipRow
from shipyard.rules.company import Company, Mood
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Fate, Lot
from tests.battles.support import Fray, at_the_guns, foe, friend, hand, laid, shoot
from tests.support.dice import ScriptedRoller
from tests.support.trade import chest, refusal
from tests.world.support import found, in_port, now
from world.models import NationRow
from world.queries.gazetteer import gazetteer

CARGO = (Lot("Sugar", Decimal(200)), Lot("Indigo", Decimal(10), 999))


@pytest.fixture
def struck(gm, full):
    """Petrel has 50 hands and 48 t free. Vixen has 18 hands and 2 passengers."""
    prey = foe(hull="small-brig", guns={"long-4.broadside": 4}, crew=Crew(14, 4, 0, 2))
    ours = friend(guns={"long-8.broadside": 16}, provisions=Decimal(3900))
    fray = Fray(gm, [ours], [replace(prey, cargo=CARGO, coin=1500, provisions=Decimal(600))])
    fray.do("signal", prey.id, signal="strikes her colours")
    return fray


def sheet(fray, fate, **taken):
    uid = fray.vixen.id
    fate = f"prize:{fray.petrel.id}" if fate == "prize" else fate
    form = {"listed": [uid], f"fate-{uid}": fate, f"prize_crew-{uid}": 14}
    taken = {"taker": fray.petrel.id, "coin": "on"} | taken
    return form | {f"take-{uid}.{name}": value for name, value in taken.items()}


def test_one_sheet_moves_cargo_coin_stores_and_guns_and_lets_her_go(gm, struck):
    goods = {"cargo.Indigo": 10, "cargo.Sugar": 20, "gun.long-4.broadside": 2}
    struck.do("settle", **sheet(struck, "keep", provisions=150, shot=800, signing=3, **goods))
    ours, theirs = struck.petrel, struck.vixen
    assert ours.cargo == (Lot("Indigo", Decimal(10)), Lot("Sugar", Decimal(20)))
    assert (ours.provisions, ours.shot, ours.fit.rating, ours.crew.hands) == (4050, 4800, 18, 53)
    assert (theirs.cargo, theirs.coin, theirs.party) == ((Lot("Sugar", Decimal(180)),), 0, None)
    assert (theirs.provisions, theirs.shot, theirs.fit.rating, theirs.crew.heads) == (
        450,
        3200,
        2,
        17,
    )
    assert (chest(gm), ours.company.mood) == (51_500, Mood.WILLING)
    gm.undo()
    assert (chest(gm), struck.vixen.cargo, struck.petrel.company) == (50_000, CARGO, Company())


def test_plunder_must_fit_and_must_be_there(struck):
    def no(**taken):
        return struck.refused("settle", **sheet(struck, "keep", **taken))

    assert no(**{"cargo.Sugar": 49}) == "Petrel: The hold is 1 t over its 105 t."
    assert no(**{"cargo.Indigo": 11}) == "Vixen carries only 10 t of Indigo."
    assert no(signing=19) == "Vixen has only 18 hands."
    assert "not a number" in no(shot="lots")
    assert no(taker=struck.vixen.id) == "That ship cannot plunder Vixen."


def test_no_one_turns_surgeon_once_the_dead_are_counted(gm, full):
    who = hand(duty=SeaDuty.DRILL)
    Fray(gm, [friend()], [foe()], pcs=[who])
    assert "is in a battle" in refusal(gm, "voyages:take_duty", who.id, duty="surgeon")


def test_a_prizes_coin_goes_to_the_chest_though_markets_came_on_in_the_battle(gm, rich):
    fray = Fray(gm, [friend()], [foe(coin=500)])
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    gm.set_options(markets=True)
    uid, before = fray.vixen.id, chest(gm)
    terms = {f"fate-{uid}": f"prize:{fray.petrel.id}", f"prize_crew-{uid}": 10}
    fray.do("settle", listed=[uid], **terms)
    assert (fray.vixen.coin, chest(gm) - before) == (0, 500)


def test_the_best_that_fits_is_the_dearest_first(gm, player, struck):
    page = gm.get("battles:battle", struck.id).text
    best = json.loads(unescape(re.search(r'data-fills="([^"]*)"', page)[1]))
    assert {name.rpartition(".")[2]: tons for name, tons in best.items()} == {
        "Indigo": "10",
        "Sugar": "38",
    }
    assert re.search(r"Sugar, t: 200 About \$6,400 .* Coin: \$1,500", struck.read(player))


def test_a_ransom_is_quoted_before_it_is_paid(gm, struck):
    form = sheet(struck, "ransom", quarter="ransomed", **{"cargo.Indigo": 10})
    # 35% of the $26,000 that she would sell for and of 200 t at $32; and 20 heads at $20.
    lines = "Coin from Vixen: +$1,500. Ransom of Vixen: +$11,340. Ransom of Vixen's people: +$400."
    preview = gm.read("battles:preview_terms", struck.id, **form)
    assert lines in preview and "Vixen is ransomed, and let go" in preview
    assert "prize" not in preview
    assert "comes to $13,240" in struck.refused("settle", **form, quote=1500)
    struck.do("settle", **form, draft="on", quote=13_240)
    assert chest(gm) == 50_000
    struck.do("settle", **form, quote=13_240)
    assert (chest(gm), struck.vixen.crew) == (63_240, Crew(14, 4, 0, 2))


@pytest.mark.parametrize(
    ("fate", "quarter", "in_ours", "in_theirs"),
    [
        ("prize", "", 0, 18),
        ("prize", "held", 18, 0),
        ("prize", "landed", 0, 0),
        ("scuttle", "held", 18, 0),
    ],
)
def test_her_people_sign_on_or_are_held_or_landed(gm, struck, fate, quarter, in_ours, in_theirs):
    struck.do("settle", **sheet(struck, fate, signing=2, quarter=quarter))
    ours, theirs = struck.petrel, struck.vixen
    assert (ours.prisoners, ours.crew.passengers, theirs.prisoners) == (in_ours, in_ours, in_theirs)
    assert ours.crew.hands + theirs.crew.hands == 52 and chest(gm) == 51_500
    assert theirs.fate is (Fate.SUNK if fate == "scuttle" else Fate.AFLOAT)
    assert not any(lot.cost for lot in theirs.cargo)


def test_with_real_dice_a_roll_in_the_aftermath_does_not_lose_its_quote(gm, struck):
    gm.set_options(ask_dice=True)
    form = sheet(struck, "prize") | {f"advance-{struck.vixen.id}": "on"}
    gm.do("battles:settle", struck.id, **form, quote=1500)
    gm.do("campaigns:answer", gm.pending_action.asked, typed0="1", quote=0)
    assert (chest(gm), struck.battle.over) == (51_500, True)


def test_a_faction_may_resent_a_ship_that_is_plundered_and_let_go(gm, struck):
    gm.do("shipyard:set_allegiance", struck.vixen.id, faction=NationRow.id_for("spain"))
    gm.do("battles:settle", struck.id, **sheet(struck, "keep"), quote=1500)
    assert "Vixen is plundered" in gm.pending_action.question.prompt


def test_as_printed_the_aftermath_has_no_plunder(gm):
    fray = Fray(gm, theirs=[foe(cargo=CARGO[:1], hull="small-brig")])
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    assert not re.search("(?i)plunder|ransom|coin|chest:", fray.read())
    assert "cannot become" in fray.refused("settle", **sheet(fray, "ransom"))


def test_a_ready_made_merchant_carries_the_exports_of_a_port_near_the_party(gm, full):
    in_port(gm, "Macao")
    gm.do("shipyard:make_ready", hull="small-brig", loadout="merchant")
    ship = ShipRow.all(gm.campaign)[-1]
    origin = gazetteer(gm.campaign).places[ship.lading.origin]
    assert origin.point[0] > 90 and {lot.name for lot in ship.cargo} == set(origin.exports)
    assert sum(lot.tons for lot in ship.cargo) == 236 and 750 <= ship.coin <= 2250
    assert f"From {origin.name} for" in gm.read("shipyard:ship", ship.id)


@pytest.mark.parametrize("chosen", [False, True])
def test_on_an_itinerary_she_has_her_last_ports_cargo_unless_the_gm_chose_it(gm, full, chosen):
    ours = in_port(gm, "Havana")
    gm.do("shipyard:make_ready", hull="small-brig", loadout="merchant")
    ship = ShipRow.all(gm.campaign)[-1]
    gm.do("voyages:add_itinerary", ships=[ship.id], calls="Belize\nHavana 90")
    assert {lot.name for lot in now(gm, ship).cargo} == set(found(gm, "Belize").exports)
    if chosen:
        gm.do("shipyard:trade", ship.id, way="buy", name="Relics", tons=1, price=0)
    gm.do("shipyard:lie_in_port", ours.id, days=40)
    gm.go_on()
    gm.do("battles:start", ours=[ours.id], ships=[ship.id])
    gm.go_on()
    carried = (
        {*found(gm, "Belize").exports, "Relics"} if chosen else set(found(gm, "Havana").exports)
    )
    assert {lot.name for lot in now(gm, ship).cargo} == carried


def test_a_ship_of_the_gms_own_design_can_be_laden_too(gm, full):
    gm.do("shipyard:launch", hull="small-brig", owner="gm")
    gm.do("shipyard:load_for_route", (ship := ShipRow.all(gm.campaign)[-1]).id)
    assert sum(lot.tons for lot in now(gm, ship).cargo) == 256 and now(gm, ship).coin


@pytest.mark.parametrize(("life", "holds"), [(True, False), (False, True)])
def test_mood_tells_on_morale(life, holds):
    fight = laid(10, 10, ours=[friend(company=Company(Mood.SULLEN))], life_aboard=life)
    assert losses.morale_holds(fight, fight.vessels[0]) == holds


def test_a_lookout_and_a_drill_tell_as_a_battle_at_sea_begins():
    ours = friend(voyage=FIRST_PARTY)
    pcs = [hand(duty=duty, ship=ours.id) for duty in (SeaDuty.LOOKOUT, SeaDuty.DRILL)]
    scene = muster.drawn_up(Battle(FIRST_PARTY, ""), [ours], [foe()])
    beat_to_quarters(scene, pcs, ScriptedRoller(10, 10))
    assert ("sighted first", 2) in stance(scene, Side.PARTY).modifiers
    assert scene.vessels[0].status.drilled


@pytest.mark.parametrize(("turn", "script", "hits"), [(1, [5, 1], 6), (2, [5], 7)])
def test_drill_counts_in_the_first_turn_alone(turn, script, hits):
    fight = at_the_guns(*script, turn=turn)
    fight.vessels[0].update_status(drilled=True)
    shoot(fight)
    assert fight.vessels[1].ship.hits == hits


@pytest.mark.parametrize(
    ("face", "hands", "feeling"), [(20, 44, Mood.SULLEN), (5, 52, Mood.STEADY)]
)
def test_a_surgeon_may_keep_a_battles_losses_from_being_heavy(gm, full, face, hands, feeling):
    fray = Fray(gm, pcs=[hand(duty=SeaDuty.SURGEON)])
    fray.do("correct_ship", fray.petrel.id, dead=16, captain_in_sight="on")
    fray.do("signal", fray.vixen.id, signal="flees")
    gm.set_options(ask_dice=True)
    fray.do("settle", typed=[face])
    assert (fray.petrel.crew.hands, fray.petrel.company.mood) == (hands, feeling)
