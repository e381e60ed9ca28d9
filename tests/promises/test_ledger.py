"""Each ledger line equals the quote that was on the screen, whatever happens in between."""

import html
import random
import re
from decimal import Decimal
from urllib.parse import urlencode

import pytest
from django.urls import resolve
from msgspec.structs import replace

from campaigns.rules.options import Currency
from campaigns.rules.party import Posting
from engine import history
from shipyard.actions import chest as purse
from shipyard.actions import corrections, port
from shipyard.actions.refit_proposals import propose
from shipyard.models import PriceRow, ProposalRow, ShipRow
from shipyard.rules.plans import plan_of
from tests.shipyard.helpers import chest, fields_of, now
from tests.support.cast import notices, words
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.support.routes import forms_in, pages_of, undone
from tests.support.staging import launch

# What a GM might type into each form that moves money, by the end of its address.
TYPED = {
    "repair": lambda r: {"hits": r.randint(0, 3)},
    "stores": lambda r: {"days": r.randint(40, 200), "broadsides": r.randint(0, 60)},
    "wages": lambda r: {},
    "sell": lambda r: {"price": r.choice(["", r.randint(1, 9000)]), "with_cargo": "on"},
    "divide": lambda r: {"dollars": r.randint(100, 9000), "share.other1.name": "The cook"},
    "commit": lambda r: {"berths": r.randint(40, 90), "waived": r.choice(["", "yard.berths"])},
    "approve": lambda r: {"waived": r.choice(["", "yard.berths"])},
    "launch": lambda r: {"owner": r.choice(["party", "gm"]), "waived": r.choice(["", "hull"])},
}


def ledger(gm):
    found = history.paragraphs(history.events(gm.viewer, kind=purse.LEDGER))
    return [each.data(Posting).dollars for each in found]


def on_screen(text):
    """What the words of a quote say that the chest gains, and each line if it lists several."""
    figure = r"([-+]?)\$([\d,]+)"
    dollars = lambda found: int(found[-2] + found[-1].replace(",", ""))  # noqa: E731
    if found := re.search(rf"(Into|From) the chest: {figure}", text):
        total = dollars(found.groups()) * (1 if found[1] == "Into" else -1)
        return [dollars(each) for each in re.findall(rf"{figure}\.", text)] or [total]
    found = re.search(rf"Total {figure}", text)
    return [-dollars(found.groups())] if found and dollars(found.groups()) else []


def priced_forms(gm, ship, rng=None):
    """With `rng`, only those of one page."""
    pages = [("port", ship.id), ("refit", ship.id), ("chest",), ("designer",)]
    pages += [("proposal", each.id) for each in ProposalRow.all(gm.campaign)]
    # The port has most of them.
    for name, *ids in [rng.choice(pages + pages[:1] * 3)] if rng else pages:
        text = gm.get(f"shipyard:{name}", *ids).text
        asks = dict(re.findall(r'<form[^>]* action="([^"]*)"[^>]* data-quote="([^"]*)"', text))
        for form in forms_in(text):
            if form.action in asks:
                yield gm.at, form, html.unescape(asks[form.action])


def meanwhile(gm, player, rng, ship):
    match rng.randrange(4):
        case 0:
            rows = PriceRow.objects.filter(key__in=["provisions", "wages", "yard-work", "gun"])
            rows.update(amount=Decimal(rng.randint(20, 300)))
        case 1:
            port.lie_in_port(gm.viewer, ship.id, rng.randint(1, 9))
        case 2:
            corrections.correct_ship(gm.viewer, ship.id, {"hits": 3, "shot": rng.randrange(999)})
        case 3:
            plan = plan_of(now(gm, ship))
            propose(player.viewer, ship.id, replace(plan, berths=plan.berths + 12))


@pytest.mark.parametrize("seed", range(3))
def test_each_ledger_line_is_the_quote_that_was_shown(gm, player, seed):
    rng, paid, requoted = random.Random(seed), set(), 0
    purse.adjust_chest(gm.viewer, 10**7, "A fortune")
    for _ in range(50):
        afloat = ShipRow.all(gm.campaign, party__isnull=False, fate="")
        ship = afloat[0] if afloat else ShipRow.find(gm.campaign, launch(gm))
        meanwhile(gm, player, rng, ship)
        page, form, asks = rng.choice(
            list(priced_forms(gm, ship, rng)) or list(priced_forms(gm, ship))
        )
        kind = form.action.split("/")[-2]
        values = form.values | TYPED[kind](rng)
        shown = gm.client.get(f"{asks}{'&' if '?' in asks else '?'}{urlencode(values)}")
        values["quote"] = next(iter(re.findall(r'name="quote" value="(-?\d+)"', shown.text)), 0)
        if rng.random() < 0.4:
            meanwhile(gm, player, rng, ship)
        # A live update brings the form's revision up to date, perhaps before its total.
        values["base_revision"], before = gm.campaign.revision, ledger(gm)
        sent = gm.client.post(form.action, values, headers={"HX-Request": "true", "Referer": page})
        gm.go_on()
        made = ledger(gm)[len(before) :]
        assert made == (on_screen(words(shown)) if sent.status_code == 200 else []), kind
        paid |= {kind} if made else set()
        requoted += "Quote" in sent
    assert len(paid) >= 6 and requoted
    assert sum(ledger(gm)) == chest(gm)


