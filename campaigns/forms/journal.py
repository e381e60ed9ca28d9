"""Searching and filtering the journal."""

from datetime import datetime, time

from django import forms
from django.utils import timezone

from campaigns import journal
from campaigns.viewer import Viewer
from engine import history
from engine.fields import Date, Flag, Name, Number, Pick
from engine.history import Events


class JournalForm(forms.Form):
    """`first` and `last` are the events that begin and end a span."""

    q = Name(200, label="Search", required=False)
    about = Pick(required=False)
    since = Date(label="Played from", required=False)
    until = Date(label="Played until", required=False)
    first = Number(0, 2**62, empty=None)
    last = Number(0, 2**62, empty=None)
    evening = Flag(label="The last evening")
    rolls = Flag(label="With every roll")

    def found(self, viewer: Viewer) -> Events:
        if not self.is_valid():
            return journal.story(viewer).none()
        data, zone = self.cleaned_data, timezone.get_default_timezone()
        bounds = {
            "position__gt": journal.before_last_evening(viewer) if data["evening"] else None,
            "position__gte": data["first"],
            "position__lte": data["last"],
            "made__gte": data["since"] and datetime.combine(data["since"], time.min, zone),
            "made__lte": data["until"] and datetime.combine(data["until"], time.max, zone),
        }
        within = {lookup: bound for lookup, bound in bounds.items() if bound is not None}
        found = journal.story(viewer, data["about"]).filter(**within)
        return history.search(viewer, found, data["q"])
