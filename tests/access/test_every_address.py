"""Every address and method, as every kind of user. A new address needs its rule stated here."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, PartyRow
from tests.support.cast import Person
from tests.support.factories import MemberFactory
from tests.support.routes import routes, undone

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

ANYONE = {"signin", "signout", "link", "health", "admin:login", "shared_story", "shared_map"}
ANY_SEAT = {"home", "rulebook"}
ACCOUNTS = {"create_campaign", "sample", "import_campaign", "password"}
MEMBERS = {
    "": "campaign shared_screen journal recap recap_file quote shared_chart shared_card "
    "campaign_rules story",
    "campaigns:": """answer preview company make_character character edit_character give_character
        roll_character roll spend_benny""",
    "shipyard:": """fleet ship like refit propose designer hulls draft save_design design
        update_design delete_design proposal decline chest port repair buy_stores muster
        ready_for_sea
        pay_wages deal deal_quote haggle give_leave release_prisoners propose_deal propose_stores
        propose_route drop_motion use_purse""",
    "voyages:": """list voyage forecast log log_csv log_markdown picture chart chart_places
        chart_people chart_winds chart_prices card features counsel take_duty take_post""",
    "battles:": """list battle report declare manoeuvre fire cast join skirmish blackpowder blast
        shoot explode tend chase_orders jettison colours hail""",
}
GMS = {
    "": """export_campaign imported delete_campaign bring_back house_tables save_house_tables
        preview_house_tables confirm_tables new_roll_table add_roll_table roll_table save_roll_table
        copy_roll_table use_roll_table preview_list export_table preview_table house_table new_row
        add_row house_row save_row put_back keep_chapter share_story withdraw_story chapter
        rewrite_chapter remove_chapter""",
    "campaigns:": """undo redo note options set_options switch_dice members renew_invitation
        choose_address close_invitation seat_link sign_out_member set_gm remove_member refresh_pools
        remove_character bring_back_character hand_on undo_to undone add_party rename_party
        join_party set_calendar set_webhook remove_webhook test_webhook post_recap failed_posts""",
    "shipyard:": """make_ready commit_refit transfer move copy embark make_flagship reveal
        change_hands strike_off correction correct correct_hull bring_up_to_date allow_trade
        lie_in_port rule_price load_for_route set_mood carry_purchase
        trade sell launch approve adjust_chest
        divide_loot proposal_bill catch_up set_allegiance add_person change_person show_person
        remove_person""",
    "voyages:": """plan note rename set_wind add_point add_port add_legs steer move_point
        way_round clear_route mark_leg drop_point weigh_anchor sail sail_on navigate sight_land
        order rations encounter correct end join leave posts abandon upload_chart own_chart
        set_scale
        remove_chart food send_hands free_pictures choose_route chart_traffic write_note add_place
        change_place show_place remove_place put_ship sail_here import_places places_csv places_xlsx
        add_itinerary change_itinerary end_itinerary intercept stock_market carry_route
        common_stores mutiny fortify prep line_up one_prep change_prep drop_prep play_prep
        choose_encounter bring_on add_encounter""",
    "world:": """add_faction change_faction show_faction remove_faction set_standing add_belt
        change_belt remove_belt""",
    "battles:": """run_round join_battle part correct_chase
        start engage setup_odds design_odds adjust reinforcements odds next_phase
        play_out position lay_alongside ram board crews victor reinforce skip end play_enemy
        add_modifier drop_modifier signal correct correct_ship preview_terms settle cannonade""",
}
MEMBERS, GMS = (
    {app + name for app, names in rule.items() for name in names.split()} for rule in (MEMBERS, GMS)
)
IN_CAMPAIGN = [route for route in routes() if route.in_campaign]


@pytest.fixture
def removed(gm):
    person = Person(MemberFactory(campaign=gm.campaign, name="Marooned"))
    gm.do("campaigns:remove_member", person.member.uid)
    return person


def statuses(client, path):
    """By method, less the methods that the address does not take."""
    found = {}
    for method in METHODS:
        with undone(client):
            response = client.generic(method, path)
        to_signin = "signin/" in (to := response.get("Location", "")) or "admin/login/" in to
        if response.status_code != 405:
            found[method] = "sign in" if to_signin else response.status_code
    return found


def test_every_address_has_a_stated_rule():
    names = {route.name for route in routes() if not route.name.startswith("admin:")}
    assert names | {"admin:login"} == ANYONE | ANY_SEAT | ACCOUNTS | MEMBERS | GMS
    assert {route.name for route in IN_CAMPAIGN} == MEMBERS | GMS


def test_to_an_outsider_a_campaign_does_not_exist(staged, rival, removed, stranger, admin_client):
    outsiders = ((rival.client, 404), (removed.client, 404), (admin_client, 404))
    for route in IN_CAMPAIGN:
        path = route.paths(staged)[0]
        for client, status in (*outsiders, (stranger, "sign in")):
            assert set(statuses(client, path).values()) == {status}, path


def test_a_member_gets_what_their_rule_allows(staged, gm, player):
    """With the first of each thing, and the last: a chase, for one, and a battle that is over."""
    gm.set_options(players_act=True)
    brother = Person(MemberFactory(campaign=gm.campaign, name="Brother"))
    brother.do("campaigns:make_character", name="Tuck", party=PartyRow.all(gm.campaign)[-1].id)
    for route in IN_CAMPAIGN:
        first, last = route.paths(staged)[0], route.paths(staged)[-1]
        methods = {"GET", "HEAD"} if route.is_page else {"POST"}
        for person, path in dict.fromkeys(
            [(gm, first), (gm, last), (player, first), (brother, first)]
        ):
            found = statuses(person.client, path)
            assert found.keys() == methods, path
            if person is not gm and route.name in GMS:
                # A deleted campaign is nothing to its players, so its one address is nothing too.
                assert set(found.values()) == {404 if route.name == "bring_back" else 403}, path
            else:
                assert set(found.values()) <= {200, 302, 409, 422}, path


def test_a_gm_who_views_as_a_player_has_a_players_rights(staged, gm):
    gm.do("campaigns:preview", on="yes")
    for route in IN_CAMPAIGN:
        if route.name in GMS - {"bring_back"}:
            assert set(statuses(gm.client, route.paths(staged)[0]).values()) <= {302, 403}


def test_the_sites_own_pages_need_a_seat_or_an_account(gm, player, stranger):
    for name in ANY_SEAT | ACCOUNTS:
        path = reverse(name)
        assert set(statuses(stranger, path).values()) == {"sign in"}, path
        assert set(statuses(gm.client, path).values()) <= {200, 302, 422}, path
        expected = {200} if name in ANY_SEAT else {"sign in"}
        assert set(statuses(player.client, path).values()) == expected, path


def test_the_admin_is_for_admins_alone(gm, player, stranger):
    ids = {"object_id": 1, "id": 1, "content_type_id": 1, "app_label": "shipyard", "url": "x/"}
    ids = {name: [value] for name, value in (ids | {"file_format": "csv"}).items()}
    walked = [r for r in routes() if r.name.startswith("admin:") and r.name not in ANYONE]
    assert len(walked) > 50
    for route in walked:
        path = route.paths(ids)[0]
        for client in (gm.client, player.client, stranger):
            found = set(statuses(client, path).values())
            assert found == ({302} if route.name == "admin:logout" else {"sign in"}), path


def test_no_address_takes_a_post_without_its_token(staged, gm):
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(gm.member.user)
    revision = gm.campaign.revision
    for route in routes():
        if not route.name.startswith("admin:"):
            path = route.paths(staged | {"token": ["x"]})[0]
            assert forged.post(path).status_code == 403, path
    assert (gm.campaign.revision, Campaign.objects.count()) == (revision, 1)


def test_every_page_has_the_strict_policy_and_is_not_cached(staged, gm):
    for route in IN_CAMPAIGN:
        if route.is_page:
            headers = gm.client.get(route.paths(staged)[0]).headers
            assert "default-src 'self'" in headers["Content-Security-Policy"]
            assert "unsafe" not in headers["Content-Security-Policy"]
            assert "private" in headers["Cache-Control"]
