"""Whole battles with typed dice, to each ending and through the aftermath (B17)."""

import pytest
from msgspec.structs import replace

from battles.rules.battle import Out, Phase, Side
from battles.rules.muster import Signal
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY
from shipyard.models import ShipRow
from shipyard.rules.catalogue import ModificationKind
from shipyard.rules.crew import Crew
from tests.battles.support import Fray, foe, friend, hand
from tests.support.factories import default_catalogue
from tests.voyages.support import Trip, saved
from voyages.rules.voyage import Mage, Posts

SAVED = ["6"]


@pytest.fixture(autouse=True)
def real_dice(gm):
    gm.set_options(ask_dice=True)


def state(ship):
    return ship.hits, ship.save, ship.crew, ship.shot, ship.fate, ship.party, ship.battle


def outs(fray):
    return [each.out for each in fray.battle.ships]


def prepare(fray, move):
    """A turn in which the party is very favourable and prepares, and every shot is saved."""
    fray.next(1)
    fray.do("position", typed=(7, 15))
    target = {} if move == "withdraw" else {"target": fray.theirs[0].id}
    fray.do("manoeuvre", move=f"prepare-{move}", **target)
    fray.next(*SAVED * 4)
    fray.next()
    fray.next(1)
    return target


def terms(ship, fate, **more):
    return {"listed": ship.id, f"fate-{ship.id}": fate} | {
        f"{name}-{ship.id}": value for name, value in more.items()
    }


def test_sunk(gm):
    fray = Fray(gm, theirs=[foe(hits_lost=4)])
    fray.next(1)
    fray.next(10, 15)
    fray.next(1, 18, 5, 2, 1, 2, 3)
    fray.next()
    assert "Sinks at the end of turn 2" in fray.read()
    fray.next(1)
    fray.next(20, 20, 1)
    fray.next()
    fray.next()
    assert (outs(fray), fray.battle.holder) == ([None, Out.SUNK], Side.PARTY)

    fray.do("settle", **terms(fray.vixen, f"picked-up:{fray.petrel.id}"))
    assert state(fray.petrel) == (7, 5, Crew(10, 50, 0, 57), 3808, "", True, None)
    assert state(fray.vixen) == (0, 6, Crew(), 4000, "sunk", False, None)
    assert "her survivors are in irons aboard Petrel" in fray.read()


def test_surrendered(gm):
    fray = Fray(gm, theirs=[foe(crew=Crew(10, 10))])
    fray.next(1)
    fray.next(15, 14)
    fray.next(4, 7, "6", 6, 1, 14, "6 4", 2, 9, "4 2", "11 19")
    assert (outs(fray), fray.battle.turn) == ([None, Out.STRUCK], 1)

    fray.do("settle")
    assert state(fray.petrel) == (6, 5, Crew(10, 40), 3872, "", True, None)
    assert state(fray.vixen) == (5, 5, Crew(10, 0, 0, 10), 3872, "", True, None)


def test_boarded(gm):
    fray = Fray(gm, pcs=[hand()])
    anne = fray.pcs[0]
    fray.do("declare", anne.id, on_turn=1, duty="board")
    target = prepare(fray, "board")
    fray.do("position", typed=(14, 15))
    fray.do("manoeuvre", move="board", **target)
    fray.next(*SAVED * 5)
    fray.do("board", typed=("1 2 3", "4 4 4", 10))
    assert "Quartermaster" in fray.read()
    fray.do("skirmish", typed=(19, 6))
    fray.do("crews", modifier=0, typed=("4 4",))
    fray.do("victor", side="party")
    assert outs(fray) == [None, Out.TAKEN]

    sheet = terms(fray.vixen, f"prize:{fray.petrel.id}", prize_crew=35, recruit="on", advance="on")
    fray.do("settle", **sheet, flagship=fray.vixen.id, typed=("yes", 4))
    assert state(fray.petrel) == (7, 6, Crew(7, 1), 3680, "", True, None)
    assert state(fray.vixen) == (7, 6, Crew(40, 24), 3744, "", True, None)
    [gained] = fray.vixen.fit.modifications
    assert (gained.kind, fray.vixen.fit.bonus["melee"]) == (ModificationKind.ADVANCEMENT, 1)
    assert PartyRow.find(gm.campaign, FIRST_PARTY).flagship == fray.vixen.id


