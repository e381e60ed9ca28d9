"""A campaign with secrets and the same one without give a player the same bytes everywhere."""

import random
import re

from msgspec.structs import replace

from battles.actions.setup import Squadron, reinforce
from battles.models import BattleRow
from battles.rules.battle import Side
from engine.actions import runner
from engine.models import Step
from shipyard.actions import corrections, designs, yard
from shipyard.models import ShipRow
from shipyard.rules.plans import plan_of
from tests.support.factories import place
from tests.support.remote import eventually
from tests.support.routes import ids_of, pages_of, routes, undone
from tests.support.staging import own_chart
from tests.voyages.support import encounter
from voyages.actions import plotting, sailing
from voyages.models import VoyageRow
from voyages.rules.routes import TypedLeg
from voyages.rules.voyage import Stage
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
        corrections.correct_ship(gm.viewer, enemy.id, {"shot": enemy.shot + 800}, SECRET)
    gm.do("campaigns:note", text=SECRET, secret="on")
    gm.do("campaigns:roll", notation="7d13", secret="on")
    undo_in_public(gm, ours)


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
    paths = pages_of(ids) + [f"{player.url('journal')}?{query}" for query in searches]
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
    with undone():
        keep_secrets(gm)
        waiting(gm, "Fever")
        ids = ids_of(gm.campaign)
        with_secrets = all_that_a_player_gets(gm, player, ids, monkeypatch)
        assert sum(SECRET in gm.client.get(path).text for path in pages_of(ids)[:4]) > 1
    waiting(gm, "Storm")
    without = all_that_a_player_gets(gm, player, ids, monkeypatch)
    assert sum(status == 200 for status, _ in without.values()) > 200
    for key, got in without.items():
        assert with_secrets[key] == got, key
