"""Forms for port and purse."""

import re
from decimal import Decimal

from django import forms
from django.http import QueryDict

from campaigns.forms.money import Money, MoneyForm
from campaigns.forms.parties import PartyField
from campaigns.rules.options import Currency
from campaigns.rules.party import Share
from engine.fields import Choice, EitherOr, Flag, Name, Number, Pick
from shipyard.forms.common import MAX_BROADSIDES, MAX_DAYS, MAX_PEOPLE, CrewForm, Override, tons
from shipyard.rules.calendar import CatchUp

MAX_SHARES = 250
_SHARE = re.compile(r"share\.(\w{1,32})\.weight")


class RepairForm(forms.Form):
    hits = Number(0, 10_000, empty=0, label="Hits")
    masts = Number(0, 100, empty=0)
    override = Override()


class LieInPortForm(forms.Form):
    days = Number(1, MAX_DAYS, initial=7)
    paying = Flag(label="Pay their wages meanwhile")


class BuyStoresForm(forms.Form):
    days = Number(0, MAX_DAYS, empty=0, label="Days of food")
    broadsides = Number(0, MAX_BROADSIDES, empty=0, label="Broadsides of shot")
    override = Override()


class ErrandForm(forms.Form):
    """What a link to the port may ask for: days of food, the voyage to go back to, or a good."""

    days = Number(0, MAX_DAYS, empty=0)
    voyage = Pick(required=False)
    good = Name(required=False)


class MusterForm(CrewForm):
    way = EitherOr(("hire", "Hire"), ("discharge", "Discharge"), label="Hire or discharge?")
    override = Override()


class TradeForm(MoneyForm):
    name = Name(label="Goods")
    tons = tons()
    price = Money(label="Price for the lot")
    way = EitherOr(("buy", "Buy cargo"), ("sell", "Sell cargo"), label="Buy or sell?")
    purse = EitherOr(
        ("chest", "The party's chest"),
        ("own", "Her own people's, which is not counted"),
        label="She is not the party's. Whose money is it?",
        required=False,
    )
    party = PartyField(label="Which party's chest")
    override = Override()


class CatchUpForm(forms.Form):
    how = Choice(CatchUp)


class SaleForm(MoneyForm):
    price = Money(empty=None)
    with_cargo = Flag(label="Give her cargo up with her, for nothing")
    hands_to = Pick(required=False)


class ChestForm(MoneyForm):
    party = PartyField()
    dollars = Money(label="Sum")
    purpose = Name(label="What for")
    way = EitherOr(("in", "Put in"), ("out", "Take out"), label="In or out?")
    override = Override()


class LootForm(MoneyForm):
    party = PartyField()
    dollars = Money(label="Sum to share out")

    def __init__(self, data: QueryDict, currency: Currency) -> None:
        super().__init__(data, currency)
        self.rows = [found[1] for name in data if (found := _SHARE.fullmatch(name))]
        for row in self.rows:
            self.fields[f"share.{row}.name"] = Name(required=False)
            self.fields[f"share.{row}.heads"] = Number(0, MAX_PEOPLE, empty=None)
            self.fields[f"share.{row}.weight"] = Number(0, 1000, places=2, empty=0)

    def clean(self) -> None:
        if len(self.rows) > MAX_SHARES:
            self.add_error(None, f"Loot is shared among {MAX_SHARES} rows at most.")

    def shares(self) -> list[Share]:
        """A name with no heads given is one person."""
        found = []
        for row in self.rows:
            name, heads, weight = (
                self.cleaned_data[f"share.{row}.{part}"] for part in ("name", "heads", "weight")
            )
            heads = int(bool(name)) if heads is None else heads
            if heads or name:
                found.append(Share(name or "Others", heads, Decimal(weight), row))
        return found
