"""Forms for the GM's rulings, and for the aftermath."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from msgspec.structs import replace

from battles.forms.play import LAST_TURN
from battles.rules import aftermath
from battles.rules.battle import MAX_SHIPS, Edge, Plunder, Quarter, Side, Terms
from battles.rules.muster import Signal
from engine.fields import MAX_MODIFIER, Choice, Flag, Name, Note, Number, Pick, Picks
from shipyard.forms.ships import LoadForm
from shipyard.rules.crew import Crew

MAX_PEOPLE = 100_000
LONGEST_RANGE = 100_000


class EdgeForm(forms.Form):
    side = Choice(Side, label="For")
    value = Number(
        -MAX_MODIFIER,
        MAX_MODIFIER,
        empty=None,
        label="Modifier",
        help_text="Empty gives advantage",
    )
    reason = Name(40, label="Reason", required=False)
    lasting = Flag(label="For the whole battle")

    def clean_value(self) -> int:
        value: int | None = self.cleaned_data["value"]
        if value == 0:
            raise forms.ValidationError("0 would change nothing. For advantage, leave it empty.")
        return value or 0

    def edge(self) -> Edge:
        data = self.cleaned_data
        return Edge(data["side"], data["reason"] or "GM's call", data["value"], data["lasting"])


class EndForm(forms.Form):
    holder = Choice(Side, required=False)


class SwitchForm(forms.Form):
    on = Flag()


class SignalForm(forms.Form):
    signal = Choice(Signal)


class BattleForm(forms.Form):
    name = Name(120, label="Name")
    range = Number(1, LONGEST_RANGE, empty=None, label="Range, in yards")
    gambit = Flag(label="Captain's Gambit this turn")
    gambit_next = Flag(label="Captain's Gambit next turn")
    swimming = Picks(required=False)
    note = Note(required=False)


class StatusForm(forms.Form):
    dead = Number(0, MAX_PEOPLE, empty=0)
    broken = Number(0, MAX_PEOPLE, empty=0)
    overboard = Number(0, MAX_PEOPLE, empty=0)
    incapacitated = Number(0, MAX_PEOPLE, empty=0)
    attacks = Number(0, 20, empty=0, label="Attacks left")
    rerolls = Number(0, 1000, empty=0, label="Effect rerolls")
    handicap = Number(-1000, 1000, empty=0, label="Next Positioning")
    sinks_on = Number(0, LAST_TURN, empty=0, label="Sinks on turn")
    on_fire = Flag(label="On fire")
    captain_in_sight = Flag(label="Captain in sight")
    steady = Flag(label="Steady Now, this turn")
    note = Note(required=False)


class _Fate(forms.Field):
    """`keep`, or `prize:` and a ship's id."""

    def to_python(self, value: object) -> tuple[str, UUID | None]:
        kind, _, to = str(value).partition(":")
        return kind, Pick(required=False).clean(to)


class PlunderForm(LoadForm):
    taker = Pick()
    coin = Flag()
    signing = Number(0, MAX_PEOPLE, empty=0)
    quarter = Choice(Quarter, Quarter.STAY)

    def plunder(self) -> Plunder:
        data, goods = self.cleaned_data, replace(self.load(), crew=Crew())
        return Plunder(data["taker"], goods, data["coin"], data["signing"], data["quarter"])


class AftermathForm(forms.Form):
    """Four fields for each of the ships that the sheet lists, and those of her plunder."""

    listed = Picks(MAX_SHIPS, required=False)
    flagship = Pick(required=False, label="The party's flagship")
    draft = Flag()

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.ships = self["listed"].data[:MAX_SHIPS] if self["listed"].data else []
        for ship in self.ships:
            self.fields[f"fate-{ship}"] = _Fate()
            self.fields[f"prize_crew-{ship}"] = Number(0, MAX_PEOPLE, empty=0)
            self.fields[f"recruit-{ship}"] = Flag()
            self.fields[f"advance-{ship}"] = Flag()
        self.plunder = {
            ship: PlunderForm(data, f"take-{ship}.")
            for ship in self.ships
            if f"take-{ship}.taker" in data
        }

    def clean(self) -> None:
        for form in self.plunder.values():
            for name, errors in form.errors.items():
                self.errors[form.add_prefix(name)] = errors

    def terms(self) -> dict[UUID, Terms]:
        data, terms = self.cleaned_data, {}
        for ship in filter(None, self.ships):
            fate, to = data[f"fate-{ship}"]
            hands = data[f"prize_crew-{ship}"] if fate == aftermath.PRIZE else 0
            wishes = data[f"recruit-{ship}"], data[f"advance-{ship}"]
            plunder = self.plunder[ship].plunder() if ship in self.plunder else None
            terms[Pick().clean(ship)] = Terms(fate, to, hands, *wishes, plunder)
        return terms
