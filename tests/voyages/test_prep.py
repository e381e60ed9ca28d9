"""Encounters by region, chosen, written and lined up (W6)."""

import pytest
from msgspec.structs import replace

from campaigns.rules.calendar import later
from engine.actions import rerolls
from shipyard.actions import yard
from shipyard.models import ShipRow
from shipyard.rules.cargo import MAX_LOTS
from shipyard.rules.ship import Lot
from tables.models import RollTableRow
from tables.rules.effects import Effect
from tests.support.dice import seeded_roller
from tests.support.factories import CharacterFactory, ShipFactory
from tests.support.house import form_at
from tests.voyages.support import Trip, on_earth, saved
from tests.world.support import MARCH, add_place, found, in_port, names_drawn, now, sail_to
from voyages.display.forecast import passage_of
from voyages.display.prep import meanings
from voyages.display.situation import situation
from voyages.models import REGIONAL
from voyages.queries.waters import lined_up, world_for
from voyages.rules import encounters
from voyages.rules.passage import run_passage
from voyages.rules.voyage import Day, Encounter, Posts
from world.models import RegionRow


@pytest.fixture
def petrel(gm):
    return in_port(gm, "Port Royal")


@pytest.fixture
def voyage(gm, petrel):
    """Bound for Cartagena, with one hour of her first day gone and nothing in sight."""
    uid = sail_to(gm, petrel, "Cartagena").id
    gm.do("voyages:weigh_anchor", uid)
    draw(gm, uid, "2H", hours=1)
    return uid


def draw(gm, voyage, card, **how):
    """Sail on to the next dawn, and through the day of this card."""
    if saved(gm, voyage).mid_day:
        gm.do("voyages:sail", voyage)
    gm.set_options(ask_dice=True)
    gm.do("voyages:sail", voyage, **how)
    gm.answer(card)
    while gm.pending_action:
        gm.answer(the_rest=True)
    gm.set_options(ask_dice=False)
    return waiting(gm, voyage)


def waiting(gm, voyage):
    return [met.row.title for met in saved(gm, voyage).encounters]


def table_at(gm, latitude, longitude, date=MARCH):
    world = world_for(gm.campaign, Trip("Havana", start="Nassau", chart="world").voyage, ())
    return world.encounters.at(on_earth(latitude, longitude), date).name


@pytest.mark.parametrize(
    ("position", "table"),
    [
        ((15, -75), "Encounters on the Main"),
        ((25, -90), "Encounters on the Main"),
        ((35, -40), "Encounters in the Atlantic"),
        ((-20, -10), "Encounters in the Atlantic"),
        ((-36, 20), "Encounters off the Cape"),
        ((-5, 108), "Encounters in the Indies"),
        ((-5, 108 - 360), "Encounters in the Indies"),
        ((15, -101), "Encounters at sea"),
    ],
)
def test_each_built_in_region_has_its_table_if_the_options_say_so(gm, position, table):
    assert table_at(gm, *position) == "Encounters at sea"
    gm.set_options(by_region=True)
    assert table_at(gm, *position) == table


def test_the_built_in_tables_differ_and_every_row_can_be_applied(gm):
    held = gm.viewer.tables
    tables = [held.for_rules(held.rows[RollTableRow][key]) for key in ("encounters", *REGIONAL)]
    rows = [row for table in tables for row in table.rows]
    assert len({row.text for row in rows}) == len(rows) == 100
    assert len({tuple(sorted(str(row.effects) for row in table.rows)) for table in tables}) == 5
    trip = Trip((0, 500))
    trip.change(today=Day(1, MARCH, "2C"))
    for row in rows:
        roller = seeded_roller()
        encounters.apply(Encounter(row), trip.voyage, trip.ships, trip.world, roller)
        assert roller.lines[0].text.endswith(row.text)
    for row in (row for row in rows if encounters.named_by(row, "ship")):
        assert "a new ship" not in meanings(gm.viewer, row)[0]


