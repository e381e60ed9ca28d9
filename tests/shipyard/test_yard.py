"""Launching, refitting, designs and proposals, through the screens."""

import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import CharacterRow
from shipyard.models import CannonRow, DesignRow, HullRow, ProposalRow, ShipRow
from shipyard.rules.crew import Crew
from tests.shipyard.helpers import chest, fields_of, now, party
from tests.support.cast import Person, notices
from tests.support.factories import (
    EXAMPLE_GUNS,
    CharacterFactory,
    MemberFactory,
    ShipFactory,
    place,
)

SLOOP = {"hull": "medium-sloop", "sailors": 10} | {f"gun.{k}": n for k, n in EXAMPLE_GUNS.items()}
ONE_MORE = {"gun.long-8.broadside": 17}


def test_a_first_launch_is_paid_for_and_becomes_the_flagship_with_everyone_aboard(gm, player, rich):
    place(gm.campaign, CharacterFactory())
    gm.do("shipyard:launch", name="Kestrel", **SLOOP)
    [ship] = ShipRow.all(gm.campaign)
    assert (chest(gm), party(gm.viewer).flagship) == (62_000, ship.id)
    assert [each.ship for each in CharacterRow.all(gm.campaign)] == [ship.id]
    assert "85 t free" in player.read("shipyard:ship", ship.id)
    gm.undo()
    assert (ShipRow.all(gm.campaign), chest(gm)) == ([], 100_000)


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"gun.long-4.broadside": 5}, "", "0.5 GE over"),
        ({"hull": "huge-brig"}, "", "$120,000 more than the chest holds"),
        ({"marines": 3}, "", "3 berths short"),
        ({"lot.0.name": "Rum", "lot.0.tons": "85,5"}, "", "0.5 t over"),
        ({"gun.long-8.broadside": "-1"}, "gun.long-8.broadside", "below the least"),
        ({"berths": "many"}, "berths", "not a number"),
        ({"hull": "ark"}, "hull", "Choose a listed hull"),
        ({"gun.laser.bow": 1}, "", "“laser” is not offered"),
        ({"hull": "longboat", "berths": 6}, "berths", "open boat"),
        ({"name": "x" * 81}, "name", "at most 80"),
    ],
)
def test_a_bad_design_is_refused_with_the_cause_and_the_amount(gm, rich, change, field, cause):
    assert cause in gm.refused("shipyard:launch", **SLOOP | change)[field]


def test_the_gm_overrides_a_budget_with_a_note_that_the_sheet_shows(gm, player):
    gm.do("shipyard:launch", **SLOOP | {"gun.long-4.broadside": 5}, override="A gift of the sea")
    [ship] = ShipRow.all(gm.campaign)
    sheet = player.read("shipyard:ship", ship.id)
    assert "0.5 GE over" in sheet
    assert "Allowed by the GM: A gift of the sea" in sheet
    assert chest(gm) == -38_500


def test_the_gms_own_ships_cost_nothing_and_start_hidden(gm, player):
    gm.do("shipyard:launch", name="ZZSECRET", owner="gm", **SLOOP)
    gm.do("shipyard:make_ready", hull="large-galleon")
    secret, ready = ShipRow.all(gm.campaign)
    gm.do("shipyard:copy", secret.id, copies=2)
    assert [each.name for each in ShipRow.all(gm.campaign)[2:]] == ["ZZSECRET 2", "ZZSECRET 3"]
    assert (chest(gm), ready.short_crew(0), ready.fit.rating > 0) == (0, 0, True)
    for page in ("shipyard:fleet", "shipyard:designer", "campaign", "journal"):
        assert "ZZSECRET" not in player.get(page).text
    assert player.get("shipyard:ship", secret.id).status_code == 404
    assert player.post("shipyard:propose", secret.id).status_code == 404


def test_a_sighted_ship_is_words_until_her_figures_are_revealed(gm, player):
    foe = place(gm.campaign, ShipFactory(party=None, hits_lost=4))
    gm.do("shipyard:reveal", foe.id, sight="seen")
    assert "She looks badly holed" in player.read("shipyard:ship", foe.id)
    assert "3/7" not in player.read("shipyard:fleet")
    assert player.get("shipyard:draft", ship=foe.id).status_code == 404
    gm.do("shipyard:reveal", foe.id, sight="known")
    assert "3/7 Hits" in player.read("shipyard:ship", foe.id)


