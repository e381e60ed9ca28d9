"""What each version stored still opens, shows, plays on and undoes."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from tests.support.remote import Remote, links_in
from tests.support.routes import forms_in
from weathergage import __version__

FIXTURES = Path(__file__).parents[2] / "fixtures"
VERSIONS = sorted(each.parent.name for each in FIXTURES.glob("*/facts.json"))
HOME = "/c/1/"
PHASES = {"1.0.0": 6, "2.0.0": 7}
PLAYS_ON = {"AFTERMATH": "/settle/$", "CHASE": "/chase/battle/$"}


def from_its_data_folder(make_site, saved):
    site = make_site(sqlite=True)
    with zipfile.ZipFile(saved / "site.zip") as folder:
        folder.extractall(site.folder)
    return site, site.say("signin", "gm")


def from_a_backup(make_site, saved):
    site = make_site()
    site.say("restore", saved / "site.zip")
    return site, site.say("signin", "gm")


def from_an_export(make_site, saved):
    site = make_site()
    return site, site.say("campaign", "import", saved / "campaign.weathergage")


def press(gm, page, ending, **typed):
    """Send the page's form whose address ends so."""
    form = next(each for each in forms_in(gm.get(page).text) if re.search(ending, each.action))
    answer = gm.submit(form.action, {"HX-Request": "true"}, **form.values | typed)
    return answer.raise_for_status()


def press_while_offered(gm, verb, most=1000):
    """On the lightest page, with the form that each reply brings. Returns how often."""
    page, headers = f"{HOME}imported/", {"HX-Request": "true", "Referer": f"{HOME}imported/"}
    reply = gm.get(page)
    for pressed in range(most):
        [form] = (each for each in forms_in(reply.text) if each.action.endswith(f"/{verb}/"))
        if not form.values["step"]:
            return pressed
        reply = gm.submit(form.action, headers, **form.values).raise_for_status()
    return most


def finish_asking(gm, page):
    while "/answer/" in gm.get(page).text:
        press(gm, page, r"/answer/\d+/$", how="rest")


def every_page_shows(gm):
    pages = [HOME]
    for page in pages:
        links = re.findall(rf'href="({HOME}[^"?#]*)"', gm.get(page).raise_for_status().text)
        pages += {*links} - {*pages}
    assert len(pages) > 60


def ships_are_as_saved(gm, facts):
    for uid, (name, hits) in facts["ships"].items():
        page = gm.get(f"{HOME}ships/{uid}/").text
        assert name.partition("'")[0] in page and hits in page


def test_this_version_and_the_first_are_kept():
    assert {"1.0.0", __version__} <= set(VERSIONS)


def test_a_restore_brings_back_the_webhook_its_posts_and_the_shared_story(make_site):
    site, greeting = from_a_backup(make_site, FIXTURES / "2.0.0")
    gm = Remote(site.start())
    gm.open(links_in(greeting)[0])
    options = gm.get(f"{HOME}options/").text
    assert "Gone." in options and "A post" in options
    [shared] = set(re.findall(r"/tale/[\w-]{32}/", gm.get(f"{HOME}story/").text))
    assert 'class="chapter"' in Remote(site).get(shared).text


@pytest.mark.parametrize("opened", [from_its_data_folder, from_a_backup, from_an_export])
@pytest.mark.parametrize("version", VERSIONS)
def test_a_saved_game_opens_plays_on_and_undoes(make_site, version, opened):
    facts = json.loads((FIXTURES / version / "facts.json").read_text())
    site, greeting = opened(make_site, FIXTURES / version)
    gm = Remote(site.start())
    gm.open(links_in(greeting)[0])
    every_page_shows(gm)
    assert "Delete the campaign" in gm.get(f"{HOME}options/").text, "Its GM must own it."
    ships_are_as_saved(gm, facts)
    assert "The governor is a traitor" in gm.get(f"{HOME}journal/").text
    for path, words in facts.get("shows", {}).items():
        assert words in gm.get(path).text, path

    voyage = f"{HOME}voyages/{facts['voyage']['id']}/"
    assert facts["question"] in gm.get(voyage).text
    finish_asking(gm, voyage)
    assert f"Day {facts['voyage']['day'] + 1}" in gm.get(voyage).text
    assert len(set(facts["battles"].values())) == PHASES[version]
    played = 1
    for uid, phase in facts["battles"].items():
        if phase != "OVER":
            battle = f"{HOME}battles/{uid}/"
            press(gm, battle, PLAYS_ON.get(phase, "/play-out/$"), draft="")
            finish_asking(gm, battle)
            played += 1

    undone = press_while_offered(gm, "undo")
    assert {gm.get(f"{HOME}ships/{uid}/").status_code for uid in facts["ships"]} == {404}
    # Undo passes by the one note.
    assert undone == facts["entries"] + played - 1
    assert "The governor is a traitor" in gm.get(f"{HOME}journal/").text
    assert press_while_offered(gm, "redo", undone - played) == undone - played
    ships_are_as_saved(gm, facts)
    assert site.log == ""
