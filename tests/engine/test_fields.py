"""Figures and names as people really type them."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from campaigns.forms.money import Money
from campaigns.rules.options import Currency
from engine.fields import Name, Number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1,190", 1190), ("1 190", 1190), (" 12 ", 12), ("1,5", "1.5"), (".5", "0.5"), ("+3", 3)],
)
def test_a_number_is_read_as_it_was_meant(typed, meant):
    assert Number(0, 5000, places=2).clean(typed) == Decimal(meant)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.5", "whole number"),
        ("1.000", "whole number"),
        ("-1", "below the least allowed, 0"),
        ("5,001", "over the most allowed, 5,000"),
        ("1e3", "not a number"),
        ("NaN", "not a number"),
        ("1,19,0", "not a number"),
        ("9" * 40, "too long"),
        ("", "required"),
    ],
)
def test_a_number_that_is_unclear_or_out_of_range_names_the_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        Number(0, 5000).clean(typed)


@pytest.mark.parametrize(
    ("typed", "currency", "dollars"),
    [
        ("$8,000", Currency.DOLLARS, 8000),
        ("100 gp", Currency.DOLLARS, 300),
        ("100", Currency.GOLD, 300),
        ("33.33", Currency.GOLD, 100),
        ("$100", Currency.GOLD, 100),
    ],
)
def test_money_is_typed_in_either_currency(typed, currency, dollars):
    field = Money()
    field.currency = currency
    assert field.clean(typed) == dollars


def test_a_name_is_one_line_of_plain_text():
    assert Name().clean("  Señora\x00 de\nAtocha ") == "Señora de Atocha"
