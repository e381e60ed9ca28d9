"""Ships joining, leaving, foundering and fighting."""

import datetime
import uuid

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from campaigns.rules.party import FIRST_PARTY
from engine.actions.runner import action
from engine.viewer import For
from shipyard.models import ShipRow
from shipyard.rules.ship import Sight
from tables.rules.effects import Effect
from tests.support.factories import CharacterFactory, ShipFactory, default_catalogue, place
from tests.voyages.support import Trip, encounter, saved, saved_ship
from voyages.actions.battles import battle_over
from voyages.actions.encounters import take_sighting
from voyages.rules.voyage import Day, Encounter, Mage, Stage
from world.rules.wind import Strength


@action("tests.sight", For.GM)
def sight(ctx: ActionContext, voyage_id):
    ctx.begin("Sight a sail")
    return take_sighting(ctx, voyage_id)[:2]


@action("tests.fight", For.GM)
def fight(ctx: ActionContext, outcomes):
    ctx.begin("Fight")
    ships = [replace(ctx.get(ShipRow, ship_id), **fields) for ship_id, fields in outcomes.items()]
    ctx.put(*ships)
    battle_over(ctx, ships)


def convoy_of(gm, voyage):
    return [posts.ship for posts in saved(gm, voyage).convoy]


def test_a_ship_joins_takes_the_flag_and_leaves(gm):
    first = ShipFactory(date=datetime.date(1715, 6, 1))
    voyage = Trip((0, 1000), ships=[first]).save(gm.campaign)
    second = place(gm.campaign, ShipFactory(party=None))
    gm.do("voyages:join", voyage, ship=second.id)
    gm.answer("yes")
    joined = saved_ship(gm, second)
    assert (joined.voyage, joined.date, joined.sight) == (voyage, first.date, Sight.KNOWN)

    gm.do("voyages:posts", voyage, second.id, flagship="on")
    assert convoy_of(gm, voyage) == [second.id, first.id]
    gm.do("voyages:leave", voyage, second.id, place="Tortuga")
    assert (saved_ship(gm, second).in_port, convoy_of(gm, voyage)) == (True, [first.id])
    assert "only ship" in gm.refused("voyages:leave", voyage, first.id)[""]


def test_posts_go_only_to_characters_aboard(gm):
    ship = ShipFactory()
    voyage = Trip((0, 1000), ships=[ship]).save(gm.campaign)
    anne, ashore = CharacterFactory(ship=ship.id), CharacterFactory()
    place(gm.campaign, anne, ashore)
    assert "navigator" in gm.refused("voyages:posts", voyage, ship.id, navigator=ashore.id)
    both = {"captain": anne.id, "helmsman": anne.id}
    assert "helmsman" in gm.refused("voyages:posts", voyage, ship.id, **both)
    gm.do("voyages:posts", voyage, ship.id, mage=anne.id, hours=6, strength=2, mph=1)
    assert saved(gm, voyage).convoy[0].mage == Mage(anne.id, 6, Strength.WEAK, 1)

    gm.do("campaigns:remove_character", anne.id)
    gm.do("voyages:sail", voyage)
    assert gm.get("voyages:voyage", voyage).status_code == 200


def test_a_foundering_ships_people_go_aboard_her_consort(gm):
    wreck, consort = ShipFactory(name="Sieve", hits_lost=7), ShipFactory()
    voyage = Trip((0, 1000), ships=[wreck, consort]).save(gm.campaign)
    anne = place(gm.campaign, CharacterFactory(ship=wreck.id))
    assert "Abandon Sieve" in gm.read("voyages:voyage", voyage)
    gm.do("voyages:abandon", voyage, wreck.id, people=consort.id)
    assert (saved_ship(gm, wreck).fate, saved_ship(gm, consort).crew.heads) == ("sunk", 120)
    assert CharacterRow.find(gm.campaign, anne.id).ship == consort.id
    gm.do("voyages:sail", voyage)


def test_her_people_can_take_to_the_boats_and_sail_on(gm):
    hulls = default_catalogue().hulls
    wreck = ShipFactory(hits_lost=7, boats=(hulls["longboat"], hulls["rowboat"]))
    voyage = Trip((0, 1000), ships=[wreck]).save(gm.campaign)
    gm.do("voyages:abandon", voyage, wreck.id, people="boats")
    boats = ShipRow.all(gm.campaign, voyage=voyage)
    assert [(boat.crew.heads, boat.provisions) for boat in boats] == [(40, 300), (20, 75)]
    gm.do("voyages:sail", voyage)


