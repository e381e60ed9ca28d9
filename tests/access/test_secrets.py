"""A campaign with secrets and the same one without give a player the same bytes everywhere."""

import random
import re

from msgspec.structs import replace

from battles.actions.setup import reinforce
from battles.models import BattleRow
from battles.rules.battle import Side
from battles.rules.squadrons import Squadron
from campaigns.actions.story import shared_path
from campaigns.rules.party import FIRST_PARTY
from engine.actions import runner
from engine.core.state import NOBODY
from engine.models import Step
from shipyard.actions import allegiance, corrections, designs, yard
from shipyard.models import ShipRow
from shipyard.rules.plans import plan_of
from tests.support.cast import Person
from tests.support.discord import post_what_is_due
from tests.support.factories import UserFactory, place
from tests.support.house import add_row, recap_form, rolls_form
from tests.support.remote import eventually
from tests.support.routes import ids_of, pages_of, routes, undone
from tests.support.staging import own_chart
from tests.voyages.support import encounter
from voyages.actions import places, plotting, sailing, traffic
from voyages.models import PrepRow, VoyageRow
from voyages.rules.routes import TypedLeg
from voyages.rules.voyage import Stage
from weathergage.demo import make_sample
from world.actions import belts, factions, notes
from world.models import ChartRow, NationRow, PortRow
from world.queries.gazetteer import gazetteer
from world.rules.belts import Belt
from world.rules.charts import EARTH
from world.rules.factions import Flag, Npc, Standing
from world.rules.places import Place
from world.rules.traffic import Repeat
from world.rules.wind import Strength, Wind

SECRET = "ZZSECRET"
TOKENS_AND_NUMBERS = re.compile(
    rb'(data-revision|data-stream|data-keep|"(base_revision|csrfmiddlewaretoken)" value)="[^"]*"'
    rb"|(event-|before=|first=|last=)[-\d]+"
)


def keep_secrets(gm):
    heron = yard.make_ready(gm.viewer, "huge-brig", "pirate", SECRET).result
    designs.save_design(gm.viewer, SECRET, plan_of(ShipRow.find(gm.campaign, heron)), False)
    own_chart(gm, SECRET, "black")
    hunt = plotting.plan_voyage(gm.viewer, [heron], "grid", Wind()).result
    plotting.add_legs(gm.viewer, hunt, [TypedLeg(0, 5000, False, False)], SECRET)
    sailing.weigh_anchor(gm.viewer, hunt)
    gm.do("voyages:sail_on", hunt, days=40, on_encounter="log")

    [ours] = VoyageRow.all(gm.campaign, public=True, stage=Stage.AT_SEA)
    gm.do("voyages:correct", ours.id, true_heading="S", true_miles=40, note=SECRET)
    gm.do("voyages:note", ours.id, text=SECRET, secret="on")
    for battle in BattleRow.all(gm.campaign, over=False):
        if battle.fighting:
            reinforce(gm.viewer, battle.id, Side.ENEMY, Squadron((), "tiny-galleon"), True)
            gm.do("battles:add_modifier", battle.id, side="enemy", value=2, reason=SECRET)
    for enemy in ShipRow.all(gm.campaign, party=None, seen=True, fate=""):
        # One that was taken from the party is known in full.
        if not enemy.known:
            corrections.correct_ship(gm.viewer, enemy.id, {"shot": enemy.shot + 800}, SECRET)
    gm.do("campaigns:note", text=SECRET, secret="on")
    gm.do("campaigns:roll", notation="7d13", secret="on")
    hide_a_world(gm, ours)
    rig_the_markets(gm)
    prepare_in_secret(gm, ours)
    for battle in BattleRow.all(gm.campaign, over=False):
        if battle.chasing and not battle.chase.within_hail:
            gm.do("battles:colours", battle.id, side="enemy")
            gm.do("battles:chase_orders", battle.id, side="enemy", on_round=1, intent="close")
            for ship in ShipRow.all(gm.campaign, battle=battle.id, party=None):
                place(gm.campaign, replace(ship, name=f"{SECRET} {ship.name}", coin=98765))
    undo_in_public(gm, ours)


