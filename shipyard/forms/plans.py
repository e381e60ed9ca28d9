"""The designer's form: a field for every gun, boat and lot that the tables offer."""

import re
import zlib
from decimal import Decimal

from django import forms
from django.http import QueryDict

from campaigns.forms.money import Money, MoneyForm
from engine.core.state import Refusal
from engine.core.words import number
from engine.fields import Flag, Name, Note, Number, Pick
from shipyard.forms.common import (
    MAX_BOATS,
    MAX_BROADSIDES,
    MAX_DAYS,
    MAX_GUNS,
    Owner,
    StoresForm,
    TermsForm,
    people,
    tons,
)
from shipyard.rules.cargo import MAX_LOTS, merged
from shipyard.rules.catalogue import Catalogue
from shipyard.rules.crew import ROLES
from shipyard.rules.fit import Mount
from shipyard.rules.plans import Plan, build, on_offer
from shipyard.rules.ship import Lot, Ship

_LOT = re.compile(r"lot\.(\w{1,16})\.(?:name|tons)")
NEW_LOTS = ("new1", "new2", "new3")


class PlanForm(StoresForm, TermsForm):
    name = Name(required=False, help_text="Leave it empty, and the yard will name her.")
    owner = Owner(label="For")
    yard = Pick(label="Built at", required=False)
    shared = Flag(label="Share the design with the whole table")
    note = Note(label="A word for the GM", required=False)
    berths = people()
    days = Number(0, MAX_DAYS, empty=0, initial=30, label="Days")
    broadsides = Number(0, MAX_BROADSIDES, empty=0, initial=20, label="Broadsides")

    def __init__(self, data: QueryDict, catalogue: Catalogue, ship: Ship | None = None) -> None:
        super().__init__(data)
        self.catalogue, self.ship = catalogue, ship
        offered = on_offer(catalogue, ship)
        hulls = [ship.fit.hull.key] if ship else offered.hulls
        self.fields["hull"] = forms.ChoiceField(
            choices=[(key, key) for key in hulls],
            required=ship is None,
            error_messages={
                "required": "Choose a hull.",
                "invalid_choice": "Choose a listed hull.",
            },
        )
        self.fields["modifications"] = forms.MultipleChoiceField(
            choices=[(key, key) for key in offered.modifications],
            required=False,
            error_messages={"invalid_choice": "“%(value)s” is no longer offered."},
        )
        known = {f"gun.{key}.{mount}" for key in offered.cannon for mount in Mount}
        known |= {f"boat.{key}" for key, hull in offered.hulls.items() if hull.weight}
        self.unknown = []
        self.lots = list(
            dict.fromkeys(found[1] for name in data if (found := _LOT.fullmatch(name)))
        )
        for name in data:
            if name in known:
                most = MAX_GUNS if name.startswith("gun.") else MAX_BOATS
                self.fields[name] = Number(0, most, empty=0)
            elif name.startswith(("gun.", "boat.")) and data[name] not in ("", "0"):
                self.unknown.append(name.split(".")[1])
        for lot in self.lots:
            self.fields[f"lot.{lot}.name"] = Name(required=False)
            self.fields[f"lot.{lot}.tons"] = tons()

    def clean(self) -> None:
        if self.unknown:
            self.add_error(None, f"“{self.unknown[0][:80]}” is not offered in the ship tables.")
        if len(self._cargo()) > MAX_LOTS:
            self.add_error(None, f"A ship carries {MAX_LOTS} lots of cargo at most.")

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(
            hull=self.ship.fit.hull.key if self.ship else data["hull"],
            guns=self.counted("gun."),
            berths=data["berths"],
            modifications=tuple(data["modifications"]),
            crew=self.crew(),
            provisions=Decimal(data["provisions"]),
            shot=data["shot"],
            boats=self.counted("boat."),
            cargo=self._cargo(),
        )

    def _cargo(self) -> tuple[Lot, ...]:
        data = self.cleaned_data
        return merged(
            Lot(data.get(f"lot.{lot}.name") or "Cargo", weight)
            for lot in self.lots
            if (weight := data.get(f"lot.{lot}.tons"))
        )


def lot_key(lot: Lot) -> str:
    """What is typed for a lot stays with its name, whichever others come and go."""
    return f"{zlib.crc32(lot.name.encode()):08x}"


def field_values(plan: Plan) -> dict[str, str]:
    """A plan as the designer's fields hold it, modifications aside. What is absent is nil."""
    figures = {
        **{f"gun.{key}": guns for key, guns in plan.guns.items()},
        **{f"boat.{key}": boats for key, boats in plan.boats.items()},
        **{role: getattr(plan.crew, role) for role in ROLES},
        **{f"lot.{lot_key(lot)}.tons": lot.tons for lot in plan.cargo},
        "berths": plan.berths,
        "provisions": plan.provisions,
        "shot": plan.shot,
    }
    names = {f"lot.{lot_key(lot)}.name": lot.name for lot in plan.cargo}
    return {name: number(figure).replace(",", "") for name, figure in figures.items()} | names


def drafted(data: QueryDict, catalogue: Catalogue, base: Ship | None) -> Ship:
    """The ship that the designer's fields describe."""
    form = PlanForm(data, catalogue, base)
    if not form.is_valid():
        raise Refusal("The design has a figure that cannot be read.")
    return build(form.plan(), form.catalogue, base)


class PickerForm(MoneyForm):
    """The hull picker's filters."""

    sort = forms.ChoiceField(
        label="Sort by",
        required=False,
        choices=[
            ("", "Family"),
            ("price", "Cheapest"),
            ("-price", "Dearest"),
            ("-cargo", "Most cargo"),
            ("-max_guns", "Most guns"),
            ("-speed", "Fastest"),
        ],
    )
    most_price = Money(empty=None, label="Price up to")
    least_cargo = tons(label="Cargo from")
    least_guns = Number(0, MAX_GUNS, empty=0, label="Guns from")
    least_speed = Number(0, 100, empty=0, label="Speed from")
