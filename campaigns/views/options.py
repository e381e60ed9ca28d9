"""A campaign's options."""

from typing import Any

from django.http import HttpRequest
from msgspec.structs import astuple, replace

from campaigns.actions import options as actions
from campaigns.discord import outbox
from campaigns.display import company as display
from campaigns.fleet import fleet
from campaigns.forms.options import CalendarForm, OptionsForm
from campaigns.forms.parties import PartyNameForm
from campaigns.forms.story import WebhookForm
from campaigns.rules.calendar import Calendar, calendar_on, read_months
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import Screen, command, page, valid
from engine.viewer import For


@page(For.GM)
def options(request: HttpRequest, viewer: Viewer) -> Screen:
    months = viewer.options.calendar.months
    context = {
        "form": OptionsForm(None, viewer.options, viewer.tables),
        "parties": display.parties(viewer),
        "PartyNameForm": PartyNameForm,
        "CalendarForm": CalendarForm,
        "WebhookForm": WebhookForm,
        "channel": outbox.channel(viewer),
        "months": "\n".join(f"{name} {days}" for name, days in map(astuple, months)),
        "today": fleet.campaign_date(viewer.campaign),
        "calendar_began": fleet.began_calendar(viewer.campaign),
    }
    return Screen("campaigns/options.html", context)


@command(For.GM)
def set_options(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    form = valid(OptionsForm(request.POST, viewer.options, viewer.tables))
    actions.set_options(viewer, form.cleaned_data["name"], form.options())
    return Done(notices=["Options saved."])


@command(For.GM)
def set_calendar(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    """Only the names of the days change, so nothing is lost by going back to our own calendar."""
    today, calendar = fleet.campaign_date(viewer.campaign), Calendar()
    if not request.POST.get("ours"):
        data = valid(CalendarForm(request.POST)).cleaned_data
        calendar = calendar_on(today, data["today"], read_months(data["months"]))
    actions.set_options(viewer, viewer.campaign.name, replace(viewer.options, calendar=calendar))
    return Done(notices=[f"Today is {calendar.show(today)}."])


@command(For.GM)
def switch_dice(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    chosen = replace(viewer.options, ask_dice=bool(request.POST.get("ask")))
    actions.set_options(viewer, viewer.campaign.name, chosen)
    asked = "Each PC's roll" if chosen.ask_pcs_only else "Each roll and card"
    return Done(notices=[f"{asked} is asked for." if chosen.ask_dice else "The app rolls."])