def hide_a_world(gm, ours):
    """On the party's very track, in its very harbour, and in the notes on what it knows."""
    viewer, world = gm.viewer, gazetteer(gm.campaign)
    cabal = factions.add_faction(viewer, f"{SECRET} cabal", Flag()).result
    factions.set_standing(viewer, cabal, FIRST_PARTY, Standing.HOSTILE)
    ahead = ours.route[0].point
    cay = places.add_place(viewer, Place(NOBODY, SECRET, point=ahead, faction=cabal, secret=True))
    places.add_place(viewer, Place(NOBODY, f"{SECRET} 2", point=(-82, 24), secret=True))
    places.fortify(viewer, cay.result, "battery")
    spain, havana = NationRow.id_for("spain"), world.place(EARTH, "Havana")
    spy = allegiance.add_person(viewer, Npc(NOBODY, f"{SECRET} spy", faction=spain, home="Havana"))
    for name, calls in (("A", f"Havana 400\n{SECRET}"), ("B", f"{SECRET} 1\nCancun")):
        ship = yard.make_ready(viewer, "small-sloop", "pirate", f"{SECRET} {name}").result
        allegiance.set_allegiance(viewer, ship, spain)
        traffic.set_itinerary(viewer, [ship], "caribbean", calls, repeat=Repeat.AT_ONCE)
    places.put_ship(viewer, havana.id, yard.make_ready(viewer, "cog", "", f"{SECRET} C").result)
    # Players have seen this one, but not where she goes, nor who pays and commands her.
    [trader] = ShipRow.all(gm.campaign, name="Good Intent")
    calls = f"Nassau 2\n{SECRET} 2 for 3 days"
    traffic.set_itinerary(viewer, [trader.id], "caribbean", calls, name=SECRET)
    [stranger] = ShipRow.all(gm.campaign, name="Stranger")
    allegiance.set_allegiance(viewer, stranger.id, cabal, spy.result)
    for subject in (cay.result, cabal, spy.result):
        notes.write_note(viewer, subject, SECRET, f"{SECRET} of [[Havana]], the same", SECRET)
    for subject in (havana.id, spain, trader.id):
        notes.write_note(viewer, subject, "Known", "", f"[[Havana]] [[{SECRET}]] the same")
    [own] = ChartRow.all(gm.campaign, name=SECRET)
    places.add_place(viewer, Place(NOBODY, SECRET, chart=str(own.id), point=(9, 9), faction=spain))
    corners = ((0, 0), (50, 50))
    belts.save_belt(viewer, Belt(NOBODY, SECRET, chart=str(own.id), corners=corners, source=0))
    assert SECRET in gm.read("voyages:chart") and SECRET in gm.read("voyages:card", havana.id)


def rig_the_markets(gm):
    """Where the party has been, where it has not, and from a port that it has never heard of."""
    for port in ("nassau", "st-augustine", "charles-town"):
        for good, word in (("sugar", "shortage"), ("tobacco", "fetches"), ("hides", "glut")):
            gm.do("shipyard:rule_price", PortRow.id_for(port), good=good, word=word, price=987)
    den = Place(NOBODY, f"{SECRET} 3", point=(-83, 25), exports=("Silk", "Wine"), wants=("Sugar",))
    places.add_place(gm.viewer, replace(den, secret=True))
    for ship in ShipRow.all(gm.campaign, party=None, battle=None, fate=""):
        if not ship.known:
            corrections.correct_ship(gm.viewer, ship.id, {"coin": 98765}, SECRET)


def prepare_in_secret(gm, ours):
    """Rows, tables and prep. An encounter's effects are in the odds, so only its words differ."""
    for table, like in (
        ("hulls", "cog"),
        ("cannon", "long-4"),
        ("loadouts", "pirate"),
        ("goods", "rum"),
    ):
        add_row(gm, table, like, name=f"{SECRET} {table}", secret="on")
    renamed = {"name": SECRET, "rows-1-title": SECRET, "rows-2-text": SECRET}
    gm.do("save_roll_table", "encounters", **rolls_form(gm, "encounters") | renamed)
    gm.do("add_roll_table", name=f"{SECRET} 2", pasted=f"{SECRET}\nB", kind="injuries")
    brings = {"title": SECRET, "ship": SECRET, "place": SECRET}
    for when in ("next", "date", "place"):
        gm.do(
            "voyages:line_up", when=when, date="1715-01-01", at=PortRow.id_for("havana"), **brings
        )
        if when == "date":
            gm.answer("yes")
    assert len(PrepRow.all(gm.campaign, name=SECRET)) == 3
    gm.do("voyages:add_encounter", ours.id, **brings)
    gm.do(
        "voyages:encounter",
        ours.id,
        len(VoyageRow.find(gm.campaign, ours.id).encounters) - 1,
        verb="dismiss",
    )


def undo_in_public(gm, voyage):
    """What players saw happen, and the GM then took back, is a secret from then on."""
    gm.do("campaigns:make_character", name=SECRET)
    gm.undo()
    gm.do("campaigns:add_party", name=SECRET)
    gm.undo()
    gm.do("campaigns:note", text=SECRET)
    gm.do("campaigns:undo", step=Step.objects.latest("id").pk)
    for _ in range(2):
        gm.do(
            "voyages:set_wind",
            voyage.id,
            prevailing=270,
            shift=0,
            strength=Strength.STRONG.value,
            note=SECRET,
        )
        gm.undo()
    assert gm.read("campaigns:undone").count(SECRET) > 4


