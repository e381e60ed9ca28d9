"""One press does one thing, and the thing meant, by mouse, touch or key."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from engine.core.cards import DECK
from shipyard.models import HullRow, ProposalRow
from tests.shipyard.helpers import chest, fields_of
from tests.support.browser import PHONE, button, press, visit
from tests.support.dice import seeded_roller
from tests.support.factories import CharacterFactory, place
from tests.voyages.support import Trip, encounter, saved
from voyages.rules.voyage import OnEncounter
from world.rules.wind import encounters_on

# The page's own clock says how far apart presses are, so a busy machine changes nothing.
CLOCK = """
  let now = 1e12;
  window.wait = (ms) => (now += ms);
  Date.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
"""


def with_clock(page):
    page.add_init_script(CLOCK)
    page.reload()
    return page


def settled(page):
    expect(page.locator("form.htmx-request")).to_have_count(0)


def presser(page, control, how):
    """Presses in one place, as a finger would, whatever has come to be under it."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    control.focus()
    return {
        "mouse": lambda: page.mouse.click(*spot),
        "touch": lambda: page.touchscreen.tap(*spot),
        "key": lambda: page.keyboard.press("Enter"),
    }[how]


def twice(page, once, gap):
    with page.expect_response(lambda response: response.request.method == "POST"):
        once()
    settled(page)
    page.evaluate("wait", gap)
    once()
    page.wait_for_timeout(100)
    settled(page)


@pytest.mark.parametrize(
    ("how", "gap", "days"),
    [("mouse", 200, 1), ("touch", 200, 1), ("key", 200, 1), ("mouse", 500, 2), ("key", 500, 2)],
)
def test_a_second_press_counts_only_if_it_is_meant(server, open_browser, gm, how, gap, days):
    trip = Trip((0, 9000))
    # The server draws its own cards, and an encounter would hold the day.
    trip.change(drawn=tuple(filter(encounters_on, DECK)))
    voyage = trip.save(gm.campaign)
    page = with_clock(visit(open_browser, server, gm, "voyages:voyage", voyage, has_touch=True))
    twice(page, presser(page, button(page, "Sail a day"), how), gap)
    assert saved(gm, voyage).day.number == days


@pytest.mark.parametrize("how", ["mouse", "key"])
def test_two_presses_on_dismiss_leave_the_next_encounter_alone(server, open_browser, gm, how):
    waiting = (encounter("A laden merchant"), encounter("Storm"))
    trip = Trip((0, 9000))
    trip.sail(roller=seeded_roller(), on_encounter=OnEncounter.LOG)
    trip.change(encounters=waiting)
    voyage = trip.save(gm.campaign)
    page = with_clock(visit(open_browser, server, gm, "voyages:voyage", voyage))
    twice(page, presser(page, button(page, "Dismiss"), how), 200)
    assert saved(gm, voyage).encounters == waiting[1:]


def pressed_twice_on_a_slow_line(page, control):
    """The number of times that a plain form is sent."""
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    with page.expect_navigation():
        control.evaluate("""async (control) => {
          control.click();
          await new Promise((go) => setTimeout(go));
          control.click();
        }""")
    return len(sent)


def test_a_campaign_is_imported_once(open_admin, gm, tmp_path):
    file = tmp_path / "main.weathergage"
    file.write_bytes(gm.get("export_campaign").getvalue())
    page = open_admin("/import/")
    page.locator("[type=file]").set_input_files(file)
    assert pressed_twice_on_a_slow_line(page, button(page, "Import the campaign")) == 1
    assert Campaign.objects.count() == 2


def test_the_admins_forms_are_guarded_too(open_admin):
    page = open_admin("/admin/shipyard/hullrow/add/")
    page.locator("[name=speed_class]").select_option(index=1)
    page.get_by_label("Name:").fill("Felucca")
    cog = HullRow.objects.get(key="cog")
    for box in page.locator("#content-main input[required]:not([name=name])").all():
        box.fill(str(getattr(cog, box.get_attribute("name"))))
    assert pressed_twice_on_a_slow_line(page, page.locator("[name=_save]")) == 1
    assert HullRow.objects.filter(name="Felucca").count() == 1


