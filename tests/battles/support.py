"""Battles for tests: bare rules with scripted dice, and real ones played through the commands."""

import uuid
from functools import cache

import msgspec
from msgspec.structs import replace

from battles import models
from battles.models import BattleRow
from battles.rules import artillery, muster
from battles.rules.battle import Aim, Battle, Declaration, Phase, Side
from battles.rules.fight import BattleTables, Fight
from battles.rules.figures import Figures
from battles.tables import ROLL_KINDS
from shipyard.models import ShipRow
from shipyard.rules.ship import Sight
from tables.loading import default_rows
from tests.support.dice import ScriptedRoller
from tests.support.factories import CharacterFactory, ShipFactory, default_roll_table, place


@cache
def default_tables():
    return BattleTables(*map(default_roll_table, ROLL_KINDS))


@cache
def default_figures():
    amounts = {row["key"]: row["amount"] for row in default_rows(models.FIGURES.defaults)}
    return msgspec.convert(amounts, Figures, strict=False)


def friend(**figures):
    """The example sloop: 7 Hits, Save 5+, 10 sailors and 50 gunners, 4,000 lb of shot."""
    return ShipFactory(**{"name": "Petrel"} | figures)


def foe(**figures):
    return ShipFactory(**{"name": "Vixen", "party": None, "sight": Sight.SEEN} | figures)


def laid(*script, ours=None, theirs=None, pcs=(), roller=None, **figures):
    """A fight whose PCs are aboard the party's first ship, unless they are aboard another."""
    ours, theirs = ours or [friend()], theirs or [foe()]
    rules = {name: figures.pop(name, False) for name in ("gun_by_gun", "weight_of_metal")}
    battle = Battle(uuid.uuid4(), "Test", figures=default_figures(), **rules)
    scene = muster.drawn_up(battle, ours, theirs)
    return Fight(
        replace(scene.saved(), **figures),
        [each.ship for each in scene.vessels],
        [replace(pc, ship=pc.ship or ours[0].id) for pc in pcs],
        True,
        default_tables(),
        roller or ScriptedRoller(*script),
    )


def hand(name="Anne", **figures):
    return CharacterFactory(name=name, **figures)


def post(fight, **duties):
    """Give PCs, by name, their actions for this turn."""
    by_name = {pc.name: pc.id for pc in fight.pcs}
    fight.update_turn(orders={by_name[name]: Declaration(duty) for name, duty in duties.items()})


def at_the_guns(*script, first=Side.PARTY, **setup):
    fight = laid(*script, **{"turn": 2} | setup)
    fight.update_turn(victor=first)
    artillery.open_fire(fight)
    assert fight.battle.phase is Phase.ARTILLERY
    return fight


def shoot(fight, weapon=0, target=0, aim=Aim.HULL):
    turn = artillery.firing(fight)
    mark = turn.targets[target]
    ready = artillery.weapons(fight, turn.vessel, mark if turn.free else None)
    artillery.attack(fight, turn, ready[weapon], mark, aim=aim)


class Fray:
    """A real battle, run by its GM."""

    def __init__(self, gm, ours=None, theirs=None, pcs=(), **form):
        self.gm = gm
        self.ours, self.theirs = ours or [friend()], theirs or [foe()]
        self.pcs = [replace(pc, ship=pc.ship or self.ours[0].id) for pc in pcs]
        place(gm.campaign, *self.ours, *self.theirs, *self.pcs)
        ids = {"ours": [s.id for s in self.ours], "ships": [s.id for s in self.theirs]}
        gm.do("battles:start", **ids, **form)
        gm.go_on()
        self.id = BattleRow.all(gm.campaign)[-1].id
        gm.at = gm.url("battles:battle", self.id)

    @property
    def battle(self):
        return BattleRow.find(self.gm.campaign, self.id)

    def now(self, ship):
        return ShipRow.find(self.gm.campaign, ship.id)

    @property
    def petrel(self):
        return self.now(self.ours[0])

    @property
    def vixen(self):
        return self.now(self.theirs[0])

    def do(self, name, /, *ids, typed=(), **data):
        """Send a command, and type in exactly these answers."""
        self.gm.do(f"battles:{name}", self.id, *ids, **data)
        for answer in typed:
            assert self.gm.pending_action, f"Nothing asked for {answer}"
            self.gm.answer(*answer if isinstance(answer, tuple) else [answer])
        assert not self.gm.pending_action, self.gm.pending_action.question.prompt

    def next(self, *typed):
        self.do("next_phase", typed=typed)

    def refused(self, name, /, *ids, by=None, **data):
        who = by or self.gm
        who.at = who.url("battles:battle", self.id)
        return " ".join(who.refused(f"battles:{name}", self.id, *ids, **data).values())

    def skip_to(self, phase):
        assert Phase.ACTIONS <= phase <= Phase.BOARDING
        while self.battle.phase is not phase:
            self.gm.do("battles:skip", self.id)

    def read(self, by=None):
        return (by or self.gm).read("battles:battle", self.id)
