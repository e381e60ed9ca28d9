"""Meeting traffic and finding secret places, at sea and in port (W1, W4)."""

import dataclasses
import random
import uuid
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from pytest import approx

from battles.models import BattleRow
from campaigns.rules.party import FIRST_PARTY
from engine.actions import runner
from engine.core.state import NOBODY
from engine.models import Step
from shipyard.actions.corrections import correct_ship
from shipyard.actions.fleet import change_hands
from shipyard.rules.ship import Lot, Sight
from tests.support.cast import words
from tests.support.dice import seeded_roller
from tests.support.factories import ShipFactory
from tests.support.remote import eventually
from tests.support.staging import own_chart
from tests.voyages.support import SUCCESS, Trip, on_earth, saved
from tests.world.support import (
    MARCH,
    add_place,
    drawn,
    found,
    in_port,
    moved,
    names_drawn,
    newest_voyage,
    now,
    on_her_round,
    round_of,
    sail_to,
    until_stopped,
)
from voyages.actions import places
from voyages.rules.orders import Order, obey
from voyages.rules.passage import run_passage
from voyages.rules.voyage import Day, Stage, Waypoint
from world.models import NationRow
from world.queries.gazetteer import gazetteer
from world.rules.factions import Standing
from world.rules.geometry import Surface
from world.rules.lookout import Lookout
from world.rules.places import Place
from world.rules.traffic import Call, Itinerary


def cay_at(*point):
    return Place(uuid.uuid4(), "Cay", point=point, secret=True)


def crossing(*marks):
    calls = (Call("", marks[0][1:]), Call("Port", marks[-1][1:], 0, None, *[marks[-1][0]] * 2))
    start = MARCH.toordinal()
    return Itinerary(
        uuid.uuid4(), "Trader", chart="grid", calls=calls, begins=MARCH, start=start, marks=marks
    )


def northward(*places, traffic=()):
    """A sloop that makes 12 mph on a plain success."""
    about = {"lookout": Lookout(Surface(), places, traffic), "traffic": {t.id for t in traffic}}
    return Trip((0, 5000), about=about)


def test_a_secret_place_stops_her_as_it_comes_within_15_miles_and_the_log_shows_no_seam():
    trip, plain = northward(cay_at(9, 72), cay_at(15.5, 200)), northward()
    trip.sail("7s", *SUCCESS)
    [met] = trip.voyage.encounters
    assert (trip.voyage.day.hour, trip.voyage.true[1]) == approx((5, 60), abs=1)
    assert met.row.text == "Bearing NE, at hour 5 of the day." and "Logged" not in trip.roller.log
    trip.change(encounters=())
    trip.sail()
    plain.sail("7s", *SUCCESS)
    assert trip.roller.log == plain.roller.log.splitlines()[-1] == "Logged 288 miles in 24 hours."
    assert (trip.voyage.track, trip.voyage.encounters) == (plain.voyage.track, ())


def test_it_is_her_true_track_that_counts():
    for true, sighted in (((40, 0), True), ((0, 0), False)):
        trip = northward(cay_at(45, 100))
        trip.change(true=true)
        trip.sail("7s", *SUCCESS)
        assert bool(trip.voyage.encounters) == sighted


@pytest.mark.parametrize(("crosses_on", "met"), [(0.9, True), (1.5, False)])
def test_tracks_must_cross_on_the_same_day(crosses_on, met):
    trip = northward(
        traffic=(crossing((0, -100 * crosses_on, 135), (9, 900 - 100 * crosses_on, 135)),)
    )
    trip.sail("7s", *SUCCESS)
    assert (bool(trip.voyage.encounters), trip.voyage.day.hour) == (
        met,
        approx(10 if met else 24, abs=0.1),
    )


def test_a_ship_in_company_is_one_encounter_and_one_with_no_ships_is_none():
    consort = crossing((0, 5, 0), (20, 5, 5760))
    trip = northward(traffic=(consort,))
    trip.sail("7s", *SUCCESS)
    trip.change(encounters=())
    trip.sail()
    trip.sail("8s", *SUCCESS)
    assert trip.voyage.day.over and not trip.voyage.encounters
    ghost = Trip((0, 5000), about={"lookout": Lookout(Surface(), (), (consort,))})
    ghost.sail("7s", *SUCCESS)
    assert not ghost.voyage.encounters


def test_a_lookout_sees_across_the_180th_meridian():
    lookout = Lookout(Surface(globe=True), (cay_at(-179.95, 10),), ())
    assert [each.name for each in lookout.along((539.9, 9), (539.9, 11), MARCH)] == ["Cay"]


@pytest.mark.parametrize("error", [0, 10, 70])
def test_she_finds_a_place_that_is_on_no_coast_however_far_out_she_is(error):
    wreck = Waypoint(on_earth(14, -76), "Wreck", offshore=True)
    ship = ShipFactory(provisions=10**6, hull="huge-brig")
    trip = Trip(wreck, start=Waypoint(on_earth(14, -70)), chart="caribbean", ships=[ship])
    trip.change(true=trip.world.sea.surface.ahead(trip.voyage.true, 0, error))
    assert run_passage(trip.voyage, trip.ships, trip.world, seeded_roller(2)).arrived


