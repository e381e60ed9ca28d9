"""Forms for port and purse."""

from decimal import Decimal

from django import forms
from django.http import QueryDict

from campaigns.forms.fields import Money, MoneyForm, Name, Number
from campaigns.rules.options import Currency
from shipyard.forms.common import MOST_BROADSIDES, MOST_DAYS, CrewForm, Override, people, tons
from shipyard.rules.port import Share

MOST_SHARES = 250


class Way(forms.TypedChoiceField):
    """Which of a form's two buttons was pressed: true for the first."""

    def __init__(self, first: str, second: str) -> None:
        super().__init__(choices=[(first, first), (second, second)], coerce=first.__eq__)


class RepairForm(forms.Form):
    hits = Number(0, 10_000, empty=0, label="Hits")
    masts = Number(0, 100, empty=0)
    override = Override()


class LieInPortForm(forms.Form):
    days = Number(1, MOST_DAYS, initial=7)


class BuyStoresForm(forms.Form):
    days = Number(0, MOST_DAYS, empty=0, label="Days of food")
    broadsides = Number(0, MOST_BROADSIDES, empty=0, label="Broadsides of shot")
    override = Override()


class MusterForm(CrewForm):
    way = Way("hire", "discharge")
    override = Override()


class TradeForm(MoneyForm):
    name = Name(label="Goods")
    tons = tons()
    price = Money(label="Price for the lot")
    way = Way("buy", "sell")
    override = Override()


class SaleForm(MoneyForm):
    price = Money(empty=None)


class ChestForm(MoneyForm):
    dollars = Money(label="Sum")
    purpose = Name(label="What for")
    way = Way("in", "out")
    override = Override()


class LootForm(MoneyForm):
    dollars = Money(label="Sum to share out")

    def __init__(self, data: QueryDict, currency: Currency) -> None:
        super().__init__(data, currency)
        self.rows = [row for row in range(MOST_SHARES) if f"share.{row}.weight" in data]
        for row in self.rows:
            self.fields[f"share.{row}.name"] = Name(required=False)
            self.fields[f"share.{row}.heads"] = people()
            self.fields[f"share.{row}.weight"] = Number(0, 1000, places=2, empty=0)

    def shares(self) -> list[Share]:
        rows = (
            [self.cleaned_data[f"share.{row}.{part}"] for part in ("name", "heads", "weight")]
            for row in self.rows
        )
        return [
            Share(name or "Others", heads, Decimal(weight))
            for name, heads, weight in rows
            if heads and weight
        ]
