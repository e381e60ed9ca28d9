"""Many places at once, from CSV or XLSX, and back."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest import approx

from engine import workers
from tables.spreadsheets.files import grids
from tests.support.cast import notices
from tests.support.staging import own_chart
from tests.voyages.support import on_earth
from tests.world.support import add_place, found
from world.models import NationRow, NoteRow, PlaceRow
from world.queries.gazetteer import gazetteer
from world.rules.places import Kind, Size

CLEAN = """name,kind,latitude,longitude,faction,size,exports,secret,note,gm note
Cayo Añil,Island,15.5,-75.25,pirates,village,"Salt, Rum",yes,Low and **dry**.,Gold
Old Bones,wreck,14,-70,,,,,,
"""


@pytest.fixture(autouse=True)
def read_in_this_process(monkeypatch):
    """A new worker for each file would be most of these tests' time."""
    monkeypatch.setattr(workers, "run_disposable", lambda read, *arguments: read(*arguments))


def upload(content, name="places.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        "My islands\n\nName;Type;Lat;Long;Nation;Size;Exports;Hidden;Notes;GM notes\n"
        " Cayo Añil ;ISLAND;15,5 N;75°15′W;The Pirates;1;Salt, Rum;x;Low and **dry**.;Gold\n"
        "Old Bones;Wreck;14;-70\n",
    ],
    ids=["clean", "cp1252", "utf-16", "by hand"],
)
def test_a_file_as_people_save_it_adds_its_places_in_one_step(gm, content):
    gm.do("voyages:import_places", file=upload(content))
    cay, wreck = found(gm, "Cayo Añil"), found(gm, "Old Bones")
    assert (cay.kind, cay.size, cay.exports) == (Kind.ISLAND, Size.VILLAGE, ("Salt", "Rum"))
    assert (cay.faction, cay.secret, wreck.secret) == (NationRow.id_for("pirates"), True, False)
    assert cay.point == approx(on_earth(15.5, -75.25), abs=1e-3)
    assert [(n.players, n.gm) for n in NoteRow.all(gm.campaign)] == [("Low and **dry**.", "Gold")]
    gm.undo()
    assert PlaceRow.all(gm.campaign) == []


def test_every_bad_row_is_named_and_nothing_is_added(gm):
    rows = "Good,15,-75,,\nBogotá,4.6,-74.1,,\n,15,-74,,\nLost,,,,\n"
    rows += "good,15,-73,,\nA,15,-72,fort,\nB,15,-71,,Mars"
    said = gm.refused("voyages:import_places", file=upload(f"name,lat,lon,kind,faction\n{rows}"))
    for fault in (
        "Row 3: Bogotá would be",
        "Row 4: The name is empty.",
        "Row 5: Lost needs a latitude and a longitude.",
        "Row 6: good is in row 2 too.",
        "Row 7: kind: “fort” is not port, anchorage, island, wreck or hazard.",
        "Row 8: No faction is named “Mars”.",
    ):
        assert fault in said["file"]


def test_a_known_name_changes_only_the_columns_given_and_the_gm_is_asked(gm):
    before = found(gm, "Havana")
    gm.do("voyages:write_note", before.id, players="Mine", gm="Kept")
    reply = gm.do(
        "voyages:import_places",
        file=upload("name,faction,player notes,colour\nhavana,Britain,New,red"),
    )
    assert "ignored: colour" in notices(reply)[""]
    question = "That file changes Havana. Undo does not bring back the 1 note that it replaces."
    assert question in gm.pending_action.question.prompt
    gm.answer("yes")
    after = found(gm, "Havana")
    assert (after.faction, after.point, after.exports) == (
        NationRow.id_for("britain"),
        before.point,
        before.exports,
    )
    assert [(note.players, note.gm) for note in NoteRow.all(gm.campaign)] == [("New", "Kept")]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_reads_back_as_no_change_and_holds_no_formula(gm, rival, ending):
    cay = add_place(gm, "=1+1", 15, -75, secret="on", wants="-Rum")
    gm.do("voyages:write_note", cay.id, players="- One\n- Two", gm="@home")
    content = gm.get(f"voyages:places_{ending}", chart="world").content
    assert b"\n=1+1" not in content and "=1+1" in [
        row[0] for row in grids(io.BytesIO(content), ending)[0]
    ]
    said = gm.refused("voyages:import_places", file=upload(content, f"places.{ending}"))
    assert "Nothing changes" in said["file"]
    rival.do("voyages:import_places", file=upload(content, f"places.{ending}"))
    assert (found(rival, "=1+1").wants, found(rival, "=1+1").secret) == (("-Rum",), True)
    assert NoteRow.all(rival.campaign)[0].players == "- One\n- Two"


def test_on_a_map_of_the_gms_a_position_is_pixels(gm):
    chart = own_chart(gm)
    gm.do("voyages:import_places", chart=chart, file=upload("name,x,y\nRock,20,250"), secret="on")
    assert (found(gm, "Rock", chart).point, found(gm, "Rock", chart).secret) == ((20, 250), True)
    assert "Rock,port,250,20" in gm.get("voyages:places_csv", chart=chart).text


def test_a_file_of_more_places_than_a_campaign_holds_is_refused(gm):
    rows = "".join(f"Cay {n},30,-45\n" for n in range(2001))
    said = gm.refused("voyages:import_places", file=upload(f"name,lat,lon\n{rows}"))
    assert (
        "2,000 places of its own at most" in str(said) and len(gazetteer(gm.campaign).places) < 200
    )


def test_everyday_words_are_understood_and_a_lone_column_of_notes_is_the_gms(gm):
    rows = "Place,Type,Lat,Long,Nation,Size,Notes\n"
    rows += "Skerry,Reef,1.5E+01,-7.5E+01,Spanish,Small,Dig here"
    gm.do("voyages:import_places", file=upload(rows))
    reef = found(gm, "Skerry")
    assert reef.point == approx(on_earth(15, -75), abs=1e-3)
    assert (reef.kind, reef.size, reef.faction) == ("hazard", 1, NationRow.id_for("spain"))
    assert [(note.players, note.gm) for note in NoteRow.all(gm.campaign)] == [("", "Dig here")]