def test_a_discovery_is_the_gms_to_reveal_or_to_keep(gm, player):
    voyage = sail_to(gm, in_port(gm, "Port Royal"), "Cartagena")
    (x, y), (to_x, to_y) = (each.point for each in (voyage.start, *voyage.route)[-2:])
    cay = replace(cay_at((x + to_x) / 2, (y + to_y) / 2), name="Gallows Cay", id=NOBODY)

    cay_id = places.add_place(gm.viewer, cay).result
    gm.do("voyages:weigh_anchor", voyage.id)
    assert until_stopped(gm, voyage).encounters[0].sighting.name == "Gallows Cay"
    assert "A discovery Gallows Cay" in gm.read("voyages:voyage", voyage.id)
    assert "not rolled for" in gm.refused("voyages:encounter", voyage.id, 0, verb="reroll")[""]
    gm.do("voyages:encounter", voyage.id, 0, verb="dismiss")
    assert "Gallows" not in player.read("journal") + str(names_drawn(player))
    gm.undo()
    gm.do("voyages:encounter", voyage.id, 0, verb="reveal")
    assert "Gallows Cay" in names_drawn(player)
    assert "Gallows Cay is on the chart" in player.read("voyages:card", cay_id)


def test_the_nearest_port_is_never_a_secret_one(gm):
    add_place(gm, "Lair", 15, -75, secret="on")
    trip = Trip("Panama", start=Waypoint(on_earth(15.2, -75)), chart="caribbean")
    for sea, port in (
        (gazetteer(gm.campaign), "Lair"),
        (gazetteer(gm.campaign).known, "Île-à-Vache"),
    ):
        world = dataclasses.replace(trip.world, sea=sea.sea("caribbean"))
        assert (
            obey(Order.NEAREST, trip.voyage, trip.ships, world, seeded_roller()).destination == port
        )
    trip.change(halt="no route", route=())
    voyage = trip.save(gm.campaign)
    gm.do("voyages:order", voyage, order="nearest")
    assert saved(gm, voyage).destination == "Île-à-Vache"


@pytest.fixture
def hunt(gm):
    """The party's sloop, under way to lie in wait for a damaged and laden Spaniard."""
    gm.set_options(wind_belts=True)
    ours = in_port(gm, "Port Royal")
    laden = {"hits_lost": 2, "cargo": (Lot("Silver", 40),), "faction": NationRow.id_for("spain")}
    prize = on_her_round(gm, "Cartagena 6\nHavana 5", figures=laden, repeat="at once")
    gm.do("voyages:intercept", prize.itinerary, ships=[ours.id])
    gm.do("voyages:weigh_anchor", newest_voyage(gm).id)
    return newest_voyage(gm), prize


@pytest.mark.parametrize("seed", range(3))
def test_she_lies_in_wait_and_meets_her_on_the_day_foretold(gm, player, hunt, seed, monkeypatch):
    voyage, _ = hunt
    monkeypatch.setattr(runner, "chance", random.Random(seed).random)
    due = voyage.route[-1].until
    assert f"Sights Santa Rosa on {gm.viewer.day(due)}" in gm.read("voyages:chart")
    assert f"lies to until {gm.viewer.day(due)}" in player.read("voyages:voyage", voyage.id)
    met = until_stopped(gm, voyage)
    assert (met.day.date, met.encounters[0].sighting.name) == (due, "Santa Rosa")
    assert "Santa Rosa" not in player.read("voyages:voyage", voyage.id)
    assert met.day.miles or not met.day.raises, "A day on her station needs no roll."


def test_the_gms_forecast_names_her_and_a_players_does_not(gm, player, hunt):
    def forecast(person):
        eventually(lambda: "load delay" not in person.get("voyages:forecast", hunt[0].id).text)
        return person.read("voyages:forecast", hunt[0].id)

    assert "Likely to sight secret Santa Rosa :" in forecast(gm)
    assert "Likely to sight" not in forecast(player)


def fight(gm, voyage):
    until_stopped(gm, voyage)
    gm.do("battles:engage", voyage.id, place=0)
    return BattleRow.all(gm.campaign)[-1]


def test_that_very_ship_is_fought_and_if_she_gets_away_her_damage_slows_her(gm, hunt):
    voyage, prize = hunt
    battle, before = fight(gm, voyage), round_of(gm, prize)
    fought = now(gm, prize)
    assert (fought.battle, fought.hits_lost, fought.cargo) == (battle.id, 2, prize.cargo)
    moved(gm, prize, masts_lost=1)
    gm.do("battles:signal", battle.id, prize.id, signal="flees")
    gm.do("battles:settle", battle.id)
    after, noon = round_of(gm, prize), saved(gm, voyage.id).day.date.toordinal() + 0.5
    assert after.at(noon).point == approx(before.at(noon).point)
    assert after.at(noon).next_at - noon > 1.7 * (before.at(noon).next_at - noon)
    assert now(gm, prize).masts_lost == 1 and not until_stopped(gm, voyage).encounters


