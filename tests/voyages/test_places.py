"""Places on the Chart (W1): adding, changing and hiding them, and sailing to them."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace
from pytest import approx

from campaigns.rules.party import FIRST_PARTY
from shipyard.actions.corrections import correct_ship
from shipyard.actions.fleet import change_hands
from shipyard.rules.ship import Sight
from tests.support.cast import Person
from tests.support.factories import ShipFactory, place
from tests.support.staging import own_chart
from tests.voyages.support import on_earth, saved, to_panama
from tests.world.support import (
    add_place,
    drawn,
    found,
    in_port,
    names_drawn,
    newest_voyage,
    now,
    on_her_round,
    round_of,
    sail_to,
    until_stopped,
)
from voyages.actions import places as actions
from voyages.actions.places import change_place
from voyages.models import VoyageRow
from weathergage.backup.exporting import export_campaign
from weathergage.backup.importing import import_campaign
from world.display.markdown import as_html
from world.models import ChartRow, NationRow, NoteRow, PortRow
from world.queries.gazetteer import gazetteer
from world.rules.charts import Port
from world.rules.places import Kind


def test_a_built_in_port_has_its_nation_size_and_trade(gm, player):
    card = player.read("voyages:card", found(gm, "Havana").id)
    assert "Port, a capital" in card and "Held by Spain Exports Tobacco, Sugar, Hides" in card


def test_every_default_row_passes_the_admins_own_checks(db):
    for model in (PortRow, NationRow):
        for row in model.objects.all():
            row.clean_fields()
            row.clean()


def test_an_admins_edit_reaches_every_campaign_but_one_whose_gm_has_changed_that_port(gm, rival):
    gm.do(
        "voyages:change_place",
        found(gm, "Nassau").id,
        name="Charles Towne",
        latitude=25.08,
        longitude=-77.34,
    )
    assert found(rival, "Nassau")
    row = PortRow.objects.get(key="nassau")
    row.name = "New Providence"
    row.save()
    assert found(rival, "New Providence") and not found(rival, "Nassau")
    assert found(gm, "Charles Towne") and not found(gm, "New Providence")


@pytest.mark.parametrize(
    ("latitude", "longitude"),
    [("15.5", "-75.25"), ("15,5 N", "75,25 w"), ("15°30′N", "75°15'W"), ("N 15 30", "−75.25°")],
)
def test_a_position_is_read_as_people_type_it(gm, latitude, longitude):
    assert add_place(gm, "Cay", latitude, longitude).point == approx(
        on_earth(15.5, -75.25), abs=1e-3
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"latitude": 4.6, "longitude": -74.1}, "miles inland, at 4°36′N 74°06′W"),
        ({"latitude": "82W", "longitude": "23N"}, "“82W” is not a latitude"),
        ({"latitude": -70}, "off the edge"),
        ({"longitude": 400}, "180° at most"),
        ({"name": "HAVANA"}, "There is a place named Havana already"),
    ],
)
def test_a_bad_place_is_named(gm, fields, message):
    form = {"name": "Bogotá", "latitude": 15, "longitude": -75} | fields
    assert message in str(gm.refused("voyages:add_place", **form))


def test_there_is_a_limit_and_built_in_ports_do_not_count(gm, monkeypatch):
    monkeypatch.setattr(actions, "MAX_PLACES", 1)
    add_place(gm, "One", 15, -75)
    assert "at most" in gm.refused("voyages:add_place", name="Two", latitude=15, longitude=-74)[""]


def test_hiding_and_revealing(gm, player):
    nassau = found(gm, "Nassau").id
    gm.do("voyages:show_place", nassau, secret="on")
    assert "Nassau" not in names_drawn(player) and "Nassau" in names_drawn(gm)
    assert player.get("voyages:card", nassau).status_code == 404
    gm.do("voyages:show_place", nassau)
    assert "Nassau" in names_drawn(player) and "Nassau is on the chart" in player.read("journal")


def test_a_place_that_the_party_is_at_or_bound_for_cannot_be_hidden(gm):
    sail_to(gm, in_port(gm, "Havana"), "Nassau")
    for name in ("Havana", "Nassau"):
        assert (
            "cannot be hidden"
            in gm.refused("voyages:show_place", found(gm, name).id, secret="on")[""]
        )


def test_no_route_or_berth_reveals_a_secret_place_unasked(gm, player):
    cay, ship = add_place(gm, "Lair", 15, -75, secret="on"), in_port(gm, "Port Royal")
    voyage = sail_to(gm, ship, "Cartagena")
    for name, ids, form in (
        ("voyages:sail_here", [cay.id], {"ships": [ship.id]}),
        ("voyages:add_port", [voyage.id], {"port": "lair"}),
        ("voyages:put_ship", [cay.id], {"ship": ship.id}),
    ):
        gm.do(name, *ids, **form)
        assert "Lair is secret. Reveal it" in gm.pending_action.question.prompt
        assert "Lair" not in player.read("voyages:voyage", voyage.id)
        gm.answer("yes")
        assert "Lair" in names_drawn(player)
        gm.undo()
        assert "Lair" not in names_drawn(player)


def test_a_ship_in_port_follows_its_new_name_and_position(gm):
    cay = add_place(gm, "Cay", 15, -75, kind="anchorage")
    ship = in_port(gm, "Cay")
    gm.do("voyages:change_place", cay.id, name="Bank", latitude=14, longitude=-74, kind="hazard")
    assert (now(gm, ship).location.place, found(gm, "Bank").kind) == ("Bank", Kind.HAZARD)
    assert now(gm, ship).location.point == approx(on_earth(14, -74), abs=1e-3)


def test_its_card_tells_what_has_happened_there_under_any_name(gm, player, rich):
    ship, havana = in_port(gm, "Matanzas"), found(gm, "Havana")
    voyage = sail_to(gm, ship, "Havana")
    gm.do("voyages:weigh_anchor", voyage.id)
    until_stopped(gm, voyage)
    gm.do("shipyard:trade", ship.id, name="Rum", tons=1, price=50, way="buy", override="x")
    gm.do("voyages:change_place", havana.id, name="La Habana", latitude=23.15, longitude=-82.36)
    here = player.read("voyages:card", havana.id)
    assert "She comes to anchor at Havana" in here and "1 t of Rum bought" in here
    assert "Rum bought" not in player.read("voyages:card", found(gm, "Matanzas").id)


def test_two_ships_that_leave_one_port_are_undone_apart(gm):
    first, second = (sail_to(gm, in_port(gm, "Havana", name=name), "Nassau") for name in "AB")
    for voyage in (first, second):
        gm.do("voyages:weigh_anchor", voyage.id)
    gm.undo(first.id)
    assert [saved(gm, each.id).stage for each in (first, second)] == ["plotting", "at sea"]


def test_sail_here_keeps_one_plan_for_a_ship_and_turns_one_that_is_at_sea(gm):
    ship = in_port(gm, "Havana")
    assert (
        "at Havana already"
        in gm.refused("voyages:sail_here", found(gm, "Havana").id, ships=[ship.id])[""]
    )
    sail_to(gm, ship, "Nassau")
    voyage = sail_to(gm, ship, "Campeche")
    assert [each.name for each in VoyageRow.all(gm.campaign)] == ["Havana to Campeche"]
    gm.do("voyages:weigh_anchor", voyage.id)
    gm.do("voyages:sail_on", voyage.id, days=2, on_encounter="log")
    true = saved(gm, voyage.id).true
    turned = sail_to(gm, ship, "Lisbon")
    assert (turned.id, turned.chart, turned.destination, turned.true) == (
        voyage.id,
        "world",
        "Lisbon",
        true,
    )


def test_a_ship_on_no_chart_is_offered_a_berth_and_not_a_course(gm):
    ship, havana = place(gm.campaign, ShipFactory(name="Wren")), found(gm, "Havana").id
    assert "Put Wren here" in (card := gm.read("voyages:card", havana)) and "Sail here" not in card
    assert "not on this chart" in gm.refused("voyages:sail_here", havana, ships=[ship.id])[""]


def test_the_chart_shows_players_the_reckoning_and_the_gm_everything(gm, player):
    trip = to_panama(ships=[ShipFactory(name="Petrel")])
    trip.change(true=on_earth(19, -84))
    trip.save(gm.campaign)
    on_her_round(gm, "Havana\nCartagena", figures={"sight": Sight.SEEN})
    in_port(gm, "Nassau", name="Hulk", party=None)

    def ships(person, **query):
        return {mark[1]: mark[2:4] for mark in drawn(person.get("voyages:chart", **query))["ships"]}

    assert ships(gm).keys() == {"Petrel", "Petrel, truly", "Santa Rosa", "Hulk"}
    assert ships(player) == ships(player, days=9) == {"Petrel": ships(gm)["Petrel"]}
    ahead = ships(gm, days=5)
    assert all(ahead[name] != ships(gm)[name] for name in ("Petrel", "Santa Rosa"))
    assert ahead == ships(gm, date="6 March")
    assert "is not a date" in gm.read("voyages:chart", date="soon")


def test_players_see_a_map_of_the_gms_once_their_ship_is_on_it(gm, player):
    chart, ship = own_chart(gm), place(gm.campaign, ShipFactory())
    home = found(gm, "Home", chart)
    assert player.get("voyages:features", chart=chart).status_code == 404
    assert player.get("voyages:card", home.id).status_code == 404
    gm.do("voyages:put_ship", home.id, ship=ship.id)
    gm.answer("yes")
    assert drawn(player.get("voyages:chart"))["picture"] and names_drawn(player, chart) == [
        "Away",
        "Home",
    ]
    gm.do("voyages:sail_here", found(gm, "Away", chart).id, ships=[ship.id])
    assert (newest_voyage(gm).chart, newest_voyage(gm).name) == (str(chart), "Home to Away")


def test_the_ports_that_1_0_0_saved_with_a_map_are_places_like_any_other(gm):
    chart = ChartRow.find(gm.campaign, own_chart(gm))
    place(gm.campaign, replace(chart, ports=(Port("Old", (5, 5)), Port("OLD", (9, 9)))))
    first, second = (p for p in gazetteer(gm.campaign).places_on(str(chart.id)) if p.point[0] < 10)
    gm.do("voyages:change_place", second.id, name="OLD", latitude=50, longitude=50)
    gm.do("voyages:remove_place", first.id)
    assert found(gm, "old", chart.id).point == (50, 50)


def test_the_world_travels_in_the_campaigns_file(staged, gm, rival):
    gm.do("campaigns:set_calendar", months="Thaw 30", today="3 Thaw 812")
    export_campaign(gm.campaign, file := io.BytesIO())
    file.seek(0)
    copy = Person(import_campaign(file, rival.member.user, admin=False).gm)
    parts = ("places", "factions", "people", "belts", "traffic")
    for read in (lambda c: [getattr(gazetteer(c), part) for part in parts], NoteRow.all):
        assert read(copy.campaign) == read(gm.campaign)
    assert copy.viewer.options.calendar == gm.viewer.options.calendar


def test_the_charts_queries_do_not_grow_with_the_world(gm, django_assert_num_queries):
    sail_to(gm, in_port(gm, "Havana"), "Cartagena")
    on_her_round(gm, "Havana\nNassau")
    gm.get("voyages:chart")
    with CaptureQueriesContext(connection) as few:
        gm.get("voyages:chart")
    queries = len(few)
    for number in range(5):
        add_place(gm, f"Cay {number}", 15, -70 - number, secret="on")
        on_her_round(gm, f"Havana\nCay {number}", f"Ship {number}")
    gm.get("voyages:chart")
    with django_assert_num_queries(queries):
        gm.get("voyages:chart")


@pytest.mark.parametrize("screen", ["shared_chart", "shared_screen"])
def test_the_shared_screen_draws_no_secret_place_though_the_gm_is_signed_in(gm, screen):
    add_place(gm, "Gallows Cay", 15, -75, secret="on")
    in_port(gm, "Havana")
    for page, has_it in ((screen, False), ("voyages:chart", True)):
        places = gm.client.get(drawn(gm.get(page))["features"]).text
        assert "Havana" in places and ("Gallows" in places) == has_it


@pytest.mark.parametrize("how", ["change_hands", "correct"])
@pytest.mark.parametrize("own_map", [False, True])
def test_no_action_puts_a_partys_ship_somewhere_secret_unasked(gm, player, how, own_map):
    if own_map:
        own_chart(gm, "Hidden Sea", "black")
        [key] = gazetteer(gm.campaign).charts
        gm.do("voyages:add_place", chart=key, name="Gallows Cay", latitude=9, longitude=9)
    else:
        key = "caribbean"
        add_place(gm, "Gallows Cay", 15, -75, secret="on")
    if how == "correct":
        correct_ship(gm.viewer, in_port(gm, "Nassau").id, {"place": "gallows cay"})
    else:
        ship = place(gm.campaign, ShipFactory(party=None))
        gm.do("voyages:put_ship", found(gm, "Gallows Cay", key).id, ship=ship.id)
        change_hands(gm.viewer, ship.id, FIRST_PARTY)
    assert ("will see this map" if own_map else "is secret") in gm.pending_action.question.prompt
    assert "Gallows" not in player.read("voyages:chart") + player.read("journal")
    gm.answer("yes")
    assert "Gallows Cay" in names_drawn(player, key)


def test_a_retired_port_and_its_nation_stay_only_where_they_are_used(gm, rival):
    in_port(gm, "Willemstad")
    dutch = found(gm, "Willemstad").faction
    nation = PortRow.objects.get(name="Willemstad").nation
    PortRow.objects.filter(nation=nation).update(retired=True)
    NationRow.objects.filter(key=nation).update(retired=True)
    assert found(gm, "Willemstad") and not found(gm, "Texel") and not found(rival, "Willemstad")
    assert gazetteer(gm.campaign).faction(dutch) and not gazetteer(rival.campaign).faction(dutch)


def test_a_place_whose_faction_is_gone_can_still_be_hidden(gm):
    gm.do("world:remove_faction", NationRow.id_for("spain"))
    gm.go_on()
    gm.do("voyages:show_place", found(gm, "Havana").id, secret="on")
    assert found(gm, "Havana").secret


def test_a_new_name_keeps_a_places_people_links_and_traffic(gm):
    havana, ship = found(gm, "Havana"), on_her_round(gm, "Cartagena\nHavana")
    correct_ship(gm.viewer, ship.id, {"hits": 3, "masts": 1})
    gm.do("shipyard:add_person", name="Don Diego", home="Havana")
    gm.do("voyages:write_note", ship.id, gm="Bound for [[Havana]]")
    before = round_of(gm, ship)
    change_place(gm.viewer, havana.id, replace(havana, name="La Habana"))
    after = round_of(gm, ship)
    assert (after.marks, after.start, after.calls[1].name) == (
        before.marks,
        before.start,
        "La Habana",
    )
    assert "Don Diego" in gm.read("voyages:card", havana.id)
    assert f'{havana.id}/" data-swaps>Havana' in gm.get("voyages:card", ship.id).text


def test_a_date_of_any_length_gets_a_message(gm):
    assert "is not a date" in gm.read("voyages:chart", date="1 " + "9" * 4400)


def test_a_small_note_cannot_make_a_huge_table():
    def table(columns, rows):
        return as_html("|a" * columns + "\n" + "|-" * columns + "\n" + "a\n" * rows, str)

    assert table(8, 100).count("<td>") == 800 and "<td>" not in table(250, 250)
