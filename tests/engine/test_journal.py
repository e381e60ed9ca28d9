"""Actions: undo, stale forms, open questions and secrets."""

import pytest

from campaigns.actions import characters, play
from campaigns.models import CharacterRow
from campaigns.rules.characters import Character
from engine.core.state import Refusal
from engine.models import EntityRow, Event, Step
from tests.support.cast import notices, words
from tests.support.factories import CharacterFactory, place


@pytest.fixture
def anne(player):
    return place(player.campaign, CharacterFactory(name="Anne Bonny", player=player.member.uid))


def sheet_of(person, character):
    return CharacterRow.find(person.campaign, character.id)


def test_undo_and_redo_say_what_they_will_do_and_go_a_step_at_a_time(gm, anne):
    gm.do("campaigns:edit_character", anne.id, name="Anne", strength=12)
    gm.do("campaigns:remove_character", anne.id)
    assert "Undo Remove Anne" in gm.read("campaigns:company")

    gm.undo()
    assert sheet_of(gm, anne).strength == 12
    assert "Redo Remove Anne" in gm.read("campaigns:company")
    gm.undo()
    assert sheet_of(gm, anne) == anne
    assert gm.steps.back is None

    gm.redo()
    gm.redo()
    assert sheet_of(gm, anne) is None


def test_an_undone_step_leaves_the_log_and_a_new_one_on_the_same_thing_ends_redo(gm, anne):
    gm.do("campaigns:edit_character", anne.id, name="Anne", note="First thoughts")
    gm.undo()
    assert "First thoughts" not in gm.read("journal")
    gm.do("campaigns:edit_character", anne.id, name="Annie", note="Second thoughts")
    assert gm.steps.forward is None
    assert (gm.in_force, Event.objects.filter(undone=False).count()) == (1, 1)
    kept = gm.read("campaigns:undone")
    assert "First thoughts" in kept and "past redoing" in kept


def test_the_same_undo_sent_twice_happens_once(gm, anne):
    for name in ("One", "Two"):
        gm.do("campaigns:edit_character", anne.id, name=name)
    step = gm.steps.back.key
    gm.do("campaigns:undo", step=step)
    assert "no longer the step to undo" in gm.refused("campaigns:undo", step=step)[""]
    assert gm.in_force == 1


def test_the_same_form_sent_twice_makes_one_character(gm):
    seen = gm.campaign.revision
    gm.do("campaigns:make_character", name="Mary", base_revision=seen)
    assert (
        "sent twice" in gm.refused("campaigns:make_character", name="Mary", base_revision=seen)[""]
    )
    assert len(CharacterRow.all(gm.campaign)) == 1


def test_a_stale_tab_overwrites_nothing_and_gets_the_fresh_screen(gm, anne):
    seen = gm.campaign.revision
    gm.get("campaigns:character", anne.id)
    gm.do("campaigns:edit_character", anne.id, name="Anne Bonny", strength=15)
    response = gm.post(
        "campaigns:edit_character", anne.id, name="Mary", strength=10, base_revision=seen
    )
    assert response.status_code == 409
    assert "Str 15" in words(response)
    assert (sheet_of(gm, anne).name, sheet_of(gm, anne).strength) == ("Anne Bonny", 15)


def test_a_form_from_before_an_undo_is_stale(gm, anne):
    gm.do("campaigns:edit_character", anne.id, name="Anne", strength=15)
    seen = gm.campaign.revision
    gm.undo()
    assert (
        gm.post("campaigns:edit_character", anne.id, name="Mary", base_revision=seen).status_code
        == 409
    )


def test_a_change_elsewhere_does_not_make_a_form_stale(gm, anne):
    seen = gm.campaign.revision
    gm.do("campaigns:make_character", name="Mary")
    gm.do("campaigns:edit_character", anne.id, name="Annie", base_revision=seen)
    assert sheet_of(gm, anne).name == "Annie"


def test_a_player_answers_for_their_own_character_and_spends_a_benny(gm, player, anne):
    gm.set_options(ask_dice=True)
    characters.roll_for_character(gm.viewer, anne.id, "boating")
    assert "Anne Bonny's Boating" in player.read("campaign")
    player.answer(2, 1, modifier=1)
    assert sheet_of(gm, anne).bennies == 3
    player.answer("yes")
    player.answer(5, 2)
    assert sheet_of(gm, anne).bennies == 2
    assert "5, +1 modifier = 6: success" in player.read("journal")
    gm.do("campaigns:undo", step=Step.objects.get().pk)
    assert sheet_of(gm, anne).bennies == 3


