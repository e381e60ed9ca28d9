"""The recap, its chapters, and the story so far."""

import io
import re
from datetime import timedelta

import pytest
from django.db.models import F

from battles.rules.battle import Phase
from campaigns.actions.story import shared_path
from campaigns.models import ChapterRow
from engine.models import Event
from shipyard.actions import chest
from shipyard.models import ShipRow
from tests.support import staging
from tests.support.cast import Person, words
from tests.support.factories import UserFactory
from tests.support.house import form_at, recap_form, recap_lines
from tests.voyages.support import Trip
from tests.world.support import in_port, sail_to, until_stopped
from voyages.actions import plotting, sailing
from voyages.queries.waters import lined_up
from weathergage.backup.exporting import export_campaign
from weathergage.backup.importing import import_campaign
from weathergage.demo import make_sample
from weathergage.story.track import sketches
from world.rules.wind import Wind


@pytest.fixture
def calm_seas(gm):
    gm.do("add_roll_table", name="Nothing", pasted="A\nB", where="everywhere")


def passage(gm, ship, port):
    voyage = sail_to(gm, ship, port)
    gm.do("voyages:weigh_anchor", voyage.id)
    gm.go_on()
    return until_stopped(gm, voyage)


def a_week_passes(gm):
    Event.objects.filter(campaign=gm.campaign).update(made=F("made") - timedelta(days=7))


def test_a_quiet_passage_is_its_two_ends_and_one_line_between(gm, calm_seas):
    voyage = passage(gm, in_port(gm, "Bridgetown"), "Port Royal")
    days, miles = voyage.day.number, f"{round(voyage.miles):,}"
    assert recap_lines(gm) == [
        "Petrel sails from Bridgetown, bound for Port Royal.",
        f"{'A quiet week' if days == 7 else f'{days} quiet days'} at sea, making {miles} miles.",
        f"Petrel drops anchor at Port Royal, after {days} days and {miles} miles.",
        f"It is {days + 1} March 1715. Petrel lies at Port Royal.",
    ]
    assert recap_form(gm)["dates"] == f"1 to {days + 1} March 1715"


def test_an_encounter_parts_the_quiet_days_and_is_told_with_what_came_of_it(gm):
    voyage = Trip((270, 9000)).save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=8, on_encounter="log")
    for title in ("Unheard", "Casks"):
        gm.do("voyages:add_encounter", voyage, title=title, text="They bob.", cargo="Rum", tons=2)
    gm.do("voyages:encounter", voyage, 0, verb="dismiss")
    gm.do("voyages:encounter", voyage, 0, verb="reveal")
    gm.do("voyages:encounter", voyage, 0, verb="apply")
    gm.do("voyages:sail_on", voyage, days=4, on_encounter="log")
    before, met, after, _ = recap_lines(gm)
    assert before.startswith("A quiet week at sea") and after.startswith("4 quiet days at sea")
    assert re.fullmatch(r"Casks. They bob. Sloop \d+ takes in 2 tons of Rum.", met)


def test_a_long_evening_is_ten_to_fifteen_lines_of_what_matters_most(db):
    gm = Person(make_sample(UserFactory()).member)
    player = Person(gm.campaign.members.get(is_gm=False))
    chest.adjust_chest(gm.viewer, 1_000_000, "A backer")
    a_week_passes(gm)
    for hand in ("Mary", "Jack", "Ned"):
        ship = staging.manned(gm, player, hand)
        gm.do("battles:settle", staging.battle(gm, Phase.AFTERMATH, [ship], "tiny-sloop"))
        gm.go_on()
    voyage = passage(gm, in_port(gm, "Bridgetown"), "Port Royal")
    # She may have stopped short, for a sighting or a missed landfall.
    gm.post("voyages:end", voyage.id, place="Port Royal")
    gm.go_on()
    gm.do("campaigns:note", text="The governor is not amused.")
    gm.do("campaigns:note", text="He is a spy.", secret="on")
    lines = recap_lines(gm, evening="on")
    text = "\n".join(lines)
    assert 10 <= len(lines) <= 15
    assert len(re.findall(r"fights .+, a Tiny Sloop, for \d+ turns?, and ", text)) == 3
    assert re.search(r"^In that action, (Mary|Jack|Ned) ", text, re.MULTILINE)
    assert "prize" in text and "drops anchor at Port Royal" in text and "not amused" in text
    assert lines[-2].startswith("It is ") and "less than before" in lines[-1]
    assert "spy" not in text and "Fair Wind sails" not in text
    assert lines == recap_lines(player, evening="on")
    assert len(recap_lines(gm, evening="on", full="on")) > 10 * len(lines)


