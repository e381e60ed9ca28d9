"""Battle forecasts, for the GM alone."""

import datetime
import zlib
from collections.abc import Sequence
from uuid import UUID

import msgspec
from msgspec.structs import replace

from battles.rules import muster, odds
from battles.rules.battle import Battle, Side
from battles.rules.fight import Scene
from battles.rules.odds import BattleOutcome, BattleSetup, Scenario
from battles.rules.squadrons import Squadron, brought_aboard, check_sides, in_line
from battles.tables import fighting_tables, figures
from campaigns.display.company import parties
from campaigns.models import CharacterRow
from campaigns.rules.characters import Character
from campaigns.rules.party import FIRST_PARTY
from campaigns.viewer import Viewer
from engine.actions.context import missing
from engine.core.state import Refusal, State
from engine.core.words import number
from engine.figures import Figure, percent
from engine.forecasts import Forecast, forecast, percentile, renumbered
from shipyard import tables
from shipyard.models import ShipRow
from shipyard.rules.loadouts import outfit
from shipyard.rules.ship import Ship

# The least chance of winning that earns each word.
_DIFFICULTY = ((0.9, "Easy"), (0.65, "Favourable"), (0.35, "Even"), (0.1, "Hard"), (0, "Deadly"))


class Fortunes(State, frozen=True):
    """One side's chances, and its mean losses."""

    wins: float
    sunk: float
    captured: float
    escaped: float
    hits: float
    people: float


class BattleOdds(State, frozen=True):
    """`turns` are the median and the ends of the range that holds 8 runs in 10."""

    word: str
    ours: Fortunes
    theirs: Fortunes
    draw: float
    turns: tuple[int, int, int]

    @property
    def figures(self) -> list[Figure]:
        median, low, high = self.turns
        return [
            Figure("for the party", self.word),
            Figure("to win", percent(self.ours.wins)),
            Figure(f"turn{'s' * (median != 1)}; {low} to {high} in 8 runs of 10", median),
        ]

    @property
    def shares(self) -> list[tuple[str, float]]:
        """The empty share leaves the bar's fourth colour to the enemy."""
        wins, loses = self.ours.wins, self.theirs.wins
        return [("party wins", wins), ("draw", self.draw), ("", 0), ("enemy wins", loses)]

    @property
    def summary(self) -> str:
        wins, draw, loses = map(percent, (self.ours.wins, self.draw, self.theirs.wins))
        return f"The party wins {wins}, a draw {draw}, the enemy wins {loses}"

    @property
    def rows(self) -> dict[str, list[str]]:
        """The party's figure and the enemy's, under each heading."""
        sides = (self.ours, self.theirs)
        return {
            "Holds the water": [percent(side.wins) for side in sides],
            "Has a ship sunk": [percent(side.sunk) for side in sides],
            "Has a ship captured": [percent(side.captured) for side in sides],
            "Escapes": [percent(side.escaped) for side in sides],
            "Hits lost, on average": [number(side.hits, 1) for side in sides],
            "People lost, on average": [number(side.people, 1) for side in sides],
        }


def read(runs: Forecast[BattleOutcome]) -> BattleOdds | None:
    if not runs.runs:
        return None

    def fortunes(side: Side) -> Fortunes:
        costs = [each.ours if side is Side.PARTY else each.theirs for each in runs.samples]
        columns = zip(*map(msgspec.structs.astuple, costs), strict=True)
        means = [sum(column) / runs.runs for column in columns]
        return Fortunes(runs.share(lambda each: each.holder is side), *means)

    ours, draw = fortunes(Side.PARTY), runs.share(lambda each: each.holder is None)
    word = next(word for least, word in _DIFFICULTY if ours.wins + draw / 2 >= least)
    turns = [each.turns for each in runs.samples]
    return BattleOdds(
        "Stalemate" if draw > 0.5 else word,
        ours,
        fortunes(Side.ENEMY),
        draw,
        (percentile(turns, 50), percentile(turns, 10), percentile(turns, 90)),
    )


def of_battle(viewer: Viewer, scene: Scene) -> Forecast[BattleOutcome]:
    scenario = Scenario(scene.saved(), tuple(each.ship for each in scene.present))
    return _forecast(viewer, [scenario], scene.pcs)