def test_a_gms_own_region_names_its_table_for_its_season_and_players_never_learn_of_it(gm, player):
    gm.do("add_roll_table", name="Ice", pasted="Berg\nFloe")
    before = player.read("voyages:chart_winds")
    region = {"name": "The ice", "corners": "10N 80W; 20N 70W", "source": "", "first": 3, "last": 4}
    assert "wind, or a table" in gm.refused("world:add_belt", **region)["encounters"]
    assert (
        "tables shown"
        in gm.refused("world:add_belt", **region, encounters="injuries")["encounters"]
    )
    gm.do("world:add_belt", **region, encounters="ice")
    assert (table_at(gm, 15, -75), table_at(gm, 15, -75, later(MARCH, 90))) == (
        "Ice",
        "Encounters at sea",
    )
    assert player.read("voyages:chart_winds") == before
    assert "Rolled in the ice" in gm.read("house_tables")
    assert "still rolled in the ice" in gm.refused("put_back", "rolls", "ice")[""]


@pytest.mark.parametrize("by_region", [True, False])
def test_a_pasted_table_is_rolled_wherever_the_gm_said(gm, by_region):
    gm.set_options(by_region=by_region)
    gm.do("add_roll_table", name="Reefs", pasted="A\nB", where=RegionRow.id_for("main"))
    assert (table_at(gm, 15, -75), table_at(gm, 15, -101)) == ("Reefs", "Encounters at sea")
    gm.do("add_roll_table", name="Omens", pasted="A\nB", where="everywhere")
    assert table_at(gm, -36, 20) == "Omens"


def test_the_forecast_goes_by_the_house_table_and_not_by_its_words(gm, voyage):
    def outcome():
        passage = passage_of(situation(gm.viewer, voyage))
        return passage, run_passage(passage.voyage, passage.ships, passage.world, seeded_roller(5))

    usual = outcome()[1]
    assert usual.arrived and usual.encounters
    gm.do(
        "add_roll_table",
        name="Rocks",
        pasted="Rock [hits 99]\nReef [hits 99; place Skull]",
        where="everywhere",
    )
    passage, wrecked = outcome()
    assert not wrecked.arrived
    assert not {"Rock", "Skull"} & set(repr(passage).replace("'", " ").split())


def test_the_gm_takes_the_roll_chooses_another_row_or_writes_one(gm, player, voyage, petrel):
    assert len(draw(gm, voyage, "3C")) == 1
    gm.do("voyages:choose_encounter", voyage, 0, row="encounters-cape 13")
    assert waiting(gm, voyage) == ["An albatross"]
    assert "give yours a title" in gm.refused("voyages:choose_encounter", voyage, 0)["title"]
    assert (
        "cargo and its tons"
        in gm.refused("voyages:choose_encounter", voyage, 0, title="A", cargo="Rum")["tons"]
    )
    written = {"title": "Casks!", "text": "They bob.", "cargo": "Rum, dark", "tons": "7"}
    gm.do("voyages:choose_encounter", voyage, 0, **written, effects="hits 1")
    assert "Casks" not in player.read("voyages:voyage", voyage)
    gm.do("voyages:encounter", voyage, 0, verb="apply")
    assert "Casks! They bob." in player.read("voyages:voyage", voyage)
    ship = now(gm, petrel)
    assert ([(lot.name, lot.tons) for lot in ship.cargo], ship.hits_lost) == ([("Rum, dark", 7)], 1)


@pytest.mark.parametrize(
    ("typed", "name", "hull", "guns"),
    [
        ("black heron", "Black Heron", "Cog", None),
        ("Small Sloop", None, "Small Sloop", None),
        ("Revenge (Huge Brig warship)", "Revenge", "Huge Brig", "a warship's"),
        ("Revenge", "Revenge", None, None),
    ],
)
@pytest.mark.parametrize("how", ["apply", "battle", "chase"])
def test_a_row_brings_in_a_ship(gm, voyage, petrel, typed, name, hull, guns, how):
    heron = yard.make_ready(gm.viewer, "cog", "pirate", "Black Heron").result
    gm.do("voyages:add_encounter", voyage, title="A sail", ship=typed)
    if how == "apply":
        gm.do("voyages:encounter", voyage, 0, verb="apply")
    else:
        gm.do("battles:engage", voyage, place=0, chase="on" if how == "chase" else "")
    [met] = [it for it in ShipRow.all(gm.campaign, party=None) if it.location.point]
    assert (met.id == heron) == (name == "Black Heron")
    assert (met.name, met.fit.hull.name) == (name or met.name, hull or met.fit.hull.name)
    assert not guns or "Long 24" in {battery.cannon.name for battery in met.fit.batteries}
    assert (met.seen, bool(met.battle)) == (how != "chase", how != "apply")
    gm.undo()
    assert [it.seen for it in ShipRow.all(gm.campaign, party=None)] == [False]


