"""What a member may do and see as their standing changes."""

import re

from tests.support.factories import MemberFactory


def test_a_removed_gm_cannot_come_back_by_another_members_link(gm, player):
    gm.do("campaigns:set_gm", player.member.uid, is_gm="on")
    player.get("campaigns:members")
    made = player.do("campaigns:seat_link", MemberFactory(campaign=gm.campaign).uid)
    seen = set(re.findall(r"/link/[\w-]+/", made.text))
    assert len(seen) > 1
    gm.do("campaigns:remove_member", player.member.uid)
    assert {player.client.get(link).status_code for link in seen} == {404}


def test_removing_a_player_leaves_the_others_links_alone(gm, player):
    link = player.link()
    gm.do("campaigns:remove_member", MemberFactory(campaign=gm.campaign).uid)
    assert player.client.get(link).status_code == 302


def test_a_gm_with_no_account_can_bring_back_what_they_deleted(gm, player):
    gm.do("campaigns:set_gm", player.member.uid, is_gm="on")
    gm.do("campaigns:hand_on", player.member.uid)
    player.do("delete_campaign")
    assert "Bring back" in player.client.get("/").text


def test_viewing_as_a_player_ends_with_being_a_gm(gm, player):
    gm.do("campaigns:set_gm", player.member.uid, is_gm="on")
    player.do("campaigns:preview", on="on")
    design = {"hull": "medium-sloop", "name": "Swift"}
    assert "Stop viewing as a player" in player.refused("shipyard:save_design", **design)[""]
    gm.do("campaigns:set_gm", player.member.uid)
    saved = player.do("shipyard:save_design", **design)
    assert player.client.get(saved["HX-Redirect"]).status_code == 200


def test_a_command_from_an_unreadable_address_is_answered_with_the_home_page(gm):
    gm.at = "http://[x/"
    assert "Land at last" in gm.do("campaigns:note", text="Land at last").text
