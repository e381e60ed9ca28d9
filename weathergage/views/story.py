"""The story so far: for the campaign's members, and for whoever has its link."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import links
from campaigns.actions import story as actions
from campaigns.discord import outbox
from campaigns.forms.story import ChapterForm
from campaigns.models import Campaign, ChapterRow
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.http import error_page, render, site_url, works_only_here
from engine.reading import consistent_read
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from voyages.views.charts import picture_of
from weathergage.story.track import sailed, sketches
from world.queries.gazetteer import gazetteer


def _story(campaign: Campaign) -> dict[str, Any]:
    chapters = sorted(ChapterRow.all(campaign), key=lambda each: (each.ended, each.began))
    return {"name": campaign.name, "chapters": chapters, "sketches": sketches(campaign)}


@page(For.MEMBERS)
def story(request: HttpRequest, viewer: Viewer) -> Screen:
    path = actions.shared_path(viewer) if viewer.is_gm else None
    context = {
        "link": path and site_url(request, path),
        "only_here": works_only_here(site_url(request, "/")),
        "picture_at": lambda chart: viewer.url("voyages:picture", chart),
    }
    return Screen("weathergage/story/story.html", _story(viewer.campaign) | context)


@require_safe
@never_cache
@consistent_read()
def shared(request: HttpRequest, token: str) -> HttpResponse:
    """It is the same for every reader, signed in or not."""
    link = links.find(token, story=True)
    if not (link and link.campaign):
        advice = "It has been withdrawn, or was not copied whole. Ask whoever sent it for another."
        return error_page(request, 404, "That link no longer works", advice)
    context = {"picture_at": lambda chart: reverse("shared_map", args=[token, chart])}
    response = render(request, "weathergage/story/shared.html", _story(link.campaign) | context)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
@consistent_read()
def shared_map(request: HttpRequest, token: str, chart_id: UUID) -> HttpResponse:
    campaign = link.campaign if (link := links.find(token, story=True)) else None
    chart = campaign and gazetteer(campaign).charts.get(str(chart_id))
    if not (campaign and chart and sailed(campaign, chart=str(chart_id))):
        raise Http404
    return picture_of(request, campaign, chart)


@command(For.GM)
def share(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    actions.share(viewer)
    return Done(notices=["Anyone who has the link can now read the story."])


@command(For.GM)
def withdraw(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    actions.withdraw(viewer)
    return Done(notices=["The link no longer works."])


@page(For.GM)
def chapter(request: HttpRequest, viewer: Viewer, chapter_id: UUID) -> Screen:
    if (found := ChapterRow.find(viewer.campaign, chapter_id)) is None:
        raise Http404
    context = {"chapter": found, "channel": outbox.channel(viewer), "ChapterForm": ChapterForm}
    return Screen("weathergage/story/chapter.html", context)


@command(For.GM)
def rewrite(request: HttpRequest, viewer: Viewer, chapter_id: UUID) -> Go:
    form = valid(ChapterForm(request.POST))
    done = actions.rewrite_chapter(viewer, chapter_id, form.cleaned_data["name"], form.lines)
    return Go(f"{viewer.url('story')}#chapter-{chapter_id}", done)


@command(For.GM)
def remove(request: HttpRequest, viewer: Viewer, chapter_id: UUID) -> Go:
    return Go(viewer.url("story"), actions.remove_chapter(viewer, chapter_id))
