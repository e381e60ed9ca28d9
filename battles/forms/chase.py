"""Forms for a chase. Whether an order can be obeyed is for the rules to say."""

from typing import Any

from django import forms

from battles.rules.battle import MAX_SHIPS, Side
from battles.rules.chase.state import MAX_ROUNDS, Intent, Jettison
from engine.fields import Choice, Number
from world.rules.geometry import QUARTER_CHOICES
from world.rules.wind import Strength

FARTHEST = 100


def _quarter(label: str, **more: Any) -> forms.TypedChoiceField:
    unknown = {"invalid_choice": "Choose one of the eight headings shown."}
    return forms.TypedChoiceField(
        label=label, choices=QUARTER_CHOICES, coerce=int, error_messages=unknown, **more
    )


class SideForm(forms.Form):
    side = Choice(Side)


class OrdersForm(SideForm):
    on_round = Number(1, MAX_ROUNDS)
    intent = Choice(Intent, required=False)
    heading = _quarter("Heading", required=False, empty_value=None)
    crowd = forms.NullBooleanField()
    haven = forms.NullBooleanField()
    scatter = forms.NullBooleanField()
    mark = Number(0, MAX_SHIPS, empty=None)

    def changes(self) -> dict[str, Any]:
        given = (name for name in self.fields if name not in ("side", "on_round"))
        return {name: value for name in given if (value := self.cleaned_data[name]) is not None}


class JettisonForm(SideForm):
    what = Choice(Jettison)


class PositionForm(forms.Form):
    bearing = _quarter("She bears")
    miles = forms.FloatField(label="Miles off", min_value=0.1, max_value=FARTHEST)
    source = _quarter("Wind from the")
    strength = Choice(Strength, label="Its strength")
