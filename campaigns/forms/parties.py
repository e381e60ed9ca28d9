"""Forms that name or choose a party."""

from typing import Any
from uuid import UUID

from django import forms

from campaigns.rules.party import FIRST_PARTY
from engine.fields import Name, Pick


class PartyField(Pick):
    """A campaign with one party is never asked, so left out it means the first."""

    def __init__(self, label: str = "Party", **kwargs: Any) -> None:
        super().__init__(label=label, required=False, **kwargs)

    def to_python(self, value: object) -> UUID:
        return super().to_python(value) or FIRST_PARTY


class PartyForm(forms.Form):
    party = PartyField()


class PartyNameForm(forms.Form):
    name = Name(label="Party name")
