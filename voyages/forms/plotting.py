"""Forms for planning a voyage and plotting its route."""

from django import forms

from engine.fields import Flag, Name, Note, Number, Picks
from voyages.forms.fields import Coordinate, Heading, Legs, Miles, StrengthChoice, TurnChoice
from voyages.rules.routes import MAX_WAYPOINTS
from world.rules.geometry import QUARTERS, Point
from world.rules.wind import Wind


class WindForm(forms.Form):
    prevailing = forms.TypedChoiceField(
        label="Prevailing wind, from the",
        choices=[(45 * place, name) for place, name in enumerate(QUARTERS)],
        coerce=int,
        initial=90,
    )
    shift = forms.TypedChoiceField(
        label="Blowing now from",
        choices=[(0, "that quarter"), (1, "90° clockwise"), (-1, "90° anticlockwise")],
        coerce=int,
        required=False,
    )
    strength = StrengthChoice("Strength")
    note = Note(required=False)

    def wind(self) -> Wind:
        data = self.cleaned_data
        return Wind(data["prevailing"], data["shift"] or 0, data["strength"])


class VoyageForm(WindForm):
    ships = Picks()
    chart = Name(widget=forms.Select)
    name = Name(required=False, help_text="Left empty, it is named for its ports.")


class NameForm(forms.Form):
    name = Name()


class PointForm(forms.Form):
    x = Coordinate(label="Pixels from the left")
    y = Coordinate(label="Pixels from the bottom")

    def point(self) -> Point:
        return self.cleaned_data["x"], self.cleaned_data["y"]


class PortForm(forms.Form):
    port = Name(widget=forms.Select, error_messages={"required": "Choose a port."})


class LegsForm(forms.Form):
    legs = Legs(
        label="Legs, one to a line",
        help_text="Heading and miles: SE 600, or 180 620. Add coast or uncharted to mark one.",
        max_length=100_000,
    )
    destination = Name(label="The last leg ends at", required=False)


class SteerForm(forms.Form):
    heading = Heading(help_text="SW, or 225")
    miles = Miles()
    turn = TurnChoice("Navigation roll")


class MarkForm(forms.Form):
    coastal = Flag(label="Follows a coast")
    uncharted = Flag(label="The coast here is uncharted")
    turn = TurnChoice("Navigation roll at its end")


class MoveForm(PointForm):
    place = Number(0, MAX_WAYPOINTS)
