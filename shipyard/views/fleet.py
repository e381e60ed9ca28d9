"""The fleet, a ship's sheet, and the GM's commands over ships."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.display.company import parties
from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from engine import history
from engine.actions.runner import Done
from engine.core.words import changes
from engine.http import skipped
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from shipyard import tables
from shipyard.actions import corrections, yard
from shipyard.actions import fleet as actions
from shipyard.display import ships
from shipyard.display.sheets import sheet
from shipyard.display.yard import designs, proposals
from shipyard.forms import ships as forms
from shipyard.forms.market import MoodForm
from shipyard.queries import typed_date
from shipyard.rules.inventory import table_figures
from shipyard.rules.plans import brought_up_to_date
from shipyard.rules.ship import Ship

LATELY = 6


@page(For.MEMBERS)
def fleet(request: HttpRequest, viewer: Viewer) -> Screen:
    gone = "gone" in request.GET
    lost = ships.lost(viewer, skipped(request)) if gone else None
    found = lost.entities if lost else ships.visible(viewer, fate="")
    characters = CharacterRow.all(viewer.campaign)
    context = {
        "ships": [ships.card(viewer, each, characters) for each in found],
        "gone": gone,
        "older": lost and lost.older,
        "parties": parties(viewer),
        "designs": designs(viewer),
        "proposals": proposals(viewer),
        "outdated": set(),
    }
    if viewer.is_gm and not gone:
        catalogue = tables.catalogue(viewer.tables)
        context |= {
            "outdated": {each.id for each in found if brought_up_to_date(each, catalogue) != each},
            "hulls": [(hull.key, hull.name) for hull in catalogue.hulls.values()],
            "loadouts": [(each.key, each.name) for each in tables.loadouts(viewer.tables).values()],
            "ReadyMadeForm": forms.ReadyMadeForm,
        }
    return Screen("shipyard/fleet.html", context)


@page(For.MEMBERS)
def ship(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    return sheet_screen(request, viewer, ships.get_ship(viewer, ship_id))


def sheet_screen(request: HttpRequest, viewer: Viewer, found: Ship) -> Screen:
    """Her sheet, which also stands in for her other pages once she is out of play."""
    ship_id, characters = found.id, CharacterRow.all(viewer.campaign)
    before = request.GET.get("before", "")

    def past() -> dict[str, Any]:
        refits = history.events(viewer, subject=ship_id, kind=yard.REFIT)
        rest = history.about(viewer, ship_id).exclude(kind=yard.REFIT)
        return {"refits": history.page(refits, before, 5), "recent": history.lately(rest, LATELY)}

    context = {
        "ship": ships.card(viewer, found),
        "sheet": sheet(viewer, found, characters),
        "parties": parties(viewer),
        "characters": [(c.id, c.name, c.ship == ship_id) for c in characters if not c.lost],
        **history.cached(viewer, ("ship", ship_id, before), past),
        "forms": forms,
        "MoodForm": MoodForm,
    }
    return Screen("shipyard/ship.html", context, ship_id)


@page(For.GM)
def correction(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    """Her figures to type over, and how she differs from today's tables."""
    found = ships.get_ship(viewer, ship_id)
    if found.fate:
        return sheet_screen(request, viewer, found)
    updated = brought_up_to_date(found, tables.catalogue(viewer.tables))
    context = {
        "ship": ships.card(viewer, found),
        "parties": parties(viewer),
        "standing": corrections.figures_of(found),
        "amounts": forms.ShipCorrectionForm.amounts(found, viewer.options),
        "hull": found.fit.hull,
        "updates": changes(table_figures(found), table_figures(updated)),
        "updated": sheet(viewer, updated),
        "forms": forms,
    }
    return Screen("shipyard/correction.html", context, ship_id)


@page(For.GM)
def transfer(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    giver = ships.get_ship(viewer, ship_id)
    if giver.fate:
        return sheet_screen(request, viewer, giver)
    others = [each for each in ships.visible(viewer, fate="", battle=None) if each.id != ship_id]
    context = {
        "parties": parties(viewer),
        "sheet": sheet(viewer, giver),
        "boats": {b.key: (b.name, sum(o.key == b.key for o in giver.boats)) for b in giver.boats},
        "others": [(each.id, each.name) for each in sorted(others, key=lambda s: not s.party)],
        "TransferForm": forms.TransferForm,
    }
    return Screen("shipyard/transfer.html", context, ship_id)


@command(For.GM)
def move(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Go:
    form = valid(forms.TransferForm(request.POST))
    taker = form.cleaned_data["to"]
    done = actions.move(viewer, ship_id, taker, form.load(), form.cleaned_data["override"])
    return Go(viewer.url("shipyard:ship", taker), done)


@command(For.GM)
def make_ready(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return yard.make_ready(viewer, **valid(forms.ReadyMadeForm(request.POST)).cleaned_data)


@command(For.GM)
def copy(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Go:
    done = yard.copy_ship(viewer, ship_id, **valid(forms.CopyForm(request.POST)).cleaned_data)
    return Go(viewer.url("shipyard:fleet"), done)


@command(For.GM)
def embark(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.embark(viewer, ship_id, **valid(forms.EmbarkForm(request.POST)).cleaned_data)


@command(For.GM)
def make_flagship(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.make_flagship(viewer, ship_id)


@command(For.GM)
def reveal(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.reveal(viewer, ship_id, **valid(forms.RevealForm(request.POST)).cleaned_data)


@command(For.GM)
def change_hands(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.change_hands(
        viewer, ship_id, **valid(forms.HandsForm(request.POST)).cleaned_data
    )


@command(For.GM)
def strike_off(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.strike_off(viewer, ship_id)


@command(For.GM)
def correct(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.ShipCorrectionForm(request.POST))
    figures = form.figures()
    if date := typed_date(viewer.campaign, figures.pop("date"), "date"):
        figures["date"] = date
    done = corrections.correct_ship(viewer, ship_id, figures, form.cleaned_data["note"])
    return Done(notices=["Corrected.", *done.notices])


@command(For.GM)
def correct_hull(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.HullCorrectionForm(request.POST))
    done = corrections.correct_hull(viewer, ship_id, form.figures(), form.cleaned_data["note"])
    return Done(notices=["Corrected.", *done.notices])


@command(For.GM)
def bring_up_to_date(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return corrections.bring_up_to_date(viewer, ship_id)
