"""Seeded battles, played by pressing whatever the screen offers."""

import random
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from battles.rules import aftermath, turn
from battles.rules.battle import Phase
from battles.rules.chase import rounds
from battles.rules.chase.state import HEADINGS, Chase, Colours, Intent, Orders, Runner
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.options import Options
from shipyard.models import ShipRow
from shipyard.rules.loadouts import outfit
from tests.battles.support import Fray, foe, friend, hand, laid
from tests.support.cast import notices
from tests.support.dice import seeded_roller
from tests.support.factories import default_catalogue, default_loadouts
from world.rules.wind import Strength, Wind

PLAY = """declare position manoeuvre fire ram board join skirmish crews victor next play-out answer
    settle orders jettison colours round hail"""
GUNNERY = {"book": {}, "guns": {"gun_by_gun": True}, "metal": {"weight_of_metal": True}}


def any_ships(chance, make, most, hulls=None):
    catalogue, ships = default_catalogue(), []
    for number in range(chance.randint(1, most)):
        hull = catalogue.hulls[chance.choice(hulls or list(catalogue.hulls))]
        made = outfit(hull, chance.choice(list(default_loadouts().values())), catalogue, Options())
        ship = make(name=f"{make.__name__} {number}")
        ships.append(replace(ship, fit=made.fit, crew=made.crew, shot=made.shot))
    return ships


def souls(ships, statuses):
    crews = [crew for s in ships for crew in (s.crew, s.broken, s.overboard, s.incapacitated)]
    crews += [status.dead for status in statuses]
    assert all(min(c.sailors, c.gunners, c.marines, c.passengers) >= 0 for c in crews)
    return sum(crew.heads for crew in crews)


@pytest.mark.parametrize("gunnery", GUNNERY.values(), ids=GUNNERY)
def test_the_apps_own_battles_always_end_and_conserve_people(gunnery):
    for seed in range(150):
        chance = random.Random(seed)
        ours, theirs = any_ships(chance, friend, 3), any_ships(chance, foe, 3)
        pcs = [hand(f"PC {n}", ship=chance.choice(ours).id) for n in range(chance.randint(0, 4))]
        roller = seeded_roller(seed, recording=False)
        fight = laid(ours=ours, theirs=theirs, pcs=pcs, roller=roller, **gunnery)
        fight.hand_over()
        everyone = souls(ours + theirs, ())
        while fight.battle.fighting:
            turn.finish_phase(fight)
            assert fight.battle.turn < 200
            assert souls([v.ship for v in fight.vessels], fight.saved().ships) == everyone
            assert all(each.ship.shot >= 0 for each in fight.vessels)
        done = aftermath.settlement(fight, aftermath.terms_for(fight))
        left = [v.ship.overboard.heads for v in fight.vessels if v.side is not fight.battle.holder]
        assert souls(done.ships.values(), fight.saved().ships) + sum(left) == everyone


def test_the_apps_own_chases_always_end_within_four_rounds():
    endings = set()
    for seed in range(300):
        chance = random.Random(seed)
        afloat = [key for key, hull in default_catalogue().hulls.items() if not hull.is_fort]
        ours, theirs = any_ships(chance, friend, 3, afloat), any_ships(chance, foe, 3, afloat)
        chase = Chase(
            wind=Wind(chance.choice(HEADINGS), 0, chance.choice(list(Strength))),
            bearing=chance.choice(HEADINGS),
            miles=chance.randint(1, 19),
            ours=Runner(
                last=Orders(chance.choice(list(Intent))), colours=chance.choice(list(Colours))
            ),
        )
        roller = seeded_roller(seed)
        fight = laid(ours=ours, theirs=theirs, roller=roller, phase=Phase.CHASE, chase=chase)
        fight.hand_over()
        for _ in range(4):
            if fight.battle.chasing and not fight.battle.chase.within_hail:
                rounds.run(fight)
        assert fight.battle.over or fight.battle.chase.within_hail
        assert souls([v.ship for v in fight.vessels], ()) == souls(ours + theirs, ())
        endings.add((fight.battle.over, fight.battle.holder))
    assert len(endings) == 4


class Buttons(HTMLParser):
    """Each live button of a page's steps of play, as an address and what it would send."""

    def __init__(self, page, chance):
        super().__init__()
        self.found, self.chance, self.action = [], chance, ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, value = has.get("name"), has.get("value", "")
        if tag == "form":
            self.action, self.fields, self.options, self.buttons = has.get("action", ""), {}, {}, []
        elif tag == "input" and has.get("type") != "checkbox":
            self.fields.setdefault(name, []).append(value)
        elif tag == "select":
            self.select = self.options.setdefault(name, [])
        elif tag == "option":
            # The aftermath's choices depend on each other, so they stay as offered.
            if "settle" not in self.action or "selected" in has or not self.select:
                self.select.append(value)
            if "settle" in self.action:
                del self.select[:-1]
        elif tag == "button" and self.action and name != "draft":
            live = not {"disabled", "hidden"} & set(has) and has.get("aria-pressed") != "true"
            if live:
                self.buttons.append({name: value} if name else {})

    def handle_endtag(self, tag):
        if tag == "form":
            if set(self.action.split("/")) & set(PLAY.split()):
                picked = {name: self.chance.choice(each) for name, each in self.options.items()}
                sent = self.fields | picked
                self.found.append([(self.action, sent | button) for button in self.buttons])
            self.action = ""


@pytest.mark.parametrize("gunnery", GUNNERY.values(), ids=GUNNERY)
@pytest.mark.parametrize("seed", range(4))
def test_no_button_is_illegal_and_undo_restores_the_first_state(gm, player, gunnery, seed):
    chance = random.Random(seed)
    gm.set_options(**gunnery)
    hulls = ["small-sloop", "medium-sloop", "tiny-brig", "longship"]
    pcs = [hand(player=player.member.uid, kit_uses=2), hand("Bart", rerolls=3)]
    ours, theirs = any_ships(chance, friend, 2, hulls), any_ships(chance, foe, 2, hulls)
    fray = Fray(gm, ours, theirs, pcs, auto_enemy=seed % 2 or "", chase="on" * (seed > 1))

    def everything():
        return fray.battle, *(row.all(gm.campaign) for row in (ShipRow, CharacterRow, PartyRow))

    first, head, everyone = everything(), gm.in_force, souls(ours + theirs, ())
    for _ in range(600):
        if fray.battle.over:
            break
        assert souls(ShipRow.all(gm.campaign), fray.battle.ships) == everyone
        if fray.battle.chasing and fray.battle.chase.within_hail and chance.random() < 0.3:
            gm.post("battles:join_battle", fray.id)
        who = chance.choice((gm, gm, player))
        forms = list(filter(None, Buttons(who.get("battles:battle", fray.id).text, chance).found))
        if forms:
            address, data = chance.choice(chance.choice(forms))
            headers = {"HX-Request": "true", "HX-Current-URL": who.at}
            response = who.client.post(address, data, headers=headers)
            assert response.status_code == 200, (address, data, notices(response))
    assert fray.battle.over
    while gm.in_force > head:
        gm.undo()
    assert everything() == first
