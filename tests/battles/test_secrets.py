"""What players must not learn from a battle."""

import re

import pytest
from msgspec.structs import replace

from battles.rules.battle import Phase
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Sight
from tests.battles.support import Fray, foe, hand
from tests.support.cast import Person
from tests.support.factories import CampaignFactory, MemberFactory, place

NOT_SECRET = re.compile(
    r"[0-9a-f]{8}-[0-9a-f-]{27}|/c/\d+/|(event-|asking-|answer/)\d+"
    r'|(data-revision|data-stream|name="(base_revision|csrfmiddlewaretoken)" value)="[^"]*"'
)


def a_players_pages(enemy, lurker):
    campaign = CampaignFactory()
    gm, anne = Person(campaign.members.get()), Person(MemberFactory(campaign=campaign, name="Anne"))
    gm.set_options(ask_dice=True)
    fray, pages = Fray(gm, theirs=[enemy], pcs=[hand(player=anne.member.uid)]), []
    if lurker:
        fray.do("reinforce", side="enemy", ships=place(campaign, lurker).id, hidden="on")
        fray.do("add_modifier", side="enemy", value=1, reason="ZZSECRET")

    def look():
        for page in (("battles:battle", fray.id), ("battles:report", fray.id), ("battles:list",)):
            pages.append(NOT_SECRET.sub("", anne.get(*page).text))

    for typed in ((11, 3), (10, 20), (1, 8, 5, 6, 1, 11, 2, 6, 6)):
        gm.do("battles:next_phase", fray.id)
        for face in typed:
            look()
            gm.answer(face)
        look()
    fray.do("lay_alongside", move="board", ship=fray.petrel.id, target=enemy.id)
    fray.do("board", typed=("1 1 1", "2 2 2"))
    look()
    fray.do("crews", typed=("6 6",))
    fray.do("victor", side="party")
    look()
    fray.do("settle", listed=enemy.id, **{f"fate-{enemy.id}": "keep"})
    look()
    return pages


def test_campaigns_that_differ_only_in_secrets_look_the_same(db):
    plain = foe()
    other = foe(
        guns={"long-24.broadside": 4},
        modifications=("armour-plating", "weatherly", "ill-omened", "ram"),
        crew=Crew(30, 70, 20),
        shot=900,
        save_lost=1,
    )
    lurker = foe(name="ZZSECRET", sight=Sight.HIDDEN, hull="huge-brig")
    assert a_players_pages(other, lurker) == a_players_pages(plain, None)


def test_players_see_an_enemys_condition_in_words_until_her_figures_are_shown(gm, player):
    fray = Fray(gm, theirs=[foe(hits_lost=4)])
    assert "She looks badly holed" in fray.read(player)
    assert "3/7" not in fray.read(player)
    fray.do("signal", fray.vixen.id, signal="shows her figures")
    assert "3/7 Hits" in fray.read(player)


def test_a_hidden_ship_takes_no_part_until_she_is_revealed(gm, player):
    fray = Fray(gm, pcs=[hand(player=player.member.uid)])
    heron = place(gm.campaign, foe(name="ZZSECRET", sight=Sight.HIDDEN))
    fray.do("reinforce", side="enemy", ships=heron.id, hidden="on")
    fray.do("play_out")
    assert fray.now(heron) == replace(heron, battle=fray.id)
    fray.skip_to(Phase.ARTILLERY)
    aimed = [
        fray.refused("cast", by=player, ship=fray.petrel.id, target=target)
        for target in (heron.id, fray.id)
    ]
    assert aimed == ["That ship is not in the fight."] * 2
    fray.do("signal", fray.vixen.id, signal="flees")
    assert "ZZSECRET" not in fray.read(player) + player.read("battles:report", fray.id)
    fray.do("signal", heron.id, signal="comes into sight")
    assert fray.battle.phase is Phase.ACTIONS
    assert "ZZSECRET comes into sight" in fray.read(player)


@pytest.mark.parametrize("name", ["odds", "adjust", "reinforcements"])
def test_the_gms_pages_are_closed_to_players(gm, player, name):
    assert player.get(f"battles:{name}", Fray(gm).id).status_code == 403


def test_the_reason_for_an_enemys_modifier_is_kept_even_when_her_figures_are_shown(gm, player):
    fray = Fray(gm, theirs=[foe(sight=Sight.KNOWN)], pcs=[hand()])
    fray.do("add_modifier", side="enemy", value=2, reason="Traitor at the helm")
    fray.skip_to(Phase.POSITIONING)
    assert "The GM's call +2" in fray.read(player)
    before = fray.read(player)
    fray.do("position")
    assert "Traitor" not in before + fray.read(player)


def test_a_secret_ships_corrected_handicap_is_not_on_the_players_card(gm, player):
    fray = Fray(gm)
    fray.do("correct_ship", fray.vixen.id, handicap=5, captain_in_sight="on")
    assert "+5 on the next" in fray.read()
    assert "+5 on the next" not in fray.read(player)


def test_by_weight_of_metal_no_chance_that_a_player_reads_rests_on_a_secret(db):
    def pages(enemy):
        campaign = CampaignFactory()
        gm, anne = (
            Person(campaign.members.get()),
            Person(MemberFactory(campaign=campaign, name="A")),
        )
        gm.set_options(ask_dice=True, weight_of_metal=True)
        fray, seen = Fray(gm, theirs=[enemy], pcs=[hand(player=anne.member.uid)], name="X"), []
        for step, typed in (("next_phase", (20,)), ("position", (1, 20))):
            seen.append(NOT_SECRET.sub("", anne.get("battles:battle", fray.id).text))
            fray.do(step, typed=typed)
        seen.append(NOT_SECRET.sub("", anne.get("battles:battle", fray.id).text))
        fray.do("manoeuvre", move="third-attack")
        assert "About 67% to tell" in fray.read(anne) and "Call on her to strike" in fray.read(anne)
        return [*seen, NOT_SECRET.sub("", anne.get("battles:battle", fray.id).text)]

    other = foe(
        guns={"long-16.broadside": 2},
        modifications=("armour-plating", "weatherly", "sleek-design"),
        crew=Crew(30, 70, 20),
        save_lost=1,
    )
    assert pages(other) == pages(foe())
