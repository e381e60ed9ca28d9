"""Sums of money, typed in the campaign's currency."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.rules.options import DOLLARS_PER_GP, Currency, Options
from campaigns.rules.party import Spending
from engine.core.words import number
from engine.fields import Name, Number

MAX_MONEY = 10**12


class Money(Number):
    """A sum typed in the campaign's currency. A `MoneyForm` turns it into whole dollars."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(0, MAX_MONEY, places=2, **kwargs)
        self.currency = Currency.DOLLARS

    def to_python(self, value: object) -> int | None:
        text = "" if value is None else str(value).lower()
        named = next((each for each in Currency if each.value in text), self.currency)
        figure = super().to_python(text.replace(named.value, "", 1))
        if figure is None:
            return None
        if named is Currency.GOLD:
            return round(figure * DOLLARS_PER_GP)
        if figure != int(figure):
            raise ValidationError(f"Give whole dollars, not {number(figure)}.")
        return int(figure)


class MoneyForm(forms.Form):
    def __init__(self, data: Mapping[str, Any], currency: Currency) -> None:
        super().__init__(data)
        for field in self.fields.values():
            if isinstance(field, Money):
                field.currency = currency


class PurseForm(MoneyForm):
    way = forms.TypedChoiceField(
        label="To do what",
        choices=[
            (Spending.SPEND, "Spend"),
            (Spending.TO_CHEST, "Put into the chest"),
            (Spending.FROM_CHEST, "Draw from the chest"),
            (Spending.GAIN, "Come by, from elsewhere"),
        ],
        coerce=Spending,
    )
    dollars = Money(label="Sum")
    purpose = Name(label="What for", required=False)

    @classmethod
    def ways(cls, is_gm: bool, options: Options) -> list[tuple[str, str]]:
        """Those that are worth offering."""
        field: Any = cls.base_fields["way"]
        return list(field.choices[: 4 if is_gm else 3 if options.players_act else 2])
