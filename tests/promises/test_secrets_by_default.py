"""What the GM makes is hidden until they reveal it, and nothing reveals it as a side effect."""

import pytest

from shipyard.rules.ship import Sight
from tests.support.factories import ShipFactory, place
from tests.support.routes import ids_of, pages_of
from tests.voyages.support import Trip, encounter, saved, saved_ship
from voyages.models import VoyageRow
from voyages.rules.voyage import Stage

SECRET = "ZZSECRET"


@pytest.fixture
def hidden(gm):
    return place(gm.campaign, ShipFactory(name=SECRET, party=None, sight=Sight.HIDDEN))


def leaks(player):
    pages = pages_of(ids_of(player.campaign))
    return [page for page in pages if SECRET.encode() in player.client.get(page).getvalue()]


def plan(gm, *ships):
    wind = {"prevailing": 90, "shift": 0, "strength": 3}
    gm.do("voyages:plan", ships=[ship.id for ship in ships], chart="grid", **wind)
    [voyage] = VoyageRow.all(gm.campaign)
    gm.do("voyages:add_legs", voyage.id, legs="N 500")
    return voyage.id


def test_a_hidden_ship_joins_the_partys_convoy_only_after_a_question(gm, player, hidden):
    voyage = Trip((0, 1000)).save(gm.campaign)
    gm.do("voyages:join", voyage, ship=hidden.id)
    assert "must be shown to the players" in gm.pending_action.question.prompt
    assert leaks(player) == []
    gm.do("campaigns:answer", gm.pending_action.asked, typed0="no")
    assert (leaks(player), saved_ship(gm, hidden), gm.pending_action) == ([], hidden, None)


def test_a_plan_reveals_nothing_even_when_it_is_dropped(gm, player, hidden):
    voyage = plan(gm, hidden, place(gm.campaign, ShipFactory()))
    assert leaks(player) == []
    gm.do("voyages:end", voyage)
    assert (leaks(player), saved_ship(gm, hidden)) == ([], hidden)


def test_weighing_anchor_with_a_hidden_ship_asks_first(gm, player, hidden):
    voyage = plan(gm, place(gm.campaign, ShipFactory()), hidden)
    gm.do("voyages:weigh_anchor", voyage)
    assert (leaks(player), saved(gm, voyage).stage) == ([], Stage.PLOTTING)
    gm.answer("yes")
    assert SECRET in player.read("voyages:voyage", voyage)


def test_a_consort_of_the_partys_cannot_be_hidden_only_to_be_revealed_again(gm):
    consort = ShipFactory(party=None, sight=Sight.KNOWN)
    Trip((0, 1000), ships=[ShipFactory(), consort]).save(gm.campaign)
    assert "leave the convoy" in gm.refused("shipyard:reveal", consort.id, sight=Sight.HIDDEN)[""]


def test_a_ship_given_to_the_party_sails_on_no_secret_voyage(gm, player, hidden):
    voyage = plan(gm, hidden)
    gm.do("shipyard:change_hands", hidden.id, party="yes")
    gm.do("voyages:weigh_anchor", voyage)
    assert player.get("voyages:voyage", voyage).status_code == 404
    gm.answer("yes")
    assert "weighs anchor" in player.read("voyages:voyage", voyage)


def test_a_secret_voyage_is_marked_on_home_and_never_ahead_of_the_partys(gm):
    secret = Trip((0, 1000), ships=[ShipFactory(party=None)], party=None)
    secret.change(name="The smuggler", encounters=(encounter("A laden merchant"),))
    theirs, ours = secret.save(gm.campaign), Trip((0, 1000)).save(gm.campaign)
    home = gm.get("campaign").text
    first, second = (home.index(gm.url("voyages:voyage", each)) for each in (ours, theirs))
    assert first < second and "secret" in home[first:].split("</section>")[0].lower()
    assert f'primary" href="{gm.url("voyages:voyage", theirs)}' not in " ".join(home.split())
