"""A campaign with something in every state that has a screen, made by real actions."""

import io
import random
from contextlib import contextmanager
from decimal import Decimal

import pytest
from msgspec.structs import replace
from PIL import Image

from battles.actions import blackpowder, play
from battles.actions.setup import start_battle
from battles.models import BattleRow
from battles.rules.battle import Phase
from battles.rules.squadrons import Squadron
from campaigns.actions import characters, parties
from campaigns.models import Webhook
from campaigns.rules.party import FIRST_PARTY, Share
from engine.actions import runner
from engine.core.state import NOBODY
from shipyard import tables
from shipyard.actions import allegiance, chest, corrections, designs, fleet, motions, purses, yard
from shipyard.actions.refit_proposals import propose
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import plan_of
from shipyard.rules.ship import Sight
from tables.in_play import site_tables
from tests.support.cast import Person
from tests.support.factories import CampaignFactory, MemberFactory, place
from tests.support.house import change_row, recap_form
from tests.support.routes import undone
from tests.support.trade import deal
from voyages.actions import charts, places, plotting, traffic
from voyages.demo import lie_at, set_sail
from voyages.models import PrepRow
from world.actions import belts, factions, notes
from world.models import NationRow, PortRow
from world.pictures import read_map
from world.rules.belts import Belt
from world.rules.factions import Flag, Npc, Standing
from world.rules.places import Place
from world.rules.traffic import Repeat
from world.rules.wind import Wind


def launch(gm, hull="small-brig", loadout="privateer"):
    ship = outfit(
        tables.hulls(site_tables())[hull],
        tables.loadouts(site_tables())[loadout],
        tables.catalogue(site_tables()),
        gm.viewer.options,
    )
    return yard.launch(gm.viewer, plan_of(ship), "", FIRST_PARTY, override="A gift").result


def answer_all(gm):
    while gm.pending_action:
        gm.answer(app_rolls=True)


def battle(gm, until, ours, hull="small-brig", theirs=1):
    """A new battle against pirates, played until it reaches a phase."""
    uid = start_battle(
        gm.viewer, Squadron(tuple(ours)), Squadron((), hull, "pirate", theirs)
    ).result
    while (now := BattleRow.find(gm.campaign, uid)).phase is not until and now.fighting:
        play.next_phase(gm.viewer, uid)
        answer_all(gm)
    assert now.phase is until
    return uid


def chase(gm, ours, miles):
    """A new chase of two merchants, so many miles off."""
    convoy = Squadron((), "small-brig", "merchant", 2)
    uid = start_battle(gm.viewer, Squadron((ours,)), convoy, chase=True).result
    gm.do("battles:correct_chase", uid, bearing=0, miles=miles, source=90, strength=3)
    answer_all(gm)
    return uid


def manned(gm, player, name):
    """A new ship, with a new character of the player's aboard."""
    ship, hand = launch(gm), characters.make_character(player.viewer, {"name": name}).result
    fleet.embark(gm.viewer, ship, [hand])
    return ship


def own_chart(gm, name="The Shattered Isles", colour="tan"):
    file = io.BytesIO()
    Image.new("RGB", (400, 300), colour).save(file, "PNG")
    chart = charts.upload_chart(gm.viewer, name, read_map(file, file.tell())).result
    charts.set_scale(gm.viewer, chart, (0, 0), (300, 0), 900)
    for port, point in (("Home", (100, 100)), ("Away", (300, 200))):
        places.add_place(gm.viewer, Place(NOBODY, port, chart=str(chart), point=point))
    return chart


def people_the_world(gm):
    """One of each thing that the Chart has a card for. Players know of them all."""
    flag = factions.add_faction(gm.viewer, "The Free Traders", Flag(), secret=False).result
    person = allegiance.add_person(gm.viewer, Npc(NOBODY, "Mother Carey", faction=flag)).result
    allegiance.show_person(gm.viewer, person, False)
    trader = yard.make_ready(gm.viewer, "small-brig", "merchant", "Good Intent").result
    allegiance.set_allegiance(gm.viewer, trader, flag, person)
    fleet.reveal(gm.viewer, trader, Sight.SEEN)
    calls = "Bermuda 5\nCharles Town 5"
    traffic.set_itinerary(gm.viewer, [trader], "caribbean", calls, repeat=Repeat.AT_ONCE)
    notes.write_note(gm.viewer, person, "Mother Carey", "Owns the [[Good Intent]].", "")
    belts.save_belt(gm.viewer, Belt(NOBODY, "Ice", corners=((0, 150), (9, 160)), source=0))


def do_business(gm, player, ship):
    """She holds prisoners, and there is a proposal of each kind."""
    now = ShipRow.find(gm.campaign, ship)
    place(gm.campaign, replace(now, crew=now.crew + Crew(passengers=2), prisoners=2))
    havana, nassau = map(PortRow.id_for, ("havana", "nassau"))
    motions.propose_deal(player.viewer, ship, havana, {"sugar": Decimal(1)}, True)
    motions.propose_stores(player.viewer, ship, 61, 0)
    motions.propose_route(player.viewer, ship, nassau)