def test_rammed(gm):
    fray = Fray(gm, ours=[friend(modifications=("ram",))])
    target = prepare(fray, "ram")
    fray.do("position", typed=(14, 15))
    fray.do("manoeuvre", move="ram", **target)
    fray.next(*SAVED * 5)
    fray.do("ram", typed=(6, 1))
    assert (fray.petrel.hits, fray.vixen.hits) == (4, 0)
    gm.undo()
    assert (fray.petrel.hits, fray.vixen.hits) == (7, 7)
    gm.redo()
    fray.do("skip")
    fray.next(1)
    fray.next(20, 20, 1)
    fray.next()
    fray.next()
    assert (outs(fray), fray.battle.turn) == ([None, Out.SUNK], 3)

    fray.do("settle")
    assert state(fray.petrel) == (4, 6, Crew(10, 50), 3680, "", True, None)
    assert state(fray.vixen) == (0, 6, Crew(10, 50), 3744, "sunk", False, None)


def test_withdrawn(gm):
    ship = friend(overboard=Crew(gunners=4), broken=Crew(sailors=2), incapacitated=Crew(1))
    fray = Fray(gm, ours=[ship], pcs=[hand()])
    fray.do("declare", fray.pcs[0].id, on_turn=1, duty="cover")
    prepare(fray, "withdraw")
    fray.do("position", typed=(7, 8))
    fray.do("manoeuvre", move="withdraw", typed=(11, "yes", 10))
    assert (outs(fray), fray.battle.holder) == ([Out.WITHDRAWN, None], Side.ENEMY)
    assert "None dead, 4 lost overboard, 3 recover" in fray.read()

    fray.do("settle")
    assert state(fray.petrel) == (7, 6, Crew(13, 50), 3872, "", True, None)
    assert state(fray.vixen) == (7, 6, Crew(10, 50), 3872, "", False, None)
    anne = CharacterRow.find(gm.campaign, fray.pcs[0].id)
    assert (anne.luck, anne.rerolls) == (9, 0)


def test_a_sinking_party_ends_up_aboard_its_overloaded_prize(gm):
    fray = Fray(gm, [friend(hits_lost=7)], [foe(berths=50)], [hand()])
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    assert "berths short" in fray.read()
    fray.do("settle")
    assert (fray.petrel.fate, fray.vixen.party, fray.vixen.crew.heads) == ("sunk", True, 120)
    assert CharacterRow.find(gm.campaign, fray.pcs[0].id).ship == fray.vixen.id
    assert PartyRow.find(gm.campaign, FIRST_PARTY).flagship == fray.vixen.id


def test_a_sunk_party_carries_on_its_voyage_in_its_boats(gm):
    hulls = default_catalogue().hulls
    trip = Trip((0, 1000), ships=[friend(hits_lost=7, boats=(hulls["longboat"], hulls["rowboat"]))])
    voyage = trip.save(gm.campaign)
    fray = Fray(gm, ours=[replace(trip.ships[0], voyage=voyage)], pcs=[hand()])
    fray.do("end")
    fray.do("settle", **terms(fray.petrel, "boats"))
    gm.undo()
    assert [ship.name for ship in ShipRow.all(gm.campaign, party__isnull=False)] == ["Petrel"]

    fray.do("settle", **terms(fray.petrel, "boats"))
    boats = ShipRow.all(gm.campaign, voyage=voyage)
    assert [(boat.crew.heads, boat.party) for boat in boats] == [(40, True), (20, True)]
    assert (fray.petrel.fate, fray.petrel.crew.heads) == ("sunk", 0)
    assert CharacterRow.find(gm.campaign, fray.pcs[0].id).ship == boats[0].id
    assert [posts.ship for posts in saved(gm, voyage).convoy] == [boat.id for boat in boats]


def test_the_enemy_can_take_the_partys_ship_with_the_pcs_aboard(gm, player):
    fray = Fray(gm, pcs=[hand()])
    fray.do("signal", fray.petrel.id, signal="strikes her colours")
    fray.do("settle")
    assert (fray.petrel.party, fray.petrel.crew) == (False, Crew(10, 0, 0, 60))
    assert CharacterRow.find(gm.campaign, fray.pcs[0].id).ship == fray.petrel.id
    assert "Petrel is Vixen's prize" in fray.read(player)


