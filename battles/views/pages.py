"""The list of battles, a battle, its report, and the GM's page of rulings."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.display import aftermath, cards, chase, odds, phases, setup, summaries
from battles.display.picture import picture
from battles.display.rulings import edges, ledger
from battles.display.wording import AIMS, SIGNALS
from battles.forms import play, rulings
from battles.forms.chase import PositionForm
from battles.forms.setup import ReinforceForm, SetupForm
from battles.rules import enemy
from battles.rules.battle import Battle, Phase
from battles.rules.fight import Scene
from battles.rules.stat_blocks import SCORES, STAT_BLOCKS
from campaigns.viewer import Viewer
from engine.history import run_together
from engine.http import skipped
from engine.screens import Screen, page
from engine.viewer import For

LOG_EVENTS = 12


@page(For.MEMBERS)
def battles(request: HttpRequest, viewer: Viewer) -> Screen:
    finished, older = summaries.finished(viewer, skipped(request))
    context = {
        "fighting": summaries.in_progress(viewer),
        "finished": finished,
        "older": older,
        "setup_choices": setup.setup_choices(viewer) if viewer.is_gm else None,
        "SetupForm": SetupForm,
    }
    return Screen("battles/list.html", context)


@page(For.MEMBERS)
def battle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    found = cards.get_battle(viewer, battle_id)
    if found.over:
        return _report(viewer, found)
    scene = cards.scene_of(viewer, found)
    template = "battles/chase/chase.html" if found.chasing else "battles/battle.html"
    context = scene_context(viewer, scene) | ({} if found.chasing else _controls(viewer, scene))
    return Screen(template, context, battle_id)


def scene_context(viewer: Viewer, scene: Scene) -> dict[str, Any]:
    """What the battle's page and the shared screen both show."""
    found, events = scene.battle, cards.latest(viewer, scene.battle.id, LOG_EVENTS)
    shows = chase.panel if found.chasing else phases.panel
    return {
        "battle": cards.title(viewer, found),
        "picture": picture(viewer, scene, events),
        "glances": cards.at_a_glance(viewer, scene),
        "panel": shows(viewer, scene) if found.phase < Phase.AFTERMATH else None,
        "story": run_together(events[::-1]),
        "phases": [phase for phase in Phase if Phase.ACTIONS <= phase <= Phase.BOARDING],
        "PositionForm": PositionForm,
    }


def _controls(viewer: Viewer, scene: Scene) -> dict[str, Any]:
    between_turns = viewer.is_gm and scene.battle.phase is Phase.ACTIONS
    return {
        "fleets": cards.fleets(viewer, scene),
        "in_hand": phases.in_hand(scene),
        "sheet": None if scene.battle.fighting else aftermath.sheet(viewer, scene),
        "edges": edges(viewer, scene),
        "odds_key": odds.fingerprint(scene) if between_turns else None,
        "enemy_rolls": bool(viewer.is_gm and enemy.rolling(scene)),
        "aims": AIMS,
        "signals": SIGNALS,
        "stat_blocks": STAT_BLOCKS,
        "scores": SCORES,
        "play": play,
        "rulings": rulings,
    }


@page(For.MEMBERS)
def report(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    return _report(viewer, cards.get_battle(viewer, battle_id))


def _report(viewer: Viewer, found: Battle) -> Screen:
    story = run_together(cards.latest(viewer, found.id))
    context = {"battle": cards.title(viewer, found), "story": story}
    return Screen("battles/report.html", context, found.id)


@page(For.GM)
def adjust(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    found = cards.get_battle(viewer, battle_id)
    if found.over or found.chasing:
        return _report(viewer, found)
    context = {
        "battle": cards.title(viewer, found),
        "ledger": ledger(cards.scene_of(viewer, found)),
        "rulings": rulings,
    }
    return Screen("battles/adjust.html", context, battle_id)


@page(For.GM)
def reinforcements(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    context = {
        "battle": cards.title(viewer, cards.get_battle(viewer, battle_id)),
        "setup_choices": setup.setup_choices(viewer),
        "ReinforceForm": ReinforceForm,
    }
    return Screen("battles/reinforce.html", context, battle_id)