def test_adding_a_long_8_by_refit_costs_what_was_quoted_once(gm, brig):
    fields, seen = fields_of(brig, **ONE_MORE), gm.campaign.revision
    assert "Total $1,050" in gm.read("shipyard:draft", ship=brig.id, **fields)
    gm.do("shipyard:commit_refit", brig.id, **fields, base_revision=seen)
    gm.refused("shipyard:commit_refit", brig.id, **fields, base_revision=seen)
    assert "nothing to refit" in gm.refused("shipyard:commit_refit", brig.id, **fields)[""]
    assert (chest(gm), now(gm, brig).fit.rating) == (98_950, 17)
    assert (
        "Long 8 (broadside) from 16 to 17" in gm.read("shipyard:ship", brig.id).split("Refits")[1]
    )


def test_adding_a_long_8_by_proposal_costs_the_same_and_keeps_what_changed_meanwhile(
    gm, player, brig
):
    player.do("shipyard:propose", brig.id, **fields_of(brig, **ONE_MORE), note="More guns!")
    [proposal] = ProposalRow.all(gm.campaign)
    assert chest(gm) == 100_000
    gm.do("shipyard:correct", brig.id, name=brig.name, gunners=30, provisions=100)
    assert "Total $1,050" in gm.read("shipyard:proposal", proposal.id)
    gm.do("shipyard:approve", proposal.id)
    gm.refused("shipyard:approve", proposal.id)
    ship = now(gm, brig)
    assert (chest(gm), ship.fit.rating, ship.crew.gunners, ship.provisions) == (98_950, 17, 30, 100)


def test_only_the_gm_or_its_author_can_drop_a_proposal(gm, player, brig):
    player.do("shipyard:propose", brig.id, **fields_of(brig, **ONE_MORE))
    [proposal] = ProposalRow.all(gm.campaign)
    Person(MemberFactory(campaign=gm.campaign)).refused("shipyard:decline", proposal.id)
    gm.do("shipyard:decline", proposal.id, note="No room")
    assert "proposal is declined. No room" in player.read("shipyard:ship", brig.id)
    assert now(gm, brig) == brig


def test_the_gm_waives_captured_guns(gm, brig):
    gm.do("shipyard:commit_refit", brig.id, **fields_of(brig, **ONE_MORE), waived="guns")
    assert chest(gm) == 99_950


def test_there_is_no_refit_during_a_battle(gm, rich):
    ship = place(gm.campaign, ShipFactory(battle=CharacterFactory().id))
    assert (
        "in a battle"
        in gm.refused("shipyard:commit_refit", ship.id, **fields_of(ship, berths=66))[""]
    )


@pytest.mark.parametrize(
    ("helper", "asked", "filled"),
    [
        ("gunners", {}, {"gunners": "50", "berths": "50"}),
        ("provisions", {"days": 45}, {"provisions": "450"}),
        ("shot", {"broadsides": 10}, {"shot": "960"}),
        ("hull", {"hull": "huge-brig", "was": "medium-sloop"}, {"sailors": "96"}),
        ("hull", {"hull": "huge-brig", "was": "medium-sloop", "sailors": 17}, {"sailors": "17"}),
        ("loadout", {"loadout": "warship"}, {"gunners": "50", "gun.long-24.broadside": "2"}),
    ],
)
def test_a_helper_fills_in_the_fields(player, helper, asked, filled):
    reply = player.get("shipyard:draft", helper=helper, **SLOOP | asked).text
    values = json.loads(html.unescape(re.search(r'data-values="([^"]*)"', reply)[1]))
    assert {name: values[name] for name in filled} == filled


def test_a_draft_with_an_unreadable_figure_names_its_field(player):
    assert "not a number" in notices(player.get("shipyard:draft", **SLOOP, shot="lots"))["shot"]


def test_the_picker_sorts_filters_and_compares(player):
    query = {
        "sort": "-speed",
        "most_price": "$20,000",
        "least_guns": 12,
        "compare": ["cog", "sloop"],
    }
    reply = player.get("shipyard:hulls", **query).text
    listed = re.findall(r'id="hull-([a-z-]+)"', reply)
    assert listed == ["tiny-sloop", "sloop", "small-sloop", "medium-sloop", "cog", "battery"]
    assert "Full Crew" in reply.split("side by side")[-1]


