"""Searching and filtering the journal."""

from datetime import date, datetime, time

from django import forms
from django.utils import timezone

from campaigns.display import journal
from campaigns.models import ChapterRow
from campaigns.viewer import Viewer
from engine import history
from engine.fields import Date, Flag, Name, Number, Pick
from engine.history import Events


class JournalForm(forms.Form):
    """`first` and `last` are the events that begin and end a span, or else it is a `chapter`'s.

    One that is `untold` is all since the last chapter.
    """

    q = Name(200, label="Search", required=False)
    about = Pick(required=False)
    since = Date(label="Played from", required=False)
    until = Date(label="Played until", required=False)
    first = Number(0, 2**62, empty=None)
    last = Number(0, 2**62, empty=None)
    evening = Flag(label="The last evening")
    untold = Flag()
    chapter = Pick(required=False)
    full = Flag(label="The full log")
    rolls = Flag(label="With every roll")

    @property
    def in_full(self) -> bool:
        """Only the full log has rolls, so to ask for them is to ask for it."""
        self.is_valid()
        return bool(self.cleaned_data["full"] or self.cleaned_data["rolls"])

    @property
    def reaches_the_present(self) -> bool:
        """Whether it has all that has happened since it began."""
        return not any(
            self.cleaned_data.get(name) for name in ("q", "about", "until", "last", "chapter")
        )

    def found(self, viewer: Viewer, *, ledger: bool = False) -> Events:
        if not self.is_valid():
            return journal.events(viewer).none()
        data, zone = self.cleaned_data, timezone.get_default_timezone()
        # East of Greenwich, the year 1 begins before any moment that can be stored.
        since = data["since"] and max(data["since"], date(1970, 1, 1))
        bounds: dict[str, object] = {
            "position__gt": journal.before_last_evening(viewer) if data["evening"] else None,
            "position__gte": data["first"],
            "position__lte": data["last"],
            "made__gte": since and datetime.combine(since, time.min, zone),
            "made__lte": data["until"] and datetime.combine(data["until"], time.max, zone),
        }
        if data["untold"] and (told := journal.last_told(viewer)):
            bounds["position__gt"] = journal.before_moment(viewer, told)
        if data["chapter"]:
            if (chapter := ChapterRow.find(viewer.campaign, data["chapter"])) is None:
                return journal.events(viewer).none()
            bounds |= {"made__gte": chapter.began, "made__lte": chapter.ended}
        within = {lookup: bound for lookup, bound in bounds.items() if bound is not None}
        found = journal.events(viewer, data["about"], ledger=ledger).filter(**within)
        return history.search(viewer, found, data["q"])
