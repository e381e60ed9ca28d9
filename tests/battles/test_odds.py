"""Forecasts, against odds that can be worked out exactly."""

import json
import random
import time
import uuid
from fractions import Fraction
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from icepool import d6, d20
from msgspec.structs import replace

from battles.display.odds import read
from battles.rules import muster, odds
from battles.rules.battle import Battle
from engine import forecasts
from engine.core.roller import Roller
from engine.figures import percent
from shipyard.rules.crew import Crew
from tables.rules.roll_tables import RollResult
from tests.battles.support import Fray, default_tables, foe, friend
from tests.support.factories import place
from weathergage import startup

RUNS = 2000


def run(ours, theirs, tables=None, gun_by_gun=False, runs=RUNS):
    scene = muster.drawn_up(Battle(uuid.uuid4(), "", gun_by_gun=gun_by_gun), [ours], [theirs])
    scenario = odds.Scenario(scene.saved(), tuple(each.ship for each in scene.vessels))
    wager = odds.BattleSetup((scenario,), (), True, tables or default_tables())
    chance = random.Random(1).random
    samples = [odds.play(wager, Roller(chance, recording=False)) for _ in range(runs)]
    return forecasts.Forecast(samples, done=True)


def test_a_duel_to_the_first_hit_has_its_exact_odds():
    """Two dismasted ships, with Saves of 6+ and crews that any hit kills, can only trade shots."""
    tables = default_tables()
    deadly = RollResult(1, 20, "", effects=tables.effects.at(2).effects)
    tables = replace(
        tables,
        effects=replace(tables.effects, rows=(deadly,)),
        enemy_actions=replace(tables.enemy_actions, rows=(RollResult(1, 6, ""),)),
    )
    hulk = {"masts_lost": 1, "save_lost": 1, "guns": {"long-4.bow": 1}, "crew": Crew(3, 2)}
    runs = run(friend(**hulk, modifications=("weatherly",)), foe(**hulk), tables)

    def rank(target):
        return d20.map(lambda face: (face <= target) * (100 * (1 + (face <= 7)) + target - face))

    ours, theirs = (rank(15) > rank(14)).probability(True), (rank(15) < rank(14)).probability(True)
    saved = (d6 >= 6).probability(True)
    # Neutral: the handier ship fires first, and each has two attacks.
    orders = ((ours, 3, True), (theirs, 3, False), (1 - ours - theirs, 2, True))
    wins = decided = Fraction(0)
    for chance, attacks, we_lead in orders:
        first, second = 1 - saved**attacks, saved**attacks * (1 - saved**2)
        wins += chance * (first if we_lead else second)
        decided += chance * (first + second)
    reading = read(runs)
    assert reading.ours.wins == pytest.approx(float(wins / decided), abs=runs.margin)
    assert (reading.theirs.captured, reading.turns) == (reading.ours.wins, (1, 1, 1))


def test_a_sinking_ship_goes_down_in_exactly_1d4_more_turns():
    runs = run(friend(masts_lost=1), foe(hits_lost=7, masts_lost=1))
    for turns in range(2, 6):
        share = runs.share(lambda each, turns=turns: each.turns == turns)
        assert share == pytest.approx(1 / 4, abs=runs.margin)
    assert (read(runs).word, read(runs).theirs.sunk) == ("Easy", 1)


@pytest.mark.parametrize("gun_by_gun", [False, True])
def test_equal_ships_are_an_even_match(gun_by_gun):
    reading = read(run(friend(), foe(), gun_by_gun=gun_by_gun, runs=400))
    assert reading.word == "Even"
    assert 3 <= reading.turns[0] <= 7


def test_what_a_ship_mounts_decides_the_fight_only_gun_by_gun():
    brig = {"hull": "huge-brig", "crew": Crew(96, 250), "shot": 90_000}
    few, many = (
        friend(guns={"long-8.broadside": 4}, **brig),
        foe(guns={"long-8.broadside": 100}, **brig),
    )
    assert read(run(few, many, runs=200)).word == "Even"
    reading = read(run(few, many, gun_by_gun=True, runs=100))
    # With as many men, she can still carry the other by boarding.
    assert (reading.theirs.sunk, reading.ours.wins) == (0, reading.theirs.captured)
    assert reading.ours.wins < 0.2


@pytest.fixture
def finished(gm, monkeypatch):
    monkeypatch.setattr(forecasts, "BATCHES", (20,))

    def finished(name, *ids, **query):
        revision = gm.campaign.revision
        while "<progress" in gm.get(name, *ids, **query).text:
            time.sleep(0.05)
        assert gm.campaign.revision == revision
        return gm.read(name, *ids, **query)

    yield finished
    forecasts.stop()


def test_the_gm_gets_odds_while_setting_up_between_turns_and_in_the_shipyard(gm, finished):
    tern = place(gm.campaign, friend(name="Tern"))
    assert "for the enemy" in finished("battles:setup_odds", ours=tern.id)
    shown = finished("battles:setup_odds", ours=tern.id, hull="huge-galleon", many=4)
    assert "Deadly for the party" in shown
    assert "20 runs" in shown

    fray = Fray(gm, theirs=[foe(hits_lost=7, masts_lost=1)])
    assert "Easy for the party 100% to win" in finished("battles:odds", fray.id)

    shown = finished("battles:design_odds", ship=tern.id, opponent=fray.petrel.id)
    assert shown.count("to win") == 2
    assert "Before the refit" in shown
    assert "to win" in finished("battles:design_odds", hull="sloop", opponent=tern.id)
    assert "not in this campaign" in finished("battles:design_odds", opponent=fray.id)


@pytest.fixture
def command(db, monkeypatch):
    monkeypatch.setattr(startup, "prepare", lambda: None)

    def run(*arguments):
        call_command("forecast", "battle", *arguments, stdout=(said := StringIO()))
        return said.getvalue()

    return run


def test_the_command_gives_the_odds_of_a_battle_under_either_rules(command):
    asked = ("medium-sloop:pirate", "small-brig:merchant", "--pcs", "4", "--runs", "200")
    full = json.loads(command(*asked, "--json"))
    assert list(full) == ["won", "drawn", "prize", "sunk", "median_turns"]
    assert full["won"] >= full["prize"] > 0.8 and full["sunk"] < 0.03
    assert f"She wins {percent(full['won'])} of 200 runs" in command(*asked)
    assert json.loads(command(*asked, "--json", "--rules", "printed"))["sunk"] > 0.1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("ark:pirate", "cog"), "No hull has the key “ark”"),
        (("cog", "cog:whaler"), "No loadout has the key “whaler”"),
        (("cog", "cog", "--pcs", "13"), "from 0 to 12"),
    ],
)
def test_the_command_names_what_is_wrong(command, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments)
