"""The chase (K1-K3), with typed dice. The wind is Strong from the east."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from battles.models import BattleRow
from battles.rules.battle import Edge, Out, Phase, Side
from battles.rules.chase import speeds
from battles.rules.chase.state import Chase, Colours
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot, Sight
from tests.battles.support import Fray, foe, friend, hand, laid
from tests.support.dice import seeded_roller
from tests.voyages.support import Trip, encounter, saved, to_panama
from voyages.rules import running
from voyages.rules.voyage import Day
from world.actions import factions
from world.rules.factions import Flag
from world.rules.wind import Strength, Wind

# A trait die and a wild die. With the crew's +1, these succeed, fail, and raise.
WELL, BADLY, FINELY = (3, 1), (2, 1), ("6 1", 1)
SUGAR = (Lot("Sugar", Decimal("142.5"), 1000),)


def brig(**figures):
    """9 mph, less 0.4 for her guns and 1 for her cargo. The party's sloop makes 12 less 2."""
    usual = {"guns": {"long-8.broadside": 8}, "crew": Crew(14, 10), "cargo": SUGAR}
    return foe(**{"hull": "small-brig", "sight": Sight.HIDDEN} | usual | figures)


class Pursuit(Fray):
    def __init__(self, gm, bearing=0, miles=9, hour=0.0, ours=None, theirs=None, pcs=()):
        gm.set_options(weight_of_metal=True, ask_dice=True)
        trip = Trip((270, 500), ships=ours or [friend()])
        trip.change(today=Day(1, trip.ships[0].date, "5♣", hour))
        self.voyage_id = trip.save(gm.campaign)
        ours = [replace(ship, voyage=self.voyage_id) for ship in trip.ships]
        super().__init__(gm, ours, theirs or [brig()], pcs, chase="on")
        self.do("correct_chase", bearing=bearing, miles=miles, source=90, strength=3)

    @property
    def chase(self):
        return self.battle.chase

    @property
    def voyage(self):
        return saved(self.gm, self.voyage_id)

    def order(self, side, **orders):
        self.do("chase_orders", side=side, on_round=self.chase.round, **orders)

    def round(self, ours, theirs, *typed):
        self.order("party", **ours)
        self.order("enemy", **{"crowd": False} | theirs)
        self.do("run_round", typed=typed)


CLOSE, HOLD, NORTH = {"intent": "close"}, {"intent": "hold"}, {"heading": 0}


def test_she_is_made_out_as_she_is_run_down_and_strikes_at_the_summons(gm, player):
    fray = Pursuit(gm)
    assert "a square-rigged two-master" in fray.read(player)
    assert "Brig" not in fray.read(player)
    fray.round(CLOSE, NORTH, WELL, WELL, 20)
    assert (fray.chase.miles, fray.chase.round) == (1.8, 2)
    assert "a Small Brig of 8 guns" in fray.read(player)
    assert "The stranger makes 7.6 mph against 10" in fray.read(player)
    assert "Vixen" not in fray.read(player) + player.read("shipyard:fleet") + player.read("journal")
    fray.round(CLOSE, NORTH, WELL, WELL)
    assert (fray.chase.within_hail, fray.battle.name) == (True, "Petrel against Vixen")
    assert "25% that she strikes" in fray.read()
    fray.do("hail", side="party", typed=("13 14", "strike"))
    assert (fray.battle.phase, fray.battle.holder) == (Phase.AFTERMATH, Side.PARTY)
    voyage = fray.voyage
    assert (voyage.day.hour, voyage.miles, voyage.since_roll) == (3.75, 37.5, 37.5)
    assert voyage.true == voyage.reckoned == pytest.approx((0, 37.5))
    fray.do("settle")
    assert (bool(fray.vixen.party), fray.voyage.owed_roll) == (True, "after the battle")


def test_a_refusal_brings_battle_with_the_weather_gage_to_windward(gm):
    fray = Pursuit(gm, bearing=270)
    fray.round(CLOSE, {"heading": 270}, WELL, WELL, 20)
    assert fray.chase.miles == 4.8
    fray.round(CLOSE, {"heading": 270}, FINELY, WELL)
    fray.do("hail", side="party", typed=("10 20",))
    gage = Edge(Side.PARTY, "the weather gage", 2, public=True)
    assert (fray.battle.phase, fray.battle.edges) == (Phase.ACTIONS, (gage,))
    fray.next()
    assert "The weather gage +2" in fray.read()
    fray.do("position", typed=(20, 20))
    assert fray.battle.edges == ()