def test_abandoning_the_last_ship_says_who_is_lost_and_ends_the_voyage(gm):
    trip = Trip((0, 1000))
    voyage, ship = trip.save(gm.campaign), trip.ships[0]
    assert "people" in gm.refused("voyages:abandon", voyage, ship.id, people="boats")
    gm.do("voyages:abandon", voyage, ship.id, note="They swim for it.")
    assert (saved(gm, voyage).stage, saved_ship(gm, ship).fate) == (Stage.ENDED, "abandoned")
    assert f"Gone with {ship.name}: 10 sailors and 50 gunners." in gm.read("voyages:log", voyage)


def test_a_sighted_sail_becomes_an_armed_ship(gm):
    dawn = Day(1, datetime.date(1715, 3, 1), "7♣")
    trip = Trip((0, 1000), today=dawn, encounters=(encounter("Fog"), encounter("The black flag")))
    voyage = trip.save(gm.campaign)
    [ours], [stranger] = sight(gm.viewer, voyage).result
    assert (ours.id, saved_ship(gm, stranger)) == (trip.ships[0].id, stranger)
    assert (stranger.sight, stranger.party) == (Sight.SEEN, None)
    assert stranger.fit.rating and stranger.shot
    assert [met.row.title for met in saved(gm, voyage).encounters] == ["Fog"]


def test_giving_battle_applies_the_rest_of_the_sightings_row(gm):
    row = encounter("The black flag").row
    met = Encounter(replace(row, effects=(*row.effects, Effect("hits", ("2",)))))
    trip = Trip((0, 1000), today=Day(1, datetime.date(1715, 3, 1), "7♣"), encounters=(met,))
    [ours], _ = sight(gm.viewer, trip.save(gm.campaign)).result
    assert ours.hits_lost == saved_ship(gm, ours).hits_lost == 2


def test_a_ship_in_a_battle_cannot_sail(gm):
    ship = ShipFactory(name="Wren", battle=uuid.uuid4())
    voyage = Trip((0, 1000), ships=[ship]).save(gm.campaign)
    assert gm.refused("voyages:sail", voyage) == {"": "Wren is in a battle. Finish it first."}
    assert "Go to the battle" in gm.read("voyages:voyage", voyage)


def test_after_a_battle_the_convoy_is_mustered_and_owes_a_roll(gm):
    sunk, taken, left = ShipFactory.create_batch(3)
    voyage = Trip((0, 1000), ships=[sunk, taken, left]).save(gm.campaign)
    prize = place(gm.campaign, ShipFactory(party=None))
    outcomes = {sunk.id: {"fate": "sunk"}, taken.id: {"party": None}}
    fight(gm.viewer, outcomes | {prize.id: {"party": FIRST_PARTY, "voyage": voyage}})
    assert convoy_of(gm, voyage) == [left.id, prize.id]
    assert [ship.id for ship in ShipRow.all(gm.campaign, voyage=voyage)] == [left.id, prize.id]
    assert "A navigation roll is owed after the battle" in gm.read("voyages:voyage", voyage)
    gm.do("voyages:navigate", voyage)
    assert not saved(gm, voyage).owed_roll


def test_a_voyage_with_no_ship_left_after_a_battle_ends(gm):
    trip = Trip((0, 1000))
    voyage = trip.save(gm.campaign)
    fight(gm.viewer, {trip.ships[0].id: {"fate": "sunk"}})
    assert (saved(gm, voyage).stage, saved_ship(gm, trip.ships[0]).voyage) == (Stage.ENDED, None)
    assert "The voyage is over" in gm.read("voyages:voyage", voyage)


def test_a_foundering_ship_cannot_take_off_anothers_people(gm):
    trip = Trip((0, 1000), ships=[ShipFactory(), ShipFactory(hits_lost=7)])
    voyage, (sound, wreck) = trip.save(gm.campaign), trip.ships
    refusal = gm.refused("voyages:abandon", voyage, sound.id, people=wreck.id)
    assert "is foundering too" in refusal["people"]