def test_a_ship_that_struck_is_retaken_by_a_side_that_holds_the_water(gm):
    fray = Fray(gm, theirs=[foe(), foe(name="Shrike")])
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    fray.do("signal", fray.petrel.id, signal="strikes her colours")
    fray.do("settle")
    assert "Vixen is retaken" in fray.read()
    assert "Petrel is Shrike's prize" in fray.read()


def test_the_sheet_shows_a_draft_and_refuses_what_cannot_be(gm):
    fray = Fray(gm)
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    prize = f"prize:{fray.petrel.id}"
    assert "60 hands left to send, not 61" in fray.refused(
        "settle", **terms(fray.vixen, prize, prize_crew=61)
    )
    assert "cannot become" in fray.refused("settle", **terms(fray.petrel, "scuttle"))
    assert "flagship must be" in fray.refused(
        "settle", **terms(fray.vixen, "keep"), flagship=fray.vixen.id
    )
    fray.do("settle", **terms(fray.vixen, "scuttle"), draft="on")
    assert "Vixen is scuttled" in fray.read()
    assert (fray.battle.phase, fray.vixen.fate) == (Phase.AFTERMATH, "")


def test_five_attacks_undo_one_at_a_time_across_the_turns_start(gm):
    fray = Fray(gm)
    fray.next(1)
    fray.next(10, 15)
    states = []
    for ship, target in [(fray.petrel, fray.vixen)] * 3 + [(fray.vixen, fray.petrel)] * 2:
        states.append((fray.battle, fray.petrel, fray.vixen))
        typed = (6,) if len(states) % 2 else (1, 2, 4)
        fray.do("fire", ship.id, weapon="long-8.broadside", target=target.id, typed=typed)
    for _ in range(2):
        states.append((fray.battle, fray.petrel, fray.vixen))
        fray.next()
    assert (fray.battle.turn, fray.vixen.save, fray.petrel.shot) == (2, 6, 3928)
    while states:
        gm.undo()
        assert (fray.battle, fray.petrel, fray.vixen) == states.pop()


def test_a_scuttled_ships_people_and_officers_go_in_as_few_boats_as_seat_them(gm):
    hulls = default_catalogue().hulls
    ship = friend(boats=(hulls["rowboat"], hulls["longboat"]), crew=Crew(4))
    mage = hand(ship=ship.id)
    trip = Trip((0, 1000), ships=[ship], convoy=(Posts(ship.id, mage=Mage(mage.id)),))
    voyage = trip.save(gm.campaign)
    fray = Fray(gm, ours=[replace(trip.ships[0], voyage=voyage)], pcs=[mage])
    fray.do("signal", ship.id, signal="strikes her colours")
    fray.do("settle", **terms(ship, "scuttle"))
    [boat] = ShipRow.all(gm.campaign, voyage=voyage)
    assert (boat.fit.hull.key, boat.crew) == ("longboat", Crew(4))
    assert saved(gm, voyage).convoy == (Posts(boat.id, mage=Mage(mage.id)),)


def test_a_prizes_advancement_is_told_to_her_new_owners(gm, player):
    fray = Fray(gm)
    fray.do("signal", fray.vixen.id, signal="strikes her colours")
    taken = terms(fray.vixen, f"prize:{fray.petrel.id}", prize_crew=10, advance="on")
    fray.do("settle", typed=(1,), **taken)
    assert "Vixen's crew gains" in fray.read(player)


def test_a_ship_that_has_gone_down_cannot_be_removed_and_so_refloated(gm):
    fray = Fray(gm, theirs=[foe(hits_lost=7), foe(name="Shrike")])
    fray.do("signal", fray.petrel.id, signal=Signal.HOLD)
    fray.do("signal", fray.theirs[1].id, signal=Signal.HOLD)
    while fray.battle.fighting and not outs(fray)[1]:
        fray.do("play_out")
    assert outs(fray)[1] is Out.SUNK
    fray.refused("signal", fray.vixen.id, signal=Signal.REMOVE)
