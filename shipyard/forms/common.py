"""Limits and fields that the shipyard's forms share."""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaigns.forms.parties import PartyField
from engine.fields import Note, Number
from shipyard.rules.crew import ROLES, Crew

GM = "gm"
MAX_GUNS = 1000
MAX_BOATS = 50
MAX_PEOPLE = 100_000
MAX_STORES = 100_000_000
MAX_TONS = 100_000
MAX_DAYS = 3650
MAX_BROADSIDES = 10_000


def people(**kwargs: Any) -> Number:
    return Number(0, MAX_PEOPLE, empty=0, **kwargs)


def tons(**kwargs: Any) -> Number:
    return Number(0, MAX_TONS, places=2, empty=0, **kwargs)


class CrewForm(forms.Form):
    sailors = people()
    gunners = people()
    marines = people()
    passengers = people()

    def crew(self) -> Crew:
        return Crew(*(self.cleaned_data[role] for role in ROLES))


class StoresForm(CrewForm):
    provisions = Number(0, MAX_STORES, places=2, empty=0, label="Provisions, man-days")
    shot = Number(0, MAX_STORES, empty=0, label="Shot, lb")

    def counted(self, prefix: str) -> dict[str, Any]:
        """The amounts above 0 in the fields whose names start so, by the rest of the name."""
        return {
            name.removeprefix(prefix): amount
            for name, amount in self.cleaned_data.items()
            if name.startswith(prefix) and amount
        }


class Override(Note):
    def __init__(self) -> None:
        super().__init__(
            label="Override, with a note",
            required=False,
            help_text="A note here allows a broken budget or a debt.",
        )


class Owner(PartyField):
    """A party's id, or None for the GM. The first party is called `party`."""

    def clean(self, value: object) -> UUID | None:
        return None if value == GM else cast(UUID, super().clean("" if value == "party" else value))


class TermsForm(forms.Form):
    """What the GM may add to any bill."""

    override = Override()

    def terms(self) -> dict[str, Any]:
        assert isinstance(self.data, QueryDict)
        return {"waived": self.data.getlist("waived"), "override": self.cleaned_data["override"]}