def waiting(gm, title):
    """Have the party's voyage wait at an encounter that the GM has not revealed."""
    [ours] = VoyageRow.all(gm.campaign, public=True, stage=Stage.AT_SEA)
    place(gm.campaign, replace(ours, encounters=(encounter(title),)))


def all_that_a_player_gets(gm, player, ids, monkeypatch):
    gm.do("campaigns:note", text="The same in both")
    got = {}

    def keep(key, response):
        got[key] = response.status_code, TOKENS_AND_NUMBERS.sub(b"", response.content)
        return response.content

    searches = [f"q={SECRET}", *(f"about={uid}" for uid in ids["ship_id"] + ids["voyage_id"])]
    searches += ["q=same", "q=havana"]
    paths = pages_of(ids) + [f"{player.url('journal')}?{query}" for query in searches]
    asked = [
        f"find={SECRET}",
        "find=same",
        "days=30",
        "secrets=1",
        "good=tobacco",
        *(f"chart={key}" for key in ids["chart_id"]),
    ]
    for page in (
        "voyages:chart",
        "voyages:chart_places",
        "voyages:chart_prices",
        "voyages:features",
        "shared_chart",
    ):
        paths += [f"{player.url(page)}?{query}" for query in [*asked, "chart=world"]]
    for uid in (
        *map(PortRow.id_for, ("havana", "nassau", "charles-town")),
        NationRow.id_for("spain"),
    ):
        paths.append(player.url("voyages:card", uid))
    for path in [*paths, "/", "/rules/"]:
        eventually(lambda path=path: b"load delay" not in keep(path, player.client.get(path)))
        keep(f"{path} partial", player.client.get(path, headers={"HX-Request": "true"}))
    # A refusal could tell a secret ship from no ship.
    for route in routes():
        if getattr(route.view, "who", "") == "members" and not route.is_page:
            for path in route.paths(ids | {"character_id": ids["character_id"][:1]})[-12:]:
                monkeypatch.setattr(runner, "chance", random.Random(0).random)
                with undone(player.client):
                    keep(f"{path} sent", player.client.post(path))
    return got


def test_secrets_change_no_byte_that_a_player_gets(staged, gm, player, monkeypatch):
    gm.set_options(wind_belts=True)
    yard.make_ready(gm.viewer, "cog", "merchant", "Stranger")
    gm.do("shipyard:reveal", ShipRow.all(gm.campaign)[-1].id, sight="seen")
    with undone():
        keep_secrets(gm)
        waiting(gm, "Fever")
        ids = ids_of(gm.campaign)
        with_secrets = all_that_a_player_gets(gm, player, ids, monkeypatch)
        for page in ("campaign", "journal", "shipyard:fleet", "voyages:chart"):
            assert SECRET in gm.read(page), page
    waiting(gm, "Storm")
    without = all_that_a_player_gets(gm, player, ids, monkeypatch)
    assert sum(status == 200 for status, _ in without.values()) > 200
    for key, got in without.items():
        assert with_secrets[key] == got, key


def test_secrets_change_no_byte_of_the_shared_story_or_of_what_is_posted(
    staged, gm, stranger, discord
):
    def all_that_leaves():
        gm.do("campaigns:note", text="The same in both")
        gm.do("campaigns:post_recap", **(form := recap_form(gm)))
        gm.do("keep_chapter", **form)
        # The staged chapter tells part of the same evening.
        gm.answer("yes")
        post_what_is_due(gm)
        page = re.sub(rb"chapter-[-\w]{36}", b"", stranger.get(shared_path(gm.viewer)).content)
        sent, discord.requests = discord.requests, []
        return page, sent

    gm.set_options(wind_belts=True)
    yard.make_ready(gm.viewer, "cog", "merchant", "Stranger")
    gm.do("shipyard:reveal", ShipRow.all(gm.campaign)[-1].id, sight="seen")
    gm.do("share_story")
    gm.do("campaigns:set_webhook", address=discord.address, headlines="on", turns="on")
    with undone():
        keep_secrets(gm)
        waiting(gm, "Fever")
        with_secrets = all_that_leaves()
    waiting(gm, "Storm")
    page, sent = all_that_leaves()
    assert b'class="track"' in page and page.count(b'class="chapter"') == 2
    assert all(each in discord.text for each in ("The same in both", "Waiting for you", "It is "))
    assert with_secrets == (page, sent)


def test_the_sample_campaign_keeps_its_secrets(db):
    gm = Person(make_sample(UserFactory()).member)
    player = Person(gm.campaign.members.get(is_gm=False))
    secrets = ("Black Heron", "Gallows Cay", "Silas Crake", "San Telmo")
    paths = [*pages_of(ids_of(gm.campaign)), f"{gm.url('voyages:chart')}?find=a"]
    for person, expected in ((gm, set(secrets)), (player, set())):
        sent = b"".join(person.client.get(path).getvalue() for path in paths)
        assert {each for each in secrets if each.encode() in sent} == expected
