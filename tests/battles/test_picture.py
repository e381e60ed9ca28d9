"""The picture of a battle."""

import gzip
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from battles.display import cards
from battles.display.picture import picture
from battles.rules.battle import Phase, Side
from shipyard.rules.ship import Sight
from tests.battles.support import Fray, foe, friend
from tests.support.factories import default_catalogue, place


def seen(fray, by):
    viewer = by.viewer
    return picture(viewer, cards.scene_of(viewer, fray.battle), cards.latest(viewer, fray.id, 12))


def sails(drawn, side=Side.ENEMY):
    return sorted((sail for rank in drawn.ranks[side] for sail in rank), key=lambda it: it.key)


def test_each_class_of_hull_and_each_state_of_damage_is_drawn_its_own_way(gm):
    hulls = ("longboat", "medium-sloop", "small-brig", "medium-galleon", "small-clipper", "fort")
    ships = [foe(hull=hull, guns={}, berths=0) for hull in (*hulls, "cog", "longship", "caravel")]
    ships += [foe(hits_lost=lost) for lost in (1, 3, 5)] + [
        foe(masts_lost=1),
        foe(rigging_cut=True),
    ]
    drawings = {str(each.drawing) for each in sails(seen(Fray(gm, theirs=ships), gm))}
    assert len(drawings) == len(ships)


def test_every_hull_is_drawn_in_paths_that_a_browser_can_read(gm):
    ships = [foe(hull=key, guns={}, berths=0, hits_lost=1) for key in default_catalogue().hulls]
    for sail in sails(seen(Fray(gm, theirs=ships), gm)):
        for _, path in sail.drawing.paths:
            assert re.fullmatch(r"M[-\d .MmLlHhVvQqTtz]+", path) and not re.search(r"\d{4}", path)


def test_each_broadside_has_its_flash_and_its_headline_until_it_is_undone(gm, player):
    gm.set_options(weight_of_metal=True, ask_dice=True)
    fray = Fray(gm)
    fray.skip_to(Phase.POSITIONING)
    fray.do("position", typed=(12, 20))
    assert seen(fray, player).headlines[0].text == "Petrel gains the weather gage"
    assert seen(fray, player).windward is Side.PARTY
    attack = {"weapon": "broadside", "target": fray.vixen.id}
    fray.do("fire", fray.petrel.id, **attack, aim="rigging", typed=(1, 2))
    drawn = seen(fray, player)
    assert [each[1:3] for each in drawn.headlines] == [
        ("Petrel fires at Vixen's rigging", "Chain shot aloft")
    ]
    assert [[it.kind for it in sails(drawn, side)[0].bursts] for side in Side] == [
        ["fire"],
        ["rigging"],
    ]
    fray.do("fire", fray.petrel.id, **attack, typed=(6,))
    assert [each.text for each in seen(fray, player).headlines] == ["No harm done"]
    gm.undo()
    assert seen(fray, player) == drawn


def test_what_befalls_a_ship_is_there_in_words_too(gm, player):
    fray = Fray(gm, theirs=[foe(masts_lost=1, hits_lost=4), foe(name="Adder"), foe(name="Tern")])
    fray.do("correct_ship", fray.vixen.id, on_fire="on")
    fray.do("signal", fray.theirs[1].id, signal="strikes her colours")
    fray.skip_to(Phase.BOARDING)
    fray.do("lay_alongside", move="board", ship=fray.petrel.id, target=fray.theirs[2].id)
    fray.do("board")
    assert seen(fray, player).summary == (
        "The party: Petrel (sound and grappled). The enemy: Tern (sound and grappled), "
        "Adder (sound and struck) and Vixen (badly holed, afire and dismasted)."
    )


def test_the_gms_picture_is_the_players_too(gm, player):
    fray = Fray(gm)
    lurker = place(gm.campaign, foe(name="Heron", sight=Sight.HIDDEN))
    fray.do("reinforce", side="enemy", ships=lurker.id, hidden="on")
    assert seen(fray, gm) == seen(fray, player)
    assert [(each.name, each.hits) for each in sails(seen(fray, gm))] == [("Vixen", None)]


@pytest.mark.parametrize("many", [1, 10])
def test_it_adds_under_fifteen_kilobytes(gm, many):
    hulls = [key for key, hull in default_catalogue().hulls.items() if not hull.is_boat]
    ours = [
        friend(hull=key, guns={}, hits_lost=at % 5) for at, key in enumerate(hulls[: 2 * many : 2])
    ]
    theirs = [foe(hull=key, guns={}, hits_lost=2) for key in hulls[::-2][:many]]
    page = gm.get("battles:battle", Fray(gm, ours, theirs).id).text
    styles = Path(finders.find("css/seascape.css")).read_bytes()
    parts = (re.search(r"<figure.*</figure>", page, re.S)[0].encode(), styles)
    assert sum(len(gzip.compress(part)) for part in parts) < 15_000
