"""Forms for places, factions, people, regions and notes."""

import re
import unicodedata
from typing import Any

from django import forms

from campaigns.forms.characters import MAX_SCORE
from campaigns.forms.parties import PartyField
from campaigns.rules.calendar import MAX_MONTHS, Calendar
from campaigns.rules.characters import CAPTAIN, TRAIT_DICE, trait_name
from engine.core.state import NOBODY, Refusal
from engine.fields import Choice, Flag, LongNote, Name, Number, Pick
from world.rules import factions
from world.rules.belts import Belt, read_corners
from world.rules.charts import Sea
from world.rules.factions import Colour, Npc, Pattern, Standing
from world.rules.geometry import QUARTER_CHOICES
from world.rules.places import Kind, Place, Size, read_goods
from world.rules.positions import read_point
from world.rules.wind import Strength

LONGEST_NOTE = 10_000
LONGEST_GOODS = 200


class Markdown(forms.CharField):
    """Its spaces and blank lines have meaning, so they stay."""

    widget = forms.Textarea

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NOTE, required=False, strip=False, **kwargs)

    def to_python(self, value: object) -> str:
        text = "\n".join(unicodedata.normalize("NFC", str(value or "")).splitlines())
        return re.sub("[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e]", "", text).strip("\n").rstrip()


class NotesForm(forms.Form):
    players = Markdown(label="For the players")
    gm = Markdown(label="For the GM alone", help_text="Markdown. [[Havana]] links to Havana.")


class SecretForm(forms.Form):
    secret = Flag(label="Secret, until it is found or revealed")


class PlaceForm(SecretForm):
    name = Name()
    kind = Choice(Kind, Kind.PORT)
    latitude = Name()
    longitude = Name()
    faction = Pick(label="Held by", required=False)
    size = Choice(Size, Size.TOWN)
    exports = Name(LONGEST_GOODS, required=False)
    wants = Name(LONGEST_GOODS, required=False)

    def place(self, paper: str, sea: Sea) -> Place:
        data = dict(self.cleaned_data)
        point = read_point(data.pop("latitude"), data.pop("longitude"), sea.surface)
        data |= {name: read_goods(data[name]) for name in ("exports", "wants")}
        return Place(NOBODY, chart=paper, point=point, **data)


class PlaceFileForm(forms.Form):
    file = forms.FileField(
        label="A CSV or XLSX file", widget=forms.FileInput({"accept": ".csv,.xlsx"})
    )
    secret = Flag(label="New places are secret, unless the file says")


class FactionForm(forms.Form):
    name = Name()
    pattern = Choice(Pattern, Pattern.CROSS, label="Flag")
    ground = Choice(Colour, Colour.GREEN, label="Its ground")
    device = Choice(Colour, Colour.WHITE, label="Its design")
    third = Choice(Colour, Colour.BLACK, label="A third colour")
    secret = Flag(label="Secret, until it is revealed", initial=True)

    def flag(self) -> factions.Flag:
        data = self.cleaned_data
        return factions.Flag(data["pattern"], data["ground"], data["device"], data["third"])


class StandingForm(forms.Form):
    party = PartyField()
    standing = Choice(Standing, Standing.NEUTRAL)


def _die(label: str) -> forms.TypedChoiceField:
    choices = [(die, trait_name(die)) for die in TRAIT_DICE]
    default = getattr(CAPTAIN, label.lower())
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        required=False,
        initial=default,
        empty_value=default,
    )


class PersonForm(forms.Form):
    name = Name()
    role = Name(label="Who they are", required=False)
    faction = Pick(required=False)
    home = Name(label="Found at", required=False)
    boating = _die("Boating")
    navigation = _die("Navigation")
    intelligence = Number(
        1, MAX_SCORE, empty=CAPTAIN.intelligence, initial=CAPTAIN.intelligence, label="Int"
    )

    def person(self) -> Npc:
        return Npc(NOBODY, **self.cleaned_data)


class BeltForm(forms.Form):
    name = Name()
    corners = LongNote()
    source = forms.TypedChoiceField(
        label="Blows from the",
        choices=[*QUARTER_CHOICES, ("", "No wind of its own")],
        coerce=int,
        initial=90,
        required=False,
        empty_value=None,
    )
    encounters = Name(required=False, widget=forms.Select)
    least = Choice(Strength, Strength.BECALMED, label="At the least")
    most = Choice(Strength, Strength.STRONG, label="At the most")
    first = Number(1, MAX_MONTHS, empty=1, label="From", widget=forms.Select)
    last = Number(1, MAX_MONTHS, empty=None, label="To the end of", widget=forms.Select)

    def belt(self, paper: str, sea: Sea, calendar: Calendar) -> Belt:
        data, months = dict(self.cleaned_data), len(calendar.names)
        data["last"] = data["last"] or months
        if max(data["first"], data["last"]) > months:
            raise Refusal("Choose one of the months shown.", "first")
        if data["least"] > data["most"]:
            raise Refusal(f"That is stronger than its most, {data['most'].label}.", "least")
        data["corners"] = read_corners(data["corners"], sea.surface)
        data |= {"windless": data["source"] is None, "source": data["source"] or 0}
        return Belt(NOBODY, chart=paper, months=months, **data)
