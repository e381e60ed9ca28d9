"""The pages that show a whole campaign."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest

from battles.display.summaries import in_progress
from battles.views import shared_screen as battle_screen
from campaigns.forms.characters import CharacterForm
from campaigns.forms.parties import PartyForm
from campaigns.viewer import Viewer
from campaigns.views.journal import journal_context
from engine import history
from engine.screens import Screen, page
from engine.viewer import For
from shipyard.display.motions import motions
from shipyard.display.yard import proposals
from voyages.display.directory import Directory
from voyages.display.fleets import chart_drawing
from voyages.display.summaries import summaries, under_way
from voyages.display.survey import survey
from voyages.queries.known_charts import uncharted
from voyages.rules.log import LOG
from voyages.views import shared_screen as voyage_screen
from voyages.views.chart_tab import context_for
from weathergage.display import lately, overview
from weathergage.errands import agendas


@page(For.MEMBERS)
def campaign(request: HttpRequest, viewer: Viewer) -> Screen:
    now = overview(viewer)
    context = {
        "overview": now,
        "agendas": agendas(viewer, now),
        "proposals": proposals(viewer),
        "motions": motions(viewer),
        "recent": lately(viewer),
        "CharacterForm": CharacterForm,
        "PartyForm": PartyForm,
    }
    return Screen("weathergage/campaign.html", context)


@page(For.MEMBERS)
def journal(request: HttpRequest, viewer: Viewer) -> Screen:
    context = journal_context(request, viewer)
    sought = "" if "before" in request.GET else context["form"].cleaned_data.get("q")
    notes = Directory(viewer).search(sought) if sought else []
    return Screen("campaigns/journal.html", context | {"notes": notes})


@page(For.MEMBERS)
def shared_chart(request: HttpRequest, viewer: Viewer, subject_id: UUID | None = None) -> Screen:
    if uncharted(viewer.as_player()):
        return _between_voyages(viewer.as_player())
    context = context_for(request, viewer.as_player(), subject_id, searching=False)
    return Screen("voyages/chart_tab/shared_screen.html", context, as_player=True)


@page(For.MEMBERS)
def shared_screen(request: HttpRequest, viewer: Viewer) -> Screen:
    """Follows whichever battle or voyage players last heard of, with what they may see."""
    viewer = viewer.as_player()
    shows: dict[UUID, Callable[[Viewer, UUID], Screen]] = {}
    shows |= {each.id: voyage_screen.shared_screen for each in under_way(viewer)}
    battles = in_progress(viewer)
    shows |= {each.id: battle_screen.shared_screen for each in battles}
    about = history.events(viewer, subject__in=shows) if shows else history.events(viewer)
    last = next(iter(history.paragraphs(about, newest=1)), None)
    if shows:
        subject = (last and last.subject) or list(shows)[-1]
        # A voyage that waits for a battle has nothing to show, whatever was last logged.
        subject = next((each.id for each in battles if each.voyage == subject), subject)
        return shows[subject](viewer, subject)
    # A landfall often ends the voyage, and players want to see where she came in.
    if last and last.kind == LOG and last.subject and summaries(viewer, uid=last.subject):
        return voyage_screen.shared_screen(viewer, last.subject)
    return _between_voyages(viewer)


def _between_voyages(viewer: Viewer) -> Screen:
    now = survey(viewer, {}, None)
    charted = not uncharted(viewer) and any(
        ship.party and now.resting_place(ship) for ship in now.ships.values()
    )
    context = {
        "overview": overview(viewer),
        "recent": lately(viewer),
        "drawing": chart_drawing(now, None, winds=False) if charted else None,
    }
    return Screen("weathergage/shared_screen.html", context, as_player=True)