def make_it_ones_own(gm):
    """A house row, a house roll table, prep of each kind, a chapter, and a webhook."""
    change_row(gm, "cannon", "long-8", damage="2d6+1")
    gm.do("add_roll_table", name="Omens", pasted="Gulls\nWhales")
    gm.do("voyages:line_up", when="date", date="1716-01-01", title="New year", cargo="Rum", tons=1)
    gm.do("voyages:line_up", when="place", at=PortRow.id_for("havana"), title="A letter")
    gm.do("voyages:line_up", when="place", at=PortRow.id_for("texel"), row="encounters 1")
    gm.do("keep_chapter", **recap_form(gm))
    # It is marked as deleted, so that no server ever sends to it.
    hook = Webhook.objects.create(campaign=gm.campaign, address="http://127.0.0.1/", fault="Gone.")
    hook.posts.create(label="A post", text="Ahoy", state="failed", fault="Gone.")


def live_a_little(gm, player, ship):
    """A calling, a duty, a deal, a purse, a mood, a fort, prep played, and a shared story."""
    havana = PortRow.id_for("havana")
    sheet = {"name": "Bones", "calling": "surgeon", "full_hit_points": 12}
    bones = characters.make_character(player.viewer, sheet).result
    fleet.embark(gm.viewer, ship, [bones])
    player.do("voyages:take_duty", bones, duty="surgeon")
    player.do("shipyard:haggle", ship, place=havana, character=bones)
    deal(gm, ShipRow.find(gm.campaign, ship), "sugar", 1, "buy")
    gm.do("shipyard:rule_price", havana, good="hides", word="glut")
    purses.divide_loot(gm.viewer, 90, [Share("Bones", 1, Decimal(1), bones.hex[:12])])
    gm.do("shipyard:set_mood", ship, mood=-1, reason="A flogging")
    gm.do("voyages:fortify", havana, hull="battery")
    factions.set_standing(gm.viewer, NationRow.id_for("france"), FIRST_PARTY, Standing.WARY)
    gm.do("voyages:play_prep", PrepRow.all(gm.campaign, name="A letter")[0].id, ship=ship)
    gm.do("share_story")


def stage(gm, player):
    gm.set_options(markets=True, life_aboard=True, secret=1715)
    chest.adjust_chest(gm.viewer, 5_000_000, "A king's ransom")
    parties.add_party(gm.viewer, "The Brethren")
    damaged = launch(gm, loadout="armed-merchant")
    corrections.correct_ship(gm.viewer, damaged, {"hits": 2, "unpaid": 300})
    plan = plan_of(ShipRow.find(gm.campaign, damaged))
    propose(player.viewer, damaged, replace(plan, berths=plan.berths + 6))
    designs.save_design(player.viewer, "A fast brig", plan, True)
    cook = characters.make_character(player.viewer, {"name": "The cook", "bennies": 0}).result
    blackpowder.shoot(player.viewer, cook, "pistol", 0, 12, False)
    answer_all(gm)
    yard.make_ready(gm.viewer, "large-sloop")
    people_the_world(gm)
    lie_at(gm.viewer, "Nassau", damaged)
    lie_at(gm.viewer, "Havana", damaged)
    do_business(gm, player, damaged)
    make_it_ones_own(gm)
    live_a_little(gm, player, damaged)

    set_sail(gm.viewer, manned(gm, player, "The mate"))
    plotted = plotting.plan_voyage(gm.viewer, [launch(gm)], str(own_chart(gm)), Wind()).result
    for port in ("Home", "Away"):
        plotting.add_waypoint(gm.viewer, plotted, port=port)

    for hailing in (False, True):
        uid = chase(gm, manned(gm, player, f"Lookout {hailing}"), 1 if hailing else 9)
        gm.do(
            "battles:chase_orders",
            uid,
            side="party",
            on_round=1,
            intent="close" if hailing else "flee",
        )
        if hailing:
            gm.do("battles:chase_orders", uid, side="enemy", on_round=1, intent="close")
            gm.do("battles:run_round", uid)
            answer_all(gm)
            assert BattleRow.find(gm.campaign, uid).chase.within_hail

    gm.set_options(weight_of_metal=True)
    battle(gm, Phase.ARTILLERY, [manned(gm, player, "The gunner")], theirs=2)
    gm.set_options(weight_of_metal=False)
    for phase in list(Phase)[1:]:
        uid = battle(gm, min(phase, Phase.AFTERMATH), [manned(gm, player, f"Hand {phase.value}")])
        if phase is Phase.OVER:
            gm.do("battles:settle", uid)
            answer_all(gm)


@contextmanager
def lasting_stage(blocker):
    """A staged campaign's GM and player, for several tests that each roll back what they do."""
    with blocker.unblock(), undone():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(runner, "chance", random.Random(1715).random)
            campaign = CampaignFactory()
            gm = Person(campaign.members.get(is_gm=True))
            player = Person(MemberFactory(campaign=campaign, name="Anne"))
            stage(gm, player)
        yield gm, player
