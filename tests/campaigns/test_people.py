"""Members, invitations and characters."""

import pytest
from django.test import Client

from campaigns.display.members import members
from campaigns.models import CharacterRow
from campaigns.rules.options import Currency
from tests.support.cast import Person, words
from tests.support.factories import CharacterFactory, MemberFactory, place


def invitation(gm):
    return members(gm.viewer).invitation.path


def only_character(person):
    [character] = CharacterRow.all(person.campaign)
    return character


def test_a_player_joins_with_just_a_name(gm, stranger):
    page = stranger.post(invitation(gm), {"name": "Mary"}, follow=True)
    assert "Mary · player" in words(page)
    assert "Mary player" in gm.read("campaigns:members")
    assert "<svg" in gm.get("campaigns:members").text.split("Invitation</h2>")[1]


def test_a_name_that_is_taken_is_not_a_way_into_that_seat(gm, player, stranger):
    assert "already at this table" in words(stranger.post(invitation(gm), {"name": "anne"}))
    assert gm.campaign.members.count() == 2


def test_a_renewed_invitation_ends_the_old_one(gm, stranger):
    old = invitation(gm)
    gm.do("campaigns:renew_invitation")
    assert stranger.get(old).status_code == 404
    assert stranger.get(invitation(gm)).status_code == 200


def test_a_removed_member_is_out_and_leaves_their_character_free(gm, player):
    player.do("campaigns:make_character", name="Anne Bonny")
    known = invitation(gm)
    gm.do("campaigns:remove_member", player.member.uid)
    assert player.get("campaign").status_code == 404
    assert Client().get(known).status_code == 404
    assert "Play Anne Bonny" in Person(MemberFactory(campaign=gm.campaign)).read(
        "campaigns:company"
    )


def test_a_campaign_may_have_several_gms_but_never_none(gm, player):
    assert "needs a GM" in gm.refused("campaigns:set_gm", gm.member.uid)[""]
    gm.do("campaigns:set_gm", player.member.uid, is_gm="yes")
    gm.do("campaigns:hand_on", player.member.uid)
    player.do("campaigns:set_gm", gm.member.uid)
    assert gm.get("campaigns:members").status_code == 403


@pytest.mark.parametrize(
    ("given", "boating", "intelligence"),
    [
        ({}, 6, 10),
        ({"boating": 10}, 10, 14),
        ({"intelligence": 13}, 8, 13),
        ({"boating": 12, "intelligence": 8}, 12, 8),
    ],
)
def test_one_games_figure_stands_in_for_the_others(gm, given, boating, intelligence):
    gm.do("campaigns:make_character", name="Anne", **given)
    made = only_character(gm)
    assert (made.boating, made.intelligence) == (boating, intelligence)
    assert (made.luck, made.bennies, made.rerolls) == (10, 3, 1)


def test_a_player_claims_a_free_character_but_not_anothers(gm, player):
    mary = place(gm.campaign, CharacterFactory(name="Mary"))
    other = Person(MemberFactory(campaign=gm.campaign))
    player.do("campaigns:give_character", mary.id, player=player.member.uid)
    refusal = other.refused("campaigns:give_character", mary.id, player=other.member.uid)
    assert refusal[""] == "Anne already plays Mary."
    assert "not your character" in other.refused("campaigns:edit_character", mary.id, name="X")[""]


def test_one_click_refreshes_every_pool(gm):
    place(gm.campaign, CharacterFactory(luck=6, bennies=0, rerolls=0, full_rerolls=2))
    gm.do("campaigns:refresh_pools")
    made = only_character(gm)
    assert (made.luck, made.bennies, made.rerolls) == (10, 3, 2)


def test_options_are_saved_and_a_stale_form_does_not_overwrite_them(gm):
    seen = gm.campaign.revision
    form = {"name": "Renamed", "ask_dice": 0, "gunnery": "gun by gun", "berths_round_up": 0}
    form |= {"currency": "gp", "first_day": "1660-05-01"}
    gm.do("campaigns:set_options", **form)
    options = gm.campaign.options
    assert (options.gun_by_gun, options.currency, options.track_stores) == (
        True,
        Currency.GOLD,
        False,
    )
    gm.refused("campaigns:set_options", **form | {"name": "Stale"}, base_revision=seen)
    assert gm.campaign.name == "Renamed"


def test_an_invitation_from_before_the_secret_key_changed_is_not_shown(gm, settings):
    gm.do("campaigns:renew_invitation")
    assert members(gm.viewer).invitation
    settings.SECRET_KEY = "another " * 8
    assert members(gm.viewer).invitation is None
