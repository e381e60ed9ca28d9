"""Forms for planning a voyage and plotting its route."""

from django import forms

from engine.fields import Choice, Flag, LongNote, Name, Note, Number, Picks
from voyages.forms.fields import Coordinate, Heading, Legs, Miles, TurnChoice
from voyages.rules.routes import MAX_WAYPOINTS
from world.rules.geometry import QUARTER_CHOICES, Point
from world.rules.traffic import Repeat
from world.rules.wind import Strength, Wind


class WindForm(forms.Form):
    prevailing = forms.TypedChoiceField(
        label="Prevailing wind, from the",
        choices=QUARTER_CHOICES,
        coerce=int,
        initial=90,
        required=False,
        empty_value=None,
    )
    shift = forms.TypedChoiceField(
        label="Blowing now from",
        choices=[(0, "the prevailing quarter"), (1, "90° clockwise"), (-1, "90° anticlockwise")],
        coerce=int,
        required=False,
    )
    strength = Choice(reversed(Strength), Strength.STRONG, label="Strength")
    note = Note(required=False)

    def wind(self) -> Wind:
        data = self.cleaned_data
        prevailing = Wind().prevailing if data["prevailing"] is None else data["prevailing"]
        return Wind(prevailing, data["shift"] or 0, data["strength"])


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
    prevailing = forms.TypedChoiceField(
        label="Its wind, from the",
        choices=[("", "Usual quarter"), *QUARTER_CHOICES],
        coerce=int,
        required=False,
        empty_value=None,
    )
    until = Name(label="Lie to at its end, until", required=False)


class MoveForm(PointForm):
    place = Number(0, MAX_WAYPOINTS)


class ShipsForm(forms.Form):
    ships = Picks()


class ItineraryForm(ShipsForm):
    calls = LongNote(
        label="Her calls, one to a line",
        help_text="Click them on the chart. Add a stay, as in Havana 10, or Cádiz until 3 May.",
    )
    begins = Name(label="Starting on", required=False)
    repeat = Choice(Repeat, Repeat.NEVER, label="She repeats it")
    name = Name(label="Called", required=False)
