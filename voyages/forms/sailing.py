"""Forms for a voyage under way."""

from typing import Any
from uuid import UUID

from django import forms

from campaigns.rules.characters import SeaDuty
from engine.fields import Choice, Flag, Name, Note, Number, Pick
from voyages.forms.fields import LONGEST_LEG, Float, Heading, Miles
from voyages.rules.encounters import VERBS
from voyages.rules.life import MutinyEnding
from voyages.rules.sailing import MAX_DAYS
from voyages.rules.voyage import HOURS, Correction, Mage, OnEncounter, Posts
from world.rules.wind import Strength

GENERIC_MAGE = "hand"
MAX_MILES = 10**8


class HoursForm(forms.Form):
    hours = Number(1, HOURS, empty=HOURS, label="Hours", initial=12)


class SailOnForm(forms.Form):
    days = Number(1, MAX_DAYS, empty=30, label="Days at most", initial=30)
    on_encounter = forms.TypedChoiceField(
        label="At an encounter",
        choices=[
            (OnEncounter.STOP, "Stop for the GM"),
            (OnEncounter.SAILS, "Stop for a sail, and apply the rest"),
            (OnEncounter.LOG, "Log it, in secret"),
            (OnEncounter.APPLY, "Reveal and apply it"),
        ],
        coerce=OnEncounter,
        required=False,
        empty_value=OnEncounter.STOP,
    )


class EncounterForm(forms.Form):
    verb = forms.ChoiceField(choices=[(verb, verb) for verb in VERBS])


class LandForm(forms.Form):
    charted = Flag(label="The coast is charted", initial=True)
    destination = Flag(label="It is the coast of her port", initial=True)


class PlaceForm(forms.Form):
    place = Name(label="Where she lies", required=False)


class ShipForm(forms.Form):
    ship = Pick()


class MutinyForm(ShipForm):
    outcome = Choice(MutinyEnding)


class DutyForm(forms.Form):
    duty = Choice(SeaDuty, SeaDuty.NONE)


class TakePostForm(forms.Form):
    character = Pick()
    post = Name()


class PostsForm(forms.Form):
    captain = Pick(required=False)
    helmsman = Pick(required=False)
    navigator = Pick(required=False)
    mage = Name(label="Wind mage", required=False, widget=forms.Select)
    hours = Number(1, HOURS, empty=Mage().hours, label="Hours a day")
    strength = Choice(reversed(Strength), Strength.STRONG, label="Holds the wind")
    mph = Number(0, 100, empty=0, label="Adds mph")
    flagship = Flag(label="Make her the flagship")

    def clean_mage(self) -> UUID | str:
        mage: str = self.cleaned_data["mage"]
        return mage if mage in ("", GENERIC_MAGE) else Pick().clean(mage)

    def posts(self, ship: UUID) -> Posts:
        data = self.cleaned_data
        who = None if data["mage"] == GENERIC_MAGE else data["mage"]
        mage = Mage(who, data["hours"], data["strength"], data["mph"]) if data["mage"] else None
        return Posts(ship, data["captain"], data["helmsman"], data["navigator"], mage)


class AbandonForm(forms.Form):
    people = Name(label="Her people go", required=False, widget=forms.Select)
    note = Note(required=False)

    def clean_people(self) -> UUID | str:
        people: str = self.cleaned_data["people"]
        return people if people in ("", "boats") else Pick().clean(people)


class CorrectionForm(forms.Form):
    miles = Float(0, MAX_MILES, empty=None, label="Miles logged")
    since_roll = Float(0, 4 * LONGEST_LEG, empty=None, label="Miles since a roll")
    hour = Float(0, HOURS - 1, empty=None, label="Hour of the day")
    calm = Number(0, MAX_DAYS, empty=None, label="Days of calm")
    error = Number(-LONGEST_LEG, LONGEST_LEG, empty=None, label="Error (left is −)")
    banked = Flag(label="A true reckoning is banked")
    blind = Flag(label="She left an uncharted coast")
    shuffle = Flag(label="Shuffle the deck")
    reckoned_heading = Heading(label="Move the reckoning towards", required=False)
    reckoned_miles = Miles(label="by miles", empty=None)
    true_heading = Heading(label="Move the true position towards", required=False)
    true_miles = Miles(label="by miles", empty=None)
    note = Note(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for which in ("reckoned", "true"):
            pair = [f"{which}_heading", f"{which}_miles"]
            given = [name for name in pair if data.get(name) is not None]
            if len(given) == 1 and not any(map(self.has_error, pair)):
                self.add_error(pair[given == pair[:1]], "A move needs a heading and its miles.")
        return data

    def correction(self) -> Correction:
        data = {name: value for name, value in self.cleaned_data.items() if name != "note"}
        for which in ("reckoned", "true"):
            move = data.pop(f"{which}_heading"), data.pop(f"{which}_miles")
            data[which] = move if move[1] else None
        return Correction(**data)


class FlagForm(forms.Form):
    flag = Pick(label="She sails for", required=False)