def test_a_recap_says_nothing_that_was_undone_and_an_old_span_nothing_of_today(gm, petrel):
    chest.adjust_chest(gm.viewer, 500, "Found")
    last = Event.objects.latest("id").pk
    chest.adjust_chest(gm.viewer, 70, "Found")
    gm.do("campaigns:note", text="Later")
    voyage = sail_to(gm, petrel, "Havana")
    gm.do("voyages:weigh_anchor", voyage.id)
    gm.undo()
    assert recap_lines(gm) == [
        "Later",
        "It is 1 March 1715. Petrel lies at Nassau.",
        "The chest holds $570.",
    ]
    assert recap_lines(gm, last=last)[-1] == "The chest holds $500."


@pytest.fixture
def petrel(gm):
    return in_port(gm, "Nassau")


def test_the_gm_edits_a_recap_and_keeps_it_and_the_next_begins_after_it(gm, player):
    gm.do("campaigns:note", text="Rum")
    form = recap_form(gm) | {"name": "<i>One</i>", "text": "They drank.\r\n\r\n<b>A lot.</b>"}
    for _ in range(2):
        gm.do("keep_chapter", **form)
    gm.do("keep_chapter", **form | {"text": "Lost?"})
    assert "Write over it?" in gm.pending_action.question.prompt
    gm.answer("no")
    [chapter] = ChapterRow.all(gm.campaign)
    assert "Chapter 1 <i>One</i> 1 March 1715 They drank. <b>A lot.</b>" in player.read("story")
    gm.do("campaigns:note", text="Water")
    assert recap_lines(gm, untold="on") == ["Water"]
    assert recap_lines(player, chapter=chapter.id, full="on") == ["Rum"]
    gm.do(
        "rewrite_chapter", chapter.id, **form_at(gm, "save/", "chapter", chapter.id) | {"name": "I"}
    )
    assert ChapterRow.find(gm.campaign, chapter.id).lines == chapter.lines
    gm.do("remove_chapter", chapter.id)
    assert "No chapter is written yet" in player.read("story")


def test_chapters_travel_with_their_logs_and_the_link_does_not(gm):
    gm.do("campaigns:note", text="Rum")
    gm.do("keep_chapter", **recap_form(gm))
    gm.do("campaigns:note", text="Water")
    gm.do("share_story")
    export_campaign(gm.campaign, file := io.BytesIO())
    file.seek(0)
    copy = Person(import_campaign(file, gm.member.user, admin=False).gm)
    [chapter] = ChapterRow.all(copy.campaign)
    assert recap_lines(copy, chapter=chapter.id) == ["Rum"]
    assert (recap_lines(copy, untold="on"), shared_path(copy.viewer)) == (["Water"], None)


def test_the_link_is_off_at_first_needs_no_account_and_can_be_withdrawn(gm, player, stranger):
    gm.do("campaigns:note", text="Rum")
    gm.do("keep_chapter", **recap_form(gm))
    gm.do("campaigns:note", text="Unwritten")
    assert shared_path(gm.viewer) is None
    gm.do("share_story")
    path = shared_path(gm.viewer)
    gm.do("share_story")
    page = stranger.get(path)
    assert "Rum" in words(page) and "Unwritten" not in page.text and "/c/" not in page.text
    assert (page["X-Robots-Tag"], dict(page.cookies)) == ("noindex", {})
    assert [path in it.get("story").text for it in (gm, player)] == [True, False]
    assert path not in gm.get("campaigns:members").text
    assert stranger.post(path.replace("/tale/", "/link/")).status_code == 404
    assert stranger.get(player.link().replace("/link/", "/tale/")).status_code == 404
    gm.do("withdraw_story")
    assert stranger.get(path).status_code == 404
    gm.do("share_story")
    assert stranger.get(path).status_code == 404
    path = shared_path(gm.viewer)
    gm.do("delete_campaign")
    assert stranger.get(path).status_code == 404


