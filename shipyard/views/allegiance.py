"""Commands for the GM's people, and a ship's flag and captain. Their screens are on the Chart."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import Go, command, valid
from engine.viewer import For
from shipyard.actions import allegiance as actions
from shipyard.forms.ships import AllegianceForm
from world.forms.cards import PersonForm, SecretForm


@command(For.GM)
def add_person(request: HttpRequest, viewer: Viewer) -> Go:
    done = actions.add_person(viewer, valid(PersonForm(request.POST)).person())
    return Go(viewer.url("voyages:card", done.result), done)


@command(For.GM)
def change_person(request: HttpRequest, viewer: Viewer, person_id: UUID) -> Done[Any]:
    return actions.change_person(viewer, person_id, valid(PersonForm(request.POST)).person())


@command(For.GM)
def show_person(request: HttpRequest, viewer: Viewer, person_id: UUID) -> Done[Any]:
    return actions.show_person(viewer, person_id, **valid(SecretForm(request.POST)).cleaned_data)


@command(For.GM)
def remove_person(request: HttpRequest, viewer: Viewer, person_id: UUID) -> Go:
    return Go(viewer.url("voyages:chart_people"), actions.remove_person(viewer, person_id))


@command(For.GM)
def set_allegiance(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.set_allegiance(
        viewer, ship_id, **valid(AllegianceForm(request.POST)).cleaned_data
    )
