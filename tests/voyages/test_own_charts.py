"""A GM's own map: uploading it, its scale and ports, and sailing on it."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pytest import approx

from engine.models import Touch
from engine.models.history import StepState
from tests.support.cast import words
from tests.support.factories import ShipFactory, place
from tests.support.staging import own_chart
from tests.voyages.support import saved
from tests.world.support import found
from voyages.models import VoyageRow
from voyages.rules.voyage import Halt, Stage
from world.models import ChartRow, Picture
from world.queries.gazetteer import gazetteer
from world.spare_pictures import free_orphans, orphans


def png(size=(800, 600), mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, "PNG")
    return file.getvalue()


def upload(content):
    return {"name": "The Shattered Isles", "picture": SimpleUploadedFile("map.png", content)}


@pytest.fixture
def chart(gm):
    gm.do("voyages:upload_chart", **upload(png()))
    chart = ChartRow.all(gm.campaign)[0].id
    gm.do("voyages:set_scale", chart, x=0, y=0, x2=300, y2=400, miles=1000)
    gm.do("voyages:add_place", chart=chart, name="Home", longitude=100, latitude=100)
    gm.do("voyages:add_place", chart=chart, name="<b>Away</b>", longitude=100, latitude=400)
    return chart


def ports(gm, chart):
    return {each.name: each.id for each in gazetteer(gm.campaign).places_on(str(chart))}


def set_out(gm, chart):
    ship = place(gm.campaign, ShipFactory(place="Home", provisions=10**6))
    gm.do("voyages:plan", ships=[ship.id], chart=chart, prevailing=90)
    voyage = VoyageRow.all(gm.campaign)[0].id
    gm.do("voyages:add_port", voyage, port="<b>Away</b>")
    gm.do("voyages:weigh_anchor", voyage)
    return voyage


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: png()[:200], "not a picture, or is damaged"),
        (lambda: png() + bytes(26 * 2**20), "26.0 MB; the most is 25 MB"),
        (lambda: png((10_001, 10_000), "1"), "past 100 megapixels: it is 10,001 by 10,000"),
        (lambda: png((14_000, 14_000), "1"), "past 100 megapixels"),
    ],
)
def test_a_bad_upload_is_refused_and_nothing_is_kept(gm, content, message):
    assert message in gm.refused("voyages:upload_chart", **upload(content()))["picture"]
    assert not Picture.objects.exists()


def test_a_picture_is_served_afresh_and_only_to_those_who_sail_on_it(gm, player, rival, chart):
    served = gm.get("voyages:picture", chart)
    assert Image.open(io.BytesIO(served.content)).format == "WEBP"
    assert player.get("voyages:picture", chart).status_code == 404
    set_out(gm, chart)
    assert player.get("voyages:picture", chart).content == served.content
    assert rival.client.get(gm.url("voyages:picture", chart)).status_code == 404


def test_a_scale_needs_two_points_on_the_map(gm, chart):
    assert "x2" in gm.refused("voyages:set_scale", chart, x=5, y=5, x2=5, y2=5, miles=10)
    nowhere = {"name": "Nowhere", "longitude": 801, "latitude": 5}
    assert "off the edge" in gm.refused("voyages:add_place", chart=chart, **nowhere)["latitude"]


def test_the_gm_says_when_land_is_reached_and_she_then_finds_her_port(gm, chart):
    voyage = set_out(gm, chart)
    assert "600 miles to <b>Away</b>" in gm.read("voyages:voyage", voyage)
    gm.do("voyages:correct", voyage, error=40)
    gm.do("voyages:sail_on", voyage, days=365, on_encounter="log")
    assert (saved(gm, voyage).halt, saved(gm, voyage).miles) == (Halt.NO_LAND, approx(600))
    gm.do("voyages:sight_land", voyage, charted="on", destination="on")
    while saved(gm, voyage).stage is Stage.AT_SEA:
        gm.do("voyages:sail_on", voyage, days=365, on_encounter="log")
    assert (saved(gm, voyage).ending, saved(gm, voyage).true) == ("<b>Away</b>", (100, 400))


def test_exactly_at_her_port_she_arrives_unasked(gm, chart):
    voyage = set_out(gm, chart)
    gm.get("campaign")
    while saved(gm, voyage).stage is Stage.AT_SEA:
        told = gm.do("voyages:sail_on", voyage, days=365, on_encounter="log")
        assert "new course" not in words(told)
    assert saved(gm, voyage).ending == "<b>Away</b>"


def test_a_route_follows_a_port_that_is_moved_whatever_its_case(gm, chart):
    voyage = set_out(gm, chart)
    away = ports(gm, chart)["<b>Away</b>"]
    gm.do("voyages:change_place", away, name="<B>AWAY</B>", longitude=700, latitude=500)
    assert list(ports(gm, chart)) == ["<B>AWAY</B>", "Home"]
    assert saved(gm, voyage).route[-1].point == (700, 500)


def test_the_gm_is_asked_before_a_port_that_she_is_bound_for_goes(gm, chart):
    voyage = set_out(gm, chart)
    for answer, many, destination in (("no", 2, "<b>Away</b>"), ("yes", 1, "")):
        gm.do("voyages:remove_place", ports(gm, chart)["<b>Away</b>"])
        assert "is on the route of Home to" in gm.pending_action.question.prompt
        gm.answer(answer)
        assert len(ports(gm, chart)) == many
        assert saved(gm, voyage).destination == destination


def test_a_picture_that_nothing_can_bring_back_is_freed(gm):
    gm.do("voyages:upload_chart", **upload(png()))
    gm.undo()
    gm.do("voyages:upload_chart", **upload(png()))
    assert orphans(gm.campaign) == []
    # 1.0.0 forgot an undone step as soon as play went on.
    Touch.objects.filter(state=StepState.UNDONE).delete()
    free_orphans(gm.campaign)
    assert [each.uid for each in Picture.objects.all()] == [ChartRow.all(gm.campaign)[0].picture]


def test_the_gm_frees_the_pictures_of_removed_maps_and_undo_still_works(gm, chart):
    gm.do("voyages:upload_chart", **upload(png()))
    assert "Free the pictures" not in gm.read("voyages:list")
    gm.do("voyages:remove_chart", chart)
    assert "Free the pictures" in gm.read("voyages:list")
    gm.do("voyages:free_pictures")
    assert [each.uid for each in Picture.objects.all()] == [ChartRow.all(gm.campaign)[0].picture]
    gm.undo()
    assert "blank-map.svg" in gm.get("voyages:picture", chart)["Location"]
    assert gm.get("export_campaign").status_code == 200


def test_a_chart_with_a_voyage_on_it_stays(gm, chart):
    gm.do("voyages:remove_place", ports(gm, chart)["Home"])
    gm.do("voyages:remove_chart", chart)
    assert gm.get("voyages:own_chart", chart).status_code == 404
    gm.undo()
    gm.undo()
    set_out(gm, chart)
    assert "so it stays" in gm.refused("voyages:remove_chart", chart)[""]


def test_a_picture_is_sent_once_and_only_while_it_may_be_seen(gm, player):
    gm.do("voyages:upload_chart", **upload(png()))
    address = gm.url("voyages:picture", ChartRow.all(gm.campaign)[0].id)
    first = gm.client.get(address)
    assert first.content and first["Cache-Control"] == "private, no-cache"
    kept = {"If-None-Match": first["ETag"]}
    again = gm.client.get(address, headers=kept)
    assert (again.status_code, again.content) == (304, b"")
    assert player.client.get(address, headers=kept).status_code == 404


def test_a_world_of_ones_own_has_nothing_of_the_earth_until_it_is_asked_back(gm, player):
    gm.set_options(own_world=True, markets=True)
    assert "Your world has no map" in gm.read("campaign")
    for person in (gm, player):
        for page in ("voyages:chart", "voyages:chart_people", "shared_chart", "shared_screen"):
            assert "Caribbean" not in person.read(page)
    assert gm.get("voyages:places_csv").status_code == 404
    chart = own_chart(gm)
    assert "Uncharted waters" in player.read("voyages:chart")
    ship = place(gm.campaign, ShipFactory())
    gm.do("voyages:put_ship", found(gm, "Home", chart).id, ship=ship.id)
    gm.go_on()
    for person in (gm, player):
        shown = person.read("voyages:chart_people") + person.read("voyages:list")
        assert "Cartagena" not in person.read("campaign_rules")
        assert "The Shattered Isles" in shown and not re.search(
            "Britain|Caribbean|The world", shown
        )
    gm.set_options(own_world=False)
    assert "Britain" in player.read("voyages:chart_people")


def test_a_good_that_is_not_in_the_table_is_remarked_on(gm):
    gm.set_options(markets=True)
    fields = {"latitude": 15, "longitude": -76, "exports": "Rum, Tobbaco", "wants": "Emberwine"}
    told = words(gm.do("voyages:add_place", name="Vael", **fields))
    assert "No market deals in Tobbaco and Emberwine" in told and "Did you mean Tobacco?" in told