def test_enter_in_the_chest_form_goes_the_way_that_was_chosen(server, open_browser, gm, rich):
    page = visit(open_browser, server, gm, "shipyard:chest")
    page.get_by_label("Sum, $").fill("900")
    page.get_by_label("What for").fill("A bribe")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Choose “Put in” or “Take out”.")).to_be_visible()
    page.get_by_label("Take out").check()
    page.get_by_label("What for").press("Enter")
    expect(page.get_by_role("heading", name="The chest holds $99,100")).to_be_visible()
    assert chest(gm) == 99_100


def test_a_typed_share_stays_with_its_name(server, open_browser, gm):
    anne, bart = CharacterFactory(name="Anne"), CharacterFactory(name="Bart")
    place(gm.campaign, anne, bart)
    page = visit(open_browser, server, gm, "shipyard:chest")
    page.get_by_label("Shares each, row 2").fill("5")
    gm.do("campaigns:remove_character", anne.id)
    expect(page.get_by_label("Who, row 1")).to_have_value("Bart")
    expect(page.get_by_label("Shares each, row 1")).to_have_value("5")
    expect(page.get_by_label("Shares each, row 2")).to_have_value("1")


def test_typed_tons_stay_with_their_lot(server, open_browser, gm, brig):
    def trade(way, name):
        gm.do("shipyard:trade", brig.id, way=way, name=name, tons=10, price=1)

    trade("buy", "Rum")
    trade("buy", "Sugar")
    page = visit(open_browser, server, gm, "shipyard:refit", brig.id)
    page.get_by_label("Tons, lot 2").fill("7")
    trade("sell", "Rum")
    expect(page.get_by_label("Goods, lot 1")).to_have_value("Sugar")
    expect(page.get_by_label("Tons, lot 1")).to_have_value("7")
    expect(page.get_by_label("Tons, lot 2")).to_have_value("")


def test_a_second_shot_is_by_the_same_shooter(server, open_browser, gm):
    place(gm.campaign, CharacterFactory(name="Anne"))
    page = visit(open_browser, server, gm, "battles:blackpowder")
    page.locator("[name=shooter]").select_option(label="Someone else")
    for _ in range(2):
        press(page, "Fire")
    expect(page.locator(".log article")).to_have_count(2)
    expect(page.locator(".log")).not_to_contain_text("Anne")


def answer_late(page, path):
    """The live refresh hears of a command before its own reply comes."""

    def relay(route):
        response = route.fetch()
        page.wait_for_timeout(300)
        route.fulfill(response=response)

    page.route(f"**{path}", relay)


def test_approving_a_proposal_leads_to_the_ship_with_a_message(
    server, open_browser, gm, player, brig
):
    player.do("shipyard:propose", brig.id, **fields_of(brig, berths=46))
    [proposal] = ProposalRow.all(gm.campaign)
    page = visit(open_browser, server, gm, "shipyard:proposal", proposal.id)
    phone = visit(open_browser, server, player, "journal", viewport=PHONE)
    answer_late(page, gm.url("shipyard:approve", proposal.id))
    press(page, "Approve and refit")
    assert page.url == server.url + gm.url("shipyard:ship", brig.id)
    expect(page.locator("#toasts .notice")).to_be_in_viewport()
    expect(phone.locator("#toasts").get_by_text("The GM approves your refit")).to_be_in_viewport()


def test_deleting_the_campaign_leads_home_with_a_message(server, open_browser, gm):
    page = visit(open_browser, server, gm, "campaigns:options")
    page.on("dialog", lambda dialog: dialog.accept())
    answer_late(page, gm.url("delete_campaign"))
    press(page, "Delete the campaign")
    expect(page.locator("#toasts")).to_contain_text("The Spanish Main")
    assert page.url.split("?")[0] == server.url + "/"