def test_a_design_is_private_until_shared_and_anyone_may_then_copy_it(gm, player):
    other = Person(MemberFactory(campaign=gm.campaign))
    seen = gm.campaign.revision
    for _ in range(2):
        player.do("shipyard:save_design", name="Mine", base_revision=seen, **SLOOP)
    [design] = DesignRow.all(gm.campaign)
    assert other.get("shipyard:design", design.id).status_code == 404
    player.do("shipyard:update_design", design.id, name="Mine", shared="on", **SLOOP)
    assert "$38,000" in other.read("shipyard:design", design.id)
    other.refused("shipyard:update_design", design.id, name="Stolen", **SLOOP)
    other.do("shipyard:save_design", name="Copy", **SLOOP)
    assert [each.name for each in DesignRow.all(gm.campaign)] == ["Mine", "Copy"]
    assert gm.steps.back is None


def test_a_design_opens_without_what_has_been_retired(gm):
    gm.do("shipyard:save_design", **SLOOP)
    CannonRow.objects.filter(key="long-4").update(retired=True)
    [design] = DesignRow.all(gm.campaign)
    assert "left out: long-4.broadside" in gm.read("shipyard:design", design.id)


def test_an_edit_to_the_tables_reaches_a_ship_only_when_the_gm_brings_her_up_to_date(gm, brig):
    assert "differs from the tables" not in gm.read("shipyard:fleet")
    HullRow.objects.filter(key="small-brig").update(hits=12)
    CannonRow.objects.filter(key="long-8").update(ge=2)
    gm.do("shipyard:commit_refit", brig.id, **fields_of(brig, **ONE_MORE))
    assert (now(gm, brig).hits, now(gm, brig).fit.ge) == (8, 17)
    assert "differs from the tables" in gm.read("shipyard:fleet")
    assert "small brig: hits from 8 to 12" in gm.read("shipyard:correction", brig.id)
    gm.do("shipyard:bring_up_to_date", brig.id)
    assert (now(gm, brig).hits, now(gm, brig).fit.ge) == (12, 34)


def test_the_gm_corrects_any_figure_with_a_note(gm, player, brig):
    assert "8 Hits at most" in gm.refused("shipyard:correct", brig.id, name="X", hits=9)["hits"]
    gm.do("shipyard:correct", brig.id, name="Foul Wind", hits=3, marines=4, note="A kraken")
    gm.do("shipyard:correct_hull", brig.id, masts=3)
    ship = now(gm, brig)
    assert (ship.name, ship.hits, ship.crew, ship.masts) == ("Foul Wind", 3, Crew(14, 40, 4), 3)
    assert "hits from 8 to 3 and marines from 0 to 4. A kraken" in player.read("journal")


def test_a_stale_rename_does_not_put_back_the_old_crew(gm, brig):
    seen = gm.campaign.revision
    gm.do("shipyard:correct", brig.id, name=brig.name, sailors=9)
    gm.refused("shipyard:correct", brig.id, name="Renamed", sailors=14, base_revision=seen)
    assert now(gm, brig).crew.sailors == 9


@pytest.mark.parametrize("name", ["Patch 'em Up", "Señora de Atocha", "<b>Bold</b>", "=1+1"])
def test_a_name_stays_text(gm, rich, name):
    gm.do("shipyard:launch", name=name, **SLOOP, **{"lot.0.name": name, "lot.0.tons": 1})
    [ship] = ShipRow.all(gm.campaign)
    for page in ("ship", "refit", "port", "transfer", "correction"):
        shown = gm.get(f"shipyard:{page}", ship.id).text
        assert name in html.unescape(shown)
        assert "<b>Bold" not in shown


def test_a_fleet_of_200_takes_no_more_queries_than_one_of_2(gm):
    def queries(more):
        place(gm.campaign, *ShipFactory.build_batch(more))
        with CaptureQueriesContext(connection) as made:
            gm.get("shipyard:fleet")
        return len(made)

    gm.get("shipyard:fleet")
    assert queries(2) == queries(198)