def fingerprint(scene: Scene) -> int:
    """Changes when the odds should be worked out again, which one declaration does not warrant."""
    battle = replace(scene.saved(), now=replace(scene.now, orders={}), habits={})
    return zlib.crc32(msgspec.json.encode((battle, [v.ship for v in scene.present], scene.pcs)))


def of_setup(
    viewer: Viewer,
    ours: Squadron,
    theirs: Squadron,
    bring: Sequence[UUID] = (),
    party: UUID = FIRST_PARTY,
) -> Forecast[BattleOutcome]:
    """A loadout that is yet to be rolled is rolled in each run, once for the whole side."""
    check_sides(ours, theirs)
    friends, foes = _variants(viewer, ours, 1000, True), _variants(viewer, theirs, 2000, False)
    owners = parties(viewer)
    if ours.hull and party in owners and not owners[party].flagship:
        owners[party] = replace(owners[party], flagship=friends[0][-1].id)
    lines = [in_line(each, owners.values()) for each in friends]
    return _of_sides(viewer, [(each, against) for each in lines for against in foes], bring)


def afloat(viewer: Viewer, ship_id: UUID) -> Ship:
    for ship in ShipRow.all(viewer.campaign, uid=ship_id, fate=""):
        return ship
    raise missing(ShipRow)


def of_design(viewer: Viewer, ship: Ship, opponent: Ship) -> Forecast[BattleOutcome]:
    """Any ship will do for an opponent: one of the party's, or the design's former self."""
    foe = replace(opponent, id=UUID(int=2000), party=None)
    return _of_sides(viewer, [([ship], [foe])])


def _of_sides(
    viewer: Viewer, sides: list[tuple[list[Ship], list[Ship]]], bring: Sequence[UUID] = ()
) -> Forecast[BattleOutcome]:
    battle = Battle.under(viewer.options, figures(viewer.tables), UUID(int=0), "")
    scenes = [muster.drawn_up(battle, ours, theirs) for ours, theirs in sides]
    scenarios = [Scenario(each.saved(), tuple(v.ship for v in each.vessels)) for each in scenes]
    line, everyone = sides[0][0], CharacterRow.all(viewer.campaign)
    moved = {pc.id: pc for pc in brought_aboard((pc for pc in everyone if pc.id in bring), line)}
    ours, placed = {ship.id for ship in line}, (moved.get(pc.id, pc) for pc in everyone)
    return _forecast(viewer, scenarios, [pc for pc in placed if pc.ship in ours and not pc.lost])


def _variants(viewer: Viewer, squadron: Squadron, first_id: int, gift: bool) -> list[list[Ship]]:
    ships = ShipRow.all(viewer.campaign, uid__in=squadron.ships, fate="", battle=None)
    if len(ships) < len(squadron.ships):
        raise Refusal("One of those ships is no longer free to fight.")
    ships.sort(key=lambda ship: squadron.ships.index(ship.id))
    if not squadron.hull:
        return [ships]
    catalogue = tables.catalogue(viewer.tables)
    recipes = [
        each
        for key, each in tables.loadouts(viewer.tables).items()
        if squadron.loadout in ("", key)
    ]
    if squadron.hull not in catalogue.hulls or not recipes:
        raise Refusal("That hull or loadout is not offered in the ship tables.")
    made = [outfit(catalogue.hulls[squadron.hull], r, catalogue, viewer.options) for r in recipes]
    ids = [UUID(int=first_id + number) for number in range(squadron.many)]
    return [
        [*ships, *(replace(ship, id=each, party=FIRST_PARTY if gift else None) for each in ids)]
        for ship in made
    ]


def _forecast(
    viewer: Viewer, scenarios: list[Scenario], pcs: Sequence[Character]
) -> Forecast[BattleOutcome]:
    options = viewer.options
    wager = BattleSetup(
        tuple(map(_nameless, scenarios)),
        tuple(replace(pc, player=None) for pc in pcs),
        options.track_stores,
        fighting_tables(viewer.tables, options),
    )
    entities = (scenarios[0].battle, *scenarios[0].ships, *pcs)
    return forecast(odds.play, renumbered(wager, [entity.id for entity in entities]))


def _nameless(scenario: Scenario) -> Scenario:
    """Less what cannot change the odds, so that a battle opens with those that its setup gave."""
    battle = replace(scenario.battle, name="", voyage=None, auto_enemy=False)
    ships = (replace(ship, name="", date=datetime.date.min) for ship in scenario.ships)
    return Scenario(battle, tuple(ships))