def test_a_row_reveals_a_secret_place_or_charts_a_new_one(gm, player, voyage):
    add_place(gm, "Gallows Cay", 20, -60, secret="on")
    gm.do(
        "voyages:add_encounter",
        voyage,
        title="A map",
        place="gallows cay",
        effects="place Rosa (wreck)",
    )
    assert "Gallows Cay is revealed; a new wreck named Rosa" in gm.read("voyages:voyage", voyage)
    gm.do("voyages:encounter", voyage, 0, verb="apply")
    assert (found(gm, "Rosa").kind, found(gm, "Rosa").point) == (
        "wreck",
        pytest.approx(saved(gm, voyage).true),
    )
    assert all(name in player.read("voyages:chart_places") for name in ("Gallows Cay", "Rosa"))
    gm.undo()
    assert (found(gm, "Rosa"), found(gm, "Gallows Cay").secret) == (None, True)


def test_the_next_one_takes_the_place_of_a_roll_in_the_order_lined_up(gm, voyage):
    for title in ("First", "Second"):
        gm.do("voyages:line_up", when="next", title=title)
    assert "lined up already" in gm.refused("voyages:line_up", when="next", title="First")[""]
    assert "Coming up" in gm.read("voyages:voyage", voyage)
    assert (draw(gm, voyage, "3H"), draw(gm, voyage, "3C")) == ([], ["First"])
    gm.do("voyages:encounter", voyage, 0, verb="dismiss")
    assert draw(gm, voyage, "4C") == ["Second"]
    assert lined_up(gm.campaign) == {}


def test_one_for_a_date_stops_sail_on_that_morning_and_undo_lines_it_up_again(gm, voyage):
    steps = gm.in_force
    gm.do("voyages:line_up", when="date", date=later(MARCH, 2), title="A comet")
    assert (gm.in_force, "in 2 days" in gm.read("voyages:prep")) == (steps, True)
    gm.do("voyages:sail_on", voyage, days=30, on_encounter="log")
    assert (waiting(gm, voyage), saved(gm, voyage).day.date) == (["A comet"], later(MARCH, 2))
    gm.do("voyages:line_up", when="next", title="Later")
    gm.undo()
    assert [each.name for each in lined_up(gm.campaign).values()] == ["A comet", "Later"]
    gm.do("voyages:line_up", when="next", title="Later still")
    gm.redo()
    assert (waiting(gm, voyage), len(lined_up(gm.campaign))) == (["A comet"], 2)


def test_one_for_a_place_comes_in_sight_of_it_once(gm, voyage):
    cartagena = found(gm, "Cartagena")
    gm.do("voyages:line_up", when="place", at=cartagena.id, row="encounters-main 19")
    assert "miles off" in gm.read("voyages:voyage", voyage)
    while not waiting(gm, voyage):
        gm.do("voyages:sail_on", voyage, days=30, on_encounter="log")
    sea = world_for(gm.campaign, saved(gm, voyage), ()).sea
    assert sea.surface.miles(saved(gm, voyage).true, sea.port("Cartagena").point) == pytest.approx(
        15, abs=1
    )
    assert waiting(gm, voyage) == ["The guarda costa"]
    gm.do("voyages:encounter", voyage, 0, verb="dismiss")
    gm.do("voyages:sail_on", voyage, days=30, on_encounter="log")
    assert waiting(gm, voyage) == []


@pytest.mark.parametrize("verb", ["postpone", "reroll"])
def test_prep_that_is_set_aside_unheard_is_not_used_up(gm, voyage, petrel, verb):
    gm.do("voyages:line_up", when="next", title="A comet")
    [prep] = lined_up(gm.campaign)
    gm.do("voyages:play_prep", prep, ship=petrel.id)
    assert (waiting(gm, voyage), lined_up(gm.campaign)) == (["A comet"], {})
    gm.do("voyages:encounter", voyage, 0, verb=verb)
    assert "A comet" not in waiting(gm, voyage)
    assert list(lined_up(gm.campaign)) == [prep]


def test_prep_that_is_due_in_port_is_on_home_and_is_played_there(gm, player, petrel):
    gift = {"title": "A gift", "text": "From the governor.", "cargo": "Wine", "tons": "2"}
    gm.do("voyages:line_up", when="place", at=found(gm, "Port Royal").id, **gift, effects="storm")
    assert ["where Petrel lies" in it.read("campaign") for it in (gm, player)] == [True, False]
    gm.do("voyages:play_prep", *lined_up(gm.campaign), ship=petrel.id)
    assert "From the governor. Petrel takes in 2 tons of Wine." in player.read("journal")
    assert lined_up(gm.campaign) == {}


