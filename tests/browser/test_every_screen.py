"""Every screen passes axe and holds its layout: by day on a laptop, by night on a phone.

The phone has a wide font, and is looked at again with its text at 130%.
"""

import io

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from battles.rules.battle import Phase
from campaigns import links
from campaigns.models import Link
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from tests.battles.support import Fray, foe, friend, hand
from tests.support.browser import (
    DESKTOP,
    NARROW,
    accessibility_faults,
    large_text_faults,
    signed_in,
)
from tests.support.cast import Person
from tests.support.factories import ShipFactory, UserFactory, place
from tests.support.routes import ids_of, pages_of
from tests.support.staging import make_it_ones_own
from tests.voyages.support import encounter, to_panama
from tests.world.support import found, in_port, moved
from voyages.models import VoyageRow
from weathergage.demo import make_sample
from world.queries.gazetteer import gazetteer

pytestmark = pytest.mark.long

SIGHTS = (("light", DESKTOP), ("dark", NARROW))
OPEN_DRAWERS = "for (const each of document.querySelectorAll('details.drawer')) each.open = true"
# Whatever shows a hand to the mouse. The chart's marks are also in the lists beside it.
OUT_OF_REACH = """() => [...document.querySelectorAll("#screen *")]
  .filter((each) => each.checkVisibility() && getComputedStyle(each).cursor === "pointer")
  .filter((each) => !each.closest("a[href], button, summary, label, input, select"))
  .filter((each) => !each.closest(".leaflet-container"))
  .map((each) => each.outerHTML.slice(0, 100))"""


def faults_at(page, server, paths):
    found = []
    for path in paths:
        page.goto(server.url + path)
        page.evaluate(OPEN_DRAWERS)
        for theme, viewport in SIGHTS:
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size(viewport)
            found += [f"{path}, {theme}: {fault}" for fault in accessibility_faults(page)]
        found += [f"{path}: no key reaches {each}" for each in page.evaluate(OUT_OF_REACH)]
        found += [f"{path}, large text: {fault}" for fault in large_text_faults(page)]
    return found


def faults_for(person, open_browser, server, paths):
    return faults_at(signed_in(open_browser, server, person), server, paths)


def is_screen(person, path):
    """Not a file, a fragment, or a page that is for someone else."""
    response = person.client.get(path)
    return response.status_code == 200 and b"<!DOCTYPE html>" in response.getvalue()[:100]


@pytest.mark.parametrize("is_gm", [True, False], ids=["gm", "player"])
def test_every_page_of_a_campaign(server, open_browser, is_gm):
    gm = Person(make_sample(UserFactory()).member)
    picture = io.BytesIO()
    Image.new("RGB", (400, 300), "tan").save(picture, "PNG")
    upload = SimpleUploadedFile("map.png", picture.getvalue())
    gm.do("voyages:upload_chart", name="The Inner Sea", picture=upload)
    make_it_ones_own(gm)
    person = Person(gm.campaign.members.get(is_gm=is_gm))
    one_of_each = {name: ids[:1] for name, ids in ids_of(gm.campaign).items()}
    paths = [path for path in pages_of(one_of_each) if is_screen(person, path)]
    assert len(paths) > 15
    assert faults_for(person, open_browser, server, paths) == []


def test_each_kind_of_card_on_the_chart(server, open_browser):
    gm = Person(make_sample(UserFactory()).member)
    world, [galleon] = gazetteer(gm.campaign), ShipRow.all(gm.campaign, name="San Telmo")
    kinds = (world.factions, world.people, world.belts)
    cards = [found(gm, "Gallows Cay").id, galleon.id, *(next(iter(each)) for each in kinds)]
    assert faults_for(gm, open_browser, server, [gm.url("voyages:card", id) for id in cards]) == []


def test_a_battle_in_each_phase(server, open_browser, gm, player):
    anne = hand(player=player.member.uid, dexterity=18)
    fray = Fray(gm, [friend()], [foe(), foe(name="Adder")], [anne])
    battle, table = gm.url("battles:battle", fray.id), gm.url("shared_screen")
    laptop, phone = (signed_in(open_browser, server, person) for person in (gm, player))

    def look():
        return faults_at(laptop, server, [battle]) + faults_at(phone, server, [battle, table])

    player.do("battles:declare", fray.id, anne.id, duty="board", on_turn=1)
    assert look() == []
    for phase in (Phase.POSITIONING, Phase.ARTILLERY, Phase.BOARDING):
        fray.skip_to(phase)
        assert look() == []
    fray.do("lay_alongside", ship=fray.ours[0].id, target=fray.theirs[0].id, move="board")
    gm.set_options(ask_dice=True)
    gm.do("battles:board", fray.id)
    assert look() == []
    gm.do("campaigns:answer", gm.pending_action.asked, how="rest")
    assert fray.battle.now.melee
    assert look() == []
    fray.do("end", holder="party")
    assert look() == []


def test_a_voyage_at_each_stage(server, open_browser, gm, player):
    laptop, phone = (signed_in(open_browser, server, person) for person in (gm, player))

    def look(voyage_id):
        voyage, table = gm.url("voyages:voyage", voyage_id), gm.url("shared_screen")
        return faults_at(laptop, server, [voyage]) + faults_at(phone, server, [voyage, table])

    trip = to_panama()
    trip.change(encounters=(encounter("A laden merchant", revealed=True),))
    at_sea = trip.save(gm.campaign)
    assert look(at_sea) == []
    gm.do("voyages:end", at_sea)
    assert look(at_sea) == []
    ship = place(gm.campaign, ShipFactory(provisions=0))
    gm.do("voyages:plan", ships=ship.id, chart="caribbean", prevailing=90, shift=0, strength=3)
    [planned] = VoyageRow.all(gm.campaign, stage="plotting")
    for port in ("Cancun", "Panama"):
        gm.do("voyages:add_port", planned.id, port=port)
    assert look(planned.id) == []


def test_two_parties_a_ship_to_make_ready_and_a_world_with_no_map(server, open_browser, gm, trader):
    moved(gm, trader, hits_lost=2, provisions=0, crew=Crew(9))
    in_port(gm, "Port Royal", name="Prize")
    gm.do("campaigns:add_party", name="The Honourable Company of Merchant Adventurers")
    paths = [gm.url("campaign"), gm.url("shipyard:port", trader.id)]
    laptop = signed_in(open_browser, server, gm)
    assert faults_at(laptop, server, paths) == []
    gm.set_options(own_world=True)
    assert faults_at(laptop, server, [gm.url("voyages:chart"), *paths]) == []


def test_the_pages_outside_a_campaign_and_the_error_pages(server, open_browser, gm, player):
    invitation = links.path_of(links.issue(Link.Kind.INVITATION, campaign=gm.campaign))
    stranger = open_browser(server.url)
    assert faults_at(stranger, server, ["/signin/", invitation, "/link/lapsed/", "/nowhere/"]) == []
    assert faults_for(player, open_browser, server, ["/", gm.url("campaigns:options")]) == []
    stranger.goto(server.url + "/signin/")
    stranger.get_by_label("Username").fill(User.objects.get().username)
    stranger.get_by_label("Password").fill("fair winds 1715")
    stranger.get_by_role("button", name="Sign in").click()
    stranger.wait_for_url(server.url + "/**")
    assert faults_at(stranger, server, ["/", "/password/", "/import/"]) == []


def test_the_first_page_of_a_new_site(new_site, open_browser):
    new_site.start()
    [link] = [word for word in new_site.greeting.split() if "/link/" in word]
    assert faults_at(open_browser(link), new_site, [link.removeprefix(new_site.url)]) == []