def test_the_party_beats_to_windward_and_gets_away(gm, player):
    fray = Pursuit(gm, bearing=225, theirs=[brig(guns={"long-8.broadside": 40}, cargo=())])
    fray.round({"heading": 45}, CLOSE, WELL, WELL)
    # 6 mph close-hauled against a fifth of 7, for three hours.
    assert (fray.chase.miles, fray.battle.over) == (22.8, True)
    assert fray.battle.verdict == "Petrel drops below the horizon, and is gone."
    voyage = fray.voyage
    assert (voyage.day.hour, voyage.miles, voyage.owed_roll) == (3, 18, "after the chase")
    assert (fray.petrel.battle, fray.vixen.battle, fray.vixen.seen) == (None, None, False)
    assert "Vixen" not in fray.read(player) + player.read("battles:list")


@pytest.mark.parametrize(("hunter", "caught"), [((5, 1), False), (("6 1", 1), True)])
def test_at_nightfall_a_contest_of_boating_decides(gm, hunter, caught):
    fray = Pursuit(gm, miles=15, hour=22.0)
    assert fray.chase.rounds == 1
    # 7.8 miles give her +2, and she wins a tie.
    fray.round(CLOSE, NORTH, WELL, WELL, hunter, WELL)
    assert (fray.battle.over, fray.chase.within_hail) == (not caught, caught)
    if caught:
        fray.do("part")
    assert (fray.voyage.day.over, fray.petrel.date.day) == (True, 2)
    assert fray.petrel.provisions == fray.ours[0].provisions - 60
    gm.do("voyages:sail", fray.voyage_id, hours=2)
    gm.answer("5♠")
    gm.answer(the_rest=True)
    assert (fray.voyage.day.number, fray.voyage.day.hour) == (2, 3)


def test_crowding_sail_gains_two_mph_or_loses_a_mast(gm):
    fray = Pursuit(gm, miles=12)
    fray.round(CLOSE, NORTH | {"crowd": True}, WELL, WELL)
    assert (fray.chase.miles, fray.vixen.masts) == (10.8, 2)
    fray.round(CLOSE, NORTH | {"crowd": True}, WELL, BADLY, 20)
    assert (fray.chase.within_hail, fray.vixen.masts) == (True, 1)


def test_cargo_goes_over_once_and_only_from_a_ship_that_runs(gm, player):
    fray = Pursuit(gm, miles=12)
    assert "Only a ship that is running" in fray.refused("jettison", side="party", what="her guns")
    fray.do("jettison", side="enemy", what="half her cargo")
    assert fray.vixen.cargo == (Lot("Sugar", Decimal("71.25"), 500),)
    assert "is throwing things overboard" in fray.read(player)
    assert "71.25 t of cargo" in fray.read() and "71.25" not in fray.read(player)
    why = fray.refused("jettison", side="enemy", what="her guns")
    assert why == "A ship can be lightened only once in a chase."
    fray.round(CLOSE, NORTH, WELL, WELL)
    assert fray.chase.miles == 6.3


def test_a_heading_that_the_rig_cannot_sail_is_refused(gm):
    fray = Pursuit(gm)

    def steer(side, heading):
        return fray.refused("chase_orders", side=side, on_round=1, heading=heading)

    assert steer("party", 90) == "No rig can sail E, dead into the wind."
    assert steer("enemy", 45) == "A square rig cannot lie so close to the wind as NE."
    assert steer("party", 10) == "Choose one of the eight headings shown."
    assert "has been sailed" in fray.refused("chase_orders", side="party", on_round=2, **CLOSE)
    assert "not within hail" in fray.refused("hail", side="party")
    assert "The chase is still on" in fray.refused("next_phase")


