"""Commands that add, name and join parties."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.actions import parties
from campaigns.forms.parties import PartyForm, PartyNameForm
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For


@command(For.GM)
def add(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return parties.add_party(viewer, **valid(PartyNameForm(request.POST)).cleaned_data)


@command(For.GM)
def rename(request: HttpRequest, viewer: Viewer, party_id: UUID) -> Done[Any]:
    return parties.rename_party(viewer, party_id, **valid(PartyNameForm(request.POST)).cleaned_data)


@command(For.GM)
def join(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Done[Any]:
    party = valid(PartyForm(request.POST)).cleaned_data["party"]
    return parties.join_party(viewer, character_id, party)