@pytest.fixture
def brig(gm):
    purse.adjust_chest(gm.viewer, 100_000, "Opening chest")
    return place(gm.campaign, ShipFactory(hull="small-brig", provisions=0, unpaid=900, hits_lost=2))


def test_a_total_that_the_form_did_not_show_is_refused_with_the_true_one(gm, brig):
    sleek = fields_of(brig, modifications=["sleek-design"])
    refusal = gm.post("shipyard:commit_refit", brig.id, **sleek, quote=0)
    assert (refusal.status_code, refusal["Quote"], chest(gm)) == (409, "-25000", 100_000)
    assert "comes to $25,000 from the chest, but the form showed nothing" in notices(refusal)[""]
    gm.do("shipyard:commit_refit", brig.id, **sleek, quote=-25_000)
    assert chest(gm) == 75_000


@pytest.mark.parametrize("kind", ["repair", "stores", "wages", "sell"])
def test_a_form_sent_just_as_it_is_drawn_charges_the_total_beside_it(gm, brig, kind):
    page = gm.get("shipyard:port", brig.id).text
    drawn = re.search(rf"<form[^>]*/port/{kind}/.*?</form>", page, re.DOTALL)[0]
    [form], before = forms_in(drawn), ledger(gm)
    assert gm.client.post(form.action, form.values).status_code == 302
    shown = " ".join(re.sub("<[^>]+>", " ", drawn.partition('class="quote"')[2]).split())
    assert ledger(gm)[len(before) :] == on_screen(shown) != []


def test_no_button_of_a_form_as_it_is_drawn_is_refused_for_its_total(staged, gm, player):
    tried = set()
    for person in (gm, player):
        for page in pages_of(staged):
            drawn = person.client.get(page)
            for form in forms_in(drawn.text) if "html" in drawn["Content-Type"] else ():
                for action in (form.action, *form.other_actions):
                    if (command := (person, resolve(action).view_name)) not in tried:
                        tried.add(command)
                        with undone(person.client):
                            answer = person.client.post(action, form.values, HTTP_HX_REQUEST="true")
                        assert "Quote" not in answer, action
    assert {(gm, "shipyard:save_design"), (player, "shipyard:propose")} < tried


def test_a_proposal_is_made_whatever_its_total(player, brig):
    sleek = fields_of(brig, modifications=["sleek-design"])
    player.do("shipyard:propose", brig.id, **sleek, quote=-25_000)


def test_a_sum_typed_in_one_currency_is_not_charged_in_another(gm, brig):
    seen = gm.campaign.revision
    gm.set_options(currency=Currency.GOLD)
    gm.refused(
        "shipyard:adjust_chest", dollars=900, purpose="A bribe", way="out", base_revision=seen
    )


def test_a_design_for_the_gm_stays_the_gms(gm, brig):
    saved = gm.do("shipyard:save_design", hull="small-brig", sailors=14, owner="gm", name="Heron")
    [form] = [f for f in forms_in(gm.client.get(saved["HX-Redirect"]).text) if "launch" in f.action]
    assert gm.client.post(form.action, form.values).status_code == 302
    [heron] = ShipRow.all(gm.campaign, name="Heron")
    assert (heron.seen, chest(gm)) == (False, 100_000)


def test_a_sale_reads_as_income(gm, brig):
    for way, price in (("buy", 5000), ("sell", 8000)):
        gm.do("shipyard:trade", brig.id, name="Sugar", tons=10, price=price, way=way)
    journal = gm.read("journal")
    assert "10 t of Sugar sold for $8,000. $8,000 goes into the chest" in journal
    assert "-$" not in journal


def test_a_named_row_with_shares_and_no_heads_is_one_head(gm, brig):
    place(gm.campaign, CharacterFactory(name="Anne"))
    rows = {"share.a.name": "Anne", "share.a.heads": 1, "share.a.weight": 1}
    rows |= {"share.b.name": "The owner", "share.b.heads": "", "share.b.weight": 3}
    gm.do("shipyard:divide_loot", dollars=1000, **rows, **{"share.c.weight": 1})
    assert "Anne: $250. The owner: $750." in gm.read("journal")


def test_only_the_gm_can_ask_the_price_of_the_gms_commands(gm, player, rival, brig):
    command = gm.url("shipyard:pay_wages", brig.id)
    assert "$450" in gm.read("quote", command=command)
    assert rival.get("quote", command=command).status_code == 404
    assert player.read("quote", command=command).startswith("That is for the GM")
    assert player.get("quote", command=gm.url("shipyard:sell", brig.id)).status_code == 404
    assert gm.get("quote", command=gm.url("delete_campaign")).status_code == 404