def test_a_player_commands_only_the_ship_that_they_are_aboard(gm, player):
    fray = Pursuit(gm, pcs=[hand(player=player.member.uid)])
    why = fray.refused("chase_orders", by=player, side="enemy", on_round=1, **HOLD)
    assert why == "No character of yours is aboard that ship."
    player.do("battles:chase_orders", fray.id, side="party", on_round=1, heading=180)
    player.do("battles:chase_orders", fray.id, side="party", on_round=1, crowd=True)
    assert "✓ running S and crowding sail" in fray.read()
    before = fray.read(player)
    fray.order("enemy", heading=315)
    assert fray.read(player) == before


def test_false_colours_bring_the_party_alongside_a_crew_that_is_fooled(gm):
    fray = Pursuit(gm)
    fray.do("colours", side="party")
    assert "tried already" in fray.refused("colours", side="party")
    fray.order("party", **CLOSE)
    fray.do("run_round", typed=(11, WELL, 20))
    assert (fray.chase.miles, fray.chase.theirs.last.intent) == (5, "hold")
    fray.do("run_round", typed=(11, WELL))
    assert (fray.chase.within_hail, fray.battle.ships[1].resolve) == (True, -2)


@pytest.mark.parametrize(("face", "colours"), [(14, Colours.UNMASKED), (15, Colours.FALSE)])
def test_a_lookout_sees_through_a_raiders_colours(gm, player, face, colours):
    raider = brig(guns={"long-8.broadside": 28}, crew=Crew(14, 70))
    fray = Pursuit(gm, theirs=[raider], pcs=[hand(perception=14, rerolls=0)])
    assert "false" not in fray.read(player).replace("Hoist false", "")
    fray.order("party", **HOLD)
    fray.do("run_round", typed=(WELL, face))
    assert (fray.chase.miles, fray.chase.theirs.colours) == (5, colours)
    assert ("those are false colours" in fray.read(player)) == (colours is Colours.UNMASKED)


def test_a_convoy_scatters_and_only_one_is_followed(gm):
    fray = Pursuit(gm, theirs=[brig(), brig(name="Adder", cargo=())])
    fray.round(CLOSE | {"mark": 1}, NORTH | {"scatter": True}, WELL, WELL, 20)
    assert ([each.out for each in fray.battle.ships], fray.chase.miles) == (
        [None, Out.WITHDRAWN, None],
        4.8,
    )
    fray.do("join_battle")
    assert (fray.battle.name, fray.vixen.seen) == ("Petrel against Adder", False)
    fray.do("end", holder="party")
    fray.do("settle")
    assert (fray.vixen.battle, fray.vixen.seen) == (None, False)


def test_the_gm_skips_it_in_one_click_and_undo_brings_it_all_back(gm):
    fray = Pursuit(gm, bearing=90)
    first, head = (fray.battle, fray.voyage, ShipRow.all(gm.campaign)), gm.in_force
    fray.do("join_battle")
    assert (fray.battle.phase, fray.battle.windward) == (Phase.ACTIONS, Side.ENEMY)
    gm.undo()
    fray.round(CLOSE, NORTH, WELL, WELL, 20)
    fray.do("part")
    while gm.in_force > head:
        gm.undo()
    assert (fray.battle, fray.voyage, ShipRow.all(gm.campaign)) == first


def test_a_sail_from_the_encounter_table_is_no_more_than_a_rig_to_players(gm, player):
    trip = to_panama()
    trip.change(today=Day(1, trip.ships[0].date, "5♣"), encounters=(encounter("False colours"),))
    voyage = trip.save(gm.campaign)
    gm.do("battles:engage", voyage, place=0, chase="on")
    [battle], [stranger] = BattleRow.all(gm.campaign), ShipRow.all(gm.campaign, party=None)
    theirs = battle.chase.theirs
    assert (theirs.own.called, theirs.false.called) == ("the pirates", "Spain")
    pages = [("battles:battle", battle.id), ("voyages:voyage", voyage), ("journal",), ("campaign",)]
    seen = " ".join(player.get(*page).text for page in (*pages, ("shared_screen",)))
    for secret in (stranger.name, stranger.fit.hull.name + " ", "irate", "False colours"):
        assert secret not in seen.replace(f"{trip.ships[0].fit.hull.name} ", "")
    assert str(stranger.id) not in seen


def test_a_chase_stops_short_of_the_land():
    trip = to_panama()
    trip.sail(roller=seeded_roller(1), hours=1)
    sea, before = trip.world.sea, trip.voyage
    after = running.led_off(before, [(270, 200, 3)], sea, trip.roller)
    assert after.miles - before.miles < 30
    assert not sea.coasts.inland(after.true)