def test_the_chart_has_the_reckoned_track_and_its_ports(gm, calm_seas):
    voyage = passage(gm, in_port(gm, "Bridgetown"), "Port Royal")
    [sketch] = sketches(gm.campaign)
    ends = {it.name: (it.x, it.y) for it in sketch.labels if it.visited}
    points = [tuple(map(int, each)) for each in re.findall(r"(-?\d+),(-?\d+)", sketch.tracks)]
    assert (sketch.name, sketch.miles) == ("The Caribbean", round(voyage.miles))
    assert points[0] == pytest.approx(ends["Bridgetown"], abs=9)
    assert points[-1] == pytest.approx(ends["Port Royal"], abs=9)
    assert sketch.land.count("Z") > 10


def test_a_map_of_the_gms_is_shared_only_once_the_party_has_sailed_on_it(gm, rich, stranger):
    chart, other = staging.own_chart(gm), staging.own_chart(gm, "Hidden")
    gm.do("share_story")
    path = shared_path(gm.viewer)
    voyage = plotting.plan_voyage(gm.viewer, [staging.launch(gm)], str(chart), Wind()).result
    for port in ("Home", "Away"):
        plotting.add_waypoint(gm.viewer, voyage, port=port)
    assert stranger.get(f"{path}{chart}/").status_code == 404
    sailing.weigh_anchor(gm.viewer, voyage)
    gm.do("voyages:sail_on", voyage, days=3, on_encounter="log")
    assert f'href="{path}{chart}/"' in stranger.get(path).text
    assert [stranger.get(f"{path}{it}/").status_code for it in (chart, other)] == [200, 404]


def test_quiet_passages_leave_room_for_what_happened(gm):
    gm.do("campaigns:note", text="The governor is murdered.")
    for _ in range(14):
        gm.do("voyages:sail_on", Trip((270, 9000)).save(gm.campaign), days=3, on_encounter="log")
    lines = recap_lines(gm)
    assert (lines[0], len(lines)) == ("The governor is murdered.", 15)


def test_a_battle_parts_the_quiet_days(gm):
    voyage = Trip((270, 9000)).save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=5, on_encounter="log")
    ours = [ship.id for ship in ShipRow.all(gm.campaign)]
    battle = staging.battle(gm, Phase.ACTIONS, ours, "tiny-sloop")
    gm.do("battles:end", battle)
    gm.go_on()
    gm.do("battles:settle", battle)
    gm.go_on()
    gm.do("voyages:sail_on", voyage, days=3, on_encounter="log")
    told = re.findall(r"\d+(?: quiet)? days|Tiny Sloop", " ".join(recap_lines(gm)))
    assert told == ["4 quiet days", "Tiny Sloop", "3 quiet days"]


def test_two_battles_played_in_turns_are_each_told_whole(gm, rich):
    ships = [staging.launch(gm) for _ in range(2)]
    first, second = (staging.battle(gm, Phase.AFTERMATH, [it], "tiny-sloop") for it in ships)
    for battle in (second, first):
        gm.do("battles:settle", battle)
        gm.go_on()
    foes = [ship.name for ship in ShipRow.all(gm.campaign) if ship.id not in ships]
    told = [foe for line in recap_lines(gm)[:-2] for foe in foes if foe in line]
    assert len(told) >= 4 and told == sorted(told, key=foes.index)


def test_of_many_encounters_those_that_were_prepared_or_told_on_her_are_kept(gm):
    voyage = Trip((270, 9000)).save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")
    gm.do("voyages:line_up", when="next", title="A comet")
    gm.do("voyages:play_prep", *lined_up(gm.campaign), ship=ShipRow.all(gm.campaign)[0].id)
    gm.do("voyages:encounter", voyage, 0, verb="reveal")
    for title, effects in (("A reef", "hits 1"), *((f"Dolphin {n}", "") for n in range(16))):
        gm.do("voyages:add_encounter", voyage, title=title, effects=effects)
        gm.do("voyages:encounter", voyage, 0, verb="apply")
    lines = recap_lines(gm)
    assert (lines[0], lines[1][:7], len(lines)) == ("A comet.", "A reef.", 15)


def test_where_things_stand_begins_with_the_ship_at_sea(gm, rich):
    for _ in range(5):
        staging.launch(gm)
    gm.do("voyages:weigh_anchor", sail_to(gm, in_port(gm, "Nassau"), "Havana").id)
    assert "1715. Petrel is at sea, bound for Havana; " in recap_lines(gm)[-2]


def test_the_gm_is_asked_before_two_chapters_tell_the_same_play(gm):
    for text in ("Rum", "Water"):
        gm.do("campaigns:note", text=text)
        gm.do("keep_chapter", **recap_form(gm) | {"name": text})
    assert "in the chapter “Rum” already" in gm.pending_action.question.prompt
