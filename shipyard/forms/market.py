"""Forms for a port's market and its tavern."""

from decimal import Decimal
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaigns.forms.money import MAX_MONEY, Money, MoneyForm
from engine.fields import Choice, EitherOr, Name, Number, Pick
from shipyard.forms.common import MAX_DAYS, MAX_PEOPLE, tons
from shipyard.rules.cargo import MAX_LOTS
from shipyard.rules.company import Mood, Release
from world.rules.markets import RulingKind


class AtPlaceForm(forms.Form):
    place = Pick()


class LotForm(AtPlaceForm):
    good = Name(required=False)
    tons = tons()


class DealForm(LotForm):
    """A row of the market, with a total for each of its buttons; or a cargo, as `tons.KEY`."""

    way = EitherOr(("buy", "Buy"), ("sell", "Sell"))

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.lots = [name for name in data if name.startswith("tons.")][:MAX_LOTS]
        self.fields |= {name: tons() for name in self.lots}
        self.fields |= {
            f"quote.{way}": Number(-MAX_MONEY, MAX_MONEY, empty=None) for way in ("buy", "sell")
        }

    def deal(self) -> tuple[UUID, dict[str, Decimal], bool]:
        data = self.cleaned_data
        goods = {name.removeprefix("tons."): Decimal(data[name]) for name in self.lots}
        return data["place"], goods or {data["good"]: Decimal(data["tons"])}, data["way"]

    def quote(self) -> int | None:
        found: int | None = self.cleaned_data[f"quote.{self.data['way']}"]
        return found


class HaggleForm(AtPlaceForm):
    character = Pick()


class RulingForm(MoneyForm):
    good = Name(widget=forms.Select)
    word = forms.TypedChoiceField(
        label="What of it",
        choices=[
            (RulingKind.SHORTAGE, "A shortage"),
            (RulingKind.GLUT, "A glut"),
            (RulingKind.COSTS, "A ton costs"),
            (RulingKind.FETCHES, "A ton fetches"),
            ("", "Leave it to the market"),
        ],
        coerce=RulingKind,
        required=False,
        empty_value=None,
    )
    price = Money(empty=0)
    days = Number(0, MAX_DAYS, empty=0, initial=30, label="For days", help_text="Empty is for good")
    ship = Pick(required=False)


class MoodForm(forms.Form):
    mood = Choice(reversed(Mood), Mood.STEADY)
    reason = Name(label="Why", required=False)


class PrisonersForm(forms.Form):
    many = Number(1, MAX_PEOPLE, label="Prisoners")
    how = forms.TypedChoiceField(
        label="Are",
        choices=[
            (Release.RANSOM, "Ransomed"),
            (Release.LAND, "Put ashore"),
            (Release.SIGN, "Signed on"),
        ],
        coerce=Release,
    )