def test_a_benny_can_be_spent_on_a_typed_success(gm, anne):
    gm.set_options(ask_dice=True)
    characters.roll_for_character(gm.viewer, anne.id, "boating")
    gm.answer(5, 1, again=True)
    gm.answer("6 3", 1)
    assert "9: 1 raise" in gm.read("journal")
    assert sheet_of(gm, anne).bennies == 2


def test_a_player_cannot_answer_for_anyone_else(gm, player):
    mate = place(gm.campaign, CharacterFactory(name="The mate"))
    gm.set_options(ask_dice=True)
    characters.roll_for_character(gm.viewer, mate.id, "boating")
    assert (
        "not yours" in player.refused("campaigns:answer", gm.pending_action.asked, typed0="6")[""]
    )


def test_an_answer_sent_twice_does_not_answer_the_next_question(gm, anne):
    gm.set_options(ask_dice=True)
    characters.roll_for_character(gm.viewer, anne.id, "boating")
    asked = gm.pending_action.asked
    gm.do("campaigns:answer", asked, typed0="6", typed1="2")
    assert "has been answered" in gm.refused("campaigns:answer", asked, typed0="6", typed1="2")[""]
    assert gm.pending_action.question.faces == ((6,), (2,))


def test_the_app_can_take_over_half_way_and_keeps_what_was_typed(gm):
    gm.set_options(ask_dice=True)
    play.roll_dice(gm.viewer, "3d20")
    gm.answer("20 19")
    gm.answer(app_rolls=True)
    assert gm.pending_action is None
    assert "d20 20 19 " in gm.read("journal")


def test_undo_cancels_an_open_action_before_it_takes_anything_back(gm, anne):
    play.write_note(gm.viewer, "Kept")
    gm.set_options(ask_dice=True)
    characters.roll_for_character(gm.viewer, anne.id, "boating")
    assert gm.steps.back.label == "Anne Bonny rolls (unfinished)"
    assert "has been cancelled" in gm.undo().notices[0]
    assert (gm.pending_action, gm.in_force) == (None, 1)


def test_a_correction_cancels_an_open_action_but_a_players_edit_must_wait(gm, player, anne):
    gm.set_options(ask_dice=True)
    characters.roll_for_character(gm.viewer, anne.id, "boating")
    assert "still open" in player.refused("campaigns:edit_character", anne.id, name="Mary")[""]
    response = gm.do("campaigns:edit_character", anne.id, name="Mary")
    assert "has been cancelled" in notices(response)[""]
    assert gm.pending_action is None


def test_a_secret_note_reaches_neither_a_player_nor_a_gm_viewing_as_one(gm, player):
    gm.do("campaigns:note", text="ZZSECRET", secret="on")
    assert "ZZSECRET" in gm.read("journal")
    assert "ZZSECRET" not in player.get("journal").text
    assert "Note by" not in player.read("journal", q="ZZSECRET")
    gm.do("campaigns:preview", on="yes")
    assert "ZZSECRET" not in gm.get("journal").text
    assert gm.post("campaigns:undo").status_code == 403
    gm.do("campaigns:preview")
    assert "ZZSECRET" in gm.read("journal")


def test_an_action_that_fails_part_way_saves_nothing(gm, anne):
    revision = gm.campaign.revision
    with pytest.raises(Refusal, match="not dice notation"):
        play.roll_dice(gm.viewer, "1d6 dead")
    assert (gm.campaign.revision, Step.objects.count()) == (revision, 0)


def test_an_older_format_is_upgraded_as_it_is_read(monkeypatch):
    def renamed(fields):
        return fields | {"name": fields.pop("called")}

    monkeypatch.setattr(CharacterRow, "upgrades", (*EntityRow.upgrades, renamed))
    anne = CharacterFactory(name="Anne")
    assert CharacterRow.load(f'{{"id": "{anne.id}", "called": "Anne"}}', 0) == Character(
        anne.id, "Anne"
    )
