"""Forms that make, move and correct ships."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms

from campaigns.rules.options import Options
from engine.fields import Choice, Flag, Name, Note, Number, Pick, Picks
from shipyard.forms.common import (
    MAX_BOATS,
    MAX_GUNS,
    MAX_PEOPLE,
    MAX_STORES,
    Override,
    StoresForm,
    tons,
)
from shipyard.models import HullRow
from shipyard.rules.catalogue import SpeedClass
from shipyard.rules.fit import BEST_SAVE, WORST_SAVE
from shipyard.rules.ship import Ship, Sight
from shipyard.rules.transfers import Load

MAX_COPIES = 49


class ReadyMadeForm(forms.Form):
    hull = Name(widget=forms.Select)
    loadout = Name(widget=forms.Select, required=False)
    name = Name(required=False, help_text="Leave it empty for one at random.")


class CopyForm(forms.Form):
    copies = Number(1, MAX_COPIES, initial=1)


class EmbarkForm(forms.Form):
    aboard = Picks(required=False)


class RevealForm(forms.Form):
    sight = Choice(Sight)


class HandsForm(forms.Form):
    party = Pick(label="Give her to", required=False)


class DeclineForm(forms.Form):
    note = Note(label="Why", required=False)


class LoadForm(StoresForm):
    """Its fields are named for what a ship has, each after the same `start`."""

    def __init__(self, data: Mapping[str, Any], start: str = "") -> None:
        super().__init__(data)
        self.start = start
        for name in (each.removeprefix(start) for each in data if each.startswith(start)):
            if name.startswith("cargo."):
                self.fields[name] = tons()
            elif name.startswith(("gun.", "boat.")):
                self.fields[name] = Number(0, max(MAX_GUNS, MAX_BOATS), empty=0)

    def add_prefix(self, field_name: str) -> str:
        return self.start + field_name

    def load(self) -> Load:
        return Load(
            crew=self.crew(),
            provisions=Decimal(self.cleaned_data["provisions"]),
            shot=self.cleaned_data["shot"],
            guns=self.counted("gun."),
            boats=self.counted("boat."),
            cargo=self.counted("cargo."),
        )


class TransferForm(LoadForm):
    to = Pick()
    override = Override()


class CorrectionBase(forms.Form):
    """A figure left empty keeps its value."""

    note = Note(label="Why the change", required=False)

    def figures(self) -> dict[str, Any]:
        return {k: v for k, v in self.cleaned_data.items() if v is not None and k != "note"}


def _heads(label: str | None = None) -> Number:
    return Number(0, MAX_PEOPLE, empty=None, label=label)


class ShipCorrectionForm(CorrectionBase):
    name = Name()
    place = Name(required=False, label="Where she is")
    date = Name(required=False, label="Her date")
    hits = Number(0, 10_000, empty=None, label="Hits left")
    save = Number(BEST_SAVE, WORST_SAVE, empty=None)
    masts = Number(0, 100, empty=None, label="Masts left")
    rigging_cut = Flag()
    rudder_jammed = Flag()
    sailors = _heads()
    gunners = _heads()
    marines = _heads()
    passengers = _heads()
    broken = _heads()
    overboard = _heads()
    incapacitated = _heads()
    provisions = Number(0, MAX_STORES, places=2, empty=None, label="Provisions, man-days")
    shot = Number(0, MAX_STORES, empty=None, label="Shot, lb")
    unpaid = Number(0, 10**12, empty=None, label="Wages owed, man-days")
    coin = Number(0, 10**12, empty=None, label="Coin aboard, $")

    @classmethod
    def amounts(cls, ship: Ship, options: Options) -> list[str]:
        """The boxes that apply to this ship."""
        unused = {"note", "rigging_cut", "rudder_jammed"}
        if not ship.battle:
            unused |= {"broken", "overboard", "incapacitated"}
        if not options.track_stores:
            unused |= {"provisions", "shot"}
        if ship.party or not options.markets:
            unused |= {"coin"}
        return [name for name in cls.base_fields if name not in unused]


def _as_in_the_table(column: str, label: str | None = None, places: int = 0) -> Number:
    """A hull's figure, within the limits that an admin has for it."""
    least, most = getattr(HullRow, column).field.deconstruct()[3]["validators"]
    return Number(
        int(least.limit_value), int(most.limit_value), places=places, empty=None, label=label
    )


class HullCorrectionForm(CorrectionBase):
    masts = _as_in_the_table("masts")
    speed = _as_in_the_table("speed", "Speed, mph")
    handling = _as_in_the_table("handling")
    hits = _as_in_the_table("hits")
    save_on = _as_in_the_table("save_on", "Save")
    armor = _as_in_the_table("armor")
    toughness = _as_in_the_table("toughness")
    cargo = _as_in_the_table("cargo", "Cargo, t", places=2)
    max_guns = _as_in_the_table("max_guns", "Most GE")
    full_crew = _as_in_the_table("full_crew", "Full Crew")
    min_crew = _as_in_the_table("min_crew", "Least crew")
    speed_class = Choice(SpeedClass, required=False)


class AllegianceForm(forms.Form):
    faction = Pick(label="She sails for", required=False)
    captain = Pick(required=False)