def test_a_prize_leaves_her_round_and_her_faction_may_hear_of_it(gm, player, hunt):
    voyage, prize = hunt
    battle = fight(gm, voyage)
    gm.do("battles:signal", battle.id, prize.id, signal="strikes her colours")
    gm.do("battles:settle", battle.id)
    assert gm.pending_action.question.prompt == "Santa Rosa is taken. Does word of it reach Spain?"
    gm.answer("yes")
    taken, world = now(gm, prize), gazetteer(gm.campaign)
    assert (taken.party, taken.itinerary, taken.faction) == (FIRST_PARTY, None, None)
    assert (taken.voyage, world.traffic) == (voyage.id, {})
    assert world.factions[prize.faction].toward(FIRST_PARTY) is Standing.WARY
    assert "Spain is now wary toward the party." in player.read("journal")
    gm.undo()
    assert round_of(gm, prize) and not gazetteer(gm.campaign).factions[prize.faction].standings


@pytest.mark.parametrize(("answer", "sight"), [("yes", Sight.SEEN), ("keep", Sight.HIDDEN)])
def test_in_port_she_is_seen_by_those_in_port_if_the_gm_agrees(gm, player, answer, sight):
    moored = on_her_round(gm, "Matanzas 90\nNassau")
    voyage = sail_to(gm, in_port(gm, "Havana"), "Matanzas")
    gm.do("voyages:weigh_anchor", voyage.id)
    assert until_stopped(gm, voyage).encounters == ()
    assert (
        "At Matanzas, and hidden from the players: Santa Rosa" in gm.pending_action.question.prompt
    )
    gm.answer(answer)
    assert (saved(gm, voyage.id).stage, now(gm, moored).sight) == (Stage.ENDED, sight)
    seen = "Santa Rosa" in player.read("voyages:card", found(gm, "Matanzas").id)
    assert seen == ("Santa Rosa" in str(drawn(player.get("voyages:chart")))) == (answer == "yes")
    gm.do("shipyard:lie_in_port", voyage.convoy[0].ship, days=100)
    assert "Santa Rosa" not in str(drawn(player.get("voyages:chart")))


def test_a_ship_that_comes_in_while_the_party_lies_there_is_seen_once(gm, player):
    ours = in_port(gm, "Havana")
    on_her_round(gm, "Nassau\nHavana 30\nNassau")
    gm.do("shipyard:lie_in_port", ours.id, days=10)
    assert "At Havana, and hidden from the players: Santa Rosa" in gm.pending_action.question.prompt
    gm.answer("yes")
    gm.do("shipyard:lie_in_port", ours.id, days=1)
    assert not gm.pending_action and player.read("journal").count("In the harbour: Santa Rosa") == 1


def test_her_round_follows_her_speed_and_she_leaves_it_where_she_is(gm):
    ship = on_her_round(gm, "Nassau\nHavana")
    sound = round_of(gm, ship)
    correct_ship(gm.viewer, ship.id, {"masts": 1})
    assert round_of(gm, ship).calls[1].arrives > 1.5 * sound.calls[1].arrives
    correct_ship(gm.viewer, ship.id, {"masts": 2})
    assert round_of(gm, ship).calls[1].arrives == approx(sound.calls[1].arrives)
    noon = round_of(gm, ship).at(MARCH.toordinal() + 0.5)
    change_hands(gm.viewer, ship.id, FIRST_PARTY)
    assert now(gm, ship).location.point == noon.point and not gazetteer(gm.campaign).traffic


def test_undo_cannot_take_a_map_from_under_an_itinerary(gm):
    key = own_chart(gm, "The Inner Sea", "black")
    uploaded = Step.objects.filter(label__contains="Inner Sea").earliest("id")
    on_her_round(gm, "20, 20\n30, 30", chart=key)
    goes_too = gm.read("campaigns:undo_to", step=uploaded.pk).partition("must go with it")[2]
    assert "Give Santa Rosa an itinerary" in goes_too


def test_sail_on_can_apply_every_encounter_but_stop_for_a_sail(gm):
    voyage = Trip((0, 20_000), ships=[ShipFactory(provisions=10**6)]).save(gm.campaign)
    gm.do("add_roll_table", name="Sails", pasted="Gulls\nA flag [sail pirate]", where="everywhere")
    with patch.object(runner, "chance", random.Random(3).random):
        gm.do("voyages:sail_on", voyage, days=365, on_encounter="sails")
    assert [each.row.title for each in saved(gm, voyage).encounters] == ["A flag"]


def test_sail_on_does_not_stop_twice_for_the_same_news(gm):
    trip = Trip((0, 20_000))
    trip.change(today=Day(1, trip.ships[0].date, "5♣", 3.0, news="a landfall"))
    voyage = trip.save(gm.campaign)
    assert "3 days sailed" in words(gm.do("voyages:sail_on", voyage, days=3, on_encounter="log"))