@pytest.mark.parametrize(
    ("ship", "strength", "mph"),
    [
        (friend(), Strength.STRONG, [10, 6, 2, 6, 10, 12, 10, 12]),
        (friend(), Strength.WEAK, [5, 3, 1, 3, 5, 6, 5, 6]),
        (brig(), Strength.STRONG, [7.6, 1.52, 1.52, 1.52, 7.6, 9.6, 8.6, 9.6]),
        (friend(hull="longboat", guns={}, berths=0, crew=Crew(8)), Strength.BECALMED, [5] * 8),
    ],
)
def test_rig_load_and_point_of_sail_set_her_speed(ship, strength, mph):
    chase = Chase(wind=Wind(90, 0, strength), bearing=0, miles=9)
    fight = laid(ours=[ship], phase=Phase.CHASE, chase=chase)
    assert list(speeds.sailer(fight, fight.vessels[0]).mph.values()) == pytest.approx(mph)


def test_becalmed_ships_come_no_nearer(gm):
    fray = Pursuit(gm)
    fray.do("correct_chase", bearing=0, miles=9, source=90, strength=0)
    assert "in hail" not in fray.read()
    fray.round(CLOSE, {"heading": 270})
    assert (fray.chase.miles, fray.battle.over, fray.voyage.miles) == (9, True, 0)


def test_a_convoy_can_leave_a_dismasted_consort_behind(gm):
    fray = Pursuit(gm, ours=[friend(), friend(name="Hulk", masts_lost=1)])
    fray.order("party", **CLOSE)
    assert "0 mph to her" in fray.read()
    fray.round({"scatter": True}, NORTH, WELL, WELL, 20)
    assert (fray.chase.miles, fray.battle.ships[1].out) == (1.8, Out.WITHDRAWN)


def test_every_ship_that_is_lightened_is_named(gm):
    fray = Pursuit(gm, ours=[friend(), friend(name="Tub", guns={"long-8.broadside": 2})])
    fray.order("party", heading=180)
    assert "Throw 18 guns over +2 mph, from every ship." in fray.read()
    fray.do("jettison", side="party", what="her guns")
    assert "Petrel throws 16 guns overboard. Tub throws 2 guns overboard." in fray.read()


@pytest.mark.parametrize(("die", "who"), [(0, "Captain"), (4, "Captain"), (6, "Anne"), (8, "Anne")])
def test_no_pc_sails_her_worse_than_nobody(gm, die, who):
    assert f"{who}'s Boating" in Pursuit(gm, pcs=[hand(boating=die)]).read()


def test_a_stranger_who_is_hidden_again_within_hail_still_comes_to_battle(gm):
    fray = Pursuit(gm, bearing=90, miles=6)
    fray.round(HOLD, CLOSE, WELL, 20)
    fray.round(HOLD, CLOSE, WELL)
    gm.do("shipyard:reveal", fray.vixen.id, sight="hidden")
    assert "Within hail" in fray.read()
    fray.do("join_battle")
    assert (fray.battle.phase, fray.vixen.seen) == (Phase.ACTIONS, True)


def test_there_is_no_haven_in_the_open_sea_and_an_order_says_who_gave_it(gm):
    fray = Pursuit(gm)
    assert "Run for" not in fray.read()
    assert "no place near" in fray.refused("chase_orders", side="party", on_round=1, haven="True")
    fray.order("party", **CLOSE)
    assert "closing by order of GM" in fray.read()


def test_the_gm_names_the_flag_of_a_sail_that_was_rolled(gm, player):
    trip = to_panama()
    trip.change(today=Day(1, trip.ships[0].date, "5♣"), encounters=(encounter("False colours"),))
    voyage = trip.save(gm.campaign)
    assert "She sails for" not in gm.read("voyages:voyage", voyage)
    league = factions.add_faction(gm.viewer, "The League", Flag(), secret=False).result
    assert "She sails for" in gm.read("voyages:voyage", voyage)
    gm.do("battles:engage", voyage, place=0, chase="on", flag=league)
    assert [each.faction for each in ShipRow.all(gm.campaign, party=None)] == [league]