def test_prep_is_changed_and_struck_out(gm):
    brings = {
        "ship": "Faith, Hope",
        "place": "Rosa",
        "cargo": "Rum",
        "tons": "2d6",
        "effects": "storm",
    }
    gm.do("voyages:line_up", when="date", date="1715-04-01", title="A", text="B", **brings)
    [before] = lined_up(gm.campaign).values()
    gm.do(
        "voyages:change_prep",
        before.id,
        **form_at(gm, "change/", "voyages:one_prep", before.id) | {"text": "C"},
    )
    assert lined_up(gm.campaign) == {before.id: replace(before, row=replace(before.row, text="C"))}
    gm.do("voyages:drop_prep", before.id)
    assert lined_up(gm.campaign) == {}


@pytest.mark.parametrize("heard", [True, False])
def test_prep_that_waits_unheard_outlasts_the_voyage(gm, voyage, petrel, heard):
    gm.do("voyages:line_up", when="next", title="A comet", text="One.\r\nTwo.", effects="hits 1")
    [prep] = lined_up(gm.campaign).values()
    assert prep.row.text == "One.\nTwo."
    gm.do("voyages:play_prep", prep.id, ship=petrel.id)
    if heard:
        gm.do("voyages:encounter", voyage, 0, verb="reveal")
    gm.do("voyages:end", voyage)
    assert list(lined_up(gm.campaign).values()) == ([] if heard else [prep])


@pytest.mark.parametrize("effect", ["ship Revenge", "place Skull"])
def test_sail_on_applies_no_row_that_brings_in_a_ship_or_a_place(gm, effect):
    gm.do("add_roll_table", name="New", pasted=f"A [{effect}]\nA [{effect}]", where="everywhere")
    voyage = Trip((270, 90000)).save(gm.campaign)
    gm.set_options(track_stores=False)
    gm.do("voyages:sail_on", voyage, days=60, on_encounter="apply")
    assert set(waiting(gm, voyage)) == {"A"}


def test_cargo_that_would_be_one_lot_too_many_is_left_in_the_sea():
    trip, roller = Trip((0, 500)), seeded_roller()
    full = replace(trip.ships[0], cargo=tuple(Lot(f"Lot {n}", 1) for n in range(MAX_LOTS)))
    assert encounters.on_the_ship(Effect("cargo", ("2", "Rum")), full, trip.world, roller) == full
    assert "too many lots aboard to take in 2 tons of Rum" in roller.lines[-1].text


def test_the_gm_is_asked_about_a_date_that_is_past(gm, player, petrel):
    gm.do("voyages:line_up", when="date", date="1714-03-05", title="A comet")
    assert "5 March 1714 is past" in gm.pending_action.question.prompt
    assert "comet" not in player.read("campaign")
    gm.go_on()
    assert len(lined_up(gm.campaign)) == 1


def test_the_gms_rules_say_where_each_regions_table_is_rolled(gm, player):
    gm.set_options(by_region=True)
    said = "Encounters off the Cape Open Rolled in the Cape"
    assert [said in it.read("campaign_rules") for it in (gm, player)] == [True, False]


@pytest.mark.parametrize("name", ["Gallows Cay", "Rosa"])
def test_a_place_that_an_encounter_found_is_still_found_after_a_benny(gm, player, name):
    add_place(gm, "Gallows Cay", 12, -70, secret="on")
    ship = ShipFactory(provisions=10**6)
    captain = CharacterFactory(boating=12, navigation=12, ship=ship.id)
    aboard = {"characters": [captain], "convoy": (Posts(ship.id, captain.id, None, captain.id),)}
    trip = Trip("Cartagena", start="Port Royal", chart="caribbean", ships=[ship], **aboard)
    voyage = trip.save(gm.campaign)
    draw(gm, voyage, "3C", hours=1)
    gm.do("voyages:choose_encounter", voyage, 0, title="Blown off", effects=f"storm; place {name}")
    gm.do("voyages:encounter", voyage, 0, verb="apply")
    while gm.pending_action:
        gm.answer(the_rest=True)
    assert name in names_drawn(player)
    [roll] = rerolls.open_to(gm.viewer, gm.campaign)
    gm.do("campaigns:spend_benny", roll=roll.key)
    assert name in names_drawn(player)
