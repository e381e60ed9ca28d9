"""Setting a campaign's webhook, and posting to it."""

from typing import Any

from django.http import HttpRequest

from campaigns.discord import outbox
from campaigns.display.markdown import short_recap
from campaigns.forms.story import ChapterForm, WebhookForm
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For


@command(For.GM)
def set_webhook(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    data = valid(WebhookForm(request.POST)).cleaned_data
    outbox.set_webhook(viewer, data["address"], headlines=data["headlines"], turns=data["turns"])
    return Done(notices=["The webhook is saved."])


@command(For.GM)
def remove_webhook(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    outbox.remove_webhook(viewer)
    return Done(notices=["The webhook is forgotten, and nothing more is posted."])


@command(For.GM)
def send_test(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    outbox.post(viewer, "A test", short_recap(viewer.campaign.name, "The news will come here.", ()))
    return Done(notices=["It is on its way to Discord."])


@command(For.GM)
def post_recap(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    form = valid(ChapterForm(request.POST))
    name, dates = form.cleaned_data["name"], form.cleaned_data["dates"]
    outbox.post(viewer, name, short_recap(name, dates, form.lines))
    return Done(notices=["It is on its way to Discord."])


@command(For.GM)
def failed_posts(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    if request.POST.get("forget"):
        outbox.forget_failed(viewer)
        return Done(notices=["They are forgotten."])
    outbox.try_again(viewer)
    return Done(notices=["They are on their way again."])
