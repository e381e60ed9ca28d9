"""The journal: everything that has happened, searched and filtered."""

from typing import Any

from django.http import HttpRequest

from campaigns.display import journal
from campaigns.forms.journal import JournalForm
from campaigns.forms.play import NoteForm, RollForm
from campaigns.viewer import Viewer
from engine import history


def query_without(request: HttpRequest, *names: str) -> str:
    query = request.GET.copy()
    for name in [*names, *(name for name, value in request.GET.items() if not value)]:
        query.pop(name, None)
    return query.urlencode()


def journal_context(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    """Its page also searches the world's notes, so it is put together above this app."""
    form = JournalForm(request.GET)
    found = history.page(form.found(viewer), request.GET.get("before", ""), size=12)
    return {
        "form": form,
        "found": found,
        "subjects": journal.subjects(viewer, form.cleaned_data.get("about")),
        "query": query_without(request, "before"),
        "here": f"{request.path}?{request.GET.urlencode()}",
        "NoteForm": NoteForm,
        "RollForm": RollForm,
    }
