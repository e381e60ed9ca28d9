"""The list of battles, a battle, its report, and the GM's page of rulings."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.display import aftermath, cards, odds, phases, setup, summaries
from battles.display.rulings import edges, ledger
from battles.display.wording import SIGNALS
from battles.forms import play, rulings
from battles.forms.setup import ReinforceForm, SetupForm
from battles.rules.battle import Battle, Phase
from battles.rules.stat_blocks import SCORES, STAT_BLOCKS
from campaigns.viewer import Viewer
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
    return Screen("battles/battle.html", battle_context(viewer, found), battle_id)


def battle_context(viewer: Viewer, found: Battle) -> dict[str, Any]:
    scene = cards.scene_of(viewer, found)
    between_turns = viewer.is_gm and found.phase is Phase.ACTIONS
    fleets = cards.fleets(viewer, scene)
    panel = phases.panel(viewer, scene) if found.fighting else None
    return {
        "battle": cards.heading(viewer, found),
        "fleets": fleets,
        "longest_line": max(map(len, fleets.values())),
        "panel": panel,
        "in_hand": phases.in_hand(panel),
        "sheet": None if found.fighting else aftermath.sheet(viewer, scene),
        "edges": edges(viewer, scene),
        "odds_key": odds.fingerprint(scene) if between_turns else None,
        "story": cards.story(viewer, found.id, LOG_EVENTS),
        "phases": list(Phase)[: Phase.BOARDING],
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
    context = {"battle": cards.heading(viewer, found), "story": cards.story(viewer, found.id)}
    return Screen("battles/report.html", context, found.id)


@page(For.GM)
def adjust(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    found = cards.get_battle(viewer, battle_id)
    if found.over:
        return _report(viewer, found)
    context = {
        "battle": cards.heading(viewer, found),
        "ledger": ledger(cards.scene_of(viewer, found)),
        "rulings": rulings,
    }
    return Screen("battles/adjust.html", context, battle_id)


@page(For.GM)
def reinforcements(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    context = {
        "battle": cards.heading(viewer, cards.get_battle(viewer, battle_id)),
        "setup_choices": setup.setup_choices(viewer),
        "ReinforceForm": ReinforceForm,
    }
    return Screen("battles/reinforce.html", context, battle_id)
