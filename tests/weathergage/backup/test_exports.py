"""A campaign goes to a file, and comes back as a new campaign that plays on."""

import gzip
import io

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign, CharacterRow, Link, Member
from engine.core.state import Refusal
from engine.models.entities import entity_rows
from shipyard.models import HullRow
from tables.in_play import site_tables
from tables.models import RollResultRow, RollTableRow
from tables.models.kinds import ROLL_KINDS
from tests.support.cast import Person, words
from tests.support.remote import Remote, links_in
from tests.weathergage.backup.files import exported, first, imported, packed, parts_of, row_counts
from weathergage.backup import archive, inspection
from weathergage.backup.exporting import export_campaign
from world.models import Picture


def upload(person, content):
    file = SimpleUploadedFile("main.weathergage", content)
    return person.client.post("/import/", {"file": file}, follow=True)


def test_every_row_of_a_campaign_but_its_links_comes_back(played):
    copy, notices = imported(exported(played))
    assert copy.campaign.pk != played.pk and notices == []
    assert exported(copy.campaign) == exported(played)
    for model in apps.get_models():
        if hasattr(model, "campaign") and model is not Link:
            held = [model.objects.filter(campaign=each).count() for each in (played, copy.campaign)]
            assert held[0] == held[1], model


def test_an_import_answers_its_open_question_and_undoes_to_the_start(played):
    copy, _ = imported(exported(played))
    copy.answer("3 4")
    assert "2d6" in copy.read("journal")
    while copy.steps.back:
        copy.undo()
    assert CharacterRow.all(copy.campaign) == []
    assert len(CharacterRow.all(played)) == 2


def test_what_was_undone_can_be_redone_after_an_import(played):
    copy, _ = imported(exported(played))
    copy.redo()
    assert "Taken back" in copy.read("journal")


def test_a_file_holds_no_way_in(played, gm):
    text = gzip.decompress(exported(played)).decode("latin-1")
    ways = [gm.member.user.password, gm.member.user.username]
    ways += [str(key) for key in Member.objects.values_list("seat_key", flat=True)]
    ways += [each for link in Link.objects.all() for each in (link.salt, link.digest)]
    assert len(ways) > 5 and not [way for way in ways if way in text]


def test_a_player_of_the_original_has_no_seat_in_the_copy(played, player):
    copy, _ = imported(exported(played))
    assert player.client.get(copy.url("campaign")).status_code == 404
    assert copy.campaign.members.get(name="Anne").uid == player.member.uid


def test_a_gm_downloads_a_file_and_another_imports_it(played, gm, rival, chart):
    Campaign.objects.filter(pk=played.pk).update(name='../"Main"\n; Ω')
    download = gm.get("export_campaign")
    assert download["Content-Disposition"].startswith('attachment; filename="main-')
    assert "has made port" in words(upload(rival, b"".join(download.streaming_content)))
    copy = Campaign.objects.latest("pk")
    assert copy.members.get(user=rival.member.user).is_gm
    assert bytes(Picture.objects.get(campaign=copy).content) == chart.content


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "That file is empty"), (b"name,guns\n", "not an exported campaign")],
)
def test_a_refused_upload_says_why_beside_the_field(gm, content, message):
    response = upload(gm, content)
    assert response.status_code == 422 and message in words(response)
    assert Campaign.objects.count() == 1


def test_a_campaign_that_no_site_would_import_is_not_exported(played, gm, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED", 1000)
    assert "backup of the whole site" in words(gm.get("export_campaign"))


@pytest.mark.parametrize("admin", [False, True])
def test_a_missing_hull_is_added_but_only_an_admin_offers_it(played, admin):
    content = exported(played)
    HullRow.objects.filter(key="medium-sloop").delete()
    _, notices = imported(content, admin)
    assert HullRow.objects.get(key="medium-sloop").retired is not admin
    assert len(notices) == 1 and "Added the hull" in notices[0]


def test_a_hull_that_the_site_has_edited_is_left_alone(played):
    content = exported(played)
    HullRow.objects.filter(key="medium-sloop").update(price=7)
    _, notices = imported(content, admin=True)
    assert HullRow.objects.get(key="medium-sloop").price == 7
    assert "keeps its own hull" in notices[0]


def test_a_campaign_keeps_its_roll_table_and_the_site_keeps_its_own(played):
    kind = next(iter(ROLL_KINDS.values()))
    content, tables = exported(played), RollTableRow.objects.count()
    [theirs] = site_tables().roll_tables(played.options.roll_tables, kind)
    RollResultRow.objects.filter(table__key=kind.key).update(title="Edited here")
    for _ in range(2):
        copy, _ = imported(content)
        assert (
            copy.viewer.tables.roll_tables(copy.campaign.options.roll_tables, kind)[0].rows
            == theirs.rows
        )
    assert (
        site_tables().roll_tables(played.options.roll_tables, kind)[0].rows[0].title
        == "Edited here"
    )
    assert RollTableRow.objects.count() == tables


def test_an_imported_roll_table_is_still_offered_after_a_turn_with_the_default(played):
    kind, content = next(iter(ROLL_KINDS.values())), exported(played)
    RollResultRow.objects.filter(table__key=kind.key).update(title="Edited here")
    gm = Person(imported(content)[0].member)
    own = gm.campaign.options.roll_tables[kind.key]
    form = {
        "name": "Main",
        "ask_dice": 0,
        "gunnery": "by the book",
        "berths_round_up": 0,
        "currency": "gp",
    }
    for key in (kind.key, own):
        gm.do("campaigns:set_options", **form, **{f"table_{kind.key}": key})
        assert gm.campaign.options.roll_tables.get(kind.key, kind.key) == key


def test_an_import_that_fails_while_saving_leaves_nothing(played):
    parts = parts_of(exported(played))
    parts.insert(-1, first(parts, "picture"))
    HullRow.objects.filter(key="medium-sloop").delete()
    before = row_counts()
    with pytest.raises(Refusal, match="damaged"):
        imported(packed(parts))
    assert row_counts() == before


def test_the_commands_carry_a_campaign_from_sqlite_to_another_site(export, make_site, tmp_path):
    here, there, moved = make_site(sqlite=True), make_site(), tmp_path / "moved"
    here.say("campaign", "import", export)
    assert here.say("campaign", "list") == "1\tThe Spanish Main\t3 entries\n"
    assert "No campaign has the id 2" in here.refusal("campaign", "export", 2, moved)
    here.say("campaign", "export", 1, moved)
    assert "No account is named x" in there.refusal("campaign", "import", moved, "--gm", "x")
    [link] = links_in(there.say("campaign", "import", moved))
    assert "The governor is a traitor" in Remote(there.start()).open(link).text


def test_no_file_is_written_that_an_import_would_refuse(gm, monkeypatch):
    monkeypatch.setitem(inspection.LIMITS, archive.EntityPart, 0)
    with pytest.raises(Refusal, match="too big for a file"):
        export_campaign(gm.campaign, io.BytesIO())


def test_every_kind_of_entity_comes_back(staged, gm):
    gm.do("campaigns:set_calendar", months="Thaw 30", today="3 Thaw 812")
    gm.do("campaigns:add_party", name="Gone")
    gm.undo()
    content = exported(gm.campaign)
    copy, _ = imported(content)
    assert parts_of(exported(copy.campaign)) == parts_of(content)
    for row in entity_rows().values():
        assert row.all(copy.campaign) == row.all(gm.campaign) != [], row
