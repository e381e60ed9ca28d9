"""Sums of money, typed in the campaign's currency."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.rules.options import DOLLARS_PER_GP, Currency
from engine.core.words import number
from engine.fields import Number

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
