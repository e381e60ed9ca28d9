"""Forms that name or choose a party."""

from typing import Any

from django import forms

from campaigns.rules.party import FIRST_PARTY
from engine.fields import Name, Pick


class PartyField(Pick):
    """A campaign with one party is never asked, so left out it means the first."""

    def __init__(self, label: str = "Party", **kwargs: Any) -> None:
        super().__init__(label=label, required=False, **kwargs)

    def clean(self, value: object) -> Any:
        return super().clean(value) or FIRST_PARTY


class PartyForm(forms.Form):
    party = PartyField()


class PartyNameForm(forms.Form):
    name = Name(label="Party name")
