"""The journal: everything that has happened, searched, filtered and retold."""

from datetime import datetime, time

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.forms.play import NoteForm, RollForm
from campaigns.recap import recap_of
from campaigns.viewer import Viewer
from engine import history
from engine.fields import Date, Flag, Name, Number, Pick
from engine.screens import For, Screen, page
from shipyard.display.chest import without_ledger
from weathergage.display import is_subject, subjects

MAX_RECAPPED = 1000
NOTHING = Q(pk__in=())


class JournalForm(forms.Form):
    """`first` and `last` are the records that begin and end a span."""

    q = Name(200, label="Search", required=False)
    about = Pick(required=False)
    since = Date(label="Played from", required=False)
    until = Date(label="Played until", required=False)
    first = Number(0, 2**62, empty=None)
    last = Number(0, 2**62, empty=None)
    evening = Flag(label="The last evening")
    rolls = Flag(label="With every roll")

    def found(self, viewer: Viewer) -> Q:
        records = history.records(viewer)
        if not self.is_valid():
            return NOTHING
        data = self.cleaned_data
        if about := data["about"]:
            # A secret ship must look like no ship at all.
            records = history.mentioning(viewer, about) if is_subject(viewer, about) else NOTHING
        if data["evening"]:
            records &= Q(id__gt=history.before_last_evening(viewer))
        zone = timezone.get_default_timezone()
        bounds = {
            "id__gte": data["first"],
            "id__lte": data["last"],
            "made__gte": data["since"] and datetime.combine(data["since"], time.min, zone),
            "made__lte": data["until"] and datetime.combine(data["until"], time.max, zone),
        }
        within = {lookup: bound for lookup, bound in bounds.items() if bound is not None}
        return without_ledger(Q(records, history.containing(viewer, data["q"]), **within))


def _query_without(request: HttpRequest, *names: str) -> str:
    query = request.GET.copy()
    for name in [*names, *(name for name, value in request.GET.items() if not value)]:
        query.pop(name, None)
    return query.urlencode()


@page(For.MEMBERS)
def journal(request: HttpRequest, viewer: Viewer) -> Screen:
    form = JournalForm(request.GET)
    leaf = history.leaf(viewer, form.found(viewer), request.GET.get("before", ""), size=12)
    context = {
        "form": form,
        "leaf": leaf,
        "subjects": subjects(viewer, form.cleaned_data.get("about")),
        "query": _query_without(request, "before"),
        "NoteForm": NoteForm,
        "RollForm": RollForm,
    }
    return Screen("campaigns/journal.html", context)


def _recap(request: HttpRequest, viewer: Viewer) -> tuple[str, int | None]:
    """The Markdown, and the record before which a long span was cut. It holds no secrets."""
    viewer, form = viewer.as_player(), JournalForm(request.GET)
    leaf = history.leaf(viewer, form.found(viewer), size=MAX_RECAPPED)
    told = recap_of(viewer.campaign.name, leaf.paragraphs[::-1], bool(form.cleaned_data["rolls"]))
    return told, leaf.paragraphs[-1].id - 1 if leaf.older else None


@page(For.MEMBERS)
def recap(request: HttpRequest, viewer: Viewer) -> Screen:
    text, earlier = _recap(request, viewer)
    context = {
        "text": text,
        "earlier": earlier,
        "rolls": "rolls" in request.GET,
        "query": _query_without(request),
        "plain_query": _query_without(request, "rolls"),
        "open_query": _query_without(request, "last"),
    }
    return Screen("campaigns/recap.html", context)


@page(For.MEMBERS)
def recap_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    text, _ = _recap(request, viewer)
    headers = {"Content-Disposition": 'attachment; filename="recap.md"'}
    return HttpResponse(text, "text/markdown; charset=utf-8", headers=headers)
